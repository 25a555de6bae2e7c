"""Squads in a campaign: how they take the field, and how they leave it."""

from fractions import Fraction

import pytest

from referee.computer.simulation import SeededDice
from rules.campaigns.armies import Harm, Party
from rules.campaigns.forces import Kit, Trooper
from rules.sniper.campaign import SniperArmies
from rules.sniper.forces import Side
from rules.sniper.men import Condition, Gun
from rules.sniper.tables import Weapon
from tests.rules.sniper.towns import RULES, STREET, Table

ARMIES = SniperArmies()


def party(seat, weapons="R R R", kind="regular", name=None):
    name = name or f"{seat} party"
    men = [Trooper(name=f"{name} {number}", weapon=weapon) for number, weapon in enumerate(weapons.split())]
    return Party(name, seat, Kit(weapons=tuple(weapons.split()), details={"kind": kind}), men)


def hexes(scenario, squad):
    state, _ = RULES.setup(scenario, SeededDice(0))
    return {state.hexes[who] for who in state.squad(squad).man_ids}


@pytest.mark.parametrize(
    ("attacker", "attacking", "defending"), [("red", "1", "2"), ("blue", "2", "1"), (None, "1", "2")]
)
def test_whoever_marched_in_has_the_attackers_ground_and_task(attacker, attacking, defending):
    block = RULES.scenarios["block"]
    scenario = ARMIES.take_field(block, [party("red"), party("blue")], attacker, {"red": "West", "blue": "East"})
    assert (scenario.attacker, scenario.red, scenario.blue) == (attacker or "red", "West", "East")
    assert hexes(scenario, attacking) <= block.zone(Side.RED) == scenario.zone(scenario.attacker)
    assert hexes(scenario, defending) <= block.objective_hexes


def test_a_party_named_like_the_enemys_squad_still_starts_on_its_own_ground():
    block = RULES.scenarios["block"]
    scenario = ARMIES.take_field(block, [party("red", name="Garrison"), party("blue")], None, {})
    assert hexes(scenario, "1") <= block.zone(Side.RED)


def test_a_scenarios_words_are_kept_only_for_its_own_squads():
    ambush = RULES.scenarios["ambush"]
    own = [party(squad.side, name=squad.name) for squad in ambush.squads]
    kept, other = (ARMIES.take_field(ambush, parties, None, {}) for parties in (own, [party("red"), party("blue")]))
    assert (kept.about, kept.red) == (ambush.about, "Partisans")
    assert (other.about, other.red) == ("", "Red")


def test_no_more_men_are_needed_on_the_objective_than_the_attacker_has():
    ambush, parties = RULES.scenarios["ambush"], [party("red", "R"), party("blue")]
    assert [ARMIES.take_field(ambush, parties, attacker, {}).needed for attacker in Side] == [1, 2]


def test_a_crew_left_with_only_pistols_is_issued_machine_pistols():
    scenario = ARMIES.take_field(RULES.scenarios["patrol"], [party("red", "HG HG HG", "crew"), party("blue")], None, {})
    assert scenario.squads[0].weapons == ("HG", "HG", "MP")


def test_a_man_goes_in_with_his_wound_and_his_kills():
    red = party("red", "unarmed")
    red.men[0].kills, red.men[0].wounded = 2, True
    state, _ = RULES.setup(ARMIES.take_field(RULES.scenarios["patrol"], [red, party("blue")], None, {}), SeededDice(0))
    assert ARMIES.fates(state, 1, red.men) == [("red party 0", Harm.WOUNDED, 2, "unarmed")]


@pytest.mark.parametrize(("effect", "harm"), [("1", Harm.KILLED), ("2", Harm.DOWN)])
def test_a_man_who_falls_keeps_the_gun_that_he_dropped(effect, harm):
    table = Table(STREET, "A1", "E1 MG, E2")
    table.turn("fire 1a 2a", hit="11", effect=effect)
    assert table["2a"].gun is None
    assert ARMIES.fates(table.state, 2, party("blue", "MG R").men)[0][1:] == (harm, 0, "MG")
    assert ARMIES.fates(table.state, 1, party("red", "R").men)[0].kills == 1
    assert [ARMIES.standing(table.state, side) for side in Side] == [1, Fraction(1, 2)]


@pytest.mark.parametrize(
    ("kind", "went_in_with", "holds", "keeps"),
    [
        ("regular", "R", "MG", "MG"),
        ("regular", "AR", "R", "AR"),
        ("crew", "HG", "MP", "MP"),
        ("crew", "MP", "MG", "MP"),
    ],
)
def test_a_gun_that_was_picked_up_is_kept_if_it_is_better_and_allowed(kind, went_in_with, holds, keeps):
    table = Table(STREET, f"A1 {went_in_with}", "Z1", kind)
    table.set("1a", gun=Gun(weapon=Weapon(holds)), condition=Condition.WOUNDED)
    assert ARMIES.fates(table.state, 1, party("red", went_in_with).men)[0].weapon == keeps


def test_sharing_out_and_a_secret_set_up_each_take_a_turn():
    patrol, ambush = RULES.scenarios["patrol"], RULES.scenarios["ambush"]
    assert [ARMIES.turns_in(each) for each in (patrol, ambush, ambush.but(secret_setup=True))] == [10, 9, 10]
