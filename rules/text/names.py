"""Names as people type them."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from string import ascii_lowercase
from typing import Annotated, NamedTuple, TypeVar

from pydantic import AfterValidator

from rules.refusal import Misread, Refusal, UnknownName
from rules.text.english import listed, quoted
from rules.text.likeness import begun, fitting, identity, nearest, unstopped
from rules.text.likeness import fold as fold  # noqa: PLC0414  # it is part of this module's face too

T = TypeVar("T")

LONGEST_NAME = 40
_JOINER = "\u200d"
"""Part of many emoji, and of words in some scripts."""
_MOST_LISTED = 20
_MOST_SPELT = 6
"""How many names one list holds. Any further figures go by their ids, or a large unit would fill a card."""
_FIGURES = re.compile(r"(\d+)([a-z]{1,2})(?:[-–—](?:\1)?([a-z]{1,2}))?")


def match(typed: str, names: Mapping[str, T] | Iterable[tuple[str, T]], what: str) -> T:
    """Finds the thing that `typed` names: in full, by a beginning, or by any word. A thing may have several names."""
    pairs = list(names.items() if isinstance(names, Mapping) else names)
    fits = set(fitting(typed, (name for name, _ in pairs)))
    found = [pair for pair in pairs if pair[0] in fits]
    candidates = _first_names(found)
    if len(candidates) == 1:
        return found[0][1]
    if candidates:
        raise Misread(f"{quoted(typed)} could be {listed(candidates, 'or')}. Type more of the name.")
    known = _first_names(pairs)
    if len(known) > _MOST_LISTED:
        known = [*known[:_MOST_LISTED], "others"]
    hint = f" Try {listed(known, 'or')}." if known else ""
    if near := nearest(typed, (name for name, _ in pairs)):
        hint = f" Did you mean {near}?"
    raise UnknownName(f"There is no {what} called {quoted(typed)}.{hint}")


def _first_names(pairs: list[tuple[str, T]]) -> list[str]:
    """Gives one name for each thing."""
    things: list[T] = []
    names = []
    for name, thing in pairs:
        if thing not in things:
            things.append(thing)
            names.append(name)
    return names


def match_word(typed: str, words: Iterable[T], what: str) -> T:
    """Finds which of some words, or members of an enum, was typed."""
    return match(typed, [(str(word), word) for word in words], what)


def only(candidates: Sequence[T], names: Iterable[str], option: str) -> T:
    """Gives what was meant by leaving an option out, if only one thing can be."""
    if len(candidates) == 1:
        return candidates[0]
    raise Refusal(f"Say which with {option}: {listed(names, 'or')}.")


def tidy(text: str) -> str:
    """Puts a name on one line, without characters that hide or reorder the text around them."""
    return " ".join("".join(c for c in text if c.isprintable() or c.isspace() or c == _JOINER).split())


def tidy_lines(text: str) -> str:
    """Tidies each line of a note, and leaves at most one blank line between paragraphs."""
    return re.sub(r"\n{3,}", "\n\n", "\n".join(map(tidy, text.splitlines()))).strip()


def _check_name(text: str) -> str:
    name = tidy(text)
    if not fold(name):
        raise ValueError("a name needs a letter or two")
    if len(name) > LONGEST_NAME:
        raise ValueError(f"a name has at most {LONGEST_NAME} characters, and this has {len(name)}")
    return name


def read_name(typed: str) -> str:
    try:
        return _check_name(typed)
    except ValueError as error:
        raise Misread(f"{quoted(typed)} will not do: {error}.") from None


def _check_not_an_id(name: str) -> str:
    if fold(name).isdigit() or _FIGURES.fullmatch(fold(name)):
        raise ValueError(f"{quoted(name)} would be mistaken for an id such as 3 or 3a")
    return name


Name = Annotated[str, AfterValidator(_check_name)]
RosterName = Annotated[Name, AfterValidator(_check_not_an_id)]


def check_distinct(names: Iterable[str], what: str) -> None:
    seen = set()
    for name in names:
        if identity(name) in seen:
            raise ValueError(f"there is already a {what} called {quoted(name)}")
        seen.add(identity(name))


def letters(index: int) -> str:
    """Gives the letters of a figure or of a map's column: a, b, … z, aa, ab."""
    high, low = divmod(index, 26)
    prefix = letters(high - 1) if high else ""
    return prefix + ascii_lowercase[low]


def letter_index(text: str) -> int:
    index = 0
    for letter in text.lower():
        index = index * 26 + ascii_lowercase.index(letter) + 1
    return index - 1


def unit_of(figure: str) -> str:
    return figure.rstrip(ascii_lowercase)


class UnitListing(NamedTuple):
    id: str
    name: str
    figures: Sequence[str]

    @classmethod
    def of(cls, number: int, name: str, size: int) -> "UnitListing":
        return cls(str(number), name, tuple(f"{number}{letters(index)}" for index in range(size)))


def by_unit(figures: Collection[str], units: Iterable[UnitListing]) -> list[str]:
    """Names some figures: a whole unit as `Guards`, and part of one as `Guards 4a-c`."""
    named = []
    for unit in units:
        if part := [figure for figure in unit.figures if figure in figures]:
            named.append(unit.name if len(part) == len(unit.figures) else f"{unit.name} {runs(part)}")
    return named


def pick_figures(typed: str, units: Iterable[tuple[str, str, Sequence[str]]], what: str) -> list[str]:
    """Gives the figure ids that `3`, `Guards`, `3a`, `2a-d` or `2a,2f` stand for. A unit is (id, name, figures)."""
    units = list(units)
    names = [(key, ids) for unit, name, ids in units for key in (name, unit, f"{unit} {name}")]
    if any(fold(name) == fold(typed) for name, _ in names):  # a name may hold a comma
        return list(match(typed, names, what))
    figures = {unit: ids for unit, _, ids in units}
    picked: list[str] = []
    for part in re.split(r",|(?<=\w)\s+(?=\d+[a-z]{1,2}\b)", unicodedata.normalize("NFKC", typed).lower()):
        ids_typed = part if begun(part, (name for name, _ in names)) else unstopped(part)  # `2a.` may begin a name
        if not (run := _FIGURES.fullmatch("".join(ids_typed.split()))):
            if part.strip():
                picked += match(part, names, what)
            continue
        unit, first, last = run[1], letter_index(run[2]), letter_index(run[3] or run[2])
        ids = figures.get(unit) or match(unit, names, what)
        if max(first, last) >= len(ids):
            raise Misread(f"There is no {quoted(part)}: that {what} is {runs(ids)}.")
        picked += ids[min(first, last) : max(first, last) + 1]
    return list(dict.fromkeys(picked)) or list(match(typed, names, what))


def runs(figures: Iterable[str]) -> str:
    """Spells figure ids as people write them, and as `pick_figures` reads them: `2a-d,2f`."""
    places = sorted((int(unit_of(figure)), letter_index(figure.removeprefix(unit_of(figure)))) for figure in figures)
    spans: list[tuple[int, int, int]] = []
    for unit, index in places:
        first = index
        if spans and spans[-1][0] == unit and spans[-1][2] == index - 1:
            _, first, _ = spans.pop()
        spans.append((unit, first, index))
    return ",".join(_run(unit, first, last) for unit, first, last in spans)


def with_name(figure: str, name: str | None) -> str:
    """Gives `Fritz (1a)`, or the bare id of a figure with no name."""
    return f"{name} ({figure})" if name else figure


def by_name(figures: Iterable[str], names: Mapping[str, str], unit: str = "") -> str:
    """Spells some figures: `Fritz (1a) and 1c-d`, or with a `unit`, `Fritz (1a) and Gang 1c-d`."""
    figures = list(figures)
    named = [figure for figure in figures if names.get(figure)][:_MOST_SPELT]
    parts = [with_name(figure, names[figure]) for figure in named]
    if rest := runs(figure for figure in figures if figure not in named):
        parts.append(f"{unit} {rest}" if unit else rest)
    return listed(parts)


def _run(unit: int, first: int, last: int) -> str:
    if first == last:
        return f"{unit}{letters(first)}"
    return f"{unit}{letters(first)}-{letters(last)}"
