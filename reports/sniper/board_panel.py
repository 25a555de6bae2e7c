"""Sniper!'s board on the panel."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from reports.card import Line, Strong
from reports.panel import where
from reports.panel import who as choosing
from reports.panel.offers import MORE, choose_order
from reports.panel.screen import Choice, Guide, Screen, Tap
from reports.panel.where import MOST_PINS, Pin
from reports.panel.who import GROUP, Who
from reports.pictures.scene import Overlays
from reports.sniper import set_up_panel, troops
from reports.sniper.places import FACINGS, ground_at
from reports.sniper.plots import plot_in_words, plots_in_words
from reports.sniper.scene import arc, plans
from rules.grids import hexes
from rules.grids.cells import Cell, name
from rules.orders import Order
from rules.refusal import Refusal, allowed
from rules.sniper.board import actions, plotting, routes
from rules.sniper.board.moving import steps_this_turn, stops_this_turn
from rules.sniper.board.state import NO_ORDER, Plot, View
from rules.sniper.board.town import RUBBLE, WINDOW
from rules.sniper.forces import Side
from rules.sniper.men import Man
from rules.text.english import counted, percent
from rules.text.names import runs

_MOVE, _FACE, _FIRE, _WATCH = "move", "face", "fire", "watch"
_BEST = "best"
_MOST_PLOTS_LISTED = 5
_MOST_TRACED = 12
"""Men. Tracing every route of a larger group to every pin would take seconds."""
_NEAR = 16
"""Hexes. Framing anything further would make the tokens too small."""


class _Preview(NamedTuple):
    plots: dict[str, Plot]
    after: View
    left_out: list[str]


def _is_idle(view: View, man: Man) -> bool:
    return not (man.stunned or man.watching) and view.plots.get(man.id, NO_ORDER) == NO_ORDER


def fill(screen: Screen, view: View) -> None:
    if screen.decision and view.sharing:
        troops.sharing_page(screen, view)
        return
    if screen.decision and view.setting_up:
        set_up_panel.fill(screen, view)
        return
    squads = troops.troops(screen, view, partial(_is_idle, view), partial(plot_in_words, view))
    who = choosing.chosen(screen, squads) if screen.decision else None
    if who is None:
        screen.show(Overlays(plans=plans(view)), [view.hexes[man.id] for man in view.able(screen.seat)])
        return
    _draw(screen, view, who, _selected(view, who))
    page = screen.picks.page
    if page == GROUP:
        choosing.group_page(screen, squads, who)
    elif page in (_MOVE, _FACE):
        _move(screen, view, who)
    elif page == _FIRE:
        _fire(screen, view, who)
    elif page == _WATCH:
        _watch(screen, view, who)
    elif page == MORE:
        _finish(screen, view, who, choose_order(screen, "Do what", _more(screen, view, who)))
    else:
        choosing.add_menu(screen, squads, who)
        screen.lines += _way_to_the_objective(view, who)
        # A team-mate's plots are shared, but those of his men who have none are his own concern.
        men = view.able(screen.seat)
        told = [man.id for man in men if man.id not in screen.mates_figures or not _is_idle(view, man)]
        screen.lines += _listed(plots_in_words(view, Side(screen.seat), only=told), who)
        screen.opens("Move", _MOVE, style="primary")
        screen.opens("Fire", _FIRE, enabled=plotting.can_plot(view, actions.Fire(who=who.ids)), style="primary")
        screen.opens("Watch", _WATCH, enabled=plotting.can_plot(view, actions.Watch(who=who.ids)))
        screen.opens("More…", MORE)
        is_plotted = any(view.plots.get(man_id, NO_ORDER) != NO_ORDER for man_id in who.ids)
        clear = (Order.of("do", who=who.typed, what="clear"),) if is_plotted else ()
        screen.buttons.append(Tap("Clear", screen.picks.lasting, clear, enabled=is_plotted))


def _way_to_the_objective(view: View, who: Who) -> Iterator[Line]:
    """Says where the objective is, if it is far enough to be off the picture."""
    here, there = view.hexes[who.ids[0]], view.scenario.middle_of_the_objective
    distance = hexes.distance(here, there)
    if distance > _NEAR // 2:
        yield f"Objective: {name(there)}, {distance} hexes {hexes.FACING_WORDS[hexes.towards(here, there)]}"


def _listed(plots: dict[str, str], who: Who) -> list[Line]:
    """Lists the men's plots. If there are many, a chosen man's comes first and **Status** has them all."""
    lines: list[Line] = [(Strong(men), f": {words}") for men, words in plots.items()]
    if len(lines) <= _MOST_PLOTS_LISTED + 1:
        return lines
    first = next((index for index, men in enumerate(plots) if men.startswith(who.ids[0])), 0)
    shown = [*lines[first:], *lines[:first]][:_MOST_PLOTS_LISTED]
    return [*shown, f"… and {len(lines) - len(shown)} more, under Status."]


def _selected(view: View, who: Who) -> Overlays:
    """Marks some men, their best chance on each enemy, and the arc of one alone."""
    men, chances = view.men(who.ids), []
    for enemy in view.visible_enemies(view.side_of(men[0])):
        shots = []
        for man in men:
            with suppress(Refusal):
                shots.append(plotting.chance_to_hit(view, man, enemy))
        if shots:
            chances.append((enemy.id, percent(max(shots))))
    return Overlays(selected=who.ids, arc=arc(view, men[0]) if len(men) == 1 else frozenset(), chances=tuple(chances))


def _draw(screen: Screen, view: View, who: Who, overlays: Overlays) -> None:
    """Shows the side's plots, framing the chosen men, any reach, and their targets or the objective if near."""
    men = [view.hexes[man_id] for man_id in who.ids]
    others = [view.hexes[enemy] for enemy, _ in overlays.chances] or [view.scenario.middle_of_the_objective]
    near = [cell for cell in others if all(hexes.distance(man, cell) <= _NEAR for man in men)]
    screen.show(replace(overlays, plans=plans(view)), [*men, *overlays.reach, *near])


def _preview(screen: Screen, view: View, order: Order) -> _Preview:
    action = screen.read(order)
    assert isinstance(action, actions.Plotting)
    plots, left_out = plotting.plot(view, action)
    return _Preview(plots, view.model_copy(update={"plots": view.plots | plots}), [each.who for each in left_out])


def _finish(screen: Screen, view: View, who: Who, order: Order | None, overlays: Overlays | None = None) -> None:
    """Draws and words the plots that an order would make, and adds **Back** and **Confirm**."""
    accepted = None
    with screen.trying():
        if order:
            shown = _preview(screen, view, order)
            if shown.left_out:
                screen.lines.append(("⚠️ ", Strong(runs(shown.left_out)), " cannot, and will be left out."))
            words = plots_in_words(shown.after, Side(screen.seat), only=shown.plots)
            if overlays is None or len(words) == 1:  # a squad's move is plainer in the picture
                screen.lines += _listed(words, who)
            _draw(screen, shown.after, who, overlays or _selected(shown.after, who))
            accepted = order
    screen.back()
    screen.confirm(accepted)


def _prospects(shown: _Preview, side: Side) -> str:
    """Says who falls short this turn, and which known enemies would see the men where they stop."""
    view = shown.after
    stops = stops_this_turn(view, side)
    short = [who for who, plot in shown.plots.items() if plot.route and stops[who] != plot.route[-1]]
    parts = ["arrives this turn"]
    if short:
        parts = ["takes more than a turn" if len(short) == len(shown.plots) else f"falling short: {runs(short)}"]
    there = view.model_copy(update={"hexes": view.hexes | stops})
    movers = view.men(shown.plots)
    seen_by = [enemy.id for enemy in view.visible_enemies(side) if any(there.sees(enemy, man) for man in movers)]
    parts.append(f"seen by {runs(seen_by)}" if seen_by else "no known enemy sees there")
    return " · ".join(parts)


def _goals(view: View, who: Who, reach: set[Cell]) -> Iterator[tuple[str, str]]:
    """Gives places worth going to, each with a label."""
    leader = view.man(who.ids[0])
    here, town, side = view.hexes[leader.id], view.town, view.side_of(leader)

    def away(cell: Cell) -> tuple[int, Cell]:
        return hexes.distance(here, cell), cell

    places = actions.places(view)
    yield "The objective", "objective"
    free = reach - set(view.hexes.values())
    cover = {
        "Into rubble": [cell for cell in free if town.at[cell] == RUBBLE],
        "Beside a window": [cell for cell in free if town.at[cell] != WINDOW and town.windows_beside(cell)],
    }
    for label, cells in cover.items():
        if cells:
            yield label, name(min(cells, key=away))
    known = [enemy for enemy in view.able(side.enemy) if enemy.id in view.hexes]
    if known:
        nearest = min(known, key=lambda enemy: away(view.hexes[enemy.id]))
        yield f"Towards {nearest.id}" + (", as last seen" if nearest.id in view.last_seen else ""), nearest.id
    for place in sorted(places.keys() - {"objective"}, key=lambda place: away(places[place]))[:MOST_PINS]:
        yield place, place


def _for_all(screen: Screen, view: View, order: Order) -> tuple[list[Cell], str]:
    """Gives where a move would leave each man this turn, and its prospects."""
    side, shown = Side(screen.seat), _preview(screen, view, order)
    stops = stops_this_turn(shown.after, side)
    return [stops[man_id] for man_id in shown.plots], _prospects(shown, side)


def _for_the_first(screen: Screen, view: View, order: Order) -> tuple[list[Cell], str]:
    """Gives how far a large group's first few men would get this turn. Picking the pin traces the rest."""
    move = screen.read(order)
    assert isinstance(move, actions.Move)
    first = tuple(man.id for man in view.men(move.who) if man.able and not man.stunned)[:3]
    # The whole move would replace the others' plots, so those must not sway these.
    kept = {man_id: plot for man_id, plot in view.plots.items() if man_id in first or man_id not in move.who}
    plots, _ = plotting.plot(view.model_copy(update={"plots": kept}), move.but(who=first or move.who))
    stops = []
    for man_id, plot in plots.items():
        stops.append((view.hexes[man_id], *plot.route)[steps_this_turn(view, view.man(man_id), plot)])
    leader, plot = next(iter(plots.items()))
    return stops, f"{counted(len(plot.route), 'hex', 'hexes')} for {leader}"


def _pins(screen: Screen, view: View, who: Who, reach: set[Cell]) -> list[Pin]:
    """Gives a pin for each goal, on the hex where the first man would stop this turn."""
    pins: dict[Cell, Pin] = {}
    forecast = _for_all if len(who.ids) <= _MOST_TRACED else _for_the_first
    for label, to in _goals(view, who, reach):
        try:
            stops, about = forecast(screen, view, Order.of("move", who=who.typed, to=to))
        except Refusal:
            continue
        free = [stop for stop in stops if stop not in pins]
        if free:
            pins[free[0]] = Pin(label, to, free[0], about)
        if len(pins) == MOST_PINS:
            break
    return list(pins.values())


def _move(screen: Screen, view: View, who: Who) -> None:
    men, town = view.men(who.ids), view.town
    reach = {cell for man in men for cell in routes.within_a_turn(view, man)}
    pins = _pins(screen, view, who, reach)

    def described(called: str) -> Choice[str]:
        cell = town.read(called)
        return Choice(
            f"{called}, {ground_at(view, cell)}", called, "This turn" if cell in reach else "More than a turn away"
        )

    to, column = where.choose(screen, pins, {name(cell): cell for cell in town.cost}, described)
    if screen.picks.page == _FACE:
        screen.menus.clear()
        screen.menu("face", "Facing", FACINGS)
    face = screen.chosen("face", FACINGS)
    overlays = Overlays(selected=who.ids, reach=frozenset(reach))
    order = Order.of("move", who=who.typed, to=to, face=face and face.value) if to or face else None
    if order is None:
        screen.lines.append("Blue is one turn's reach. A longer move goes on until he sights an enemy.")
        _draw(screen, view, who, replace(overlays, arc=column, pins=tuple(pin.cell for pin in pins)))
    elif to and allowed(_preview, screen, view, order):
        screen.lines.append(f"{who.name}: {_prospects(_preview(screen, view, order), Side(screen.seat))}")
    _finish(screen, view, who, order, overlays)
    label, page = ("Where…", _MOVE) if screen.picks.page == _FACE else ("Facing…", _FACE)
    screen.buttons.append(Tap(label, screen.picks.but(page=page)))


def _fire(screen: Screen, view: View, who: Who) -> None:
    chances = _selected(view, who).chances
    targets = [Choice("each man's best target", _BEST)]
    targets += [Choice(enemy, enemy, f"Up to {chance} to hit, if he stays still") for enemy, chance in chances]
    target = screen.menu("place", "At", targets, _BEST)
    _finish(screen, view, who, Order.of("fire", who=who.typed, target=None if target == _BEST else target))


def _watch(screen: Screen, view: View, who: Who) -> None:
    face = screen.menu("face", "Facing", [Choice("the enemy", _BEST), *FACINGS], _BEST)
    limits = [Choice("at any range", 0), *(Choice(f"within {counted(n, 'hex', 'hexes')}", n) for n in range(1, 25))]
    limit = screen.menu("number", "Firing", limits, 0)
    screen.lines.append("A watching man shoots the first enemy who moves in his arc.")
    order = Order.of("camp", who=who.typed, face=None if face == _BEST else face, range=limit or None)
    _finish(screen, view, who, order)


def _might_reach(view: View, man: Man, enemy: Man) -> bool:
    """Rules out most charges cheaply. A man with a move plotted may strike at anyone, who might come his way."""
    steps = hexes.distance(view.hexes[man.id], view.hexes[enemy.id]) - 1
    return steps <= view.points_of(man) - view.movement.hand_to_hand or bool(view.plots.get(man.id, NO_ORDER).route)


def _more(screen: Screen, view: View, who: Who) -> Iterator[Choice[Order]]:
    men = view.men(who.ids)
    here = view.hexes[men[0].id]
    enemies = sorted(view.visible_enemies(screen.seat), key=lambda enemy: hexes.distance(here, view.hexes[enemy.id]))
    blows = [
        Choice(f"Charge {enemy.id}, hand-to-hand", Order.of("melee", who=who.typed, target=enemy.id))
        for enemy in enemies
        if any(_might_reach(view, man, enemy) for man in men)
    ]
    underfoot = [dropped.gun.weapon for man in men for dropped in view.guns_at(man)]
    for choice in (*blows, *troops.deeds(view, who, underfoot)):
        action = screen.read(choice.value)
        if isinstance(action, actions.Plotting) and plotting.can_plot(view, action):
            yield choice


def warning(screen: Screen, view: View) -> str | None:
    men = screen.own(view.able(screen.seat))
    if view.setting_up:
        has_placed = any(man.id in view.placed for man in men)
        return (
            None if has_placed or view.sharing else "You have placed nobody, so your men stay where the dice put them."
        )
    is_empty = all(view.plots.get(man.id, NO_ORDER) == NO_ORDER for man in men)
    if view.sharing or not is_empty or not any(_is_idle(view, man) for man in men):
        return None
    return "You have given no orders this turn."


GUIDE = Guide(fill, warning)
