"""Where each of some figures stops when they are all sent to one square."""

from collections.abc import Callable, Sequence

from rules.grids.cells import Cell
from rules.own_map.layout import OwnMap, Spot


def gather(
    laid: OwnMap, figures: Sequence[str], goal: Cell, can_reach: Callable[[str, Cell], bool] = lambda figure, cell: True
) -> dict[str, Cell]:
    """Gives each figure the free square nearest the goal, and within his reach if the goal or its crowd is."""
    going = set(figures)
    taken = {spot.cell for figure, spot in laid.standing.items() if figure not in going}
    free = sorted((cell for cell in laid.cells if cell not in taken), key=lambda cell: _apart(cell, goal))
    starts = {figure: laid.cell_of(figure) if figure in laid.standing else goal for figure in figures}
    stops = {}
    # Whoever has furthest to go has the fewest squares in reach, and so picks first.
    for figure in sorted(figures, key=lambda figure: -_apart(starts[figure], goal)):
        near = free if can_reach(figure, goal) else free[: len(figures)]
        in_reach = (cell for cell in near if can_reach(figure, cell))
        stops[figure] = next(in_reach, free[0] if free else goal)  # on a full map they must share
        if free:
            free.remove(stops[figure])
    return {figure: stops[figure] for figure in figures}


def _apart(a: Cell, b: Cell) -> int:
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def moved(laid: OwnMap, stops: dict[str, Cell]) -> OwnMap:
    """Gives the map with some of its standing figures on other squares."""
    spots = {figure: Spot(side=laid.standing[figure].side, cell=cell) for figure, cell in stops.items()}
    return laid.but(standing=laid.standing | spots)
