"""Correcting a misstated range or cover. The order is taken back and given again, with the dice that were rolled."""

from collections.abc import Sequence
from typing import NamedTuple

from referee import queries
from referee.draft import Draft
from referee.events import Restated
from referee.game import steps, undo
from referee.game.acts import Restatement
from referee.game.execution import Given
from referee.game.people import Person
from referee.game.record import Game, Mark
from referee.game.steps import Step
from referee.journal.dice import EntryDice, TypedFace
from referee.journal.entry import Entry, EntryKind
from referee.journal.trail import Head, fresh_key
from rules.events import Event, rolls_in
from rules.orders import Order
from rules.protocol import Position
from rules.refusal import Refusal
from rules.text.spans import Command
from storage import snapshots

_SHOTS = ("fire", "interrupt")


class _Redone(NamedTuple):
    state: Position
    given: list[Given]
    events: list[Event]


def mark_to_correct(game: Game, n: int | None, person: Person) -> Mark:
    """Gives the mark of entry `n`, or else of the last shot, if this person may correct it."""
    if game.rules.has_board:
        raise Refusal("On the board I measure range and cover myself. ", Command("game undo"), " takes an order back.")
    shots = [mark for mark in game.history.marks if set(mark.verbs) & set(_SHOTS)]
    own = [mark for mark in shots if game.is_referee(person) or mark.by == person.id]
    if not own:
        raise Refusal("You have made no recent shot that could be corrected.")
    mark = own[-1] if n is None else undo.mark_of(game, n)
    if mark not in own:
        raise Refusal(f"Entry {n} is not a shot of yours. The last that is, is entry {own[-1].n}.")
    return mark


async def _since(draft: Draft, n: int) -> tuple[Position, list[Entry]]:
    """Gives the state before entry `n`, and the entries of play from there on."""
    game = draft.game
    undo.mark_of(game, n)
    numbers = {mark.n for mark in game.history.marks if mark.n >= n}
    trail = await queries.trail(draft.db, draft.call.channel_id, game.id)
    entries = [entry for entry in await queries.entries(draft.db, trail, n) if entry.n in numbers]
    return game.rules.rewound(game.unpacked(await snapshots.before(draft.db, game.id, n)), game.state), entries


def _steps_of(entry: Entry) -> list[Step]:
    return [Step.model_validate(step) for step in entry.secret.get("steps", entry.body["action"].get("steps", ()))]


def _amended(was: list[Step], act: Restatement) -> list[Step]:
    """Changes the last shot among an entry's steps."""
    place = max(index for index, step in enumerate(was) if step.order.verb in _SHOTS)
    order = was[place].order
    changed = Order.of(order.verb, **{**order.options, **act.stated}).but(bare=order.bare)
    if changed == order:
        raise Refusal("That is what was stated already.")
    return [*was[:place], was[place].but(order=changed), *was[place + 1 :]]


def _redo(game: Game, state: Position, entries: Sequence[Entry], act: Restatement, dice: EntryDice) -> _Redone:
    """Takes each entry's steps again, with its own faces first."""
    given: list[Given] = []
    events: list[Event] = []
    for entry in entries:
        dice.typed = [
            TypedFace(face=face, purpose=t.purpose, kept=True, sides=t.sides) for t in entry.throws for face in t.faces
        ]
        for step in _amended(_steps_of(entry), act) if entry.n == act.n else _steps_of(entry):
            try:
                state, happened, action = steps.take(game.rules, state, step, dice)
            except Refusal as refusal:
                if entry.n == act.n:
                    raise Refusal(*refusal.spans, " To take the shot back instead: ", Command("game undo")) from None
                raise Refusal(f"Entry {entry.n} would no longer be legal, so take that back first.") from None
            given.append(Given(step, action.edit, step.seat, action.secret))
            events += () if action.edit else happened
    dice.typed = []
    return _Redone(state, given, events)


def _results(stored: object) -> list[tuple[tuple[int, ...], bool | str | None]]:
    return [(roll.faces, roll.result if roll.needs is None else roll.succeeded) for roll in rolls_in(stored)]


async def changes_the_result(draft: Draft, act: Restatement) -> bool:
    """Tries a correction on dice that count for nothing. Refuses one that the rules would."""
    state, entries = await _since(draft, act.n)
    dice = Head.opened(fresh_key).dice("trial")
    redone = await draft.work.quick(_redo, draft.game, state, entries, act, dice)
    before = _results([entry.stored_events(draft.game.side_ids) for entry in entries])
    after = [event.stored() for event in redone.events]
    needs_more = any(throw.source == "open" for roll in rolls_in(after) for throw in roll.throws)
    return needs_more or _results(after) != before


async def restate(draft: Draft, act: Restatement, by: Person) -> None:
    """Voids an entry and all since, and plays them again in one."""
    game = draft.running_game
    state, entries = await _since(draft, act.n)
    redone = _redo(game, state, entries, act, draft.dice)
    draft.use_typed_dice()  # the kept dice took their place, and the card must say that they are dropped
    game.state = state
    draft.state_to_keep = game.packed()
    undo.void(draft, act.n)
    game.state = redone.state
    draft.given += redone.given
    draft.record(EntryKind.ORDER, Restated(by=by, entry=act.n, stated=act.stated), *redone.events)
