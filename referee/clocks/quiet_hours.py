"""When a person would rather not be pinged."""

import re
import unicodedata
from datetime import datetime, timedelta
from itertools import product

from referee.clocks import zones
from rules.model import Frozen, Versioned
from rules.refusal import Misread
from rules.text.english import quoted
from rules.text.likeness import unpunctuated, unstopped
from storage import people
from storage.database import Database

_TIME = re.compile(r"(?P<hours>[0-9]{1,2}?)(?:[:.h]?(?P<minutes>[0-5][0-9])|h)? ?(?:(?P<half>[ap])\.?(?:m\.?)?)?")
_SPAN = re.compile(r"(?:from |between )?(.+?) ?(?:[-–—−]+|to|until|till?|and) ?(.+)")
_MINUTES_A_DAY = 24 * 60
_NOON = 12 * 60


class Preferences(Frozen, Versioned):
    pings: bool = True
    zone: str = "UTC"
    quiet: tuple[int, int] | None = None
    """From and until, in minutes after midnight."""

    @property
    def zone_name(self) -> str:
        if self.zone.startswith("Etc/GMT"):  # as offsets were once stored, with the sign reversed
            return "UTC" + self.zone.removeprefix("Etc/GMT").translate(str.maketrans("+-", "-+"))
        return self.zone

    def local_time(self, now: int) -> datetime:
        return datetime.fromtimestamp(now, zones.clock_of(self.zone))

    def next_waking(self, now: int) -> int:
        """Gives `now`, or the end of the quiet hours that it falls in."""
        if self.quiet is None:
            return now
        start, end = self.quiet
        local = self.local_time(now)
        minute = 60 * local.hour + local.minute
        if (minute - start) % _MINUTES_A_DAY >= (end - start) % _MINUTES_A_DAY:
            return now
        waking = local.replace(hour=end // 60, minute=end % 60, second=0)
        if minute >= end:
            waking += timedelta(days=1)
        return max(now, int(waking.timestamp()))


async def preferences_of(db: Database, user_id: str) -> Preferences:
    stored = await people.preferences(db, user_id)
    return Preferences.model_validate_json(stored) if stored else Preferences()


def read_quiet(typed: str) -> tuple[int, int] | None:
    """Reads `22-8`, `11-7am` or `midnight to 7:30am` as minutes after midnight, and `off` as None."""
    if unpunctuated(typed) in ("off", "none", "no", "never"):
        return None
    text = " ".join(unstopped(unicodedata.normalize("NFKC", typed)).lower().split())
    text = re.sub(r"(?:12 ?)?(?:noon|midday)", "12pm", re.sub(r"(?:12 ?)?midnight", "12am", text))
    span = _SPAN.fullmatch(text)
    first, last = (_TIME.fullmatch(time) for time in span.groups()) if span else (None, None)
    if first and last:
        says_a_half = bool(first["half"] or last["half"])
        if not says_a_half and _is_on_the_dial(first) and _is_on_the_dial(last):
            _check_is_clear(first, last)
        spans = product(_meanings(first, either_half=says_a_half), _meanings(last, either_half=says_a_half))
        # In 11-7am and in 9-11pm alike, the shorter span is meant.
        if lengths := {(end - start) % _MINUTES_A_DAY: (start, end) for start, end in spans if start != end}:
            return lengths[min(lengths)]
    raise Misread(f"{quoted(typed)} is not a span of hours. Try 22-8, 11pm-7:30am, or off.")


def _is_on_the_dial(time: re.Match[str]) -> bool:
    """Says whether an hour could be before or after noon, as 7 could but 07 and 19 could not."""
    return not time["hours"].startswith("0") and int(time["hours"]) <= 12


def _check_is_clear(first: re.Match[str], last: re.Match[str]) -> None:
    """Asks about `11-7`, which by the 24-hour clock is most of the day."""
    if int(first["hours"]) > int(last["hours"]):
        night, day = ("am", "pm") if first["hours"] == "12" else ("pm", "am")
        raise Misread(f"Do you mean {first[0]}{night}-{last[0]}am, or {first[0]}{day}-{last[0]}pm? Say which.")


def _meanings(time: re.Match[str], *, either_half: bool) -> list[int]:
    """Gives each time of day that one could be, in minutes after midnight."""
    hours = int(time["hours"])
    minutes = 60 * hours + int(time["minutes"] or 0)
    if hours > (12 if time["half"] else 24):
        return []
    if time["half"]:
        return [minutes % _NOON + (_NOON if time["half"] == "p" else 0)]
    if either_half and _is_on_the_dial(time):
        return [minutes % _NOON, minutes % _NOON + _NOON]
    return [minutes % _MINUTES_A_DAY]
