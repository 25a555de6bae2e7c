"""Scraps of English that refusals and cards share."""

from collections.abc import Iterable
from fractions import Fraction


def listed(items: Iterable[object], last: str = "and") -> str:
    """Joins items as `a, b and c`."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def counted(number: int, noun: str, plural: str = "") -> str:
    """Gives a number with its noun: `1 man`, `2 men`."""
    if number == 1:
        return f"1 {noun}"
    return f"{number} {plural or noun + 's'}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def shortened(text: str, most: int) -> str:
    """Puts `text` on one line of at most `most` characters."""
    text = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    return text if len(text) <= most else text[: most - 1] + "…"


def quoted(text: str, most: int = 40) -> str:
    """Quotes back what someone typed."""
    return f"“{shortened(text, most)}”"


def sentence(text: str) -> str:
    """Gives `text` a capital. Unlike `str.capitalize`, it leaves the names in it alone."""
    return text[:1].upper() + text[1:]


def percent(chance: Fraction, places: int = 0) -> str:
    """Spells a chance, never rounding it to look certain or impossible when it is not."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    step = 10.0**-places
    shown = round(float(chance * 100), places)
    if shown <= 0:
        return f"<{step:.{places}f}%"
    if shown >= 100:
        return f">{100 - step:.{places}f}%"
    return f"{shown:.{places}f}%"
