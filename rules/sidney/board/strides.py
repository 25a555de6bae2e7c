"""Where one figure ends his part in a move, and which way he faces."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby
from typing import NamedTuple

from rules.refusal import Refusal
from rules.sidney.board import cover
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
    on_the_ground,
)
from rules.sidney.state import Figure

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
        raise Refusal(f"{figure.label} has no stairs {way} where he is.")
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


def facing_of(street: Street, enemies: frozenset[Spot], here: Spot, ordered: str | None) -> str:
    """Gives the facing that was ordered, or else the best."""
    if ordered is None or ordered == AT_THE_ENEMY:
        return best_facing(street, enemies, here)
    return ordered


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


def stride_of(reach: Reach, action: Move, taken: set[Spot], *, alone: bool) -> Stride:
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
