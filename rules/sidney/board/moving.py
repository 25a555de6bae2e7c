"""Carrying out a move order as a sensible player would push the figures."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from rules.events import Event
from rules.names import runs
from rules.refusal import Refusal
from rules.sidney import burning, turns
from rules.sidney.battle import Fate, Figure
from rules.sidney.board.actions import Move
from rules.sidney.board.aiming import apart, towards
from rules.sidney.board.reach import Reach
from rules.sidney.board.state import Board
from rules.sidney.board.street import OPENINGS, STAIRS, STRAIGHT, Spot, spot_name
from rules.sidney.events import Marched
from rules.sidney.morale import Markers
from rules.sidney.volleys import able, check_may_move

_COVER_IS_WORTH = 1500
_FAR = 10**9


class Stride(NamedTuple):
    figure: Figure
    to: Spot
    arrived: bool


def goals(board: Board, action: Move, figure: Figure) -> frozenset[Spot]:
    street, here = board.street, board.spots[figure.id]
    if action.spot:
        return frozenset([action.spot])
    if action.building:
        return street.inside(
            action.building, action.floor or (figure.floor if figure.building == action.building else 1)
        )
    match action.way:
        case "up" | "down":
            floor = figure.floor + (1 if action.way == "up" else -1)
            if not (found := street.inside(figure.building, floor) if figure.building else None):
                raise Refusal(f"{figure.id} has no stairs {action.way} where he is, at {spot_name(here)}.")
            return found
        case "outside":
            return frozenset(spot for spot in street.spots if not street.building(spot))
        case "off":
            return street.exits
        case "cover":
            return frozenset(spot for spot in street.sheltered if not board.fire_in(street.building(spot)))
        case "enemy":
            return frozenset(board.spots_of(board.enemies_of(figure)))
    return frozenset([here])


def post_score(board: Board, enemies: Iterable[Spot], spot: Spot) -> tuple[bool, bool, bool, int]:
    """Among squares that all do, lower is better: in cover, at a window, with an enemy in sight, off the stairs."""
    street = board.street
    nearest = min(((not street.sight(spot, enemy), apart(spot, enemy)) for enemy in enemies), default=(True, 0))
    at_window = street.mark(spot) in OPENINGS
    return spot not in street.sheltered, not at_window, nearest[0] or street.mark(spot) == STAIRS, nearest[1]


def best_facing(board: Board, figure: Figure) -> str:
    """At the nearest enemy in sight, or out of his window, or else at the nearest."""
    street, here = board.street, board.spots[figure.id]
    enemies = sorted(board.spots_of(board.enemies_of(figure)), key=lambda spot: (apart(here, spot), spot))
    if seen := next((enemy for enemy in enemies if street.sight(here, enemy)), None):
        return towards(here, seen)
    ground = (*here[:2], 1)
    outside = [spot for spot, _ in street.steps[ground] if not street.building(spot)] if figure.building else []
    return towards(here, (outside or enemies or [here])[0])


def _check(board: Board, action: Move, figure: Figure) -> None:
    unit = board.unit(figure.id)
    if unit.routing:
        raise Refusal(f"{unit.name} is routing, so I move it.")
    check_may_move(board, figure)
    burning.check_may_enter(
        board, figure, action.building or (board.street.building(action.spot) if action.spot else None)
    )
    if not goals(board, action, figure):
        raise Refusal(f"This map has nowhere that counts as {action.called}.")


def _stride(reach: Reach, action: Move, taken: set[Spot], *, alone: bool) -> Stride:
    board, figure = reach.board, reach.figure
    wanted, ends = goals(board, action, figure), reach.ends(taken)
    distance = board.street.distances_to(wanted)
    if there := [spot for spot in ends if spot in wanted]:
        if action.way in ("outside", "cover"):
            there = [spot for spot in there if reach.costs[spot] <= reach.costs[there[0]] + 2 * STRAIGHT]
        return Stride(figure, min(there, key=partial(post_score, board, reach.enemies)), True)
    bonus = 0 if alone or action.way in ("off", "outside") else _COVER_IS_WORTH
    sheltered = board.street.sheltered
    best = min(ends, key=lambda spot: distance.get(spot, _FAR) - bonus * (spot in sheltered and spot != reach.start))
    return Stride(figure, best, not alone and action.spot is not None and distance.get(best, _FAR) <= 3 * STRAIGHT)


def plan(board: Board, action: Move, reaches: dict[str, Reach] | None = None) -> list[Stride]:
    """Those nearest go first. Whoever would stay as he is keeps his move."""
    reaches = {} if reaches is None else reaches
    if action.way == "off":
        turns.check_may_escape(board)
    figures = able(board.on_table(action.who), partial(_check, board, action))
    figures.sort(key=lambda f: board.street.distances_to(goals(board, action, f)).get(board.spots[f.id], _FAR))
    taken, strides = board.occupied, []
    for figure in figures:
        reach = reaches.setdefault(figure.id, Reach(board, figure))
        stride = _stride(reach, action, taken, alone=len(figures) == 1)
        leaves = action.way == "off" and stride.arrived
        if leaves or stride.to != reach.start or action.face not in (None, board.facings[figure.id]):
            strides.append(stride)
            taken = taken - {reach.start} | (set() if leaves else {stride.to})
    if not strides:
        unit = board.unit(figures[0].id)
        if unit.markers and action.called:
            rule = "must move away from" if unit.markers is Markers.RETIRING else "may not end nearer to"
            raise Refusal(
                f"{unit.name} is {unit.markers.word}, and {rule} its nearest enemy. That would not take it anywhere."
            )
        raise Refusal(f"That would not move {runs(f.id for f in figures)}: there already, or the way is blocked.")
    return strides


def settle(board: Board, strides: Iterable[Stride], face: str | None = None) -> None:
    for figure, spot, _ in strides:
        board.place(figure, spot)
        board.facings[figure.id] = face or best_facing(board, figure)


def marched(board: Board, strides: list[Stride], how: str, to: str = "") -> Event:
    ends = sorted((s.figure.id, f"{spot_name(s.to)} {board.facings[s.figure.id]}") for s in strides)
    short = runs(stride.figure.id for stride in strides if not stride.arrived)
    return Marched(who=board.called(s.figure for s in strides), how=how, to=to, ends=tuple(ends), short=short)


def move(board: Board, action: Move) -> Iterator[Event]:
    strides = plan(board, action)
    settle(board, strides, action.face)
    for stride in strides:
        stride.figure.moved = True
    leaving = [stride.figure for stride in strides if stride.arrived and action.way == "off"]
    if staying := [stride for stride in strides if not (stride.arrived and leaving)]:
        yield marched(board, staying, "moved" if action.called else "turned", action.called)
    if leaving:
        yield turns.leave(board, leaving, Fate.ESCAPED)


def fall_back(board: Board, markers: Markers) -> Iterator[Event]:
    """Moves the side's routers as its turn begins, or those retiring who have not moved as it ends."""
    for unit in [unit for unit in board.units_of(board.side) if unit.markers is markers]:
        strides, fled, cornered = [], [], []
        for figure in unit.standing:
            if figure.moved or (figure.fired and not unit.kind.moves_and_fires):
                continue
            reach = Reach(board, figure)
            spot = reach.furthest_from_the_enemy(board.occupied)
            figure.moved = True
            if unit.routing and board.street.on_edge(spot or reach.start) and _has_a_step_left(reach, spot):
                fled.append(figure)
            elif spot:
                settle(board, [stride := Stride(figure, spot, True)])
                strides.append(stride)
            elif unit.routing and reach.enemies:
                cornered.append(figure)
        if strides:
            yield marched(board, strides, "routed" if unit.routing else "retired")
        yield from (
            turns.leave(board, part, fate) for part, fate in ((fled, Fate.FLED), (cornered, Fate.CAPTURED)) if part
        )


def _has_a_step_left(reach: Reach, spot: Spot | None) -> bool:
    return reach.costs[spot or reach.start] + STRAIGHT <= reach.allowance
