"""What a ping says. A phone's notification shows these words, and nothing else of the card."""

from collections.abc import Sequence

from referee.clocks.durations import MINUTE, spoken
from referee.events import Whispered
from referee.game.record import Game
from referee.journal.entry import Entry, EntryKind
from reports.card import plain
from reports.registry import PRESENTATIONS
from reports.wording.dispatch import headlines
from rules.events import Event
from rules.protocol import REFEREE, Decision
from rules.text.english import listed, shortened
from rules.text.spans import spans_in

_LONGEST = 200


def awaited_seat(game: Game, user_ids: Sequence[str]) -> str | None:
    """Gives a seat that the game waits for and that one of these people plays, if there is one."""
    for decision in game.pending:
        player = game.player_of(decision.seat)
        if player and player.id in user_ids:
            return decision.seat
    return None


def is_about_itself(entry: Entry) -> bool:
    """Says whether an entry pings for a reason of its own, and not because it is someone's move."""
    asks = entry.kind in (EntryKind.CONSENT, EntryKind.PLOT)
    return asks or any(isinstance(event, Whispered) for event in entry.events())


def are_of_one_side(game: Game, user_ids: Sequence[str]) -> bool:
    return len(user_ids) == 1 or len({s.side for s in game.seats if s.player and s.player.id in user_ids}) == 1


def your_move(game: Game, seat_id: str, news: Sequence[Event], now: int, *, alone: bool) -> str:
    """Says whose move it is and what has happened, from public facts. Unless `alone`, several sides are pinged."""
    summary, decision = PRESENTATIONS[game.game].summary, game.decision_of(seat_id)
    title = (summary and summary.name) or game.title
    if alone and decision and decision.is_question:
        return shortened(
            f"a question for you in {title}{_time_to_answer(game, decision, now)}: {_asks(decision)}", _LONGEST
        )
    if summary is None:
        return f"your move in {title}."
    view = game.view(None)
    happened = summary.news(news, view, game.side_of(seat_id)) if alone else summary.score(view, None)
    if alone and decision and (asked := _who_was_asked(game, decision)):
        return shortened(f"your turn in {title} goes on, after the question to {asked}. {happened}", _LONGEST)
    return shortened(f"your move in {title}: {happened}", _LONGEST)


def _asks(decision: Decision) -> str:
    return plain(spans_in(decision.prompt))


def _time_to_answer(game: Game, decision: Decision, now: int) -> str:
    """Spells the time out, since a notification may not draw a timestamp."""
    deadline = game.clock.deadline(decision.seat, decision.key)
    if deadline is None or game.clock.paused:
        return ""
    left = min(deadline.at - now, deadline.length)
    return f", with {spoken(left) if left >= MINUTE else 'under a minute'} to answer"


def _who_was_asked(game: Game, decision: Decision) -> str | None:
    """Names whoever has just been asked something in the middle of this turn, if anyone has."""
    marks = game.history.marks
    own = next((mark for mark in reversed(marks) if decision.seat in mark.seats), None)
    if own is None or decision.key not in own.keys or own is marks[-1] or not marks[-1].answers:
        return None
    return listed(game.seat(seat_id).name for seat_id in marks[-1].seats if seat_id != REFEREE)


def headline_of(entry: Entry) -> str:
    """Gives the words for any other ping."""
    return shortened(next(iter(headlines(entry.events())), "there is news."), _LONGEST)
