"""`/referee set`, on the board and on the tabletop."""

import pytest

from tests.rules.frag.boards import HARMLESS, ambush


async def started(referee, mode, **options):
    await referee("game new", game="frag", mode=mode, **options)
    for name in ("Red", "Blue", "Green"):
        await referee("roster fighter", name=name, health=2, speed=2, accuracy=3)
        await referee("game join", seat=name)
    for item in ("carbine", "armour"):
        await referee("roster give", who="Blue", item=item)
    if "Blue goes first" in (await referee("game start")).public:
        await referee("done")


@pytest.mark.parametrize("mode", ["board", "tabletop"])
async def test_no_health_is_a_frag_that_nobody_scores(alice, mode):
    await started(alice, mode, variant="last man standing")
    await alice("referee set", who="Blue", field="reserve", value="1")
    card = (await alice("referee set", who="Blue", field="health", value="0")).public
    assert "Nobody scores. Blue returns on his next turn. Dropped: Carbine" in card
    status = await alice.asks("game status")
    assert "Dropped: Carbine" in status
    assert "1 life" in status
    assert "is fragged" in await alice.refused("referee set", who="Blue", field="attacks", value="1")


async def test_a_last_life_goes_only_with_health(alice):
    await started(alice, "tabletop", variant="last man standing")
    assert "0 to 1" in await alice.refused("referee set", who="Blue", field="deaths", value="2")
    await alice("referee set", who="Blue", field="deaths", value="1")
    assert "Blue is out of the game" in (await alice("referee set", who="Blue", field="health", value="0")).public


async def test_ammunition_is_set_only_for_a_weapon_that_counts_it(alice):
    await started(alice, "tabletop")
    assert "no weapon in play" in await alice.refused("referee set", who="Red", field="ammo", value="2")
    assert "Carbine: ammo set to 2" in (await alice("referee set", who="Blue", field="ammo", value="2")).public


async def test_a_correction_costs_neither_the_camper_his_shot_nor_the_mover_his_power_up(alice, bob, carol):
    await ambush(carol, alice, bob, order="ask")
    await carol("referee set", who="Blue", field="position", value="I2")
    assert "Do you shoot Blue at I1" in (await bob("move", to="I1 J1")).public
    corrected = await carol("referee set", who="Red", field="frags", value="1")
    assert "Blue was about to walk on" in corrected.public
    await carol("referee dice", faces=f"{HARMLESS} reserve 6")
    shot = (await alice.press(corrected, "Shoot")).public
    assert "Red interrupts Blue" in shot
    assert "a power-up needs" in shot
