"""Sidney Street's board as a scene."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from reports.pictures.scene import (
    LOOKS,
    Badge,
    Fallen,
    Focus,
    Look,
    Overlays,
    Pieces,
    Place,
    Plan,
    Prop,
    Scene,
    Side,
    Terrain,
    Tile,
    Token,
    middle_of,
    outcome,
    traced,
)
from reports.sidney.summary import strength
from rules.grids.cells import Cell
from rules.protocol import Sender
from rules.refusal import Misread, Refusal
from rules.sidney import forces
from rules.sidney.board import actions, aiming, moving
from rules.sidney.board.reach import Reach
from rules.sidney.board.state import View
from rules.sidney.board.street import FACINGS, INCHES_A_SQUARE, cell_of, floor_of
from rules.sidney.firing import Weapon
from rules.sidney.forces import Class
from rules.sidney.state import FULL_SMOKE, Fate, Figure, Fire
from rules.sidney.turns import ESCAPES_TO_WIN
from rules.text.english import percent, shortened

_LOOKS = {Class.ANARCHISTS: LOOKS[0], Class.POLICE: LOOKS[1], Class.SOLDIERS: Look(LOOKS[1].shape, LOOKS[2].colour)}
_BEARINGS = {facing: 45 * point for point, facing in enumerate(FACINGS)}
_LONGEST_NAME = 14
_MOST_FLAMES = 60


def _look(view: View, who: str) -> Look:
    return _LOOKS[view.unit(who).kind]


def _badges(view: View, figure: Figure) -> Iterator[Badge]:
    if figure.bomb:
        yield Badge("bomb", "bomb")
    if figure.weapon is Weapon.SNIPER:
        yield Badge("sniper", "sniper")
    if view.unit(figure.id).markers:
        yield Badge("shaken", "suppressed or worse")


def token(view: View, figure: Figure, name: str = "") -> Token:
    who, badges = figure.id, tuple(_badges(view, figure))
    bearing = _BEARINGS[view.facings[who]]
    return Token(who, cell_of(view.spots[who]), _look(view, who), name, bearing, figure.floor, badges)


def _cells_of(view: View, building: str) -> list[Cell]:
    return view.street.area(view.street.buildings[building].area)


def _flames(view: View, fire: Fire) -> Iterator[Prop]:
    """Sets a building's windows and doors alight, and fills it with more smoke each move."""
    cells = _cells_of(view, fire.building)
    inside = [cell for cell in cells if view.street.at[cell] == Tile.OPEN][:_MOST_FLAMES]
    for cell in inside[:: 2 * (FULL_SMOKE - fire.smoke) + 2]:
        yield Prop("smoke", cell)
    for cell in [cell for cell in cells if view.street.at[cell] in (Tile.WINDOW, Tile.DOOR)][:_MOST_FLAMES]:
        yield Prop("fire", cell)
    for cell in inside[1::7]:
        yield Prop("fire", cell)


def pieces(view: View) -> Pieces:
    struck = view.traces.struck
    tokens, fallen = [], []
    for unit in view.units:
        for index, figure in enumerate(unit.standing):
            tokens.append(token(view, figure, "" if index else shortened(unit.name, _LONGEST_NAME)))
        for figure in unit.figures:
            if figure.fate is Fate.CASUALTY and figure.id in view.spots:
                fallen.append(Fallen(figure.id, cell_of(view.spots[figure.id]), _LOOKS[unit.kind], figure.id in struck))
    props = [prop for fire in view.fires for prop in _flames(view, fire)]
    return Pieces(tuple(tokens), tuple(fallen), tuple(props), *traced(view.traces, lambda who: _look(view, who)))


def _side(view: View, side: forces.Side, seat: str | None) -> Side:
    score = strength(view, side)
    if escaped := view.count(side, Fate.ESCAPED):
        score += f", {escaped} escaped"
    look = _LOOKS[Class.ANARCHISTS if side is forces.Side.ANARCHISTS else Class.POLICE]
    to_act = side in (view.deploying or [view.side]) and not view.result
    others = {_LOOKS[unit.kind] for unit in view.units_of(side)} - {look}
    return Side(side.title(), look, score, is_viewer=side == seat, to_act=to_act, other_looks=tuple(others))


def _places(view: View) -> Iterator[Place]:
    for building in view.street.buildings:
        middle = middle_of(_cells_of(view, building))
        yield Place(building, middle)
        if fire := view.fire_in(building):
            yield Place(f"smoke {fire.smoke} of {FULL_SMOKE}", middle)
    for place, square in view.scenario.places.items():
        yield Place(place, cell_of(view.scenario.spots(square, place)[0]))


def _what_they_can_do(view: View, figures: list[Figure]) -> Overlays:
    """Shows where some figures of one side can go, and their best chance on each enemy. One alone shows his arc."""
    side = view.unit(figures[0].id).side
    reach: set[Cell] = set()
    best: dict[str, Fraction] = {}
    for figure in figures:
        if not figure.moved and not view.deploying:
            spots = Reach(view, figure, view.held_by(side.enemy)).spots
            reach.update(cell_of(spot) for spot in spots if floor_of(spot) == figure.floor)
        for option in aiming.options(view, figure, view.enemies_of(figure), figure.weapon):
            best[option.target.id] = max(option.chance, best.get(option.target.id, option.chance))
    return Overlays(
        selected=tuple(figure.id for figure in figures),
        reach=frozenset(reach),
        arc=frozenset(arc(view, figures[0]) if len(figures) == 1 else ()),
        chances=tuple((who, percent(chance)) for who, chance in best.items()),
    )


def arc(view: View, figure: Figure) -> Iterator[Cell]:
    here, facing = view.spots[figure.id], view.facings[figure.id]
    furthest = (aiming.arms_of(view, figure).reach / INCHES_A_SQUARE) ** 2
    for spot in view.street.spots:
        in_range = floor_of(spot) == 1 and aiming.apart(here, spot) <= furthest
        if in_range and aiming.in_arc(here, facing, spot) and view.street.sight(here, spot):
            yield cell_of(spot)


def _zoomed(view: View, around: str) -> tuple[Overlays, tuple[Cell, ...]]:
    """Gives the overlays and the cells of interest for figures, a square or a place."""
    try:
        figures = view.on_table(view.pick(around))
    except Misread:
        place = actions.read_move(view, (), around, None)
        if place.building:
            return Overlays(), (middle_of(_cells_of(view, place.building)),)
        if place.spot is None:
            raise Misread("Name a unit, a square or a place to look around.") from None
        return Overlays(), (cell_of(place.spot),)
    return _what_they_can_do(view, figures), tuple(cell_of(view.spots[figure.id]) for figure in figures)


def _previewed(view: View, focus: Focus) -> Iterator[Plan]:
    """Gives the moves among some orders, each planned from where everyone now stands."""
    if focus.seat is None or view.deploying:
        return
    for order in focus.preview:
        try:
            action = actions.read(view, Sender(focus.seat, (focus.seat,)), order)
            strides = moving.plan(moving.Scene(view), action) if isinstance(action, actions.Move) else []
        except Refusal:  # it is legal only after an earlier one
            continue
        for figure, spot, _ in strides:
            there = replace(token(view, figure), cell=cell_of(spot), floor=floor_of(spot), facing=None)
            yield Plan(there, moving.way_of(view, figure, [spot]))


def scene(view: View, focus: Focus) -> Scene:
    street = view.street
    overlays, interest = _zoomed(view, focus.around) if focus.around else (Overlays(), ())
    return Scene(
        Terrain("stepney", street.marks, buildings=frozenset(street.building_at)),
        "Deployment" if view.deploying else f"Move {view.round} of {view.move_limit}",
        outcome(view.result, str.title) or f"Anarchists win if {ESCAPES_TO_WIN} escape, or they hold out",
        tuple(_side(view, side, focus.seat) for side in forces.Side),
        pieces(view),
        tuple(_places(view)),
        replace(overlays, plans=tuple(_previewed(view, focus))),
        interest=interest,
    )
