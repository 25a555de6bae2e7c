"""A scene as a picture."""

import io

from PIL import Image

from reports.pictures import art, frame
from reports.pictures.backdrop import backdrop
from reports.pictures.cropping import Window, window_for
from reports.pictures.geometry import Grid
from reports.pictures.ground import ground
from reports.pictures.pieces import PiecePainter
from reports.pictures.scene import LOOKS, Scene

_CELL_SIZES = (72, 56, 48, 40, 32, 24, 16, 12, 10)
"""Only these, so that the terrain and the sprites of one picture serve the next."""
_LARGEST_BOARD = (1120, 1240)
_LARGEST_SMALL_BOARD = (720, 640)
_LEAST_WIDTH = 760
_SMALL_SHAPE = 1.2
"""A small picture is at least this much wider than it is tall, so that a phone has room for the controls."""


def grid_for(scene: Scene, window: Window | None = None) -> Grid:
    """Gives the largest grid on which the scene's window fits."""
    grids = [Grid(window or window_for(scene), size, scene.terrain.hexes) for size in _CELL_SIZES]
    widest, tallest = _LARGEST_SMALL_BOARD if scene.small else _LARGEST_BOARD
    for grid in grids:
        width, height = grid.pixels
        if width <= widest and height <= tallest:
            return grid
    return grids[-1]


def board(scene: Scene, grid: Grid, width: int) -> Image.Image:
    """Draws the map with all that is on it, and its coordinates, in the middle of an image of some width."""
    drawn = backdrop(scene.backdrop.picture, scene.terrain, grid) if scene.backdrop else ground(scene.terrain, grid)
    PiecePainter(drawn, scene, grid).paint()
    image = Image.new("RGB", (width, drawn.height + frame.MARGIN), art.INK)
    left = (width - drawn.width) // 2
    image.paste(drawn, (left, frame.MARGIN))
    frame.write_coordinates(image, grid, left, frame.MARGIN)
    return image


def width_for(grid: Grid) -> int:
    return max(_LEAST_WIDTH, grid.pixels[0] + 2 * frame.MARGIN)


def stack(*parts: Image.Image) -> Image.Image:
    image = Image.new("RGB", (parts[0].width, sum(part.height for part in parts)))
    top = 0
    for part in parts:
        image.paste(part, (0, top))
        top += part.height
    return image


def picture(scene: Scene) -> Image.Image:
    grid = grid_for(scene)
    if scene.small:
        across, down = grid.pixels
        return board(scene, grid, max(across + 2 * frame.MARGIN, round((down + frame.MARGIN) * _SMALL_SHAPE)))
    width = width_for(grid)
    strip = frame.strip(scene.turn, scene.goal, scene.sides, width)
    return stack(strip, board(scene, grid, width), frame.footer(scene, grid.window, width))


def png(image: Image.Image) -> bytes:
    """Encodes a picture in the 256 colours that suit it best, which takes a third of the time and bytes of RGB."""
    output = io.BytesIO()
    image.quantize(256, Image.Quantize.FASTOCTREE).save(output, "PNG", compress_level=4)
    return output.getvalue()


def palette_for(image: Image.Image) -> Image.Image:
    """Picks colours for an animation: those of one frame, and of every marker that another might show."""
    markers = [art.sprite(f"markers/{name}", 96, art.RED) for name in ("fire", "smoke", "hit", "blood", "arrow")]
    markers += [art.sprite(f"markers/{look.shape}", 96, look.colour) for look in LOOKS]
    sample = image.copy()
    for index, marker in enumerate(markers):
        art.stamp(sample, marker, (40 + 66 * index, sample.height - 48))
    return sample.quantize(255, Image.Quantize.FASTOCTREE)
