"""`/roster`: who may clear it, what becomes of team-mates, and Frag's fighters who join late."""

import pytest

from tests.cogs.test_force_box import LETTS, text_in, typed
from tests.support.harness import opening, verified
from tests.support.waiting import game

ZED = {"name": "Zed", "health": 2, "speed": 2, "accuracy": 3}


def commands(server):
    now = game(server)
    return {seat.player.name: (seat.name, now.command_of(seat.id)) for seat in now.seats if seat.player}


@pytest.mark.parametrize("key", ["sidney", "sniper", "frag"])
async def test_only_the_referee_clears_the_whole_roster(server, alice, bob, key):
    await opening(alice, key)
    await bob("game join")
    assert "Only the referee, alice" in await bob.refused("roster clear")
    await alice("roster clear")
    assert game(server).scenario.roster_names == ()


@pytest.fixture
async def mates(alice, bob, carol):
    """A lobby in which Carol has the Guards, as Bob's team-mate."""
    await opening(alice)
    await bob("game join", seat="Authorities")
    await carol("game join", seat="Authorities")


async def test_a_team_mate_clears_only_their_side_and_has_a_share_of_the_new_force(server, mates, alice, carol):
    assert "whoever plays Anarchists" in await carol.refused("roster clear", side="Anarchists")
    await carol("roster clear", side="Authorities")
    await typed(carol, "Yard, 4 police, rifle\nCity, 4 police, pistol")
    await alice("game start")
    assert commands(server) == {"bob": ("Authorities", "Yard"), "carol": ("Authorities 2", "City")}


async def test_a_team_mates_box_is_their_sides_and_they_keep_their_units(server, mates, alice, carol):
    text = text_in(await carol.tries("roster force"))
    assert "Constables" in text and "Gang" not in text
    assert text_in(await carol.tries("roster force", side="Authorities 2")) == text
    await typed(alice, f"{LETTS}\nPoles, 3 anarchists, pistol", side="Anarchists")
    assert commands(server)["carol"] == ("Authorities 2", "Guards")


async def test_a_team_follows_its_sides_name(server, alice, bob, carol):
    await opening(alice, "sniper")
    await bob("game join", seat="Red")
    await carol("game join", seat="Red")
    await typed(alice, "Wolves:\nPack, regular, 4 men\nBears:\nDen, regular, 4 men")
    assert [name for name, _ in commands(server).values()] == ["Wolves", "Wolves 2"]
    await typed(alice, "Foxes:\nEarth, regular, 4 men\nWolves:\nPack, regular, 4 men")
    assert [seat.player.name for seat in game(server).team("blue")] == ["bob", "carol"]


async def frag_with_zed(server, alice, bob, mode):
    referee = server.player("ref")
    await referee("game new", game="frag", mode=mode, pace="async")
    await alice("game join")
    await bob("game join")
    await referee("game start")
    assert "only the referee" in await bob.refused("roster fighter", **ZED)
    await referee("roster fighter", **ZED)
    return referee


async def play_until_zed(server, alice, bob):
    while (seat := game(server).pending[0].seat) != "3" and game(server).state.round < 3:
        await {"1": alice, "2": bob}[seat]("done")


@pytest.mark.parametrize("mode", ["tabletop", "board"])
@pytest.mark.parametrize("joins_first", [True, False])
async def test_a_late_fighter_has_a_seat_and_a_turn(server, alice, bob, carol, mode, joins_first):
    referee = await frag_with_zed(server, alice, bob, mode)
    if not joins_first:
        await play_until_zed(server, alice, bob)
        assert "Zed" in await carol.asks("game status")
    await carol("game join")
    await play_until_zed(server, alice, bob)
    now = game(server)
    assert now.waits_for(now.seat("3").player) and now.state.fighter("3").alive
    if mode == "board":
        assert now.state.hands["3"][0] in await carol.asks("game turn")
    await carol("done")
    assert await verified(referee)


async def test_the_computer_can_take_a_late_fighter(server, alice, bob):
    referee = await frag_with_zed(server, alice, bob, "board")
    await referee("game computer")
    while not game(server).seat("3").acted:
        await {"1": alice, "2": bob}[game(server).pending[0].seat]("done")
    assert await verified(referee)


@pytest.mark.parametrize("mode", ["tabletop", "board"])
async def test_undo_takes_a_late_fighters_seat_away(server, alice, bob, carol, mode):
    referee = await frag_with_zed(server, alice, bob, mode)
    joined = server.entries()[-1]["n"]
    await carol("game join")
    await play_until_zed(server, alice, bob)
    panel = await carol.tries("game turn")
    if mode == "board":
        await carol("camp", order="hold")
        await alice("camp", order="fire", target="Zed")
    await referee("referee rewind", entry=joined)
    assert [seat.name for seat in game(server).seats] == ["Ash", "Bolt"]
    assert "no seat" in await carol.refused("done")
    assert not (await carol.press(panel, panel.buttons[0])).public
    assert "Zed" not in await alice.asks("game turn")
    await referee("roster fighter", **ZED)
    assert game(server).seat("3").player is None
    assert await verified(referee)
