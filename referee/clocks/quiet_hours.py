"""When a person would rather not be pinged."""

import re
from datetime import datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from rules.model import Frozen, Versioned
from rules.refusal import Misread
from rules.text.english import quoted
from rules.text.names import fold
from storage import people
from storage.database import Database

_CLOCK = r"([0-9]{1,2})(?:[:.]([0-5][0-9]))?\s*(am|pm)?"
_OFFSET = re.compile(r"(?:utc|gmt)?(?P<sign>[+-])0?(?P<hours>[0-9]|1[0-2])(?::00)?")
_MINUTES_A_DAY = 24 * 60
_ABBREVIATED = {
    "America/New_York": "et est edt eastern",
    "America/Chicago": "ct cst cdt central",
    "America/Denver": "mt mst mdt mountain",
    "America/Los_Angeles": "pt pst pdt pacific",
    "Europe/London": "bst uk",
    "Europe/Berlin": "cet cest",
    "Europe/Athens": "eet eest",
    "Australia/Sydney": "aest aedt",
    "Asia/Tokyo": "jst",
    "UTC": "gmt",
}
"""Cities, since whoever says EST wants summer time too. The answer names the zone that was taken."""


class Preferences(Frozen, Versioned):
    pings: bool = True
    zone: str = "UTC"
    quiet: tuple[int, int] | None = None
    """From and until, in minutes after midnight."""

    @property
    def zone_name(self) -> str:
        if self.zone.startswith("Etc/GMT"):  # those names have the sign reversed
            return "UTC" + self.zone.removeprefix("Etc/GMT").translate(str.maketrans("+-", "-+"))
        return self.zone

    def next_waking(self, now: int) -> int:
        """Gives `now`, or the end of the quiet hours that it falls in."""
        if self.quiet is None:
            return now
        start, end = self.quiet
        local = datetime.fromtimestamp(now, ZoneInfo(self.zone))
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


@cache
def zones() -> list[str]:
    return sorted(zone for zone in available_timezones() if zone == "UTC" or ("/" in zone and "Etc" not in zone))


def read_zone(typed: str) -> str:
    """Reads `Europe/London`, `london`, `EST` or `UTC+2`."""
    if offset := _OFFSET.fullmatch(typed.lower().replace(" ", "")):
        reversed_sign = "-" if offset["sign"] == "+" else "+"
        return f"Etc/GMT{reversed_sign}{offset['hours']}"
    for zone in zones():
        city = zone.rpartition("/")[2]
        if fold(typed) in (fold(zone), fold(city), *_ABBREVIATED.get(zone, "").split()):
            return zone
    raise Misread(f"I know no time zone called {quoted(typed)}. Pick one from the list, such as Europe/London.")


def read_quiet(typed: str) -> tuple[int, int] | None:
    """Reads `22-8` or `11pm to 7:30am` as minutes after midnight, and `off` as None."""
    if fold(typed) in ("off", "none", "no"):
        return None
    if found := re.fullmatch(rf"{_CLOCK}\s*(?:-|–|to|until)\s*{_CLOCK}", typed.strip().lower()):
        start, end = _minutes(*found.group(1, 2, 3)), _minutes(*found.group(4, 5, 6))
        if start is not None and end is not None and start != end:
            return start, end
    raise Misread(f"{quoted(typed)} is not a span of hours. Try 22-8, 11pm-7:30am, or off.")


def _minutes(hours: str, minutes: str | None, half: str | None) -> int | None:
    """Gives a time of day in minutes after midnight, or None if there is no such hour."""
    hours_on_the_dial = 12 if half else 24
    if int(hours) > hours_on_the_dial:
        return None
    hour = int(hours) % hours_on_the_dial
    if half == "pm":
        hour += 12
    return 60 * hour + int(minutes or 0)
