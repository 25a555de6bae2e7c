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
        return (
            self.zone.translate(str.maketrans("+-", "-+")).replace("Etc/GMT", "UTC")
            if "Etc/" in self.zone
            else self.zone
        )

    def next_waking(self, now: int) -> int:
        """`now`, or the end of the quiet hours that it falls in."""
        if self.quiet is None:
            return now
        local, (start, end) = datetime.fromtimestamp(now, ZoneInfo(self.zone)), self.quiet
        minute = 60 * local.hour + local.minute
        if (minute - start) % 1440 >= (end - start) % 1440:
            return now
        waking = local.replace(hour=end // 60, minute=end % 60, second=0) + timedelta(days=minute >= end)
        return max(now, int(waking.timestamp()))


async def of(db: Database, user_id: str) -> Preferences:
    stored = await people.preferences(db, user_id)
    return Preferences.model_validate_json(stored) if stored else Preferences()


@cache
def zones() -> list[str]:
    return sorted(zone for zone in available_timezones() if zone == "UTC" or ("/" in zone and "Etc" not in zone))


def read_zone(typed: str) -> str:
    """`Europe/London`, `london`, `EST` or `UTC+2`."""
    if (
        offset := re.fullmatch(r"(?:utc|gmt)?([+-])0?([0-9]|1[0-2])(?::00)?", typed.lower().replace(" ", ""))
    ) is not None:
        return f"Etc/GMT{'-' if offset[1] == '+' else '+'}{offset[2]}"  # those names have the sign reversed
    for zone in zones():
        if fold(typed) in (fold(zone), fold(zone.rpartition("/")[2]), *_ABBREVIATED.get(zone, "").split()):
            return zone
    raise Misread(f"I know no time zone called {quoted(typed)}. Pick one from the list, such as Europe/London.")


def read_quiet(typed: str) -> tuple[int, int] | None:
    if fold(typed) in ("off", "none", "no"):
        return None
    found = re.fullmatch(rf"{_CLOCK}\s*(?:-|–|to|until)\s*{_CLOCK}", typed.strip().lower())
    times = [found.groups()[:3], found.groups()[3:]] if found else []
    minutes = [
        60 * (int(hour) % 12 + 12 * (half == "pm") if half else int(hour) % 24) + int(minute or 0)
        for hour, minute, half in times
        if int(hour) <= (12 if half else 24)
    ]
    if len(set(minutes)) != 2:
        raise Misread(f"{quoted(typed)} is not a span of hours. Try 22-8, 11pm-7:30am, or off.")
    return minutes[0], minutes[1]
