"""Putting orders into a draft."""

from collections.abc import Sequence

from referee.clocks import deadlines, pauses
from referee.draft import Draft
from referee.events import ModifierStated
from referee.game import execution
from referee.game.execution import Execution
from referee.journal.entry import EntryKind
from rules import rulings
from rules.orders import VERBS, Order
from rules.protocol import REFEREE
from rules.refusal import Refusal


async def carry_out(draft: Draft, orders: Sequence[Order], seat_ids: Sequence[str], *, alone: bool = False) -> None:
    """Runs orders for any of some seats, until one is refused or hands play to someone else."""
    ruled = [order for order in orders if order.verb in VERBS and order.get("modifier")]
    if ruled and draft.game.rules.has_board and not draft.may_modify:
        raise Refusal("On the board, only the referee gives modifiers.")
    started = begin(draft, seat_ids, alone=alone)
    if draft.game.rules.has_board or len(orders) > 1:
        adopt(draft, await draft.work.quick(execution.run, started, orders))
    else:  # it has no paths or sight to work out, and takes less time than a trip to a worker
        adopt(draft, execution.run(started, orders))


def begin(draft: Draft, seat_ids: Sequence[str], *, alone: bool) -> Execution:
    """Readies the draft's game and dice for some seats' orders."""
    if seat_ids[0] != REFEREE:
        pauses.wake(draft)
    draft.use_typed_dice()
    return Execution(draft.game, draft.dice, seat_ids, alone)


def adopt(draft: Draft, done: Execution) -> None:
    """Takes what some orders did into the draft. If a worker ran them, it did so on copies."""
    draft.game.state = done.game.state
    draft.dice = done.dice
    draft.given += done.given
    draft.confirmations += done.confirmations
    draft.handed_back = done.handed_back
    time_left = deadlines.time_left(draft.game, draft.now)
    for seat_id in done.finished:
        earlier, now = draft.game.seat(seat_id).finished, done.game.seat(seat_id).finished
        earlier |= {key: time_left.get(seat_id) for key in now if now[key] is None}
    draft.finished += done.finished
    played = [given for given in done.given if not given.is_edit]
    if played or done.finished:
        draft.record(draft.kind or EntryKind.ORDER, *done.events)
    by = draft.game.referee if draft.may_modify else draft.call.by  # and not whoever agreed last
    for given in played:
        if ruling := rulings.stated_in(given.step.order) if given.step.order.verb in VERBS else None:
            draft.events.append(ModifierStated(by=by, amount=ruling.amount, why=ruling.why))
