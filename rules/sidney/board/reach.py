"""Where one figure may end its move."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from rules.grids.paths import Routes
from rules.sidney.board.aiming import nearest_first
from rules.sidney.board.memory import MAPS, POSITIONS
from rules.sidney.board.state import Board
from rules.sidney.board.street import DIAGONAL, OPENINGS, STRAIGHT, Spot, Street, floor_of
from rules.sidney.morale import Markers
from rules.sidney.state import Figure

_NOBODY_NEAR = 10**6


@MAPS.remembered
def _costs(
    street: Street, start: Spot, allowance: int, enemies: frozenset[Spot], burning: frozenset[str]
) -> Mapping[Spot, int]:
    """Gives each spot within one move of `start`, with how much of the move it takes.

    A change of floor is the whole move, so it begins and ends in that building.
    """
    home = street.building(start)

    def enters_a_fire(spot: Spot, onward: Spot) -> bool:
        entered = street.building(onward)
        return entered in burning and entered != street.building(spot)

    def steps(spot: Spot) -> Iterator[tuple[Spot, int]]:
        """Gives the steps that pass no enemy and enter no fire. Friends are no hindrance."""
        x, y, floor = spot
        for onward, cost in street.steps[spot]:
            if onward in enemies or (burning and enters_a_fire(spot, onward)):
                continue
            onward_x, onward_y, _ = onward
            between_enemies = cost == DIAGONAL and (x, onward_y, floor) in enemies and (onward_x, y, floor) in enemies
            if not between_enemies:
                yield onward, cost

    def steps_indoors(spot: Spot) -> Iterator[tuple[Spot, int]]:
        return ((onward, cost) for onward, cost in steps(spot) if street.building(onward) == home)

    unhindered_steps = street.steps.__getitem__
    costs = Routes([start], steps if enemies or burning else unhindered_steps, allowance).cost
    if home:
        for stairs, spent in Routes([start], steps_indoors, allowance).cost.items():
            for landing in set(street.flights(stairs)) - enemies:
                other_floor = Routes([landing], steps_indoors, allowance - spent).cost
                costs |= dict.fromkeys(other_floor, allowance)
    return {spot: cost for spot, cost in costs.items() if spot in street.spots}


@MAPS.remembered
def _spots(
    street: Street, start: Spot, allowance: int, enemies: frozenset[Spot], burning: frozenset[str]
) -> frozenset[Spot]:
    return frozenset(_costs(street, start, allowance, enemies, burning))


@POSITIONS.remembered
def _barred(street: Street, enemies: frozenset[Spot], fires: frozenset[str]) -> frozenset[Spot]:
    barred = {spot for spot in enemies if floor_of(spot) == 1 and street.mark(spot) in OPENINGS}
    for building in fires:
        barred |= street.inside(building, 1)
    return frozenset(barred)


@POSITIONS.remembered
def _clearance(spot: Spot, enemies: frozenset[Spot]) -> int:
    return next((squared for squared, _ in nearest_first(spot, enemies)), _NOBODY_NEAR)


def _outward(position: int, size: int) -> int:
    """Gives the direction that leads off the map along one axis: −1 or +1 at its ends, and otherwise 0."""
    direction = 0
    if position == 0:
        direction -= 1
    if position == size - 1:
        direction += 1
    return direction


class Reach:
    """One figure's move, from where he stands now."""

    def __init__(self, board: Board, figure: Figure, enemies: frozenset[Spot]) -> None:
        self.board = board
        self.figure = figure
        self.street = board.street
        self.enemies = enemies
        self.start = board.spots[figure.id]
        self.allowance = board.allowance(figure)
        self._burning = board.burning

    @cached_property
    def _near(self) -> frozenset[Spot]:
        """The enemies within his move. Only they can bar it, so what follows outlasts changes elsewhere."""
        return self.enemies & _spots(self.street, self.start, self.allowance, frozenset(), frozenset())

    @cached_property
    def costs(self) -> Mapping[Spot, int]:
        """The spots within his move, occupied or not, with how much of it each takes."""
        return _costs(self.street, self.start, self.allowance, self._near, self._burning)

    @property
    def spots(self) -> frozenset[Spot]:
        """The spots within his move, occupied or not."""
        return _spots(self.street, self.start, self.allowance, self._near, self._burning)

    @cached_property
    def barred(self) -> frozenset[Spot]:
        """What a long march must go round: fires, and doors and windows that the enemy holds."""
        return _barred(self.street, self.enemies, self._burning - {self.figure.building})

    def clearance(self, spot: Spot) -> int:
        """Gives how far a spot is from the nearest enemy, as `apart` measures."""
        return _clearance(spot, self.enemies)

    def way_out(self, spot: Spot) -> int:
        """Measures how far he would still have to go to leave his building, if it is burning."""
        if self.figure.building not in self._burning or self.street.building(spot) != self.figure.building:
            return 0
        return self.street.distances_to(self.street.outdoors).get(spot, 0)

    def _flees_fire(self, spot: Spot) -> bool:
        return self.way_out(spot) < self.way_out(self.start)

    def ends(self, taken: set[Spot]) -> list[Spot]:
        """Gives the free spots that his unit's markers allow, his own among them if he may stay."""
        free = [spot for spot in self.costs if spot == self.start or spot not in taken]
        markers = self.board.unit(self.figure.id).markers
        if not markers:
            return free
        least = self.clearance(self.start)
        can_get_further = any(self.clearance(spot) > least for spot in free)
        if markers >= Markers.RETIRING and can_get_further:
            least += 1
        return [spot for spot in free if self.clearance(spot) >= least or self._flees_fire(spot)]

    def furthest_from_the_enemy(self, taken: set[Spot]) -> Spot | None:
        """Gives the best spot to fall back to, or None if no move takes him from a fire or his nearest enemy."""
        free = [spot for spot in self.costs if spot not in taken]
        if not free:
            return None
        best = max(free, key=lambda spot: (-self.way_out(spot), self.clearance(spot)))
        if self._flees_fire(best) or self.clearance(best) > self.clearance(self.start):
            return best
        return None

    def is_further_off_the_table(self, than: Spot) -> bool:
        """Says whether running on over an edge would leave his nearest enemy further behind."""
        return any(self.clearance(spot) > self.clearance(than) for spot in self._off_the_table())

    def _off_the_table(self) -> Iterator[Spot]:
        """Gives where he would end if he reached an edge and ran straight on with the rest of his move."""
        for spot, cost in self.costs.items():
            spare = (self.allowance - cost) // STRAIGHT
            if not spare or not self.street.on_edge(spot):
                continue
            x, y, _ = spot
            if dx := _outward(x, self.street.width):
                yield x + dx * spare, y, 1
            if dy := _outward(y, self.street.height):
                yield x, y + dy * spare, 1
