"""Where each area goes. Only the plan decides it, so that nothing shifts from turn to turn."""

import cmath
import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product

from reports.pictures.campaign.curves import bowed, cross, unit
from rules.campaigns.plan import Area

PLOT = complex(256, 212)
"""The room that each area has to itself, for its drawing, its counters and its name."""

_SPACING = PLOT + complex(22, 14)
_MARGIN = PLOT / 2 + complex(24, 22)
_STARTS = 6
_GOLDEN_ANGLE = 2.39996


def links_of(areas: Sequence[Area]) -> list[tuple[int, int]]:
    return sorted({(min(a, b), max(a, b)) for a, area in enumerate(areas) for b in area.links})


def sheet_for(areas: Sequence[Area]) -> complex:
    """Gives the size of a map, in the shape that a panel needs. With fewer areas, a phone shows each one larger."""
    width = 1020 if len(areas) <= 7 else 1140 if len(areas) <= 9 else 1200
    return complex(width, width * 5 // 6)


@lru_cache(maxsize=32)
def centres(areas: tuple[Area, ...], homes: tuple[int, ...]) -> tuple[complex, ...]:
    """Gives the middle of each area's plot. No two plots overlap, and all are on the sheet."""
    room = sheet_for(areas) - 2 * _MARGIN
    given = [complex(*area.at) for area in areas if area.at]
    if len(given) == len(areas):
        points = _parted(_filling(given, room), room)
    else:
        links = links_of(areas)
        points = min(_attempts(len(areas), links, homes, room), key=lambda tried: _untidiness(tried, links, homes))
    return tuple(point + _MARGIN for point in points)


def intrusion(curve: Iterable[complex], plots: Iterable[complex]) -> float:
    """Measures how far a curve strays into some plots, given by their middles."""
    gaps = (point - plot for point, plot in product(curve, plots))
    return sum(max(0, 0.62 - math.hypot(gap.real / PLOT.real, gap.imag / PLOT.imag)) for gap in gaps)


def _attempts(
    count: int, links: Sequence[tuple[int, int]], homes: Sequence[int], room: complex
) -> Iterator[list[complex]]:
    """Gives layouts with the homes at the left and right, at the top and bottom, and in opposite corners."""
    moves = _moves_between(count, links)
    first, second = homes
    moves[first][second] = moves[second][first] = max(map(max, moves))
    for start in range(_STARTS):
        points = _sprung(moves, start)
        level = unit(points[second] - points[first])
        for heading in (1, 1 + 1j, 1j):
            turned = _filling([point / level * heading for point in points], room)
            for home, end in ((first, 0), (second, 1)):
                across = end * room.real if heading.real else turned[home].real
                down = end * room.imag if heading.imag else turned[home].imag
                turned[home] = complex(across, down)
            yield _parted(turned, room)


def _moves_between(count: int, links: Sequence[tuple[int, int]]) -> list[list[int]]:
    moves = [[0 if a == b else count for b in range(count)] for a in range(count)]
    for a, b in links:
        moves[a][b] = moves[b][a] = 1
    for via, a, b in product(range(count), repeat=3):
        moves[a][b] = min(moves[a][b], moves[a][via] + moves[via][b])
    return moves


def _sprung(moves: Sequence[Sequence[int]], start: int) -> list[complex]:
    """Sets points about as far apart as the moves between them, by stress majorisation."""
    points = [cmath.rect(math.sqrt(n + 1), n * n * start + n * _GOLDEN_ANGLE) for n in range(len(moves))]
    for _, (n, row) in product(range(40), enumerate(moves)):
        pulls = [(other, far) for other, far in zip(points, row, strict=True) if far]
        wanted = sum((other + far * unit(points[n] - other)) / far**2 for other, far in pulls)
        points[n] = wanted / sum(1 / far**2 for _, far in pulls)
    return points


def _filling(points: Sequence[complex], room: complex) -> list[complex]:
    def stretched(values: Sequence[float], length: float) -> list[float]:
        least, span = min(values), max(values) - min(values)
        return [length * ((value - least) / span if span > 1e-6 else 0.5) for value in values]

    across, down = stretched([p.real for p in points], room.real), stretched([p.imag for p in points], room.imag)
    return list(map(complex, across, down))


def _parted(wanted: Sequence[complex], room: complex) -> list[complex]:
    """Nudges points until their plots are clear of each other. If they jam, each takes a place on a grid."""
    points = list(wanted)
    for _ in range(60):
        settled = True
        for a, b in combinations(range(len(points)), 2):
            gap = points[b] - points[a]
            across, down = _SPACING.real - abs(gap.real), _SPACING.imag - abs(gap.imag)
            if min(across, down) > 4:
                push = math.copysign(across, gap.real) if across < down else 1j * math.copysign(down, gap.imag)
                points[a], points[b] = _within(points[a] - push / 2, room), _within(points[b] + push / 2, room)
                settled = False
        if settled:
            return points
    return _on_a_grid(wanted, room)


def _within(point: complex, room: complex) -> complex:
    return complex(min(max(point.real, 0), room.real), min(max(point.imag, 0), room.imag))


def _on_a_grid(wanted: Sequence[complex], room: complex) -> list[complex]:
    across, down = int(room.real // _SPACING.real), int(room.imag // _SPACING.imag)
    slots = [complex(room.real * x / across, room.imag * y / down) for x in range(across + 1) for y in range(down + 1)]
    for _, a, b in product(range(4), range(len(wanted)), range(len(slots))):
        saving = abs(slots[a] - wanted[a]) ** 2 - abs(slots[b] - wanted[a]) ** 2
        if b < len(wanted):
            saving += abs(slots[b] - wanted[b]) ** 2 - abs(slots[a] - wanted[b]) ** 2
        if saving > 0:
            slots[a], slots[b] = slots[b], slots[a]
    return slots[: len(wanted)]


def _untidiness(points: Sequence[complex], links: Sequence[tuple[int, int]], homes: Sequence[int]) -> float:
    """Weighs crossed roads, roads through other areas, long roads, and homes that are not the furthest apart."""
    roads = [(points[a], points[b]) for a, b in links]
    crossings = sum(cross(*one, *other) for one, other in combinations(roads, 2))
    astray = sum(intrusion(bowed(a, b, steps=6), [p for p in points if p not in (a, b)]) for a, b in roads)
    length = sum((abs(a - b) / 400) ** 2 for a, b in roads)
    furthest = max(abs(a - b) for a, b in combinations(points, 2))
    return 3 * crossings + 4 * astray + length + (furthest - abs(points[homes[0]] - points[homes[1]])) / 100
