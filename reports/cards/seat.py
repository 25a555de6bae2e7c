"""All that one seat knows, in words, and the veteran's advice to it."""

from collections.abc import Sequence

from referee.computer import seats as computers
from referee.game.record import Game
from reports.card import Board, Card, Code, Line, Small, Strong
from reports.cards import status
from reports.cards.entry import waiting
from reports.own_map import board_of
from reports.pictures.scene import Focus
from reports.registry import PRESENTATIONS
from reports.wording.dispatch import headlines, told
from rules.events import Event
from rules.text.spans import Command

_MOST_NEWS = 25


def _news_lines(news: Sequence[Event]) -> list[Line]:
    """Tells secrets in full, and of the rest, which is in the channel, only the headlines."""
    lines: list[Line] = []
    for event in news:
        if event.audience:
            lines += [line for line in told([event]) if not isinstance(line, Small)]
        else:
            lines += headlines([event])
    if len(lines) > _MOST_NEWS:
        lines = [("… ", Command("audit log"), " has what came before."), *lines[-_MOST_NEWS:]]
    return [Strong("Since you last acted"), *lines, ""] if lines else []


def seat_lines(game: Game, seat_id: str, news: Sequence[Event] = ()) -> list[Line]:
    presentation, view = PRESENTATIONS[game.game], game.view(seat_id)
    lines = [*_news_lines(news), Strong(game.seat(seat_id).name), *presentation.forces(view, game.side_of(seat_id))]
    lines += status.markers(game)
    if game.rules.has_board:
        lines += presentation.secrets(view)
    return [*lines, "", *waiting(game, game.pending)]


def seat_card(game: Game, seat_id: str) -> Card:
    card = Card(seat_lines(game, seat_id), PRESENTATIONS[game.game].colour)
    card.illustration = board_of(game, game.view(seat_id), Focus(seat=game.side_of(seat_id)))
    return card


def suggestion_card(game: Game, seat_id: str) -> Card:
    orders = computers.suggestion(game, seat_id)
    card = Card([Strong("The veteran would do this next"), *(Code(str(order)) for order in orders)])
    if game.rules.has_board and any(order.verb == "move" for order in orders):
        card.illustration = Board(
            game.game, game.view(seat_id), Focus(seat=game.side_of(seat_id), preview=tuple(orders))
        )
    return card
