"""Where a man can go, what it costs him, and where he stops when his goal is taken."""

from collections.abc import Iterable
from itertools import chain

from rules.grids import hexes
from rules.grids.cells import Cell, name
from rules.grids.paths import Routes
from rules.refusal import Refusal
from rules.sniper.board.state import NO_ORDER, Board, Plot
from rules.sniper.board.town import WINDOW
from rules.sniper.men import Man


def crawls(man: Man, plot: Plot) -> bool:
    """Says whether a man will be prone as he follows his plot."""
    return man.prone and not plot.stands


def step_cost(board: Board, cell: Cell, *, crawling: bool) -> int:
    """Gives the points that it takes to enter a hex."""
    return board.town.cost[cell] * board.movement.pace(crawling=crawling)


def route_cost(board: Board, man: Man, plot: Plot) -> int:
    """Gives the points that a plot's route takes, with any standing up first."""
    cost = sum(step_cost(board, cell, crawling=crawls(man, plot)) for cell in plot.route)
    if plot.stands:
        cost += board.movement.standing_up
    return cost


def route_through(board: Board, man: Man, waypoints: Iterable[Cell], *, crawling: bool) -> tuple[Cell, ...]:
    """Finds a man's cheapest route by way of each waypoint. Refuses if there is none."""
    route = [board.hexes[man.id]]
    dearest = board.movement.range_of(board.points_of(man), crawling=crawling)
    for waypoint in waypoints:
        if waypoint in board.town.walls:
            raise Refusal(f"{name(waypoint)} is a wall.")
        path = board.town.path(route[-1], waypoint, dearest)
        if path is None:
            raise Refusal(f"{man.id} has no way to {name(waypoint)}.")
        route += path
    return tuple(route[1:])


def has_a_way(board: Board, man: Man, goal: Cell, *, crawling: bool) -> bool:
    """Says whether `route_through` would find a way to one hex, without looking for it."""
    town = board.town
    dearest = board.movement.range_of(board.points_of(man), crawling=crawling)
    return goal not in town.walls and town.joins(board.hexes[man.id], goal, dearest)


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
    objective = board.scenario.objective_hexes
    area = objective if goal in objective else None  # he would not count outside it
    for cell in chain(town.stopping_places(goal, area), town.around(goal)):
        if cell not in taken and town.at[cell] != WINDOW:
            return cell
    return goal


def within_a_turn(board: Board, man: Man) -> Iterable[Cell]:
    """Gives the hexes that a man can reach in one turn, getting up first if he is prone and has the points."""

    def reached(points: int, *, crawling: bool) -> set[Cell]:
        def steps(cell: Cell) -> list[tuple[Cell, int]]:
            onward = [other for other in hexes.neighbours(cell) if other in board.town.cost]
            return [(other, step_cost(board, other, crawling=crawling)) for other in onward]

        return set(Routes([board.hexes[man.id]], steps, max(0, points)).cost)

    if man.prone:
        return reached(board.points_of(man), crawling=True) | reached(
            board.points_of(man) - board.movement.standing_up, crawling=False
        )
    return reached(board.points_of(man), crawling=False)
