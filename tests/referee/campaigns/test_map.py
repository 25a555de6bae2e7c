"""Campaigns on a map: orders, battles, and who commands what."""

import random

import pytest

from referee.journal.verify import verify
from reports.pictures.boards import as_picture
from tests.rules.frag.test_board_secrecy import in_full
from tests.support.campaigns import (
    SMALL,
    commanders,
    follow_advice,
    held_by,
    march_at_random,
    on_the_small_map,
    order,
    places,
)
from tests.support.harness import exported, serving
from tests.support.phone import Phone
from tests.support.traces import forget, traces
from tests.support.waiting import DAY, battles, campaign, last, pings, said, wait

pytestmark = pytest.mark.usefixtures("no_pictures")


@pytest.fixture
def organiser(server):
    return server.player("olga")


@pytest.fixture
async def at_the_ford(organiser, alice, bob):
    """Alice's Scouts have met Bob's Guard."""
    await on_the_small_map(organiser, [alice], [bob])
    await order(alice, "Ford", "Hold")
    await order(bob, "Ford", "Hold")


async def test_an_order_takes_two_taps_and_all_are_revealed_together(server, organiser, alice, bob, carol):
    await on_the_small_map(organiser, [alice, carol], [bob])
    assert commanders(server) == ["alice", "carol", "bob", "bob"]
    phone = await order(alice, "Ford")
    assert "✓ Scouts: march to Ford" in phone.text
    await phone.tap("Rest")
    await phone.tap("Ford")
    assert "✓ Scouts: march to Ford" in (await order(carol)).text
    await order(carol, "Mill")
    assert places(server)["Scouts"] == "Orchard"
    await order(bob, "Hold", "Hold")
    assert held_by(server, 0) == ["Camp", "Orchard", "Ford", "Mill"]
    for words in ("Scouts marched to Ford", "The water is <b>cold</b>.", "After turn 1: West 6, East 1", "It rains."):
        assert words in last(server)


async def test_a_force_with_no_order_holds_after_one_reminder(server, organiser, alice, bob):
    await on_the_small_map(organiser, [alice], [bob])
    await order(alice, "Ford", "Hold")
    await wait(server, 47)
    assert (pings(server, alice), pings(server, bob), campaign(server).turn) == (1, 2, 1)
    await wait(server, 2)
    assert "Guard held Quarry; Clerks held Fort" in last(server)


async def test_a_stale_panel_does_nothing_and_shows_the_new_turn(server, organiser, alice, bob):
    await on_the_small_map(organiser, [alice], [bob])
    phone = await order(alice)
    await wait(server, 49)
    await server.restart()
    await phone.tap("Ford")
    assert "That was for turn 1" in phone.text and campaign(server).intents == {}


async def test_nobody_can_order_anothers_force_or_march_where_no_road_goes(server, organiser, alice, bob):
    await on_the_small_map(organiser, [alice], [bob])
    for button in ("1:2:hold", "1:0:3", "1:0:77", "1:99:rest"):
        await alice.press_id(f"u1:march:{campaign(server).id}:{button}")
    assert campaign(server).intents == {}
    assert "not in this campaign" in await organiser.refused("campaign orders")


async def test_enemies_who_meet_fight_with_their_own_men_and_the_loser_falls_back(
    server, at_the_ford, organiser, alice
):
    [(thread, battle)] = battles(server)
    assert thread.name == "Turn 1: Ford"
    assert [(seat.name, seat.player.name) for seat in battle.seats] == [("West", "alice"), ("East", "bob")]
    assert [(squad.name, len(squad.men)) for squad in battle.state.squads] == [("Scouts", 3), ("Guard", 4)]
    assert battle.referee.name == "olga" and said(server, "Referee: olga", thread)
    await organiser("referee rule", who="1a", fate="killed", channel=thread)
    await organiser("referee rule", who="2a", fate="wounded", channel=thread)
    await alice("game concede", channel=thread)
    assert (places(server)["Scouts"], places(server)["Guard"]) == ("Orchard", "Ford")
    assert "Ford" in held_by(server, 1)
    scouts, _, guard, _ = campaign(server).forces
    assert (len(scouts.men), len(scouts.fallen), len(guard.wounded)) == (2, 1, 1)


async def test_rest_heals_and_replaces(server, at_the_ford, organiser, alice, bob):
    [(thread, _)] = battles(server)
    await organiser("referee rule", who="1a", fate="killed", channel=thread)
    await organiser("referee rule", who="1b", fate="wounded", channel=thread)
    await alice("game concede", channel=thread)
    assert "2 of 3 men, 1 wounded" in (await order(alice)).text
    await order(alice, "Rest", "Hold")
    await order(bob, "Hold", "Hold")
    assert not campaign(server).forces[0].needs_rest
    assert "Scouts, rested, 3 of 3" in last(server)


async def test_allies_fight_as_a_team_and_a_veteran_is_marked(server, organiser, alice, bob, carol):
    await on_the_small_map(
        organiser, [alice, carol], [bob], SMALL.replace('"West", men = 3', '"West", area = "Orchard", men = 3')
    )
    server.sql("UPDATE trails SET revision = revision + 1, record = json_set(record, ?, 3)", "$.forces[1].men[0].kills")
    for player, labels in ((alice, ["Quarry"]), (carol, ["Quarry"]), (bob, ["Hold", "Hold"])):
        await order(player, *labels)
    [(thread, battle)] = battles(server)
    assert {seat.player.name: battle.command_of(seat.id) for seat in battle.seats} == {
        "alice": "Scouts",
        "bob": "Guard",
        "carol": "Cooks",
    }
    [marker] = battle.state.markers
    assert (marker.who, marker.label, marker.amount) == (("2a",), "veteran (house rule)", 1)
    await bob("game concede", channel=thread)
    assert "The rules were replayed" in await bob.asks("audit verify", channel=thread)


async def test_holding_the_goal_wins_at_once(server, organiser, alice, bob):
    await on_the_small_map(organiser, [alice], [bob])
    await order(alice, "Ford", "Mill")
    await order(bob, "Fort", "Hold")
    await order(alice, "Quarry", "Hold")
    await order(bob, "Hold", "Hold")
    assert "won by West (alice), by holding its goal" in last(server)
    assert "campaign is over" in await alice.refused("campaign orders")


async def test_a_leavers_forces_and_seat_go_to_the_computer(server, at_the_ford, alice, bob):
    await bob("campaign leave")
    [(_, battle)] = battles(server)
    assert commanders(server) == ["alice", "alice", None, None] and battle.seats[1].computer
    assert "cannot play for the other side" in await bob.refused("campaign join", side="West")


async def test_a_latecomer_sees_no_orders_until_he_has_a_force(server, organiser, alice, bob, carol):
    await on_the_small_map(organiser, [alice], [bob])
    await order(alice, "Ford", "Mill")
    await carol("campaign join", side="West")
    assert "when the next turn begins" in await carol.refused("campaign orders")
    await order(bob, "Hold", "Hold")
    assert commanders(server) == ["alice", "carol", "bob", "bob"]
    assert "has a player of its own" in await server.player("dave").refused("campaign join", side="West")


async def test_a_side_cannot_start_empty_and_only_its_players_give_it_away(server, organiser, alice, bob):
    await organiser("campaign new", game="sniper", file=("ford.toml", SMALL.encode()))
    await alice("campaign join")
    assert "Nobody plays East yet" in await organiser.refused("campaign start")
    await bob("campaign join")
    assert "Only a player of West" in await bob.refused("campaign computer", side="West")
    await alice("campaign computer", side="West")
    assert commanders(server) == ["alice", None, "bob", "bob"]


async def test_forgetting_a_player_takes_their_name_off_their_force_too(server, organiser, bob):
    zelda = server.player("Zelda")
    await on_the_small_map(organiser, [zelda], [bob])
    await zelda("campaign name", name="Zelda's Own", figures="Zelda")
    await order(zelda, "Ford", "Hold")
    await order(bob, "Ford", "Hold")
    [(thread, _)] = battles(server)
    await organiser("referee rule", who="1b", fate="incapacitated", channel=thread)
    await zelda("game concede", channel=thread)
    await forget(zelda)
    assert traces(server, zelda.id, "Zelda") == []
    await order(bob, "Orchard", "Hold")
    assert said(server, "The orders for turn 2") and "It holds" in await bob.asks("audit verify")


async def seen_by_the_enemy(database, labels):
    async with serving(database) as server:
        organiser, alice, bob, late = map(server.player, ("olga", "alice", "bob", "late"))
        await on_the_small_map(organiser, [alice], [bob])
        own = (await order(alice, *labels)).text
        await late("campaign join", side="West")
        looks = [
            "campaign status",
            "campaign roster",
            "campaign orders",
            "campaign chronicle",
            "audit log",
            "audit export",
        ]
        answers = [await person.tries(look) for person in (bob, organiser, late) for look in (*looks, "help")]
        messages = [*server.posts(), *(message for answer in answers for message, _ in answer.parts)]
        return [await in_full(message) for message in messages], own


async def test_nothing_that_others_receive_depends_on_an_order(tmp_path, monkeypatch):
    monkeypatch.setattr("reports.pictures.boards.as_picture", as_picture)
    one, own = await seen_by_the_enemy(tmp_path / "1.db", ["Ford", "Mill"])
    other, other_own = await seen_by_the_enemy(tmp_path / "2.db", ["Rest", "Orchard"])
    assert own != other_own
    assert any(name == "map.png" for *_, files in one for name, _, _ in files)
    assert one == other


@pytest.mark.parametrize("game", ["sidney", "sniper"])
async def test_one_person_plays_a_campaign_against_the_computer(server, alice, game):
    lobby, chance = await alice("campaign new", game=game, kind="map", turns=4), random.Random(1)
    await alice.press(lobby, "Add the computer")
    await Phone(alice).press("Start")
    while not campaign(server).over:
        if campaign(server).ordering:
            await march_at_random(alice, chance)
        else:
            await follow_advice(server, {"alice": alice})
            await server.env.advance_time(30)
    assert campaign(server).battles and "🏆" in last(server)
    assert "It holds" in await alice.asks("audit verify")


async def test_four_play_to_the_end_with_restarts_a_holiday_a_drop_out_a_latecomer_and_a_table(server, organiser):
    ann, abe, bob, bea, lee = map(server.player, ("ann", "abe", "bob", "bea", "lee"))
    players = {"ann": ann, "abe": abe, "bob": bob, "bea": bea}
    await on_the_small_map(organiser, [ann, abe], [bob, bea], turns=4)

    async def turn(**orders):
        for name, label in orders.items():
            await order(players[name], label)

    async def fight_it_out():
        while battles(server):
            await follow_advice(server, players)
            await wait(server, 6)

    await turn(ann="Ford", abe="Mill", bob="Ford")
    await server.restart(downtime=DAY)
    await turn(bea="Mill")
    (_, _), (mill, _) = battles(server)
    await organiser("campaign tabletop", battle="Mill")
    await bea("fire", who="2a", target="1a", range="5", channel=mill)
    await abe("campaign result", battle="2", winner="West", channel=mill)
    await Phone(bea).press("Agree")
    await ann("game away", time="5 days")
    await server.restart(downtime=DAY // 2)
    await wait(server, 4 * 24)
    assert not any(seat.misses for seat in battles(server)[0][1].seats if seat.player.name == "ann")
    await fight_it_out()
    assert campaign(server).turn == 2

    server.env.backend.remove_member(server.guild.id, players.pop("bea").id)
    await turn(ann="Rest", abe="Hold", bob="Rest")
    await wait(server, 49)
    assert commanders(server) == ["ann", "abe", "bob", "bob"]
    await lee("campaign join")
    players["lee"] = lee
    await organiser("campaign note", text="Snow on the hills.")
    chance = random.Random(2)
    while not campaign(server).over:
        for entrant in campaign(server).awaited:
            await march_at_random(players[entrant.person.name], chance)
        await server.restart()
        await fight_it_out()

    final = campaign(server)
    assert commanders(server) == ["ann", "abe", "bob", "lee"] and final.turn == 4
    assert [battle.mode for battle in final.battles[:2]] == ["board", "tabletop"]
    assert server.sql("SELECT * FROM owed_posts") == server.sql("SELECT id FROM trails WHERE running OR due_at") == []
    assert verify(await exported(ann)).proved
    assert "The rules were replayed" in await ann.asks("audit verify", channel=mill)
