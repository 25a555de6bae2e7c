"""Numbers as people type them."""

import re
import unicodedata
from decimal import Decimal

from rules.refusal import Misread
from rules.text.english import quoted
from rules.text.likeness import unstopped
from rules.text.names import match

_INCHES = r"\"|”|“|″|''|’’|′′|in\.?|ins|inch|inches"
_SPACES = r"sq\.?|squares?|hex|hexes|spaces?"
_DISTANCE = re.compile(rf"(\d{{1,4}}(?:[.,]\d{{1,6}})?|[.,]\d{{1,6}})\s*(?:{_INCHES}|{_SPACES})?", re.ASCII)
_HALVES = {"½": ".5", "¼": ".25", "¾": ".75", " 1/2": ".5", " 1/4": ".25", " 3/4": ".75"}


def distance(typed: str) -> Decimal:
    """Reads a range: `10`, `10"`, `10 in`, `7,5` or `7½`."""
    text = unstopped(typed).lower()
    for fraction, decimals in _HALVES.items():
        text = re.sub(rf"\s*{fraction}", decimals, text)
    if not (found := _DISTANCE.fullmatch(unicodedata.normalize("NFKC", text))):
        raise Misread(f'{quoted(typed)} is not a range. Give a number, such as 10, 10" or 7.5.')
    return Decimal(found[1].replace(",", "."))


def spaces(typed: str, unit: str) -> int:
    """Reads a range on a grid, where it is whole and at least 1."""
    count = distance(typed)
    if count != int(count) or count < 1:
        raise Misread(f"Range is counted in whole {unit}, from 1 up, so it cannot be {quoted(typed)}.")
    return int(count)


def whole(typed: str, what: str, least: int, most: int) -> int:
    text = unstopped(unicodedata.normalize("NFKC", typed))
    if not re.fullmatch(r"\d{1,9}", text, re.ASCII) or not least <= int(text) <= most:
        raise Misread(f"{what} must be a whole number from {least} to {most}, not {quoted(typed)}.")
    return int(text)


def yes_or_no(typed: str) -> bool:
    words = {"yes": True, "no": False, "true": True, "false": False, "on": True, "off": False}
    return match(typed, {**words, "1": True, "0": False}, "answer")
