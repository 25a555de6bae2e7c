"""Lengths of time as people type them."""

import re

from rules.refusal import Misread
from rules.text.english import counted, listed, quoted
from rules.text.names import match

MINUTE, HOUR, DAY = 60, 3600, 86400
LONGEST = 60 * DAY
PACES = {"untimed": None, "live": 5 * MINUTE, "async": DAY}

_UNITS = {"minutes": MINUTE, "mins": MINUTE, "hours": HOUR, "hrs": HOUR, "days": DAY, "weeks": 7 * DAY}
_PART = re.compile(r"([0-9]{1,5}(?:[.,][0-9]{1,2})?|an?\b)\s*([a-z]+)[\s,]*(?:and\s+)?")


def read(typed: str) -> int:
    """Reads `36h`, `2 days` or `1 day 12 hours`, in seconds."""
    text = typed.strip().lower()
    parts = list(_PART.finditer(text))
    if not parts or "".join(part[0] for part in parts) != text:
        raise Misread(f"{quoted(typed)} is not a length of time. Try 10m, 36h or 2 days.")
    seconds = round(sum(_amount(part[1]) * match(part[2], _UNITS, "unit of time") for part in parts))
    if not MINUTE <= seconds <= LONGEST:
        raise Misread(f"Give from a minute to {LONGEST // DAY} days, not {quoted(typed)}.")
    return seconds


def _amount(text: str) -> float:
    return 1 if text in ("a", "an") else float(text.replace(",", "."))


def read_pace(typed: str) -> int | None:
    """Reads the seconds for a turn, or None for no limit."""
    if re.match(r"\s*([0-9]|an?\s)", typed):
        return read(typed)
    try:
        return match(typed, {**PACES, "off": None}, "pace")
    except Misread as unknown:
        raise Misread(*unknown.spans, " Or give the time for a turn, such as 36h.") from None


def spoken(seconds: int) -> str:
    """Spells a length of time, such as `1 day and 12 hours`."""
    days, rest = divmod(seconds, DAY)
    parts = ((days, "day"), (rest // HOUR, "hour"), (rest % HOUR // MINUTE, "minute"))
    return listed(counted(number, unit) for number, unit in parts if number)
