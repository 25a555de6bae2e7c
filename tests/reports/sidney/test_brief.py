"""The lines of the turn's card."""

import pytest

import reports.sidney.presentation  # noqa: F401  (registers its events with `brief`)
from reports.card import Faces, plain, spans_of
from reports.wording.dispatch import briefly
from rules.events import rolls_in
from rules.scenario import revised
from tests.rules.sidney.streets import RAID, RULES, SIEGE, Street, Table
from tests.support.contract import play_at_random

BOMB_THE_PUB = "fire 1 weapon:bomb range:4 building:Pub; done"


def lines(events):
    return [plain(line).replace("#1 ", "") for line in briefly(events)]


@pytest.mark.parametrize(
    ("orders", "faces", "expected"),
    [
        ("fire 1a-b 2 range:6", "1 3", ["Gang 1a-b missed Constables [1] [3]"]),
        (
            "fire 1a-c 2 range:6",
            "3 4 6 1 5",
            ["Gang 1a-c shot down Constables 2a-b [3] [4] [6]", "Constables lost their nerve: suppressed [1] [5]"],
        ),
        ("fire 1a 2 range:6", "6 2", ["Gang 1a shot down Constables 2a [6]", "Constables kept their nerve [2]"]),
        ("fire 1 2 range:6", "6 " * 6, ["Gang 1a-f shot down Constables 2a-f, the last of them" + " [6]" * 6]),
        ("morale 1", "1", ["Gang lost their nerve: suppressed [1]"]),
        ("move 1a-b Pub", "", ["Gang 1a-b moved to Pub"]),
        (
            BOMB_THE_PUB,
            "6",
            [
                "Gang 1h lit a petrol bomb",
                "The Authorities pass up their free shots.",
                "The bomb hit Pub [6]",
                "🔥 Pub caught fire: everyone out by move 6",
            ],
        ),
    ],
)
def test_an_action_is_a_line_with_its_outcome_first(orders, faces, expected):
    assert lines(Table()(orders, faces)) == expected


@pytest.mark.parametrize(
    ("gang", "order", "line"),
    [
        ("A10", "move 1 C10", "Gang moved east"),
        ("A10", "move 1 X10", "Gang moved east (1a fell short)"),
        ("A10 A11", "move 1 E10", "Gang moved east"),
        ("L11", "move 1 L14", "Gang moved into Rising Sun"),
        ("F8", "move 1 F10", "Gang moved out of Number 100"),
        ("F7", "move 1 E6/2", "Gang moved upstairs in Number 100"),
        ("F7/2", "move 1 F9/2", "Gang moved to a window of Number 100"),
        ("F11 R10", "move 1 Number 100", "Gang moved to Number 100 (1b fell short)"),
        ("M10", "move 1 cover", "Gang moved into cover"),
        ("A10:E", "move 1 face:NE", "Gang turned to face north-east"),
    ],
)
def test_a_move_on_the_board_names_no_square(gang, order, line):
    assert lines(Street(gang, "X18")(order)) == [line]


def test_the_warning_of_smoke_stays():
    table = Table()
    table.set("2", building="Pub")
    table.set("2f", floor=3)
    table.set("Pub", smoke=3)
    assert "⚠️ Constables must leave Pub by move 3; 2f must start down now" in lines(table("done"))


@pytest.mark.parametrize(
    ("rules", "scenario"),
    [(RULES, SIEGE), (RULES, RAID), (Table.rules, Table.rules.scenarios["tabletop"])],
    ids=["siege", "raid", "tabletop"],
)
def test_every_throw_of_a_random_game_is_shown_once_and_in_order(rules, scenario):
    thrown = 0
    for seed in range(4):
        for _, events, _ in play_at_random(rules, revised(scenario, rally=True), seed, check_every=1000):
            for event in events:
                told = briefly([event])
                faces = [span for line in told for span in spans_of(line) if isinstance(span, Faces)]
                throws = [throw for roll in rolls_in(event.stored()) for throw in roll.throws]
                assert [throw for span in faces for throw in span.throws] == throws
                assert len(told) <= (2 if getattr(event, "losses", ()) else 1)
                thrown += len(throws)
    assert thrown > 50
