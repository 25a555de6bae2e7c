"""The path of every command that changes anything: lock, load, apply, commit."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from referee import recovery
from referee.campaigns.record import Campaign
from referee.clocks import deadlines
from referee.draft import IN_THREADS, NO_GAME, Call, Draft, HandedBack
from referee.events import TrailOpened
from referee.game.record import Game, Stage
from referee.journal import writing
from referee.journal.trail import Entry, Head, Keys, fresh_key
from referee.journal.writing import Before
from referee.locks import ChannelLocks
from rules.events import Event
from rules.refusal import Refusal
from storage import posts, snapshots, trails
from storage.database import Database, Duplicate, Statement
from storage.posts import Owed
from storage.trails import TrailRow

MOST_GAMES = 2000
MOST_GAMES_EACH = 250

Change = Callable[[Draft], Awaitable[None] | None]
"""Does a command's work on the draft, or refuses."""


@dataclass(frozen=True)
class Played:
    row: TrailRow
    game: Game | None
    entry: Entry | None
    owed: Owed | None
    private: list[Event]
    """What only the caller is told."""
    handed_back: HandedBack | None


class Play:
    def __init__(self, db: Database, clock: Callable[[], float] = time.time, keys: Keys = fresh_key) -> None:
        self.db = db
        self.clock = clock
        self.watchers: list[Callable[[Played], None]] = []
        """Told of each change once it is stored."""
        self._keys = keys
        self._locks = ChannelLocks()

    def lock(self, channel_id: int) -> asyncio.Lock:
        """While it is held, nothing is played in the channel."""
        return self._locks[channel_id]

    async def change(self, call: Call, change: Change, *, opens: str | None = None, on: int | None = None) -> Played:
        """Applies `change` to the channel's running game.

        Where there is none, `opens` is the kind of trail to use instead: `game` for a new game, or `loose`
        for the channel's loose rolls. A `campaign` runs beside the channel's game, and is used either way.
        `on` picks one of the channel's trails by id, running or not.
        """
        async with self._locks[call.channel_id]:
            row = await self._find(call, opens, on)
            head = Head.model_validate_json(row.head) if row else Head.opened(self._keys)
            draft = Draft(self.db, call, int(self.clock()), head, head.dice(call.nonce(head)))
            if row and row.kind == "game":
                draft.maybe_game = Game.load(row)
            elif row and row.kind == "campaign":
                draft.campaign = Campaign.load(row)
            before = Before.of(draft.maybe_game)
            if work := change(draft):
                await work
            if row is None:
                if draft.maybe_game and not draft.maybe_game.campaign_channel:
                    await self.check_room(call)
                place = (call.guild_id, call.channel_id)
                row = TrailRow(self.db.new_trail_id(), opens or "", *place, True, 0, "", None, None)
                draft.events.append(TrailOpened(commitment=head.commitment, sealed_commitment=head.sealed_commitment))
            played = await self._commit(row, draft, before)
        for watcher in self.watchers:
            watcher(played)
        return played

    async def check_room(self, call: Call) -> None:
        """Refuses if the caller may open no more games."""
        in_all, theirs = await trails.count_running(self.db, call.guild_id, call.by.id)
        if in_all >= MOST_GAMES or theirs >= MOST_GAMES_EACH:
            raise Refusal(
                f"A server may have {MOST_GAMES:,} games running, and one referee {MOST_GAMES_EACH}. "
                "/game list shows yours, and /game end stops one."
            )

    async def set_aside(self, call: Call, kind: str) -> int | None:
        """Frees the channel if its game or campaign is damaged, and gives the id. Such a trail can take no entry."""
        async with self._locks[call.channel_id]:
            if (row := await recovery.blocking(self.db, call.channel_id, kind)) is None:
                return None
            if not call.manages_server and call.by.id != recovery.in_charge_of(row):
                raise Refusal(f"This {kind}'s record is damaged. Ask a member with Manage Server to use /{kind} end.")
            await self.db.write(trails.set_aside(row, recovery.KIND))
            return row.id

    async def _find(self, call: Call, opens: str | None, on: int | None) -> TrailRow | None:
        running = {}
        if on is not None:
            row = await trails.by_id(self.db, call.channel_id, on)
        else:
            running = await trails.running(self.db, call.channel_id)
            row = running.get("campaign") if opens == "campaign" else running.get("game") or running.get(opens or "")
        if call.game_id is not None and (row is None or row.id != call.game_id):
            raise Refusal("That button belongs to a game that is over. /game status shows this channel's.")
        if row is None and opens is None:
            raise Refusal(IN_THREADS if "campaign" in running else NO_GAME)
        return row

    async def _commit(self, row: TrailRow, draft: Draft, before: Before) -> Played:
        game, call, head = draft.maybe_game, draft.call, draft.head
        entry = owed = None
        statements: list[Statement] = []
        if game and row.running:
            game.id, oldest = row.id, game.marks[:1]
            await writing.close_books(game, draft, before)
            statements += _snapshots(row, game, head.entries + 1, prune=game.marks[:1] != oldest)
        if draft.kind:
            entry = head.append(*writing.contents(draft, before), draft.dice, self._keys, withhold=draft.withhold_dice)
            owed = Owed(row.channel_id, row.id, entry.n, tuple(dict.fromkeys(draft.pings)))
            last_roll = head.rolls if draft.dice.throws else None
            statements += trails.append(row.id, entry.row, call.once or call.interaction_id, last_roll), posts.owe(owed)
        row = _saved(row._replace(revision=row.revision + 1, head=head.model_dump_json()), draft)
        try:
            await self.db.write(trails.save(row), *statements)
        except Duplicate:
            raise Refusal("That was done already, so nothing was rolled again.") from None
        seats = (call.by.audience, *(game.seats_of(call.by) if game else ()))
        private = [event for event in draft.events if set(event.audience or ()) & set(seats)]
        return Played(row, game, entry, owed, draft.confirmations + private, draft.handed_back)


def _snapshots(row: TrailRow, game: Game, n: int, *, prune: bool) -> list[Statement]:
    if game.stage is Stage.OVER:
        game.marks = []
    if not game.marks:
        return [snapshots.forget(row.id, n)] if prune or game.stage is Stage.OVER else []
    assert row.state
    keep = [snapshots.keep(row.id, n, row.state)] if game.marks[-1].n == n else []
    return keep + [snapshots.forget(row.id, game.marks[0].n)] * prune


def _saved(row: TrailRow, draft: Draft) -> TrailRow:
    if game := draft.maybe_game:
        running = game.stage is not Stage.OVER
        record, due_at = game.model_dump_json(), deadlines.next_due(game)
        return row._replace(running=running, record=record, state=game.packed_state(), due_at=due_at)
    if campaign := draft.campaign:
        return row._replace(running=not campaign.over, record=campaign.model_dump_json(), due_at=campaign.next_due)
    return row
