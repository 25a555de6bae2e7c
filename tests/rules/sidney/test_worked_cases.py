"""The printed tables and the worked cases, as exact chances."""

from decimal import Decimal
from fractions import Fraction

import pytest

from rules.refusal import Refusal
from rules.sidney.firing import Shot, printed_tables, to_hit
from rules.sidney.morale import MoraleTest, to_pass


def hit(weapon, inches, **situation):
    return to_hit(Shot(weapon=weapon, range=Decimal(inches), **situation), printed_tables())


@pytest.mark.parametrize(
    ("weapon", "short", "long"), [("rifle", 8, 18), ("marksman", 12, 18), ("sniper", 18, 24), ("pistol", 6, 12)]
)
def test_a_distance_on_a_boundary_is_in_the_nearer_band(weapon, short, long):
    chances = [hit(weapon, inches).chance for inches in (short, f"{short}.1", long)]
    assert chances == [Fraction(1, 2), Fraction(1, 3), Fraction(1, 3)]
    with pytest.raises(Refusal, match=f"Out of range: {long}.1 in"):
        hit(weapon, f"{long}.1")


def test_a_bomb_hits_on_4_to_4_inches_and_never_beyond():
    assert hit("bomb", 4).needs == 4
    with pytest.raises(Refusal, match="reaches 4"):
        hit("bomb", "4.01")


def test_pistol_at_6_with_both_in_hard_cover():
    assert hit("pistol", 6, cover="hard", from_hard_cover=True).chance == Fraction(1, 2)


def test_pistol_at_7_into_hard_cover_is_refused_if_also_suppressed():
    assert hit("pistol", 7, cover="hard").chance == Fraction(1, 6)
    with pytest.raises(Refusal, match="would need 7"):
        hit("pistol", 7, cover="hard", suppressed=True)


def test_sniper_at_10_from_hard_cover():
    assert hit("sniper", 10, from_hard_cover=True).chance == Fraction(2, 3)


@pytest.mark.parametrize(
    ("cover", "needs"), [("none", 4), ("light", 5), ("obscured", 5), ("hard", 5), ("hard+obscured", 6)]
)
def test_each_cover_takes_one_off_and_smoke_adds_to_hard(cover, needs):
    assert hit("rifle", 8, cover=cover).needs == needs


@pytest.mark.parametrize(
    ("test", "fails"),
    [
        (MoraleTest(left=2, of=4), Fraction(1, 6)),
        (MoraleTest(left=2, of=4, in_cover=True), 0),
        (MoraleTest(left=1, of=4), Fraction(1, 3)),
        (MoraleTest(left=1, of=5), Fraction(1, 2)),
        (MoraleTest(left=1, of=5, retiring=True), Fraction(2, 3)),
    ],
)
def test_under_is_strict_and_the_strength_modifiers_do_not_add(test, fails):
    assert to_pass(test).odds()["fail"] == fails
