"""Walking distances, searched only as far as they are asked for."""

import heapq
from collections.abc import Iterator, Mapping, Sequence

from rules.sidney.board.memory import Memory

_Spot = tuple[int, int, int]

Steps = Mapping[_Spot, Sequence[tuple[_Spot, int]]]
"""From each spot, the next ones, each with the length of that step."""

NO_WAY = 10**9
"""The distance to a square that cannot be reached."""

_BATCH = 64
"""How many spots the search takes at a time."""


class Distances:
    """The walk from each spot to the nearest goal. A barred spot may be left but not crossed.

    It grows as it is asked about, and charges that to the `memory` that keeps it.
    """

    def __init__(self, steps: Steps, goals: frozenset[_Spot], barred: frozenset[_Spot], memory: Memory) -> None:
        self._memory = memory
        self._steps = steps
        self._closed = barred - goals
        self._frontier = sorted((0, goal) for goal in goals)
        self._best_yet = dict.fromkeys(goals, 0)
        self._found: dict[_Spot, int] = {}
        self._nearest_first: list[_Spot] = []
        self._memory.charge(2 * (len(goals) + len(barred)))

    def get(self, spot: _Spot, default: int = NO_WAY) -> int:
        """Gives the distance from `spot`, or `default` if it has no way to a goal."""
        while spot not in self._found:
            if not self._frontier:
                return default
            self._search_on()
        return self._found[spot]

    def __contains__(self, spot: _Spot) -> bool:
        return self.get(spot) != NO_WAY

    def __iter__(self) -> Iterator[_Spot]:
        """Gives the spots that have a way to a goal, nearest first. Ties fall in the order of the spots."""
        given = 0
        while given < len(self._nearest_first) or self._frontier:
            if given == len(self._nearest_first):
                self._search_on()
                continue
            yield self._nearest_first[given]
            given += 1

    def _search_on(self) -> None:
        frontier, best_yet, found = self._frontier, self._best_yet, self._found
        enough = len(found) + _BATCH
        while frontier and len(found) < enough:
            distance, spot = heapq.heappop(frontier)
            if spot in found:
                continue
            found[spot] = distance
            self._nearest_first.append(spot)
            if spot in self._closed:
                continue
            for onward, length in self._steps[spot]:
                if distance + length < best_yet.get(onward, NO_WAY):
                    best_yet[onward] = distance + length
                    heapq.heappush(frontier, (distance + length, onward))
        self._memory.charge(2 * _BATCH)
