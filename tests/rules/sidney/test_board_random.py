"""Random games, checked by geometry that shares no code with the rules."""

import functools
import heapq
import itertools
import math

import pytest

from rules.sidney.events import BombThrown, Volley
from tests.rules.sidney.streets import RAID, RULES, SIEGE
from tests.support.contract import play_at_random

REACH = {"pistol": 12, "rifle": 18, "marksman": 18, "sniper": 24, "bomb": 4}
COMPASS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"]


@functools.cache
def marks(drawing):
    return {(x, y): mark for y, row in enumerate(drawing.split()) for x, mark in enumerate(row)}


def walk(ground, start, end, enemies):
    """In inches. A flight of stairs adds none, as it is checked apart."""
    frontier, seen = [(0, start)], set()
    while frontier:
        inches, here = heapq.heappop(frontier)
        if here == end:
            return inches
        if here in seen or here in enemies or inches > 12:
            continue
        seen.add(here)
        x, y, floor = here
        if ground[x, y] == "S":
            heapq.heappush(frontier, (inches, (x, y, end[2])))
        for dx, dy in itertools.product((-1, 0, 1), repeat=2):
            if all(ground.get(cell, "#") != "#" for cell in ((x + dx, y + dy), (x + dx, y), (x, y + dy))):
                heapq.heappush(frontier, (inches + 2 * math.hypot(dx, dy), (x + dx, y + dy, floor)))
    return math.inf


def check_moves(before, after):
    moves = 0
    for unit in before.units:
        enemies = {before.spots[f.id] for f in before.standing(unit.side.enemy) if after.figure(f.id).standing}
        enemies &= {after.spots[f.id] for f in after.standing(unit.side.enemy)}
        for figure in unit.standing:
            start, end = before.spots[figure.id], after.spots[figure.id]
            if start != end:
                moves += 1
                assert walk(marks(before.scenario.map), start, end, enemies) <= (8 if unit.kind == "police" else 12)
                assert abs(start[2] - end[2]) <= 1
                assert start[2] == end[2] or figure.building == after.figure(figure.id).building
    squares = [after.spots[figure.id] for unit in after.units for figure in unit.standing]
    assert len(set(squares)) == len(squares)
    assert all(marks(after.scenario.map)[spot[:2]] not in "#-" for spot in squares)
    return moves


def check_shot(state, fired):
    ground, (x, y, floor), there = marks(state.scenario.map), state.spots[fired.firer], state.spots[fired.target]
    dx, dy = there[0] - x, there[1] - y
    if not (dx or dy):
        assert (ground[x, y], abs(floor - there[2]), fired.shot.range) == ("S", 1, 2)
        return
    assert float(fired.shot.range) == pytest.approx(2 * math.hypot(dx, dy), abs=0.002)
    assert fired.shot.range <= REACH[fired.shot.weapon]
    off = math.degrees(math.atan2(dx, -dy)) - 45 * COMPASS.index(state.facings[fired.firer])
    assert abs((off + 180) % 360 - 180) <= 45.001
    assert all(ground[round(x + dx * step / 199), round(y + dy * step / 199)] != "#" for step in range(200))


@pytest.mark.parametrize("scenario", [SIEGE, RAID], ids=["siege", "raid"])
def test_nobody_moves_too_far_passes_a_wall_or_fires_outside_his_arc_or_range(scenario):
    moves = shots = 0
    for seed in range(4):
        for before, events, after in play_at_random(RULES, scenario, seed, check_every=50):
            moves += 0 if before.deploying else check_moves(before, after)
            volleys = [fired for event in events if isinstance(event, Volley) for fired in event.shots]
            for fired in volleys + [e.fired for e in events if isinstance(e, BombThrown) and e.fired.target]:
                check_shot(before, fired)
                shots += 1
    assert moves > 50
    assert shots > 20
