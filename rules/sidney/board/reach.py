"""Where one figure may end its move."""

from collections.abc import Iterator
from functools import cached_property

from rules.grids.paths import Routes
from rules.sidney.battle import Figure
from rules.sidney.board.aiming import apart
from rules.sidney.board.state import Board
from rules.sidney.board.street import DIAGONAL, INCHES_A_SQUARE, STRAIGHT, Spot
from rules.sidney.morale import Markers

_NOBODY_NEAR = 10**6


class Reach:
    def __init__(self, board: Board, figure: Figure) -> None:
        self.board, self.figure, self.street = board, figure, board.street
        self.start = board.spots[figure.id]
        self.enemies = board.spots_of(board.enemies_of(figure))
        self.allowance = board.unit(figure.id).kind.move * STRAIGHT // INCHES_A_SQUARE
        self._burning = {fire.building for fire in board.fires}

    def _steps(self, spot: Spot) -> Iterator[tuple[Spot, int]]:
        """Past friends, but not through enemies or between two of them, and into no fire."""
        enemies, building = self.enemies, self.street.building
        for onward, cost in self.street.steps[spot]:
            if onward in enemies or (self._burning and building(spot) != building(onward) in self._burning):
                continue
            if cost != DIAGONAL or not {(spot[0], *onward[1:]), (onward[0], *spot[1:])} <= enemies:
                yield onward, cost

    def _indoors(self, start: Spot, allowance: int) -> dict[Spot, int]:
        inside, building = self.figure.building, self.street.building
        return Routes(
            [start], lambda s: (step for step in self._steps(s) if building(step[0]) == inside), allowance
        ).cost

    @cached_property
    def costs(self) -> dict[Spot, int]:
        """Occupied squares too. A change of floor is the whole move, so it begins and ends in that building."""
        costs = Routes([self.start], self._steps, self.allowance).cost
        if self.figure.building:
            for stairs, spent in self._indoors(self.start, self.allowance).items():
                for landing in set(self.street.flights(stairs)) - self.enemies:
                    costs |= dict.fromkeys(self._indoors(landing, self.allowance - spent), self.allowance)
        return {spot: cost for spot, cost in costs.items() if spot in self.street.spots}

    def clearance(self, spot: Spot) -> int:
        return min((apart(spot, enemy) for enemy in self.enemies), default=_NOBODY_NEAR)

    def _flees_fire(self, spot: Spot) -> bool:
        return self.figure.building in self._burning and (
            spot[2] < self.start[2] or self.street.building(spot) != self.figure.building
        )

    def ends(self, taken: set[Spot]) -> list[Spot]:
        """The free squares that his unit's markers allow, his own among them if he may stay."""
        free = [spot for spot in self.costs if spot == self.start or spot not in taken]
        markers = self.board.unit(self.figure.id).markers
        if not markers:
            return free
        now = self.clearance(self.start)
        clearances = {spot: self.clearance(spot) for spot in free}
        least = now + (markers >= Markers.RETIRING and max(clearances.values()) > now)
        return [spot for spot in free if clearances[spot] >= least or self._flees_fire(spot)]

    def furthest_from_the_enemy(self, taken: set[Spot]) -> Spot | None:
        """None if no move takes him further from his nearest enemy."""
        free = [spot for spot in self.costs if spot not in taken]
        best = max(free, key=lambda spot: (self._flees_fire(spot), self.clearance(spot)), default=None)
        return best if best and (self._flees_fire(best) or self.clearance(best) > self.clearance(self.start)) else None
