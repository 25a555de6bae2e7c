"""What a map's characters add up to: which cells are indoors, which walls join, and which are solid blocks."""

from collections.abc import Iterator
from functools import lru_cache

from reports.pictures.cropping import Window
from reports.pictures.geometry import Grid
from reports.pictures.scene import ONE_WAY, Terrain, Tile
from rules.grids.cells import Cell

WALL_LIKE = frozenset((Tile.WALL, Tile.DOOR, Tile.WINDOW, *ONE_WAY))


class Structure:
    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self._grid = Grid(Window(range(terrain.width), range(terrain.height)), 1, terrain.hexes)
        self.cells = [(x, y) for y in range(terrain.height) for x in range(terrain.width)]
        self.walls = frozenset(cell for cell in self.cells if terrain.at(cell) in WALL_LIKE)
        """With their doors and windows."""
        self.low_walls = frozenset(cell for cell in self.cells if terrain.at(cell) == Tile.LOW_WALL)
        self.indoors = self._enclosed() if terrain.buildings is None else terrain.buildings - self.walls
        self.blocks = list(self._blocks())
        """Solid rectangles of wall, which are drawn with a roof."""

    def _enclosed(self) -> frozenset[Cell]:
        """Gives the open cells of every area but the largest and those that reach the map's edge."""
        unvisited = set(self.cells) - self.walls
        areas = []
        for start in self.cells:
            if start in unvisited:
                unvisited.remove(start)
                area = [start]
                for cell in area:
                    onward = [other for other in self._grid.neighbours(cell) if other in unvisited]
                    unvisited.difference_update(onward)
                    area += onward
                areas.append(area)
        indoors: set[Cell] = set()
        for area in sorted(areas, key=len)[:-1]:
            if not any(self._is_on_the_edge(cell) for cell in area):
                indoors.update(area)
        return frozenset(indoors)

    def _is_on_the_edge(self, cell: Cell) -> bool:
        return cell[0] in (0, self._terrain.width - 1) or cell[1] in (0, self._terrain.height - 1)

    def _blocks(self) -> Iterator[Window]:
        solid = {cell for cell in self.walls if self._terrain.at(cell) == Tile.WALL}
        solid -= self._terrain.buildings or frozenset()
        for x, y in self.cells:
            if not {(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)} <= solid:
                continue
            right, bottom = x + 2, y + 2
            while {(right, y), (right, y + 1)} <= solid:
                right += 1
            while all((column, bottom) in solid for column in range(x, right)):
                bottom += 1
            solid -= {(column, row) for column in range(x, right) for row in range(y, bottom)}
            yield Window(range(x, right), range(y, bottom))

    def joined_to(self, cell: Cell, kind: frozenset[Cell]) -> list[Cell]:
        """Gives the cells of `kind` that a wall joins. It joins corner to corner where no gap lies between."""
        x, y = cell
        joined = [other for other in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)) if other in kind]
        for other in ((x - 1, y - 1), (x + 1, y - 1), (x - 1, y + 1), (x + 1, y + 1)):
            touches = not self._terrain.hexes or other in self._grid.neighbours(cell)
            if other in kind and touches and (other[0], y) not in kind and (x, other[1]) not in kind:
                joined.append(other)
        return joined

    def runs_across(self, cell: Cell) -> bool:
        """Says whether the wall that a door or window is in runs left to right."""
        x, y = cell
        across = len({(x - 1, y), (x + 1, y)} & self.walls)
        down = len({(x, y - 1), (x, y + 1)} & self.walls)
        return across >= down


@lru_cache(maxsize=4)
def structure_of(terrain: Terrain) -> Structure:
    return Structure(terrain)
