"""Fields of fire, worked out once for each map."""

from collections.abc import Iterable
from functools import lru_cache

from rules.grids.cells import Cell
from rules.refusal import Refusal
from rules.sidney.board.aiming import apart, in_arc, inches_apart
from rules.sidney.board.state import Board
from rules.sidney.board.street import INCHES_A_SQUARE, Sight, Spot, Street
from rules.sidney.firing import Band, Shot, Tables, Weapon, to_hit
from rules.sidney.morale import Markers
from rules.sidney.state import Figure

Field = dict[Spot, float]
"""The chance of a hit, for the squares where there is one."""

Arms = tuple[Weapon, bool]
"""A weapon, and whether whoever holds it is suppressed."""

_OUT_OF_ARC = 0.25
"""Police must spend a turn on facing about."""


class Ground:
    def __init__(self, street: Street, tables: Tables) -> None:
        self.street, self.tables = street, tables
        self._stacks: dict[Cell, list[Spot]] = {}
        for spot in sorted(street.spots):
            self._stacks.setdefault(spot[:2], []).append(spot)
        self._chance = lru_cache(maxsize=None)(self._work_out_chance)
        self.shots_from = lru_cache(maxsize=4096)(self._shots_from)
        self.shots_at = lru_cache(maxsize=4096)(self._shots_at)
        self.shots_facing = lru_cache(maxsize=512)(self._shots_facing)
        self.shots_from_any = lru_cache(maxsize=256)(self._shots_from_any)

    def _work_out_chance(self, arms: Arms, squared: int, sight: Sight, smoke: bool) -> float:
        shot = Shot(
            weapon=arms[0],
            range=inches_apart(squared),
            cover=sight.cover.in_smoke() if smoke else sight.cover,
            from_hard_cover=sight.from_hard_cover,
            suppressed=arms[1],
        )
        try:
            return float(to_hit(shot, self.tables).chance)
        except Refusal:
            return 0.0

    def chance(self, arms: Arms, firer: Spot, target: Spot, burning: frozenset[str]) -> float:
        """Whichever way he faces."""
        if not (sight := self.street.sight(firer, target)):
            return 0.0
        return self._chance(arms, apart(firer, target), sight, self.street.building(target) in burning)

    def _in_range(self, weapon: Weapon, spot: Spot) -> list[Spot]:
        reach, (x, y, _) = self.tables.reach(weapon) / INCHES_A_SQUARE, spot
        columns = range(max(0, x - int(reach)), min(self.street.width, x + int(reach) + 1))
        rows = range(max(0, y - int(reach)), min(self.street.height, y + int(reach) + 1))
        cells = ((a, b) for a in columns for b in rows if (a - x) ** 2 + (b - y) ** 2 <= reach**2)
        return [other for cell in cells for other in self._stacks.get(cell, ()) if other != spot]

    def _shots_from(self, arms: Arms, firer: Spot, burning: frozenset[str]) -> Field:
        return {s: chance for s in self._in_range(arms[0], firer) if (chance := self.chance(arms, firer, s, burning))}

    def _shots_at(self, arms: Arms, target: Spot, burning: frozenset[str]) -> Field:
        return {s: chance for s in self._in_range(arms[0], target) if (chance := self.chance(arms, s, target, burning))}

    def _shots_facing(self, arms: Arms, firer: Spot, facing: str, burning: frozenset[str]) -> Field:
        field = self.shots_from(arms, firer, burning)
        return {s: chance if in_arc(firer, facing, s) else chance * _OUT_OF_ARC for s, chance in field.items()}

    def _shots_from_any(self, arms: Arms, firers: frozenset[Spot], burning: frozenset[str]) -> Field:
        return best_of(self.shots_from(arms, firer, burning) for firer in firers)


def best_of(fields: Iterable[Field]) -> Field:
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
    return _ground(board.street, tuple(board.tables.weapons.items()))


def arms_of(board: Board, figure: Figure) -> Arms:
    return figure.weapon, board.unit(figure.id).markers >= Markers.SUPPRESSED
