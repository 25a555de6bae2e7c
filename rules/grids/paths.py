"""Cheapest paths."""

import heapq
from collections.abc import Callable, Container, Iterable
from typing import Generic, TypeVar

P = TypeVar("P", tuple[int, int], tuple[int, int, int])


class Routes(Generic[P]):
    """Everywhere that can be reached from some starts, and how. Ties always fall the same way."""

    def __init__(
        self,
        starts: Iterable[P],
        exits: Callable[[P], Iterable[tuple[P, int]]],
        most: int | None = None,
        until: P | None = None,
        until_any: Container[P] = (),
    ) -> None:
        self.cost: dict[P, int] = {}
        """In order, cheapest first."""
        self._before: dict[P, P] = {}
        best = dict.fromkeys(starts, 0)
        frontier = sorted((0, start) for start in best)
        while frontier:
            cost, place = heapq.heappop(frontier)
            if place in self.cost:
                continue
            self.cost[place] = cost
            if place == until or place in until_any:
                break
            for onward, step in exits(place):
                total = cost + step
                if (most is None or total <= most) and total < best.get(onward, total + 1):
                    best[onward], self._before[onward] = total, place
                    heapq.heappush(frontier, (total, onward))

    def to(self, place: P) -> list[P]:
        """Gives the places entered on the way, ending with `place`."""
        path = []
        while place in self._before:
            path.append(place)
            place = self._before[place]
        return path[::-1]
