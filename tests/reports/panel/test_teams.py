"""A team-mate's panel concerns only his own figures."""

import pytest

from tests.rules.sidney.conftest import Siege
from tests.support.phone import Phone

YARD = b"""
map = '''
......E
.......
.......
.......
'''
zones = { anarchists = ["A1-B4"], authorities = ["E1-F4"] }
units = [
    { name = "Gang", class = 1, figures = 8, weapon = "pistol" },
    { name = "Constables", class = 3, figures = 4, weapon = "rifle" },
]
"""


@pytest.fixture
def referee(server):
    return server.player("ref")


async def opened(player):
    await player.tries("game turn")
    return Phone(player)


async def start(referee, players, seats, **options):
    """Starts a game with a neutral referee. A seat is a side's name, or else the ids of a team-mate's figures."""
    await referee("game new", **options)
    for player, seat in zip(players, seats, strict=True):
        await player("game join", **{"units" if seat[0].isdigit() else "seat": seat})
    await referee("game start")


@pytest.mark.parametrize("mode", ["board", "tabletop"])
async def test_unused_shots_are_ones_own(referee, alice, bob, carol, mode):
    await start(
        referee,
        (carol, alice, bob),
        ("Authorities", "Anarchists", "1e-h"),
        game="sidney",
        mode=mode,
        file=("yard.toml", YARD),
    )
    if mode == "board":
        for player in (carol, alice, bob):
            await player("done")
    await referee("referee dice", faces="1 1 1 1")
    await alice("fire", who="1a-d", **({"target": "2", "range": "12"} if mode == "tabletop" else {}))
    phone = await opened(alice)
    await phone.tap("End turn")
    assert "You have finished" in await alice.refused("move", who="1a", to="up")
    phone = await opened(bob)
    assert phone.choices("Who")["all of Gang 1e-h"].startswith("4 can move")
    await phone.tap("End turn")
    assert "to fire: Gang 1e" in phone.text


async def test_a_fire_is_no_warning_to_a_seat_with_nobody_inside(referee, alice, bob, carol):
    await start(referee, (carol, alice, bob), ("Authorities", "Anarchists", "1e-h"), game="sidney", mode="tabletop")
    await alice("move", who="1a", to="Shed")
    await referee("referee set", who="Shed", field="smoke", value="1")
    assert "must leave Shed" in (await opened(alice)).text
    assert "Shed" not in (await opened(bob)).text


@pytest.mark.parametrize(
    ("options", "order", "closer", "warning"),
    [
        ({"mode": "board"}, "do 1a prone", "Hand in", "no orders"),
        ({"mode": "board", "switches": "secret_setup:on"}, "move 1a A1", "Hand in", "placed nobody"),
        ({"mode": "tabletop"}, "move 1a", "Done", "None of your men"),
    ],
)
async def test_a_team_mates_orders_do_not_hide_that_one_has_given_none(
    referee, alice, bob, carol, options, order, closer, warning
):
    await start(referee, (carol, alice, bob), ("Blue", "Red", "1d-f"), game="sniper", **options)
    await alice("orders", lines=order)
    phone = await opened(bob)
    assert phone.choices("Who")[next(iter(phone.choices("Who")))] == "3 of 3 without an order"
    assert "1b" not in phone.text
    await phone.tap(closer)
    assert warning in phone.text


async def test_a_seat_picks_snipers_from_its_own_soldiers_who_are_still_to_arrive(referee, alice, bob, carol):
    await start(referee, (carol, alice, bob), ("Anarchists", "Authorities", "4d-f"), game="sidney", mode="board")
    phone = await opened(bob)
    await phone.tap("More…")
    await phone.pick("Do what", "Snipers")
    await phone.tap("Confirm")
    assert [figure.id for figure in Siege(bob).figures("4") if figure.weapon == "sniper"] == ["4a", "4d", "4e", "4f"]
    phone = await opened(alice)
    await phone.pick("Who", "all of Constables")
    await phone.tap("More…")
    assert phone.choices("Do what")["Snipers: 4a-c"].startswith("In place of 4e-f")
    await alice("do", who="4c", what="snipers")
    assert [figure.id for figure in Siege(bob).figures("4") if figure.weapon == "sniper"] == ["4c", "4d", "4e", "4f"]


async def test_a_seat_with_no_soldiers_is_offered_no_snipers(referee, alice, bob, carol):
    await start(referee, (carol, alice, bob), ("Anarchists", "Authorities", "3"), game="sidney", mode="board")
    assert "More…" not in (await opened(bob)).buttons
