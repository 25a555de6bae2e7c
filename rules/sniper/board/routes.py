"""Where a man can go, what it costs him, and where he stops when his goal is taken."""

from collections.abc import Iterable
from math import inf

from rules.grids.cells import Cell, name
from rules.refusal import Refusal
from rules.sniper.board.state import NO_ORDER, Board, Plot
from rules.sniper.board.town import CLEAR, WINDOW
from rules.sniper.men import STANDING_UP, Man

_CRAWLING = 2
"""What each step's cost is multiplied by for a prone man."""
_DETOUR_FOR_COVER = 2
"""The points from his goal at which a hex with cover is as good as the goal without."""


def pace(*, crawling: bool) -> int:
    """Gives the points that a man pays for each point of the ground's cost."""
    return _CRAWLING if crawling else 1


def range_of(points: int, *, crawling: bool) -> int:
    """Gives the most that `points` pay for, in the ground's own costs."""
    return points // pace(crawling=crawling)


def crawls(man: Man, plot: Plot) -> bool:
    """Says whether a man will be prone as he follows his plot."""
    return man.prone and not plot.stands


def step_cost(board: Board, cell: Cell, *, crawling: bool) -> int:
    """Gives the points that it takes to enter a hex."""
    return board.town.cost[cell] * pace(crawling=crawling)


def route_cost(board: Board, man: Man, plot: Plot) -> int:
    """Gives the points that a plot's route takes, with any standing up first."""
    cost = sum(step_cost(board, cell, crawling=crawls(man, plot)) for cell in plot.route)
    if plot.stands:
        cost += STANDING_UP
    return cost


def route_through(board: Board, man: Man, waypoints: Iterable[Cell], *, crawling: bool) -> tuple[Cell, ...]:
    """Finds a man's cheapest route by way of each waypoint. Refuses if there is none."""
    route = [board.hexes[man.id]]
    dearest = range_of(man.points, crawling=crawling)
    for waypoint in waypoints:
        if waypoint in board.town.walls:
            raise Refusal(f"{name(waypoint)} is a wall.")
        path = board.town.path(route[-1], waypoint, dearest)
        if path is None:
            raise Refusal(f"{man.id} has no way to {name(waypoint)}.")
        route += path
    return tuple(route[1:])


def taken_by_friends(board: Board, man: Man, plots: dict[str, Plot]) -> set[Cell]:
    """Gives the hexes in which a man's friends will end up."""
    taken = set()
    for friend in board.able(board.side_of(man)):
        if friend.id != man.id:
            route = plots.get(friend.id, NO_ORDER).route
            taken.add(route[-1] if route else board.hexes[friend.id])
    return taken


def free_hex_near(board: Board, goal: Cell, taken: set[Cell]) -> Cell:
    """Picks a hex close to `goal`, in cover if there is some. Friends cannot end in one hex, so a squad spreads out."""
    town = board.town
    distances = town.routes_to(goal).cost
    best = goal
    best_cost = inf
    for cell in town.around(goal):
        if distances[cell] >= best_cost:
            break
        if cell in taken or town.at[cell] == WINDOW:
            continue
        cost = distances[cell] + _drawback(board, cell, goal)
        if cost < best_cost:
            best = cell
            best_cost = cost
    return best


def _drawback(board: Board, cell: Cell, goal: Cell) -> int:
    """Gives what is to be said against stopping in `cell`, as points to add to its distance from `goal`."""
    town = board.town
    objective = board.scenario.objective_hexes
    if goal in objective and cell not in objective:  # he would not count there
        return len(town.cost)
    has_cover = town.at[cell] != CLEAR or any(town.at[other] == WINDOW for other in town.beside[cell])
    return 0 if has_cover else _DETOUR_FOR_COVER
