"""Which squares give cover from where the enemy now stands."""

from collections.abc import Iterable, Iterator
from itertools import islice

from rules.sidney.board.aiming import apart, nearest_first, nearest_seen
from rules.sidney.board.memory import MAPS, POSITIONS
from rules.sidney.board.reach import Reach
from rules.sidney.board.street import CLUTTER, FACINGS, LOW_WALL, STRAIGHT, Spot, Street, floor_of
from rules.sidney.firing import Cover

WORTH = 1500
"""How much ground a figure who falls short gives up to end in cover."""
_BEHIND_IS_WORTH = 3 * STRAIGHT
"""How much ground a figure who finds no post gives up to stay off the enemy's side of the cover."""
_OBSTACLES = (LOW_WALL, CLUTTER)
_PLACE_REACHES = 3**2
"""How far along a wall or a row of carts a named place runs. It is squared, as `apart` is."""
_ENEMIES_WEIGHED = 6
"""How many of the nearest enemies count when one post is compared with another."""
_POSTS_TRIED = 8
"""How many of the posts nearest as the crow flies a figure chooses between, when none is within his move."""


def _around(street: Street, spot: Spot) -> Iterator[Spot]:
    """Gives the squares that touch a spot, and are on the same floor of the same building or also outdoors."""
    x, y, floor = spot
    for dx, dy in FACINGS.values():
        other = (x + dx, y + dy, floor)
        if other in street.steps and street.building(other) == street.building(spot):
            yield other


def _on_or_behind(street: Street, obstacles: Iterable[Spot]) -> frozenset[Spot]:
    return street.spots.intersection(spot for part in obstacles for spot in (part, *_around(street, part)))


@MAPS.remembered
def possible_posts(street: Street, burning: frozenset[str]) -> frozenset[Spot]:
    """Gives the spots that are cover from some direction, and are not in a fire."""
    obstacles = [spot for spot in street.steps if street.mark(spot) in _OBSTACLES]
    spots = street.sheltered | _on_or_behind(street, obstacles)
    return frozenset(spot for spot in spots if street.building(spot) not in burning)


@MAPS.remembered
def posts_round(street: Street, place: Spot) -> frozenset[Spot]:
    """Gives the spots on every side of the low wall or carts that a place marks. There are none if it marks neither."""
    if street.mark(place) == CLUTTER:
        obstacle = [place]
    else:
        beside = [spot for spot in _around(street, place) if apart(place, spot) == 1]
        obstacle = [spot for spot in beside if street.mark(spot) == LOW_WALL]
    for part in obstacle:  # the list grows as it is read
        for spot in _around(street, part):
            if spot not in obstacle and street.mark(spot) == street.mark(part) and apart(place, spot) <= _PLACE_REACHES:
                obstacle.append(spot)
    return _on_or_behind(street, obstacle)


def is_covered(street: Street, enemies: frozenset[Spot], spot: Spot) -> bool:
    """Says whether a figure there would have cover from the nearest enemy in sight.

    Out of everyone's sight, he must be indoors or have something between him and the nearest.
    """
    if not enemies:
        return spot in street.sheltered
    nearest, seen = nearest_seen(street, spot, enemies)
    if seen:
        sight = street.sight(nearest, spot)
        return sight is not None and sight.cover is not Cover.NONE
    return bool(street.building(spot)) or street.shields(spot, nearest)


@POSITIONS.remembered
def posts_at(street: Street, enemies: frozenset[Spot], place: Spot) -> frozenset[Spot]:
    """Gives the spots at a named place that are on its side away from the enemy."""
    return frozenset(spot for spot in posts_round(street, place) - enemies if is_covered(street, enemies, spot))


def nearest_posts(reach: Reach, taken: set[Spot]) -> frozenset[Spot]:
    """Gives a few free spots to head for, at ground level and just beyond a figure's move.

    It traces no lines of sight, which are slow, and may have changed by the time that he gets there.
    """
    street = reach.street

    def is_promising(spot: Spot) -> bool:
        if floor_of(spot) > 1 or spot in taken or spot in reach.costs:
            return False
        if street.building(spot) or not reach.enemies:
            return True
        _, enemy = next(nearest_first(spot, reach.enemies))
        return street.shields(spot, enemy)

    by_distance = (spot for _, spot in nearest_first(reach.start, possible_posts(street, reach.board.burning)))
    return frozenset(islice(filter(is_promising, by_distance), _POSTS_TRIED))


def weakness(street: Street, enemies: frozenset[Spot], spot: Spot) -> tuple[int, bool, bool]:
    """Ranks a post, lowest best: by the near enemies who see it in the open, its help to morale, and its kind."""
    near = islice(nearest_first(spot, enemies), _ENEMIES_WEIGHED)
    covers = [sight.cover for _, enemy in near if (sight := street.sight(enemy, spot))]
    return covers.count(Cover.NONE), spot not in street.sheltered, Cover.LIGHT in covers


def is_in_front(street: Street, enemies: frozenset[Spot], posts: frozenset[Spot], spot: Spot) -> bool:
    """Says whether a spot is on the enemy's side of the nearest of `posts`."""
    post = min(posts, key=lambda post: (apart(spot, post), post))
    enemy, _ = nearest_seen(street, post, enemies)
    return apart(spot, enemy) < apart(post, enemy)


def short_of(reach: Reach, posts: frozenset[Spot], ends: list[Spot]) -> Spot:
    """Picks where to wait for posts that are full or too far: near them, behind them, and in other cover if it can."""
    if not posts:
        return ends[0]
    street, enemies = reach.street, reach.enemies
    distance = street.distances_to(posts, reach.barred)
    if reach.start not in distance:  # no way round, so up to whatever bars it
        distance = street.distances_to(posts)
    other_cover = possible_posts(street, reach.board.burning)

    def shortfall(spot: Spot) -> int:
        holds_him_back = spot == reach.start and distance.get(spot) > _BEHIND_IS_WORTH
        if spot in other_cover and not holds_him_back and is_covered(street, enemies, spot):
            return distance.get(spot) - WORTH
        if is_in_front(street, enemies, posts, spot):
            return distance.get(spot) + _BEHIND_IS_WORTH
        return distance.get(spot)

    furthest = min(map(distance.get, ends)) + WORTH + _BEHIND_IS_WORTH
    return min((spot for spot in ends if distance.get(spot) <= furthest), key=shortfall)
