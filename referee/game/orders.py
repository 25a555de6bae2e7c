"""Carrying out a person's orders, for whichever of their seats each is meant."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.clocks import pauses
from referee.draft import Draft, HandedBack
from referee.events import Conceded, RefereeActed
from referee.game import steps
from referee.game.people import Person
from referee.game.record import Game, Step
from referee.game.seats import find_chair
from rules.orders import Order
from rules.protocol import REFEREE
from rules.refusal import Misread, NotYourFigure, NotYours, Refusal
from rules.text.english import listed, quoted

ANYTIME = "any"
"""Stands for the decision in the id of a menu that answers none."""


@dataclass(frozen=True)
class Press:
    """What a button knows of the decision that it was posted for."""

    seat: str
    key: str
    acted: int


def give_orders(orders: Sequence[Order], draft: Draft) -> None:
    game = draft.running_game
    seats = seats_to_order(game, draft.call.by)
    if not seats:
        raise Refusal("You have no seat in this game. Take a free one with /game join.")
    carry_out(draft, orders, seats)
    if any(step.seat == REFEREE for step, _ in draft.steps):
        draft.kind = "referee"
        draft.events.insert(0, RefereeActed(by=draft.call.by))


def seats_to_order(game: Game, person: Person) -> tuple[str, ...]:
    return game.seats_of(person) + ((REFEREE,) if person.id == game.referee.id else ())


def press(pressed: Press, orders: Sequence[Order], draft: Draft) -> None:
    game = draft.running_game
    known = any(chair.id == pressed.seat for chair in game.chairs)
    if not known or (pressed.key != ANYTIME and _stale(game, pressed, orders[0])):
        raise Refusal(f"That button is out of date: it was used, or play has moved on. {waiting_for(game)}")
    if pressed.seat not in game.seats_of(draft.call.by):
        holder = game.holder(pressed.seat)
        whose = f", which {holder.name} plays" if holder else ""
        raise Refusal(f"That button is for {game.chair(pressed.seat).name}{whose}. /help shows what you can do.")
    carry_out(draft, orders, (pressed.seat,))


def _stale(game: Game, pressed: Press, order: Order) -> bool:
    decision = next((d for d in game.pending if (d.seat, d.key) == (pressed.seat, pressed.key)), None)
    # Closing a decision can happen only once anyway, so that button outlives its seat's other orders.
    return decision is None or (order != decision.default.order and game.chair(pressed.seat).acted != pressed.acted)


def concede(seat: str | None, draft: Draft) -> None:
    game = draft.running_game
    held = game.seats_of(draft.call.by)
    if not held:
        raise Refusal("Only a player can concede. The referee can stop the game with /game end.")
    if seat is None and len(held) > 1:
        raise Refusal(f"Say who concedes with seat: {listed((game.chair(s).name for s in held), 'or')}.")
    chair = find_chair(game, seat or held[0])
    if chair.id not in held:
        raise Refusal(f"You do not play {chair.name}.")
    draft.record("order", Conceded(name=chair.name))
    carry_out(draft, [Order.of("concede")], (chair.id,))


def waiting_for(game: Game) -> str:
    names = dict.fromkeys(game.chair(decision.seat).name for decision in game.pending)
    return f"The game is waiting for {listed(names)}."


def carry_out(draft: Draft, orders: Sequence[Order], seats: Sequence[str], *, alone: bool = False) -> None:
    """Runs orders until one is refused or hands play to someone else. What was done is kept.

    With `alone`, an order speaks for its own seat only, whatever else that seat's player holds.
    """
    game = draft.game
    if REFEREE not in seats[:1]:
        pauses.wake(draft)
    draft.use_typed_dice()
    if len(orders) > 1:
        _proofread(game, orders, seats)
    for index, order in enumerate(orders):
        rest = tuple(orders[index + 1 :])
        waiting = {(decision.seat, decision.key) for decision in game.pending} if rest else set()
        try:
            _carry_out_one(draft, order, seats, alone=alone)
        except Refusal as refusal:
            reason = f"{quoted(str(order), 80)}: {refusal}" if len(orders) > 1 else str(refusal)
            if index == 0:
                raise Refusal(reason) from None
            draft.handed_back = HandedBack(reason, (order, *rest))
            return
        if rest and game.state.result:
            draft.handed_back = HandedBack("The game is over.", rest)
            return
        if rest and any(d.seat not in seats and (d.seat, d.key) not in waiting for d in game.pending):
            draft.handed_back = HandedBack(waiting_for(game), rest)
            return


def _proofread(game: Game, orders: Sequence[Order], seats: Sequence[str]) -> None:
    """Finds slips of the pen before anything is rolled. Legality can only be judged in turn."""
    for number, order in enumerate(orders, 1):
        slip = None
        for seat in seats:
            try:
                steps.read(game.rules, game.state, step_for(game, seat, order))
            except Misread as misread:
                slip = slip or misread
            except Refusal:
                continue
            else:
                break
        else:
            if slip:
                raise Refusal(f"Line {number}, {quoted(str(order), 80)}: {slip} Nothing was done.")


def step_for(game: Game, seat: str, order: Order) -> Step:
    alone = seat == REFEREE or (order.verb == "done" and order.get("seat"))
    holds = () if alone else game.seats_of(game.holder(seat))
    return Step(seat=seat, order=order, holds=holds if len(holds) > 1 else ())


def _candidates(game: Game, order: Order, seats: Sequence[str]) -> list[str]:
    """The seats that might mean `order`, those that the game waits for first."""
    awaited = [decision.seat for decision in game.pending if decision.seat in seats]
    if order.verb != "done":
        return list(dict.fromkeys([*awaited, *seats]))
    if named := order.get("seat"):
        awaited = [seat for seat in awaited if seat == find_chair(game, named).id]
    if not awaited:
        raise Refusal(f"Nothing is waiting on you{' there' if named else ''}. {waiting_for(game)}")
    return awaited[:1]


def _carry_out_one(draft: Draft, order: Order, seats: Sequence[str], *, alone: bool) -> None:
    game = draft.game
    refusals: list[Refusal] = []
    for seat in _candidates(game, order, seats):
        step, thrown = Step(seat=seat, order=order) if alone else step_for(game, seat, order), draft.dice.thrown
        try:
            game.state, events, action = steps.take(game.rules, game.state, step, draft.dice)
        except Refusal as refusal:
            assert draft.dice.thrown == thrown, "a refusal after a roll would be a free re-roll"
            if not isinstance(refusal, NotYours):
                raise
            if seat != REFEREE or not refusals:
                refusals.append(refusal)
            continue
        draft.steps.append((step, action.edit))
        if action.edit:
            draft.confirmations += events
        else:
            draft.record(draft.kind or "order", *events)
        return
    raise next((refusal for refusal in refusals if not isinstance(refusal, NotYourFigure)), refusals[0])
