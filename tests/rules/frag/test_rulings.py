"""Modifiers, markers and fates."""

from fractions import Fraction

import pytest

from referee.game import steps
from referee.game.steps import Step
from reports.card import plain
from reports.wording.dispatch import briefly, explain
from rules.frag.computer.player import veteran
from rules.frag.events import Attacked
from rules.frag.questions import FireQuestion
from rules.orders import Order
from rules.refusal import NotYours, Refusal
from rules.text.orders import parse
from rules.text.spans import as_string
from tests.rules.frag.boards import FRAG, HARMLESS, RealTable, Table

RANGE_6 = "1.....2"
MISS = "hit 1 1 1"


def modifiers(table):
    shots = [event for event in table.events if isinstance(event, Attacked)]
    return [[(each.reason, each.amount) for each in shot.roll.modifiers] for shot in shots]


def chance(table, line):
    seat = table.decision.seat
    action = steps.read(table.rules, table.state, Step(seat=seat, order=parse(line)[0]))
    return table.rules.chance(table.rules.view(table.state, seat), seat, action)


@pytest.fixture(params=["board", "tabletop"])
def table(request):
    """Ash and Bolt. `table.fire` is Ash's shot at range 6."""
    table = Table(RANGE_6) if request.param == "board" else RealTable()
    table.fire = "fire" if request.param == "board" else "fire range:6"
    return table


def test_a_modifier_and_markers_add_to_the_dice_and_are_named(table):
    table.mark("Ash", "fire", 1, "braced")
    table.mark("Bolt", "fired at", -2, "barricade")
    table.mark("Bolt", "fire", -5)
    table.mark("Ash", "melee", -5)
    line = f"{table.fire} modifier:-1 why:dark"
    assert chance(table, line) == Fraction(181, 216)
    table(line, "hit 2 2 3")
    assert "a miss" in table.said and "with braced +1, barricade −2, dark −1: needs 8 on 3 dice" in table.said
    assert "dark −1" in plain(briefly(table.events)[0])


def test_a_shot_that_a_ruling_makes_impossible_is_refused(table):
    table.mark("Bolt", "fired at", -9)
    refusal = table.refused(f"{table.fire} modifier:-4")
    assert refusal.endswith("With 3 dice, smoke −9 and a ruling −4 it reaches 5 at most.")


def test_a_plus_brings_a_shot_into_reach():
    table = RealTable()
    assert "cannot hit" in table.refused("fire range:19")
    assert chance(table, "fire range:19 modifier:+1") == Fraction(1, 216)


def test_a_power_saw_takes_only_markers_on_melee():
    table = Table("12")
    table.arm("Ash", "power saw")
    table.mark("Ash", "melee", -3, "slippery")
    table.mark("Ash", "fire", 2)
    table.mark("Bolt", "fired at", 2)
    table("melee modifier:-1", MISS)
    assert modifiers(table) == [[("slippery", -3), ("a ruling", -1)]]


def test_a_modifier_survives_being_held_up(table):
    table.camp("Bolt", 12, "ask")
    table(f"{table.fire} modifier:2")
    table.state = type(table.state).model_validate_json(table.state.model_dump_json())
    table("done", by="Bolt")
    assert modifiers(table) == [[("a ruling", 2)]]


def test_a_standing_order_takes_markers_but_not_the_movers_modifier():
    table = Table(RANGE_6)
    table.camp("Bolt", 12)
    table.mark("Ash", "fired at", 1)
    table("fire modifier:3", HARMLESS)
    assert (table.shooters, modifiers(table)) == (["Bolt"], [[("smoke", 1)]])


def test_a_campers_modifier_is_for_one_shot(table):
    table.camp("Bolt", 20, "ask", attacks=2)
    table("done")
    table(table.fire.replace("fire", "interrupt") + " modifier:-1", MISS)
    assert modifiers(table) == [[("a ruling", -1)]]
    table("interrupt", MISS)
    assert modifiers(table) == [[]]


def test_a_question_outlives_a_marker_that_leaves_no_shot():
    table = Table("1...........2")
    table.camp("Bolt", 12, "ask")
    table("done")
    table.mark("Ash", "fired at", -9)
    assert "No chance to hit" in as_string(table.decision.prompt)
    assert "Shoot" not in [answer.label for answer in table.decision.answers]
    assert not [line for line in table.offered("Bolt").values() if line.startswith("interrupt")]
    assert "TurnBegan" in table("do standing order")


def test_a_waiting_shot_that_a_marker_makes_impossible_is_asked_afresh():
    table = RealTable(3)
    table.camp("Bolt", 14)
    table.camp("Crag", 12)
    table("interrupt range:15", by="Crag")
    table.mark("Crag", "fire", -9)
    assert table("done", by="Bolt") == ["Passed"]
    assert table.decision.seat == "3"


def test_the_veteran_does_not_try_a_shot_that_markers_forbid():
    table = Table(RANGE_6)
    table.set("Ash", points=0)
    assert veteran(table.view("Ash"), table.decision)[-1].verb == "fire"
    table.mark("Ash", "fire", -9)
    table.mark("Bolt", "fired at", -9)
    assert veteran(table.view("Ash"), table.decision)[-1].verb == "done"


@pytest.mark.parametrize(("ruling", "named"), [({}, "a ruling −2"), ({"why": "low wall"}, "low wall −2")])
def test_the_odds_take_a_modifier(ruling, named):
    asked = Order.of("frag fire", accuracy=1, range=3, weapon="pistol", health=2, modifier=-2, **ruling)
    question = FireQuestion.read(asked)
    assert question.odds()["miss"] == Fraction(2, 3)
    assert named in " ".join(map(plain, explain(question)))
    [again] = parse(question.query.removeprefix("frag "), {"fire": FireQuestion.form.verb})
    assert FireQuestion.read(again) == question


def test_a_mover_killed_by_ruling_drops_weapons_and_loses_the_turn(table):
    table.arm("Ash", "carbine")
    table.referee("rule", who="Ash", fate="killed")
    assert "Ash is killed by ruling." in table.said and "Nobody scores. Dropped: Carbine." in table.said
    assert table.decision.seat == "2"


def test_the_last_wound_by_ruling_can_win_the_game(table):
    table.state.variant, table.state.lives = "last man standing", 1
    assert table.referee("rule", who="Bolt", fate="wounded") == ["Decreed"]
    assert table["Bolt"].health == 1
    table.referee("rule", who="Bolt", fate="wounded")
    assert table.state.result.winners == ("1",)


def test_the_restored_have_back_their_health_life_and_weapons(table):
    table.arm("Bolt", "carbine")
    table(table.fire, FRAG)
    table.referee("rule", who="Bolt", fate="restored")
    assert table.said == "Bolt is restored by ruling: Health 2, with the Carbine back in play."
    assert (table["Bolt"].deaths, table["Ash"].frags, table.state.remains) == (0, 1, [])
    assert "Attacked" in table(table.fire)


def test_a_fighter_out_of_lives_is_restored_where_they_fell_if_that_is_free():
    table = Table("1.2.3", variant="last man standing", lives=1)
    table.referee("set", who="Bolt", field="position", value="B1")
    table.referee("rule", who="Bolt", fate="killed")
    table.referee("rule", who="Bolt", fate="restored")
    assert table["Bolt"].alive and table.at("Bolt") == "B1"
    table.referee("rule", who="Bolt", fate="killed")
    table("move B1")
    assert table.referee("rule", who="Bolt", fate="restored") == ["Decreed", "Spawned"]
    assert table.at("Bolt") in ("A1", "C1")


@pytest.mark.parametrize(
    ("who", "fate", "reason"),
    [("Ash", "restored", "full Health"), ("Crag", "restored", "conceded"), ("Crag", "wounded", "not in the arena")],
)
def test_a_fate_that_cannot_be_is_refused(who, fate, reason):
    table = RealTable(3)
    table("concede", by="Crag")
    with pytest.raises(Refusal, match=reason):
        table.referee("rule", who=who, fate=fate)


def test_only_the_referee_rules_a_fate(table):
    with pytest.raises(NotYours):
        table.take("1", Order.of("rule", who="Bolt", fate="killed"))


def test_the_referee_sets_every_stat(table):
    for field, value in (("max health", 1), ("speed", 5), ("accuracy", 7)):
        table.referee("set", who="Bolt", field=field, value=value)
    table("done")
    assert (table["Bolt"].health, table["Bolt"].attacks, len(table.events[-1].roll.faces)) == (1, 4, 5)
    with pytest.raises(Refusal, match="from 1 to 9"):
        table.referee("set", who="Bolt", field="speed", value=0)
