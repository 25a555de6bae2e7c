"""Time zones as people name them."""

import re
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo, available_timezones

from rules.refusal import Misread
from rules.text.english import listed, quoted
from rules.text.likeness import nearest, unpunctuated, unstopped

_OFFSET = re.compile(r"(?:utc|gmt)?(?P<sign>[+-])(?P<hours>[0-9]{1,2}?)(?::?(?P<minutes>00|30|45))?")
_FURTHEST = {"+": 14 * 60, "-": 12 * 60}
_MOST_LISTED = 6
_KIND_OF_TIME = re.compile(r"(?:standard|daylight|summer|mean)?(?:time|timezone)$")
_SPOKEN = {
    "America/New_York": "et est edt eastern useastern eastcoast georgia",
    "America/Chicago": "ct cst cdt central uscentral",
    "America/Denver": "mt mst mdt mountain usmountain",
    "America/Los_Angeles": "pt pst pdt pacific uspacific westcoast",
    "America/Anchorage": "akst akdt alaska",
    "America/Halifax": "ast adt atlantic",
    "America/Sao_Paulo": "brt",
    "Pacific/Honolulu": "hst hawaii",
    "Europe/London": "bst uk britain british greatbritain unitedkingdom england scotland wales",
    "Europe/Lisbon": "wet westerneuropean",
    "Europe/Berlin": "cet cest centraleuropean",
    "Europe/Athens": "eet eest easterneuropean",
    "Europe/Moscow": "msk",
    "Asia/Kolkata": "ist indian",
    "Europe/Dublin": "ist irish",
    "Asia/Jerusalem": "ist",
    "Asia/Riyadh": "ast",
    "Asia/Tbilisi": "georgia",
    "Asia/Singapore": "sgt",
    "Asia/Seoul": "kst korea southkorea",
    "Asia/Tokyo": "jst",
    "Africa/Johannesburg": "sast",
    "Australia/Perth": "awst",
    "Australia/Adelaide": "acst acdt",
    "Australia/Sydney": "aest aedt australianeastern",
    "Pacific/Auckland": "nz nzst nzdt",
    "UTC": "gmt greenwich zulu",
}
"""Cities, since whoever says EST wants summer time too. A word under several is asked about."""


@cache
def names() -> list[str]:
    return sorted(zone for zone in available_timezones() if zone == "UTC" or ("/" in zone and "Etc" not in zone))


def read(typed: str) -> str:
    """Reads `Europe/London`, `london`, `India`, `Eastern Time` or `UTC+5:30`, and asks about `IST`."""
    found = meant_by(typed)
    if len(found) == 1:
        return found[0]
    if found:
        choices = found if len(found) <= _MOST_LISTED else [*found[:_MOST_LISTED], "another city"]
        raise Misread(f"{quoted(typed)} could be {listed(choices, 'or')}. Which do you mean?")
    near = nearest(typed, names(), at_least=0.8)
    hint = f"Did you mean {near}?" if near else "Pick one from the list, such as Europe/London."
    raise Misread(f"I know no time zone called {quoted(typed)}. {hint}")


def meant_by(typed: str) -> list[str]:
    """Gives every zone that some words could mean."""
    if offset := _offset_in(typed):
        return [offset]
    word = unpunctuated(typed)
    return _by_word().get(word) or _by_word().get(_KIND_OF_TIME.sub("", word), [])


def _offset_in(typed: str) -> str | None:
    text = re.sub(r"[−–—]", "-", "".join(unstopped(typed).lower().split()))
    found = _OFFSET.fullmatch(re.sub(r"\.(?:5|30)$", ":30", text))
    if not found:
        return None
    sign, hours, minutes = found["sign"], int(found["hours"]), int(found["minutes"] or 0)
    if 60 * hours + minutes > _FURTHEST[sign]:
        return None
    return f"UTC{sign}{hours}:{minutes}" if minutes else f"UTC{sign}{hours}"


@cache
def _by_word() -> dict[str, list[str]]:
    spoken: dict[str, list[str]] = {}
    for zone, words in _SPOKEN.items():
        for word in words.split():
            spoken.setdefault(word, []).append(zone)
    cities = {unpunctuated(name): [zone] for zone in reversed(names()) for name in (zone, zone.rpartition("/")[2])}
    return _by_country() | cities | spoken


def _by_country() -> dict[str, list[str]]:
    """Gives each country's zones, one for each way in which its clocks are set."""
    zones: dict[str, dict[object, str]] = {}
    for code, _, zone, *_ in _table("zone.tab"):
        winter_and_summer = tuple(ZoneInfo(zone).utcoffset(datetime(2026, month, 1)) for month in (1, 7))  # noqa: DTZ001
        zones.setdefault(code, {}).setdefault(winter_and_summer, zone)
    countries = [*_table("iso3166.tab"), ["US", "US"], ["US", "USA"]]
    return {unpunctuated(country): list(zones[code].values()) for code, country in countries if code in zones}


def _table(name: str) -> list[list[str]]:
    text = files("tzdata.zoneinfo").joinpath(name).read_text(encoding="utf-8")
    return [line.split("\t") for line in text.splitlines() if line and not line.startswith("#")]


def clock_of(zone: str) -> tzinfo:
    """Gives the clock of a zone as it is stored."""
    if offset := _OFFSET.fullmatch(zone.lower()):
        ahead = timedelta(hours=int(offset["hours"]), minutes=int(offset["minutes"] or 0))
        return timezone(ahead if offset["sign"] == "+" else -ahead)
    return ZoneInfo(zone)
