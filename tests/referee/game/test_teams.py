import random

import pytest

from tests.support import waiting
from tests.support.harness import exported, opening, text_of, verified
from tests.support.phone import Phone, all_known_to, play_a_turn


def awaited(server):
    return [decision.seat for decision in waiting.game(server).pending]


async def sniper_teams(server, mode="board", **options):
    """Gives a neutral referee, and two players for each side."""
    referee, *players = map(server.player, ("ref", "red", "rose", "blue", "bell"))
    await referee("game new", game="sniper", mode=mode, **options)
    for player, side in zip(players, ("Red", "Red", "Blue", "Blue"), strict=True):
        await player("game join", seat=side)
    return referee, *players


async def test_joining_a_side_that_is_taken_gives_a_fair_share(teams, carol):
    status = await carol.asks("game status")
    assert "Authorities: bob, with Constables and Detectives" in status
    assert "Authorities 2: carol, with Guards" in status


async def test_the_lobbys_button_makes_a_team_mate(server, alice, bob):
    lobby = await opening(alice)
    await alice.press(lobby, "Join Authorities")
    await Phone(bob).press("Join Authorities")
    assert "bob, with Guards" in text_of(server.posts()[0])


@pytest.mark.parametrize("typed", ["2,3", "2 3", "Constables and Detectives", "constables, 3"])
async def test_units_can_be_named(alice, bob, typed):
    await opening(alice)
    await alice("game join", seat="Authorities")
    await bob("game join", units=typed)
    assert "bob, with Constables and Detectives" in await bob.asks("game status")


async def test_a_side_of_one_unit_is_halved_and_nobody_is_left_with_none(alice, bob, carol):
    await opening(alice)
    await alice("game join", seat="Anarchists")
    assert "leave alice with nobody" in await bob.refused("game join", units="1")
    assert "not all units of Anarchists" in await bob.refused("game join", seat="Anarchists", units="2")
    await bob("game join", seat="Anarchists")
    await carol("game join", units="1a")
    status = await bob.asks("game status")
    assert all(part in status for part in ("alice, with Gang 1b-d", "bob, with Gang 1e-h", "carol, with Gang 1a"))


async def test_a_shared_units_name_stands_for_ones_own_part(server, alice, bob):
    await opening(alice)
    for player in (alice, bob):
        await player("game join", seat="Anarchists")
    await alice("game start")
    assert "alice commands Gang 1a-d" in await bob.refused("move", who="1d-f")
    await bob("move", who="Gang")
    assert [figure.id for figure in waiting.game(server).state.unit("1").figures if figure.moved] == [
        "1e",
        "1f",
        "1g",
        "1h",
    ]


async def test_shares_follow_their_units_when_the_roster_is_renumbered(alice, bob):
    await opening(alice)
    await alice("game join", seat="Authorities")
    await bob("game join", units="Guards")
    await alice("roster remove", who="Constables")
    assert "bob, with Guards" in await bob.asks("game status")


async def test_each_orders_their_own_units_in_any_order_and_the_side_waits_for_all(server, teams, alice, bob, carol):
    await alice("done")
    assert server.pinged(server.posts()[-1]) == {bob.id, carol.id}
    assert "carol commands Guards" in await bob.refused("move", who="4")
    await carol("move", who="4")
    await bob("move", who="2")
    assert "waiting for the team" in (await carol("done")).public
    assert awaited(server) == ["authorities"]
    assert "You have finished" in await carol.refused("fire", who="4", target="1", range="10")
    await bob("done")
    assert awaited(server) == ["anarchists"]
    assert await verified(alice)


async def test_finishing_can_be_taken_back_while_the_side_waits(server, teams, alice, carol):
    await alice("done")
    await carol("done")
    await carol("game undo")
    assert awaited(server) == ["authorities", "authorities_2"]


async def test_a_panel_has_only_its_players_units(teams, alice, bob, carol):
    await alice("done")
    for player, own, other in ((bob, "Constables", "Guards"), (carol, "Guards", "Constables")):
        phone = Phone(player)
        await phone.open()
        shown = " ".join([phone.text, *phone.choices("Who")])
        assert own in shown and other not in shown


async def test_units_are_handed_over_by_their_owner_or_a_neutral_referee(teams, referee, alice, bob, carol):
    assert "Only whoever commands" in await carol.refused("game assign", units="2", player=carol.actor.user)
    assert "does not play for" in await bob.refused("game assign", units="2", player=alice.actor.user)
    assert "carol now commands Constables" in (await bob("game assign", units="2", player=carol.actor.user)).public
    await referee("game assign", units="Guards", player=bob.actor.user)
    await alice("done")
    await carol("move", who="2")
    await bob("move", who="4")


async def test_in_mid_game_the_side_must_agree(server, table, alice, bob, carol):
    asked = await carol("game join", seat="Authorities")
    assert "not for you" in (await alice.press(asked, "Agree")).private
    assert len(waiting.game(server).seats) == 2
    await bob.press(asked, "Agree")
    assert waiting.game(server).seat("authorities_2").player.name == "carol"
    assert "another side" in await alice.refused("game join", seat="Authorities")


async def test_a_concession_needs_the_team_and_the_winners_are_all_named(server, teams, referee, alice, bob, carol):
    asked = await bob("game concede")
    assert waiting.game(server).result is None
    await carol.press(asked, "Agree")
    assert waiting.game(server).result.winners == ("anarchists",)
    assert await verified(alice)


async def test_team_mates_win_together(server, teams, alice, bob, carol):
    await alice("game concede")
    report = (await alice.tries("game replay")).public
    assert "Won by Authorities (bob and carol)" in report


async def test_an_undo_asks_an_ally_only_if_they_would_lose_an_action(server, teams, alice, bob, carol):
    await alice("done")
    await bob("move", who="2")
    await bob("game undo")
    assert waiting.game(server).proposal is None
    await bob("move", who="2")
    await carol("move", who="4")
    await bob("game undo")
    assert [person.name for person in waiting.game(server).proposal.needs] == ["carol"]


async def test_each_team_mate_has_a_clock_of_their_own(server, referee, alice, bob, carol):
    await opening(referee, pace="1h")
    for player, side in ((alice, "Anarchists"), (bob, "Authorities"), (carol, "Authorities")):
        await player("game join", seat=side)
    await referee("game start")
    await alice("done")
    await bob("done")
    await server.env.advance_time(3700)
    game = waiting.game(server)
    assert (game.seat("authorities").misses, game.seat("authorities_2").misses) == (0, 1)
    assert awaited(server) == ["anarchists"]


async def test_team_mates_share_their_plots_and_the_enemy_learns_nothing(server):
    referee, red, rose, blue, bell = await sniper_teams(server, scenario="block")
    await referee("game start")
    await red("move", who="1a", to="A6")
    assert "1a to A6" in await all_known_to(rose)
    assert "1a to A6" not in await all_known_to(blue)
    assert "red commands" in await rose.refused("move", who="1a", to="C8")
    for player in (red, rose, blue):
        await player("done")
    assert waiting.game(server).state.round == 1
    await bell("done")
    assert waiting.game(server).state.round == 2


async def test_whoever_has_seen_one_sides_secrets_cannot_join_the_other(server):
    referee, _, rose, *_ = await sniper_teams(server, scenario="block")
    await referee("game start")
    await rose("game leave")
    assert "You have played for another side" in await rose.refused("game join", seat="Blue")
    await referee("referee view")
    assert "has seen the secrets" in await referee.refused("game join", seat="Red 2")


@pytest.mark.parametrize(
    ("game", "scenario", "side", "units"),
    [
        ("sidney", "raid", "Authorities", "3"),
        ("sidney", "siege", "Anarchists", "1e-h"),
        ("sniper", "patrol", "Red", "1d-f"),
    ],
)
async def test_the_computer_can_take_some_units(server, alice, game, scenario, side, units):
    await alice("game new", game=game, mode="board", scenario=scenario)
    await alice("game join", seat=side)
    await alice("game computer", units=units)
    await alice("game computer")
    await alice("game start")
    first = waiting.game(server)
    for _ in range(5):
        await server.env.advance_time(30)
        await play_a_turn(Phone(alice), random.Random(1), orders=0)
    last = waiting.game(server)
    assert last.state.round >= 4
    assert await verified(alice)
    record = await exported(alice)
    named = [
        step["order"]["options"]["who"]
        for entry in record["entries"]
        if entry["action"]["by"]["name"] != "alice"
        for step in steps_in(record, entry)
        if step["seat"] == side.lower() and "who" in step["order"]["options"]
    ]
    ordered = {figure for who in named for figure in first.state.pick(who)}
    assert ordered and ordered <= set(last.figures_of(f"{side.lower()}_2"))


def steps_in(record, entry):
    secret = record["secrets"][str(entry["n"])]
    return [*secret.get("edits", ()), *secret.get("steps", entry["action"].get("steps", ()))]
