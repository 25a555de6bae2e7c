"""On the tabletop, each figure keeps the cover last stated for him."""

import pytest

from referee.game import steps
from referee.game.steps import Step
from rules.sidney import events
from rules.text.orders import parse
from tests.rules.sidney.streets import Table, TypedDice

BOMB = "fire 1 weapon:bomb range:4 target:2"


def in_hard_cover(rules=Table.rules):
    table = Table()
    table.rules = rules
    table.set("1,2", cover="hard")
    return table


def exposed(table):
    figures = table.state.figures(table.state.pick("1,2"))
    return " ".join(figure.id for figure in figures if table.state.cover_of(figure) == "none")


@pytest.mark.parametrize(
    ("lines", "who"),
    [
        ("fire who:1a-b target:2 range:6 own_cover:none", "1a 1b"),
        ("fire who:1 target:2 range:6 own_cover:none figures:1", "1a"),
        ("fire who:1a target:2c range:6 cover:none", "2c"),
        (f"{BOMB} own_cover:none", "1h"),
        (f"{BOMB} cover:none", "2a"),
        (f"{BOMB}; interrupt 2 range:6 own_cover:none", "2a 2b"),
        (f"{BOMB}; interrupt 2a range:6 cover:none", "1h"),
        ("move who:1c cover:none", "1c"),
        ("morale who:1c-d cover:none", "1c 1d"),
    ],
)
def test_stated_cover_is_for_those_that_the_order_concerns(lines, who):
    table = in_hard_cover()
    table(lines)
    assert exposed(table) == who


def test_a_correction_is_for_those_named():
    table = in_hard_cover()
    table.set("1e", cover="none")
    assert exposed(table) == "1e"


async def test_a_bomber_in_the_open_leaves_the_rest_in_cover(siege):
    await siege("move", who="1a-g", to="Pub", cover="hard")
    await siege("fire", who="1h", weapon="bomb", target="2", range="4", own_cover="none")
    free_shot = (await siege("interrupt", who="2a", range="6", dice="1")).shot
    await siege("done", dice="1")
    volley = (await siege("fire", who="1a", target="2", range="6", dice="1")).shot
    assert (free_shot.shot.cover, volley.shot.from_hard_cover) == ("none", True)
    assert "1h in the open · 1a-g in hard cover" in await siege.status()


def test_each_firer_and_each_target_has_his_own_cover_in_a_volley():
    table = Table()
    table.set("1b", cover="hard")
    table.set("2b", cover="light")
    shots = table("fire who:1a-c target:2 range:6", "1 6 1").one(events.Volley).shots
    assert [(fired.shot.from_hard_cover, fired.target, fired.shot.cover) for fired in shots] == [
        (False, "2a", "none"),
        (True, "2a", "none"),
        (False, "2b", "light"),
    ]


def test_a_volley_passes_over_a_target_who_cannot_be_hit():
    table = Table()
    table.set("2a-b", cover="hard+obscured")
    assert table("fire who:1a target:2 range:12").shot.target == "2c"


@pytest.mark.parametrize(("sheltered", "in_cover"), [("1a-c", False), ("1a-d", True)])
def test_a_unit_is_in_cover_for_morale_if_half_its_survivors_are(sheltered, in_cover):
    table = Table()
    table.set(sheltered, cover="light")
    assert table("morale 1").one(events.MoraleCalled).tested.test.in_cover is in_cover


def test_a_move_reports_cover_only_if_the_movers_share_it():
    table = Table()
    table.set("1a,1c-d", cover="hard")
    assert [moved.cover for moved in table("move 1a-b; move 1c-d")] == [None, "hard"]


def test_cover_that_was_stored_for_a_unit_is_that_of_all_its_figures():
    stored = Table().state.model_dump(mode="json") | {"format": 1, "cover": {"1": "hard", "2": "hard"}}
    assert Table.rules.state_type.model_validate(stored) == in_hard_cover().state


def test_version_1_spreads_cover_over_the_unit_and_its_game_can_go_on_under_version_2():
    table = in_hard_cover(Table.rules.as_of(1))
    table("move who:1a cover:none")
    assert exposed(table) == "1a 1b 1c 1d 1e 1f 1g 1h"
    [order] = parse("move who:1b cover:hard")
    table.state = steps.take(
        Table.rules.as_of(2), table.state, Step(seat="anarchists", order=order), TypedDice("")
    ).state
    assert exposed(table) == "1a 1c 1d 1e 1f 1g 1h"
