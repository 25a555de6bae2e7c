"""The public card of an entry: the outcome, the working, and who is next."""

from collections.abc import Iterator
from itertools import groupby

from referee.events import TrailOpened, Whispered
from referee.game.people import KEYBOARD
from referee.game.record import Game, Seat, Stage
from referee.journal.entry import Entry, EntryKind
from referee.play import Played
from reports import own_map
from reports.card import MY_TURN, Card, Code, Line, Moment, Small, Strong, marked
from reports.cards import buttons, status
from reports.registry import PRESENTATIONS
from reports.wording.dispatch import told
from rules.own_map.events import MapLaid
from rules.protocol import Decision
from rules.registry import LESSONS
from rules.text.english import listed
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
    card = Card(told(event for event in events if event not in opening), footer=footer_of(entry))
    if any(isinstance(event, Whispered) for event in events):
        card.buttons.append(buttons.read_whisper(owed.trail_id, entry.n))
    if entry.is_secret_roll:
        card.buttons.append(buttons.show_roll(owed.trail_id, entry.n))
    if game:
        card.colour = PRESENTATIONS[game.game].colour
        if latest and entry.kind is not EntryKind.ROLL:
            _add_whats_next(card, game, entry, owed)
    card.lines += told(opening)
    return card


def _add_whats_next(card: Card, game: Game, entry: Entry, owed: Owed) -> None:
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
    lays_a_map = any(event["kind"] == MapLaid.kind for event in entry.stored_events())
    if owed.hands_over or lays_a_map:
        if own_map.has_a_picture(game):
            card.illustration = own_map.board_of(game, game.view(None))
        elif lays_a_map:
            card.illustration = own_map.preview(game)


def add_choices(card: Card, game: Game, *, typed: bool = True) -> None:
    """Adds whom the game waits for, and their buttons. Only someone who is typing needs one to end the turn."""
    if game.lesson_is_over or (game.lesson is not None and game.stage is Stage.OVER):
        card.buttons += buttons.after_a_lesson(game)
        return
    if game.stage is Stage.OVER:
        card.buttons += [*buttons.consent(game), *buttons.play_again(game)]
        return
    card.buttons += [*buttons.consent(game), *buttons.substitutes(game)]
    if game.stage is Stage.LOBBY:
        card.buttons += buttons.lobby(game)
        return
    decisions = game.pending
    people = [decision for decision in decisions if not game.seat(decision.seat).computer]
    card.lines += ["", *waiting(game, people or decisions)] if typed else waiting(game, people or decisions)
    card.buttons.append(buttons.my_turn(game))
    if game.lesson is not None and game.waits_for(game.referee):
        card.lines += ["", ("Press ", MY_TURN, " for your panel."), idea(game)]
        card.buttons.append(buttons.do_it(game))
    alone = [decision for decision in people if not game.mates_of(decision.seat)]  # a team would need a row each
    card.buttons += buttons.answers(game, [decision for decision in alone if typed or decision.is_question])


def idea(game: Game) -> Line:
    """Gives what a lesson is now teaching."""
    assert game.lesson is not None
    return "💡 ", *marked(LESSONS[game.game].ideas[game.lesson].text)


def waiting(game: Game, decisions: list[Decision]) -> Iterator[Line]:
    """Says who is to decide what, and by when. Team-mates share a line."""
    for (side, key), alike in groupby(decisions, lambda decision: (game.side_of(decision.seat), decision.key)):
        first, *others = alike
        seats = [game.seat(decision.seat) for decision in (first, *others)]
        players = listed(dict.fromkeys(player.name for seat in seats if (player := game.player_of(seat.id))))
        prompt = first.prompt
        if game.mates_of(first.seat) and not first.is_question:  # the side's prompt would name a team-mate's units
            prompt = "To play." if others else f"To play: {game.command_of(first.seat)}."
        yield "▶ ", Strong(game.seat(side).name), f" ({players}). " if players else ". ", *spans_in(prompt)
        yield from dict.fromkeys(line for seat in seats for line in _time_left(game, seat, key))


def _time_left(game: Game, seat: Seat, key: str) -> Iterator[Line]:
    deadline = game.clock.deadline(seat.id, key)
    if deadline is None or game.clock.paused:
        return
    if seat.away_until and not deadline.question:
        yield "⏳ Away until ", Moment(seat.away_until), ". Time runs out ", Moment(deadline.at), "."
    else:
        yield "⏳ Time runs out ", Moment(deadline.at), "."


def private_card(played: Played) -> Card | None:
    """Shows what only the sender is told: their secrets, and any orders that were not carried out."""
    lines = [*told(played.private), *handed_back_lines(played)]
    return Card(lines) if lines else None


def handed_back_lines(played: Played) -> list[Line]:
    back = played.handed_back
    if back is None:
        return []
    orders = [Code(str(order)) for order in back.orders]
    return [Strong("Stopped early"), back.reason, "These orders were not carried out:", *orders]
