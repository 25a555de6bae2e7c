"""The bot's own absence costs nobody time, and gains nobody any."""

import pytest

import bot
from cogs.runtime.scheduler import Scheduler
from referee.clocks.absences import Absences
from storage.backups import examine
from storage.database import Database, NotSaved
from storage.uptime import Absence, Shard
from tests.support.waiting import DAY, HOUR, battles, campaign, game, hours_left, now, said, wait


@pytest.fixture
def often(monkeypatch):
    """A heartbeat every ten minutes, from the next start."""
    monkeypatch.setattr(bot, "_HEARTBEAT_SECONDS", 600)


async def nothing(*_):
    pass


async def full_disk(*_):
    raise NotSaved("database or disk is full")


async def runs_out_after(server, hours):
    await wait(server, hours - 0.5)
    assert said(server, "Time ran out for") == 0
    await wait(server, 1)
    assert said(server, "Time ran out for") == 1


async def test_a_start_that_is_stopped_before_it_touches_any_game_loses_nothing(server, timed, monkeypatch):
    await wait(server, 20)
    before = server.revisions()
    with monkeypatch.context() as patch:
        patch.setattr(Scheduler, "_come_back", lambda self: None)
        await server.restart(downtime=3 * DAY)
    assert server.revisions() == before
    await server.restart(downtime=DAY)
    await runs_out_after(server, 4)


async def test_an_absence_is_given_back_by_the_deadline_itself(server, timed, monkeypatch):
    monkeypatch.setattr(Scheduler, "_show_credit", nothing)
    await wait(server, 20)
    await server.restart(downtime=HOUR * 2)
    assert hours_left(server) == 2
    await runs_out_after(server, 4)


async def test_many_restarts_neither_give_time_nor_take_it(server, timed):
    left = game(server).clock.deadlines[0].at - now(server)
    for downtime in (0, 7, HOUR, 0, 3 * DAY, 20):
        await wait(server, 1)
        await server.restart(downtime=downtime)
    assert game(server).clock.deadlines[0].at - now(server) == pytest.approx(left - 6 * HOUR, abs=3)


async def test_a_disk_that_is_full_at_the_start_stops_the_clocks_until_it_is_not(server, timed, monkeypatch, often):
    await wait(server, 20)
    await server.restart()
    with monkeypatch.context() as patch:
        patch.setattr(Database, "write", full_disk)
        await server.restart(downtime=3 * DAY)
        await wait(server, 6)
    await runs_out_after(server, 4.2)


async def test_a_machine_that_slept_gives_the_night_back(server, timed, often):
    await wait(server, 20)
    await server.restart()
    server.env.backend.advance_clock(10 * HOUR)  # the wall clock alone
    with server.env._bot_scope():
        await server.env.bot.scheduler.ring()  # before any heartbeat has seen the gap
    assert hours_left(server) == 4
    await runs_out_after(server, 4)


async def test_after_a_sleep_a_short_deadline_is_not_left_to_the_old_timer(server, timed, carol, often):
    await server.restart()
    server.env.backend.advance_clock(30 * HOUR)
    await carol("game clock", time="2h")
    await runs_out_after(server, 2.1)


async def test_a_holiday_is_not_lengthened_by_an_absence_within_it(server, timed, alice):
    await alice("game away", time="3 days")
    await server.restart(downtime=DAY)
    assert hours_left(server) == 48 + 24
    await server.restart(downtime=4 * DAY)
    assert hours_left(server) == 24


async def test_a_pause_and_an_absence_are_not_both_given_back(server, timed, carol):
    await wait(server, 20)
    await carol("referee pause")
    await server.restart(downtime=DAY)
    await carol("referee resume")
    assert hours_left(server) == 4


async def test_a_campaign_turn_is_credited_before_it_can_be_called(server, alice, bob, monkeypatch):
    monkeypatch.setattr(Scheduler, "_show_credit", nothing)
    lobby = await alice("campaign new", game="sidney", length="2 days", pace="untimed")
    for player in (alice, bob):
        await player.press(lobby, "Join")
    await alice.press(lobby, "Start")
    await wait(server, 24)
    await server.restart(downtime=5 * DAY)
    assert (campaign(server).turn, len(battles(server))) == (1, 1)
    assert campaign(server).deadline - now(server) == pytest.approx(DAY, abs=60)
    await wait(server, 25)
    assert campaign(server).turn == 2


def test_overlapping_absences_count_once_and_only_for_their_own_shard():
    odd = Shard(1, 2)
    absences = Absences(None, [Absence(100, 200), Absence(150, 300, odd)], last_beat=400, beat_seconds=30)
    assert [absences.seconds(shard << 22, 0, 400) for shard in (0, 1)] == [100, 200]
    assert [absences.seconds(shard << 22, 250, 400) for shard in (0, 1)] == [0, 50]


async def test_a_database_with_absences_passes_the_check_that_backups_make(server, timed):
    await server.restart(downtime=DAY)
    assert server.sql("SELECT 1 FROM absences")
    assert examine(server.database).running == 1
