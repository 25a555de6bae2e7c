"""A place in some typed dice, with characters that only look like notation made plain."""

import re
import unicodedata
from typing import NoReturn

from rules.refusal import Misread
from rules.text.english import quoted
from rules.text.names import tidy

FLAGS = re.IGNORECASE | re.ASCII | re.VERBOSE
SPELT = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
IN_WORDS = "|".join(SPELT)

_SIGNS = {"-": "−–—‐‑‒―─━⁃˗➖", "*": "×·⋅∙∗✕✖⨯⨉╳✱⁎", "/": "÷∕⁄➗", "+": "➕˖✚"}
_LETTERS = {"-": "ーｰㅡ", "x": "хХχΧ", "e": "еЕ", "d": "ԁ"}
"""These stand for notation only by themselves. In a word they are its letters."""
_PLAIN = {alike: plain for plain, alikes in _SIGNS.items() for alike in alikes}
_PLAIN_LETTER = {alike: plain for plain, alikes in _LETTERS.items() for alike in alikes}
_LONE_LETTER = re.compile(rf"(?<![^\W\d_])[{''.join(_PLAIN_LETTER)}](?![^\W\d_])")
_EMOJI_STYLE = re.compile("(?<=[✖➕➖➗])\ufe0f")
"""A phone's keyboard puts this after ✖ and ➕."""
_FULL_STOPS = ". …。"
_TWO_SIGNS = str.maketrans(dict.fromkeys("≥≧⩾", ">=") | dict.fromkeys("≤≦⩽", "<="))


def _plainly(character: str) -> str:
    """Turns other widths, fonts, digits and signs into ASCII. A superscript is no digit: 2d6² is not 2d62."""
    if unicodedata.decomposition(character).startswith(("<wide>", "<noBreak>", "<small>", "<font>")):
        character = unicodedata.normalize("NFKC", character)[0]
    return str(int(character)) if character.isdecimal() else _PLAIN.get(character, character)


class Cursor:
    def __init__(self, typed: str) -> None:
        if typed.isascii() and typed.isprintable():
            self.text = self.typed = typed.strip()
        else:
            self.typed = tidy(_EMOJI_STYLE.sub("", typed)).translate(_TWO_SIGNS)
            # Character for character, so that a place in one is a place in the other.
            self.text = _LONE_LETTER.sub(lambda found: _PLAIN_LETTER[found[0]], "".join(map(_plainly, self.typed)))
        self.text = self.text.rstrip(_FULL_STOPS)  # a comment is taken from `typed`, and so keeps its own
        self.at = 0
        self.end = len(self.text)

    def sees(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.at)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def skip_spaces(self) -> None:
        while self.at < self.end and self.text[self.at] == " ":
            self.at += 1

    def refuse(self, reason: str) -> NoReturn:
        marked = f"{self.typed[max(0, self.at - 25) : self.at]}▸{self.typed[self.at : self.at + 25]}"
        raise Misread(f"I cannot read {quoted(marked, 60)} at the ▸: {reason}")
