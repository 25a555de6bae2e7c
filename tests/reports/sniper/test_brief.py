"""Sniper!'s lines on the turn's card."""

import pytest

from reports.card import Faces, plain, spans_of
from reports.wording.dispatch import briefly
from rules.events import rolls_in
from rules.registry import RULESETS
from rules.sniper.men import Condition
from tests.rules.sniper.towns import STREET, Table
from tests.support.contract import play_at_random

GAMES = [("tabletop", "tabletop"), ("board", "patrol"), ("board", "block"), ("board", "ambush")]


def card(table):
    return [plain(line) for line in briefly(event for event in table.events if event.audience is None)]


@pytest.mark.parametrize(("mode", "scenario"), GAMES)
def test_every_throw_is_on_its_events_one_short_line(mode, scenario):
    rules = RULESETS["sniper", mode]
    thrown = 0
    for _, events, _ in play_at_random(rules, rules.scenarios[scenario], seed=3, check_every=10_000):
        for event in events:
            throws = [throw for roll in rolls_in(event.stored()) for throw in roll.throws]
            lines = briefly([event])
            faces = [span for line in lines for span in spans_of(line) if isinstance(span, Faces)]
            assert [throw for span in faces for throw in span.throws] == throws
            if throws:
                [line] = lines
                assert len(plain(line)) <= 40 + 20 * len(throws)
            thrown += len(throws)
    assert thrown


def test_a_turn_has_a_line_for_each_shot_and_says_who_fell():
    table = Table(STREET, "A1, A2, A3", "H1, H2, H3")
    table.set("2b", condition=Condition.WOUNDED)
    table.turn("fire 1a 2a; fire 1b 2b; fire 1c 2c", hit="66 12 12", effect="6 6")
    assert card(table) == [
        "Handed in: Blue",
        "1a misses 2a sealed [6 6]",
        "1b wounds 2b sealed [1 2], sealed [6]",
        "1c wounds 2c sealed [1 2], sealed [6]",
        "2b is down: incapacitated",
        "Turn 2 of 20",
    ]


def test_a_sides_panic_rolls_share_a_line():
    table = Table(STREET, "A1, A2", "Z1")
    table.turn("camp", panic="66 11")
    [line] = briefly(table.told("PanicChecked"))
    assert plain(line) == "1b panics: 1a sealed [6 6], 1b sealed [1 1]"
