"""Putting the areas, the forces and their marches on a map's land."""

import math
from collections import defaultdict
from collections.abc import Iterator

from PIL import Image

from reports.card import CampaignMap
from reports.pictures import art, strokes
from reports.pictures.campaign import signs
from reports.pictures.campaign.curves import Curve, unit, xy
from reports.pictures.campaign.geography import geography
from reports.pictures.campaign.land import land, shade, stroke
from reports.pictures.campaign.layout import PLOT
from reports.pictures.campaign.style import MapStyle
from reports.pictures.geometry import Box, box_around, overlap
from reports.pictures.labels import Labels, pill
from rules.campaigns.theatre import side_of

_STAGE = complex(PLOT.real, PLOT.imag - signs.PLATE_HEIGHT)
"""The part of a plot above the name, where the counters stand."""
_ABOVE = -1j * signs.PLATE_HEIGHT / 2
"""From the middle of a plot to the middle of its stage."""
_DRAWING, _COUNTER, _SWORDS = 168, 67, 96
_FEW = 4
"""So many counters have room beside an area's drawing."""
_SHORTEST_ARROW, _AMPLE_ARROW = 7, 13
"""In points of its road."""
_LANE = 42
_SIDESTEPS = (0, 14, -14, 28, -28, 42, -42, 56, -56)


class MapPainter:
    def __init__(self, shown: CampaignMap, style: MapStyle) -> None:
        self._map, self._plan, self._style = shown, shown.plan, style
        self._homes = tuple(side.home for side in shown.plan.sides)
        self.geography = geography(shown.plan.areas, self._homes, small=shown.small)
        self.image = land(self.geography, style, tuple(shown.theatre.holders)).copy()
        self.boxes: dict[tuple[str, int], Box] = {}
        """Where each `name` and `battle` is, by area, and each `force`."""
        self._signs: list[tuple[Image.Image, complex]] = []

    def paint(self) -> Image.Image:
        """Draws everything. The signs are placed first and stamped last, so that arrows stop short of them."""
        ways = self._light_the_ways()
        for area, centre in enumerate(self.geography.centres):
            if len(self._map.theatre.forces_in(area)) <= _FEW:
                drawing = art.sprite(f"campaign/{self._plan.areas[area].scenery}", _DRAWING, self._style.roofs)
                art.stamp(self.image, drawing, xy(centre + _ABOVE - 6j))
            self._place_name(area, lit=area in ways)
            self._place_forces(area)
        self._arrows()
        if self._map.chosen is not None:
            left, top, right, bottom = self.boxes["force", self._map.chosen]
            size = right - left
            ring = art.sprite("markers/ring", round(size * 1.6))
            art.stamp(self.image, ring, (left + size * 0.44, (top + bottom) / 2 - size * 0.07))
        for sprite, point in self._signs:
            art.stamp(self.image, sprite, xy(point))
        return self.image

    def _place(self, kind: str, number: int, sprite: Image.Image, point: complex) -> None:
        self.boxes[kind, number] = box_around(xy(point), *sprite.size)
        self._signs.append((sprite, point))

    def _light_the_ways(self) -> list[int]:
        """Lights the roads that the chosen force can take, and gives the areas that they lead to."""
        if self._map.chosen is None:
            return []
        here = self._map.theatre.places[self._map.chosen]
        ways = self._plan.ways_on(here, side_of(self._plan, self._map.chosen))
        shade(self.image, [shape for area, shape in enumerate(self.geography.districts) if area not in (here, *ways)])
        roads = [self.geography.road(here, way) for way in ways]
        for colour, width in ((art.INK, 32), (art.GOLD, 24), (art.WHITE, 10)):
            stroke(self.image, roads, colour, width)
        return ways

    def _place_name(self, area: int, *, lit: bool) -> None:
        looks, holder, about = self._style.looks, self._map.theatre.holders[area], self._plan.areas[area]
        plate = signs.plate(about.name, self._style.ink if holder is None else looks[holder].colour, lit=lit)
        middle = self.geography.centres[area] + _ABOVE + 1j * (_STAGE.imag + plate.height) / 2
        self._place("name", area, plate, middle)
        wanted_by = [look for look, side in zip(looks, self._plan.sides, strict=True) if area in side.goal]
        mark = signs.value_mark(str(about.value), home=area in self._homes, wanted_by=wanted_by)
        self._signs.append((mark, middle - (plate.width - mark.width) / 2))

    def _place_forces(self, area: int) -> None:
        """Stands a few counters beside the drawing. A crowd stands in ranks in its place."""
        here = sorted(self._map.theatre.forces_in(area), key=lambda force: side_of(self._plan, force))
        middle, fought = self.geography.centres[area] + _ABOVE, area in self._map.battles
        if len(here) <= _FEW:
            size, swords, spots = _COUNTER, (_SWORDS, -18j), list(self._flanks(here))
        else:
            size, spots = _ranks(len(here) + fought)
            first_side = sum(side_of(self._plan, force) == 0 for force in here)
            swords = (size, spots.pop(first_side) if fought else 0j)
        for force, spot in zip(here, spots, strict=True):
            look = self._style.looks[side_of(self._plan, force)]
            self._place("force", force, signs.counter(force + 1, self._map.forces[force][1], look, size), middle + spot)
        if fought:
            self._place("battle", area, art.sprite("campaign/battle", swords[0]), middle + swords[1])

    def _flanks(self, forces: list[int]) -> Iterator[complex]:
        """Gives each force a place on the flank that is nearer its home, while there is room there."""
        first, second = (self.geography.centres[home].real for home in self._homes)
        across = (_STAGE.real - _COUNTER) / 2
        free = [complex(x, y) for y in (_COUNTER / 2, -_COUNTER / 2) for x in (-across, across)]
        for force in forces:
            on_the_left = (side_of(self._plan, force) == 0) == (first <= second)
            spot = next((spot for spot in free if (spot.real < 0) == on_the_left), free[0])
            free.remove(spot)
            yield spot

    def _arrows(self) -> None:
        """Draws one arrow for all of a side's forces that take the same road, and writes their numbers by it."""
        marches: dict[tuple[int, int, int], list[int]] = defaultdict(list)
        for force, start, end in sorted(self._map.arrows):
            if start != end:
                marches[start, end, side_of(self._plan, force)].append(force)
        labels = Labels(self.image, 12)
        labels.taken += self.boxes.values()
        captions = []
        for (start, end, side), forces in marches.items():
            sharing = [march for march in marches if {start, end} == set(march[:2])]
            lane = sharing.index((start, end, side)) - (len(sharing) - 1) / 2
            course, colour = self._course(start, end, lane), self._style.looks[side].colour
            stroke(self.image, [course[:-3]], art.WHITE, 27)
            strokes.arrowhead(self.image, xy(course[-5]), xy(course[-1]), colour, 72)
            stroke(self.image, [course[:-3]], colour, 18)
            labels.taken.append(box_around(xy(course[-3]), 44, 44))
            captions.append((",".join(str(force + 1) for force in forces), colour, course[(len(course) - 7) // 2]))
        for text, colour, near in captions:
            labels.put(text, pill(text, 30, art.WHITE, colour), xy(near), reach=3)

    def _course(self, start: int, end: int, lane: float) -> Curve:
        """Gives an arrow's line. It leaves the road if signs hide too much of that, but never for another's lane."""
        tries = {step: self._in_the_clear(start, end, lane * _LANE + step) for step in _SIDESTEPS if step * lane >= 0}
        road, clear = tries[max(tries, key=lambda step: min(len(tries[step][1]), _AMPLE_ARROW) - abs(step) / 20)]
        tip = max(clear[-1], _SHORTEST_ARROW)
        return road[min(clear[0], tip - _SHORTEST_ARROW) : tip + 1]

    def _in_the_clear(self, start: int, end: int, aside: float) -> tuple[Curve, list[int]]:
        """Gives a road moved to one side, and the indices of its longest stretch that no sign hides."""
        road, centres = self.geography.road(start, end), self.geography.centres
        shift = 1j * aside * unit(centres[max(start, end)] - centres[min(start, end)])
        road = tuple(point + shift for point in road)
        hidden = [*self.boxes.values(), *(box_around(xy(centres[area] + _ABOVE), 112, 110) for area in (start, end))]
        runs: list[list[int]] = [[]]
        for index, point in enumerate(road):
            if any(overlap(box_around(xy(point), 12, 12), box) for box in hidden):
                runs.append([])
            else:
                runs[-1].append(index)
        return road, max(runs, key=len) or [len(road) // 2]


def _ranks(count: int) -> tuple[int, list[complex]]:
    """Gives the largest size at which some counters fit on a stage, and their places, column by column."""

    def size_in(rows: int) -> int:
        return int(min(_STAGE.imag / rows, _STAGE.real / math.ceil(count / rows)))

    rows = max((2, 3), key=size_in)
    size, columns = size_in(rows), math.ceil(count / rows)
    return size, [size * complex(n // rows - (columns - 1) / 2, n % rows - (rows - 1) / 2) for n in range(count)]
