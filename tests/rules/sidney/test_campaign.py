"""Units in a campaign: how they take the field, and how they leave it."""

from fractions import Fraction

import pytest

from referee.computer.simulation import SeededDice, fight
from rules.campaigns.armies import Harm, Party
from rules.campaigns.forces import Kit, Trooper
from rules.registry import ruleset
from rules.sidney import surnames
from rules.sidney.campaign import SidneyArmies
from rules.sidney.events import Volley
from rules.sidney.forces import Class, Side
from rules.sidney.state import Fate

ARMIES, RULES = SidneyArmies(), ruleset("sidney", "board")
RAID, SIEGE = RULES.scenarios["raid"], RULES.scenarios["siege"]


def party(name, kind, weapons, bombs=0, arrives=1):
    men = [Trooper(name=f"{name} {number}", weapon=weapon) for number, weapon in enumerate(weapons)]
    kit = Kit(weapons=tuple(weapons), details={"class": kind, "bombs": bombs, "arrives": arrives})
    return Party(name, Class(kind).side, kit, men)


GANG, POLICE = party("Band", "anarchists", ["pistol"] * 5), party("Yard", "police", ["rifle"] * 5)


def started(scenario, *parties):
    return RULES.setup(ARMIES.take_field(scenario, parties, None, {}), SeededDice(0))[0]


@pytest.mark.parametrize("scenario", [RAID, SIEGE, RAID.but(deployment={})])
def test_a_crowd_starts_in_its_own_zone_whatever_its_units_are_called(scenario):
    gangs = [party(name, "anarchists", ["pistol"] * 8) for name in ("Guards", "Gang", "Third")]
    state = started(scenario, *gangs, party("Mob", "police", ["rifle"] * 20))
    for side in Side:
        assert state.held_by(side) <= scenario.zone(side)


def test_a_scenarios_own_units_take_the_field_as_it_has_them():
    parties = []
    for unit in ARMIES.musters(SIEGE):
        kit = ARMIES.kit_of(unit)
        men = [Trooper(name=f"{unit.name} {number}", weapon=weapon) for number, weapon in enumerate(kit.weapons)]
        parties.append(Party(unit.name, ARMIES.seat_for(kit), kit, men))
    state, usual = started(SIEGE, *parties), RULES.setup(SIEGE, SeededDice(0))[0]
    assert (state.spots, state.scenario.about) == (usual.spots, SIEGE.about)
    for unit, as_listed in zip(state.units, usual.units, strict=True):
        assert [figure.model_copy(update={"name": None}) for figure in unit.figures] == as_listed.figures


def test_snipers_beyond_four_shoot_as_marksmen_for_that_battle():
    first, second = (party(name, "soldiers", ["sniper"] * 3) for name in ("First", "Second"))
    state = started(RAID, GANG, first, second)
    assert [figure.weapon for figure in state.unit("3").figures] == ["sniper", "marksman", "marksman"]
    assert {fate.weapon for fate in ARMIES.fates(state, 3, second.men)} == {"sniper"}


def test_a_remnant_has_a_bomb_each_and_arrives_before_the_end():
    state = started(RAID, GANG, party("Late", "police", ["rifle"], bombs=3, arrives=9))
    assert (state.figure("2a").bomb, state.unit("2").arrives) == (True, RAID.move_limit)


def test_casualties_are_down_prisoners_are_lost_and_those_who_got_away_keep_only_old_wounds():
    gang = party("Band", "anarchists", ["pistol"] * 5)
    gang.men[3].wounded = True
    state = started(RAID, gang, POLICE)
    fates = (Fate.CASUALTY, Fate.CAPTURED, Fate.FLED, Fate.ESCAPED, Fate.STANDING)
    for figure, fate in zip(state.unit("1").figures, fates, strict=True):
        figure.fate = fate
    harms = [fate.harm for fate in ARMIES.fates(state, 1, gang.men)]
    assert harms == [Harm.DOWN, Harm.CAPTURED, Harm.NONE, Harm.WOUNDED, Harm.NONE]
    assert [ARMIES.standing(state, side) for side in Side] == [Fraction(2, 5), 1]


def test_each_hit_adds_to_the_firers_kills():
    gang = party("Band", "anarchists", ["pistol"] * 5)
    gang.men[0].kills = 2
    state, events, _ = fight("sidney", ARMIES.take_field(RAID, [gang, POLICE], None, {}), ["veteran"] * 2, "kills")
    shots = [shot for event in events if isinstance(event, Volley) for shot in event.shots]
    hits = [shot.firer for shot in shots if shot.roll.succeeded]
    assert hits
    expected = [man.kills + hits.count(f"1{letter}") for man, letter in zip(gang.men, "abcde", strict=True)]
    assert [fate.kills for fate in ARMIES.fates(state, 1, gang.men)] == expected


def test_each_side_has_a_turn_in_every_move_and_the_board_a_deployment_too():
    tabletop = next(iter(ruleset("sidney", "tabletop").scenarios.values()))
    assert (ARMIES.turns_in(SIEGE), ARMIES.turns_in(tabletop)) == (25, 24)


def test_no_two_classes_share_a_surname():
    assert len({*surnames.ANARCHISTS, *surnames.POLICE, *surnames.SOLDIERS}) == 180
