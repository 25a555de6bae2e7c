"""Finding the mover's way. It uses only what everyone can see."""

from collections.abc import Collection, Iterator
from enum import StrEnum, auto

from rules.frag.board.actions import Jump, Move
from rules.frag.board.level import ACID, DECKS, DIRECTIONS, WALL, WINDOW, beyond
from rules.frag.board.state import Board, Walk
from rules.frag.fighter import Fighter
from rules.grids.cells import Cell, name
from rules.grids.paths import Routes
from rules.grids.squares import steps_between
from rules.refusal import Refusal
from rules.text.english import counted
from rules.text.spans import Command, TextSpan

STEP = 1000
"""A step outweighs any number of the tie-breaks below."""
_IN_DANGER = 2
_NO_POWER_UP = 1
JUMP_COST = 2
"""Movement points for each square jumped."""


class Landmark(StrEnum):
    """What `nearest …` can name."""

    WEAPON = auto()
    GADGET = auto()
    DROPPED_WEAPON = auto()
    BLOOD = auto()
    TELEPORTER = auto()
    ENEMY = auto()


LANDMARK_WORDS = {
    Landmark.WEAPON: "weapon",
    Landmark.GADGET: "gadget",
    Landmark.DROPPED_WEAPON: "dropped weapon",
    Landmark.BLOOD: "blood",
    Landmark.TELEPORTER: "teleporter",
    Landmark.ENEMY: "enemy",
}
"""What a player types for each."""
_THERE_ALREADY: dict[Landmark, tuple[TextSpan, ...]] = {
    Landmark.ENEMY: ("beside an enemy already. To go for another, give their name.",),
    Landmark.BLOOD: ("standing on blood. To take it: ", Command("do", "what:take blood")),
    Landmark.DROPPED_WEAPON: ("standing on a dropped weapon. To take it: ", Command("do", "what:pick up")),
}
"""Power-ups and teleporters work only by moving, so from one of those he goes on to the next."""


def safe_routes(
    board: Board,
    fighter: Fighter,
    start: Cell,
    wading: Collection[Cell] = (),
    until: Collection[Cell] = (),
    most: int | None = None,
) -> Routes[Cell]:
    """Finds the shortest ways from `start`, of at most `most` steps, round fighters and any acid not in `wading`.

    Of equally short ways, it takes the one that campers see least and that crosses power-ups. It stops at the
    first square of `until` that it reaches.
    """
    level = board.level
    danger = board.danger(fighter)
    occupied = {square for who, square in board.squares.items() if who != fighter.id}

    def exits(square: Cell) -> Iterator[tuple[Cell, int]]:
        for onward in level.exits[square]:
            mark = level.at[onward]
            if onward in occupied or (mark == ACID and onward not in wading):
                continue
            cost = STEP
            if onward in danger:
                cost += _IN_DANGER
            if mark not in DECKS:
                cost += _NO_POWER_UP
            yield onward, cost

    highest_cost = None if most is None else (most + 1) * STEP - 1
    return Routes([start], exits, highest_cost, until_any=until)


def walk(board: Board, action: Move) -> Walk:
    """Plans the mover's way through the waypoints. Refuses a move that he cannot make."""
    mover = board.mover
    if not mover.points:
        raise Refusal(f"{mover.name} has no movement points left.")
    start = board.squares[mover.id]
    path = [start]
    for waypoint in action.waypoints:
        path += _leg(board, action, path[-1], waypoint)
    steps = path[1:]
    if not steps:
        raise Refusal(f"{mover.name} is at {name(start)}, and can get no nearer.")
    affordable = steps[: mover.points]
    if len(steps) > mover.points and not action.as_far_as_possible:
        raise Refusal(
            f"That is {counted(len(steps), 'step')}, and {mover.name} has {counted(mover.points, 'point')}. "
            f"On the way, they can reach {name(affordable[-1])}."
        )
    return Walk(squares=affordable)


def _leg(board: Board, action: Move, start: Cell, waypoint: Cell) -> list[Cell]:
    """Gives the steps from `start` to one waypoint, or as near to it as he can get if the move allows that."""
    if not action.as_far_as_possible:
        _check_free(board, waypoint)
    routes = safe_routes(board, board.mover, start, wading=action.waypoints, until=[waypoint])
    if waypoint in routes.cost:
        return routes.to(waypoint)
    if action.as_far_as_possible:
        closest = min(routes.cost, key=lambda square: steps_between(square, waypoint))
        return routes.to(closest)
    raise Refusal(
        f"There is no safe way to {name(waypoint)}. To wade through acid, give each acid square as a "
        "waypoint. To jump it, use ",
        Command("do", "what:jump"),
        " with the square to land on.",
    )


def jump(board: Board, action: Jump) -> Walk:
    """Plans a jump, as a walk of one costly square. Refuses one that the mover cannot make."""
    mover = board.mover
    start = board.squares[mover.id]
    _check_free(board, action.to)
    if action.to not in board.level.jumps(start, mover.speed):
        raise Refusal(
            f"A jump goes straight along a row or column, up to {counted(mover.speed, 'square')} for "
            f"{mover.name}, and through no wall or door."
        )
    cost = JUMP_COST * steps_between(start, action.to)
    if cost > mover.points:
        raise Refusal(f"That jump costs {cost} points, and {mover.name} has {mover.points}.")
    return Walk(squares=[action.to], cost=cost)


def _check_free(board: Board, square: Cell) -> None:
    mark = board.level.at[square]
    if mark == WALL:
        raise Refusal(f"{name(square)} is a wall.")
    if mark == WINDOW:
        raise Refusal(f"{name(square)} is a window.")
    for who, occupied in board.squares.items():
        if occupied == square and who != board.mover_id:
            raise Refusal(f"{board.fighter(who).name} is standing in {name(square)}. Pick a square next to it.")


def landmarks(board: Board) -> dict[Landmark, list[Cell]]:
    """Gives the squares in which the mover would have reached each kind of landmark."""
    level = board.level
    beside_enemies = []
    for enemy in board.enemies(board.mover):
        beside_enemies += [beyond(board.squares[enemy.id], way) for way in DIRECTIONS.values()]
    return {
        Landmark.WEAPON: [square for square in level.marked("W") if square not in board.tried],
        Landmark.GADGET: [square for square in level.marked("G") if square not in board.tried],
        Landmark.DROPPED_WEAPON: [remains.square for remains in board.remains if remains.weapons and remains.square],
        Landmark.BLOOD: [remains.square for remains in board.remains if remains.blood and remains.square],
        Landmark.TELEPORTER: list(level.far_end),
        Landmark.ENEMY: beside_enemies,
    }


def nearest(board: Board, landmark: Landmark) -> Cell:
    """Finds the nearest such landmark that the mover has a safe way to. Refuses if there is none."""
    mover = board.mover
    start = board.squares[mover.id]
    wanted = set(landmarks(board)[landmark])
    if start in wanted and landmark in _THERE_ALREADY:
        raise Refusal(f"{mover.name} is ", *_THERE_ALREADY[landmark])
    wanted.discard(start)
    if wanted:
        last = next(reversed(safe_routes(board, mover, start, until=wanted).cost))
        if last in wanted:
            return last
    raise Refusal(f"There is no {LANDMARK_WORDS[landmark]} that {mover.name} has a safe way to.")


def within_reach(board: Board) -> Iterator[Landmark]:
    """Yields the landmarks that `nearest` would find, for the cost of one search."""
    start = board.squares[board.mover_id]
    reached = safe_routes(board, board.mover, start).cost
    for landmark, squares in landmarks(board).items():
        there_already = start in squares and landmark in _THERE_ALREADY
        if not there_already and any(square in reached and square != start for square in squares):
            yield landmark
