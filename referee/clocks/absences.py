"""The times when players could not reach the bot, which no clock counts.

The bot is present only while it goes on storing a heartbeat. So a crash, a suspended machine and a full disk are all
the same thing, a gap since the last beat, and are known without anything having to be written first.
"""

from bisect import bisect_right, insort
from operator import attrgetter
from typing import Self

from storage import uptime
from storage.database import Database
from storage.uptime import EVERYWHERE, Absence, Shard

_LATE = 30
"""The seconds by which a heartbeat may be late."""

_WAKING = 60
"""After a gap, the connection to Discord may be dead for this long before anything notices."""

_END = attrgetter("until")


class Absences:
    def __init__(self, db: Database, stored: list[Absence], last_beat: int, beat_seconds: int) -> None:
        self._db = db
        self._ended = stored
        self._unsaved: list[Absence] = []
        self._last_beat = last_beat
        self._longest_gap = beat_seconds + _LATE
        self._cut_off = {EVERYWHERE: last_beat}
        """The shards that are not connected, and since when. At the start that is all of them."""

    @classmethod
    async def load(cls, db: Database, now: int, beat_seconds: int) -> Self:
        return cls(db, await uptime.absences(db), await uptime.last_seen(db) or now, beat_seconds)

    def lose(self, shard: Shard, now: int) -> None:
        self._cut_off.setdefault(shard, now)

    def regain(self, shard: Shard, now: int) -> int:
        """Ends a shard's absence, if it has one, and gives its length."""
        since = self._cut_off.pop(shard, now)
        if since < now:
            absence = Absence(since, now, shard)
            insort(self._ended, absence, key=_END)
            self._unsaved.append(absence)
        return now - since

    def is_cut_off(self, guild_id: int) -> bool:
        return any(shard.serves(guild_id) for shard in self._cut_off)

    async def beat(self, now: int) -> bool:
        """Stores a heartbeat, and says whether it ends a gap."""
        unsaved = list(self._unsaved)
        gaps = self._gaps(now)
        await uptime.note(self._db, now, [*unsaved, *gaps, *self._still_cut_off(now)])
        self._last_beat = now
        self._unsaved = [absence for absence in self._unsaved if absence not in unsaved]
        for gap in gaps:
            insort(self._ended, gap, key=_END)
        return bool(gaps)

    def seconds(self, guild_id: int, since: int, now: int) -> int:
        """Gives how much of the time since `since` the bot was absent from a server. Absences may overlap."""
        recent = self._ended[bisect_right(self._ended, since, key=_END) :]
        total, counted_to = 0, since
        for absence in sorted([*recent, *self._gaps(now), *self._still_cut_off(now)]):
            start, end = max(absence.since, counted_to), min(absence.until, now)
            if start < end and absence.shard.serves(guild_id):
                total += end - start
                counted_to = end
        return total

    def _still_cut_off(self, now: int) -> list[Absence]:
        return [Absence(since, now, shard) for shard, since in self._cut_off.items()]

    def _gaps(self, now: int) -> list[Absence]:
        """Gives the time since the last heartbeat, if the next is overdue and no lost connection accounts for it."""
        if now - self._last_beat <= self._longest_gap:
            return []
        known = [*self._unsaved, *self._still_cut_off(now)]
        if any(a.shard == EVERYWHERE and a.since <= self._last_beat and now - a.until <= _LATE for a in known):
            return []
        return [Absence(self._last_beat, now + _WAKING)]
