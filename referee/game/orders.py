"""Carrying out a person's orders, for whichever of their seats each is meant."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.clocks import pauses
from referee.draft import Draft, Given, HandedBack
from referee.events import Conceded, RefereeActed
from referee.game import steps
from referee.game.people import Person
from referee.game.record import Game
from referee.game.seats import seat_called
from referee.game.steps import Step
from referee.journal.entry import EntryKind
from rules.orders import Order
from rules.protocol import REFEREE
from rules.refusal import Misread, NotYourFigure, NotYours, Refusal
from rules.text.english import listed, quoted
from rules.text.spans import Command

ANYTIME = "any"
"""Stands for the decision in the id of a menu that answers none."""


@dataclass(frozen=True)
class Press:
    """What a button knows of the decision that it was posted for."""

    seat: str
    key: str
    acted: int


def give_orders(orders: Sequence[Order], draft: Draft) -> None:
    """Carries out orders that the caller typed."""
    game = draft.running_game
    seat_ids = seats_to_order(game, draft.call.by)
    if not seat_ids:
        raise Refusal("You have no seat in this game. Take a free one with ", Command("game join"), ".")
    carry_out(draft, orders, seat_ids)
    if any(given.step.seat == REFEREE for given in draft.given):
        draft.kind = EntryKind.REFEREE
        draft.events.insert(0, RefereeActed(by=draft.call.by))


def seats_to_order(game: Game, person: Person) -> tuple[str, ...]:
    """Gives a person's seats, and last the referee's if that is theirs too."""
    if game.is_referee(person):
        return *game.seats_of(person), REFEREE
    return game.seats_of(person)


def press(pressed: Press, orders: Sequence[Order], draft: Draft) -> None:
    """Carries out the orders of a button, if it is the caller's and still current."""
    game = draft.running_game
    if _is_stale(game, pressed, orders[0]):
        raise Refusal(f"That button is out of date: it was used, or play has moved on. {waiting_for(game)}")
    if pressed.seat not in game.seats_of(draft.call.by):
        player = game.player_of(pressed.seat)
        whose = f", which {player.name} plays" if player else ""
        name = game.seat(pressed.seat).name
        raise Refusal(f"That button is for {name}{whose}. ", Command("help"), " shows what you can do.")
    carry_out(draft, orders, (pressed.seat,))


def _is_stale(game: Game, pressed: Press, order: Order) -> bool:
    if all(seat.id != pressed.seat for seat in game.seats):
        return True
    if pressed.key == ANYTIME:
        return False
    decision = next((d for d in game.pending if (d.seat, d.key) == (pressed.seat, pressed.key)), None)
    if decision is None:
        return True
    # Closing a decision can happen only once anyway, so that button outlives its seat's other orders.
    return order != decision.default.order and game.seat(pressed.seat).acted != pressed.acted


def concede(typed: str | None, draft: Draft) -> None:
    """Gives the game up for one of the caller's seats."""
    game = draft.running_game
    own = game.seats_of(draft.call.by)
    if not own:
        raise Refusal("Only a player can concede. The referee can stop the game with ", Command("game end"), ".")
    if typed is None and len(own) > 1:
        raise Refusal(f"Say who concedes with seat: {listed((game.seat(seat_id).name for seat_id in own), 'or')}.")
    seat = seat_called(game, typed or own[0])
    if seat.id not in own:
        raise Refusal(f"You do not play {seat.name}.")
    draft.record(EntryKind.ORDER, Conceded(name=seat.name))
    carry_out(draft, [Order.of("concede")], (seat.id,))


def waiting_for(game: Game) -> str:
    names = dict.fromkeys(game.seat(decision.seat).name for decision in game.pending)
    return f"The game is waiting for {listed(names)}."


def carry_out(draft: Draft, orders: Sequence[Order], seat_ids: Sequence[str], *, alone: bool = False) -> None:
    """Runs orders until one is refused or hands play to someone else. What was done is kept.

    With `alone`, an order speaks for its own seat only, whatever else that seat's player holds.
    """
    game = draft.game
    if seat_ids[0] != REFEREE:
        pauses.wake(draft)
    draft.use_typed_dice()
    if len(orders) == 1:
        _carry_out_one(draft, orders[0], seat_ids, alone=alone)
        return
    _proofread(game, orders, seat_ids)
    for index, order in enumerate(orders):
        rest = tuple(orders[index + 1 :])
        waiting = {(decision.seat, decision.key) for decision in game.pending}
        try:
            _carry_out_one(draft, order, seat_ids, alone=alone)
        except Refusal as refusal:
            reason = (f"{quoted(str(order), 80)}: ", *refusal.spans)
            if index == 0:
                raise Refusal(*reason) from None
            draft.handed_back = HandedBack(reason, (order, *rest))
            return
        if rest and (why := _reason_to_stop(game, seat_ids, waiting)):
            draft.handed_back = HandedBack(why, rest)
            return


def _reason_to_stop(game: Game, seat_ids: Sequence[str], waiting_before: set[tuple[str, str]]) -> str | None:
    if game.result:
        return "The game is over."
    for decision in game.pending:
        if decision.seat not in seat_ids and (decision.seat, decision.key) not in waiting_before:
            return waiting_for(game)
    return None


def _proofread(game: Game, orders: Sequence[Order], seat_ids: Sequence[str]) -> None:
    """Finds slips of the pen before anything is rolled. Legality can only be judged in turn."""
    for number, order in enumerate(orders, 1):
        if slip := _slip_in(game, order, seat_ids):
            raise Refusal(f"Line {number}, {quoted(str(order), 80)}: ", *slip.spans, " Nothing was done.")


def _slip_in(game: Game, order: Order, seat_ids: Sequence[str]) -> Misread | None:
    """Gives the first slip found, unless the order can be read for one of the seats."""
    slip = None
    for seat_id in seat_ids:
        try:
            steps.read(game.rules, game.state, step_for(game, seat_id, order))
        except Misread as misread:
            slip = slip or misread
        except Refusal:
            continue
        else:
            return None
    return slip


def step_for(game: Game, seat_id: str, order: Order) -> Step:
    """Makes the step for an order, noting any other seats that are in the same hands."""
    names_its_seat = order.verb == "done" and order.get("seat")
    if seat_id == REFEREE or names_its_seat:
        return Step(seat=seat_id, order=order)
    holds = game.seats_of(game.player_of(seat_id))
    return Step(seat=seat_id, order=order, holds=holds if len(holds) > 1 else ())


def _candidates(game: Game, order: Order, seat_ids: Sequence[str]) -> list[str]:
    """Gives the seats that might mean `order`, those that the game waits for first."""
    awaited = [decision.seat for decision in game.pending if decision.seat in seat_ids]
    if order.verb != "done":
        return list(dict.fromkeys([*awaited, *seat_ids]))
    if named := order.get("seat"):
        awaited = [seat_id for seat_id in awaited if seat_id == seat_called(game, named).id]
    if not awaited:
        raise Refusal(f"Nothing is waiting on you{' there' if named else ''}. {waiting_for(game)}")
    return awaited[:1]


def _carry_out_one(draft: Draft, order: Order, seat_ids: Sequence[str], *, alone: bool) -> None:
    """Carries out an order for the first seat whose it is to give."""
    game = draft.game
    refusals: list[NotYours] = []
    for seat_id in _candidates(game, order, seat_ids):
        step = Step(seat=seat_id, order=order) if alone else step_for(game, seat_id, order)
        thrown = draft.dice.thrown
        try:
            taken = steps.take(game.rules, game.state, step, draft.dice)
        except Refusal as refusal:
            assert draft.dice.thrown == thrown, "a refusal after a roll would be a free re-roll"
            if not isinstance(refusal, NotYours):
                raise
            if seat_id != REFEREE or not refusals:
                refusals.append(refusal)
            continue
        game.state = taken.state
        draft.given.append(Given(step, is_edit=taken.action.edit))
        if taken.action.edit:
            draft.confirmations += taken.events
        else:
            draft.record(draft.kind or EntryKind.ORDER, *taken.events)
        return
    raise next((refusal for refusal in refusals if not isinstance(refusal, NotYourFigure)), refusals[0])
