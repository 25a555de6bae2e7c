import re

import pytest

from tests.support.harness import opening


async def test_each_figure_rolls_one_die_and_a_hit_removes_a_figure(siege):
    told = await siege("fire", who="1a-c", target="2", range="6", dice="3 4 6 2 2")
    assert "Gang 1a-c fire on Constables: 2 hits" in told
    assert re.findall(r"#\d \[(\d)] typed (miss|hit \w+)", told) == [("3", "miss"), ("4", "hit 2a"), ("6", "hit 2b")]
    assert "Constables: 4 of 6" in await siege.status()


async def test_soldiers_shoot_as_marksmen_and_police_use_the_rifle_row(siege):
    await siege("done")
    guards = await siege("fire", who="Guards", range="12", dice="1 1 1 1 1 1 1 1")
    assert "4a-b: Sniper rifles at 12 in, short range: 4+." in guards
    assert "4c-h: Marksman rifles at 12 in, short range: 4+." in guards
    assert "Rifles at 12 in, long range: 5+." in await siege("fire", who="Constables", range="12")


async def test_soldiers_with_pistols_use_the_pistol_row(alice):
    await opening(alice)
    await alice("roster give", who="Guards", item="pistol")
    await alice("game start")
    await alice("done")
    assert "Pistol at 7 in, long range: 5+." in (await alice("fire", who="4c", range="7")).public


async def test_a_volley_skips_figures_with_no_legal_shot(siege):
    await siege("done")
    assert "No legal shot, so still to fire: 4c-h." in await siege("fire", who="4", range="20", dice="1 1")
    assert "4c-h: Marksman rifles" in await siege("fire", who="4", range="10")


async def test_a_volley_never_fires_at_a_figure_already_removed(siege):
    assert "Gang 1a-b fire on Guards 4a: 1 hit" in await siege("fire", target="4a", range="6", dice="1 6 6")
    assert "1a-b fired" in await siege.status()
    assert "4a is no longer on the table" in await siege.refused("fire", target="4a", range="6")


async def test_plain_figures_fall_before_snipers_and_bombers(siege):
    told = await siege("fire", target="Guards", range="6", figures=7, dice="hit 6 6 6 6 6 6 6")
    assert re.findall(r"hit (4\w)", told) == ["4c", "4d", "4e", "4f", "4g", "4h", "4a"]


async def test_a_shot_that_needs_7_is_refused_and_uses_nothing_up(siege):
    assert "would need 7" in await siege.refused("fire", target="2", range="7", cover="hard+obscured")
    assert "Gang fires on Constables" in await siege("fire", target="2", range="7")


async def test_each_figure_moves_once_and_fires_once_in_either_order(siege):
    assert "(at most 12 in)" in await siege("move", who="1a")
    await siege("fire", who="1a-b", target="2", range="6", dice="1 1")
    await siege("move", who="1b")
    assert "moves once a turn" in await siege.refused("move", who="1a")
    assert "fires once a turn" in await siege.refused("fire", who="1b", target="2", range="6")
    await siege.pass_turns(2)
    assert "Gang 1a-b moved" in await siege("move", who="1a-b")


async def test_police_move_or_fire_and_soldiers_do_both(siege):
    await siege("done")
    assert "(at most 8 in)" in await siege("move", who="2")
    assert "police move or fire" in await siege.refused("fire", who="2", range="6")
    await siege("fire", who="3a", range="6", dice="1")
    assert "police move or fire" in await siege.refused("move", who="3a")
    assert "(at most 12 in)" in await siege("move", who="4")
    assert "Guards fire" in await siege("fire", who="4", range="6")


async def test_what_only_a_table_can_show_is_a_reminder(siege):
    assert "arc of fire is 45°" in await siege("fire", who="1a", target="2", range="6", dice="1")
    await siege("done")
    assert "police fire at the nearest enemy" in await siege("fire", who="2a", range="6")


async def test_the_last_stated_cover_is_a_units_default(siege):
    await siege("fire", who="1a", target="2", range="6", cover="light", own_cover="hard", dice="1")
    told = await siege("fire", who="1b", target="2", range="6", dice="1")
    assert "Firing from hard cover +1, light cover −1, so 4+." in told
    assert "in the open" in await siege("move", cover="none")


async def test_who_may_be_left_out_when_only_one_unit_can_still_fire(siege):
    await siege("done")
    assert "2 Constables, 3 Detectives or 4 Guards" in await siege.refused("fire", range="6")
    await siege("move", who="2,3")
    assert "Guards fire on Gang" in await siege("fire", range="6")


async def test_changing_floor_takes_a_move(siege):
    await siege("orders", lines='move 1a "Rising Sun"; done; done; move 1a up; done; done')
    assert "1a in Rising Sun, floor 2" in await siege.status()
    assert "use to:down first" in await siege.refused("move", who="1a", to="outside")
    assert "ground floor already" in await siege.refused("move", who="1b", to="down")


async def test_there_is_no_melee_and_no_firing_on_friends(siege):
    assert "has no melee order" in await siege.refused("melee", target="2")
    assert "on your own side" in await siege.refused("fire", who="1a", target="1b", range="2")


@pytest.mark.parametrize("hits", [0, 99])
async def test_a_volley_of_a_hundred_is_split_or_attached_and_never_cut(alice, hits):
    await opening(alice)
    for name, side, kind in (("Gang", "anarchists", "1"), ("Constables", "authorities", "3")):
        await alice("roster unit", name=name, side=side, figures=100, weapon="rifle", **{"class": kind})
    await alice("game start")
    await alice("referee dice", faces=" ".join("6" * hits + "1" * 100))
    volley = await alice("fire", target="2", range="5")
    whole = volley.public + "".join(data.decode() for data in (await volley.files()).values())
    assert {int(number) for number in re.findall(r"#(\d+) \[", whole)} == set(range(1, 101 + hits))
    assert "Gang fires on Constables" in volley.public
    assert volley.buttons == ["End turn"]
