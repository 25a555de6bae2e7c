"""Which part of the map a scene's picture shows."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from reports.pictures.scene import Scene
from rules.grids.cells import Cell

MOST_COLUMNS = 18
"""With more, a token would be under 20 px wide in a picture 400 px wide."""
_MOST_ROWS = 19
_LEAST_ROWS = 11
_LEAST_SMALL_ROWS = 9
_ZOOMED = 13
_WIDEST_ACTION = 36


class Window(NamedTuple):
    columns: range
    rows: range

    def holds(self, cell: Cell) -> bool:
        return cell[0] in self.columns and cell[1] in self.rows


def whole_map(scene: Scene) -> Window:
    return Window(range(scene.terrain.width), range(scene.terrain.height))


def window_for(scene: Scene) -> Window:
    """Frames what must be seen, and then as many more figures as fit at a size that a phone can read."""
    if scene.whole:
        return whole_map(scene)
    if scene.small:
        return _closely(scene)
    if len(scene.interest) == 1:
        return _around(scene, scene.interest, _ZOOMED, _LEAST_ROWS)
    figures = [token.cell for token in scene.pieces.tokens if not token.last_seen]
    selected = [token.cell for token in scene.pieces.tokens if token.label in scene.overlays.selected]
    action = _action(scene)
    shown = list(scene.interest) or selected or action or figures or list(scene.terrain.objective)
    if not shown:
        return whole_map(scene)
    x, y = shown[0]
    wanted = [*figures, *action, *(token.cell for token in scene.pieces.tokens), *scene.terrain.objective]
    shown = _corners(shown)
    standing = set(figures)
    for cell in sorted(set(wanted), key=lambda cell: (cell not in standing, abs(cell[0] - x) + abs(cell[1] - y), cell)):
        (left, top), (right, bottom) = wider = _corners([*shown, cell])
        if right - left < MOST_COLUMNS and bottom - top < _MOST_ROWS:
            shown = wider
    fits = scene.terrain.height <= _LEAST_ROWS + 3
    return _around(scene, shown, MOST_COLUMNS, scene.terrain.height if fits else _LEAST_ROWS)


def _closely(scene: Scene) -> Window:
    """Frames what a panel is about with a cell to spare all round, and fills the picture out with more of the map."""
    overlays = scene.overlays
    plans = [plan for plan in overlays.plans if plan.token.label in overlays.selected or not overlays.selected]
    planned = [cell for plan in plans for cell in (*plan.cells, plan.target) if cell]
    cells = [*scene.interest, *planned, *overlays.pins] or [token.cell for token in scene.pieces.tokens]
    if not cells:
        return whole_map(scene)
    (left, top), (right, bottom) = _corners(cells)
    rows = _span(top - 1, bottom + 1, max(_LEAST_SMALL_ROWS, (right - left) * 2 // 3), scene.terrain.height)
    return Window(_span(left - 1, right + 1, max(_ZOOMED, len(rows) * 5 // 4), scene.terrain.width), rows)


def round_everyone(scene: Scene) -> Window:
    """Frames every token, however far apart they are."""
    cells = [token.cell for token in scene.pieces.tokens]
    return _around(scene, cells, MOST_COLUMNS, _MOST_ROWS) if cells else whole_map(scene)


def _action(scene: Scene) -> list[Cell]:
    """Gives the cells of the turn's shots and paths, the latest first, but for any too far off to frame with them."""
    shots = [(shot.start, shot.end) for shot in reversed(scene.pieces.shots)]
    cells: list[Cell] = []
    corners: list[Cell] = []
    for more in (*shots, *(trail.cells for trail in reversed(scene.pieces.trails))):
        (left, top), (right, bottom) = wider = _corners([*corners, *more])
        if not cells or max(right - left, bottom - top) < _WIDEST_ACTION:
            cells += more
            corners = wider
    return cells


def _corners(cells: Iterable[Cell]) -> list[Cell]:
    xs, ys = zip(*cells, strict=True)
    return [(min(xs), min(ys)), (max(xs), max(ys))]


def _around(scene: Scene, cells: Sequence[Cell], columns: int, rows: int) -> Window:
    """Gives a window of at least that size about the cells, with a row to spare above and below."""
    (left, top), (right, bottom) = _corners(cells)
    return Window(
        _span(left, right, columns, scene.terrain.width), _span(top - 1, bottom + 1, rows, scene.terrain.height)
    )


def _span(first: int, last: int, least: int, size: int) -> range:
    length = min(size, max(least, last - first + 1))
    start = (first + last + 1 - length) // 2
    start = max(0, min(start, size - length))
    return range(start, start + length)
