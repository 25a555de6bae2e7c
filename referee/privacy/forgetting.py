"""Forgetting a person, a trail at a time. Each trail is one transaction, so it is safe to stop and start again."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from pydantic import ValidationError

from referee.draft import Call, Draft
from referee.events import PersonRemoved
from referee.game.people import UMPIRE, Person, new_stand_in
from referee.journal.entry import EntryKind
from referee.journal.trail import Head
from referee.play import Play, Played
from referee.privacy import redaction, succession
from referee.privacy.redaction import Redacted, Request
from referee.workers import Share
from storage import people, traces, trails
from storage.database import Database
from storage.traces import Trace
from storage.trails import TrailKind


class Kept(NamedTuple):
    """What is kept about one person, on every server."""

    trails: list[Trace]
    names: frozenset[str]
    uploads: int
    photos: int
    preferences: bool

    @property
    def is_empty(self) -> bool:
        return not any(self)


async def kept_about(db: Database, work: Share, user_id: str) -> Kept:
    found = await traces.trails_with(db, user_id)
    has_preferences = await people.preferences(db, user_id) is not None
    names = await _names_in(db, work, found, user_id)
    uploads, photos = await traces.count_belongings(db, user_id)
    return Kept(found, names, uploads, photos, has_preferences)


async def _names_in(db: Database, work: Share, found: Iterable[Trace], user_id: str) -> frozenset[str]:
    names: set[str] = set()
    for trace in found:
        if stored := await traces.load(db, trace):
            names |= await work.long(redaction.names_of, stored, user_id)
    return frozenset(names)


def request_by(person: Person, kept: Kept) -> Request:
    return Request(person.id, kept.names | {person.name}, new_stand_in())


async def remove_from(play: Play, trace: Trace, request: Request) -> Played | None:
    """Rewrites one trail without a person, and gives the entry that records it, which is owed to its channel."""
    async with play.lock(trace.channel_id):
        stored = await traces.load(play.db, trace)
        if stored is None:
            return None
        redacted = await play.work(stored.row.guild_id).long(redaction.redact, stored, request)
        if redacted is None:
            return None
        row = redacted.changed.row
        rewrites = traces.rewrite(redacted.changed, request.user_id, request.stand_in.id)
        try:
            head = Head.model_validate_json(row.head)
        except ValidationError:  # such a trail can take no entry
            await play.db.write(trails.save(row._replace(revision=row.revision + 1)), *rewrites)
            return None
        if not redacted.readable:
            row = row._replace(kind=TrailKind.DAMAGED)  # only so that it is not loaded: saving never changes a kind
        call = Call(row.guild_id, row.channel_id, UMPIRE, once=f"{trails.ASIDE}{row.id}:{head.entries + 1}")
        return await play.amend(call, row, rewrites, partial(_record, redacted, request.stand_in))


def _record(redacted: Redacted, stand_in: Person, draft: Draft) -> None:
    removed = PersonRemoved(record=redacted.changed.row.id, entries=len(redacted.changed.entries))
    draft.events.append(removed)
    succession.carry_on(stand_in, draft)
    draft.kind = EntryKind.REMOVAL
    draft.action["rewrote"] = redacted.digests
