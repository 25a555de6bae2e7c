"""Scraps of English that refusals and cards share."""

from collections.abc import Iterable
from fractions import Fraction


def listed(items: Iterable[object], last: str = "and") -> str:
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def quoted(text: str, most: int = 40) -> str:
    """What someone typed, on one line and short enough to quote back."""
    text = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    return f"“{text if len(text) <= most else text[: most - 1] + '…'}”"


def sentence(text: str) -> str:
    """`text` with a capital. Unlike `str.capitalize`, it leaves the names in it alone."""
    return text[:1].upper() + text[1:]


def percent(chance: Fraction, places: int = 0) -> str:
    """A chance, never rounded to look certain or impossible when it is not."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    step = 10.0**-places
    shown = round(float(chance * 100), places)
    if shown <= 0:
        return f"<{step:.{places}f}%"
    if shown >= 100:
        return f">{100 - step:.{places}f}%"
    return f"{shown:.{places}f}%"
