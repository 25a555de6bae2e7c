"""How near what was typed is to a name."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_UNSEEN = {"Mn", "Zs", "Pd", "Pc", "Cc", "Cf"}
_APOSTROPHES = re.compile("['’‘ʼ`´]")
_SMALL_WORDS = {"the", "a", "an", "of", "and", "to", "on", "in", "at"}
_ID = re.compile(r"\d+[a-z]{0,2}")
_LONGEST_COMPARED = 80


@lru_cache(maxsize=2048)
def fold(text: str) -> str:
    """Gives `text` without case, accents, spaces or hyphens. Stored orders rely on exactly this."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(c for c in letters if unicodedata.category(c) not in _UNSEEN)


@lru_cache(maxsize=2048)
def identity(name: str) -> str:
    """Gives what tells two names apart: as `fold`, but with the marks that make another letter, as in ガ and カ."""
    kept = ""
    for c in unicodedata.normalize("NFKD", name).casefold():
        if unicodedata.category(c) not in _UNSEEN or _changes_the_letter(c, kept[-1:]):
            kept += c
    return kept


def _changes_the_letter(mark: str, letter: str) -> bool:
    if unicodedata.category(mark) != "Mn" or not letter or unicodedata.category(letter)[0] not in "LM":
        return False
    is_an_accent = unicodedata.name(letter, "").startswith(("LATIN", "GREEK"))
    return not is_an_accent and "VARIATION SELECTOR" not in unicodedata.name(mark, "")


def unstopped(text: str) -> str:
    """Takes off the full stop, or the like, that a phone or a habit puts at the end."""
    return text.strip().rstrip(" .,!?…。")


@lru_cache(maxsize=2048)
def _words(text: str) -> tuple[str, ...]:
    """Parts text at spaces and punctuation, but not inside a number: 1.2 is not 12."""
    text = _APOSTROPHES.sub("", text)
    spaced = ""
    for index, c in enumerate(text):
        in_a_number = text[index - 1 : index].isdigit() and text[index + 1 : index + 2].isdigit()
        spaced += " " if unicodedata.category(c).startswith("P") and not in_a_number else c
    return tuple(spaced.split())


def unpunctuated(text: str) -> str:
    """Gives `text` folded, and without punctuation too."""
    return fold("".join(_words(text)))


def is_same(typed: str, name: str) -> bool:
    """Says whether two names differ in nothing but case, accents, spaces and punctuation."""
    plainly = identity("".join(_words(typed)))
    return identity(typed) == identity(name) or (bool(plainly) and plainly == identity("".join(_words(name))))


def is_id(typed: str) -> bool:
    """Says whether text has the form of a unit's or a figure's id, or of a run of them."""
    return bool(_ID.fullmatch(unpunctuated(typed)))


def begun(typed: str, names: Iterable[str]) -> list[str]:
    """Gives the names that were typed in full, or else those that `typed` begins."""
    names, wanted = list(names), fold(typed)
    found = [name for name in names if fold(name) == wanted]
    if not found and wanted:
        # Ids are never abbreviated: 1 must not stand for 12.
        found = [name for name in names if fold(name).startswith(wanted) and not name.isdigit()]
    return _with_its_marks(typed, found)


def fitting(typed: str, names: Iterable[str]) -> list[str]:
    """Gives the names that `typed` fits best: as `begun`, then whatever the punctuation, then by any of their words.

    A looser fit counts only where no name has a closer one, so that stored orders keep their meaning.
    """
    names = list(names)
    if found := begun(typed, names):
        return found
    wanted = unpunctuated(typed)
    if not wanted:
        return []
    found = [name for name in names if unpunctuated(name) == wanted]
    if not found and not is_id(typed):
        found = [name for name in names if unpunctuated(name).startswith(wanted) or has_words(name, typed)]
    return _with_its_marks(typed, found)


def _with_its_marks(typed: str, names: list[str]) -> list[str]:
    """Narrows names that only their marks tell apart."""
    if len(names) < 2:
        return names
    exactly = [name for name in names if is_same(typed, name)] if len(set(map(fold, names))) == 1 else []
    return exactly or [name for name in names if identity(name).startswith(identity(typed))] or names


def has_words(name: str, typed: str) -> bool:
    """Says whether `typed` is some words of a name, in their order, with or without `the` before them."""
    words = [fold(word) for word in _words(typed)]
    if words[:1] == ["the"]:
        words = words[1:]
    if set(words) <= _SMALL_WORDS or is_id(typed) or name.startswith(("no ", "not ")):  # "cover" is not "no cover"
        return False
    unread = map(fold, _words(name))
    return all(word in unread for word in words)


def nearest(typed: str, names: Iterable[str], at_least: float = 0.7) -> str | None:
    """Gives the name that `typed` may be a slip for, in whole or for one of its words. Ids are never slips."""
    names = [name for name in names if not name[:1].isdigit()]
    spellings = {fold(word): name for name in reversed(names) for word in _words(name) if len(word) > 3}
    spellings |= {unpunctuated(name): name for name in names}
    close = difflib.get_close_matches(unpunctuated(typed[:_LONGEST_COMPARED]), spellings, 1, at_least)
    return spellings[close[0]] if close else None
