"""Holding each team-mate to their own units, before a step is made: a ruleset sees only sides."""

from collections.abc import Iterable, Iterator

from referee.game import steps
from referee.game.record import Game
from referee.game.steps import Step
from rules.orders import Order
from rules.protocol import REFEREE
from rules.refusal import NotYourFigure, NotYours, Refusal, allowed
from rules.text.english import listed
from rules.text.names import runs, unit_of
from rules.text.spans import Command


def _figures_in(game: Game, side: str, order: Order) -> tuple[str, ...]:
    """Gives the ids of the figures, or the unit, that an order is for."""
    action = steps.read(game.rules, game.state, Step(seat=side, order=order))
    return getattr(action, "who", None) or tuple(filter(None, [getattr(action, "unit", None)]))


def _for(order: Order, who: str) -> Order:
    return Order.of(order.verb, **{**order.options, "who": who})


def own_order(game: Game, seat_id: str, order: Order) -> Order:
    """Gives an order as it holds for a seat's own units. Refuses one that names a team-mate's."""
    if seat_id == REFEREE or not game.mates_of(seat_id):
        return order
    side, own = game.side_of(seat_id), game.units_of(seat_id)
    _check_has_not_finished(game, seat_id, order)
    units = game.rules.units(game.state, side)
    named = order.with_who([*units, *units.values()])
    if "who" in named.options:
        _check_owner(game, seat_id, _figures_in(game, side, named))
        return named
    try:
        meant = _figures_in(game, side, order)
    except Refusal:  # it may be clear after all, among the seat's own units
        if len(own) == 1 and allowed(_figures_in, game, side, _for(order, own[0])):
            return _for(order, own[0])
        raise
    if all(unit_of(figure) in own for figure in meant):
        return order
    if not own:
        _check_owner(game, seat_id, meant)
    return _for(order, ",".join(own))


def _check_owner(game: Game, seat_id: str, figures: Iterable[str]) -> None:
    units, own = game.rules.units(game.state, game.side_of(seat_id)), game.units_of(seat_id)
    for unit in map(unit_of, figures):
        if unit in units and unit not in own:
            owner = next(mate for mate in game.mates_of(seat_id) if unit in game.units_of(mate.id))
            yours = listed(f"{each} {units[each]}" for each in own) or "none"
            whose = owner.player.name if owner.player else owner.name
            raise NotYourFigure(f"{whose} commands {units[unit]}. Yours: {yours}.")


def _check_has_not_finished(game: Game, seat_id: str, order: Order) -> None:
    if order.verb not in ("interrupt", "concede") and game.finished_decision(seat_id):
        raise NotYours("You have finished, and your side waits for the others. ", Command("game undo"), " goes back.")


def own_part(game: Game, seat_id: str, orders: Iterable[Order]) -> Iterator[Order]:
    """Keeps of a whole side's orders, as a computer or a plot gives them, what concerns one seat."""
    own = game.units_of(seat_id)
    for order in orders:
        if not game.mates_of(seat_id) or "who" not in order.options:
            yield order
            continue
        try:
            figures, _ = game.rules.figures_called(game.view(seat_id), order.options["who"])
        except Refusal:
            continue
        if kept := [figure for figure in figures if unit_of(figure) in own]:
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
