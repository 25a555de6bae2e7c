"""A person's orders: typed, pressed, or a concession."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.draft import Draft
from referee.events import RefereeActed
from referee.game import consent, powers, steps
from referee.game.acts import Concession
from referee.game.carrying_out import carry_out
from referee.game.people import Person
from referee.game.record import Game
from referee.game.steps import Step
from referee.journal.entry import EntryKind
from rules.orders import Order
from rules.protocol import REFEREE
from rules.refusal import NotYours, Refusal, allowed
from rules.text.english import listed
from rules.text.spans import Command

ANYTIME = "any"
"""Stands for the decision in the id of a menu that answers none."""


@dataclass(frozen=True)
class Press:
    """What a button knows of the decision that it was posted for."""

    seat: str
    key: str
    acted: int


async def give_orders(orders: Sequence[Order], draft: Draft) -> None:
    """Carries out orders that the caller typed."""
    game, person = draft.running_game, draft.call.by
    if game.is_referee(person) and any(order.get("modifier") for order in orders) and not _states_it(game):
        await powers.give_with_modifiers(orders, draft)
        return
    if game.is_referee(person) and powers.rulings_need_consent(game):
        await _give_or_ask(orders, draft)
        return
    seat_ids = seats_to_order(game, person)
    if not seat_ids:
        raise Refusal("You have no seat in this game. Take a free one with ", Command("game join"), ".")
    await carry_out(draft, orders, seat_ids)
    if any(given.step.seat == REFEREE for given in draft.given):
        draft.kind = EntryKind.REFEREE
        draft.events.insert(0, RefereeActed(by=person))


def _states_it(game: Game) -> bool:
    """Says whether the referee's modifier is only a player's, stated at a real table."""
    return not game.rules.has_board and game.plays(game.referee)


async def _give_or_ask(orders: Sequence[Order], draft: Draft) -> None:
    """Carries out a playing referee's orders for his own seats. One that only a referee can give needs consent."""
    game = draft.game
    own = game.seats_of(game.referee)
    if not own:
        await powers.correct(orders[0], draft)
        return
    try:
        await carry_out(draft, orders, own)
    except NotYours:
        if not allowed(steps.read, game.rules, game.state, Step(seat=REFEREE, order=orders[0])):
            raise
        await powers.correct(orders[0], draft)


def seats_to_order(game: Game, person: Person) -> tuple[str, ...]:
    """Gives a person's seats, and last the referee's if that is theirs too."""
    if game.is_referee(person):
        return *game.seats_of(person), REFEREE
    return game.seats_of(person)


async def press(pressed: Press, orders: Sequence[Order], draft: Draft) -> None:
    """Carries out the orders of a button, if it is the caller's and still current."""
    game = draft.running_game
    if is_stale(game, pressed, orders[0]):
        raise Refusal(f"That button is out of date: it was used, or play has moved on. {game.waiting_for}")
    if pressed.seat not in game.seats_of(draft.call.by):
        player = game.player_of(pressed.seat)
        whose = f", which {player.name} plays" if player else ""
        name = game.seat(pressed.seat).name
        raise Refusal(f"That button is for {name}{whose}. ", Command("help"), " shows what you can do.")
    await carry_out(draft, orders, (pressed.seat,))


def is_stale(game: Game, pressed: Press, order: Order) -> bool:
    """Says whether a button was used already, or posted for a decision that is now closed."""
    if all(seat.id != pressed.seat for seat in game.seats):
        return True
    if pressed.key == ANYTIME:
        return False
    decision = next((d for d in game.pending if (d.seat, d.key) == (pressed.seat, pressed.key)), None)
    if decision is None:
        return True
    # Closing a decision can happen only once anyway, so that button outlives its seat's other orders.
    return order != decision.default.order and game.seat(pressed.seat).acted != pressed.acted


async def concede(typed: str | None, draft: Draft) -> None:
    """Gives the game up for one of the caller's seats."""
    game = draft.running_game
    own = game.seats_of(draft.call.by)
    if not own:
        raise Refusal("Only a player can concede. The referee can stop the game with ", Command("game end"), ".")
    if typed is None and len(game.sides_of(draft.call.by)) > 1:
        raise Refusal(f"Say who concedes with seat: {listed((game.seat(seat_id).name for seat_id in own), 'or')}.")
    seat = game.seat_called(typed or own[0])
    if seat.id not in own:
        raise Refusal(f"You do not play {seat.name}.")
    mates = [mate.player for mate in game.mates_of(seat.id) if mate.player and not mate.offered and mate.id not in own]
    needs = list({mate.id: mate for mate in mates if mate.is_member}.values())
    await consent.do_or_ask(draft, Concession(seat=seat.id, name=game.seat(seat.side).name), needs)
