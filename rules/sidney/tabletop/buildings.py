"""Reading a building's name at a real table, where a name that is not yet known makes a new building."""

import re
from collections.abc import Callable, Sequence

from rules.refusal import Misread
from rules.text.english import quoted
from rules.text.likeness import fold, has_words, identity, is_same, nearest, unstopped
from rules.text.names import read_name

Reader = Callable[[str, Sequence[str]], str]
"""Gives a building's name, from what was typed and the buildings that are known."""

_NEW = re.compile(r"\s*\(new\)$", re.IGNORECASE)
_A_SLIP = 0.85
"""So alike that House A is no slip for House B."""


def as_typed(typed: str, known: Sequence[str]) -> str:
    """Reads a known name in full, and takes anything else for a new one."""
    name = read_name(typed)
    return next((building for building in known if fold(building) == fold(typed)), name)


def as_meant(typed: str, known: Sequence[str]) -> str:
    """Reads a known name whatever its punctuation, and asks about one that is nearly known, unless it says `(new)`."""
    name = read_name(_NEW.sub("", unstopped(typed)))
    same = [building for building in known if identity(building) == identity(typed)]
    if same := same or [building for building in known if is_same(name, building)]:
        return same[0]
    if not _NEW.search(unstopped(typed)) and (near := _nearly(name, known)):
        raise Misread(f"Did you mean {near}? If {quoted(name)} is another building, write: {name} (new)")
    return name


def _nearly(name: str, known: Sequence[str]) -> str | None:
    """Gives the building that a name may be a slip or short for. Number 10 is never number 100."""
    alike = [building for building in known if re.findall(r"\d+", building) == re.findall(r"\d+", name)]
    return next((building for building in alike if has_words(building, name)), None) or nearest(name, alike, _A_SLIP)
