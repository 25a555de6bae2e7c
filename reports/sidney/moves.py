"""Choosing a move on Sidney Street's board, and showing beforehand what it will do."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from reports.panel import where
from reports.panel.screen import Choice, Screen, Tap
from reports.panel.where import MOST_PINS, Pin
from reports.panel.who import Who
from reports.pictures.scene import Overlays, Plan
from reports.sidney import troops
from reports.sidney.scene import arc, token
from rules.grids.cells import Cell
from rules.orders import Order
from rules.refusal import Refusal
from rules.sidney.board import aiming, deployment, moving
from rules.sidney.board.actions import AT_THE_ENEMY, Move, Way
from rules.sidney.board.state import View
from rules.sidney.board.street import (
    CLUTTER,
    COMPASS_WORDS,
    DOOR,
    EXIT,
    STAIRS,
    WINDOW,
    Spot,
    cell_of,
    floor_of,
    spot_name,
)
from rules.sidney.board.strides import Stride, ranked_posts
from rules.sidney.firing import Cover
from rules.sidney.state import Figure, ids_of
from rules.text.english import percent
from rules.text.names import runs

MOVE, FACE = "move", "face"

_WAYS = {
    Way.OFF: "Run for an exit",
    Way.COVER: "Into cover",
    Way.ENEMY: "Towards the enemy",
    Way.UP: "Upstairs",
    Way.DOWN: "Downstairs",
    Way.OUTSIDE: "Outside",
}
_MARKS = {DOOR: "in a doorway", WINDOW: "at a window", STAIRS: "on the stairs", CLUTTER: "in clutter", EXIT: "an exit"}
_MOST_POSTS_TRIED = 40


class Preview(NamedTuple):
    order: Order
    action: Move
    strides: list[Stride]
    after: View

    @property
    def leaving(self) -> list[str]:
        return [stride.figure.id for stride in self.strides if moving.escapes(self.action, stride)]


def cells_of(view: View, figures: Iterable[Figure]) -> list[Cell]:
    return [cell_of(view.spots[figure.id]) for figure in figures]


def best_chances(view: View, firers: Sequence[Figure]) -> dict[str, Fraction]:
    """Gives the best chance that any of some figures has on each enemy."""
    best: dict[str, Fraction] = {}
    enemies = view.enemies_of(firers[0]) if firers else []
    for firer in firers:
        for target, _, chance in aiming.options(view, firer, enemies, firer.weapon):
            best[target.id] = max(chance, best.get(target.id, chance))
    return best


def preview(screen: Screen, view: View, order: Order) -> Preview:
    """Makes a move on a copy of the board, by the same plan that the order itself would follow."""
    action = screen.read(order)
    assert isinstance(action, Move)
    after = view.copy_to_move(action.who)
    if view.deploying:
        strides = deployment.plan(after, action)
    else:
        scene = moving.Scene(after)
        strides = moving.plan(scene, action)
        for stride in strides:
            stride.figure.moved = moving.spends_his_move(scene, action, stride)
    moving.settle(after, strides, after.held_by(view.unit(action.who[0]).side.enemy), action.face)
    return Preview(order, action, strides, after)


def _prospects(shown: Preview) -> str:
    """Says who falls short, and then what the move gives and risks."""
    after, leaving = shown.after, shown.leaving
    figures = [figure for figure in after.on_table(shown.action.who) if figure.id not in leaving]
    parts = []
    short = [stride.figure.id for stride in shown.strides if not stride.arrived]
    if short:
        parts.append("only part of the way" if len(short) == len(shown.strides) else f"falling short: {runs(short)}")
    if leaving:
        parts.append(f"escaping: {runs(leaving)}")
    if not figures:
        return " · ".join(parts)
    enemies = after.enemies_of(figures[0])
    firers = [f for f in figures if troops.may_fire(after, f) and any(aiming.options(after, f, enemies, f.weapon))]
    seen_by, exposed = _who_would_see(after, figures, enemies)
    parts.append(f"{len(firers)} can fire" if firers else "no shot")
    parts.append(f"seen by {len(seen_by)}" if seen_by else "unseen")
    if seen_by:
        parts.append(f"{len(exposed)} without cover" if exposed else "in cover")
    return " · ".join(parts)


def _who_would_see(view: View, figures: Sequence[Figure], enemies: Sequence[Figure]) -> tuple[set[str], set[str]]:
    """Gives the enemies who see any of the figures within range, and the figures that one of them sees in no cover."""
    seen_by, exposed = set(), set()
    for enemy in enemies:
        there, reach = view.spots[enemy.id], view.tables.reach(enemy.weapon)
        for figure in figures:
            here = view.spots[figure.id]
            if aiming.inches_apart(aiming.apart(there, here)) <= reach and (sight := view.street.sight(there, here)):
                seen_by.add(enemy.id)
                if sight.cover is Cover.NONE:
                    exposed.add(figure.id)
    return seen_by, exposed


def _where_is(view: View, spot: Spot) -> str:
    """Describes a spot: `upstairs at a window`."""
    street, floor = view.street, floor_of(spot)
    what = _MARKS.get(street.mark(spot)) or ("indoors" if street.building(spot) else "")
    if not what:
        what = "by a low wall" if spot in street.sheltered else "outdoors"
    return what if floor == 1 else f"{'upstairs' if floor == 2 else f'on floor {floor}'} {what}"


def _reach(view: View, movers: Sequence[Figure]) -> set[Spot]:
    """Gives the free spots at which any of some figures could end."""
    if view.deploying:
        return set(view.scenario.zone(view.unit(movers[0].id).side) - view.occupied)
    scene = moving.Scene(view)
    return {spot for figure in movers for spot in scene.reach(figure).ends(scene.taken)} - scene.taken


def _goals(view: View, movers: Sequence[Figure], reach: set[Spot]) -> Iterator[tuple[str, str]]:
    """Gives places worth trying, each with a label: the ways, the best post in reach, and the nearest named places."""
    street, here = view.street, view.spots[movers[0].id]
    for way, label in _WAYS.items():
        if not view.deploying or way in (Way.UP, Way.DOWN):
            yield label, way
    enemies = view.held_by(view.unit(movers[0].id).side.enemy)
    openings = sorted(spot for spot in reach if street.mark(spot) in (WINDOW, DOOR))[:_MOST_POSTS_TRIED]
    post = next(ranked_posts(street, enemies, openings), None)
    if post and enemies and aiming.nearest_seen(street, post, enemies)[1]:
        yield f"Facing the enemy, {_where_is(view, post)}", spot_name(post)
    elsewhere = [building for building in street.buildings if any(mover.building != building for mover in movers)]
    places = {building: street.nearest_part(building, here) for building in elsewhere}
    places |= {place: view.scenario.spots(squares, place)[0] for place, squares in view.scenario.places.items()}
    for place in sorted(places, key=lambda place: aiming.apart(here, places[place]))[: 2 * MOST_PINS]:
        yield place, place


def _pins(screen: Screen, view: View, who: Who, movers: Sequence[Figure], reach: set[Spot]) -> list[Pin]:
    """Gives a pin for each goal that would leave the figures somewhere that no earlier one does."""
    pins: list[Pin] = []
    outcomes, under_tokens = set(), set(map(cell_of, view.occupied))
    for label, to in _goals(view, movers, reach):
        try:
            shown = preview(screen, view, Order.of("move", who=who.typed, to=to))
        except Refusal:
            continue
        outcome = frozenset(stride.to for stride in shown.strides)
        if outcome not in outcomes:
            outcomes.add(outcome)
            cells = [cell_of(stride.to) for stride in shown.strides]
            clearest = min(cells, key=lambda cell: (any(pin.cell == cell for pin in pins), cell in under_tokens))
            pins.append(Pin(label, to, clearest, _prospects(shown)))
        if len(pins) == MOST_PINS:
            break
    return pins


def move_page(screen: Screen, view: View, who: Who, movers: Sequence[Figure]) -> None:
    """Fills in the page for where to go, or the one for which way to face."""
    reach = _reach(view, movers)
    pins = _pins(screen, view, who, movers, reach)
    spots = {spot_name(spot): spot for spot in reach}

    def described(called: str) -> Choice[str]:
        return Choice(f"{called.partition('/')[0]}, {_where_is(view, spots[called])}", called)

    to, column = where.choose(screen, pins, {called: cell_of(spot) for called, spot in spots.items()}, described)
    facings = [Choice("the enemy", AT_THE_ENEMY), *(Choice(word, point) for point, word in COMPASS_WORDS.items())]
    if screen.picks.page == FACE:
        screen.menus.clear()
        screen.menu("face", "Facing", facings)
    face = screen.chosen("face", facings)
    squares = frozenset(map(cell_of, reach)) | set(cells_of(view, movers))
    overlays = Overlays(selected=ids_of(movers), reach=squares, arc=column, pins=tuple(pin.cell for pin in pins))
    order = None
    with screen.trying():
        if to or face:
            shown = preview(screen, view, Order.of("move", who=who.typed, to=to, face=face and face.value))
            overlays = _drawn(view, shown, overlays)
            screen.lines.append(f"{who.name}: {_prospects(shown)}{_staying(shown, movers)}")
            order = shown.order
        else:
            screen.lines.append(f"{who.name} can {'be placed on' if view.deploying else 'reach'} the blue squares.")
    screen.show(overlays, squares)
    screen.back()
    screen.confirm(order)
    other_page = ("Where…", MOVE) if screen.picks.page == FACE else ("Facing…", FACE)
    screen.buttons.append(Tap(other_page[0], screen.picks.but(page=other_page[1])))


def _staying(shown: Preview, movers: Sequence[Figure]) -> str:
    staying = set(ids_of(movers)) - {stride.figure.id for stride in shown.strides}
    return f" · staying put: {runs(staying)}" if staying else ""


def _drawn(view: View, shown: Preview, overlays: Overlays) -> Overlays:
    """Marks where each figure would stop and how he would face, and the shots from there."""
    after, plans = shown.after, []
    for figure, spot, _ in shown.strides:
        start = view.figure(figure.id)
        way = (*cells_of(view, [start]), cell_of(spot)) if view.deploying else moving.way_of(view, start, [spot])
        plans.append(Plan(token(after, figure), way))
    figures = [stride.figure for stride in shown.strides]
    chances = best_chances(after, [figure for figure in figures if troops.may_fire(after, figure)])
    return replace(
        overlays,
        pins=(),
        plans=tuple(plans),
        arc=frozenset(arc(after, figures[0]) if len(figures) == 1 else ()),
        chances=() if view.deploying else tuple((enemy, percent(chance)) for enemy, chance in chances.items()),
    )
