"""Marches, meetings, retreats and victory on the map."""

import random

import pytest

from referee.computer.simulation import SeededDice
from rules.campaigns import computer, fielding
from rules.campaigns.armies import Fate, Harm, Party
from rules.campaigns.plan import SIDES
from rules.campaigns.theatre import HOLD, REST, Clash, Intent, Victory, clashes, march, settle, stories, victory
from rules.registry import CARRY_OVER, ruleset
from tests.rules.campaigns.valley import VALLEY, Field, built_in, plan_of

WEST, EAST = SIDES


def test_an_empty_area_is_taken_and_scores_every_turn_even_once_it_is_left():
    field = Field()
    field.march(Xray="Ford")
    [taken] = field.settle()
    assert (taken.area, taken.side_name, taken.from_the_enemy) == ("Ford", "East", False)
    field.march(Xray="Mill")
    field.settle()
    assert field.theatre.points == [0, 3 + 4]


def test_whoever_marches_on_the_enemys_ground_attacks_and_allies_fight_together():
    field = Field(Able="Mill", Xray="Ford", Yoke="Wood")
    field.march(Xray="Mill", Yoke="Mill", Baker="Mill")
    assert field.clashes == [Clash(area=field.area("Mill"), forces=(0, 1, 2, 3), attacker=EAST)]


@pytest.mark.parametrize(("lost", "fought_at", "stopped"), [("", "Ford", "Xray"), ("Able", "Mill", "Able")])
def test_of_enemies_who_cross_the_more_numerous_push_on_or_else_those_with_more_to_gain(lost, fought_at, stopped):
    field = Field(Able="Mill", Xray="Ford")
    if lost:
        field[lost].men.pop()
    field.march(Able="Ford", Xray="Mill")
    assert [clash.area for clash in field.clashes] == [field.area(fought_at)]
    assert [each.unit for each in field.marches if each.met_on_the_road] == [stopped]


def test_allies_who_cross_pass_each_other():
    field = Field(Able="Mill", Baker="Ford")
    field.march(Able="Ford", Baker="Mill")
    assert (field.place("Able"), field.place("Baker")) == ("Ford", "Mill")


@pytest.mark.parametrize(
    ("winner", "able", "xray", "holder"),
    [(WEST, "Ford", "Fort", "West"), (EAST, "Mill", "Ford", "East"), (None, "Mill", "Ford", "East")],
)
def test_the_loser_falls_back_and_a_draw_goes_to_the_defender(winner, able, xray, holder):
    field = Field(Able="Mill", Xray="Ford")
    field.march(Able="Ford")
    field.settle(winner)
    assert (field.place("Able"), field.place("Xray"), field.holder("Ford")) == (able, xray, holder)


def test_after_a_draw_on_nobodys_ground_both_go_back():
    field = Field(Able="Mill")
    field.march(Able="Ford", Xray="Ford")
    assert field.clashes[0].attacker is None
    field.settle(None)
    assert (field.place("Able"), field.place("Xray"), field.holder("Ford")) == ("Mill", "Fort", None)


def test_a_force_whose_way_back_is_taken_falls_back_further():
    field = Field(Able="Mill", Xray="Ford", Yoke="Wood")
    field.march(Able="Ford", Yoke="Mill")
    field.settle(EAST)
    assert field.place("Able") == "Camp"


def test_an_areas_story_is_told_once():
    field, told = Field(), []
    for force in ("Able", "Baker"):
        field.march(**{force: "Mill"})
        told.append([story.text for story in stories(field.plan, field.theatre)])
    assert told == [["The wheel has stopped."], []]


def test_a_goal_wins_at_once_whatever_the_points():
    field = Field(Xray="Mill", Yoke="Farm")
    field.theatre.points = [20, 0]
    assert victory(field.plan, field.theatre, 1) == Victory(side=EAST, by_goal=True)


@pytest.mark.parametrize(
    ("points", "places", "side"),
    [([5, 4], {"Xray": "Ford"}, WEST), ([4, 4], {"Xray": "Ford"}, EAST), ([4, 4], {}, None)],
)
def test_after_the_last_turn_points_decide_and_then_the_ground_held(points, places, side):
    field = Field(**places)
    field.theatre.points = points
    assert victory(field.plan, field.theatre, 2) is None
    assert victory(field.plan, field.theatre, 3) == Victory(side=side)


def _stand_in_for_a_battle(field, clash, intents, chooser):
    """Fields the forces for real, and then draws every man's fate and the winner."""
    plan, armies, rules = field.plan, CARRY_OVER[field.plan.game], ruleset(field.plan.game, "board")
    ground = plan.scenario(plan.areas[clash.area].scenario, rules)
    forces = [field.forces[number] for number in clash.forces]
    parties = [
        Party(
            force.name, ground.seats[force.side].id, force.kit, fielding.present(force, caught_resting=intents[n].rests)
        )
        for n, force in zip(clash.forces, forces, strict=True)
    ]
    attacker = None if clash.attacker is None else ground.seats[clash.attacker].id
    armies.take_field(ground, fielding.told_apart(parties), attacker, {}).check_ready()
    for force, party in zip(forces, parties, strict=True):
        fought = [(man, Fate(man.name, chooser.choice(list(Harm)), man.kills + 1, man.weapon)) for man in party.men]
        field.upkeep.after_battle(force, fought, 1, SeededDice(chooser.random()))
        field.upkeep.keep_in_being(force)
    return chooser.choice([*SIDES, None])


@pytest.mark.parametrize("game", ["valley", "sniper", "sidney"])
def test_random_campaigns_leave_every_force_fit_to_fight_on_its_own_ground(game):
    plan = plan_of(VALLEY) if game == "valley" else built_in(game)
    battles = 0
    for seed in range(8):
        field, chooser = Field(plan), random.Random(seed)
        theatre, forces = field.theatre, field.forces
        for turn in range(1, 21):
            legal = [
                [HOLD, REST, *(Intent(to=area) for area in plan.ways_on(place, force.side))]
                for force, place in zip(forces, theatre.places, strict=True)
            ]
            intents = dict(enumerate(map(chooser.choice, legal)))
            own = [number for number, force in enumerate(forces) if force.side == seed % 2]
            intents |= computer.choose(plan, theatre, forces, own, {}, min(turn, plan.turns), chooser.random)
            assert all(intent in legal[force] for force, intent in intents.items())
            march(plan, theatre, forces, intents)
            results = [
                (clash, _stand_in_for_a_battle(field, clash, intents, chooser)) for clash in clashes(plan, theatre)
            ]
            battles += len(results)
            settle(plan, theatre, forces, results)
            assert [theatre.holders[place] for place in theatre.places] == [force.side for force in forces]
            assert [theatre.holders[side.home] for side in plan.sides] == list(SIDES)
            assert all(force.full_strength / 2 <= len(force.men) <= force.full_strength for force in forces)
        names = [man.name for force in forces for man in (*force.men, *force.fallen)]
        assert len(set(names)) == len(names)
    assert battles > 50
