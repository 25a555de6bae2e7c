"""Finding the mover's way. It uses only what everyone can see."""

from collections.abc import Collection, Iterator

from rules.frag.board.actions import Jump, Move
from rules.frag.board.level import ACID, DECKS, DIRECTIONS, WALL, WINDOW
from rules.frag.board.state import Board, Walk
from rules.frag.state import Fighter
from rules.grids.cells import Cell, name
from rules.grids.paths import Routes
from rules.grids.squares import steps_between
from rules.refusal import Refusal
from rules.text.english import counted
from rules.text.spans import Command

STEP = 1000
"""A step outweighs any number of tie-breaks."""
JUMP_COST = 2
_THERE_ALREADY = {
    "enemy": ("beside an enemy already. To go for another, name him.",),
    "blood": ("standing on blood. To take it: ", Command("do", "what:take blood")),
    "dropped weapon": ("standing on a dropped weapon. To take it: ", Command("do", "what:pick up")),
}
"""Power-ups and teleporters work only by moving, so from one of those he goes on to the next."""


def safe_routes(
    board: Board,
    fighter: Fighter,
    start: Cell,
    wading: Collection[Cell] = (),
    until: Cell | None = None,
    most: int | None = None,
) -> Routes[Cell]:
    """Round acid and fighters. Of equally short ways, the one that campers see least and that crosses power-ups."""
    level, danger = board.level, board.danger(fighter)
    shut = {square for who, square in board.squares.items() if who != fighter.id}

    def exits(square: Cell) -> Iterator[tuple[Cell, int]]:
        for onward in level.exits[square]:
            mark = level.at[onward]
            if onward not in shut and (mark != ACID or onward in wading):
                yield onward, STEP + 2 * (onward in danger) + (mark not in DECKS)

    return Routes([start], exits, None if most is None else (most + 1) * STEP - 1, until)


def _check_free(board: Board, square: Cell) -> None:
    if (mark := board.level.at[square]) in (WALL, WINDOW):
        raise Refusal(f"{name(square)} is a {'wall' if mark == WALL else 'window'}.")
    for who, taken in board.squares.items():
        if taken == square and who != board.mover_id:
            raise Refusal(f"{board.fighter(who).name} is standing in {name(square)}. Stop beside him.")


def walk(board: Board, action: Move) -> Walk:
    mover = board.mover
    if not mover.points:
        raise Refusal(f"{mover.name} has no movement points left.")
    path = [board.squares[mover.id]]
    for waypoint in action.waypoints:
        if not action.as_far_as_possible:
            _check_free(board, waypoint)
        routes = safe_routes(board, mover, path[-1], action.waypoints, waypoint)
        if action.as_far_as_possible and waypoint not in routes.cost:
            path += routes.to(min(routes.cost, key=lambda square: steps_between(square, waypoint)))
        elif waypoint not in routes.cost:
            raise Refusal(
                f"There is no safe way to {name(waypoint)}. To wade through acid, give each acid square as a "
                "waypoint. To jump it, use ",
                Command("do", "what:jump"),
                " with the square to land on.",
            )
        else:
            path += routes.to(waypoint)
    steps = path[1:]
    if not steps:
        raise Refusal(f"{mover.name} is at {name(path[0])}, and can get no nearer.")
    if len(steps) > mover.points and not action.as_far_as_possible:
        raise Refusal(
            f"That is {counted(len(steps), 'step')}, and {mover.name} has {counted(mover.points, 'point')}. "
            f"On the way he can reach {name(steps[mover.points - 1])}."
        )
    return Walk(squares=steps[: mover.points])


def jump(board: Board, action: Jump) -> Walk:
    mover = board.mover
    start = board.squares[mover.id]
    _check_free(board, action.to)
    if action.to not in board.level.jumps(start, mover.profile.speed):
        raise Refusal(
            f"A jump goes straight along a row or column, up to {counted(mover.profile.speed, 'square')} for "
            f"{mover.name}, and through no wall or door."
        )
    if (cost := JUMP_COST * steps_between(start, action.to)) > mover.points:
        raise Refusal(f"That jump costs {cost} points, and {mover.name} has {mover.points}.")
    return Walk(squares=[action.to], cost=cost)


def landmarks(board: Board) -> dict[str, list[Cell]]:
    """What `nearest …` can name."""
    level, mover = board.level, board.mover
    found = {deck: [s for s in level.marked(mark) if s not in board.tried] for mark, deck in DECKS.items()}
    found["dropped weapon"] = [remains.square for remains in board.remains if remains.weapons and remains.square]
    found["blood"] = [remains.square for remains in board.remains if remains.blood and remains.square]
    found["teleporter"] = list(level.far_end)
    enemies = [board.squares[enemy.id] for enemy in board.enemies(mover)]
    found["enemy"] = [(x + dx, y + dy) for x, y in enemies for dx, dy in DIRECTIONS.values()]
    return found


def nearest(board: Board, what: str) -> Cell:
    mover = board.mover
    start, wanted = board.squares[mover.id], set(landmarks(board)[what])
    if start in wanted and what in _THERE_ALREADY:
        raise Refusal(f"{mover.name} is ", *_THERE_ALREADY[what])
    for square in safe_routes(board, mover, start).cost:
        if square in wanted and square != start:
            return square
    raise Refusal(f"There is no {what} that {mover.name} has a safe way to.")
