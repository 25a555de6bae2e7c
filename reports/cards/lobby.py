"""The lobby: one card, which each change of seats or forces redraws."""

from collections.abc import Iterator

from referee.events import TrailOpened, TypedDiceDropped
from referee.game.record import Game, Stage
from referee.game.seats import free_seats
from referee.journal.entry import Entry
from reports.card import Card, Line, Strong
from reports.cards import status
from reports.cards.entry import add_choices, footer_of
from reports.registry import PRESENTATIONS
from reports.wording.dispatch import told


def lobby_card(game: Game, opening: Entry, latest: Entry) -> Card:
    """Shows the lobby as it stands, with the commitments of its `opening` entry."""
    card = Card([], PRESENTATIONS[game.game].colour, footer_of(latest))
    if game.stage is Stage.LOBBY:
        dropped = told(event for event in latest.events() if isinstance(event, TypedDiceDropped))
        card.lines += [*status.standing(game, None), *dropped, *_next_step(game)]
        add_choices(card, game)
    else:  # it was owed from before the start
        card.lines += [
            Strong(f"{game.rules.title}, on the {game.mode}"),
        ]
        card.lines += [status.who_sits(game, seat) for seat in game.seats]
    card.lines += told(event for event in opening.events() if isinstance(event, TrailOpened))
    return card


def _next_step(game: Game) -> Iterator[Line]:
    if not game.players:
        what = "Pick who you will be" if game.recruits else "Pick a side"
        yield "▶ ", Strong(what), ", below."
    elif len(game.seats) >= 2 and not free_seats(game):
        yield "▶ Everyone is here. Press ", Strong("Start"), "."
    elif game.rules.has_board:
        yield "▶ Wait for an opponent to join, or press ", Strong("Add the computer"), "."
    elif len(game.seats) < 2:
        yield "▶ Wait for an opponent to join, or press ", Strong("Add an empty seat"), " for the referee to play."
    else:
        yield "▶ Wait for an opponent to join, or press ", Strong("Start"), "."
