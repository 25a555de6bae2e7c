"""Running orders against a game. It touches only the game's state and the dice, so that a worker can do it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from referee.events import PartFinished
from referee.game import rereading, steps, teams
from referee.game.record import Game
from referee.game.steps import Step
from referee.journal.dice import EntryDice
from rules.events import Event
from rules.orders import Order
from rules.protocol import REFEREE, Action
from rules.refusal import Misread, NotYourFigure, NotYours, Refusal
from rules.text.english import quoted
from rules.text.spans import Text


class Given(NamedTuple):
    step: Step
    is_edit: bool
    """It only changed a plot or a standing order."""
    seat: str
    """Which of its side's seats gave it."""
    is_secret: bool = False


@dataclass(frozen=True)
class HandedBack:
    """Orders that were not carried out, after others that were."""

    reason: Text
    orders: tuple[Order, ...]


@dataclass
class Execution:
    """Some orders under way, and what has come of them."""

    game: Game
    dice: EntryDice
    seat_ids: Sequence[str]
    """The seats that the orders may be for."""
    alone: bool = False
    """An order speaks for its own seat only, whatever else that seat's player holds."""
    given: list[Given] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    confirmations: list[Event] = field(default_factory=list)
    """What edits did."""
    finished: list[str] = field(default_factory=list)
    """The seats that have finished ahead of their teams, which takes no step."""
    handed_back: HandedBack | None = None


def run(execution: Execution, orders: Sequence[Order]) -> Execution:
    """Runs orders until one is refused or hands play to someone else. What was done is kept."""
    game = execution.game
    if len(orders) == 1:
        run_one(execution, orders[0])
        return execution
    _proofread(game, orders, execution.seat_ids)
    for index, order in enumerate(orders):
        rest = tuple(orders[index + 1 :])
        waiting = {(decision.seat, decision.key) for decision in game.pending}
        try:
            run_one(execution, order)
        except Refusal as refusal:
            reason = (f"{quoted(str(order), 80)}: ", *refusal.spans)
            if index == 0:
                raise Refusal(*reason) from None
            execution.handed_back = HandedBack(reason, (order, *rest))
            break
        if rest and (why := _reason_to_stop(game, execution.seat_ids, waiting)):
            execution.handed_back = HandedBack(why, rest)
            break
    return execution


def run_one(execution: Execution, order: Order) -> None:
    """Carries out an order for the first seat whose it is to give."""
    game, dice = execution.game, execution.dice
    order = _as_meant(game, order, execution.seat_ids)
    refusals: list[NotYours] = []
    for seat_id in _candidates(game, order, execution.seat_ids):
        if _finish_early(execution, seat_id, order):
            return
        thrown = dice.thrown
        try:
            step = step_for(game, seat_id, order)
            step = step.but(holds=()) if execution.alone else step
            taken = steps.take(game.rules, game.state, step, dice)
        except Refusal as refusal:
            assert dice.thrown == thrown, "a refusal after a roll would be a free re-roll"
            if not isinstance(refusal, NotYours):
                raise
            if seat_id != REFEREE or not refusals:
                refusals.append(refusal)
            continue
        game.state = taken.state
        execution.given.append(Given(step, taken.action.edit, seat_id, taken.action.secret))
        if taken.action.edit:
            execution.confirmations += taken.events
        else:
            execution.events += taken.events
        return
    raise next((refusal for refusal in refusals if not isinstance(refusal, NotYourFigure)), refusals[0])


def _as_meant(game: Game, order: Order, seat_ids: Sequence[str]) -> Order:
    def read(seat_id: str, order: Order) -> Action:
        return steps.read(game.rules, game.state, step_for(game, seat_id, order))

    if order.bare and not game.rules.has_board:
        order = rereading.with_whole_name(order, [unit.name for side in game.side_ids for unit in game.units_on(side)])
    return rereading.as_meant(order, _awaited_first(game, seat_ids), read, has_board=game.rules.has_board)


def _finish_early(execution: Execution, seat_id: str, order: Order) -> bool:
    """Notes that a seat has finished while its team has not, and says whether that is what the order did."""
    game = execution.game
    together = () if execution.alone or order.get("seat") else execution.seat_ids
    finishing = teams.finishing_early(game, seat_id, order, together)
    for seat, decision in [(game.seat(each), game.decision_of(each)) for each in finishing]:
        assert decision
        seat.finished[decision.key] = None
        execution.finished.append(seat.id)
        execution.events.append(PartFinished(name=seat.player.name if seat.player else seat.name))
    return bool(finishing)


def step_for(game: Game, seat_id: str, order: Order) -> Step:
    """Makes a seat's order into its side's step, noting any other sides that are wholly in the same hands."""
    side, order = game.side_of(seat_id), teams.own_order(game, seat_id, order)
    if seat_id != REFEREE and game.mates_of(seat_id):
        order = game.rules.sparing(game.state, order, game.mates_figures(seat_id))
    names_its_seat = order.verb == "done" and order.get("seat")
    if seat_id == REFEREE or names_its_seat:
        return Step(seat=side, order=order)
    own = game.seats_of(game.player_of(seat_id))
    holds = tuple(each for each in game.side_ids if each == side or all(seat.id in own for seat in game.team(each)))
    return Step(seat=side, order=order, holds=holds if len(holds) > 1 else ())


def _candidates(game: Game, order: Order, seat_ids: Sequence[str]) -> list[str]:
    """Gives the seats that might mean `order`, those that the game waits for first."""
    if order.verb != "done":
        return _awaited_first(game, seat_ids)
    awaited = [decision.seat for decision in game.pending if decision.seat in seat_ids]
    if named := order.get("seat"):
        awaited = [seat_id for seat_id in awaited if seat_id == game.seat_called(named).id]
    if not awaited:
        raise Refusal(f"Nothing is waiting on you{' there' if named else ''}. {game.waiting_for}")
    return awaited[:1]


def _awaited_first(game: Game, seat_ids: Sequence[str]) -> list[str]:
    awaited = [decision.seat for decision in game.pending if decision.seat in seat_ids]
    return list(dict.fromkeys([*awaited, *seat_ids]))


def _reason_to_stop(game: Game, seat_ids: Sequence[str], waiting_before: set[tuple[str, str]]) -> str | None:
    if game.result:
        return "The game is over."
    for decision in game.pending:
        if decision.seat not in seat_ids and (decision.seat, decision.key) not in waiting_before:
            return game.waiting_for
    return None


def _proofread(game: Game, orders: Sequence[Order], seat_ids: Sequence[str]) -> None:
    """Finds slips of the pen before anything is rolled. Legality can only be judged in turn."""
    for number, order in enumerate(orders, 1):
        if slip := _slip_in(game, order, seat_ids):
            raise Refusal(f"Line {number}, {quoted(str(order), 80)}: ", *slip.spans, " Nothing was done.")


def _slip_in(game: Game, order: Order, seat_ids: Sequence[str]) -> Misread | None:
    """Gives the first slip found, unless the order can be read for one of the seats."""
    order = _as_meant(game, order, seat_ids)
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
