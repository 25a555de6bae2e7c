"""Deadlines, pings, holidays, pauses and downtime."""

import asyncio
from functools import partial

import pytest

from referee.clocks import durations, timeouts
from referee.draft import Call
from referee.game import orders as turns
from referee.game.people import UMPIRE
from rules.orders import Order
from rules.refusal import Refusal
from tests.rules.frag.boards import ambush
from tests.support.harness import opening
from tests.support.waiting import DAY, HOUR, game, hours_left, last, pings, quiet_from, said, wait


@pytest.mark.parametrize(
    ("typed", "seconds"), [("live", 300), ("async", DAY), ("36h", 36 * HOUR), ("2 days", 2 * DAY), ("untimed", None)]
)
def test_paces(typed, seconds):
    assert durations.read_pace(typed) == seconds


async def test_one_ping_one_reminder_and_then_the_default(server, timed, alice, bob):
    assert f"<t:{game(server).clock.deadlines[0].at}:" in timed.public
    await wait(server, 17)
    assert pings(server, alice) == 1
    await wait(server, 6)
    assert (pings(server, alice), said(server, "A reminder"), pings(server, bob)) == (2, 1, 0)
    await wait(server, 2)
    assert "Time ran out for Anarchists" in last(server)
    assert (pings(server, alice), pings(server, bob), hours_left(server)) == (2, 1, 23)


async def test_a_live_game_runs_in_minutes(server, alice):
    await alice.press(await opening(alice, pace="live"), "Start")
    await server.env.advance_time(301)
    assert said(server, "Time ran out for") == 1


async def test_quiet_hours_delay_a_ping_and_leave_time_to_act(server, timed, alice, bob):
    await bob.asks("game notify", **quiet_from(server, 0, 20))
    await alice("done")
    await wait(server, 18)
    assert pings(server, bob) == 0
    await wait(server, 2)
    assert pings(server, bob) == 1
    assert hours_left(server) >= 11


async def test_quiet_hours_delay_a_request_for_consent(server, timed, alice, bob):
    await bob.asks("game notify", **quiet_from(server, 0, 5))
    await alice("fire", target="2", range="6")
    await alice("game undo")
    assert pings(server, bob) == 0
    await wait(server, 5)
    assert pings(server, bob) == 1
    assert "Taken back" in (await bob.press(server.posts()[-1], "Agree")).public


@pytest.mark.parametrize(("seat", "heading"), [("Anarchists", "Your turn:"), ("Authorities", "Your seat:")])
async def test_quiet_hours_delay_the_news_of_a_seat(server, timed, carol, seat, heading):
    dave = server.player("dave")
    await dave.asks("game notify", **quiet_from(server, 0, 16))
    await carol("referee replace", seat=seat, player=dave.actor)
    await wait(server, 14)
    assert pings(server, dave) == 0
    await wait(server, 2)
    assert pings(server, dave) == 1 and heading in last(server)
    assert hours_left(server) >= (11 if seat == "Anarchists" else 8)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("UTC+2", "UTC+2"), ("gmt -5", "UTC-5"), ("EST", "America/New_York"), ("porto novo", "Porto-Novo")],
)
async def test_a_time_zone_is_read_and_shown_as_people_write_it(alice, typed, shown):
    assert f"{shown} time" in await alice.asks("game notify", quiet="22-8", zone=typed)


async def test_a_holiday_ends_when_its_player_leaves_the_seat(server, timed, alice):
    await alice("game away", time="1 week")
    assert "Away" not in (await alice("game leave")).public
    assert hours_left(server) == 24


async def test_pings_can_be_turned_off(server, timed, alice, bob):
    await bob.asks("game notify", pings=False)
    await alice("done")
    await wait(server, 23)
    assert (pings(server, bob), said(server, "A reminder")) == (0, 0)


async def test_a_holiday_stops_the_clock_and_the_pings_visibly(server, timed, alice, bob):
    await bob("game away", time="3 days")
    assert "Away until" in (await alice("done")).public
    await wait(server, 71)
    assert (pings(server, bob), hours_left(server)) == (0, 25)
    await wait(server, 2)
    assert pings(server, bob) == 1
    assert "Away" not in last(server)


async def test_coming_back_early_starts_the_clock_where_it_stopped(server, timed, alice):
    await wait(server, 10)
    await alice("game away", time="1 week")
    await wait(server, 30)
    assert "Away" not in (await alice("game away", time="back")).public
    assert hours_left(server) == 14


async def test_a_campers_holiday_does_not_hold_up_the_movers_turn(server, alice, bob, carol):
    await ambush(carol, alice, bob, order="ask")
    await carol("game clock", time="async")
    await bob("move", to="A1")
    assert game(server).state.asked
    await alice("game away", time="1 week")
    await wait(server, 7)
    assert said(server, "Time ran out for Red") == 1
    assert game(server).seat("1").misses == 0


async def test_a_referees_pause_stops_the_clock_and_the_play(server, timed, alice, carol):
    await wait(server, 4)
    await carol("referee pause")
    await wait(server, 100)
    assert "paused" in await alice.refused("done")
    assert "paused" in await alice.asks("game list")
    assert pings(server, alice) == 1
    await carol("referee resume")
    assert (hours_left(server), pings(server, alice)) == (20, 2)


async def test_a_game_that_nobody_plays_pauses_itself_until_someone_does(server, timed, alice):
    await wait(server, 97)
    assert "nobody is playing" in last(server)
    posts = len(server.posts())
    await wait(server, 240)
    assert len(server.posts()) == posts
    assert "The game resumes" in (await alice("done")).public
    assert (server.entries()[-1]["kind"], hours_left(server)) == ("order", 24)


async def test_whoever_wakes_a_game_has_a_whole_turn(server, alice, bob):
    lobby = await alice("game new", game="sniper", pace="async")
    await bob("game join")
    await alice.press(lobby, "Start")
    await bob("done")
    await wait(server, 100)
    assert game(server).clock.paused
    await alice("referee resume")
    assert hours_left(server) == 24


async def test_downtime_is_given_back_and_the_deadline_fires_once(server, timed):
    await wait(server, 20)
    await server.restart(downtime=3 * DAY)
    await server.restart()
    assert (hours_left(server), said(server, "Time ran out for")) == (4, 0)
    await wait(server, 5)
    await server.restart()
    assert (said(server, "Time ran out for"), said(server, "A reminder")) == (1, 1)


@pytest.mark.parametrize("back", ["shard_resumed", "shard_ready", "a restart"])
async def test_time_cut_off_from_discord_is_given_back(server, timed, back):
    async def gateway(event):
        with server.env._bot_scope():
            server.env.bot.dispatch(event, 0)
        await server.env.settle()

    await wait(server, 20)
    for _ in range(2):  # discord.py says so at each failed try
        await gateway("shard_disconnect")
        await wait(server, 15)
    await (server.restart() if back == "a restart" else gateway(back))
    assert (hours_left(server), said(server, "Time ran out for")) == (4, 0)
    await wait(server, 5)
    assert said(server, "Time ran out for") == 1


@pytest.mark.parametrize("first", [0, 1])
async def test_a_deadline_and_the_players_action_together_resolve_once(server, timed, first):
    await wait(server, 23)
    play, before = server.env.bot.play, game(server)
    call = partial(Call, server.guild.id, server.channel.id)
    play.clock = lambda: before.clock.deadlines[0].at
    racers = [
        (call(UMPIRE), timeouts.attend),
        (call(before.seats[0].player), partial(turns.give_orders, [Order.of("done")])),
    ]
    racers = racers[first:] + racers[:first]
    won, lost = await asyncio.gather(*(play.change(*racer) for racer in racers), return_exceptions=True)
    assert isinstance(lost, Refusal)
    assert won.entry.body["kind"] == ("deadline", "order")[first]
    assert ([d.seat for d in game(server).pending], game(server).state.round) == (["authorities"], 1)


async def test_a_playing_referee_needs_consent_to_shorten_the_clock(server, duel, alice, bob):
    asked = await alice("game clock", time="36h")
    assert game(server).clock.pace is None
    await bob.press(asked, "Agree")
    assert hours_left(server) == 36
    assert "already" in await alice.refused("game clock", time="36h")
