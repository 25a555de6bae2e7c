"""The path of every command that changes anything: lock, load, apply, commit."""

import asyncio
import sqlite3
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from referee import nicknames, recovery
from referee.campaigns.record import Campaign
from referee.clocks import credit, deadlines
from referee.clocks.absences import Absences
from referee.draft import Before, Call, Draft
from referee.events import TrailOpened
from referee.game import bookkeeping, live_cards, undo
from referee.game.execution import HandedBack
from referee.game.live_cards import Placing
from referee.game.record import Game, Stage
from referee.journal import writing
from referee.journal.entry import Entry
from referee.journal.trail import Head, Keys, fresh_key
from referee.locks import ChannelLocks
from referee.refusals import IN_THREADS, NO_GAME
from referee.workers import NoWorkers, Share
from rules.events import Event
from rules.refusal import Refusal
from rules.text.spans import Command
from storage import posts, trails
from storage.database import Database, Duplicate, NotSaved, Statement
from storage.posts import Owed
from storage.trails import TrailKind, TrailRow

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
    report: Owed | None = None
    """The battle report, owed after the entry that decided the game."""


class Play:
    def __init__(
        self,
        db: Database,
        clock: Callable[[], float] = time.time,
        keys: Keys = fresh_key,
        workers: NoWorkers | None = None,
        absences: Absences | None = None,
    ) -> None:
        self.db = db
        self.workers = workers or NoWorkers()
        self.clock = clock
        self.watchers: list[Callable[[Played], None]] = []
        """Told of each change once it is stored."""
        self._keys = keys
        self._absences = absences
        self._locks = ChannelLocks()

    def lock(self, channel_id: int) -> asyncio.Lock:
        """Gives the channel's lock. While it is held, nothing is played there."""
        return self._locks[channel_id]

    def work(self, guild_id: int) -> Share:
        return Share(self.workers, guild_id)

    async def change(
        self, call: Call, change: Change, *, opens: TrailKind | None = None, on: int | None = None
    ) -> Played:
        """Applies `change` to the channel's running game, and saves all that it did or nothing.

        Where there is no game, `opens` is the kind of trail to use instead: a new game, or the channel's free
        rolls. A campaign runs beside the channel's game, and is used either way. `on` picks one of the channel's
        trails by id, running or not.
        """
        async with self._locks[call.channel_id]:
            row = await self._find(call, opens, on)
            draft = self._draft(call, row)
            people_before = _people(draft.maybe_game)
            if work := change(draft):
                await work
            if row is None:
                assert opens
                row = await self._open_trail(draft, opens)
            played = await self._commit(row, draft, people_before)
        for watcher in self.watchers:
            watcher(played)
        return played

    async def amend(
        self, call: Call, row: TrailRow, rewrites: Sequence[Statement], change: Callable[[Draft], None]
    ) -> Played:
        """Saves a rewritten trail together with the entry that says so. The caller holds the channel's lock."""
        draft = self._draft(call, row)
        people_before = _people(draft.maybe_game)
        change(draft)
        played = await self._commit(row, draft, people_before, rewrites)
        if row.running:  # a finished game must not seem to have just ended
            for watcher in self.watchers:
                watcher(played)
        return played

    async def check_room(self, call: Call) -> None:
        """Refuses if the caller may open no more games."""
        in_all, theirs = await trails.count_running(self.db, call.guild_id, call.by.id)
        if in_all >= MOST_GAMES or theirs >= MOST_GAMES_EACH:
            raise Refusal(
                f"A server may have {MOST_GAMES:,} games running, and one referee {MOST_GAMES_EACH}. ",
                Command("game list"),
                " shows yours, and ",
                Command("game end"),
                " stops one.",
            )

    async def set_aside(self, call: Call, kind: TrailKind) -> int | None:
        """Frees the channel if its game or campaign is damaged, and gives the id. Such a trail can take no entry."""
        async with self._locks[call.channel_id]:
            row = await recovery.blocking(self.db, call.channel_id, kind)
            if row is None:
                return None
            if not call.manages_server and call.by.id != recovery.in_charge_of(row):
                raise Refusal(
                    f"This {kind}'s record is damaged. Ask a member with Manage Server to use ",
                    Command(f"{kind} end"),
                    ".",
                )
            await self.db.write(trails.set_aside(row))
            return row.id

    async def _find(self, call: Call, opens: TrailKind | None, on: int | None) -> TrailRow | None:
        running = await trails.running(self.db, call.channel_id) if on is None else {}
        if on is not None:
            row = await trails.by_id(self.db, call.channel_id, on)
        elif TrailKind.GAME in running and opens is not TrailKind.CAMPAIGN:
            row = running[TrailKind.GAME]
        else:
            row = running.get(opens) if opens else None
        if call.game_id is not None and (row is None or row.id != call.game_id):
            raise Refusal(
                "That button belongs to a game that is over. ", Command("game status"), " shows this channel's."
            )
        if row is None and opens is None:
            raise Refusal(*IN_THREADS) if TrailKind.CAMPAIGN in running else Refusal(*NO_GAME)
        return row

    def _draft(self, call: Call, row: TrailRow | None) -> Draft:
        head = Head.model_validate_json(row.head) if row else Head.opened(self._keys)
        game = Game.load(row) if row and row.kind is TrailKind.GAME else None
        campaign = Campaign.load(row) if row and row.kind is TrailKind.CAMPAIGN else None
        if game and call.interaction_id:  # only Discord knows a present name
            nicknames.refresh_game(game, call.by)
        if campaign and call.interaction_id:
            nicknames.refresh_campaign(campaign, call.by)
        dice = head.dice(call.nonce(head))
        work = self.work(call.guild_id)
        draft = Draft(self.db, work, call, int(self.clock()), head, dice, Before.of(game), self._keys, game, campaign)
        if row and self._absences:
            credit.give_back(draft, self._absences, row.guild_id)
        return draft

    async def _open_trail(self, draft: Draft, kind: TrailKind) -> TrailRow:
        call, head = draft.call, draft.head
        if draft.maybe_game and not draft.maybe_game.campaign_channel:
            await self.check_room(call)
        draft.events.append(TrailOpened(commitment=head.commitment, sealed_commitment=head.sealed_commitment))
        return TrailRow(await self.db.new_trail_id(), kind, call.guild_id, call.channel_id)

    async def _commit(
        self, row: TrailRow, draft: Draft, people_before: dict[str, bool], first: Sequence[Statement] = ()
    ) -> Played:
        game, call = draft.maybe_game, draft.call
        statements = [*first, *draft.stores]
        is_live = game is not None and (row.running or game.stage is not Stage.OVER)  # an end may be taken back
        if game and is_live:
            game.id = row.id
            oldest_mark = game.history.marks[:1]
            await bookkeeping.close_books(game, draft)
            statements += undo.snapshot_statements(row, draft, oldest_mark)
        if _people(game) != people_before:
            statements += trails.set_people(row.id, _people(game))
        entry = owed = report = None
        if draft.kind:
            placing = live_cards.place(game, draft) if game and is_live else Placing(0, hands_over=False)
            entry = writing.append_entry(draft, self._keys)
            owed = Owed(row.channel_id, row.id, entry.n, tuple(dict.fromkeys(draft.pings)), *placing)
            last_roll = draft.head.rolls if draft.dice.throws else None
            statements.append(trails.append(row.id, entry.row, call.once or call.interaction_id, last_roll))
            statements.append(posts.owe(owed))
            if game and game.started and game.result and row.running:
                report = Owed(row.channel_id, row.id, posts.REPORT)
                statements.append(posts.owe(report))
        row = _updated(row, draft)
        try:
            await self.db.write(trails.save(row), *statements)
        except Duplicate:
            raise Refusal("That was done already, so nothing was rolled again.") from None
        except sqlite3.IntegrityError as error:  # within one Umpire, the channel's lock prevents this
            raise NotSaved("another Umpire changed the game at the same moment") from error
        return Played(row, game, entry, owed, _for_the_caller(draft), draft.handed_back, report)


def _people(game: Game | None) -> dict[str, bool]:
    """Gives the id of everyone in a game, with whether they referee it."""
    if game is None:
        return {}
    return {person.id: game.is_referee(person) for person in (*game.players, game.referee)}


def _updated(row: TrailRow, draft: Draft) -> TrailRow:
    row = row._replace(revision=row.revision + 1, head=draft.head.model_dump_json())
    if game := draft.maybe_game:
        return row._replace(
            running=game.stage is not Stage.OVER,
            record=game.model_dump_json(),
            state=game.packed(),
            due_at=deadlines.next_due(game),
        )
    if campaign := draft.maybe_campaign:
        return row._replace(running=not campaign.over, record=campaign.model_dump_json(), due_at=campaign.next_due)
    return row


def _for_the_caller(draft: Draft) -> list[Event]:
    """Gives the events that are the caller's to know, and not everyone's."""
    audiences = {draft.call.by.audience}
    if draft.maybe_game:
        audiences.update(draft.maybe_game.sides_of(draft.call.by))
    return draft.confirmations + [event for event in draft.events if audiences.intersection(event.audience or ())]
