"""A tapped turn in the channel: the card that grows, the hand-over that closes it, and the working behind both."""

from collections.abc import Sequence

from referee.events import LessonLearnt
from referee.game.live_cards import IN_A_TURN
from referee.game.record import Game
from referee.journal.entry import Entry
from reports.card import Card, Line, Small, Strong
from reports.cards import buttons, status
from reports.cards.entry import add_choices, footer_of
from reports.own_map import board_of
from reports.registry import PRESENTATIONS
from reports.wording.dispatch import told
from rules.text.english import sentence


def turn_card(game: Game, entries: Sequence[Entry]) -> Card:
    """Gives a line for each action in a run of entries."""
    played = [entry for entry in entries if entry.kind in IN_A_TURN]
    first, last = entries[0], entries[-1]
    events = [event for entry in played for event in entry.events() if not isinstance(event, LessonLearnt)]
    return Card(
        PRESENTATIONS[game.game].turn_lines(events) or ["Nothing happens that everyone can see."],
        PRESENTATIONS[game.game].colour,
        footer=f"Up to entry {last.n} · {last.row.hash[:8]}",  # it can be edited, so it is no witness
        buttons=[buttons.working(game, first.n, last.n)],
    )


def working_card(game: Game, entries: Sequence[Entry]) -> Card:
    """Tells a run of entries in full, with every modifier and rule."""
    lines: list[Line] = []
    for entry in entries:
        if entry.kind in IN_A_TURN:
            taken_back = ", since taken back" if entry.n in game.history.voided else ""
            lines += [*told(entry.events()), Small(f"{footer_of(entry)}{taken_back}")]
    return Card(lines or ["Those entries hold no play."], PRESENTATIONS[game.game].colour)


def hand_over_card(game: Game, entry: Entry, *, latest: bool) -> Card:
    """Shows where a turn left the game. `latest` is whether `game` still stands so."""
    presentation = PRESENTATIONS[game.game]
    card = Card([], presentation.colour, footer_of(entry))
    if not latest:
        card.lines.append("That turn is over, and play has moved on.")
        return card
    view = game.view(None)
    if game.result:
        card.lines.append(Strong(f"🏁 {sentence(status.outcome(game))}"))
    if presentation.summary:
        card.lines.append(presentation.summary.score(view, None))
    card.lines += told(event for event in entry.events() if isinstance(event, LessonLearnt))
    add_choices(card, game, typed=False)
    card.illustration = board_of(game, view)
    return card
