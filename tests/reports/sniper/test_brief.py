"""Sniper!'s lines on the turn's card."""

import pytest

from reports.card import Faces, plain, spans_of
from reports.sniper.brief import turn_lines
from reports.wording.dispatch import briefly
from rules.events import rolls_in
from rules.registry import RULESETS
from rules.sniper.men import Condition
from tests.rules.sniper.towns import STREET, Table
from tests.support.contract import play_at_random

GAMES = [("tabletop", "tabletop"), ("board", "patrol"), ("board", "block"), ("board", "ambush")]


def card(table):
    return [plain(line) for line in turn_lines([event for event in table.events if event.audience is None])]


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
        "1b wounds 2b sealed [1 2], effect sealed [6]",
        "1c wounds 2c sealed [1 2], effect sealed [6]",
        "2b is down: incapacitated",
        "Turn 2 of 20",
        "A sealed roll has no number yet. Its key is shown when the game ends, so that anyone can check it.",
    ]


def test_a_sides_panic_rolls_share_a_line():
    table = Table(STREET, "A1, A2", "Z1")
    table.turn("camp", panic="66 11")
    [line] = briefly(table.told("PanicChecked"))
    assert plain(line) == "1b panics and loses his mission. Rolls: 1a sealed [6 6], 1b sealed [1 1]"


def test_a_lone_mans_panic_names_him_once():
    table = Table(STREET, "A1", "Z1")
    table.turn("camp", panic="11")
    [line] = briefly(table.told("PanicChecked"))
    assert plain(line) == "1a panics and loses his mission sealed [1 1]"


def test_a_kill_is_told_once_and_a_broken_squad_is_explained():
    table = Table(STREET, "A1", "H1, H2")
    table.turn("fire 1a 2a", hit="12", effect="1")
    assert card(table)[1:3] == [
        "1a kills 2a sealed [1 2], effect sealed [1]",
        "Squad broken: blue squad. Half are down, so the rest panic more easily.",
    ]


def test_a_turn_with_nothing_public_says_why():
    table = Table(STREET, "A1", "Z1")
    table.turn("do 1a FB")
    assert card(table) == ["Handed in: Blue", "No shots or blows. Moves and other orders are secret.", "Turn 2 of 20"]
