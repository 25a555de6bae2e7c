"""Carrying out a move order as a sensible player would push the figures."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from rules.events import Event
from rules.grids.cells import Cell
from rules.grids.traces import Leg
from rules.refusal import Refusal
from rules.sidney import burning, turns
from rules.sidney.board import bearings, cover
from rules.sidney.board.actions import AT_THE_ENEMY, Move, Way
from rules.sidney.board.aiming import apart, nearest_seen, towards
from rules.sidney.board.reach import Reach
from rules.sidney.board.state import Board
from rules.sidney.board.street import (
    OPENINGS,
    STAIRS,
    STRAIGHT,
    Spot,
    Street,
    cell_of,
    floor_of,
    on_the_ground,
    spot_name,
)
from rules.sidney.events import March, Marched
from rules.sidney.morale import Markers
from rules.sidney.state import Fate, Figure, ids_of
from rules.sidney.volleys import able, check_may_move
from rules.text.names import runs

_SPREAD = 2 * STRAIGHT
"""How much further than the nearest cover, or way out, a figure goes for a better post."""
_CROWD = 3 * STRAIGHT
"""How near a square a figure must end to have arrived, when several are sent to it."""


class Stride(NamedTuple):
    """One figure's part in a move."""

    figure: Figure
    to: Spot
    arrived: bool


def goals(board: Board, action: Move, figure: Figure) -> frozenset[Spot]:
    """Gives the spots at which the figure would have done as he was ordered. For `to:cover`, they only may do."""
    street = board.street
    if action.takes_cover and action.spot:
        return cover.posts_at(street, board.held_by(board.unit(figure.id).side.enemy), action.spot)
    if action.takes_cover:
        return cover.possible_posts(street, board.burning)
    if action.spot:
        return frozenset([action.spot])
    if action.building:
        usual_floor = figure.floor if figure.building == action.building else 1
        return street.inside(action.building, action.floor or usual_floor)
    match action.way:
        case Way.UP | Way.DOWN:
            return _next_floor(board, figure, action.way)
        case Way.OUTSIDE:
            return street.outdoors
        case Way.OFF:
            return street.exits
        case Way.COVER:
            return street.cover_outside(board.burning)
        case Way.ENEMY:
            return board.held_by(board.unit(figure.id).side.enemy)
    return frozenset([board.spots[figure.id]])


def _next_floor(board: Board, figure: Figure, way: Way) -> frozenset[Spot]:
    floor = figure.floor + 1 if way is Way.UP else figure.floor - 1
    spots = board.street.inside(figure.building, floor) if figure.building else frozenset()
    if not spots:
        raise Refusal(f"{figure.id} has no stairs {way} where he is.")
    return spots


def ranked_posts(street: Street, enemies: frozenset[Spot], spots: Iterable[Spot]) -> Iterator[Spot]:
    """Ranks spots that would all do, best first. Ties keep their order.

    Cover counts most, then a door or window, then an enemy in sight from off the stairs, then being near him.
    """

    def exposure(spot: Spot) -> tuple[bool, bool]:
        return spot not in street.sheltered, street.mark(spot) not in OPENINGS

    def outlook(spot: Spot) -> tuple[bool, int]:
        nearest, seen = nearest_seen(street, spot, enemies)
        poor_lookout = not seen or street.mark(spot) == STAIRS
        return poor_lookout, apart(spot, nearest)

    # Looking for the enemy is slow, so it is done for one kind of cover at a time.
    for _, alike in groupby(sorted(spots, key=exposure), key=exposure):
        yield from sorted(alike, key=outlook)


def best_facing(street: Street, enemies: frozenset[Spot], here: Spot) -> str:
    """Gives the facing towards the nearest enemy in sight, or else out of his window, or else towards the nearest."""
    nearest, seen = nearest_seen(street, here, enemies)
    if not seen and street.building(here):
        for onward, _ in street.steps[on_the_ground(here)]:
            if not street.building(onward):
                return towards(here, onward)
    return towards(here, nearest)


def _facing(street: Street, enemies: frozenset[Spot], here: Spot, ordered: str | None) -> str:
    if ordered is None or ordered == AT_THE_ENEMY:
        return best_facing(street, enemies, here)
    return ordered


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


def _last_leg(reach: Reach, via: Iterable[Spot], ends: list[Spot]) -> tuple[Spot | None, list[Spot]]:
    """Gives the first waypoint that is too far, if any, and where he could end after passing those before it."""
    here = reach.start
    left = reach.allowance
    too_far = None
    for waypoint in via:
        leg = reach.street.distances_to(frozenset([waypoint]), reach.barred).get(here)
        if leg > left or waypoint not in reach.costs:
            too_far = waypoint
            break
        here = waypoint
        left -= leg
    if here == reach.start:
        return too_far, ends
    onward = reach.street.distances_to(frozenset([here]), reach.barred)
    still_in_reach = [spot for spot in ends if onward.get(spot) <= left]
    return too_far, still_in_reach or ends


def _stride(reach: Reach, action: Move, taken: set[Spot], *, alone: bool) -> Stride:
    """Picks where one figure ends: on the best post at his goal, or else as near it as he can get."""
    if action.takes_cover:
        return _into_cover(reach, action, taken)
    too_far, ends = _last_leg(reach, action.via, reach.ends(taken))
    if too_far:
        return _part_of_the_way(reach, action, frozenset([too_far]), ends, alone=alone)
    wanted = goals(reach.board, action, reach.figure)
    if posts := [spot for spot in ends if spot in wanted]:
        return Stride(reach.figure, _best_post(reach, action.way, posts), arrived=True)
    return _part_of_the_way(reach, action, wanted, ends, alone=alone)


def ranked_cover(street: Street, enemies: frozenset[Spot], posts: Iterable[Spot]) -> list[Spot]:
    """Ranks posts that all have cover, the safest first."""
    return sorted(ranked_posts(street, enemies, posts), key=partial(cover.weakness, street, enemies))


def _into_cover(reach: Reach, action: Move, taken: set[Spot]) -> Stride:
    """Picks a post that has cover from the enemy. A figure who is on one stays."""
    street, enemies = reach.street, reach.enemies
    ends = reach.ends(taken)
    wanted = goals(reach.board, action, reach.figure)
    has_cover = partial(cover.is_covered, street, enemies)
    candidates = [spot for spot in ends if spot in wanted]
    nearest = next(filter(has_cover, candidates), None)  # looking for the enemy is slow, so it stops at the first
    if nearest is None:
        wanted = wanted if action.spot else cover.nearest_posts(reach, taken)
        return Stride(reach.figure, cover.short_of(reach, wanted, ends), arrived=False)
    if nearest == reach.start:
        return Stride(reach.figure, nearest, arrived=True)
    if not action.spot:
        candidates = [spot for spot in candidates if reach.costs[spot] <= reach.costs[nearest] + _SPREAD]
    return Stride(reach.figure, ranked_cover(street, enemies, filter(has_cover, candidates))[0], arrived=True)


def _best_post(reach: Reach, way: Way | None, posts: list[Spot]) -> Spot:
    """Picks among spots that all fulfil the order. They come nearest first."""
    if way in (Way.OUTSIDE, Way.COVER):
        if reach.start in posts:
            return reach.start
        furthest = reach.costs[posts[0]] + _SPREAD
        posts = [spot for spot in posts if reach.costs[spot] <= furthest]
    elif way is Way.DOWN:  # in a fire, by the way out and not at the windows
        nearest = min(map(reach.way_out, posts))
        posts = [spot for spot in posts if reach.way_out(spot) == nearest]
    return next(ranked_posts(reach.street, reach.enemies, posts))


def _part_of_the_way(reach: Reach, action: Move, wanted: frozenset[Spot], ends: list[Spot], *, alone: bool) -> Stride:
    """Picks the end that is nearest to `wanted`. One of a group stops a little short for cover, unless leaving."""
    street = reach.street
    distance = street.distances_to(wanted, reach.barred)
    if reach.start not in distance:  # no way round, so up to whatever bars it
        distance = street.distances_to(wanted)
    seeks_cover = not alone and action.way not in (Way.OFF, Way.OUTSIDE)

    def shortfall(spot: Spot) -> int:
        still_to_go = distance.get(spot)
        if seeks_cover and spot in street.sheltered and spot != reach.start:
            return still_to_go - cover.WORTH
        return still_to_go

    best = min(ends, key=shortfall)
    in_the_crowd = not alone and action.spot in wanted and distance.get(best) <= _CROWD
    return Stride(reach.figure, best, arrived=in_the_crowd)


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
        stride = _stride(reach, action, taken, alone=len(figures) == 1)
        if _spends_his_move(scene, action, stride):
            yield stride
            taken.discard(reach.start)
            if not _escapes(action, stride):
                taken.add(stride.to)
        elif action.takes_cover and not stride.arrived:
            yield stride


def _spends_his_move(scene: Scene, action: Move, stride: Stride) -> bool:
    """Says whether a figure would escape, change his square, or turn."""
    board, who = scene.board, stride.figure.id
    if _escapes(action, stride) or stride.to != board.spots[who]:
        return True
    return bool(action.face) and _facing(board.street, scene.enemies, stride.to, action.face) != board.facings[who]


def plan(scene: Scene, action: Move) -> list[Stride]:
    """Works out where each figure would end, and changes nothing on the board."""
    figures = _movers(scene.board, action)
    figures.sort(key=partial(_place_in_line, scene.board, action))
    strides = list(_strides(scene, action, figures))
    if any(_spends_his_move(scene, action, stride) for stride in strides):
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
    return any(_spends_his_move(scene, action, stride) for stride in _strides(scene, action, figures))


def _escapes(action: Move, stride: Stride) -> bool:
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
        board.facings[figure.id] = _facing(board.street, enemies, spot, face)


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
    return Marched(who=who, how=how, to=to, ends=tuple(ends), short=short)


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
        stride.figure.moved = _spends_his_move(scene, action, stride)
    where = in_words(board, action, strides)
    trace(board, strides, action.via)
    settle(board, strides, scene.enemies, action.face)
    staying = [stride for stride in strides if not _escapes(action, stride)]
    escaping = [stride.figure for stride in strides if _escapes(action, stride)]
    if staying and only_turns:
        yield marched(board, staying, March.TURNED)
    elif staying:
        yield marched(board, staying, March.MOVED, action.goal).but(where=where)
    if escaping:
        yield turns.leave(board, escaping, Fate.ESCAPED)
