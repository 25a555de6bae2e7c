"""The few kinds of phrase that a playsheet is written in: dice, numbers needed and conditions."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

from rules.dice.chances import totals
from rules.refusal import Misread
from rules.text.english import quoted
from rules.text.names import fold

MOST_DICE = 10
"""Added together in one roll."""
MOST_SIDES = 100

Facts = Mapping[str, int]
"""What is true of a figure or a unit, by key. Anything that cannot be counted is 1."""

_DIE = re.compile(r"([0-9]{0,3}) ?d([0-9]{1,3}) ?(?:([+-]) ?([0-9]{1,2}))?( from 0)?")
_NEEDS = (
    (re.compile(r"(.+?) ?(?:\+| or more| or over)"), False, 0),
    (re.compile(r"(.+?) ?(?:-| or less| or under)"), True, 0),
    (re.compile(r"(?:under|less than) (.+)"), True, -1),
    (re.compile(r"(?:over|more than) (.+)"), False, 1),
)
_EACH = re.compile(r"(?:for each|each|per) (.+?)(?: \((?:max|up to|at most) ([0-9]{1,2})\))?", re.IGNORECASE)
_OF_THE_TARGET = re.compile(r"(?:target|enemy)(?:['’]s)?(?: is| has)? (.+)", re.IGNORECASE)


def plain(text: object) -> str:
    """Gives text in small letters, with single spaces and the plain minus."""
    return " ".join(re.sub("[−–—]", "-", unicodedata.normalize("NFKC", str(text))).lower().split())


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """Gives what a name is known by, which is the same for its singular and its plural."""
    folded = fold(name)
    if folded.endswith("men"):
        return folded.removesuffix("men") + "man"
    for plural, singular in (("ies", "y"), ("ss", "ss"), ("s", "")):
        if folded.endswith(plural) and len(folded) > len(plural):
            return folded.removesuffix(plural) + singular
    return folded


def whose(text: str) -> tuple[bool, str]:
    """Says whether a phrase is about the target, and gives the rest of it."""
    found = _OF_THE_TARGET.fullmatch(text)
    return (True, found[1]) if found else (False, text)


def number_in(text: object) -> int | None:
    return int(plain(text)) if re.fullmatch(r"[+-]?[0-9]{1,4}", plain(text)) else None


class Die(NamedTuple):
    number: int
    sides: int
    plus: int = 0
    from_zero: bool = False
    """Its highest face reads as 0."""

    def reads(self, faces: Collection[int]) -> int:
        return sum(face % self.sides if self.from_zero else face for face in faces)

    def ways(self) -> list[tuple[int, int]]:
        """Gives each total that its faces can read, with the number of ways to roll it."""
        lower_by = self.number if self.from_zero else 0
        return [(total - lower_by, ways) for total, ways in totals(self.number, self.sides)]

    def __str__(self) -> str:
        plus = f"{self.plus:+}" if self.plus else ""
        return f"{self.number if self.number > 1 else ''}d{self.sides}{plus}{' from 0' if self.from_zero else ''}"


@lru_cache(maxsize=256)
def read_die(text: str) -> Die:
    found = _DIE.fullmatch(plain(text))
    if found is None:
        raise Misread(f'{quoted(text)} is not a roll. Write "d6", "2d6+4", or "d10 from 0" for one that reads 0 to 9.')
    die = Die(int(found[1] or 1), int(found[2]), int(f"{found[3] or ''}{found[4] or 0}"), bool(found[5]))
    if not (1 <= die.number <= MOST_DICE and 2 <= die.sides <= MOST_SIDES):
        raise Misread(f"A roll has 1 to {MOST_DICE} dice of 2 to {MOST_SIDES} sides, so it cannot be {quoted(text)}.")
    return die


class Needs(NamedTuple):
    """`what` is a number, or the name of something that has one."""

    what: str
    or_under: bool
    beyond: int


@lru_cache(maxsize=256)
def read_needs(text: str) -> Needs | None:
    """Reads `4+`, `figures or less` or `under 5`. Gives None for a phrase that says neither more nor less."""
    for pattern, or_under, beyond in _NEEDS:
        if found := pattern.fullmatch(plain(text)):
            return Needs(found[1], or_under, beyond)
    return None


class Term(NamedTuple):
    words: str
    """As they are written, after any `not`, `each`, `target` or number."""
    of_target: bool
    is_stated: bool
    """The books cannot know it, so a player says when it holds."""
    negated: bool = False
    each: bool = False
    least: int = 1
    most: int | None = None
    """The most times that an `each` counts."""

    def times(self, own: Facts, target: Facts) -> int:
        found = (target if self.of_target else own).get(key(self.words), 0)
        if self.each:
            return min(found, self.most or found)
        return int((found >= self.least) != self.negated)


class Condition(NamedTuple):
    """Holds if all the terms of any one of its ways do."""

    ways: tuple[tuple[Term, ...], ...]

    @property
    def terms(self) -> list[Term]:
        return [term for way in self.ways for term in way]

    def times(self, own: Facts, target: Facts) -> int:
        """Gives how many times it holds, which is 0 or 1 unless it has an `each`."""
        for way in self.ways:
            times = 1
            for term in way:
                times *= term.times(own, target)
            if times:
                return times
        return 0


def read_condition(text: str, known: Collection[str]) -> Condition:
    """Reads `moved`, `target in hard cover`, `each wound`, `3+ drinks` or `Egyptian and not close order`.

    A phrase with nothing in it that the books know is one stated thing, whatever its `and`, `or` and `not`.
    """
    if not text or plain(text) == "otherwise":
        return Condition(((),))
    whole = _read_term(text, known)
    ways = tuple(
        tuple(_read_term(part, known) for part in re.split("(?i) and ", way)) for way in re.split("(?i) or ", text)
    )
    if not whole.is_stated:
        return Condition(((whole,),))
    if all(term.is_stated for way in ways for term in way):
        return Condition(((_stated(text),),))
    return Condition(ways)


def _stated(text: str) -> Term:
    """Reads something for a player to state. Its `enemy` is any enemy, as in `enemy within 6 in`, and not a target."""
    each = _EACH.fullmatch(text)
    words = each[1] if each else text
    of_target, words = whose(words) if plain(words).startswith("target") else (False, words)
    return Term(words, of_target, is_stated=True, each=bool(each), most=_most(each))


def _most(each: re.Match[str] | None) -> int | None:
    return int(each[2]) if each and each[2] else None


def _read_term(text: str, known: Collection[str]) -> Term:
    term = Term(text.strip(), of_target=False, is_stated=True)
    while key(term.words) not in known:
        of_target, rest = whose(term.words)
        if of_target and (plain(term.words).startswith("target") or not _read_term(rest, known).is_stated):
            term = term._replace(words=rest, of_target=True)
        elif found := re.fullmatch("(?i)(?:not|no) (.+)", term.words):
            term = term._replace(words=found[1], negated=not term.negated)
        elif found := _EACH.fullmatch(term.words):
            term = term._replace(words=found[1], each=True, most=_most(found))
        elif found := re.fullmatch(r"([0-9]{1,2})\+ (.+)", term.words):
            term = term._replace(words=found[2], least=int(found[1]))
        else:
            return term
    return term._replace(is_stated=False)
