"""Keeping an uploaded map in step with its game: laying it, setting figures down, and following what they do."""

from collections.abc import Sequence
from decimal import Decimal

from rules.events import Event
from rules.grids.cells import Cell, name
from rules.grids.traces import Leg, LineOfFire
from rules.orders import Order
from rules.own_map import measuring
from rules.own_map.events import FiguresSetDown, MapLaid, RangeMeasured, TokensMoved
from rules.own_map.gathering import gather, moved
from rules.own_map.layout import OwnMap, Spot, Turn, read_scale, read_squares
from rules.own_map.measuring import Reading
from rules.own_map.surveyor import INCHES
from rules.protocol import REFEREE, Action, AnyRuleset, Position, Rolling
from rules.refusal import Misread, NotYours, Refusal
from rules.text.names import fold, only, unit_of
from rules.text.numbers import whole
from rules.text.spans import Command

LAY = "table"
"""The verb of the order that lays a map."""
POSITION = "position"
"""The field of `/referee set` that puts figures elsewhere."""


class LayMap(Action):
    laid: OwnMap


class SetDown(Action):
    """Puts figures on the map. It is no move, and may be done out of turn."""

    who: tuple[str, ...]
    sides: tuple[str, ...]
    """Each figure's."""
    at: Cell


def read_map(rules: AnyRuleset, order: Order) -> OwnMap:
    """Reads the order that lays a map."""
    if rules.has_board:
        raise Refusal(
            "This game has a board of its own. Your own map needs ", Command("game new", "mode:tabletop"), "."
        )
    columns, rows = read_squares(order.need("squares", "24x18"))
    scale = read_scale(order.get("scale") or "1")
    return OwnMap(
        entry=whole(order.need("entry", "1"), "entry", 1, 10**9 - 1),
        columns=columns,
        rows=rows or columns,
        scale=scale if rules.surveyor.unit == INCHES else Decimal(1),
    )


def announced(rules: AnyRuleset, laid: OwnMap) -> MapLaid:
    square = rules.surveyor.unit.of(laid.scale)
    return MapLaid(columns=laid.columns, rows=laid.rows, square=square, kept_places=bool(laid.standing))


def to_set_down(rules: AnyRuleset, state: Position, side: str) -> list[str]:
    """Gives those of a side's figures who are in play and have no square."""
    if state.own_map is None or side == REFEREE:
        return []
    return [figure for figure in rules.figures_in_play(state, side) if figure not in state.own_map.standing]


def read(rules: AnyRuleset, state: Position, seat: str, order: Order) -> LayMap | SetDown | None:
    """Reads an order that concerns only the map. Any other is for the rules."""
    if order.verb == LAY:
        if seat != REFEREE:
            raise NotYours("Only the referee lays a map.")
        return LayMap(laid=read_map(rules, order))
    if state.own_map is None:
        return None
    if order.verb == "set" and fold(order.get("field") or "") == POSITION:
        return _put_elsewhere(rules, state, seat, order)
    goal, rest = measuring.split_square(state.own_map, order)
    if goal is None or not (waiting := to_set_down(rules, state, seat)):
        return None
    option = "to" if rest.bare and rest.get("to") and not rest.get("who") else "who"
    if typed := rest.get(option):
        named, _ = rules.figures_called(rules.view(state, seat), typed)
        waiting = [figure for figure in waiting if figure in named]
    else:
        units = list(dict.fromkeys(map(unit_of, waiting)))
        only(units, units, "who")
    if not waiting:
        return None
    if rest.options.keys() - {option}:
        raise Misread(f"Setting {measuring.spelt(waiting)} down is no move, so give only who: and a square.")
    return SetDown(who=tuple(waiting), sides=(seat,) * len(waiting), at=goal)


def _put_elsewhere(rules: AnyRuleset, state: Position, seat: str, order: Order) -> SetDown:
    laid = state.own_map
    assert laid
    if seat != REFEREE:
        raise NotYours("Only the referee makes corrections.")
    named, called = rules.figures_called(rules.view(state, REFEREE), order.need("who", "1"))
    who = tuple(figure for figure in named if figure in laid.standing)
    if not who:
        raise Refusal(f"{called} has no square to change. A side sets figures down with ", Command("move", "to:"), ".")
    sides = tuple(laid.standing[figure].side for figure in who)
    return SetDown(who=who, sides=sides, at=laid.square(order.need("value", "K7")))


def resolve(rules: AnyRuleset, state: Position, action: LayMap | SetDown) -> tuple[Position, list[Event]]:
    """Gives the state after an order that concerns only the map, and its events."""
    old = state.own_map
    if isinstance(action, LayMap):
        laid = action.laid
        if old and (old.columns, old.rows) == (laid.columns, laid.rows):
            laid = old.but(entry=laid.entry, scale=laid.scale)
        return state.model_copy(update={"own_map": laid}), [announced(rules, laid)]
    assert old
    stops = gather(old, action.who, action.at)
    spots = {figure: Spot(side=side, cell=stops[figure]) for figure, side in zip(action.who, action.sides, strict=True)}
    laid = old.but(standing=old.standing | spots, fallen=_without(old.fallen, action.who))
    event = FiguresSetDown(
        who=measuring.called(rules, rules.view(state, REFEREE), action.who),
        ids=action.who,
        at=name(action.at),
        squares=tuple(map(name, stops.values())),
    )
    return state.model_copy(update={"own_map": laid}), [event]


def _without(spots: dict[str, Spot], figures: Sequence[str]) -> dict[str, Spot]:
    return {figure: spot for figure, spot in spots.items() if figure not in figures}


def follow(
    rules: AnyRuleset, before: Position, after: Position, seat: str, reading: Reading, events: Sequence[Event]
) -> tuple[Position, list[Event]]:
    """Brings the map up to date with what the rules made of an action, and gives the map's own events."""
    action, laid, goal, sighting = reading
    if action.edit:  # nobody else may learn of it, so the picture must not change
        return after, []
    view = rules.view(before, seat)
    who = rules.surveyor.parties(view, seat, action).who
    laid = laid if seat == REFEREE else _in_this_turn(rules, before, laid)
    told: list[Event] = []
    if goal and (movers := [each for each in rules.surveyor.movers(view, who, events) if each in laid.standing]):
        stops = measuring.stops_for(rules, view, movers, goal)
        told.append(_tokens_moved(rules, view, stops, goal))
        legs = [Leg(seat=seat, who=figure, cells=(laid.cell_of(figure), cell)) for figure, cell in stops.items()]
        laid = moved(laid, stops).but(turn=laid.turn.but(traces=laid.turn.traces.with_legs(legs)))
    if sighting:
        start, end, length = name(sighting.start), name(sighting.end), rules.surveyor.unit.of(sighting.length)
        told.append(RangeMeasured(start=start, end=end, range=sighting.length, length=length))
    laid = _with_shots(rules, view, laid, seat, events)
    laid = _without_the_lost(rules, after, laid, walked_off=() if isinstance(action, Rolling) else who)
    return after.model_copy(update={"own_map": laid}), told


def _in_this_turn(rules: AnyRuleset, state: Position, laid: OwnMap) -> OwnMap:
    """Wipes the last turn's paths and shots once the next is under way, so that a hand-over still has them."""
    sides = tuple(decision.seat for decision in rules.pending(state) if not decision.is_question)
    if not sides or (laid.turn.round == state.round and not set(sides).isdisjoint(laid.turn.sides)):
        return laid
    return laid.but(turn=Turn(round=state.round, sides=sides))


def _tokens_moved(rules: AnyRuleset, view: Position, stops: dict[str, Cell], goal: Cell) -> TokensMoved:
    assert view.own_map
    unit, too_far = rules.surveyor.unit, measuring.overreach(rules, view, stops)
    return TokensMoved(
        ids=tuple(stops),
        to=name(goal),
        squares=tuple(map(name, stops.values())),
        length=unit.of(max(measuring.lengths(rules, view.own_map, stops).values())),
        too_far=tuple(too_far),
        who=measuring.called(rules, view, list(too_far)) if too_far else "",
        allowance=unit.of(max(too_far.values())) if too_far else "",
    )


def _with_shots(rules: AnyRuleset, view: Position, laid: OwnMap, seat: str, events: Sequence[Event]) -> OwnMap:
    shots = [
        LineOfFire(seat=seat, by=by, at=at, start=laid.cell_of(by), end=laid.cell_of(at), hit=hit)
        for event in events
        if event.audience is None
        for by, at, hit in rules.surveyor.shots(view, event)
        if by in laid.standing and at in laid.standing
    ]
    return laid.but(turn=laid.turn.but(traces=laid.turn.traces.with_shots(shots)))


def _without_the_lost(rules: AnyRuleset, state: Position, laid: OwnMap, walked_off: Sequence[str]) -> OwnMap:
    """Takes off whoever is out of play. He is marked as fallen, unless he left by his own order."""
    sides = {spot.side for spot in laid.standing.values()}
    in_play = {figure for side in sides for figure in rules.figures_in_play(state, side)}
    lost = [figure for figure in laid.standing if figure not in in_play]
    fell = {figure: laid.standing[figure] for figure in lost if figure not in walked_off}
    turn = laid.turn.but(fell=(*laid.turn.fell, *fell))
    return laid.but(standing=_without(laid.standing, lost), fallen=laid.fallen | fell, turn=turn)
