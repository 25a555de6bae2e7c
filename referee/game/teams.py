"""Holding each team-mate to their own figures, before a step is made: a ruleset sees only sides."""

import re
from collections.abc import Iterable, Iterator

from referee.game import steps
from referee.game.record import Game
from referee.game.steps import Step
from rules.orders import Order
from rules.protocol import REFEREE
from rules.refusal import NotYourFigure, NotYours, Refusal, allowed
from rules.text.names import runs, unit_of
from rules.text.spans import Command

_A_FIGURE = re.compile(r"\d[a-z]", re.IGNORECASE)


def _figures_in(game: Game, side: str, order: Order) -> tuple[str, ...]:
    """Gives the ids of the figures, or the unit, that an order is for."""
    action = steps.read(game.rules, game.state, Step(seat=side, order=order))
    return getattr(action, "who", None) or tuple(filter(None, [getattr(action, "unit", None)]))


def _for(order: Order, who: str) -> Order:
    return Order.of(order.verb, **{**order.options, "who": who})


def own_order(game: Game, seat_id: str, order: Order) -> Order:
    """Gives an order as it holds for a seat's own figures. Refuses one that names a team-mate's.

    The name of a unit that is shared stands for the seat's part of it.
    """
    if seat_id == REFEREE or not game.mates_of(seat_id):
        return order
    _check_has_not_finished(game, seat_id, order)
    side = game.side_of(seat_id)
    in_play = game.rules.figures_in_play(game.state, side)
    own = [figure for figure in game.figures_of(seat_id) if figure in in_play]
    order = order.with_who(name for unit in game.units_on(side) for name in (unit.id, unit.name))
    typed = order.get("who")
    try:
        meant = _figures_in(game, side, order)
    except Refusal:  # it may be clear after all, among the seat's own figures
        units = list(dict.fromkeys(map(unit_of, own)))
        if typed or len(units) != 1 or not allowed(_figures_in, game, side, _for(order, units[0])):
            raise
        return own_order(game, seat_id, _for(order, units[0]))
    others = [each for each in meant if not game.commands_any_of(seat_id, each)]
    if not others:
        return order
    for figure in others:
        if not own or (typed and (_A_FIGURE.search(typed) or not game.commands_any_of(seat_id, unit_of(figure)))):
            _refuse(game, seat_id, figure)
    of_those_units = [figure for figure in own if unit_of(figure) in map(unit_of, meant)]
    return _for(order, runs([figure for figure in own if figure in meant] or of_those_units or own))


def _refuse(game: Game, seat_id: str, figure: str) -> None:
    for mate in game.mates_of(seat_id):
        if game.commands_any_of(mate.id, figure):
            whose = mate.player.name if mate.player else mate.name
            raise NotYourFigure(f"{whose} commands {game.command_of(mate.id)}. Yours: {game.command_of(seat_id)}.")


def _check_has_not_finished(game: Game, seat_id: str, order: Order) -> None:
    if order.verb not in ("interrupt", "concede") and game.finished_decision(seat_id):
        raise NotYours("You have finished, and your side waits for the others. ", Command("game undo"), " goes back.")


def own_part(game: Game, seat_id: str, orders: Iterable[Order]) -> Iterator[Order]:
    """Keeps of a whole side's orders, as a computer or a plot gives them, what concerns one seat."""
    own = game.figures_of(seat_id)
    for order in orders:
        if not game.mates_of(seat_id) or "who" not in order.options:
            yield order
            continue
        try:
            figures, _ = game.rules.figures_called(game.view(seat_id), order.options["who"])
        except Refusal:
            continue
        if kept := [figure for figure in figures if figure in own]:
            yield order if len(kept) == len(figures) else _for(order, runs(kept))


def plotted(game: Game, seat_id: str, state: object = None) -> list[Order]:
    """Gives the orders that would make a seat's plot what it is now, or what it was in an earlier `state`."""
    side = game.side_of(seat_id)
    whole = game.rules.plotted(game.rules.view(state or game.state, side), side)
    own = list(own_part(game, seat_id, whole))
    return [] if own == [game.rules.clear_plot] else own


def finishing_early(game: Game, seat_id: str, order: Order, together: Iterable[str]) -> list[str]:
    """Gives the seats that an order finishes while a team-mate has yet to. `together` are in the same hands."""
    if order.verb != "done" or seat_id == REFEREE or not game.mates_of(seat_id):
        return []
    awaited = [d.seat for d in game.pending if game.side_of(d.seat) == game.side_of(seat_id)]
    finishing = [each for each in awaited if each == seat_id or each in together]
    return finishing if len(finishing) < len(awaited) else []
