"""The commands of `umpire play` that only look."""

from dataclasses import replace
from pathlib import Path

from referee import queries
from referee.game import seats
from referee.game.people import KEYBOARD
from referee.game.record import Game
from referee.journal import log
from referee.journal.export import export
from referee.journal.log import Filter
from referee.journal.luck import tally
from referee.journal.verify import verify
from referee.queries import Trail
from referee.workers import NoWorkers, Share
from reports.card import Card, Code, Line, Strong, marked
from reports.cards import audit, rulebook
from reports.cards.exports import export_card, verdict_card
from reports.cards.game import board_card, status_card
from reports.cards.luck import luck_lines
from reports.cards.odds import odds_card
from reports.cards.seat import seat_card, suggestion_card
from reports.registry import PRESENTATIONS
from rules.odds import read_query
from rules.orders import Order
from rules.refusal import Refusal
from rules.text.numbers import whole
from storage.database import Database

_ON_THE_BOARD = {"board, turn": "the map; your own forces and secrets", "suggest, auto": "advice; take it"}
_ANYWHERE = {
    "status, rules morale": "where things stand; any rule",
    "undo, rewind 7": "take back your last order; entry 7 and all since",
    "set WHO FIELD VALUE": "correct the books",
    "name 1 Fritz, Joseph": "name a unit's figures",
    "remove 2, clear": "before the start, take a unit off the roster; all of them",
    "dice 6 4 4": "real dice for the next roll. Name other dice first: d10 7",
    "roll 2d6, odds 2d6": "any dice; their chances, or those of a shot",
    "log, audit 12, luck": "what has happened; roll 12 with its proof; each side's luck",
    "verify, export": "check the record; save it as files",
    "concede, end, new": "give up; stop with no winner; begin another",
    "quit": "leave. The game is saved after every line",
}


async def look_up(db: Database, channel: int, order: Order) -> Card:
    if order.verb == "odds":
        running = await queries.running_game(db, channel)
        question = read_query(order.need("query", "2d6"), running.tables_by_game if running else {})
        return odds_card(question, question.odds(), attach=False)
    if order.verb in ("audit", "log", "luck", "verify", "export"):
        return await _from_the_record(db, await queries.trail(db, channel), order)
    game = await queries.latest_game(db, channel)
    match order.verb:
        case "help" if not order.get("topic"):
            return _help(game)
        case "help" | "rules":
            return rulebook.rule_card(order.get("topic"), game)
        case "board":
            return board_card(game, keyboards_seat(game), order.get("around"))
        case "turn":
            return seat_card(game, seats.own_seat(game, KEYBOARD))
        case "suggest":
            return suggestion_card(game, seats.own_seat(game, KEYBOARD))
    return status_card(game, keyboards_seat(game))


def keyboards_seat(game: Game) -> str | None:
    """Gives the seat whose eyes the keyboard looks through."""
    return seats.own_seat(game, KEYBOARD) if game.started else None


def _help(game: Game) -> Card:
    presentation = PRESENTATIONS[game.game]
    lines: list[Line] = [Strong(f"{game.rules.title}, on the {game.mode}")]
    if not game.started:
        lines += [marked(presentation.roster_help), marked("Then type `start`, or just your first order.")]
    lines += [*map(marked, presentation.orders_help[game.mode]), marked("Split several orders with `;`."), ""]
    others = _ON_THE_BOARD | _ANYWHERE if game.rules.has_board else _ANYWHERE
    width = max(map(len, others))
    return Card([*lines, *((Code(words.ljust(width)), f"  {does}") for words, does in others.items())])


async def _from_the_record(db: Database, trail: Trail, order: Order) -> Card:
    if order.verb == "audit" and order.get("number"):
        number = whole(order.need("number", "1"), "A roll's number", 1, 10**6)
        entry = await queries.entry_of_roll(db, trail, number)
        return audit.roll_card(trail, entry, number)
    if order.verb in ("audit", "log"):
        last = whole(order.get("entry") or str(trail.head.entries), "The entry", 1, trail.head.entries)
        return audit.log_card(trail, await log.page(db, Share(NoWorkers(), 0), trail, Filter(), last), Filter())
    entries = await queries.entries(db, trail)
    if order.verb == "luck":
        return Card(luck_lines(tally(trail.game, entries)) or ["I have rolled no dice that you may see yet."])
    record = export(trail, entries)
    if order.verb == "verify":
        return verdict_card(verify(record))
    return _saved(export_card(trail.title, trail.row.id, record), trail.head.last_hash[:8])


def _saved(card: Card, stamp: str) -> Card:
    """Writes a card's files. The stamp in their names keeps an export from replacing a different one."""
    paths = [Path(file.name.replace(".", f"-{stamp}.", 1)) for file in card.files]
    for path, file in zip(paths, card.files, strict=True):
        try:
            path.write_bytes(file.data)
        except OSError as error:
            raise Refusal(f"Cannot write {path}: {error.strerror}.") from None
    return replace(card, lines=[*card.lines, f"Saved here as {' and '.join(map(str, paths))}."])
