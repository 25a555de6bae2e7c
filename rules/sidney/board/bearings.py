"""Saying where figures went without naming a square."""

from collections.abc import Sequence

from rules.sidney.board.aiming import towards
from rules.sidney.board.street import COMPASS_WORDS, DOOR, OPENINGS, Spot, Street, floor_of


def described(street: Street, ways: Sequence[tuple[Spot, Spot]]) -> str:
    """Puts some figures' starts and ends into words, such as `into Rising Sun` or `north-east`.

    It gives nothing if they part company.
    """
    phrases = {_phrase(street, start, end) for start, end in ways if start != end}
    if len(phrases) == 1:
        return phrases.pop()
    buildings = {street.building(end) for _, end in ways}
    if buildings == {None}:
        starts, ends = (_sum_of(spots) for spots in zip(*ways, strict=True))
        return COMPASS_WORDS[towards(starts, ends)] if starts != ends else ""
    return f"to {buildings.pop()}" if len(buildings) == 1 else ""


def _sum_of(spots: Sequence[Spot]) -> Spot:
    """Adds spots up. The bearing between two sums is that between the two groups' centres."""
    return sum(x for x, _, _ in spots), sum(y for _, y, _ in spots), 1


def _phrase(street: Street, start: Spot, end: Spot) -> str:
    left, building = street.building(start), street.building(end)
    if building is None:
        return f"out of {left}" if left else COMPASS_WORDS[towards(start, end)]
    if building != left:
        return f"into {building}"
    if floor_of(end) != floor_of(start):
        return f"{'upstairs' if floor_of(end) > floor_of(start) else 'downstairs'} in {building}"
    if street.mark(end) in OPENINGS:
        is_a_door = street.mark(end) == DOOR and floor_of(end) == 1
        return f"to a {'door' if is_a_door else 'window'} of {building}"
    return f"within {building}"
