"""Sniper!'s board as one viewer knows it, as a scene."""

from collections.abc import Iterator
from dataclasses import replace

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
    Token,
    outcome,
    traced,
)
from rules.grids import hexes
from rules.grids.cells import Cell
from rules.refusal import Refusal, allowed
from rules.sniper import forces
from rules.sniper.board import actions, deployment, moving, plotting, routes
from rules.sniper.board.state import NO_ORDER, Plot, View
from rules.sniper.men import Man
from rules.text.english import percent
from rules.text.names import match

_BEARINGS = {facing: 30 + 60 * side for side, facing in enumerate(hexes.FACINGS)}
_LOOKS = {forces.Side.RED: LOOKS[0], forces.Side.BLUE: LOOKS[1]}


def _look(view: View, who: str) -> Look:
    return _LOOKS[view.squad(who).side]


def _badges(man: Man) -> Iterator[Badge]:
    if man.wounded:
        yield Badge("wounded", "wounded")
    if man.prone:
        yield Badge("prone", "prone")
    if man.watching:
        yield Badge("watching", "watching")
    if man.stunned:
        yield Badge("shaken", "stunned")


def token(view: View, man: Man) -> Token:
    return Token(
        man.id,
        view.hexes[man.id],
        _look(view, man.id),
        facing=_BEARINGS[view.facings[man.id]],
        badges=tuple(_badges(man)),
        last_seen=man.id in view.last_seen,
    )


def pieces(view: View) -> Pieces:
    known, struck = [man for man in view.everyone if man.id in view.hexes], view.traces.struck
    return Pieces(
        tuple(token(view, man) for man in known if man.able),
        tuple(
            Fallen(man.id, view.hexes[man.id], _look(view, man.id), man.id in struck) for man in known if not man.able
        ),
        tuple(Prop("dropped", dropped.at) for dropped in view.dropped),
        *traced(view.traces, lambda who: _look(view, who)),
    )


def _side(view: View, side: forces.Side) -> Side:
    score = f"{len(view.able(side))} of {len(view.men_of(side))}"
    to_act = side not in view.finished and not view.result
    return Side(view.side_names[side], _LOOKS[side], score, is_viewer=side is view.side, to_act=to_act)


def _goal(view: View) -> str:
    scenario = view.scenario
    if scenario.goal == "hold":
        return "Hold the objective at the end"
    return f"{view.side_names[scenario.attacker]} must {scenario.goal} the objective"


def _seen(view: View) -> frozenset[Cell] | None:
    """Gives the hexes that the viewer's men can see, with the walls beside them."""
    if view.side is None or view.all_seeing or not view.scenario.fog:
        return None
    town, seen = view.town, 0
    for man in view.able(view.side):
        seen |= town.seen_from(view.hexes[man.id], man.prone)
    cells = set(town.masks.cells(seen))
    return frozenset(cells | {other for cell in cells for other in hexes.neighbours(cell) if other in town.walls})


def plans(view: View) -> tuple[Plan, ...]:
    """Gives the plots that the viewer knows of, each with where its man will stop this turn."""
    plotted = [man for man in view.everyone if man.able and view.plots.get(man.id, NO_ORDER) != NO_ORDER]
    stops: dict[str, Cell] = {}
    for side in {view.side_of(man) for man in plotted}:
        stops |= moving.stops_this_turn(view, side)
    return tuple(_plan(view, man, view.plots[man.id], stops[man.id]) for man in plotted)


def _plan(view: View, man: Man, plot: Plot, stop: Cell) -> Plan:
    steps = plot.route.index(stop) + 1 if stop in plot.route else 0
    way = (view.hexes[man.id], *plot.route[:steps])
    if way[-1] != stop:  # crowded off his route
        way = (*way, stop)
    facing = _BEARINGS[plot.face] if plot.face and steps == len(plot.route) else None
    target = view.hexes.get(plot.target) if plot.target else None
    return Plan(replace(token(view, man), cell=stop, facing=facing, badges=()), way, plot.route[steps:], target)


def arc(view: View, man: Man) -> frozenset[Cell]:
    """Gives the hexes that a man could fire at, facing as he is plotted to watch or else as he does."""
    here, plot = view.hexes[man.id], view.plots.get(man.id, NO_ORDER)
    facing = plot.face if plot.face and not plot.route else view.facings[man.id]
    return frozenset(cell for cell in view.town.in_view_of(here, man.prone) if hexes.in_arc(here, facing, cell))


def _previewed(view: View, focus: Focus) -> View:
    """Gives the view with the plots or the set-up that the previewed orders would make."""
    for order in focus.preview if view.side else ():
        try:
            action = actions.read(view, str(view.side), order)
            if view.setting_up and isinstance(action, actions.Plotting):
                view = deployment.previewed(view, action)
            elif isinstance(action, actions.Clear):
                kept = {who: plot for who, plot in view.plots.items() if who not in action.who}
                view = view.model_copy(update={"plots": kept})
            elif isinstance(action, actions.Plotting) and not view.sharing:
                view = view.model_copy(update={"plots": view.plots | plotting.plot(view, action)[0]})
        except Refusal:  # it is legal only once a die has fallen
            continue
    return view


def _what_he_can_do(view: View, man: Man) -> Overlays:
    if view.side is None or view.side_of(man) is not view.side or not man.able:
        return Overlays(selected=(man.id,))
    targets = [enemy for enemy in view.visible_enemies(view.side) if allowed(plotting.chance_to_hit, view, man, enemy)]
    return Overlays(
        selected=(man.id,),
        reach=frozenset(routes.within_a_turn(view, man)),
        arc=arc(view, man),
        chances=tuple((enemy.id, percent(plotting.chance_to_hit(view, man, enemy))) for enemy in targets),
    )


def _zoomed(view: View, around: str) -> tuple[Overlays, Cell | None]:
    """Gives the overlays and the middle for a hex, a place or a man. With no middle, the whole map is wanted."""
    if cells := view.town.read_all(around):
        return Overlays(), cells[0]
    places = actions.places(view)
    named = match(actions.place_or_id(view, around), [(name, name) for name in ("all", *places, *view.hexes)], "place")
    if named in view.hexes:
        return _what_he_can_do(view, view.man(named)), view.hexes[named]
    return Overlays(), places.get(named)


def scene(view: View, focus: Focus) -> Scene:
    overlays, middle = _zoomed(view, focus.around) if focus.around else (Overlays(), None)
    previewed = _previewed(view, focus)
    if view.setting_up and view.side:
        overlays = Overlays(selected=overlays.selected, reach=view.scenario.zone(view.side))
    return Scene(
        Terrain("town", view.town.marks, hexes=True, objective=view.scenario.objective_hexes),
        "Set-up" if view.setting_up else f"Turn {view.round} of {view.turn_limit}",
        outcome(view.result, lambda seat: view.side_names[forces.Side(seat)]) or _goal(view),
        tuple(_side(view, side) for side in forces.Side),
        pieces(previewed),
        tuple(Place(name, cell) for name, cell in actions.places(view).items() if name != "objective"),
        replace(overlays, plans=plans(previewed)),
        seen=_seen(view),
        interest=(middle,) if middle else (),
        whole=bool(focus.around) and middle is None,
    )
