"""Names and numbers as a historian writes them."""

from collections.abc import Iterable

from rules.text.english import listed, sentence

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def spelt(number: int) -> str:
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else str(number)


def ordinal(number: int) -> str:
    if 1 <= number <= len(_ORDINALS):
        return _ORDINALS[number - 1]
    is_teen = number % 100 in (11, 12, 13)
    return f"{number}{'th' if is_teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def so_many(number: int, noun: str, plural: str = "") -> str:
    """Gives `one man` or `three men`."""
    return f"{spelt(number)} {noun if number == 1 else plural or noun + 's'}"


def the(name: str) -> str:
    """Gives a side or force its article if it reads as a plural: `the Pioneers`, but `Able Section`."""
    if name.casefold().startswith("the "):
        return f"the {name[4:]}"
    is_plural = name.endswith(("s", " Men", " Police")) and not name.endswith(("ss", "us", "is"))
    is_somebodys = "'" in name or "’" in name
    return f"the {name}" if is_plural and not is_somebodys else name


def place(area: str) -> str:
    """Gives an area's name for the middle of a sentence."""
    return f"the {area[4:]}" if area.startswith("The ") else area


def places(areas: Iterable[str]) -> str:
    return listed(map(place, dict.fromkeys(areas)))


def all_of(forces: Iterable[str]) -> str:
    return listed(map(the, forces))


def was(names: list[str]) -> str:
    """Gives `Tom was` or `Tom and Dick were`."""
    return f"{listed(names)} {'was' if len(names) == 1 else 'were'}"


def opening(text: str) -> str:
    """Gives a capital to a leading `the`, and leaves a name as its owner spells it."""
    return sentence(text) if text.startswith("the ") else text


def paragraphs(text: str) -> list[str]:
    return [line for line in text.splitlines() if line.strip()]
