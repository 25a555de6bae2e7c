"""Carrying out a move order as a sensible player would push the figures."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from rules.events import Event
from rules.refusal import Refusal
from rules.sidney import burning, turns
from rules.sidney.board.actions import AT_THE_ENEMY, Move
from rules.sidney.board.aiming import apart, nearest_seen, towards
from rules.sidney.board.reach import Reach
from rules.sidney.board.state import Board
from rules.sidney.board.street import OPENINGS, STAIRS, STRAIGHT, Spot, Street, spot_name
from rules.sidney.events import March, Marched
from rules.sidney.morale import Markers
from rules.sidney.state import Fate, Figure
from rules.sidney.volleys import able, check_may_move
from rules.text.names import runs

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
            return street.outdoors
        case "off":
            return street.exits
        case "cover":
            return street.cover_outside(board.burning)
        case "enemy":
            return board.held_by(board.unit(figure.id).side.enemy)
    return frozenset([here])


def post_score(street: Street, enemies: Iterable[Spot], spot: Spot) -> tuple[bool, bool, bool, int]:
    """Among squares that all do, lower is better: in cover, at a window, with an enemy in sight, off the stairs."""
    nearest, seen = nearest_seen(street, spot, enemies)
    at_window = street.mark(spot) in OPENINGS
    return spot not in street.sheltered, not at_window, not seen or street.mark(spot) == STAIRS, apart(spot, nearest)


def best_facing(street: Street, enemies: Iterable[Spot], here: Spot) -> str:
    """At the nearest enemy in sight, or out of his window, or else at the nearest."""
    nearest, seen = nearest_seen(street, here, enemies)
    if seen:
        return towards(here, nearest)
    ground = (*here[:2], 1)
    outside = [spot for spot, _ in street.steps[ground] if not street.building(spot)] if street.building(here) else []
    return towards(here, outside[0] if outside else nearest)


def _facing(street: Street, enemies: Iterable[Spot], here: Spot, ordered: str | None) -> str:
    return ordered if ordered and ordered != AT_THE_ENEMY else best_facing(street, enemies, here)


def _check(board: Board, action: Move, figure: Figure) -> None:
    unit = board.unit(figure.id)
    if unit.routing:
        raise Refusal(f"{unit.name} is routing, so I move it.")
    if unit.markers and action.way == "enemy":
        raise Refusal(f"{unit.name} is {unit.markers.word}, and may not advance towards the enemy.")
    check_may_move(board, figure)
    burning.check_may_enter(
        board, figure, action.building or (board.street.building(action.spot) if action.spot else None)
    )
    if not goals(board, action, figure):
        goal = {"off": "an exit", "enemy": "the enemy"}.get(action.goal, action.goal)
        raise Refusal(f"This map has nowhere that counts as {goal}.")


def _last_leg(reach: Reach, via: Iterable[Spot], ends: list[Spot]) -> tuple[Spot | None, list[Spot]]:
    """The first waypoint that is too far, if any, and where he could end after passing those before it."""
    here, left, too_far = reach.start, reach.allowance, None
    for waypoint in via:
        leg = reach.street.distances_to(frozenset([waypoint]), reach.barred).get(here, _FAR)
        if leg > left or waypoint not in reach.costs:
            too_far = waypoint
            break
        here, left = waypoint, left - leg
    if here == reach.start:
        return too_far, ends
    onward = reach.street.distances_to(frozenset([here]), reach.barred)
    return too_far, [spot for spot in ends if onward.get(spot, _FAR) <= left] or ends


def _stride(reach: Reach, action: Move, taken: set[Spot], *, alone: bool) -> Stride:
    board, figure = reach.board, reach.figure
    too_far, ends = _last_leg(reach, action.via, reach.ends(taken))
    wanted = frozenset([too_far]) if too_far else goals(board, action, figure)
    if not too_far and (there := [spot for spot in ends if spot in wanted]):
        if action.way in ("outside", "cover") and reach.start in there:
            there = [reach.start]
        elif action.way in ("outside", "cover"):
            there = [spot for spot in there if reach.costs[spot] <= reach.costs[there[0]] + 2 * STRAIGHT]
        elif action.way == "down":  # in a fire, by the way out and not at the windows
            nearest = min(map(reach.way_out, there))
            there = [spot for spot in there if reach.way_out(spot) == nearest]
        return Stride(figure, min(there, key=partial(post_score, reach.street, reach.enemies)), True)
    distance = reach.street.distances_to(wanted, reach.barred)
    if reach.start not in distance:  # no way round, so up to whatever bars it
        distance = reach.street.distances_to(wanted)
    bonus = 0 if alone or action.way in ("off", "outside") else _COVER_IS_WORTH
    sheltered = board.street.sheltered
    best = min(ends, key=lambda spot: distance.get(spot, _FAR) - bonus * (spot in sheltered and spot != reach.start))
    in_the_crowd = not alone and action.spot in wanted and distance.get(best, _FAR) <= 3 * STRAIGHT
    return Stride(figure, best, in_the_crowd)


def _place_in_line(board: Board, action: Move, figure: Figure) -> int:
    """Those nearest go first, except at the stairs, where the furthest need the landing most."""
    street, here, wanted = board.street, board.spots[figure.id], goals(board, action, figure)
    if here in wanted:  # turning on the spot must not search the whole map for each figure
        return 0
    distance = street.distances_to(wanted).get(here, _FAR)
    if figure.building and all(spot[2] != here[2] for spot in wanted):
        walk = street.to_stairs(here)
        return distance - 2 * walk * (walk <= board.allowance(figure))
    return distance


def plan(board: Board, action: Move, reaches: dict[str, Reach] | None = None) -> list[Stride]:
    """Whoever would stay as he is keeps his move."""
    reaches = {} if reaches is None else reaches
    if action.way == "off":
        turns.check_may_escape(board)
    figures = able(board.on_table(action.who), partial(_check, board, action))
    figures.sort(key=partial(_place_in_line, board, action))
    taken, enemies, strides = board.occupied, board.held_by(board.side.enemy), []
    for figure in figures:
        reach = reaches[figure.id] = reaches.get(figure.id) or Reach(board, figure, enemies)
        stride = _stride(reach, action, taken, alone=len(figures) == 1)
        leaves = action.way == "off" and stride.arrived
        turns_round = (
            action.face and _facing(board.street, enemies, reach.start, action.face) != board.facings[figure.id]
        )
        if leaves or stride.to != reach.start or turns_round:
            strides.append(stride)
            taken.discard(reach.start)
            taken.update(() if leaves else [stride.to])
    if not strides:
        unit = board.unit(figures[0].id)
        if not action.goal:
            raise Refusal(f"That would not turn {runs(f.id for f in figures)}: facing that way already.")
        if unit.markers:
            rule = "must move away from" if unit.markers is Markers.RETIRING else "may not end nearer to"
            raise Refusal(
                f"{unit.name} is {unit.markers.word}, and {rule} its nearest enemy. That would not take it anywhere."
            )
        raise Refusal(f"That would not move {runs(f.id for f in figures)}: there already, or the way is blocked.")
    return strides


def settle(board: Board, strides: Iterable[Stride], enemies: frozenset[Spot], face: str | None = None) -> None:
    for figure, spot, _ in strides:
        board.place(figure, spot)
        board.facings[figure.id] = _facing(board.street, enemies, spot, face)


def marched(board: Board, strides: list[Stride], how: March, to: str = "") -> Event:
    ends = sorted((s.figure.id, f"{spot_name(s.to)} {board.facings[s.figure.id]}") for s in strides)
    short = runs(stride.figure.id for stride in strides if not stride.arrived)
    return Marched(who=board.called(s.figure for s in strides), how=how, to=to, ends=tuple(ends), short=short)


def move(board: Board, action: Move) -> Iterator[Event]:
    strides = plan(board, action)
    stayed = all(stride.to == board.spots[stride.figure.id] for stride in strides)
    settle(board, strides, board.held_by(board.side.enemy), action.face)
    for stride in strides:
        stride.figure.moved = True
    leaving = [stride.figure for stride in strides if stride.arrived and action.way == "off"]
    if staying := [stride for stride in strides if not (stride.arrived and leaving)]:
        yield marched(board, staying, March.TURNED) if stayed else marched(board, staying, March.MOVED, action.goal)
    if leaving:
        yield turns.leave(board, leaving, Fate.ESCAPED)


def fall_back(board: Board, markers: Markers) -> Iterator[Event]:
    """Moves the side's routers as its turn begins, or those retiring who have not moved as it ends."""
    enemies = board.held_by(board.side.enemy)
    for unit in [unit for unit in board.units_of(board.side) if unit.markers is markers]:
        strides, fled, cornered = [], [], []
        for figure in unit.standing:
            if figure.moved or (figure.fired and not unit.kind.moves_and_fires):
                continue
            reach = Reach(board, figure, enemies)
            spot = reach.furthest_from_the_enemy(board.occupied)
            figure.moved = True
            if unit.routing and reach.is_further_off_the_table(spot or reach.start):
                fled.append(figure)
            elif spot:
                settle(board, [stride := Stride(figure, spot, True)], enemies)
                strides.append(stride)
            elif unit.routing and reach.enemies:
                cornered.append(figure)
        if strides:
            yield marched(board, strides, March.ROUTED if unit.routing else March.RETIRED)
        yield from (
            turns.leave(board, part, fate) for part, fate in ((fled, Fate.FLED), (cornered, Fate.CAPTURED)) if part
        )
