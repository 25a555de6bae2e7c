"""Deadlines: one for each open decision that has a time limit."""

from referee.game import Deadline, Game


def wind(game: Game, now: int) -> None:
    """Gives each new decision its deadline, and forgets those of decisions now closed."""
    running = {(deadline.seat, deadline.key): deadline for deadline in game.deadlines}
    game.deadlines = [
        running.get((decision.seat, decision.key))
        or Deadline(seat=decision.seat, key=decision.key, at=now + decision.seconds)
        for decision in game.pending
        if decision.seconds
    ]


def next_due(game: Game) -> int | None:
    return min((deadline.at for deadline in game.deadlines), default=None)
