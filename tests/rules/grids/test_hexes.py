"""Hex geometry, against slower ways of working it out."""

import itertools
import random
from fractions import Fraction

import pytest

from rules.grids import hexes
from rules.grids.masks import Masks
from rules.grids.sight import Sight

CELLS = list(itertools.product(range(9), range(8)))
AROUND = list(itertools.product(range(-1, 10), range(-1, 9)))
MASKS = Masks(CELLS, hexes.TILING.bit_of)


def stretch_within(a, b, cell):
    """The part of the line from `a` to `b` in a hex, edges included, as two fractions of the way."""
    (ax, ay), (bx, by), (x, y) = map(hexes.centre, (a, b, cell))
    if not (min(ax, bx) - 1 <= x <= max(ax, bx) + 1 and min(ay, by) <= y <= max(ay, by)):
        return None
    first, last = Fraction(0), Fraction(1)
    for (px, py), (qx, qy) in itertools.pairwise((*hexes.CORNERS, hexes.CORNERS[0])):
        inside = (qx - px) * (ay - y - py) - (qy - py) * (ax - x - px)
        rate = (qx - px) * (by - ay) - (qy - py) * (bx - ax)
        if rate > 0:
            first = max(first, Fraction(-inside, rate))
        elif rate < 0:
            last = min(last, Fraction(-inside, rate))
        elif inside < 0:
            return None
    return (first, last) if first < last else None


@pytest.mark.parametrize("a", [(0, 0), (0, 1), (4, 3), (3, 4), (8, 1), (8, 6), (1, 7)])
def test_a_line_is_blocked_by_exactly_the_hexes_that_fractions_say(a):
    chooser = random.Random(str(a))
    layouts = [set(chooser.sample(CELLS, count)) for count in range(2, 40)]
    views = [Sight(hexes.TILING, MASKS, walls).from_cell(a) for walls in layouts]
    for b in set(CELLS) - {a}:
        stretches = {}
        for cell in set(AROUND) - {a, b}:
            if stretch := stretch_within(a, b, cell):
                stretches.setdefault(stretch, set()).add(cell)
        assert set(hexes.first_crossed(a, b)) == (stretches[min(stretches)] if stretches else set())
        for walls, view in zip(layouts, views, strict=True):
            assert MASKS.has(view, b) == (not any(cells <= walls for cells in stretches.values()))


@pytest.mark.parametrize(("width", "height", "walls"), [(9, 8, 14), (100, 100, 60), (1, 30, 3), (30, 1, 3)])
def test_sight_is_mutual(width, height, walls):
    cells, chooser = list(itertools.product(range(width), range(height))), random.Random(1)
    masks = Masks(cells, hexes.TILING.bit_of)
    sight = Sight(hexes.TILING, masks, set(chooser.sample(cells, walls)))
    views = {cell: sight.from_cell(cell) for cell in chooser.sample(cells, 30)}
    answers = {(masks.has(views[a], b), masks.has(views[b], a)) for a, b in itertools.combinations(views, 2)}
    assert answers == {(True, True), (False, False)}


@pytest.mark.parametrize("cell", [(4, 3), (4, 4)])
def test_a_mask_spreads_to_the_six_neighbours(cell):
    assert set(MASKS.cells(hexes.spread(MASKS.of([cell])))) == set(hexes.neighbours(cell))


@pytest.mark.parametrize("start", [(0, 0), (3, 3)])
def test_distance_counts_steps(start):
    ring, seen = {start}, {start}
    for steps in range(8):
        assert {hexes.distance(start, cell) for cell in ring} == {steps}
        ring = {other for cell in ring for other in hexes.neighbours(cell)} - seen
        seen |= ring


@pytest.mark.parametrize("way", range(6))
def test_an_arc_is_a_third_of_the_circle_with_both_edges(way):
    facing, beside = list(hexes.FACINGS)[way], hexes.neighbours((4, 3))
    assert hexes.towards((4, 3), beside[way]) == facing
    assert {n for n in range(6) if hexes.in_arc((4, 3), facing, beside[n])} == {(way - 1) % 6, way, (way + 1) % 6}
    assert sum(hexes.in_arc((4, 3), facing, cell) for cell in CELLS if hexes.distance((4, 3), cell) == 3) == 7
