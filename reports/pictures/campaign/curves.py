"""The geometry of roads, rivers and borders."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

from reports.pictures.geometry import Point

Curve = tuple[complex, ...]

_STEP = 8


def xy(point: complex) -> Point:
    return point.real, point.imag


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1


def cross(a: complex, b: complex, c: complex, d: complex) -> bool:
    """Says whether the line from `a` to `b` crosses that from `c` to `d`. Sharing an end is not crossing."""

    def turn(start: complex, end: complex, point: complex) -> float:
        return ((end - start).conjugate() * (point - start)).imag

    return turn(a, b, c) * turn(a, b, d) < -1 and turn(c, d, a) * turn(c, d, b) < -1


def bowed(a: complex, b: complex, bow: float = 0, steps: int = 0) -> Curve:
    """Gives a curve whose middle is `bow` pixels to the right of the straight way."""
    steps = steps or max(2, round(abs(b - a) / _STEP))
    aside = unit(b - a) * 4j * bow
    return tuple(a + (b - a) * t + aside * t * (1 - t) for t in (step / steps for step in range(steps + 1)))


def wandering(points: Iterable[complex], by: float) -> Curve:
    """Shifts each point by an amount that depends only on where it is, so that neighbours' borders still meet."""

    def shift(x: float, y: float) -> complex:
        across = math.sin(y / 61 + x / 173) + 0.4 * math.sin(y / 23 - x / 47 + 1)
        down = math.sin(x / 67 - y / 151 + 2) + 0.4 * math.sin(x / 27 + y / 43)
        return complex(across, down)

    return tuple(point + by * shift(*xy(point)) for point in points)


def through(points: Sequence[complex]) -> Curve:
    """Gives a Catmull-Rom spline, which passes smoothly through every point."""
    padded = [points[0], *points, points[-1]]
    curve = []
    for before, a, b, after in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
        steps = max(2, round(abs(b - a) / _STEP))
        leaving, arriving = unit(b - before) * abs(b - a), unit(after - a) * abs(b - a)
        for t in (step / steps for step in range(steps)):
            curve.append(a + (b - a) * t * t * (3 - 2 * t) + t * (1 - t) * (leaving * (1 - t) - arriving * t))
    return (*curve, points[-1])


def nearest_to(site: complex, others: Iterable[complex], outline: Sequence[complex]) -> list[complex]:
    """Gives the corners of the part of a convex outline that is nearer to one site than to any other."""
    corners = list(outline)
    for other in others:
        beyond = [((corner - (site + other) / 2) / (other - site)).real for corner in corners]
        kept = []
        for (a, a_beyond), (b, b_beyond) in pairwise(zip([*corners, corners[0]], [*beyond, beyond[0]], strict=True)):
            if a_beyond <= 0:
                kept.append(a)
            if a_beyond * b_beyond < 0:
                kept.append(a + (b - a) * a_beyond / (a_beyond - b_beyond))
        corners = kept
    return corners
