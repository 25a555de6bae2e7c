"""Keeping one user or one server from starving the rest. docs/hosting.md states the figures."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from cachetools import LRUCache

from rules.refusal import Refusal

AT_ONCE_EACH = 8
"""One person's further commands wait their turn."""

_REMEMBERED = 10_000


class Allowance:
    """A token bucket for each of many keys. The least recent are forgotten, which only refills theirs."""

    def __init__(self, burst: int, a_second: int, refusal: str) -> None:
        self.burst, self.a_second, self._refusal = burst, a_second, refusal
        self._buckets: LRUCache[int, tuple[float, float]] = LRUCache(_REMEMBERED)

    def spend(self, key: int) -> None:
        now = time.perf_counter()
        left, then = self._buckets.get(key, (self.burst, now))
        left = min(self.burst, left + (now - then) * self.a_second)
        self._buckets[key] = (left - 1 if left >= 1 else left, now)
        if left < 1:
            raise Refusal(f"{self._refusal} Nothing was done. Wait a few seconds.")


class _Typist:
    def __init__(self) -> None:
        self.lock = asyncio.Lock()
        self.keystrokes = 0


class RateLimits:
    def __init__(self) -> None:
        self.people = Allowance(1000, 5, "You are sending commands faster than anyone plays.")
        self.servers = Allowance(10_000, 100, "This server is sending commands faster than I allow one server.")
        self._turns: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()
        self._typists: WeakValueDictionary[int, _Typist] = WeakValueDictionary()

    def spend(self, guild_id: int, user_id: int) -> None:
        self.people.spend(user_id)
        self.servers.spend(guild_id)

    def turn(self, user_id: int) -> asyncio.Semaphore:
        return self._turns.setdefault(user_id, asyncio.Semaphore(AT_ONCE_EACH))

    @asynccontextmanager
    async def latest_only(self, user_id: int) -> AsyncIterator[bool]:
        """Lets one person's autocompletes run one at a time, and says whether this is still the one they want."""
        typist = self._typists.setdefault(user_id, _Typist())
        typist.keystrokes += 1
        own = typist.keystrokes
        async with typist.lock:
            yield own == typist.keystrokes
