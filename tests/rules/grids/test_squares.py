"""Square-grid geometry, against an oracle in exact fractions."""

import random
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.grids.masks import Masks
from rules.grids.paths import Routes
from rules.grids.sight import Sight
from rules.grids.squares import TILING, clear, crossings

HALF = Fraction(1, 2)
SIZE = 7
GRID = list(product(range(SIZE), repeat=2))
cells = st.sampled_from(GRID)


def stretch_in(a, b, cell):
    """The part of the line from a to b that lies in a closed square, as its first and last moments."""
    first, last = Fraction(0), Fraction(1)
    for start, end, middle in zip(a, b, cell, strict=True):
        if start != end:
            enters, leaves = sorted((middle + side - start) / (end - start) for side in (-HALF, HALF))
            first, last = max(first, enters), min(last, leaves)
        elif start != middle:
            return None
    return (first, last) if first <= last else None


def oracle(a, b):
    """In order, each square that the line passes through and each pair that it touches at one corner."""
    met = {}
    for cell in set(GRID) - {a, b}:
        if stretch := stretch_in(a, b, cell):
            met.setdefault(stretch, set()).add(cell)
    return [met[stretch] for stretch in sorted(met)]


def test_every_line_from_a_corner_or_the_middle_crosses_what_the_oracle_says():
    for a, b in product([(0, 0), (6, 0), (0, 6), (6, 6), (3, 3)], GRID):
        assert [set(crossing) for crossing in crossings(a, b)] == oracle(a, b)


@given(cells, cells, st.sets(cells, min_size=4, max_size=20))
def test_sight_is_exact_and_symmetric(a, b, walls):
    expected = not any(met <= walls for met in oracle(a, b))
    assert clear(a, b, walls.__contains__) == clear(b, a, walls.__contains__) == expected


@pytest.mark.parametrize(("width", "height", "walls", "tries"), [(7, 7, 16, 300), (20, 9, 25, 100), (100, 100, 200, 2)])
def test_a_whole_view_is_what_each_line_says(width, height, walls, tries):
    grid, chooser = list(product(range(width), range(height))), random.Random(1)
    masks = Masks(grid, TILING.bit_of)
    for _ in range(tries):
        fixed, fighters, eye = set(chooser.sample(grid, walls)), chooser.sample(grid, 3), chooser.choice(grid)
        blocks = fixed.union(fighters).__contains__
        seen = Sight(TILING, masks, fixed).from_cell(eye, fighters)
        assert set(masks.cells(seen)) == {cell for cell in grid if clear(eye, cell, blocks)}


def test_a_corner_blocks_only_if_both_ways_round_do():
    assert clear((0, 0), (3, 1), {(2, 0)}.__contains__)
    assert clear((0, 0), (3, 1), {(1, 1)}.__contains__)
    assert not clear((0, 0), (3, 1), {(2, 0), (1, 1)}.__contains__)


def test_routes_take_the_cheapest_way_and_stop_at_their_limit():
    ways = {(0, 0): [((2, 0), 5), ((1, 0), 1)], (1, 0): [((2, 0), 1)], (2, 0): [((3, 0), 9)], (3, 0): []}
    routes = Routes([(0, 0)], ways.__getitem__, most=10)
    assert routes.to((2, 0)) == [(1, 0), (2, 0)]
    assert routes.cost == {(0, 0): 0, (1, 0): 1, (2, 0): 2}
