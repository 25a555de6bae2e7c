"""The battle, and where every figure stands."""

from collections.abc import Iterable
from math import ceil

from rules.sidney.board.scenario import Scenario
from rules.sidney.board.street import INCHES_A_SQUARE, STRAIGHT, Spot, Street, floor_of
from rules.sidney.forces import Side
from rules.sidney.state import Battle, Figure, Unit


class Board(Battle):
    scenario: Scenario
    spots: dict[str, Spot] = {}
    """A fallen figure keeps his last."""
    facings: dict[str, str] = {}
    deploying: list[Side] = []
    shots: list[tuple[Spot, Spot, bool]] = []
    """From, to and whether it hit: this turn's and the last's."""
    old_shots: int = 0
    """How many of them are the last turn's."""

    @property
    def street(self) -> Street:
        return self.scenario.street

    def place(self, figure: Figure, spot: Spot) -> None:
        self.spots[figure.id] = spot
        figure.building = self.street.building(spot)
        figure.floor = floor_of(spot)

    def spots_of(self, figures: Iterable[Figure]) -> set[Spot]:
        return {self.spots[figure.id] for figure in figures if figure.id in self.spots}

    @property
    def occupied(self) -> set[Spot]:
        return self.spots_of(self.all_standing())

    def enemies_of(self, figure: Figure) -> list[Figure]:
        return self.standing(self.unit(figure.id).side.enemy)

    def held_by(self, side: Side) -> frozenset[Spot]:
        """Gives the spots where the side's figures stand."""
        return frozenset(self.spots_of(self.standing(side)))

    @property
    def burning(self) -> frozenset[str]:
        """The names of the buildings that are on fire."""
        return frozenset(fire.building for fire in self.fires)

    def allowance(self, figure: Figure) -> int:
        """Gives the length of a figure's move, in the measure of `STRAIGHT`."""
        return self.unit(figure.id).kind.move * STRAIGHT // INCHES_A_SQUARE

    def moves_to_leave(self, figure: Figure) -> int:
        """Counts the moves that a figure needs to get out, with his walk to the stairs.

        Half a move is kept for getting clear of the stairs, as a unit cannot all stop on the landing.
        """
        allowance = self.allowance(figure)
        walk = max(0, self.street.to_stairs(self.spots[figure.id]) - allowance // 2)
        return figure.floor + ceil(walk / allowance)

    def in_cover(self, unit: Unit) -> bool:
        """Says whether at least half of the unit's survivors are in cover."""
        sheltered = self.spots_of(unit.standing) & self.street.sheltered
        return 2 * len(sheltered) >= len(unit.standing)


class State(Board):
    pass


class View(Board):
    """Everything, since nothing in Sidney Street is secret."""
