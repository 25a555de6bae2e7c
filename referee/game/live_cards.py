"""Which entries share a card that grows by edits: those of a lobby, a tapped turn or a computer's turn.

It is settled as an entry is saved, so that whatever is posted after a crash is what would have been posted before.
"""

from typing import NamedTuple

from referee.draft import Draft
from referee.events import LessonLearnt
from referee.game.record import Game, LiveCard, Stage
from referee.journal.entry import EntryKind
from rules.protocol import Decision

IN_THE_LOBBY = (EntryKind.NEW, EntryKind.SEAT, EntryKind.ROSTER)
IN_A_TURN = (EntryKind.ORDER, EntryKind.UNDO, EntryKind.COMPUTER)

_STALE_AFTER = 30 * 60
"""Seconds. By then a card may be far up the channel, where nobody would see it change."""


class Placing(NamedTuple):
    since: int
    """The first entry of its live card, or 0 if it has a card of its own."""
    hands_over: bool


def place(game: Game, draft: Draft) -> Placing:
    """Says where the draft's entry is to be shown, and keeps track of the card that is open."""
    opened = _not_in(game.pending, draft.before.waiting)
    passes_on = bool(opened) and not _is_an_aside(game, draft, opened)
    ends_a_lesson = any(isinstance(event, LessonLearnt) for event in draft.events)
    hands_over = game.stage is Stage.OVER or ends_a_lesson or (passes_on and not _computer_is_next(game, opened))
    if not _goes_on_a_live_card(game, draft):
        if opened or hands_over or draft.kind in (*IN_A_TURN, *IN_THE_LOBBY):
            game.live_card = None
        return Placing(0, hands_over)
    hands_over = hands_over or bool(draft.pings)  # an edit pings nobody
    card = game.live_card
    since = card.since if card and draft.now - card.at < _STALE_AFTER else draft.n
    game.live_card = None if hands_over or passes_on else LiveCard(since=since, at=draft.now)
    return Placing(since, hands_over)


def _goes_on_a_live_card(game: Game, draft: Draft) -> bool:
    if game.stage is Stage.LOBBY:
        return draft.kind in IN_THE_LOBBY and not game.starts_itself and not draft.pings
    return draft.kind is EntryKind.COMPUTER or (draft.call.tapped and draft.kind in IN_A_TURN)


def _not_in(decisions: list[Decision], others: list[Decision]) -> list[Decision]:
    known = {(other.seat, other.key) for other in others}
    return [decision for decision in decisions if (decision.seat, decision.key) not in known]


def _is_an_aside(game: Game, draft: Draft, opened: list[Decision]) -> bool:
    """Says whether play stays with the caller, who has only met or answered a question, or taken something back."""
    own = game.seats_of(draft.call.by)
    if any(decision.seat not in own for decision in opened):
        return False
    closed = _not_in(draft.before.waiting, game.pending)
    ended_a_turn = any(given.step.order.verb == "done" for given in draft.given) and not any(
        decision.is_question for decision in closed
    )
    met_a_question = any(decision.is_question for decision in (*opened, *closed))
    return draft.kind is EntryKind.UNDO or (met_a_question and not ended_a_turn)


def _computer_is_next(game: Game, opened: list[Decision]) -> bool:
    """Says whether the hand-over can wait for a computer's turn. With no person to wait for, it would never come."""
    is_watched = any(seat.player and not seat.computer for seat in game.seats)
    return is_watched and all(game.seat(decision.seat).computer for decision in opened)
