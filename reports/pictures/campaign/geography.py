"""The shapes on a map that play never changes: districts, roads and the river."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, pairwise

from reports.pictures.campaign import layout
from reports.pictures.campaign.curves import Curve, bowed, cross, nearest_to, through, unit, wandering
from rules.campaigns.plan import Area

_TALLER = 1.14
"""Outside a panel there is height to spare, which leaves more of each road in sight."""
_BOWS = (10, -10, 35, -35, 65, -65, 100, -100, 140, -140)
_BEYOND = 50
"""Borders and the river run this far off the sheet, so that their ends never show."""
_RIVERSIDE = {"bridge": 14j, "docks": 22j}
"""Where the water is in each drawing, from the middle of its plot."""


@dataclass(frozen=True, eq=False)
class Geography:
    size: tuple[int, int]
    areas: tuple[Area, ...]
    centres: tuple[complex, ...]
    districts: tuple[Curve, ...]
    borders: Mapping[tuple[int, int], Curve]
    roads: Mapping[tuple[int, int], Curve]
    river: Curve

    def road(self, start: int, end: int) -> Curve:
        """Gives the way between two areas. If no road joins them, it is straight."""
        if (end, start) in self.roads:
            return self.roads[end, start][::-1]
        return self.roads.get((start, end)) or bowed(self.centres[start], self.centres[end])


@lru_cache(maxsize=16)
def geography(areas: tuple[Area, ...], homes: tuple[int, ...], *, small: bool) -> Geography:
    sheet, stretch = layout.sheet_for(areas), 1 if small else _TALLER
    width, height = round(sheet.real), round(sheet.imag * stretch)
    centres = tuple(complex(round(c.real), round(c.imag * stretch)) for c in layout.centres(areas, homes))
    left, top, right, bottom = -_BEYOND, -_BEYOND, width + _BEYOND, height + _BEYOND
    outline = [complex(left, top), complex(right, top), complex(right, bottom), complex(left, bottom)]
    districts, borders = [], {}
    for area, centre in enumerate(centres):
        corners = nearest_to(centre, [other for other in centres if other != centre], outline)
        district: list[complex] = []
        for a, b in pairwise([*corners, corners[0]]):
            edge, middle = wandering(bowed(a, b), 9), (a + b) / 2
            district += edge
            for other in range(area + 1, len(centres)):
                if abs(a - b) > 1 and abs(abs(centres[other] - middle) - abs(centre - middle)) < 0.01:
                    borders[area, other] = edge
        districts.append(tuple(district))
    roads = {(a, b): _road(centres[a], centres[b], centres) for a, b in layout.links_of(areas)}
    river = _river(areas, centres, outline)
    return Geography((width, height), areas, centres, tuple(districts), borders, roads, river)


def _bow(a: complex, b: complex, avoiding: Sequence[complex]) -> float:
    """Gives the least bend that keeps a line out of some plots."""
    return min(_BOWS, key=lambda bow: layout.intrusion(bowed(a, b, bow, steps=10), avoiding) + abs(bow) / 500)


def _road(a: complex, b: complex, centres: Sequence[complex]) -> Curve:
    return wandering(bowed(a, b, _bow(a, b, [other for other in centres if other not in (a, b)])), 3)


def _river(areas: Sequence[Area], centres: Sequence[complex], outline: Sequence[complex]) -> Curve:
    """Runs a river from edge to edge under every bridge and dock, and round the other areas."""
    placed = list(zip(areas, centres, strict=True))
    wet = [centre + _RIVERSIDE[area.scenery] for area, centre in placed if area.scenery in _RIVERSIDE]
    dry = [centre for area, centre in placed if area.scenery not in _RIVERSIDE]
    if not wet:
        return ()
    if len(wet) > 1:
        span = max((b - a for a, b in combinations(wet, 2)), key=abs)
        wet.sort(key=lambda point: (point / span).real)
    roads = [(centres[a], centres[b]) for a, b in layout.links_of(areas)]
    shore = [point for a, b in pairwise([*outline, outline[0]]) for point in bowed(a, b, steps=8)[1:-1]]

    def trouble(start: complex, end: complex) -> float:
        fords = sum(cross(start + 40 * unit(end - start), end, *road) for road in roads)
        return layout.intrusion(bowed(start, end, steps=10), dry) + 0.25 * fords + abs(end - start) / 900

    def turning(a: complex, b: complex, c: complex) -> float:
        return abs(unit(b - a) - unit(c - b)) ** 2 / 2

    sources, mouths = ({end: trouble(start, end) for end in shore} for start in (wet[0], wet[-1]))
    course = min(
        ([source, *wet, mouth] for source in shore for mouth in shore),
        key=lambda way: sources[way[0]] + mouths[way[-1]] + turning(*way[:3]) + turning(*way[-3:]),
    )
    bends = [point for a, b in pairwise(course) for point in bowed(a, b, _bow(a, b, dry), steps=2)[:2]]
    return wandering(through([*bends, course[-1]]), 5)
