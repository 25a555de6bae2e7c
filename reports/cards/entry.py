"""The public card of an entry: the outcome, the working, and who is next."""

from collections.abc import Iterator

from referee.computer import seats as computers
from referee.events import CampaignJoined, CampaignOpened, TrailOpened
from referee.game.people import KEYBOARD
from referee.game.record import Game, Stage
from referee.journal.entry import Entry, EntryKind
from referee.play import Played
from reports.card import Board, Card, Code, Line, Moment, Small, Strong, marked
from reports.cards import buttons, status
from reports.registry import PRESENTATIONS
from reports.wording.dispatch import told
from rules.protocol import Decision
from rules.registry import LESSONS
from rules.text.spans import Command, spans_in
from storage.posts import Owed

HASH_SHOWN = 32
"""Hex digits: 128 bits."""


def footer_of(entry: Entry) -> str:
    return f"Entry {entry.n} · {entry.row.hash[:HASH_SHOWN]}"


def entry_card(entry: Entry, game: Game | None, owed: Owed, *, latest: bool = True) -> Card:
    """Shows an entry. `latest` is whether `game` still stands as the entry left it, so that what is next is known."""
    events = entry.events()
    opening = [event for event in events if isinstance(event, TrailOpened)]
    card = Card(told(event for event in events if event not in opening), footer=footer_of(entry), pings=owed.pings)
    if entry.is_secret_roll:
        card.buttons.append(buttons.show_roll(owed.trail_id, entry.n))
    if any(isinstance(event, CampaignOpened | CampaignJoined) for event in events):
        card.buttons += buttons.campaign(owed.trail_id)
    if game:
        card.colour = PRESENTATIONS[game.game].colour
        if latest and entry.kind is not EntryKind.ROLL:
            _add_whats_next(card, game, entry)
    card.lines += told(opening)
    return card


def _add_whats_next(card: Card, game: Game, entry: Entry) -> None:
    presentation = PRESENTATIONS[game.game]
    if game.stage is Stage.LOBBY:
        if game.starts_itself and entry.kind in (EntryKind.NEW, EntryKind.SEAT):
            return
        if entry.kind is not EntryKind.REFEREE:
            card.lines += ["", *status.lobby(game)]
    add_choices(card, game)
    if entry.kind is EntryKind.START and game.lesson is None and game.referee != KEYBOARD:
        first_steps = marked(presentation.orders_help[game.mode][0])
        card.lines.append(Small(*first_steps, " ", Command("help"), " has the rest."))
    if entry.changed_the_board:
        card.illustration = Board(game.game, game.view(None))


def add_choices(card: Card, game: Game) -> None:
    """Adds whom the game waits for, and their buttons."""
    if game.stage is Stage.OVER:
        return
    card.buttons += [*buttons.consent(game), *buttons.substitutes(game)]
    if game.stage is Stage.LOBBY:
        card.buttons += buttons.lobby(game)
        return
    decisions = game.pending
    card.lines += ["", *waiting(game, decisions)]
    # The computer's own card follows at once, and the idea goes on that.
    if game.lesson is not None and game.waits_for(game.referee) and not computers.awaited(game):
        card.lines += ["", ("💡 ", *marked(LESSONS[game.game].ideas[game.lesson].text))]
        card.buttons.append(buttons.do_it(game))
    if game.rules.has_board:
        card.buttons.append(buttons.my_turn(game))
    card.buttons += buttons.answers(game, [d for d in decisions if not game.seat(d.seat).computer])


def waiting(game: Game, decisions: list[Decision]) -> Iterator[Line]:
    """Says who is to decide what, and by when."""
    for decision in decisions:
        seat, player = game.seat(decision.seat), game.player_of(decision.seat)
        yield "▶ ", Strong(seat.name), f" ({player.name}). " if player else ". ", *spans_in(decision.prompt)
        deadline = game.clock.deadline(decision.seat, decision.key)
        if deadline is None or game.clock.paused:
            continue
        if seat.away_until and not deadline.question:
            yield "⏳ Away until ", Moment(seat.away_until), ". Time runs out ", Moment(deadline.at), "."
        else:
            yield "⏳ Time runs out ", Moment(deadline.at), "."


def private_card(played: Played) -> Card | None:
    """Shows what only the sender is told: their secrets, and any orders that were not carried out."""
    lines = told(played.private)
    if back := played.handed_back:
        lines += [Strong("Stopped early"), back.reason, "These orders were not carried out:"]
        lines += [Code(str(order)) for order in back.orders]
    return Card(lines) if lines else None
