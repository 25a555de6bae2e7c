"""Putting orders into a draft."""

from collections.abc import Sequence

from referee.clocks import pauses
from referee.draft import Draft
from referee.game import execution
from referee.game.execution import Execution
from referee.journal.entry import EntryKind
from rules.orders import Order
from rules.protocol import REFEREE


async def carry_out(draft: Draft, orders: Sequence[Order], seat_ids: Sequence[str], *, alone: bool = False) -> None:
    """Runs orders for any of some seats, until one is refused or hands play to someone else."""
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
    if not all(given.is_edit for given in done.given):
        draft.record(draft.kind or EntryKind.ORDER, *done.events)
