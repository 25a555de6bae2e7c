"""Campaigns, from the first Join to the winner."""

import discord
import pytest

from cogs.runtime.client import PERMISSIONS
from referee.computer.simulation import SeededDice
from referee.journal.verify import verify
from rules.events import Result
from rules.registry import CARRY_OVER, RULESETS
from rules.sniper.men import Condition
from tests.support.harness import exported
from tests.support.waiting import (
    DAY,
    archive,
    asked_to_reopen,
    battles,
    campaign,
    game,
    last,
    now,
    pings,
    quiet_from,
    said,
    wait,
)

NO_THREADS = PERMISSIONS & ~discord.Permissions(create_public_threads=True)


pytestmark = pytest.mark.usefixtures("no_pictures")


async def gather(organiser, players, name, **options):
    lobby = await organiser("campaign new", game=name, **options)
    for player in players:
        await player.press(lobby, "Join")
    return lobby


async def test_five_play_for_a_month_to_a_winner(server):
    players = {name: server.player(name) for name in ("ann", "ben", "cat", "dan", "eve")}
    lobby = await gather(players["ann"], players.values(), "frag", turns=5, length="6 days")
    await players["ann"].press(lobby, "Start")
    began, archived, threads = now(server), None, {}
    for day in range(31):
        if day == 4:
            server.env.backend.remove_member(server.guild.id, players.pop("eve").id)
        if day in (3, 15):
            await server.restart(downtime=DAY // 2)
        for thread, battle in battles(server):
            threads[thread.id] = thread
            here = [seat.player.name for seat in battle.seats if seat.player.name in players]
            mover = battle.player_of(battle.pending[0].seat).name
            if day >= 8 and not archived and len(here) == 2:
                await players[mover]("game away", time="3 days", channel=thread)
                archive(server, archived := thread)
            elif archived and thread.id == archived.id:
                continue
            elif day % 6 == 2 and len(here) == 2:
                await players[max(here)]("game concede", channel=thread)
            elif mover in here:
                await players[mover]("done", channel=thread)
        await wait(server, 23.9 if day < 30 else 48)

    final = campaign(server)
    assert final.over and now(server) - began >= 30 * DAY
    assert f"{final.standings[0].person.name} wins the campaign" in last(server)
    assert final.standings[-1].person.name == "eve"
    assert [(e.byes, len(e.met)) for e in final.entrants] == [(1, 4)] * 5
    assert len(threads) == 10
    assert said(server, "Away until", archived) and asked_to_reopen(server, archived)
    assert any(said(server, "has left the server", thread) for thread in threads.values())
    assert server.sql("SELECT * FROM owed_posts") == server.sql("SELECT id FROM trails WHERE running OR due_at") == []
    assert verify(await exported(players["ann"])).proved == 1


async def test_quiet_hours_delay_the_ping_of_a_battle_and_of_the_result(server, alice, bob):
    for player in (alice, bob):
        await player.asks("game notify", **quiet_from(server, 0, 5))
    await alice.press(await gather(alice, [alice, bob], "frag", turns=1), "Start")
    [(thread, _)] = battles(server)
    assert (pings(server, alice, thread), pings(server, bob, thread)) == (0, 0)
    await wait(server, 5)
    assert (pings(server, alice, thread), pings(server, bob, thread)) == (1, 1)

    await alice.asks("game notify", **quiet_from(server, 0, 5))
    await bob("game concede", channel=thread)
    assert (pings(server, alice), pings(server, bob)) == (0, 1)
    await server.restart()
    await wait(server, 30)
    assert (pings(server, alice), pings(server, bob)) == (1, 1) and "alice wins the campaign" in last(server)
    assert server.sql("SELECT id FROM trails WHERE due_at") == []
    assert verify(await exported(alice)).proved == 1


async def test_a_frag_winner_gains_the_stat_he_chose_up_to_four(server, alice, bob):
    await alice.press(await gather(alice, [alice, bob], "frag"), "Start")
    await alice("campaign roster", improve="accuracy")
    for expected in ((2, 2, 4), (3, 2, 4)):
        await bob("game concede", channel=battles(server)[0][0])
        winner = game(server).state.called("alice").profile
        assert (winner.health, winner.speed, winner.accuracy) == expected
    assert "Health 2, Speed 2, Accuracy 3" in await bob.asks("campaign roster")


async def test_sidney_street_opponents_swap_sides(server, alice, bob):
    await alice.press(await gather(alice, [alice, bob], "sidney", turns=2), "Start")
    first = [seat.player for seat in game(server).seats]
    await bob("game concede", channel=battles(server)[0][0])
    assert [seat.player for seat in game(server).seats] == first[::-1]
    await bob("game concede", channel=battles(server)[0][0])
    assert "alice wins the campaign" in last(server)


async def test_sniper_survivors_carry_over_and_their_rolls_are_in_the_trail(server, alice, bob, carol):
    await carol.press(await gather(carol, [alice, bob], "sniper"), "Start")
    [(thread, battle)] = battles(server)
    seat = battle.seats[0]
    men = battle.state.men_of(seat.id)
    for man, condition in zip(men, ("killed", "killed", "wounded"), strict=False):
        await carol("referee set", who=man.id, field="condition", value=condition, channel=thread)
    await bob("game concede", channel=thread)
    again = game(server)
    veterans = again.state.men_of(next(c.id for c in again.seats if c.player == seat.player))
    assert [(man.name, man.gun.weapon) for man in veterans[:-1]] == [(man.name, man.gun.weapon) for man in men[2:]]
    assert veterans[-1].name not in [man.name for man in men]
    record = await exported(carol)
    [recovery] = [roll for entry in record["entries"] for roll in entry["rolls"] if roll["purpose"] == "recovery"]
    assert (veterans[0].condition is Condition.FIT) == (recovery["faces"][0] >= 3)
    assert verify(record).proved == 2


def test_kills_are_kept_and_a_patrol_wiped_out_is_half_replaced():
    rules, carry, dice = RULESETS["sniper", "board"], CARRY_OVER["sniper"], SeededDice(0)
    scenario = rules.scenarios["patrol"]
    state, _ = rules.setup(carry.field(scenario, [("a", {}), ("b", {})]), dice)
    winners, losers = (seat.id for seat in scenario.seats)
    state.result, state.men_of(winners)[0].kills = Result(winners=(winners,), way="no enemy left"), 3
    for man in state.men_of(losers):
        man.condition = Condition.KILLED
    kept = [(seat, carry.after(state, seat, seat, {}, dice)[0]) for seat in (winners, losers)]
    again, _ = rules.setup(carry.field(scenario, kept), dice)
    assert again.men_of(winners)[0].kills == 3
    assert len(again.men_of(losers)) == (len(state.men_of(losers)) + 1) // 2


async def test_the_campaigns_channel_points_a_player_to_his_battle(server, alice, bob):
    lobby = await gather(alice, [alice, bob], "frag")
    assert "/campaign start" in await bob.asks("help")
    await alice.press(lobby, "Start")
    assert f"<#{battles(server)[0][0].id}>" in await bob.asks("help")
    for command in ("done", "game turn"):
        assert "fought in threads" in await bob.refused(command)


async def test_without_threads_it_says_what_is_needed(server, alice):
    server.grant(NO_THREADS)
    assert "Create Public Threads" in await alice.refused("campaign new", game="frag")


async def test_a_campaign_whose_threads_are_refused_waits_without_retrying(server, alice, bob):
    lobby = await gather(alice, [alice, bob], "frag", length="2 days")
    server.env.inject_error("POST", "/channels/*/threads", status=403, code=50013)
    await alice.press(lobby, "Start")
    await wait(server, 120)
    await server.restart()
    assert (said(server, "Create Public Threads"), battles(server), campaign(server).turn) == (1, [], 1)
    assert "This turn ends" in await bob.asks("campaign status")
    assert len(battles(server)) == 1
    assert campaign(server).deadline - now(server) == pytest.approx(2 * DAY, abs=60)


async def test_ending_a_campaign_leaves_its_battles_to_be_played_out_unscored(server, alice, bob):
    await alice.press(await gather(alice, [alice, bob], "frag"), "Start")
    assert "Only its organiser" in await bob.refused("campaign end")
    assert "1 battle under way" in (await alice("campaign end")).public
    await bob("game concede", channel=battles(server)[0][0])
    assert ([entrant.points for entrant in campaign(server).entrants], battles(server)) == ([0, 0], [])


async def test_a_server_forgotten_in_mid_campaign_hears_no_more_of_it(server, alice, bob):
    await alice.press(await gather(alice, [alice, bob], "frag", length="3 days"), "Start")
    [(thread, _)] = battles(server)
    await server.player("admin", manages=True)("server forget", confirm="delete everything")
    posts = len(server.posts()), len(server.posts(thread))
    await wait(server, 100)
    assert (len(server.posts()), len(server.posts(thread))) == posts
    assert server.sql("SELECT id FROM trails") == []
    assert "No game is running" in await alice.refused("done", channel=thread)


async def test_a_battle_whose_thread_is_deleted_is_drawn_at_the_deadline(server, alice, bob):
    await alice.press(await gather(alice, [alice, bob], "frag", length="3 days"), "Start")
    server.env.backend.delete_channel(battles(server)[0][0].id)
    await wait(server, 73)
    assert (campaign(server).turn, said(server, "drawn")) == (2, 1)
    assert server.sql("SELECT * FROM owed_posts") == []


@pytest.mark.parametrize(("code", "why"), [(160006, "all the active threads"), (0, "refused to open")])
async def test_a_thread_refused_with_a_400_is_told_and_names_no_winner(server, alice, bob, code, why):
    lobby = await gather(alice, [alice, bob], "frag", length="1 day")
    server.env.inject_error("POST", "/channels/*/threads", status=400, code=code)
    await alice.press(lobby, "Start")
    await wait(server, 100)
    assert (said(server, why), campaign(server).turn, campaign(server).over, battles(server)) == (1, 1, False, [])
    await bob.asks("campaign status")
    assert len(battles(server)) == 1


async def test_a_thread_lost_to_an_outage_is_tried_again_unasked_and_costs_no_time(server, alice, bob):
    lobby = await gather(alice, [alice, bob], "frag", length="3 hours")
    server.env.inject_error("POST", "/channels/*/threads", status=503, times=2)
    await alice.press(lobby, "Start")
    await wait(server, 25)
    assert (said(server, "keep trying"), campaign(server).turn, len(battles(server))) == (1, 1, 1)


async def test_a_thread_whose_name_is_refused_gets_a_plain_one(server, alice, bob):
    lobby = await gather(alice, [alice, bob], "frag")
    server.env.inject_error("POST", "/channels/*/threads", status=400, code=200001)
    await alice.press(lobby, "Start")
    assert [thread.name for thread, _ in battles(server)] == ["Turn 1: battle 1"]


async def test_a_thread_opened_just_before_a_crash_is_the_one_fought_in(server, alice, bob, monkeypatch):
    lobby = await gather(alice, [alice, bob], "frag")
    server.faults_expected = True
    with monkeypatch.context() as patch:
        patch.setattr("referee.campaigns.running.note_place", lambda *_, **__: 1 / 0)
        await alice.press(lobby, "Start")
    await server.restart()
    [opened] = server.env.bot.get_channel(server.channel.id).threads
    assert [thread.id for thread, _ in battles(server)] == [opened.id]
