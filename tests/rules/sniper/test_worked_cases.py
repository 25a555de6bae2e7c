from fractions import Fraction

import pytest

from rules.refusal import Refusal
from rules.sniper import firing, melee
from rules.sniper.firing import Shot
from rules.sniper.forces import Muster
from rules.sniper.melee import Blow
from rules.sniper.tables import Weapon, house_tables

TABLES = house_tables()


@pytest.mark.parametrize(
    ("situation", "hits"),
    [
        ({"range": 10}, "13/18"),
        ({"range": 11}, "5/12"),
        ({"range": 21}, "5/18"),
        ({"range": 22, "prone": True}, "5/18"),
        ({"range": 10, "wounded": True, "defence": "opening"}, "1/6"),
    ],
)
def test_the_pistol_column(situation, hits):
    assert firing.to_hit(Shot(weapon="HG", **situation), TABLES).chance == Fraction(hits)


@pytest.mark.parametrize(
    "situation",
    [
        {"range": 31},
        {"range": 23, "prone": True},
        {"range": 11, "wounded": True},
        {"range": 11, "wounded": True, "prone": True},
    ],
)
def test_the_pistols_limits(situation):
    with pytest.raises(Refusal, match="reaches"):
        firing.to_hit(Shot(weapon="HG", **situation), TABLES)


def test_a_bayonet_doubles_a_rifles_kills():
    kills = [melee.odds(Blow(weapon="R", blade=blade), TABLES)["killed"] for blade in (False, True)]
    assert kills == [Fraction(1, 6), Fraction(1, 3)]


def test_a_tool_counts_as_a_machine_pistol():
    assert melee.odds(Blow(tool=True), TABLES) == melee.odds(Blow(weapon="MP"), TABLES)


def test_a_pistol_counts_as_a_blade_in_an_unarmed_hand():
    assert melee.odds(Blow(weapon="HG"), TABLES) == melee.odds(Blow(blade=True), TABLES) != melee.odds(Blow(), TABLES)


@pytest.mark.parametrize(("men", "only_a_pistol"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3)])
def test_half_a_crew_rounded_up_have_only_a_pistol(men, only_a_pistol):
    crew = Muster(name="Crew", side="red", kind="crew", men=men)
    assert crew.weapons == (Weapon.HG,) * only_a_pistol + (Weapon.MP,) * (men - only_a_pistol)
