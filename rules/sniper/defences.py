"""What divides a shot's strength: the five defences that every game has, and any of the players' own."""

import difflib
import re
from collections.abc import Collection, Iterable, Iterator
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import Field, PlainSerializer

from rules.files.problems import Problem
from rules.text.names import fold, match

MOST_OF_YOUR_OWN = 18
"""With the usual five, they fit one menu."""
LONGEST_NAME = 30

_NAME = re.compile(r"[^\W\d_]{2}[\w '-]*")
_LINKING_WORDS = ("a", "an", "and", "at", "behind", "in", "on", "the", "while")


class Defence(StrEnum):
    OPEN = "open"
    MOVING = "moving"
    PRONE = "prone"
    RUBBLE = "rubble"
    OPENING = "opening"

    @classmethod
    def read(cls, typed: str) -> "Defence":
        return match(typed, _SPELLINGS, "cover")


_SPELLINGS = {defence.value: defence for defence in Defence}
_SPELLINGS |= {"none": Defence.OPEN, "door": Defence.OPENING, "window": Defence.OPENING}
_POSTURES = (Defence.MOVING, Defence.PRONE)

Cover = Annotated[Defence | str, Field(union_mode="left_to_right")]
"""One of the five, or the name of one of the players' own."""


def _as_stored(multiple: Fraction) -> int | str:
    """Keeps a whole multiple a plain number, as exports have always had it."""
    return int(multiple) if multiple.denominator == 1 else str(multiple)


Multiple = Annotated[Fraction, Field(ge=1, le=99), PlainSerializer(_as_stored)]


def spelt_multiple(multiple: Fraction) -> str:
    """Writes a multiple as 2 or 1.5, or as 4/3 if no short decimal is exact."""
    return f"{float(multiple):g}" if 100 % multiple.denominator == 0 else str(multiple)


class Parts(NamedTuple):
    """What a defence's name says of the target, as `prone in rubble` says two things."""

    postures: frozenset[Defence]
    ground: str
    """Folded, and empty if the name gives none."""

    @property
    def combined(self) -> bool:
        return len(self.postures) + bool(self.ground) > 1


@lru_cache(maxsize=256)
def parts_of(name: str) -> Parts:
    words = [word for word in map(fold, re.split(r"[\s_-]+", name)) if word not in _LINKING_WORDS]
    ground = "".join(word for word in words if word not in _POSTURES)
    postures = frozenset(posture for posture in _POSTURES if posture in words)
    return Parts(postures, _SPELLINGS.get(ground, ground))


def read_cover(typed: str, known: Collection[Cover]) -> Cover:
    """Finds the defence that was typed, among those of a game's tables."""
    own = {name: name for name in known if name not in _SPELLINGS}
    # The usual five go first, or `rub` would stop meaning rubble once a table had `rubble heap`.
    if fold(typed) not in map(fold, own) and any(word.startswith(fold(typed)) for word in _SPELLINGS):
        return Defence.read(typed)
    return match(typed, {**_SPELLINGS, **own}, "cover")


def combinations(holding: Iterable[Cover], known: Iterable[Cover]) -> Iterator[Cover]:
    """Gives each combined defence, such as `prone in rubble`, of which every part holds."""
    held = [parts_of(name) for name in holding]
    postures = {posture for parts in held for posture in parts.postures}
    grounds = {parts.ground for parts in held} - {"", Defence.OPEN} or {Defence.OPEN}
    for name in known:
        parts = parts_of(name)
        if parts.combined and parts.postures <= postures and (not parts.ground or parts.ground in grounds):
            yield name


def ground_in(name: Cover, known: Iterable[Cover]) -> Cover | None:
    """Gives the defence that is left of one when a man stops and stands up, if any is."""
    alone = Parts(frozenset(), parts_of(name).ground)
    return next((other for other in known if parts_of(other) == alone), None)


def faults_in(names: Collection[str]) -> Iterator[Problem]:
    """Finds what is wrong with the names of a table's defences."""
    own = [name for name in names if name not in list(Defence)]
    if len(own) > MOST_OF_YOUR_OWN:
        yield Problem((), f"that is {len(own)} defences of your own, and the most is {MOST_OF_YOUR_OWN}.")
        return
    earlier: dict[Parts, str] = {parts_of(defence): defence for defence in Defence}
    for name in own:
        if fault := _fault(name, earlier.get(parts_of(name)), names):
            yield Problem((name,), fault)
        earlier.setdefault(parts_of(name), name)


def _fault(name: str, same_as: str | None, names: Collection[str]) -> str | None:
    parts = parts_of(name)
    if len(name) > LONGEST_NAME or not _NAME.fullmatch(name) or not (parts.ground or parts.postures):
        return f"a defence needs a name in plain words, of up to {LONGEST_NAME} characters, such as sandbags."
    if same_as:
        return f"that is the same defence as {same_as}. Give its multiple once, under that name."
    if parts.ground and parts.ground not in _SPELLINGS:
        # A slip would otherwise make a new defence, and quietly leave the one that was meant as it was.
        if close := difflib.get_close_matches(parts.ground, _SPELLINGS, 1, cutoff=0.8):
            return f"that is too like one of the usual defences to be a new one. Did you mean {close[0]}?"
        if ground_in(name, names) is None:
            return "its cover has no multiple of its own. Add one, for a man who stands still there."
    return None
