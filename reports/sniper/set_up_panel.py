"""Sniper!'s secret set-up on the panel."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from reports.panel import where
from reports.panel import who as choosing
from reports.panel.screen import Choice, Screen, Tap
from reports.panel.where import MOST_PINS, Pin
from reports.panel.who import GROUP, Who
from reports.pictures.scene import Overlays, Plan
from reports.sniper import troops
from reports.sniper.places import FACINGS, ground_at
from reports.sniper.plots import plot_in_words
from reports.sniper.scene import token
from rules.grids.cells import Cell, name
from rules.orders import Order
from rules.sniper.board import actions, deployment
from rules.sniper.board.state import View
from rules.sniper.board.town import RUBBLE, WINDOW
from rules.sniper.forces import Side
from rules.text.english import listed
from rules.text.names import runs

_PLACE, _FACE = "move", "face"
_MOST_LISTED = 6


def fill(screen: Screen, view: View) -> None:
    squads = troops.troops(screen, view, lambda man: man.id not in view.placed, partial(plot_in_words, view))
    who = choosing.chosen(screen, squads)
    if who is None:
        return
    zone = view.scenario.zone(Side(screen.seat))
    overlays = Overlays(selected=who.ids, reach=zone)
    screen.show(overlays, sorted(zone))
    if screen.picks.page == GROUP:
        choosing.group_page(screen, squads, who)
    elif screen.picks.page in (_PLACE, _FACE):
        _place(screen, view, who, overlays)
    else:
        choosing.add_menu(screen, squads, who)
        left = [man.id for man in screen.own(view.able(screen.seat)) if man.id not in view.placed]
        screen.lines.append(
            f"Your zone is shaded. Until placed, {runs(left)} stay where the dice put them."
            if left
            else "All your men are placed."
        )
        screen.opens("Place", _PLACE, style="primary")
        is_placed = any(man_id in view.placed for man_id in who.ids)
        clear = (Order.of("do", who=who.typed, what="clear"),) if is_placed else ()
        screen.buttons.append(Tap("Clear", screen.picks.lasting, clear, enabled=is_placed))


def _after(screen: Screen, view: View, order: Order) -> View:
    action = screen.read(order)
    assert isinstance(action, actions.Plotting)
    return deployment.previewed(view, action)


def _goals(view: View, zone: frozenset[Cell]) -> Iterator[tuple[str, str]]:
    """Gives places worth starting at, each with a label. Of cover it takes the nearest to the objective."""
    town = view.town
    to_go = town.costs_to(view.scenario.objective_hexes)
    yield "Nearest the objective", "objective"
    free = zone - {placing.at for placing in view.placed.values()}
    cover = {
        "In rubble": [cell for cell in free if town.at[cell] == RUBBLE],
        "Beside a window": [cell for cell in free if town.at[cell] != WINDOW and town.windows_beside(cell)],
    }
    for label, cells in cover.items():
        if cells:
            yield label, name(min(cells, key=lambda cell: (to_go[cell], cell)))
    yield from ((place, place) for place, cell in actions.places(view).items() if cell in zone and place != "objective")


def _pins(screen: Screen, view: View, who: Who, zone: frozenset[Cell]) -> list[Pin]:
    """Gives a pin for each goal, on the hex where the first man would stand."""
    pins: dict[Cell, Pin] = {}
    for label, to in _goals(view, zone):
        cell = _after(screen, view, Order.of("move", who=who.typed, to=to)).hexes[who.ids[0]]
        pins.setdefault(cell, Pin(label, to, cell, f"{name(cell)}, {ground_at(view, cell)}"))
        if len(pins) == MOST_PINS:
            break
    return list(pins.values())


def _place(screen: Screen, view: View, who: Who, overlays: Overlays) -> None:
    zone = overlays.reach
    pins = _pins(screen, view, who, zone)

    def described(called: str) -> Choice[str]:
        return Choice(f"{called}, {ground_at(view, view.town.read(called))}", called)

    to, column = where.choose(screen, pins, {name(cell): cell for cell in zone}, described)
    if screen.picks.page == _FACE:
        screen.menus.clear()
        screen.menu("face", "Facing", FACINGS)
    face = screen.chosen("face", FACINGS)
    order = Order.of("move", who=who.typed, to=to, face=face and face.value) if to or face else None
    if order:
        after = _after(screen, view, order)
        stands = [f"{man_id} at {name(after.hexes[man_id])}" for man_id in who.ids]
        screen.lines.append(f"{listed(stands)}." if len(stands) <= _MOST_LISTED else f"{who.name}: as in the picture.")
        plans = tuple(Plan(token(after, man), (after.hexes[man.id],)) for man in after.men(who.ids))
        screen.show(replace(overlays, plans=plans), sorted(zone))
    else:
        screen.lines.append("Your zone is shaded. Several men gather round the hex that you pick.")
        screen.show(replace(overlays, arc=column, pins=tuple(pin.cell for pin in pins)), sorted(zone))
    screen.back()
    screen.confirm(order)
    label, page = ("Where…", _PLACE) if screen.picks.page == _FACE else ("Facing…", _FACE)
    screen.buttons.append(Tap(label, screen.picks.but(page=page)))
