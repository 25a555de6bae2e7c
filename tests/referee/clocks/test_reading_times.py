"""Durations, times of day and zones as people say them."""

from contextlib import suppress
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.clocks import durations, zones
from referee.clocks.durations import DAY, HOUR, MINUTE
from referee.clocks.quiet_hours import Preferences, read_quiet
from rules.refusal import Misread
from tests.support.harness import opening

UNITS = {MINUTE: ["m", "min", "mins", "minutes"], HOUR: ["h", "hr", "hours"], DAY: ["d", "day", "days"]}
AMOUNTS = {
    "a": 1,
    "one": 1,
    "two": 2,
    "twelve": 12,
    "twenty-four": 24,
    "forty five": 45,
    "3": 3,
    "1.5": 1.5,
    "2,5": 2.5,
}
SCRAPS = ["h", "days", "half", "and", "pm", "am", "99", "to", "noon", "utc", *"-:.,0½²٣+ "]


@pytest.mark.parametrize(
    ("typed", "echo"),
    [
        ("A day", "1 day"),
        ("two days", "2 days"),
        ("2 wks", "14 days"),
        ("tomorrow", "1 day"),
        ("An hour and a half.", "1 hour and 30 minutes"),
    ],
)
async def test_a_duration_is_read_and_echoed(alice, typed, echo):
    assert f"{echo} a turn" in (await opening(alice, pace=typed)).public
    await alice("game start")
    assert f"away for {echo}." in (await alice("game away", time=typed)).public
    assert "is back" in (await alice("game away", time="Back.")).public


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        ("half an hour", 0.5),
        ("a half hour", 0.5),
        ("a quarter of an hour", 0.25),
        ("two and a half days", 60),
        ("1½ days", 36),
        ("1h30", 1.5),
        ("1d12h", 36),
        ("for a couple of days", 48),
        ("until tomorrow", 24),
        ("a fortnight", 336),
        ("24 hrs per turn", 24),
        ("48-hour", 48),
    ],
)
def test_idioms(typed, hours):
    assert durations.read(typed) == durations.read_pace(typed) == hours * HOUR


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("2", "minutes, hours or days?"),
        ("1:30", "a time of day, or how long?"),
        ("2 dyas", "Did you mean days?"),
        ("2-3 days", "not a length"),
        ("-1 day", "not a length"),
        ("1,000 minutes", "not a length"),
        ("two hundred hours", "not a length"),
        ("5pm", "no unit of time"),
        ("half a day and a half", "not a length"),
    ],
)
def test_what_is_unclear_is_not_guessed_at(typed, reason):
    with pytest.raises(Misread) as refusal:
        durations.read(typed)
    assert reason in str(refusal.value)


@given(st.data(), st.sets(st.sampled_from(list(UNITS)), min_size=1), st.sampled_from([" ", ", ", " and "]))
def test_any_spelling_of_a_duration_is_read_rightly(data, units, joint):
    parts, seconds = [], 0
    for unit in sorted(units, reverse=True):
        amount = data.draw(st.sampled_from(list(AMOUNTS)))
        gap = data.draw(st.sampled_from(["", " "])) if amount[0].isdigit() else " "
        parts.append(amount + gap + data.draw(st.sampled_from(UNITS[unit])))
        seconds += AMOUNTS[amount] * unit
    case = data.draw(st.sampled_from([str, str.capitalize, str.upper]))
    assert durations.read_pace(case(joint.join(parts)) + data.draw(st.sampled_from(["", ".", ". "]))) == seconds


@given(st.integers(1, 60 * 24 * 60))
def test_an_echo_reads_back_the_same(minutes):
    assert durations.read(durations.spoken(minutes * MINUTE)) == minutes * MINUTE


@given(st.lists(st.sampled_from([*AMOUNTS, *SCRAPS]), max_size=6))
def test_any_words_are_a_time_or_a_refusal(words):
    for text in ("".join(words), " ".join(words)):
        with suppress(Misread):
            assert MINUTE <= durations.read(text) <= durations.LONGEST
        with suppress(Misread):
            assert all(0 <= minute < 24 * 60 for minute in read_quiet(text))
        with suppress(Misread):
            assert zones.clock_of(zones.read(text))


@pytest.mark.parametrize(
    ("typed", "echo"),
    [
        ("11-7am", "23:00 to 07:00"),
        ("9-11pm", "21:00 to 23:00"),
        ("10pm-7", "22:00 to 07:00"),
        ("From 11 p.m. till 7:30 a.m.", "23:00 to 07:30"),
        ("Midnight – noon", "00:00 to 12:00"),
        ("2230-0800", "22:30 to 08:00"),
        ("11:00-07:00", "11:00 to 07:00"),
    ],
)
async def test_quiet_hours_are_read_and_echoed(alice, typed, echo):
    assert echo in await alice.asks("game notify", quiet=typed)


@pytest.mark.parametrize(
    ("option", "typed", "question"),
    [
        ("quiet", "11-7", "11pm-7am, or 11am-7pm?"),
        ("zone", "IST", "Asia/Kolkata, Europe/Dublin or Asia/Jerusalem. Which"),
        ("zone", "Australia", "Which do you mean?"),
        ("zone", "Londn", "Did you mean Europe/London?"),
    ],
)
async def test_what_could_mean_two_things_is_asked_about(server, alice, option, typed, question):
    assert question in await alice.refused("game notify", **{option: typed})
    assert not server.sql("SELECT * FROM people")


@pytest.mark.parametrize(
    ("typed", "shown", "hours"),
    [
        ("UTC+5:30", "UTC+5:30", 5.5),
        ("UTC+13", "UTC+13", 13),
        ("GMT−3:30", "UTC-3:30", -3.5),
        ("India", "Kolkata", 5.5),
    ],
)
async def test_a_zone_is_echoed_with_its_time_now(server, alice, typed, shown, hours):
    there = server.env.now() + timedelta(hours=hours)
    assert f"{shown} time, in which it is now {there:%H:%M}" in await alice.asks("game notify", zone=typed)


async def test_a_zone_may_be_given_by_its_everyday_name(alice):
    assert "America/New_York time, in which it is now" in await alice.asks("game notify", zone="Eastern Time")


@pytest.mark.parametrize(
    ("typed", "zone"),
    [("EST", "America/New_York"), ("uk", "Europe/London"), ("india", "Asia/Kolkata"), ("PST", "America/Los_Angeles")],
)
async def test_the_zone_that_a_word_means_is_offered_first(alice, typed, zone):
    assert next(iter(await alice.completions("game notify", "zone", typed))) == zone


def test_an_offset_that_was_stored_with_its_sign_reversed_still_holds():
    stored = Preferences(zone="Etc/GMT-2")
    assert (stored.zone_name, stored.local_time(0).hour) == ("UTC+2", 2)
