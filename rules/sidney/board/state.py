"""The battle, and where every figure stands."""

from collections.abc import Iterable
from math import ceil
from typing import Any, Self

from rules.grids.traces import Traces, from_bare_shots
from rules.sidney.board.memory import shared
from rules.sidney.board.scenario import Scenario
from rules.sidney.board.street import INCHES_A_SQUARE, STRAIGHT, Spot, Street, floor_of
from rules.sidney.forces import Side
from rules.sidney.state import Battle, Figure, Unit, ids_of


class Board(Battle):
    scenario: Scenario
    spots: dict[str, Spot] = {}
    """A fallen figure keeps his last."""
    facings: dict[str, str] = {}
    deploying: list[Side] = []
    traces: Traces = Traces()

    @property
    def street(self) -> Street:
        return self.scenario.street

    def copy_to_move(self, ids: Iterable[str]) -> Self:
        """Gives a copy on which those figures may be moved. All other figures are shared, and must not change."""
        board = self.model_copy(update={"spots": dict(self.spots), "facings": dict(self.facings)})
        board.units = list(self.units)
        for unit, movers in self.by_unit(self.figures(ids)):
            copies = {figure.id: figure.model_copy() for figure in movers}
            figures = [copies.get(figure.id, figure) for figure in unit.figures]
            board.units[int(unit.id) - 1] = unit.model_copy(update={"figures": figures})
        return board

    def place(self, figure: Figure, spot: Spot) -> None:
        self.spots[figure.id] = spot
        figure.building = self.street.building(spot)
        figure.floor = floor_of(spot)

    def spots_of(self, figures: Iterable[Figure]) -> set[Spot]:
        """Gives where the figures stand, leaving out any who have no square yet."""
        return set(filter(None, map(self.spots.get, ids_of(figures))))

    @property
    def occupied(self) -> set[Spot]:
        return self.spots_of(self.all_standing())

    def enemies_of(self, figure: Figure) -> list[Figure]:
        return self.standing(self.unit(figure.id).side.enemy)

    def held_by(self, side: Side) -> frozenset[Spot]:
        """Gives the spots where the side's figures stand."""
        return shared(frozenset(self.spots_of(self.standing(side))))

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


def _upgrade_traces(state: dict[str, Any]) -> dict[str, Any]:
    """Turns format 1 into format 2. The first `old_shots` of its shots were fired in the other side's turn."""
    shots, old, side = state.get("shots", []), state.get("old_shots", 0), Side(state.get("side", Side.ANARCHISTS))
    kept = {field: value for field, value in state.items() if field not in ("shots", "old_shots")}
    return {**kept, "traces": {"shots": from_bare_shots(shots[:old], side.enemy) + from_bare_shots(shots[old:], side)}}


class State(Board):
    upgrades = (_upgrade_traces,)


class View(Board):
    """Everything, since nothing in Sidney Street is secret."""
