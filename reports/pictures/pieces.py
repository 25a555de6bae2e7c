"""Drawing everything that stands on the terrain: overlays, paths, shots, tokens and their labels."""

import math
from collections.abc import Collection
from itertools import pairwise

from PIL import Image

from reports.pictures import art, strokes
from reports.pictures.geometry import Box, Grid, Point, box_around
from reports.pictures.labels import Labels, paragraph, pill
from reports.pictures.lettering import words
from reports.pictures.scene import Plan, Scene, Shot, Tile, Token, Trail
from reports.pictures.tokens import token_sprite
from rules.grids.cells import Cell

REACH = ("#59D1FF", 60)
ARC = (art.GOLD, 64)
DANGER = ("#FF3B30", 78)
FOG = ("#171B24", 118)
"""Each wash's colour and opacity."""

_PROP_SIZES = {"fire": 1.25, "smoke": 2.1, "blood": 0.9, "dropped": 0.8}
_LEAST_TOKEN = 26
_LEAST_LETTERS = 21
_ASIDE = [(across * far, down * far) for far in (0.88, 1.76) for down in (-1, 0, 1) for across in (0, 1, -1)]
"""Where a token may stand aside, in its own widths. Above is best, as it reads as upstairs."""


class PiecePainter:
    def __init__(self, image: Image.Image, scene: Scene, grid: Grid) -> None:
        self.image = image
        self.scene = scene
        self.grid = grid
        self.size = max(_LEAST_TOKEN, round(grid.size * 1.02))
        """A token's width. On a huge map it is larger than its cell, so that it can still be seen."""
        self.letters = max(_LEAST_LETTERS, round(grid.size * 0.46))
        self.places = self._token_places()
        self.falls = self._fall_places()
        self.labels = Labels(image, self.size / 3)

    def paint(self) -> None:
        """Draws the layers from the ground up."""
        pieces, overlays = self.scene.pieces, self.scene.overlays
        self._washes()
        for prop in pieces.props:
            self._marker(prop.art, self.grid.centre(prop.cell), _PROP_SIZES[prop.art])
        for trail in pieces.trails:
            self._trail(trail)
        for plan in overlays.plans:
            self._plan(plan)
        for shot in pieces.shots:
            if shot.hit:
                self._marker("hit", self._end_of(shot), 1.6)
        for shot in sorted(pieces.shots, key=lambda shot: shot.hit):
            self._shot(shot)
        for fallen in pieces.fallen:
            if fallen.just_now:
                self._stand("fallen", self.falls[fallen.cell], 0.95, fallen.look.colour)
            else:
                self._stand("fallen", self.grid.centre(fallen.cell), 0.62, fallen.look.colour)
        self._tokens()
        self._pins()
        self._words()

    def _token_places(self) -> dict[Token, Point]:
        """Gives where each token goes. Of those that share a square, the lowest has it and the rest stand aside."""
        lowest_first = sorted(self.scene.pieces.tokens, key=lambda token: (token.floor, token.last_seen))
        on_the_square = {token.cell: token for token in reversed(lowest_first)}
        places = {token: self._standing_on(cell) for cell, token in on_the_square.items()}
        for token in lowest_first:
            if token not in places:
                places[token] = self._room_beside(token.cell, places.values())
        return places

    def _fall_places(self) -> dict[Cell, Point]:
        """Gives where each of this turn's falls is marked: clear of whoever stands there now, who would look hit."""
        taken = {token.cell for token in self.places}
        falls: dict[Cell, Point] = {}
        for cell in dict.fromkeys(fallen.cell for fallen in self.scene.pieces.fallen if fallen.just_now):
            others = [*self.places.values(), *falls.values()]
            falls[cell] = self._room_beside(cell, others) if cell in taken else self.grid.centre(cell)
        return falls

    def _standing_on(self, cell: Cell) -> Point:
        """Gives a cell's centre, moved in from the edge if the token is larger than the cell."""
        x, y = self.grid.centre(cell)
        if self.size > _LEAST_TOKEN or not self.grid.window.holds(cell):
            return x, y
        half = self.size / 2
        return min(max(x, half), self.image.width - half), min(max(y, half), self.image.height - half)

    def _room_beside(self, cell: Cell, taken: Collection[Point]) -> Point:
        x, y = self.grid.centre(cell)
        half = self.size / 2
        for across, down in _ASIDE if self.grid.window.holds(cell) else ():
            place = (x + across * self.size, y + down * self.size)
            is_inside = half <= place[0] <= self.image.width - half and half <= place[1] <= self.image.height - half
            if is_inside and all(math.dist(place, other) >= 0.85 * self.size for other in taken):
                return place
        return x, y - half

    def _where(self, label: str, cell: Cell) -> Point:
        """Gives the place of the token with that label if it is still on that cell, or else where he stood or fell."""
        for token, place in self.places.items():
            if (token.label, token.cell) == (label, cell):
                return place
        return self.falls.get(cell) or self.grid.centre(cell)

    def _end_of(self, shot: Shot) -> Point:
        return self._where(shot.at, shot.end)

    def _marker(self, name: str, centre: Point, scale: float, colour: str = art.INK) -> None:
        art.stamp(self.image, art.sprite(f"markers/{name}", round(self.size * scale), colour), centre)

    def _stand(self, name: str, centre: Point, scale: float, colour: str = art.INK) -> None:
        """Draws a marker that no label may cover."""
        self._marker(name, centre, scale, colour)
        self.labels.taken.append(box_around(centre, self.size * scale * 0.8, self.size * scale * 0.8))

    def _washes(self) -> None:
        scene, grid, overlays = self.scene, self.grid, self.scene.overlays
        if scene.seen is not None:
            window = {(x, y) for x in grid.window.columns for y in grid.window.rows}
            strokes.wash(self.image, grid, window - scene.seen, *FOG)
        strokes.wash(self.image, grid, overlays.arc, *ARC)
        strokes.wash(self.image, grid, overlays.danger, *DANGER)
        strokes.wash(self.image, grid, overlays.reach, *REACH, edge=max(2, grid.size // 14))

    def _dots(self, cells: tuple[Cell, ...], colour: str, scale: float) -> None:
        """Dots a way. A jump or a teleport is dotted more thinly."""
        size = max(6, round(self.size * scale))
        for a, b in pairwise(cells):
            is_a_step = max(abs(a[0] - b[0]), abs(a[1] - b[1])) <= 1
            ends = self.grid.centre(a), self.grid.centre(b)
            if is_a_step:
                strokes.dots(self.image, ends, colour, size, math.dist(*ends) / 3 or 1)
            elif self.scene.backdrop:  # where every move is one straight line
                strokes.dots(self.image, ends, colour, size, self.size * 0.4)
            else:
                strokes.dots(self.image, ends, colour, round(size * 0.7), self.size * 0.6)

    def _trail(self, trail: Trail) -> None:
        self._dots(trail.cells, trail.look.colour, 0.23)
        self._marker(trail.look.shape, self.grid.centre(trail.cells[0]), 0.5, trail.look.colour)

    def _plan(self, plan: Plan) -> None:
        colour, centres = plan.token.look.colour, [self.grid.centre(cell) for cell in plan.cells]
        self._dots((plan.token.cell, *plan.later), colour, 0.15)
        if plan.later:
            self._marker(plan.token.look.shape, self.grid.centre(plan.later[-1]), 0.45, colour)
        for width, layer in ((0.17, art.WHITE), (0.1, colour)):
            for a, b in pairwise(centres):
                strokes.line(self.image, a, b, layer, self.size * width)
        if plan.target:
            self._arrow(centres[-1], self.grid.centre(plan.target), colour, dashed=True)

    def _arrow(self, start: Point, end: Point, colour: str, *, dashed: bool) -> None:
        size = self.size
        if math.dist(start, end) < size / 2:
            return
        tip = strokes.towards(end, start, 0.5 * size)
        neck = strokes.towards(end, start, 0.8 * size)
        if math.dist(start, end) > 1.2 * size:
            for width, layer in ((0.1, art.WHITE), (0.055, colour)) if dashed else ((0.18, art.WHITE), (0.11, colour)):
                strokes.line(self.image, start, neck, layer, size * width, size * 0.26 if dashed else None)
        strokes.arrowhead(self.image, start, tip, colour, round(size * (0.46 if dashed else 0.62)))

    def _shot(self, shot: Shot) -> None:
        colour = art.RED if shot.hit else art.INK
        self._arrow(self._where(shot.by, shot.start), self._end_of(shot), colour, dashed=not shot.hit)

    def _tokens(self) -> None:
        overlays = self.scene.overlays
        ghosts = {plan.token: self.grid.centre(plan.token.cell) for plan in overlays.plans if len(plan.cells) > 1}
        for token, place in ghosts.items():
            art.stamp(self.image, token_sprite(token, round(self.size * 0.9), hollow=True), place)
        for token, place in self.places.items():
            if place != (square := self._standing_on(token.cell)):
                strokes.line(self.image, square, place, art.WHITE, self.size * 0.3)
                strokes.line(self.image, square, place, art.INK, self.size * 0.18)
            if token.label in overlays.selected:
                self._marker("ring", place, 1.55)
        for token, place in sorted(self.places.items(), key=lambda item: (not item[0].last_seen, item[1][1])):
            art.stamp(self.image, token_sprite(token, self.size), place)
        for token, place in (*ghosts.items(), *self.places.items()):
            room = self.size * (1.3 if token.badges or token.floor > 1 else 1.1)
            self.labels.taken.append(box_around(place, room, room))

    def _pins(self) -> None:
        for number, cell in enumerate(self.scene.overlays.pins, 1):
            x, y = self.grid.centre(cell)
            y = max(y - 0.2 * self.size, 0.5 * self.size) if self.grid.window.holds(cell) else y
            self._stand("pin", (x, y), 1.0)
            art.stamp(self.image, words(str(number), round(self.size * 0.44), art.INK), (x, y - 0.12 * self.size))

    def _words(self) -> None:
        """Writes the labels, those that matter most first, since they get the best places."""
        shown = {token: place for token, place in self.places.items() if self.grid.window.holds(token.cell)}
        by_label = {token.label: place for token, place in shown.items()}
        for label, chance in self.scene.overlays.chances:
            if label in by_label:
                self.labels.put(chance, pill(chance, self.letters, art.GOLD, art.INK), by_label[label], reach=5)
        for token, place in shown.items():
            if token.name:
                self.labels.put(
                    token.name, pill(token.name, self.letters, art.WHITE, token.look.colour), place, reach=8
                )
        for fallen in self.scene.pieces.fallen:
            if fallen.just_now and self.grid.window.holds(fallen.cell):
                text = f"{fallen.label} down"
                self.labels.put(text, pill(text, self.letters, art.WHITE, art.INK), self.falls[fallen.cell], reach=6)
        self._place_names()

    def _place_names(self) -> None:
        """Names each place on clear ground if there is any near it, in one line or else in several."""
        theme = art.theme(self.scene.terrain.theme)
        places = [place for place in self.scene.places if self.grid.window.holds(place.cell)]
        features = self._features() if places else []
        size = round(self.letters * 0.92)
        for place in places:
            near = self.grid.centre(place.cell)
            forms = [
                paragraph(place.name, size, size * ems, theme.place_names, theme.place_names_halo) for ems in (12, 5)
            ]
            tries = [(forms[0], 3, features), (forms[1], 4, features), (forms[0], 4, []), (forms[1], 8, [])]
            for sprite, reach, avoiding in tries:
                if self.labels.put(place.name, sprite, near, reach=reach, avoiding=avoiding):
                    break

    def _features(self) -> list[Box]:
        window, size = self.grid.window, self.grid.size * 0.6
        cells = ((x, y) for x in window.columns for y in window.rows if self.scene.terrain.at((x, y)) != Tile.OPEN)
        return [box_around(self.grid.squared(cell), size, size) for cell in cells]
