"""Fields of fire, worked out once for each map."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from rules.grids.cells import Cell
from rules.refusal import Refusal
from rules.sidney.board.aiming import apart, in_arc, inches_apart
from rules.sidney.board.state import Board
from rules.sidney.board.street import INCHES_A_SQUARE, Sight, Spot, Street, cell_of
from rules.sidney.firing import Band, Shot, Tables, Weapon, to_hit
from rules.sidney.state import Figure

Field = dict[Spot, float]
"""The chance of a hit, for the squares where there is one."""

_OUT_OF_ARC = 0.25
"""Police must spend a turn on facing about."""


class Arms(NamedTuple):
    """A weapon, and whether whoever holds it is suppressed."""

    weapon: Weapon
    suppressed: bool


class Ground:
    """The chances of a hit between the squares of one map, under one firing table."""

    def __init__(self, street: Street, tables: Tables) -> None:
        self.street = street
        self.tables = tables
        self._spots_by_cell: dict[Cell, list[Spot]] = {}
        for spot in sorted(street.spots):
            self._spots_by_cell.setdefault(cell_of(spot), []).append(spot)
        self._chance = lru_cache(maxsize=None)(self._work_out_chance)
        self.shots_from = lru_cache(maxsize=4096)(self._shots_from)
        self.shots_at = lru_cache(maxsize=4096)(self._shots_at)
        self.shots_facing = lru_cache(maxsize=512)(self._shots_facing)
        self.shots_from_any = lru_cache(maxsize=256)(self._shots_from_any)

    def _work_out_chance(self, arms: Arms, squared: int, sight: Sight, smoke: bool) -> float:
        shot = Shot(
            weapon=arms.weapon,
            range=inches_apart(squared),
            cover=sight.cover.in_smoke() if smoke else sight.cover,
            from_hard_cover=sight.from_hard_cover,
            suppressed=arms.suppressed,
        )
        try:
            return float(to_hit(shot, self.tables).chance)
        except Refusal:
            return 0.0

    def chance(self, arms: Arms, firer: Spot, target: Spot, burning: frozenset[str]) -> float:
        """Gives the chance of a hit, whichever way the firer faces."""
        sight = self.street.sight(firer, target)
        if not sight:
            return 0.0
        return self._chance(arms, apart(firer, target), sight, self.street.building(target) in burning)

    def _in_range(self, weapon: Weapon, spot: Spot) -> list[Spot]:
        """Gives the other spots, on any floor, that the weapon would reach if nothing were in the way."""
        x, y, _ = spot
        radius = self.tables.reach(weapon) / INCHES_A_SQUARE
        columns = range(max(0, x - int(radius)), min(self.street.width, x + int(radius) + 1))
        rows = range(max(0, y - int(radius)), min(self.street.height, y + int(radius) + 1))
        spots = []
        for column, row in product(columns, rows):
            if (column - x) ** 2 + (row - y) ** 2 <= radius**2:
                spots += self._spots_by_cell.get((column, row), [])
        return [other for other in spots if other != spot]

    def _shots_from(self, arms: Arms, firer: Spot, burning: frozenset[str]) -> Field:
        """Gives the chance of hitting each square from `firer`."""
        field = {}
        for target in self._in_range(arms.weapon, firer):
            if chance := self.chance(arms, firer, target, burning):
                field[target] = chance
        return field

    def _shots_at(self, arms: Arms, target: Spot, burning: frozenset[str]) -> Field:
        """Gives the chance of hitting `target` from each square."""
        field = {}
        for firer in self._in_range(arms.weapon, target):
            if chance := self.chance(arms, firer, target, burning):
                field[firer] = chance
        return field

    def _shots_facing(self, arms: Arms, firer: Spot, facing: str, burning: frozenset[str]) -> Field:
        """Gives the shots from `firer`, with those outside his arc marked down."""
        field = {}
        for target, chance in self.shots_from(arms, firer, burning).items():
            field[target] = chance if in_arc(firer, facing, target) else chance * _OUT_OF_ARC
        return field

    def _shots_from_any(self, arms: Arms, firers: frozenset[Spot], burning: frozenset[str]) -> Field:
        return best_of(self.shots_from(arms, firer, burning) for firer in firers)


def best_of(fields: Iterable[Field]) -> Field:
    """Merges fields, keeping the best chance for each square."""
    best: Field = {}
    for field in fields:
        for spot, chance in field.items():
            if chance > best.get(spot, 0):
                best[spot] = chance
    return best


@lru_cache(maxsize=4)
def _ground(street: Street, weapons: tuple[tuple[Weapon, tuple[Band, ...]], ...]) -> Ground:
    return Ground(street, Tables(weapons=dict(weapons)))


def ground_of(board: Board) -> Ground:
    """Gives the one `Ground` for the board's map and firing table."""
    return _ground(board.street, tuple(board.tables.weapons.items()))


def arms_of(board: Board, figure: Figure) -> Arms:
    return Arms(figure.weapon, board.unit(figure.id).suppressed)
