"""A journal a page at a time, for `/audit log`."""

from dataclasses import dataclass

from referee import queries
from referee.game.record import Game
from referee.journal.entry import Entry, EntryKind
from referee.queries import Trail
from referee.workers import Share
from storage.database import Database

PAGE = 8


@dataclass(frozen=True)
class Filter:
    player: str = ""
    """A user's id."""
    turn: int = 0
    kind: str = ""
    """One of `kinds_in` the trail."""

    def passes(self, entry: Entry, game: Game | None) -> bool:
        if self.player and self.player != entry.by.id:
            return False
        if self.turn and self.turn != entry.round:
            return False
        return not self.kind or self.kind in _kinds_of(entry, game)


def _kinds_of(entry: Entry, game: Game | None) -> set[str]:
    """Gives all that an entry can be found by. Where orders are secret, its events tell which were given."""
    kinds = {entry.kind, *(step.order.verb for step in entry.steps), *(throw.purpose for throw in entry.throws)}
    if game and game.rules.has_secrets and entry.kind is not EntryKind.ROLL:
        for event in entry.events(game.revealed_seats):
            kinds.update(game.rules.verbs_behind(event))
    return kinds


def _passing(only: Filter, entries: list[Entry], game: Game | None) -> list[Entry]:
    return [entry for entry in entries if only.passes(entry, game)]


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


async def page(db: Database, work: Share, trail: Trail, only: Filter, last: int | None) -> Page:
    """Gives the page that ends at entry `last`, or with None the newest."""
    last = min(last or trail.head.entries, trail.head.entries)
    if only == Filter():
        found = await queries.entries(db, trail, last - PAGE, last + PAGE)
    else:
        found = await work.long(_passing, only, await queries.entries(db, trail), trail.game)
    so_far = [entry for entry in found if entry.n <= last]
    before, shown = so_far[:-PAGE], so_far[-PAGE:]
    after = [entry for entry in found if entry.n > last][:PAGE]
    return Page(shown, earlier=before[-1].n if before else None, later=after[-1].n if after else None)
