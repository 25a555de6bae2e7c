"""Leagues, from the first Join to the winner."""

import discord
import pytest

from cogs.runtime.client import PERMISSIONS
from referee.journal.verify import verify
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
    assert [(e.has_left, e.byes + len(e.met)) for e in final.entrants] == [(False, 5)] * 4 + [(True, 2)]
    assert len(threads) == 10
    assert said(server, "Away until", archived) and asked_to_reopen(server, archived)
    assert said(server, "has left the server, and so the campaign") == 1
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


def table(server):
    return [(entrant.person.name, entrant.points) for entrant in campaign(server).standings]


async def test_a_league_takes_a_name_scenarios_forces_and_tables(server, alice, bob):
    text = """
    game = "sniper"
    battles = ["block", "ambush"]
    forces = [{ name = "Rangers", men = 3, weapons = "MG", names = "Ivan" }, { name = "Militia", men = 4 }]
    """
    tables = ("panic.toml", b"[panic]\nregular = 4\n")
    lobby = await gather(alice, [alice, bob], "sniper", file=("league.toml", text.encode()), tables=tables)
    await alice.press(lobby, "Start")
    fought = []
    for _ in range(3):
        [(thread, battle)] = battles(server)
        fought.append(battle.scenario_name)
        assert sorted((squad.name, len(squad.men)) for squad in battle.state.squads) == [("Militia", 4), ("Rangers", 3)]
        assert "Ivan" in battle.state.own_names().values() and battle.state.tables.yours
        await bob("game concede", channel=thread)
    assert fought == ["Clearing the block", "The wreck", "Clearing the block"]
    opened = await alice("campaign new", game="sidney", name="The *Winter* Cup", scenarios="raid, siege")
    assert "The *Winter* Cup" in opened.public


async def test_no_two_players_men_have_the_same_names_and_they_can_be_renamed(server, alice, bob):
    lobby = await gather(alice, [alice, bob], "sniper")
    await alice("campaign name", name="The Larks", figures="Ivan, , Oleg")
    assert "is taken" in await bob.refused("campaign name", name="the larks")
    assert "has 6 men" in await bob.refused("campaign name", figures="A, B, C, D, E, F, G")
    await alice.press(lobby, "Start")
    [(thread, battle)] = battles(server)
    assert len(set(battle.state.own_names().values())) == 12
    await alice("roster name", who="Oleg", names="Oleg Orlov", channel=thread)
    await bob("game concede", channel=thread)
    roster = await alice.asks("campaign roster")
    assert "The Larks" in roster and "Ivan" in roster and "Oleg Orlov" in roster


async def test_a_leaver_forfeits_and_is_never_paired_again(server, alice, bob, carol):
    dave = server.player("dave")
    await alice.press(await gather(alice, [alice, bob, carol, dave], "frag"), "Start")
    [thread] = [thread for thread, battle in battles(server) if "dave" in [each.name for each in battle.players]]
    await dave("campaign leave")
    assert said(server, "by forfeit", thread) and said(server, "by forfeit")
    [(thread, battle)] = battles(server)
    await next(p for p in (alice, bob, carol) if str(p.id) == battle.players[0].id)("game concede", channel=thread)
    [(_, battle)] = battles(server)
    assert campaign(server).turn == 2 and "dave" not in [player.name for player in battle.players]


async def test_someone_who_left_the_server_is_not_paired_even_once_more(server, alice, bob, carol):
    lobby = await gather(alice, [alice, bob, carol], "frag")
    server.env.backend.remove_member(server.guild.id, carol.id)
    await alice.press(lobby, "Start")
    assert sorted(table(server)) == [("alice", 0), ("bob", 0)]


async def test_a_successor_takes_over_the_points_and_the_battle(server, alice, bob, carol):
    dave = server.player("dave")
    await carol.press(await gather(carol, [alice, bob], "sniper"), "Start")
    await alice("game concede", channel=battles(server)[0][0])
    await carol("campaign replace", player=bob.actor, successor=dave.actor)
    [(thread, battle)] = battles(server)
    assert sorted(player.name for player in battle.players) == ["alice", "dave"]
    await alice("game concede", channel=thread)
    assert table(server) == [("dave", 6), ("alice", 0)]


async def test_a_playing_organiser_cannot_win_by_removing_his_opponent(alice, bob):
    await alice.press(await gather(alice, [alice, bob], "frag"), "Start")
    assert "must wait until it is over" in await alice.refused("campaign remove", player=bob.actor)
    assert "Only its organiser" in await bob.refused("campaign remove", player=alice.actor)


async def test_a_corrected_result_moves_the_points_and_can_change_the_champion(server, alice, bob, carol):
    await carol.press(await gather(carol, [alice, bob], "frag", turns=1), "Start")
    [(thread, _)] = battles(server)
    await bob("game concede", channel=thread)
    await carol("campaign result", battle="1", winner="bob")
    assert table(server) == [("bob", 3), ("alice", 0)] and "bob wins the campaign" in last(server)
    assert "won by bob: by the organiser's ruling" in await alice.asks("game status", channel=thread)
    assert "The rules were replayed" in await alice.asks("audit verify", channel=thread)
    assert "It holds" in await alice.asks("audit verify")
