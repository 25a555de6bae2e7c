"""The path of every command that changes anything: lock, load, apply, commit."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from referee import clocks
from referee.draft import NO_GAME, Call, Draft, HandedBack
from referee.events import SealBroken, TrailOpened, TypedDiceDropped
from referee.game import Game, Stage
from referee.locks import ChannelLocks
from referee.trail import Entry, Head, Keys, fresh_key, split_events
from rules.events import Event
from rules.protocol import Decision
from rules.refusal import Refusal
from storage import posts, trails
from storage.database import Database, Duplicate
from storage.posts import Owed
from storage.trails import TrailRow

Change = Callable[[Draft], None]
"""Does a command's work on the draft, or refuses."""


@dataclass(frozen=True)
class Played:
    game: Game | None
    entry: Entry | None
    owed: Owed | None
    private: list[Event]
    """What only the caller is told."""
    handed_back: HandedBack | None


class _Before(NamedTuple):
    waiting: list[Decision]
    round: int | None
    layout: object

    @classmethod
    def of(cls, game: Game | None) -> "_Before":
        return cls(game.pending, game.state.round, game.layout) if game and game.started else cls([], None, None)


class Play:
    def __init__(self, db: Database, clock: Callable[[], float] = time.time, keys: Keys = fresh_key) -> None:
        self.db = db
        self.clock = clock
        self.on_deadline: Callable[[int], None] | None = None
        """Told of each game's soonest deadline, once it is stored."""
        self._keys = keys
        self._locks = ChannelLocks()

    async def change(self, call: Call, change: Change, *, opens: str | None = None, on: int | None = None) -> Played:
        """Applies `change` to the channel's running game.

        Where there is none, `opens` is the kind of trail to use instead: `game` for a new game, or `loose`
        for the channel's loose rolls. `on` picks one of the channel's trails by id, running or not.
        """
        async with self._locks[call.channel_id]:
            row = await self._find(call, opens, on)
            head = Head.model_validate_json(row.head) if row else Head.opened(self._keys)
            game = Game.load(row) if row and row.record else None
            before = _Before.of(game)
            draft = Draft(call, int(self.clock()), head, head.dice(_nonce(call, head)), game)
            change(draft)
            if row is None:
                place = (call.guild_id, call.channel_id)
                row = TrailRow(self.db.new_trail_id(), opens or "", *place, True, 0, "", None, None)
                draft.events.append(TrailOpened(commitment=head.commitment, sealed_commitment=head.sealed_commitment))
            return await self._commit(row, draft, before)

    async def _find(self, call: Call, opens: str | None, on: int | None) -> TrailRow | None:
        if on is not None:
            row = await trails.by_id(self.db, call.channel_id, on)
        else:
            running = await trails.running(self.db, call.channel_id)
            row = running.get("game") or running.get(opens or "")
        if call.game_id is not None and (row is None or row.id != call.game_id):
            raise Refusal("That button belongs to a game that is over. /game status shows this channel's.")
        if row is None and opens is None:
            raise Refusal(NO_GAME)
        return row

    async def _commit(self, row: TrailRow, draft: Draft, before: _Before) -> Played:
        game, call, head = draft.maybe_game, draft.call, draft.head
        entry = owed = None
        statements = []
        if game and row.running:
            game.id = row.id
            _close_books(game, draft)
        if draft.kind:
            body, secret = _contents(draft, before)
            entry = head.append(body, secret, draft.dice, self._keys, withhold=draft.withhold_dice)
            owed = Owed(row.channel_id, row.id, entry.n, _to_ping(game, before.waiting, call) if game else ())
            last_roll = head.rolls if draft.dice.throws else None
            statements = [
                trails.append(row.id, entry.row, call.once or call.interaction_id, last_roll),
                posts.owe(owed),
            ]
        row = row._replace(revision=row.revision + 1, head=head.model_dump_json())
        if game:
            running = game.stage is not Stage.OVER
            row = row._replace(
                running=running, record=game.model_dump_json(), state=game.packed_state(), due_at=clocks.next_due(game)
            )
        try:
            await self.db.write(trails.save(row), *statements)
        except Duplicate:
            raise Refusal("That was done already, so nothing was rolled again.") from None
        if row.due_at is not None and self.on_deadline:
            self.on_deadline(row.due_at)
        seats = (call.by.audience, *(game.seats_of(call.by) if game else ()))
        private = [event for event in draft.events if set(event.audience or ()) & set(seats)]
        return Played(game, entry, owed, draft.confirmations + private, draft.handed_back)


def _nonce(call: Call, head: Head) -> str:
    return call.interaction_id or head.last_hash


def _close_books(game: Game, draft: Draft) -> None:
    if game.typed and draft.dice.throws and (draft.steps or draft.kind == "start"):
        if draft.dice.typed:
            draft.events.append(TypedDiceDropped(faces=tuple(typed.face for typed in draft.dice.typed)))
        game.typed = []
    if game.started and game.state.result:
        game.stage = Stage.OVER
    clocks.wind(game, draft.now)
    sealed_rolls = draft.head.sealed_rolls + len(draft.dice.sealed_throws)
    if game.stage is Stage.OVER and sealed_rolls:
        draft.events.append(SealBroken(sealed_key=draft.head.sealed_key, sealed_rolls=sealed_rolls))
    if draft.kind is None:
        game.edits += [step for step, _ in draft.steps]
    acting = {step.seat for step, edit in draft.steps if not edit}
    for chair in game.chairs:
        if chair.id in acting:
            chair.acted = draft.head.entries + 1


def _contents(draft: Draft, before: _Before) -> tuple[dict[str, Any], dict[str, Any]]:
    """An entry's public and secret parts, before the proof is added."""
    game = draft.maybe_game
    public_events, secret_events = split_events(draft.events)
    action = {"by": draft.call.by.model_dump(), **draft.action}
    secret: dict[str, Any] = {"events": secret_events} if secret_events else {}
    # A loose roll's secret part may be shown at any time, so it must take in nothing of the game's.
    if game and draft.kind != "roll":
        steps = [*game.edits, *(step for step, _ in draft.steps)]
        told = [] if game.rules.has_secrets else [step for step, edit in draft.steps if not edit]
        if told:
            action["steps"] = [step.model_dump(mode="json", exclude_defaults=True) for step in told]
        if steps != told:
            secret["steps"] = [step.model_dump(mode="json", exclude_defaults=True) for step in steps]
        game.edits = []
        if game.layout != before.layout:
            action["board_changed"] = True
    body = {
        "kind": draft.kind,
        "rules_version": game.rules.version if game else 1,
        "at": draft.now,
        "round": before.round,
        "action": action,
        "events": public_events,
        "nonce": _nonce(draft.call, draft.head),
    }
    return body, secret


def _to_ping(game: Game, waiting: list[Decision], call: Call) -> tuple[str, ...]:
    """Those whom the game has just begun to wait for, other than the caller."""
    known = {(decision.seat, decision.key) for decision in waiting}
    holders = (game.holder(d.seat) for d in game.pending if (d.seat, d.key) not in known)
    return tuple(dict.fromkeys(holder.id for holder in holders if holder and holder.id != call.by.id))
