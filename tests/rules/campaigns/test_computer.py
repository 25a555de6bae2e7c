"""The computer's orders on the map."""

import random
from collections import Counter

from rules.campaigns.computer import choose
from rules.campaigns.theatre import Intent
from tests.rules.campaigns.valley import Field, built_in

TRIES = 40


def orders(field, *forces, turn=1, allies=None):
    """Counts how often each set of orders is given, as where each force ends up, or `rest`."""
    own, counts = [field.number(force) for force in forces], Counter()
    for seed in range(TRIES):
        intents = choose(field.plan, field.theatre, field.forces, own, allies or {}, turn, random.Random(seed).random)
        assert list(intents) == own
        ends = [field.theatre.places[n] if intents[n].to is None else intents[n].to for n in own]
        names = [field.plan.areas[end].name for end in ends]
        counts[tuple("rest" if intents[n].rests else name for n, name in zip(own, names, strict=True))] += 1
    return counts


def test_it_spreads_out_over_ground_that_the_enemy_cannot_reach():
    assert set(orders(Field(), "Able", "Baker")) <= {("Mill", "Farm"), ("Farm", "Mill")}


def test_it_leaves_to_an_ally_the_ground_that_he_is_taking():
    field = Field()
    assert orders(field, "Baker", allies={0: Intent(to=field.area("Mill"))}) == {("Farm",): TRIES}


def test_two_forces_fall_on_a_valuable_area_that_neither_would_attack_alone():
    field = Field(Able="Mill", Baker="Farm", Xray="Ford")
    field.plan = field.plan.but(sides=tuple(side.but(goal=()) for side in field.plan.sides))
    field.theatre.holders[field.area("Wood")] = 0
    assert orders(field, "Able", "Baker")["Ford", "Ford"] > TRIES / 2


def test_it_guards_the_last_area_of_the_enemys_goal():
    field = Field(Able="Mill", Baker="Mill", Xray="Wood", Yoke="Wood")
    field.theatre.holders[field.area("Farm")] = 1
    assert all("Mill" in ends for ends in orders(field, "Able", "Baker"))


def test_a_battered_force_rests_but_not_on_the_last_turn():
    field = Field(Baker="Mill")
    del field["Able"].men[3:]
    for man in field["Able"].men:
        man.wounded = True
    field.theatre.holders[field.area("Farm")] = 0
    assert orders(field, "Able") == {("rest",): TRIES}
    assert ("rest",) not in orders(field, "Able", turn=3)


def test_its_opening_cannot_be_foretold():
    field = Field(built_in("sniper"))
    assert max(orders(field, "Able Section", "Baker Section", "Pioneers").values()) < TRIES * 0.6
