"""Drawing the terrain, which is laid out from the map's cells and a theme's art."""

import zlib
from collections.abc import Iterable

from cachetools import cached
from PIL import Image, ImageColor, ImageDraw, ImageFilter

from reports.pictures import art
from reports.pictures.cropping import Window
from reports.pictures.geometry import Grid, Point, box_around
from reports.pictures.lettering import words
from reports.pictures.scene import ONE_WAY, Terrain, Tile
from reports.pictures.structure import structure_of
from rules.grids.cells import Cell

_MOST_PIXELS = 2_500_000
"""A map of up to this many is drawn whole and kept, so that every later crop of it is only a copy."""
_LOW_WALL = 0.26
_DECAL_EVERY = 17
_SIMPLE_TILES = {Tile.STAIRS: "stairs", Tile.WEAPON: "weapon", Tile.GADGET: "gadget"}


def ground(terrain: Terrain, grid: Grid) -> Image.Image:
    """Gives a fresh copy of the terrain under a grid's window."""
    whole = Grid(Window(range(terrain.width), range(terrain.height)), grid.size, grid.hexes)
    width, height = whole.pixels
    if width * height > _MOST_PIXELS:
        return _drawn(terrain, grid).copy()
    left, top = grid.window.columns.start * grid.size, grid.window.rows.start * grid.row
    return _drawn(terrain, whole).crop((left, top, left + grid.pixels[0], top + grid.pixels[1]))


@cached(art.byte_bounded(64))
def _drawn(terrain: Terrain, grid: Grid) -> Image.Image:
    painter = _Painter(terrain, grid)
    painter.lay_surfaces()
    painter.draw_grid()
    painter.mark_objective()
    painter.build_walls()
    painter.furnish()
    return painter.image


def _scatter(cell: Cell) -> int:
    """Gives a number that looks random, and is always the same for a cell."""
    return zlib.crc32(b"%d %d" % cell) >> 8


class _Painter:
    def __init__(self, terrain: Terrain, grid: Grid) -> None:
        self.terrain = terrain
        self.grid = grid
        self.theme = art.theme(terrain.theme)
        self.structure = structure_of(terrain)
        columns, rows = grid.window
        nearby = Window(range(columns.start - 1, columns.stop + 1), range(rows.start - 1, rows.stop + 1))
        self.cells = [cell for cell in self.structure.cells if nearby.holds(cell)]
        self.image = self._texture("ground")

    def _sprite(self, name: str, turned: int = 0) -> Image.Image:
        return art.sprite(f"{self.terrain.theme}/{name}", self.grid.size, turned=turned)

    def _texture(self, name: str) -> Image.Image:
        tile = art.sprite(f"{self.terrain.theme}/{name}", 2 * self.grid.size)
        image = Image.new("RGB", self.grid.pixels)
        for left in range(0, image.width, tile.width):
            for top in range(0, image.height, tile.height):
                image.paste(tile, (left, top))
        return image

    def _mask(self) -> tuple[Image.Image, ImageDraw.ImageDraw]:
        mask = Image.new("L", self.grid.pixels)
        return mask, ImageDraw.Draw(mask)

    def _among(self, cells: Iterable[Cell]) -> list[Cell]:
        wanted = set(cells)
        return [cell for cell in self.cells if cell in wanted]

    def _block(self, draw: ImageDraw.ImageDraw, a: Point, b: Point, width: float, height: float) -> None:
        """Fills the rectangle that a brush of some size covers between two points."""
        middle = ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)
        left, top, right, bottom = box_around(middle, abs(a[0] - b[0]) + width, abs(a[1] - b[1]) + height)
        draw.rectangle((left, top, max(left, right - 1), max(top, bottom - 1)), 255)

    def _whole_cells(self, cells: Iterable[Cell]) -> Image.Image:
        mask, draw = self._mask()
        for cell in cells:
            self._block(draw, self.grid.squared(cell), self.grid.squared(cell), self.grid.size, self.grid.row)
        return mask

    def lay_surfaces(self) -> None:
        """Lays the footings of walls, the floors, and any acid."""
        grid, structure = self.grid, self.structure
        for cell in self.cells:
            if self.terrain.at(cell) == Tile.OPEN and _scatter(cell) % _DECAL_EVERY == 0:
                decals = art.variants(self.terrain.theme, "decal")
                art.stamp(self.image, art.sprite(decals[_scatter(cell) % len(decals)], grid.size), grid.centre(cell))
        # A wall's whole cell blocks, so all of it is paved, however thin the wall is drawn.
        self.image.paste(self._texture("footing"), mask=self._whole_cells(self._among(structure.walls)))
        indoors = self._among(structure.indoors)
        floors = self._whole_cells(indoors)
        draw = ImageDraw.Draw(floors)
        for x, y in indoors:
            for other in structure.walls & {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)}:
                self._block(draw, grid.squared((x, y)), grid.squared(other), 2, 2)
        self.image.paste(self._texture("floor"), mask=floors)
        if acid := [cell for cell in self.cells if self.terrain.at(cell) == Tile.ACID]:
            pools = self._whole_cells(acid)
            self.image.paste("#2F4A0C", mask=pools)
            rim = max(1, grid.size // 14)
            inside = pools.filter(ImageFilter.BoxBlur(rim)).point(lambda level: max(0, level - 191) * 4)
            self.image.paste(self._texture("acid"), mask=inside)

    def draw_grid(self) -> None:
        *colour, opacity = ImageColor.getrgb(self.theme.grid)
        lines = Image.new("L", (2 * self.image.width, 2 * self.image.height))
        draw = ImageDraw.Draw(lines)
        for cell in self.cells:
            corners = [(2 * x, 2 * y) for x, y in self.grid.outline(cell)]
            draw.line([*corners, corners[0]], opacity, max(2, self.grid.size // 14))
        self.image.paste(tuple(colour), mask=lines.reduce(2))

    def mark_objective(self) -> None:
        objective = self.terrain.objective
        if not objective:
            return
        wash = Image.new("L", (2 * self.image.width, 2 * self.image.height))
        draw = ImageDraw.Draw(wash)
        outlines = {cell: [(2 * x, 2 * y) for x, y in self.grid.outline(cell)] for cell in self._among(objective)}
        for corners in outlines.values():
            draw.polygon(corners, 70)
        for cell, corners in outlines.items():
            for side, other in enumerate(self.grid.neighbours(cell)):
                if other not in objective:
                    draw.line((corners[side], corners[(side + 1) % len(corners)]), 255, max(2, self.grid.size // 5))
        self.image.paste(art.GOLD, mask=wash.reduce(2))

    def _wall_mask(self, kind: frozenset[Cell], thickness: float) -> Image.Image:
        """Draws walls from centre to centre. One that stops runs on to its cell's edge, as it blocks that far."""
        grid = self.grid
        mask, draw = self._mask()
        for cell in self._among(kind):
            here = grid.squared(cell)
            joined = self.structure.joined_to(
                cell, kind | self.structure.walls if kind is self.structure.low_walls else kind
            )
            if not joined:
                height = grid.row if kind is self.structure.walls else thickness
                self._block(draw, here, here, grid.size, height)
            for other in joined:
                there = grid.squared(other)
                if other[0] != cell[0] and other[1] != cell[1]:
                    draw.line((here, there), 255, round(thickness))
                    self._block(draw, here, here, thickness, thickness)
                    continue
                self._block(draw, here, there, thickness, thickness)
                if len(joined) == 1:
                    across = other[1] == cell[1]
                    self._block(draw, here, here, grid.size if across else thickness, thickness if across else grid.row)
        return mask

    def build_walls(self) -> None:
        grid, structure = self.grid, self.structure
        if structure.low_walls:
            self._raise(self._wall_mask(structure.low_walls, _LOW_WALL * grid.size), "wall", height=0.05, tint=70)
        thickness = self.theme.wall_thickness * grid.size
        walls = self._wall_mask(structure.walls, thickness)
        draw = ImageDraw.Draw(walls)
        for cell in self._among(structure.walls):
            if self.terrain.at(cell) != Tile.WALL:  # a door or a window is a gap
                across = structure.runs_across(cell)
                gap = (0.9 * grid.size, thickness + 2) if across else (thickness + 2, 0.9 * grid.row)
                draw.rectangle(box_around(grid.squared(cell), *gap), 0)
        self._raise(walls, "wall", height=0.1)
        self._roof_the_blocks()

    def _raise(self, mask: Image.Image, texture: str, *, height: float, tint: int = 0) -> None:
        """Stands a shape on the ground, with its shadow and its edge."""
        drop = max(1, round(height * self.grid.size))
        shadow = mask.filter(ImageFilter.BoxBlur(drop / 3)).point(lambda level: level * 0.3)
        self.image.paste("#000000", (drop, drop, drop + mask.width, drop + mask.height), shadow)
        edge = mask.filter(ImageFilter.BoxBlur(max(1, self.grid.size // 36))).point(lambda level: min(255, 4 * level))
        self.image.paste(self.theme.wall_edge, mask=edge)
        self.image.paste(self._texture(texture), mask=mask.filter(ImageFilter.BoxBlur(0.4)))
        if tint:
            self.image.paste("#E8C9A0", mask=mask.point(lambda level: level * tint // 255))

    def _roof_the_blocks(self) -> None:
        grid = self.grid
        roofs, draw = self._mask()
        boxes = []
        for columns, rows in self.structure.blocks:
            (left, top), (right, bottom) = grid.squared((columns[0], rows[0])), grid.squared((columns[-1], rows[-1]))
            eaves = 0.6 if grid.hexes else 0.9
            box = box_around(
                ((left + right) / 2, (top + bottom) / 2),
                right - left + eaves * grid.size,
                bottom - top + 0.9 * grid.row,
            )
            if box[2] > 0 and box[3] > 0 and box[0] < roofs.width and box[1] < roofs.height:
                boxes.append(box)
                draw.rectangle((box[0], box[1], box[2] - 1, box[3] - 1), 255)
        if not boxes:
            return
        self._raise(roofs, "roof", height=0.14)
        for left, top, right, bottom in boxes:
            width, height = right - left, bottom - top
            light = art.sprite(f"{self.terrain.theme}/roof-light", 512, turned=0 if width >= height else 90)
            seen = (max(0, left), max(0, top), min(right, roofs.width), min(bottom, roofs.height))
            part = [
                512 * (edge - start) / length
                for edge, start, length in zip(seen, (left, top) * 2, (width, height) * 2, strict=True)
            ]
            light = light.resize(
                (seen[2] - seen[0], seen[3] - seen[1]), Image.Resampling.BILINEAR, (part[0], part[1], part[2], part[3])
            )
            self.image.paste(light, seen[:2], light)
            art.stamp(self.image, self._sprite("roof-top"), ((left + right) / 2, (top + bottom) / 2))

    def furnish(self) -> None:
        """Puts in the doors, windows and everything else that has a cell to itself."""
        for cell in self.cells:
            mark = self.terrain.at(cell)
            if mark in (Tile.DOOR, Tile.WINDOW):
                opening = self._sprite(
                    "door" if mark == Tile.DOOR else "window", 0 if self.structure.runs_across(cell) else 90
                )
                art.stamp(self.image, opening, self.grid.squared(cell))
            else:
                for layer in self._layers(cell, mark or Tile.OPEN):
                    art.stamp(self.image, layer, self.grid.centre(cell))

    def _layers(self, cell: Cell, mark: str) -> list[Image.Image]:
        size = self.grid.size
        if mark in _SIMPLE_TILES:
            return [self._sprite(_SIMPLE_TILES[Tile(mark)])]
        if mark in ONE_WAY:
            return [self._sprite("one-way", ONE_WAY[mark])]
        if mark == Tile.CLUTTER:
            kinds = art.variants(self.terrain.theme, "clutter")
            return [art.sprite(kinds[_scatter(cell) % len(kinds)], size, turned=_scatter(cell) // 7 % 5 * 6 - 12)]
        if mark == Tile.EXIT:
            return [self._sprite("exit", self._way_out(cell))]
        if mark.isdigit():
            return [self._sprite("respawn"), words(mark, round(size * 0.4), "#B4C0CC")]
        if mark.isalpha():
            return [self._sprite("teleporter"), words(mark, round(size * 0.46), art.WHITE)]
        return []

    def _way_out(self, cell: Cell) -> int:
        """Gives how far to turn an arrow that points right, to point it at the nearest edge of the map."""
        x, y = cell
        distances = {0: self.terrain.width - 1 - x, 180: x, 90: self.terrain.height - 1 - y, 270: y}
        return min(distances, key=distances.__getitem__)
