"""What a new order keeps of a man's plot, and what his side is told when a move is cut short."""

import random

import pytest

from referee.game import steps
from referee.game.steps import Step
from rules.orders import Order
from rules.refusal import allowed
from rules.text.orders import parse
from tests.rules.sniper.towns import RULES, SPLIT, STREET, Script, Table, started

CORNER = " ".join(["." * 30, "#" * 7 + "." + "#" * 22, "." * 30])


@pytest.mark.parametrize(
    ("lines", "plot", "cancelled"),
    [
        ("do 1a drop; move 1a D1", "move 1a D1", "do 1a drop"),
        ("do 1a prone; fire 1a 2a", "fire 1a 2a", "do 1a prone"),
        ("do 1a prone; do 1a drop; do 1a FB", "do 1a FB", "do 1a drop; do 1a prone"),
        ("move 1a D1; do 1a prone; move 1a C1", "move 1a C1", "do 1a prone"),
        ("move 1a D1; do 1a drop; melee 1a 2a", "move 1a D1; melee 1a 2a", "do 1a drop"),
        ("do 1a prone; camp 1a face:E", "camp who:1a face:E", "do 1a prone"),
        ("move 1a D1; do 1a drop; do 1a prone", "move 1a D1; do 1a drop; do 1a prone", ""),
        ("do 1a drop; do 1a FB tool", 'do 1a drop; do 1a "FB tool"', ""),
    ],
)
def test_a_new_mission_cancels_the_free_deeds_and_says_so(lines, plot, cancelled):
    table = Table(STREET, "A1", "E1")
    table.order("red", lines)
    [plotted] = table.told("Plotted")
    assert ("; ".join(plotted.lines), "; ".join(plotted.cancelled)) == (plot, cancelled)


def test_any_plot_is_what_its_confirmation_and_its_box_spell():
    chooser = random.Random(1)
    deeds = ["drop", "prone", "stand", "FB", "FB tool", "draw pistol"]
    lines = ["move 1a C1", "move 1a B2 D1 face:W", "fire 1a 2a", "melee 1a 2a", "camp 1a range:3"]
    lines += [f"do 1a {deed}" for deed in deeds]
    for _ in range(150):
        table = Table(STREET, f"A1 {chooser.choice(['R', 'MG'])}", chooser.choice(["B1", "E1"]))
        table.set("1a", prone=chooser.random() < 0.4)
        for line in chooser.choices(lines, k=4):
            if allowed(table.order, "red", line):
                plots, box = table.state.plots, table.box("red")
                assert box.splitlines() == ["do clear", *table.told("Plotted")[0].lines]
                table.order("red", box)
                assert table.state.plots == plots


async def test_the_player_is_shown_what_a_new_order_cancelled(server):
    _, red, _ = await started(server, "patrol")
    await red("do", who="1a", what="drop")
    answer = await red("move", who="1a", to="K7")
    assert "Cancelled with the old order for 1a: drop the weapon" in answer.private
    assert "1a: to K7" in (await red.tries("game turn")).private


def test_a_game_begun_under_version_1_keeps_its_way_of_plotting():
    table = Table(STREET, "A1", "E1")
    begun, _ = RULES.as_of(1).setup(table.scenario, Script())
    stored = begun.model_dump_json(exclude={"free_deeds_linger"})
    for table.state in (begun, RULES.state_type.model_validate_json(stored)):
        table.order("red", "do 1a drop; move 1a D1")
        assert table.state.plots["1a"].drops


@pytest.mark.parametrize(("drawing", "blue"), [(STREET, "AH3"), (CORNER, "H3")], ids=["in sight", "in passing"])
def test_only_his_own_side_is_told_that_a_sighting_ended_a_long_move(drawing, blue):
    table = Table(drawing, "A1", blue)
    table.turn("move 1a Z1")
    [halted] = table.told("Halted")
    assert (halted.who, halted.at, halted.goal, halted.why) == ("1a", "K1", "Z1", "sighting")
    assert (halted.audience, table.state.plots) == (("red",), {})


@pytest.mark.parametrize(("drawing", "goal"), [(STREET, "K1"), (SPLIT, "Z1")], ids=["arrives", "goes on"])
def test_a_move_that_is_not_cut_short_is_no_halt(drawing, goal):
    table = Table(drawing, "A1", "A3")
    table.turn(f"move 1a {goal}")
    assert not table.told("Halted")


def test_version_1_reported_no_halt():
    table = Table(STREET, "A1", "AH3")
    table.order("red", "move 1a Z1; done")
    [done] = parse("done")
    then, now = (
        steps.take(rules, table.state, Step(seat="blue", order=done), Script()) for rules in (RULES.as_of(1), RULES)
    )
    assert then.events == [event for event in now.events if type(event).__name__ != "Halted"] != now.events


@pytest.mark.parametrize("who", ["1", "1b"])
@pytest.mark.parametrize("verb", ["move", "do", "camp"])
def test_offers_like_a_draft_are_those_for_its_verb_and_its_men(verb, who):
    view = Table(STREET, "A1, B1", "E1", objective="K1-L2").view("red")
    orders = [offer.order for offer in RULES.offers(view, "red")]
    expected = [order for order in orders if order.verb == verb and order.get("who") == who]
    assert [offer.order for offer in RULES.offers_like(view, "red", Order.of(verb, who=who))] == expected != []
