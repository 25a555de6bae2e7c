"""Neither end of a map has an edge: turned half round, the same orders give the same game."""

import random

import pytest

from rules.grids import hexes
from rules.grids.cells import name
from rules.sniper.computer.player import veteran
from tests.rules.sniper.test_board_random import plot, same_for_everyone
from tests.rules.sniper.towns import RULES, STREET, Table

PATROL = RULES.scenarios["patrol"]
TOWN = PATROL.town


def opposite(cell):
    return TOWN.width - 1 - cell[0], TOWN.height - 1 - cell[1]


def patrol(starts):
    weapons = ("R", "R", "R", "MP", "AR", "MG")
    red, blue = (
        ", ".join(f"{name(cell)} {weapon}" for cell, weapon in zip(cells, weapons, strict=True))
        for cells in (starts, map(opposite, starts))
    )
    return Table(" ".join(TOWN.rows), red, blue, objective=PATROL.objective, turn_limit=PATROL.turn_limit)


def assert_mirrored(state):
    for red, blue in zip(state.men_of("red"), state.men_of("blue"), strict=True):
        assert opposite(state.hexes[red.id]) == state.hexes[blue.id]
        assert hexes.clockwise_from(state.facings[red.id])[3] == state.facings[blue.id]
        assert red.model_dump(exclude={"id"}) == blue.model_dump(exclude={"id"})


def test_the_patrol_scenario_is_the_same_from_both_ends():
    red, blue = map(PATROL.starts, PATROL.squads)
    assert tuple(map(opposite, red)) == blue
    assert {opposite(cell): mark for cell, mark in TOWN.at.items()} == TOWN.at
    assert set(map(opposite, PATROL.objective_hexes)) == PATROL.objective_hexes


@pytest.mark.parametrize("seed", range(3))
def test_veterans_with_the_same_dice_mirror_each_other(seed):
    table, chooser = patrol(PATROL.starts(PATROL.squads[0])), random.Random(seed)
    while not table.state.result:
        dice = same_for_everyone(chooser)
        for decision in RULES.pending(table.state):
            table.order(decision.seat, "; ".join(map(str, veteran(table.view(decision.seat), decision))), dice())
        assert_mirrored(table.state)


@pytest.mark.parametrize("seed", range(10))
def test_mirrored_orders_keep_the_sides_mirrored(seed):
    chooser = random.Random(seed)
    middle = [cell for cell in TOWN.cost if 10 <= cell[0] < TOWN.width - 10]
    table = patrol(chooser.sample([cell for cell in middle if cell < opposite(cell)], 6))
    for _ in range(3):
        goal, other = chooser.sample(middle, 2)
        for seat, turned in (("red", tuple), ("blue", opposite)):
            moves = [f"move {{us}} {name(turned(goal))}", f"move {{us}}a {name(turned(other))}"]
            plot(table, seat, [*moves, "camp {us}b", "melee {us}c-d {them}"])
            table.order(seat, "done")
        assert_mirrored(table.state)


@pytest.mark.parametrize(("start", "goal"), [("A1", "I3"), ("I3", "A1"), ("A3", "I1"), ("I1", "A3")])
def test_in_the_open_a_man_walks_straight(start, goal):
    table = Table(STREET, start, "AH1")
    table.order("red", f"move 1a {goal}")
    assert {"C2", "D2", "E2", "F2"} <= set(map(name, table.state.plots["1a"].route))
