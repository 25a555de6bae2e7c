"""The journal as people read it."""

from collections.abc import Iterator, Sequence

from referee.journal import proof
from referee.journal.entry import Entry
from referee.journal.log import Filter, Page
from referee.queries import Trail
from reports import button_ids as ids
from reports.card import Button, Card, Code, Faces, Line, Moment, Small, Strong, faces_in_brackets
from reports.cards import buttons
from reports.cards.entry import HASH_SHOWN, footer_of
from reports.wording.dispatch import headlines, working
from rules.dice.rolls import Roll
from rules.dice.throws import Throw
from rules.text.english import counted, percent
from rules.text.spans import Command


def _summary(entry: Entry, seats: list[str], *, void: bool) -> Iterator[Line]:
    heading = f"Entry {entry.n} (void)" if void else f"Entry {entry.n}"
    yield Strong(heading), f" · {entry.by.name} · ", Moment(entry.at)
    if entry.steps:
        yield Code("; ".join(str(step.order) for step in entry.steps))
    yield from headlines(entry.events(seats))
    if entry.throws:
        yield Small(" · ".join(f"{Faces((throw,))} for {throw.purpose}" for throw in entry.throws))


def log_card(trail: Trail, page: Page, only: Filter) -> Card:
    """Shows a page of the log, oldest first. Once a game is over, that includes its secrets."""
    head, game = trail.head, trail.game
    revealed = game.revealed_seats if game else []
    heading = f"{trail.title}: {counted(head.entries, 'entry', 'entries')}, {counted(head.rolls, 'roll')}"
    card = Card([Strong(heading)], footer=f"Last hash {head.last_hash[:HASH_SHOWN]}")
    if not page.entries:
        card.lines.append("Nothing in it matches that.")
    for entry in page.entries:
        card.lines += ["", *_summary(entry, revealed, void=trail.is_void(entry))]
    for label, last in (("Earlier", page.earlier), ("Later", page.later)):
        if last:
            card.buttons.append(buttons.log_page(trail.row.id, label, last, only))
    return card


def roll_card(trail: Trail, entry: Entry, number: int, showing: Entry | None = None) -> Card:
    """Shows one roll, with all that is needed to check it by hand. `showing` is the entry that showed a secret one."""
    shown = showing.body["action"]["secret"]["withheld"] if showing else entry.body
    throws = [Throw.model_validate(throw) for throw in shown["rolls"]]
    throw = next(throw for throw in throws if throw.number == number)
    lines: list[Line] = [
        (Strong(f"Roll #{number}: {throw.purpose}"), " ", Code(faces_in_brackets(throw))),
        (f"{trail.title}, entry {entry.n}, by {entry.by.name}, ", Moment(entry.at)),
    ]
    if trail.is_void(entry):
        lines.append("Void: that entry was taken back.")
    for roll in entry.rolls():
        if throw in roll.throws:
            lines += _working(roll)
    if throw.source == "typed":
        lines.append("The referee typed these faces in from real dice, so there is no proof of them.")
    elif throw.source == "kept":
        lines.append(f"These faces were rolled for entry {entry.body['action']['voids'][0]} or one after it, and kept.")
    elif throw.source == "secret":
        lines.append("It is secret until whoever rolled it presses Show and prove on its card.")
    else:
        lines += ["", *_proof(throw, throws, shown["key"], entry.body["nonce"])]
    return Card(lines, footer=footer_of(entry))


def offer_others(card: Card, others: Sequence[Trail], number: int) -> None:
    """Adds a button for each other record in the channel that has a roll of the same number."""
    for other in others:
        card.lines += ["", f"Another record here has a roll #{number} too: {other.title}."]
        card.buttons.append(Button(f"#{number} in {other.title}", ids.ShowProof(trail_id=other.row.id, number=number)))


def _working(roll: Roll) -> Iterator[Line]:
    if roll.modifiers:
        yield f"Modifiers: {working(roll.modifiers)}."
    if roll.needs is not None and roll.chance is not None:
        yield f"Needed {roll.needs} or {'less' if roll.or_under else 'more'}, a chance of {percent(roll.chance)}."
    yield f"Outcome: {roll.outcome or roll.total}. Rule: ", Command("rules", f"topic:{roll.rule}")


def _proof(throw: Throw, entrys_throws: list[Throw], key: str, nonce: str) -> Iterator[Line]:
    earlier = [other for other in entrys_throws if other.source == "open" and other.number < throw.number]
    first = sum(len(other.faces) for other in earlier)
    last = first + len(throw.faces) - 1
    which = f"dice {first} to {last}" if last > first else f"die {first}"
    yield Strong("Proof"), f": {which} of its entry, d{throw.sides}."
    yield "Key ", Code(key)
    yield "Nonce ", Code(nonce)
    yield "The key's SHA-256, fixed before the roll: ", Code(proof.commitment(key))
