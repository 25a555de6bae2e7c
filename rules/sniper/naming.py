"""Men's own names, which stand wherever an id does."""

import re
from collections.abc import Iterable, Mapping, Sequence

from pydantic import TypeAdapter, ValidationError

from rules.refusal import Misread, Refusal
from rules.text.english import counted, quoted
from rules.text.likeness import begun, fitting, identity, is_id
from rules.text.names import RosterName, fold, match, pick_figures, read_name, runs, unit_of

Listing = Sequence[tuple[str, str, Sequence[str]]]
"""Each squad's id, its name and its men's ids."""

_BETWEEN_NAMES = re.compile(r"[,;\n]")
_BEFORE_AN_ID = re.compile(r"\s+(?=\d+[a-z]{1,2}\b)", re.IGNORECASE)
_NAME = TypeAdapter(RosterName)


def read_names(text: str) -> list[str]:
    """Reads `Ivan, Oleg`. An empty place, as in `Ivan, , Oleg`, passes over a man."""
    names = [read_name(part) if part.strip() else "" for part in _BETWEEN_NAMES.split(text)]
    for name in filter(None, names):
        try:
            _NAME.validate_python(name)
        except ValidationError:
            raise Misread(f"{quoted(name)} would be mistaken for an id such as 3 or 3a.") from None
    return names


def deal(typed: str, men: Sequence[str], names: Mapping[str, str], squads: Iterable[str]) -> dict[str, str]:
    """Gives some men the names typed, in order. Refuses one that a squad has, or that another man keeps in `names`."""
    typed_names = read_names(typed.rstrip(",; "))
    if not any(typed_names):
        raise Misread("Give at least one name, such as names:Ivan, Oleg.")
    if len(typed_names) > len(men):
        raise Refusal(f"That is {len(typed_names)} names for {counted(len(men), 'man', 'men')}: {runs(men)}.")
    given = {who: name for who, name in zip(men, typed_names, strict=False) if name}
    taken = {identity(name) for name in squads} | {identity(name) for who, name in names.items() if who not in given}
    for name in given.values():
        if identity(name) in taken:
            raise Refusal(f"There is already a man or a squad called {quoted(name)}.")
        taken.add(identity(name))
    return given


def pick(typed: str, squads: Listing, names: Mapping[str, str]) -> list[str]:
    """Reads squads' names, ids and men's names, and gives the ids of the men meant.

    A squad's name comes before a man's, whether both are whole or both cut short. Of two men with one name, as on the
    two sides of a campaign, the earlier in `names` is meant.
    """
    if not names or _is_a_squad(typed, squads, names):
        return pick_figures(typed, squads, "squad")
    return pick_figures(",".join(_as_an_id(part, squads, names) for part in typed.split(",")), squads, "squad")


def _as_an_id(part: str, squads: Listing, names: Mapping[str, str]) -> str:
    if not part.strip() or _is_a_squad(part, squads, names):
        return part
    if who := called(part, names):
        return who
    of_squads = [key for number, name, _ in squads for key in (name, number, f"{number} {name}")]
    numbers = [number for number, _, _ in squads]
    is_ids = all(is_id(each) and unit_of(fold(each)) in numbers for each in _BEFORE_AN_ID.split(part.strip()))
    if is_ids or begun(part, of_squads):
        return part
    fits = begun(part, names.values()) or fitting(part, [*of_squads, *names.values()])
    if fits and not set(fits) <= set(of_squads):
        return called(match(part, [(name, name) for name in fits], "man"), names) or part
    return part


def _is_a_squad(typed: str, squads: Listing, names: Mapping[str, str]) -> bool:
    """Says whether a squad's whole name was typed, and not a man's that differs from it only by its marks."""
    same = [name for _, name, _ in squads if fold(name) == fold(typed)]
    if identity(typed) in map(identity, same):
        return True
    return bool(same) and identity(typed) not in map(identity, names.values())


def called(typed: str, names: Mapping[str, str]) -> str | None:
    """Finds the man whose whole name was typed, with or without his id before it."""
    for key in (identity, fold):
        for who, name in names.items():
            if key(typed) in (key(name), key(who + name)):
                return who
    return None


def describe(given: Mapping[str, str]) -> str:
    """Words a naming, to follow the ids of the men named."""
    return f"named {', '.join(given.values())}"
