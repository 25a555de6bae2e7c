"""Lengths of time as people type them."""

import re
import unicodedata

from rules.refusal import Misread, UnknownName
from rules.text.english import counted, listed, quoted
from rules.text.likeness import unpunctuated, unstopped
from rules.text.names import match

MINUTE, HOUR, DAY = 60, 3600, 86400
LONGEST = 60 * DAY
PACES = {"untimed": None, "live": 5 * MINUTE, "async": DAY}

_UNITS = {
    **dict.fromkeys(("minutes", "mins", "m"), MINUTE),
    **dict.fromkeys(("hours", "hrs"), HOUR),
    **dict.fromkeys(("days", "nights"), DAY),
    **dict.fromkeys(("weeks", "wks"), 7 * DAY),
    "fortnights": 14 * DAY,
    "months": 30 * DAY,
}
_ONES = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen""".split()  # noqa: SIM905
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_NUMBERS = {word: number for number, word in enumerate(_ONES, 1)} | {
    word: 10 * number for number, word in enumerate(_TENS, 2)
}
_NUMBER = re.compile(rf"\b(?:(?:{'|'.join(_TENS)})[ -](?:{'|'.join(_ONES[:9])})|{'|'.join(_NUMBERS)})\b")
_IDIOMS = (
    (r"^(?:for|in|until|till|about) ", ""),
    (r"(?: (?:a|per|each) |/)(?:turn|move)$", ""),
    (r"^(?:the )?day after tomorrow$", "2 days"),
    (r"^(?:tomorrow|daily)$", "1 day"),
    (r"^weekly$", "1 week"),
    (r"^(?=(?:minute|hour|day|week|fortnight|month)$)", "1 "),
    (r"\b(?:a )?couple(?: of)?\b", "2"),
    (r"^(?:an? )?half(?: an?)?[ -]", "0.5 "),
    (r"^(?:a )?quarter(?: of)?(?: an?)? ", "0.25 "),
    (r"(?<=[0-9]) and a half\b", ".5"),
    (r"\ban?\b(?! half)", "1"),
    (r"^([0-9]+) ?([a-z]+) and a half$", r"\1.5 \2"),
    (r"^([0-9]+ ?h) ?([0-5][0-9])$", r"\1 \2 minutes"),
)
"""Each is rewritten in turn, until only amounts and units are left."""
_PART = re.compile(r"([0-9]{1,5}(?:[.,][0-9]{1,2})?|^\.[0-9]{1,2})[ -]?([a-z]+)(?:\.(?= ))?[ ,]*(?:(?:and|&) )?")


def read(typed: str) -> int:
    """Reads `36h`, `two days`, `half an hour` or `1 day 12 hours`, in seconds."""
    text = _in_figures(typed)
    if re.fullmatch(r"[0-9]{1,3}(?:\.[0-9]{1,2})?", text):
        raise Misread(f"Is {text} minutes, hours or days? Say which, such as {text} hours.")
    if re.fullmatch(r"[0-9]{1,2}:[0-9]{2}", text):
        raise Misread(f"Is {text} a time of day, or how long? Say how long, such as {text.replace(':', 'h ')}m.")
    parts = list(_PART.finditer(text))
    if not parts or "".join(part[0] for part in parts) != text:
        raise Misread(f"{quoted(typed)} is not a length of time. Try 10m, 36h or 2 days.")
    seconds = round(sum(float(part[1].replace(",", ".")) * match(part[2], _UNITS, "unit of time") for part in parts))
    if not MINUTE <= seconds <= LONGEST:
        raise Misread(f"Give from a minute to {LONGEST // DAY} days, not {quoted(typed)}.")
    return seconds


def _in_figures(typed: str) -> str:
    text = re.sub(r"(?<=[0-9])\s*½", ".5", typed).replace("½", "0.5")
    text = " ".join(unstopped(unicodedata.normalize("NFKC", text)).lower().split())
    text = _NUMBER.sub(lambda found: str(sum(_NUMBERS[word] for word in re.split("[ -]", found[0]))), text)
    for idiom, meaning in _IDIOMS:
        text = re.sub(idiom, meaning, text)
    return text


def read_pace(typed: str) -> int | None:
    """Reads the seconds for a turn, or None for no limit."""
    if re.match(r"\.?[0-9]", _in_figures(typed)) and unpunctuated(typed) != "a":  # which begins "async"
        return read(typed)
    try:
        return match(typed, {**PACES, "off": None, "none": None, "no limit": None}, "pace")
    except UnknownName as unknown:
        raise Misread(*unknown.spans, " Or give the time for a turn, such as 36h.") from None


def means_back(typed: str) -> bool:
    """Says whether what was typed ends a holiday."""
    return unpunctuated(typed) in ("back", "imback", "off")


def spoken(seconds: int) -> str:
    """Spells a length of time, such as `1 day and 12 hours`."""
    days, rest = divmod(seconds, DAY)
    parts = ((days, "day"), (rest // HOUR, "hour"), (rest % HOUR // MINUTE, "minute"))
    return listed(counted(number, unit) for number, unit in parts if number)
