"""Carrying out a move order as a sensible player would push the figures."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby

from rules.events import Event
from rules.grids.cells import Cell
from rules.grids.traces import Leg
from rules.refusal import Refusal
from rules.sidney import burning, turns
from rules.sidney.board import bearings
from rules.sidney.board.actions import Move, Way
from rules.sidney.board.reach import Reach
from rules.sidney.board.state import Board
from rules.sidney.board.street import (
    Spot,
    cell_of,
    floor_of,
    spot_name,
)
from rules.sidney.board.strides import Stride, facing_of, goals, stride_of
from rules.sidney.events import March, Marched
from rules.sidney.morale import Markers
from rules.sidney.state import Fate, Figure, ids_of, named_in
from rules.sidney.volleys import able, check_may_move
from rules.text.names import runs


def _check_may_go(board: Board, action: Move, figure: Figure) -> None:
    unit = board.unit(figure.id)
    if unit.routing:
        raise Refusal(f"{unit.name} cannot take orders while routing: I move routers myself.")
    if unit.markers and action.way is Way.ENEMY:
        raise Refusal(f"{unit.name} may not advance towards the enemy while {unit.markers.word}.")
    check_may_move(board, figure)
    building = board.street.building(action.spot) if action.spot else action.building
    burning.check_may_enter(board, figure, building)
    check_has_a_goal(board, action, figure)


def check_has_a_goal(board: Board, action: Move, figure: Figure) -> None:
    """Refuses if no spot on the map would fulfil the order."""
    if not goals(board, action, figure):
        if action.takes_cover and action.spot:
            square = spot_name(action.spot)
            raise Refusal(f"There is no cover from the enemy at {action.goal}. To go there anyway, use to:{square}.")
        goal = {"off": "an exit", "enemy": "the enemy"}.get(action.goal, action.goal)
        raise Refusal(f"This map has nowhere that counts as {goal}.")


def _place_in_line(board: Board, action: Move, figure: Figure) -> int:
    """Ranks who moves first: the nearest, except at the stairs, where the furthest need the landing most."""
    here = board.spots[figure.id]
    wanted = goals(board, action, figure)
    if here in wanted:  # turning on the spot must not search the whole map for each figure
        return 0
    distance = board.street.distances_to(wanted).get(here)
    changes_floor = figure.building and all(floor_of(spot) != floor_of(here) for spot in wanted)
    if changes_floor:
        walk = board.street.to_stairs(here)
        if walk <= board.allowance(figure):
            return distance - 2 * walk
    return distance


class Scene:
    """The board as the side to move finds it. Plans for one position share it, and so each figure's reach."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.enemies = board.held_by(board.side.enemy)
        self.taken = board.spots_of(board.standing(board.side)) | self.enemies
        self._reaches: dict[str, Reach] = {}

    def reach(self, figure: Figure) -> Reach:
        if figure.id not in self._reaches:
            self._reaches[figure.id] = Reach(self.board, figure, self.enemies)
        return self._reaches[figure.id]


def _movers(board: Board, action: Move) -> list[Figure]:
    if action.way is Way.OFF:
        turns.check_may_escape(board)
    return able(board.on_table(action.who), partial(_check_may_go, board, action))


def _strides(scene: Scene, action: Move, figures: list[Figure]) -> Iterator[Stride]:
    """Moves the figures in turn. Whoever would stay as he is gets no stride, unless he is left without cover."""
    taken = set(scene.taken)
    for figure in figures:
        reach = scene.reach(figure)
        stride = stride_of(reach, action, taken, alone=len(figures) == 1)
        if spends_his_move(scene, action, stride):
            yield stride
            taken.discard(reach.start)
            if not escapes(action, stride):
                taken.add(stride.to)
        elif action.takes_cover and not stride.arrived:
            yield stride


def spends_his_move(scene: Scene, action: Move, stride: Stride) -> bool:
    """Says whether a figure would escape, change his square, or turn."""
    board, who = scene.board, stride.figure.id
    if escapes(action, stride) or stride.to != board.spots[who]:
        return True
    return bool(action.face) and facing_of(board.street, scene.enemies, stride.to, action.face) != board.facings[who]


def plan(scene: Scene, action: Move) -> list[Stride]:
    """Works out where each figure would end, and changes nothing on the board."""
    figures = _movers(scene.board, action)
    figures.sort(key=partial(_place_in_line, scene.board, action))
    strides = list(_strides(scene, action, figures))
    if any(spends_his_move(scene, action, stride) for stride in strides):
        return strides
    if action.takes_cover:
        raise _why_nobody_takes_cover(scene.board, figures, stuck=[stride.figure for stride in strides])
    raise _why_nobody_moves(scene.board, action, figures)


def moves_anyone(scene: Scene, action: Move) -> bool:
    """Says whether `plan` would accept the order. It stops at the first figure who would move."""
    try:
        figures = _movers(scene.board, action)
    except Refusal:
        return False
    return any(spends_his_move(scene, action, stride) for stride in _strides(scene, action, figures))


def escapes(action: Move, stride: Stride) -> bool:
    return action.way is Way.OFF and stride.arrived


def _why_nobody_takes_cover(board: Board, figures: list[Figure], stuck: list[Figure]) -> Refusal:
    if not stuck:
        return Refusal(f"That would not move {runs(ids_of(figures))}: in cover there already.")
    markers = board.unit(stuck[0].id).markers
    held_back = f" while {markers.word}" if markers else ""
    return Refusal(f"There is no free cover that {runs(ids_of(stuck))} can get nearer to{held_back}.")


def _why_nobody_moves(board: Board, action: Move, figures: list[Figure]) -> Refusal:
    who = runs(ids_of(figures))
    if not action.goal:
        return Refusal(f"That would not turn {who}: facing that way already.")
    unit = board.unit(figures[0].id)
    if unit.markers:
        rule = "must move away from" if unit.markers is Markers.RETIRING else "may not end nearer to"
        return Refusal(f"That would not move {unit.name}: a {unit.markers.word} unit {rule} its nearest enemy.")
    return Refusal(f"That would not move {who}: there already, or the way is blocked.")


def settle(board: Board, strides: Iterable[Stride], enemies: frozenset[Spot], face: str | None = None) -> None:
    """Puts each figure where his stride ends, facing as ordered or else as he thinks best."""
    for figure, spot, arrived in strides:
        if not (arrived or face) and spot == board.spots[figure.id]:
            continue  # he keeps his move, so he may not turn
        board.place(figure, spot)
        board.facings[figure.id] = facing_of(board.street, enemies, spot, face)


def way_of(board: Board, figure: Figure, waypoints: Iterable[Spot]) -> tuple[Cell, ...]:
    """Gives the squares by which a figure goes from where he stands through some spots, round the enemy."""
    enemies = board.held_by(board.side.enemy)
    way = [board.spots[figure.id]]
    for waypoint in waypoints:
        way += board.street.way(way[-1], waypoint, enemies)
    return tuple(cell for cell, _ in groupby(map(cell_of, way)))


def trace(board: Board, strides: Iterable[Stride], via: Sequence[Spot] = ()) -> None:
    """Keeps for the picture the ways that figures are about to go."""
    legs = []
    for figure, spot, arrived in strides:
        cells = way_of(board, figure, [*via, spot] if arrived else [spot])
        if len(cells) > 1:
            legs.append(Leg(seat=board.side, who=figure.id, cells=cells))
    board.traces = board.traces.with_legs(legs)


def marched(board: Board, strides: list[Stride], how: March, to: str = "") -> Event:
    """Gives the event for strides that have been settled."""
    who = board.called(stride.figure for stride in strides)
    ends = sorted((figure.id, f"{spot_name(spot)} {board.facings[figure.id]}") for figure, spot, _ in strides)
    short = runs(stride.figure.id for stride in strides if not stride.arrived)
    return Marched(
        who=who, how=how, to=to, ends=tuple(ends), short=short, named=named_in(stride.figure for stride in strides)
    )


def in_words(board: Board, action: Move, strides: Sequence[Stride]) -> str:
    """Says where a move to a square is about to take its figures. Any other goal has a name of its own."""
    if action.spot is None or action.goal != spot_name(action.spot):
        return ""
    return bearings.described(board.street, [(board.spots[figure.id], spot) for figure, spot, _ in strides])


def move(board: Board, action: Move) -> Iterator[Event]:
    """Carries out a move order."""
    scene = Scene(board)
    strides = plan(scene, action)
    only_turns = all(stride.to == board.spots[stride.figure.id] for stride in strides)
    for stride in strides:
        stride.figure.moved = spends_his_move(scene, action, stride)
    where = in_words(board, action, strides)
    trace(board, strides, action.via)
    settle(board, strides, scene.enemies, action.face)
    staying = [stride for stride in strides if not escapes(action, stride)]
    escaping = [stride.figure for stride in strides if escapes(action, stride)]
    if staying and only_turns:
        yield marched(board, staying, March.TURNED)
    elif staying:
        yield marched(board, staying, March.MOVED, action.goal).but(where=where)
    if escaping:
        yield turns.leave(board, escaping, Fate.ESCAPED)
