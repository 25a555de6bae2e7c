"""Timing things side by side."""

import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    what: str
    figure: float
    at_least: float | None = None
    at_most: float | None = None
    unit: str = "×"

    def __str__(self) -> str:
        said = f"{self.what}: {self.figure:.{0 if isinstance(self.figure, int) else 2}f}{self.unit}"
        if self.at_least is None and self.at_most is None:
            return said
        met = self.figure >= self.at_least if self.at_least is not None else self.figure <= (self.at_most or 0)
        target = f"at least {self.at_least}" if self.at_least is not None else f"at most {self.at_most}"
        return f"{said} ({target}: {'met' if met else 'MISSED'})"


def best_of(rounds: int, *jobs: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> list[float]:
    """Each job's least time. They take turns, so that a busy machine slows them alike."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(rounds):
        for job, taken in zip(jobs, times, strict=True):
            start = clock()
            job()
            taken.append(clock() - start)
    return [min(taken) for taken in times]
