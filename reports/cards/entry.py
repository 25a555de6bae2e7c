"""The public card of an entry: the outcome, the working, and who is next."""

from collections.abc import Iterator

from referee.computer import seats as computers
from referee.events import CampaignJoined, CampaignOpened, TrailOpened
from referee.game.people import KEYBOARD
from referee.game.record import Game, Stage
from referee.journal.trail import Entry
from referee.play import Played
from reports.card import Card, Code, Line, Moment, Small, Strong, marked
from reports.cards import buttons, status
from reports.registry import PRESENTATIONS
from reports.wording.dispatch import told
from rules.protocol import Decision
from rules.registry import LESSONS
from rules.text.spans import spans_in
from storage.posts import Owed

HASH_SHOWN = 32
"""Hex digits: 128 bits."""


def entry_card(entry: Entry, game: Game | None, owed: Owed, *, latest: bool = True) -> Card:
    """`latest` is whether `game` still stands as this entry left it."""
    events = entry.events()
    opening = [event for event in events if isinstance(event, TrailOpened)]
    card = Card(told(event for event in events if event not in opening), pings=owed.pings)
    card.footer = f"Entry {entry.n} · {entry.row.hash[:HASH_SHOWN]}"
    if "withheld" in entry.secret:
        card.buttons.append(buttons.show_roll(owed.trail_id, entry.n))
    if any(isinstance(event, CampaignOpened | CampaignJoined) for event in events):
        card.buttons += buttons.campaign(owed.trail_id)
    if game:
        card.colour = PRESENTATIONS[game.game].colour
        if latest and entry.body["kind"] != "roll":
            _add_whats_next(card, game, entry)
    card.lines += told(opening)
    return card


def _add_whats_next(card: Card, game: Game, entry: Entry) -> None:
    presentation, kind = PRESENTATIONS[game.game], entry.body["kind"]
    if kind in ("new", "seat") and game.stage is Stage.LOBBY and game.starts_itself:
        return
    if game.stage is Stage.LOBBY and kind != "referee":
        card.lines += ["", *status.lobby(game)]
    add_choices(card, game)
    if kind == "start" and game.lesson is None and game.referee != KEYBOARD:
        card.lines.append(Small(*marked(presentation.orders_help[game.mode][0] + " `/help` has the rest.")))
    if entry.body["action"].get("board_changed"):
        card.illustration = presentation.illustrate(game.view(None), None)


def add_choices(card: Card, game: Game) -> None:
    """Whom the game waits for, and their buttons."""
    card.buttons += [*buttons.consent(game), *buttons.substitutes(game)] if game.stage is not Stage.OVER else []
    if game.stage is Stage.LOBBY:
        card.buttons += buttons.lobby(game)
    elif decisions := game.pending:
        card.lines += ["", *waiting(game, decisions)]
        # The computer's own card follows at once, and the idea goes on that.
        if game.lesson is not None and game.waits_for(game.referee) and not computers.awaited(game):
            card.lines += ["", ("💡 ", *marked(LESSONS[game.game].ideas[game.lesson].text))]
            card.buttons.append(buttons.do_it(game))
        card.buttons += [buttons.my_turn(game)] if game.mode == "board" else []
        card.buttons += buttons.answers(game, [d for d in decisions if not game.chair(d.seat).computer])


def waiting(game: Game, decisions: list[Decision]) -> Iterator[Line]:
    for decision in decisions:
        holder = game.holder(decision.seat)
        name = game.chair(decision.seat).name
        yield "▶ ", Strong(name), f" ({holder.name}). " if holder else ". ", *spans_in(decision.prompt)
        if (deadline := game.deadline(decision.seat, decision.key)) and not game.paused:
            back = 0 if deadline.question else game.chair(decision.seat).away_until
            away = ("Away until ", Moment(back), ". ") if back else ()
            yield "⏳ ", *away, "Time runs out ", Moment(deadline.at), "."


def private_card(played: Played) -> Card | None:
    """What only the sender is told: their secrets, and any orders that were not carried out."""
    lines = told(played.private)
    if back := played.handed_back:
        lines += [Strong("Stopped early"), back.reason, "These orders were not carried out:"]
        lines += [Code(str(order)) for order in back.orders]
    return Card(lines) if lines else None
