"""The journal as people read it."""

from collections.abc import Iterator

from referee.game.record import Stage, Step
from referee.journal import proof
from referee.journal.trail import Entry
from referee.queries import Filter, Page, Trail
from reports.card import Card, Code, Line, Moment, Small, Strong
from reports.cards import buttons
from reports.cards.entry import HASH_SHOWN
from reports.wording.dispatch import headlines, thrown, working
from rules.dice.throws import Throw
from rules.text.english import counted, percent


def _summary(entry: Entry, seats: list[str], *, void: bool) -> Iterator[Line]:
    action = entry.body["action"]
    orders = "; ".join(str(Step.model_validate(step).order) for step in action.get("steps", []))
    yield Strong(f"Entry {entry.n}{' (void)' * void}"), f" · {action['by']['name']} · ", Moment(entry.body["at"])
    if orders:
        yield Code(orders)
    yield from headlines(entry.events(seats))
    if throws := entry.throws:
        yield Small(" · ".join(f"{thrown(throw)} for {throw.purpose}" for throw in throws))


def log_card(trail: Trail, page: Page, only: Filter) -> Card:
    """A page of the log, oldest first."""
    head, game = trail.head, trail.game
    revealed = [chair.id for chair in game.chairs] if game and game.stage is Stage.OVER else []
    lines: list[Line] = [
        Strong(f"{trail.title}: {counted(head.entries, 'entry', 'entries')}, {counted(head.rolls, 'roll')}")
    ]
    if not page.entries:
        lines.append("Nothing in it matches that.")
    for entry in page.entries:
        lines += ["", *_summary(entry, revealed, void=game is not None and entry.n in game.voided)]
    card = Card(lines, footer=f"Last hash {head.last_hash[:HASH_SHOWN]}")
    for label, last in (("Earlier", page.earlier), ("Later", page.later)):
        if last:
            card.buttons.append(buttons.log_page(trail.row.id, label, last, only))
    return card


def roll_card(entry: Entry, number: int, showing: Entry | None = None, *, void: bool = False) -> Card:
    """One roll, with all that is needed to check it by hand. `showing` is the entry that showed a secret one."""
    shown = showing.body["action"]["secret"]["withheld"] if showing else entry.body
    throws, key = [Throw.model_validate(throw) for throw in shown["rolls"]], shown["key"]
    throw = next(throw for throw in throws if throw.number == number)
    lines: list[Line] = [
        (Strong(f"Roll #{number}: {throw.purpose}"), " ", Code(thrown(throw).removeprefix(f"#{number} "))),
        (f"In entry {entry.n}, by {entry.body['action']['by']['name']}, ", Moment(entry.body["at"])),
    ]
    lines += ["Void: that entry was taken back."] * void
    for roll in entry.rolls():
        if throw in roll.throws:
            if roll.modifiers:
                lines.append(f"Modifiers: {working(roll.modifiers)}.")
            if roll.needs is not None and roll.chance is not None:
                lines.append(
                    f"Needed {roll.needs} or {'less' if roll.or_under else 'more'}, a chance of {percent(roll.chance)}."
                )
            lines.append((f"Outcome: {roll.outcome or roll.total}. Rule: ", Code(f"/rules topic:{roll.rule}")))
    if throw.source == "typed":
        lines.append("The referee typed these faces in from real dice, so there is no proof of them.")
    elif throw.source == "secret":
        lines.append("It is secret until whoever rolled it presses Show and prove on its card.")
    else:
        first = sum(len(t.faces) for t in throws if t.source == "open" and t.number < number)
        last = first + len(throw.faces) - 1
        lines += [
            "",
            (
                Strong("Proof"),
                f": {f'dice {first} to {last}' if last > first else f'die {first}'} of its entry, d{throw.sides}.",
            ),
            ("Key ", Code(key)),
            ("Nonce ", Code(entry.body["nonce"])),
            ("The key's SHA-256, fixed before the roll: ", Code(proof.commitment(key))),
        ]
    return Card(lines, footer=f"Entry {entry.n} · {entry.row.hash[:HASH_SHOWN]}")
