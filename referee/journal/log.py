"""A journal a page at a time, for `/audit log`."""

import asyncio
from dataclasses import dataclass

from referee import queries
from referee.journal.entry import Entry, EntryKind
from referee.queries import Trail
from storage.database import Database

PAGE = 8


@dataclass(frozen=True)
class Filter:
    player: str = ""
    """A user's id."""
    turn: int = 0
    kind: str = ""
    """One of `kinds_in` the trail."""

    def passes(self, entry: Entry) -> bool:
        if self.player and self.player != entry.by.id:
            return False
        if self.turn and self.turn != entry.round:
            return False
        return not self.kind or self.kind in _kinds_of(entry)


def _kinds_of(entry: Entry) -> set[str]:
    return {entry.kind, *(step.order.verb for step in entry.steps), *(throw.purpose for throw in entry.throws)}


def kinds_in(trail: Trail) -> list[str]:
    """Gives what the log can be filtered by: kinds of entry, verbs, and what rolls were for."""
    kinds: list[str] = [kind.value for kind in EntryKind if kind is not EntryKind.REMINDER]
    if trail.game:
        kinds += [*trail.game.rules.verbs, *trail.game.rules.purposes]
    return list(dict.fromkeys(kinds))


@dataclass(frozen=True)
class Page:
    entries: list[Entry]
    earlier: int | None
    """The last entry of the page before, if there is one."""
    later: int | None
    """The last entry of the page after, if there is one."""


async def page(db: Database, trail: Trail, only: Filter, last: int | None) -> Page:
    """Gives the page that ends at entry `last`, or with None the newest."""
    last = min(last or trail.head.entries, trail.head.entries)
    if only == Filter():
        found = await queries.entries(db, trail, last - PAGE, last + PAGE)
    else:
        found = await asyncio.to_thread(list, filter(only.passes, await queries.entries(db, trail)))
    so_far = [entry for entry in found if entry.n <= last]
    before, shown = so_far[:-PAGE], so_far[-PAGE:]
    after = [entry for entry in found if entry.n > last][:PAGE]
    return Page(shown, earlier=before[-1].n if before else None, later=after[-1].n if after else None)
