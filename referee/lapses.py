"""What happens when time runs out."""

from referee import turns
from referee.draft import Draft
from referee.events import TimeRanOut
from rules.refusal import Refusal


def lapse(draft: Draft) -> None:
    """Plays the default of one overdue decision. Refuses if its player got there first."""
    game = draft.running_game
    overdue = {(deadline.seat, deadline.key) for deadline in game.deadlines if deadline.at <= draft.now}
    decision = next((decision for decision in game.pending if (decision.seat, decision.key) in overdue), None)
    if decision is None:
        raise Refusal("Nothing is overdue.")
    draft.record("deadline", TimeRanOut(name=game.chair(decision.seat).name))
    turns.carry_out(draft, [decision.lapse or decision.default.order], (decision.seat,))
