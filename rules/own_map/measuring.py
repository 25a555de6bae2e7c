"""Reading an order on an uploaded map: the square is taken out of a move, and a missing range is measured.

A ruleset then reads what is left, as it would at a real table.
"""

import math
import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import product
from typing import NamedTuple

from rules.grids.cells import Cell
from rules.orders import Order
from rules.own_map.gathering import gather, moved
from rules.own_map.layout import OwnMap
from rules.protocol import Action, AnyRuleset, Position, Sender
from rules.refusal import MissingOption, Refusal
from rules.text.names import runs
from rules.text.spans import Command

_SQUARE = r"(?P<square>[a-z]{1,2}[0-9]{1,3})"
_LEADING = re.compile(rf"{_SQUARE}(?:[\s,]+(?P<rest>.*))?", re.IGNORECASE)
_TRAILING = re.compile(rf"(?P<rest>.*?)\s+{_SQUARE}", re.IGNORECASE)


class NotOnTheMap(Refusal):
    """A range cannot be measured, since the figures at one end of it have no square."""

    def __init__(self, who: str) -> None:
        super().__init__(
            f"{who}: not on the map, so I cannot measure. State the range with range:, or have them set down with ",
            Command("move", "to:"),
            " and a square.",
        )
        self.who = who


class Sighting(NamedTuple):
    """A range, and the two figures that it was measured between."""

    by: str
    at: str
    start: Cell
    end: Cell
    length: Decimal


class Reading(NamedTuple):
    action: Action
    laid: OwnMap
    """The map as the action finds it, which differs only if it cuts a move short."""
    goal: Cell | None = None
    sighting: Sighting | None = None


def split_square(laid: OwnMap, order: Order) -> tuple[Cell | None, Order]:
    """Takes the square out of a move's `to`, which may go on with a game's own words: `K7, upstairs`."""
    to = order.get("to") if order.verb == "move" else None
    found = to and ((order.bare and _TRAILING.fullmatch(to)) or _LEADING.fullmatch(to))  # the line `move Guards K7`
    if not found:
        return None, order
    return laid.square(found["square"]), _with(order, to=found["rest"])


def _with(order: Order, **options: object) -> Order:
    return Order.of(order.verb, **{**order.options, **options}).but(bare=order.bare)


def read(rules: AnyRuleset, view: Position, sender: Sender, order: Order) -> Reading:
    """Reads an order in a game that has a map."""
    assert view.own_map
    goal, order = split_square(view.own_map, order)
    if goal:
        return Reading(_move(rules, view, sender, order, goal), view.own_map, goal)
    if order.verb in rules.surveyor.ranged_verbs:
        return _attack(rules, view, sender, order)
    return Reading(rules.understand(view, sender, order), view.own_map)


def _sample(
    rules: AnyRuleset, view: Position, sender: Sender, order: Order, option: str
) -> tuple[Action, MissingOption | None]:
    """Reads an order to learn whom it concerns. If it cannot do without a number, 1 stands in for that."""
    try:
        return rules.understand(view, sender, order), None
    except MissingOption as missing:
        if missing.option != option:
            raise
        return rules.understand(view, sender, _with(order, **{option: 1})), missing


def _move(rules: AnyRuleset, view: Position, sender: Sender, order: Order, goal: Cell) -> Action:
    surveyor, laid = rules.surveyor, view.own_map
    assert laid
    action, _ = _sample(rules, view, sender, order, "points")
    if not surveyor.spends_points or order.get("points"):
        return action
    ordered = [figure for figure in surveyor.parties(view, sender.seat, action).who if figure in laid.standing]
    left = {figure: squares for figure in ordered if (squares := surveyor.allowance(view, figure))}
    if not left:  # the rules will say why
        return action
    longest = max(lengths(rules, laid, stops_for(rules, view, list(left), goal)).values())
    moved = max(1, math.ceil(min(longest, *left.values())))
    return rules.understand(view, sender, _with(order, points=moved * surveyor.square_cost(view)))


def stops_for(rules: AnyRuleset, view: Position, figures: Sequence[str], goal: Cell) -> dict[str, Cell]:
    """Gives where each of some standing figures would stop, if they moved to a square."""
    surveyor, laid = rules.surveyor, view.own_map
    assert laid
    allowances = {figure: surveyor.allowance(view, figure) for figure in figures}

    def can_reach(figure: str, cell: Cell) -> bool:
        allowance = allowances[figure]
        return allowance is None or surveyor.length(laid.cell_of(figure), cell, laid.scale) <= allowance

    return gather(laid, figures, goal, can_reach)


def lengths(rules: AnyRuleset, laid: OwnMap, stops: dict[str, Cell]) -> dict[str, Decimal]:
    return {figure: rules.surveyor.length(laid.cell_of(figure), cell, laid.scale) for figure, cell in stops.items()}


def overreach(rules: AnyRuleset, view: Position, stops: dict[str, Cell]) -> dict[str, Decimal | int]:
    """Gives the allowance of each figure whose move would be longer than that."""
    assert view.own_map
    return {
        figure: allowance
        for figure, length in lengths(rules, view.own_map, stops).items()
        if (allowance := rules.surveyor.allowance(view, figure)) is not None and length > allowance
    }


def _attack(rules: AnyRuleset, view: Position, sender: Sender, order: Order) -> Reading:
    surveyor, laid = rules.surveyor, view.own_map
    assert laid
    action, missing = _sample(rules, view, sender, order, "range")
    who, target = surveyor.parties(view, sender.seat, action)
    if (share := surveyor.cut_short(view, action)) is not None:
        laid = _stopped(laid, target[0], float(share))
    if order.get("range"):
        return Reading(action, laid)
    if sighting := _nearest(rules, laid, who, target):
        return Reading(rules.understand(view, sender, _with(order, range=sighting.length)), laid, sighting=sighting)
    if missing is None:
        return Reading(action, laid)
    if not (who and target):
        raise missing
    absent = target if any(figure in laid.standing for figure in who) else who
    raise NotOnTheMap(called(rules, view, absent))


def _nearest(rules: AnyRuleset, laid: OwnMap, who: Sequence[str], target: Sequence[str]) -> Sighting | None:
    """Measures between the nearest two figures, one from each party."""
    firers, targets = ([figure for figure in party if figure in laid.standing] for party in (who, target))
    if not (firers and targets):
        return None
    by, at = min(product(firers, targets), key=lambda pair: math.dist(*map(laid.cell_of, pair)))
    start, end = laid.cell_of(by), laid.cell_of(at)
    return Sighting(by, at, start, end, rules.surveyor.length(start, end, laid.scale))


def _stopped(laid: OwnMap, figure: str, share: float) -> OwnMap:
    """Puts a figure back along the line of his last move."""
    traces = laid.turn.traces
    if not traces.legs or traces.legs[-1].who != figure or figure not in laid.standing:
        return laid
    *earlier, leg = traces.legs
    (x, y), (end_x, end_y) = leg.cells
    stops = gather(laid, [figure], (round(x + (end_x - x) * share), round(y + (end_y - y) * share)))
    traces = traces.but(legs=(*earlier, leg.but(cells=((x, y), stops[figure]))))
    return moved(laid, stops).but(turn=laid.turn.but(traces=traces))


def spelt(figures: Sequence[str]) -> str:
    """Names figures as an order would. A lone one may have an id with no letter, which is no part of a run."""
    return runs(figures) if len(figures) > 1 else figures[0]


def called(rules: AnyRuleset, view: Position, figures: Sequence[str]) -> str:
    return rules.figures_called(view, spelt(figures))[1]
