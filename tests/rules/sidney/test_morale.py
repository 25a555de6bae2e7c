import pytest

from rules.sidney import events
from rules.sidney.events import Answer, TableRule
from rules.sidney.morale import Markers
from rules.sidney.state import Fate
from tests.rules.sidney.happened import ids, modifiers


async def test_a_unit_tests_for_each_casualty_counting_that_loss(siege):
    happened = await siege("fire", who="1a-d", target="2", range="6", dice="hit 6 6 6 6 morale 2 2 2 2")
    assert [(tested.test.left, tested.test.of, modifiers(tested), tested.roll.needs) for tested in happened.tests] == [
        (5, 6, [], 2),
        (4, 6, [], 2),
        (3, 6, [], 2),
        (2, 6, [-1], 3),
    ]
    assert (len(happened.hit), siege.state.unit("2").markers) == (4, Markers.SUPPRESSED)


async def test_each_failure_adds_a_marker_and_retiring_means_two_or_more(siege):
    tests = (await siege("fire", who="1a-d", target="4", range="6", dice="hit 6 6 6 6 morale 1 1 2 2")).tests
    assert siege.state.unit("4").routing
    assert [(tested.test.retiring, tested.roll.needs) for tested in tests] == [
        (False, 2),
        (False, 2),
        (True, 3),
        (True, 3),
    ]
    assert [tested.markers for tested in tests] == [1, 2, 3, 3]


async def test_a_unit_that_is_wiped_out_takes_no_test(siege):
    [losses] = (await siege("fire", target="2", range="6", dice="6 6 6 6 6 6")).losses
    assert (losses.unit, losses.wiped_out) == ("Constables", True)
    assert losses.tests == ()


@pytest.mark.parametrize(("cover", "steadied"), [("light", True), ("hard", True), ("obscured", False)])
async def test_only_light_and_hard_cover_count_for_morale(siege, cover, steadied):
    [tested] = (await siege("fire", who="1a", target="2", range="6", cover=cover, dice="6 1")).tests
    assert (tested.test.in_cover, tested.roll.needs) == (steadied, 1 if steadied else 2)
    assert tested.markers is (Markers.STEADY if steadied else Markers.SUPPRESSED)


async def test_the_referee_may_call_a_test(siege):
    called = (await siege("morale", who="Guards", dice="1")).one(events.MoraleCalled)
    assert (called.unit, called.tested.roll.succeeded, called.tested.markers) == ("Guards", False, Markers.SUPPRESSED)


async def test_suppressed_is_minus_one_to_shoot_may_not_advance_and_never_rallies(siege):
    await siege.set("1", markers=1)
    await siege.pass_turns(4)
    fired = (await siege("fire", target="2", range="6")).shots[0]
    assert (fired.shot.suppressed, fired.roll.needs) == (True, 5)
    assert (await siege("move")).one(events.Reminder).rule is TableRule.SUPPRESSED


async def test_retiring_fires_only_at_a_unit_that_shot_at_it_in_the_enemys_last_turn(siege):
    await siege.set("1", markers=2)
    await siege("orders", lines="done; fire 2a 1 range:6; done", dice="1")
    assert "shot at them last turn: Constables" in await siege.refused("fire", target="4", range="6")
    fired = (await siege("fire", who="1a", target="2", range="6", dice="1")).shot
    assert (fired.shot.suppressed, fired.roll.needs) == (True, 5)
    await siege.pass_turns(2)
    assert "shot at them last turn: nobody" in await siege.refused("fire", target="2", range="6")


async def test_retiring_must_move_away(siege):
    await siege.set("1", markers=2)
    assert (await siege("move", who="1a-d")).one(events.Reminder).rule is TableRule.RETIRING
    reminder = (await siege("done")).one(events.Reminder)
    assert (reminder.rule, reminder.ids) == (TableRule.MUST_RETIRE, ids(1, "efgh"))


async def test_a_router_does_not_fire_and_is_asked_each_turn(siege):
    await siege.set("2", markers=3)
    await siege("done")
    assert siege.state.routers_to_ask == ["2"]
    assert siege.last.buttons[1:] == [
        "Constables: left the table",
        "Constables: surrender",
        "Constables: still running",
    ]
    assert "cannot fire while routing" in await siege.refused("fire", who="2", range="6")
    await siege.press("Constables: still running")
    assert (siege.state.routers_to_ask, siege.state.side) == ([], "authorities")
    await siege.pass_turns(2)
    assert siege.state.routers_to_ask == ["2"]
    [answered] = await siege("done")
    assert (answered.answer, answered.ids) == (Answer.STILL_RUNNING, ids(2, "abcdef"))


@pytest.mark.parametrize(("answer", "fate"), [("surrender", Fate.CAPTURED), ("left the table", Fate.FLED)])
async def test_a_router_surrenders_or_leaves_the_table(siege, answer, fate):
    await siege.set("2", markers=3)
    await siege("done")
    assert (await siege.press(f"Constables: {answer}")).tests == []
    assert [figure.fate for figure in siege.figures("2")] == [fate] * 6


async def test_only_routers_run_off_the_table(siege):
    assert "Only routers" in await siege.refused("do", what="left the table")
