from fractions import Fraction

import pytest

from rules.frag.cards import house_cards
from rules.frag.firing import Shot, odds, to_hit
from rules.refusal import Refusal

CARDS = {card.name: card for card in (house_cards().pistol, *house_cards().weapons)}


def shot(weapon, distance, **more):
    return Shot(weapon=CARDS[weapon], range=distance, **{"accuracy": 2, "health": 2, **more})


@pytest.mark.parametrize(
    ("weapon", "distance", "head_shot", "miss", "loses_two"),
    [
        ("Pistol", 7, False, "5/12", "371/5184"),
        ("Sniper rifle", 21, False, "5/12", "57953/186624"),
        ("Sniper rifle", 22, False, "7/12", "41395/186624"),
        ("Sniper rifle", 7, True, "5/12", "208365437/362797056"),
    ],
)
def test_accuracy_two_against_health_two(weapon, distance, head_shot, miss, loses_two):
    chances = odds(shot(weapon, distance, head_shot=head_shot))
    assert (chances["miss"], chances["2"]) == (Fraction(miss), Fraction(loses_two))
    assert sum(chances.values()) == 1


def test_a_head_shot_at_thirteen_cannot_hit():
    with pytest.raises(Refusal, match="cannot hit at range 13"):
        to_hit(shot("Sniper rifle", 13, head_shot=True))


@pytest.mark.parametrize(
    ("weapon", "more", "dice", "needs"),
    [
        ("Carbine", {}, 3, 4),
        ("Scattergun", {}, 2, 8),
        ("Rocket tube", {}, 1, 4),
        ("Rocket tube", {"accuracy": 1}, 1, 4),
        ("Pistol", {"scope": 1}, 3, 4),
    ],
)
def test_house_cards_at_range_four(weapon, more, dice, needs):
    check = to_hit(shot(weapon, 4, **more))
    assert (check.dice, check.needs) == (dice, needs)


def test_the_power_saw_reaches_only_an_adjacent_fighter():
    with pytest.raises(Refusal, match="adjacent"):
        to_hit(shot("Power saw", 2))
