"""Worker processes, so that no request can hold the event loop or its GIL. docs/hosting.md states the limits.

A job is a top-level function of picklable arguments, and changes nothing outside itself. So a worker that dies loses
nothing, and its job can be run again.
"""

import asyncio
import faulthandler
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import AsyncExitStack, contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

QUICK_SECONDS = 15
LONG_SECONDS = 90
MEMORY = 420 * 2**20
_MOST_WORKERS = 8


class WorkFailed(Exception):
    """A job's worker died, or was stopped."""


class TooMuchWork(WorkFailed):
    """A job ran past its time or its memory, and would again."""


class NoWorkers:
    """Runs each job where it is called, which suits a terminal with one user."""

    jobs = 0
    """How many are running in a worker, or waiting for one."""

    async def run(self, guild_id: int, job: Callable[..., T], arguments: tuple[Any, ...], *, long: bool) -> T:
        return job(*arguments)

    def close(self) -> None:
        """Stops all work for good."""


@dataclass(frozen=True)
class Share:
    """One server's share of the workers."""

    workers: NoWorkers
    guild_id: int

    async def quick(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Runs a job that someone is waiting on in the middle of a turn: an order, a picture, a menu."""
        return await self.workers.run(self.guild_id, job, arguments, long=False)

    async def long(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Runs a job that may take many seconds: thinking, odds, a report, an export, an upload."""
        return await self.workers.run(self.guild_id, job, arguments, long=True)


class Workers(NoWorkers):
    """Starts workers as they are first needed. One is always out of reach of any one server, and of all long jobs."""

    def __init__(self, count: int | None = None) -> None:
        count = count or min(_MOST_WORKERS, max(3, os.cpu_count() or 1))
        self._all_but_one = count - 1
        self._free = asyncio.Semaphore(count)
        self._free_for_long = asyncio.Semaphore(self._all_but_one)
        self._servers: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()
        self._servers_long: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()
        self._idle: list[ProcessPoolExecutor] = []
        self._closed = False

    async def run(self, guild_id: int, job: Callable[..., T], arguments: tuple[Any, ...], *, long: bool) -> T:
        queues = [self._servers.setdefault(guild_id, asyncio.Semaphore(self._all_but_one)), self._free]
        if long:
            queues = [self._servers_long.setdefault(guild_id, asyncio.Semaphore(1)), self._free_for_long, *queues]
        async with AsyncExitStack() as held:
            held.enter_context(self._counted())
            for queue in queues:
                await held.enter_async_context(queue)
            seconds = LONG_SECONDS if long else QUICK_SECONDS
            if self._idle:
                try:
                    return await self._run_on(self._idle.pop(), job, arguments, seconds)
                except (BrokenProcessPool, MemoryError):
                    pass  # it may have died while idle, or been full of other games' caches
            try:
                return await self._run_on(_new_worker(), job, arguments, seconds)
            except MemoryError:
                raise TooMuchWork("it needed too much memory") from None
            except BrokenProcessPool:
                raise WorkFailed("its worker died") from None

    @contextmanager
    def _counted(self) -> Iterator[None]:
        self.jobs += 1
        try:
            yield
        finally:
            self.jobs -= 1

    async def _run_on(
        self, worker: ProcessPoolExecutor, job: Callable[..., T], arguments: tuple[Any, ...], seconds: int
    ) -> T:
        if self._closed:
            raise WorkFailed("I am restarting")
        started = time.perf_counter()
        usable = True
        try:
            return await asyncio.get_running_loop().run_in_executor(worker, _timed, seconds, job, arguments)
        except (BrokenProcessPool, MemoryError, asyncio.CancelledError) as error:
            usable = False
            if isinstance(error, BrokenProcessPool) and time.perf_counter() - started >= seconds:
                raise TooMuchWork(f"it took over {seconds} seconds") from None
            raise
        finally:
            if usable:
                self._idle.append(worker)
            else:
                worker.shutdown(wait=False)

    def close(self) -> None:
        self._closed = True
        for process in multiprocessing.active_children():
            process.kill()
        while self._idle:
            self._idle.pop().shutdown(wait=False)


def _new_worker() -> ProcessPoolExecutor:
    """Makes a pool of one, since a pool fails all its jobs when any of its processes dies."""
    # Spawned and not forked, so that it has none of the bot's threads, sockets or keys.
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _become_a_worker, (MEMORY,))


def _become_a_worker(memory: int) -> None:
    # The bot finishes the commands in hand before it stops, and needs its workers for them.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    threading.Thread(target=_die_with_the_bot, daemon=True).start()
    if sys.platform != "win32":
        import resource  # noqa: PLC0415

        os.nice(10)  # so that on a busy machine the bot still answers Discord in time
        if sys.platform == "linux":  # macOS does not enforce it
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))


def _die_with_the_bot() -> None:
    bot = multiprocessing.parent_process()
    assert bot
    bot.join()
    os._exit(1)


def _timed(seconds: int, job: Callable[..., T], arguments: tuple[Any, ...]) -> T:
    """Runs a job in a worker. If it overruns, the worker logs where it had got to and exits, GIL or no GIL."""
    assert sys.__stderr__
    faulthandler.dump_traceback_later(seconds, exit=True, file=sys.__stderr__)
    try:
        return job(*arguments)
    finally:
        faulthandler.cancel_dump_traceback_later()
