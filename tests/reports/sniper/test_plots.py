"""Plots in words, and offers' labels: what they say is what happens."""

import random
import re

import pytest

from reports.card import plain
from reports.sniper import status
from reports.sniper.plots import orders_in_words, plot_in_words
from rules.grids.cells import name
from rules.refusal import allowed
from rules.sniper.men import Condition
from tests.rules.sniper.towns import RULES, STREET, Table

YARD = "................ .#=+#.%...#+#... ......%......... .%.#=#....%%.... ###############. ................"
"""The enemy keeps to the far end of the last row, out of everyone's sight and way."""
CELLS = [name((x, y)) for y, row in enumerate(YARD.split()[:4]) for x, mark in enumerate(row) if mark != "#"]
HEX = r"\b[A-Z]+\d+\b"


@pytest.mark.parametrize(
    ("man", "lines", "words"),
    [
        ("A1", "", "no order"),
        ("A1", "move 1a D1", "to D1"),
        ("A1", "move 1a P1", "to P1, as far as K1 this turn"),
        ("A1", "move 1a P1; do 1a prone", "to P1, as far as K1 this turn, prone on arrival"),
        ("A1", "move who:1a face:north-east", "face north-east"),
        ("A1", "fire 1a 2a; do 1a prone", "fire at 2a, lie prone"),
        ("W1", "melee 1a 2a", "to Y1, strike at 2a"),
        ("A1", "camp 1a range:4", "watching east within 4 hexes"),
        ("A1", "do 1a FB", "fix the bayonet"),
        ("A1 MP", "do 1a drop; do 1a FB", "drop the machine pistol, draw the blade"),
    ],
)
def test_a_plot_in_words(man, lines, words):
    table = Table(STREET, man, "Z1")
    table.order("red", lines)
    assert plot_in_words(table.view("red"), table["1a"]) == words


def test_men_with_the_same_words_share_a_line_and_a_watch_goes_on():
    table = Table(STREET, "A1, A2, A3, B1", "Z1")
    table.turn("camp 1a-b,1d face:E")
    assert [plain(line).strip() for line in status.secrets(table.view("red"))][-3:] == [
        "Your plot",
        "1a-b,1d watching east",
        "1c no order",
    ]


def test_a_confirmation_words_each_mans_order_lines():
    lines = ['move 1a "B2 D1" face:W', "do 1a prone", 'do 1b "pick up MG"', "fire 1c 2a", "fire 1d 2a"]
    assert orders_in_words(lines) == {
        "1a": "to B2 then D1, face west, lie prone",
        "1b": "pick up the machine gun",
        "1c-d": "fire at 2a",
    }


def crowded_table(chooser):
    table = Table(YARD, ", ".join(chooser.sample(CELLS[:24], 6)), "B6")
    for man in table.state.men_of("red"):
        table.set(man.id, prone=chooser.random() < 0.3, condition=chooser.choice([Condition.FIT, Condition.WOUNDED]))
    return table


@pytest.mark.parametrize("seed", range(20))
def test_each_man_ends_the_turn_where_his_plot_says(seed):
    chooser = random.Random(seed)
    table = crowded_table(chooser)
    for _ in range(4):
        for who in chooser.choices(["1", "1a", "1b", "1c-f"], k=2):
            allowed(table.order, "red", f"move {who} {chooser.choice(CELLS)}")
        allowed(table.order, "red", f"do 1{chooser.choice('abcdef')} stand")
        promised = {}
        for man in table.state.men_of("red"):
            words = plot_in_words(table.view("red"), man).partition(", as a friend")[0]
            promised[man.id] = [table.at(man.id), *re.findall(HEX, words)][-1]
        table.turn()
        assert {who: table.at(who) for who in promised} == promised


@pytest.mark.parametrize("seed", range(6))
def test_an_offered_move_names_the_hex_that_is_plotted_or_none(seed):
    chooser = random.Random(seed)
    table = crowded_table(chooser)
    named = 0
    for _ in range(4):
        before = table.state
        moves = [offer for offer in RULES.offers(table.view("red"), "red") if offer.order.verb == "move"]
        for offer in moves:
            if hexes := re.findall(HEX, offer.label):
                table.order("red", str(offer.order))
                assert [name(table.state.plots[offer.order.get("who")].route[-1])] == hexes
                table.state = before
                named += 1
        table.order("red", "; ".join(str(offer.order) for offer in chooser.sample(moves, 3)))
    assert named


def test_a_blows_and_a_blades_labels_say_what_this_man_will_do():
    table = Table(STREET, "A1, D2 unarmed, A3", "E2")
    table.order("red", "move 1c C3")
    labels = {str(offer.order): offer.label for offer in RULES.offers(table.view("red"), "red")}
    assert [labels[line] for line in ("melee 1a 2a", "melee 1b 2a", "melee 1c 2a", "do 1a FB", "do 1b FB")] == [
        "Close on 2a and strike",
        "Strike at 2a",
        "Move to C3, then strike at 2a",
        "Fix bayonet (FB)",
        "Draw blade (FB)",
    ]


@pytest.mark.parametrize(("seat", "example"), [("red", "target:2a"), ("blue", "target:1b")])
def test_a_hints_example_is_an_enemy_that_the_man_can_reach(seat, example):
    table = Table(STREET, "A1, K1", "M1, Z1")
    who = "1b" if seat == "red" else "2a"
    assert example in table.refused(seat, f"melee who:{who}")
    table.order(seat, f"melee who:{who} {example}")
