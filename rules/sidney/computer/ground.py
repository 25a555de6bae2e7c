"""Fields of fire, worked out once for each map."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from rules.sidney.board.aiming import Arms, apart, in_arc, shot_and_chance
from rules.sidney.board.memory import MAPS, POSITIONS
from rules.sidney.board.street import INCHES_A_SQUARE, Sight, Spot, Street

Field = dict[Spot, float]
"""The chance of a hit, for the squares where there is one."""

HORIZON = 48
"""How far the computer looks for a shot, in inches. A player's own table may reach across the largest map."""
_OUT_OF_ARC = 0.25
"""Police must spend a turn on facing about."""
_AFTER_A_MOVE = 0.6
"""How far to fear a shot that the enemy must move to take, since he cannot be everywhere."""


@lru_cache(maxsize=8192)
def _chance(arms: Arms, squared: int, sight: Sight, smoke: bool) -> float:
    _, chance = shot_and_chance(arms, squared, sight, smoke)
    return float(chance)


@MAPS.remembered
def _floors(street: Street, x: int, y: int) -> tuple[Spot, ...]:
    """Gives the spots on one square, from the ground up."""
    building = street.building((x, y, 1))
    floors = street.buildings[building].floors if building else 1
    return tuple((x, y, floor) for floor in range(1, floors + 1) if (x, y, floor) in street.spots)


def _in_range(street: Street, inches: int, spot: Spot) -> list[Spot]:
    """Gives the other spots, on any floor, that are within so many inches."""
    x, y, _ = spot
    radius = min(inches, HORIZON) / INCHES_A_SQUARE
    columns = range(max(0, x - int(radius)), min(street.width, x + int(radius) + 1))
    rows = range(max(0, y - int(radius)), min(street.height, y + int(radius) + 1))
    spots: list[Spot] = []
    for column, row in product(columns, rows):
        if (column - x) ** 2 + (row - y) ** 2 <= radius**2:
            spots += _floors(street, column, row)
    return [other for other in spots if other != spot]


@MAPS.remembered
def _sights_from(street: Street, inches: int, firer: Spot) -> dict[Spot, Sight]:
    sights = ((target, street.trace(firer, target)) for target in _in_range(street, inches, firer))
    return {target: sight for target, sight in sights if sight}


@MAPS.remembered
def _sights_of(street: Street, inches: int, target: Spot) -> dict[Spot, Sight]:
    sights = ((firer, street.trace(firer, target)) for firer in _in_range(street, inches, target))
    return {firer: sight for firer, sight in sights if sight}


@MAPS.remembered
def shots_from(street: Street, arms: Arms, firer: Spot, burning: frozenset[str]) -> Field:
    """Gives the chance of hitting each square from `firer`, whichever way he faces."""
    field = {}
    for target, sight in _sights_from(street, arms.reach, firer).items():
        if chance := _chance(arms, apart(firer, target), sight, street.building(target) in burning):
            field[target] = chance
    return field


@MAPS.remembered
def shots_at(street: Street, arms: Arms, target: Spot, burning: frozenset[str]) -> Field:
    """Gives the chance of hitting `target` from each square."""
    smoke = street.building(target) in burning
    field = {}
    for firer, sight in _sights_of(street, arms.reach, target).items():
        if chance := _chance(arms, apart(firer, target), sight, smoke):
            field[firer] = chance
    return field


@MAPS.remembered
def _threat_facing(street: Street, arms: Arms, firer: Spot, facing: str, burning: frozenset[str]) -> Field:
    """Gives the shots from `firer`, with those outside his arc marked down."""
    field = {}
    for target, chance in shots_from(street, arms, firer, burning).items():
        field[target] = chance if in_arc(firer, facing, target) else chance * _OUT_OF_ARC
    return field


@MAPS.remembered
def _threat_moving(
    street: Street, arms: Arms, firer: Spot, within_a_move: frozenset[Spot], burning: frozenset[str]
) -> Field:
    """Gives the shots of one who may move first, with those that need the move marked down."""
    if_he_stays = shots_from(street, arms, firer, burning)
    if_he_moves = best_of(shots_from(street, arms, spot, burning) for spot in within_a_move)
    return {
        spot: _AFTER_A_MOVE * chance + (1 - _AFTER_A_MOVE) * if_he_stays.get(spot, 0)
        for spot, chance in if_he_moves.items()
    }


class Menace(NamedTuple):
    """An enemy, as far as his next shot goes."""

    arms: Arms
    spot: Spot
    facing: str
    within_a_move: frozenset[Spot] | None
    """None if he may not both move and fire."""


@POSITIONS.remembered
def safety_from(street: Street, unit: tuple[Menace, ...], share: float, burning: frozenset[str]) -> Field:
    """Gives the chance of living through one unit's next turn, for a figure who draws that `share` of its fire.

    It goes by units so that, after a volley, only those that lost someone are worked out again.
    """
    POSITIONS.charge(2 * len(unit))
    safety: Field = {}
    for arms, spot, facing, within_a_move in unit:
        if within_a_move is None:
            threat = _threat_facing(street, arms, spot, facing, burning)
        else:
            threat = _threat_moving(street, arms, spot, within_a_move, burning)
        for target, chance in threat.items():
            safety[target] = safety.get(target, 1.0) * (1 - chance * share)
    return safety


def best_of(fields: Iterable[Field]) -> Field:
    """Merges fields, keeping the best chance for each square."""
    best: Field = {}
    for field in fields:
        for spot, chance in field.items():
            if chance > best.get(spot, 0):
                best[spot] = chance
    return best
