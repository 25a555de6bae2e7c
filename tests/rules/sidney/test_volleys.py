from rules.sidney import events
from rules.sidney.events import TableRule
from tests.rules.sidney.conftest import Siege
from tests.rules.sidney.happened import ids, working
from tests.support.harness import opening


async def test_each_figure_rolls_one_die_and_a_hit_removes_a_figure(siege):
    happened = await siege("fire", who="1a-c", target="2", range="6", dice="3 4 6 2 2")
    assert (happened.firers, happened.hit) == (["1a", "1b", "1c"], ["2a", "2b"])
    assert [(fired.roll.faces, fired.roll.succeeded) for fired in happened.shots] == [
        ((3,), False),
        ((4,), True),
        ((6,), True),
    ]
    assert siege.left("2") == 4


async def test_soldiers_shoot_as_marksmen_and_police_use_the_rifle_row(siege):
    await siege("done")
    guards = await siege("fire", who="Guards", range="12", dice="1 1 1 1 1 1 1 1")
    assert list(map(working, guards.shots[:2])) == [("sniper", "short", [], 4)] * 2
    assert list(map(working, guards.shots[2:])) == [("marksman", "short", [], 4)] * 6
    constables = await siege("fire", who="Constables", range="12")
    assert working(constables.shots[0]) == ("rifle", "long", [], 5)


async def test_soldiers_with_pistols_use_the_pistol_row(alice):
    await opening(alice)
    await alice("roster give", who="Guards", item="pistol")
    await alice("game start")
    await alice("done")
    assert working((await Siege(alice)("fire", who="4c", range="7")).shot) == ("pistol", "long", [], 5)


async def test_a_volley_skips_figures_with_no_legal_shot(siege):
    await siege("done")
    assert (await siege("fire", who="4", range="20", dice="1 1")).one(events.Volley).no_shot == "4c-h"
    assert tuple((await siege("fire", who="4", range="10")).firers) == ids(4, "cdefgh")


async def test_a_volley_never_fires_at_a_figure_already_removed(siege):
    happened = await siege("fire", target="4a", range="6", dice="1 6 6")
    assert (happened.firers, happened.targets, happened.hit) == (["1a", "1b"], ["4a", "4a"], ["4a"])
    assert [figure.id for figure in siege.figures("1") if figure.fired] == ["1a", "1b"]
    assert "No longer on the table: 4a" in await siege.refused("fire", target="4a", range="6")


async def test_plain_figures_fall_before_snipers_and_bombers(siege):
    happened = await siege("fire", target="Guards", range="6", figures=7, dice="hit 6 6 6 6 6 6 6")
    assert happened.hit == ["4c", "4d", "4e", "4f", "4g", "4h", "4a"]


async def test_a_shot_that_needs_7_is_refused_and_uses_nothing_up(siege):
    assert "would need 7" in await siege.refused("fire", target="2", range="7", cover="hard+obscured")
    happened = await siege("fire", target="2", range="7")
    assert (tuple(happened.firers), happened.targets[0]) == (ids(1, "abcdefgh"), "2a")


async def test_each_figure_moves_once_and_fires_once_in_either_order(siege):
    assert (await siege("move", who="1a")).one(events.Moved).inches == 12
    await siege("fire", who="1a-b", target="2", range="6", dice="1 1")
    await siege("move", who="1b")
    assert "moves once a turn" in await siege.refused("move", who="1a")
    assert "fires once a turn" in await siege.refused("fire", who="1b", target="2", range="6")
    await siege.pass_turns(2)
    assert (await siege("move", who="1a-b")).one(events.Moved).ids == ("1a", "1b")


async def test_police_move_or_fire_and_soldiers_do_both(siege):
    await siege("done")
    assert (await siege("move", who="2")).one(events.Moved).inches == 8
    assert "police move or fire" in await siege.refused("fire", who="2", range="6")
    await siege("fire", who="3a", range="6", dice="1")
    assert "police move or fire" in await siege.refused("move", who="3a")
    assert (await siege("move", who="4")).one(events.Moved).inches == 12
    assert (await siege("fire", who="4", range="6")).one(events.Volley).firers == "Guards"


async def test_what_only_a_table_can_show_is_a_reminder(siege):
    assert (await siege("fire", who="1a", target="2", range="6", dice="1")).one(events.Reminder).rule is TableRule.ARC
    await siege("done")
    assert (await siege("fire", who="2a", range="6")).one(events.Reminder).rule is TableRule.NEAREST_ENEMY


async def test_who_may_be_left_out_when_only_one_unit_can_still_fire(siege):
    await siege("done")
    assert "2 Constables, 3 Detectives or 4 Guards" in await siege.refused("fire", range="6")
    await siege("move", who="2,3")
    happened = await siege("fire", range="6")
    assert (tuple(happened.firers), happened.targets[0]) == (ids(4, "abcdefgh"), "1a")


async def test_changing_floor_takes_a_move(siege):
    await siege("orders", lines='move 1a "Rising Sun"; done; done; move 1a up; done; done')
    [figure] = siege.figures("1a")
    assert (figure.building, figure.floor) == ("Rising Sun", 2)
    assert "use to:down first" in await siege.refused("move", who="1a", to="outside")
    assert "ground floor already" in await siege.refused("move", who="1b", to="down")


async def test_there_is_no_melee_and_no_firing_on_friends(siege):
    assert "has no melee order" in await siege.refused("melee", target="2")
    assert "on your own side" in await siege.refused("fire", who="1a", target="1b", range="2")
