"""`/referee set`, on the board and on the tabletop."""

import pytest

from rules.events import Corrected
from rules.frag.events import (
    ChoosesAnew,
    Fragged,
    HeldUp,
    PowerUp,
    TurnBegan,
    Walked,
)
from tests.rules.frag.boards import HARMLESS, ambush
from tests.rules.frag.journal import facts, interruptions


async def started(referee, mode, **options):
    await referee("game new", game="frag", mode=mode, **options)
    for name in ("Red", "Blue", "Green"):
        await referee("roster fighter", name=name, health=2, speed=2, accuracy=3)
        await referee("game join", seat=name)
    for item in ("carbine", "armour"):
        await referee("roster give", who="Blue", item=item)
    await referee("game start")
    if facts(referee.server, TurnBegan, "name") == "Blue":
        await referee("done")


@pytest.mark.parametrize("mode", ["board", "tabletop"])
async def test_no_health_is_a_frag_that_nobody_scores(server, alice, mode):
    await started(alice, mode, variant="last man standing")
    await alice("referee set", who="Blue", field="reserve", value="1")
    await alice("referee set", who="Blue", field="health", value="0")
    assert facts(server, Corrected, "ids", "field", "value") == (("2",), "health", "0")
    assert facts(server, Fragged, "name", "by", "out", "dropped") == ("Blue", None, False, ("Carbine",))
    assert "is fragged" in await alice.refused("referee set", who="Blue", field="attacks", value="1")


async def test_a_last_life_goes_only_with_health(server, alice):
    await started(alice, "tabletop", variant="last man standing")
    assert "0 to 1" in await alice.refused("referee set", who="Blue", field="deaths", value="2")
    await alice("referee set", who="Blue", field="deaths", value="1")
    await alice("referee set", who="Blue", field="health", value="0")
    assert facts(server, Fragged, "name", "out") == ("Blue", True)


async def test_ammunition_is_set_only_for_a_weapon_that_counts_it(server, alice):
    await started(alice, "tabletop")
    assert "no weapon in play" in await alice.refused("referee set", who="Red", field="ammo", value="2")
    await alice("referee set", who="Blue", field="ammo", value="2")
    assert facts(server, Corrected, "ids", "field", "value") == (("2",), "ammo", "2")


async def test_a_correction_costs_neither_the_camper_his_shot_nor_the_mover_his_power_up(server, alice, bob, carol):
    await ambush(carol, alice, bob, order="ask")
    await carol("referee set", who="Blue", field="position", value="I2")
    await bob("move", to="I1 J1")
    assert (facts(server, Walked, "end"), facts(server, HeldUp, "name")) == ("I1", "Blue")
    corrected = await carol("referee set", who="Red", field="frags", value="1")
    assert facts(server, ChoosesAnew, "name", "about_to") == ("Blue", "walk_on")
    await carol("referee dice", faces=f"{HARMLESS} reserve 6")
    await alice.press(corrected, "Shoot")
    assert interruptions(server) == [("Red", "Blue")]
    assert facts(server, PowerUp, "name") == "Blue"
