"""What a ping says. A phone's notification shows these words, and nothing else of the card."""

from collections.abc import Sequence

from referee.game.record import Game
from referee.journal.entry import Entry
from reports.registry import PRESENTATIONS
from reports.wording.dispatch import headlines
from rules.events import Event
from rules.text.english import shortened

_LONGEST = 200


def awaited_seat(game: Game, user_ids: Sequence[str]) -> str | None:
    """Gives a seat that the game waits for and that one of these people plays, if there is one."""
    for decision in game.pending:
        player = game.player_of(decision.seat)
        if player and player.id in user_ids:
            return decision.seat
    return None


def your_move(game: Game, seat_id: str, news: Sequence[Event], *, alone: bool) -> str:
    """Says whose move it is and what has happened, from public events. Unless `alone`, several are pinged."""
    summary = PRESENTATIONS[game.game].summary
    if summary is None:
        return f"your move in {game.rules.title}."
    view = game.view(None)
    happened = summary.news(news, view, seat_id) if alone else summary.score(view, None)
    return shortened(f"your move in {summary.name}: {happened}", _LONGEST)


def headline_of(entry: Entry) -> str:
    """Gives the words for any other ping."""
    return shortened(next(iter(headlines(entry.events())), "there is news."), _LONGEST)
