"""Real worker processes: their limits, their deaths, and each server's share of them."""

import asyncio
import multiprocessing
import os
import signal
import sys

import pytest

from referee import workers
from referee.computer import seats as computers
from referee.game import execution
from referee.journal.verify import Broken, verify
from referee.workers import Share, TooMuchWork, Workers, WorkFailed
from reports.pictures import boards
from tests.support import jobs
from tests.support.harness import exported, serving


@pytest.fixture
async def pool():
    pool = Workers(3)
    yield pool
    pool.close()


async def test_a_worker_starts_only_when_needed_and_is_used_again(pool):
    assert multiprocessing.active_children() == []
    first, second = [await Share(pool, guild).quick(os.getpid) for guild in (1, 2)]
    assert first == second != os.getpid()


async def test_a_job_that_holds_the_gil_is_stopped_at_its_limit(pool, monkeypatch):
    monkeypatch.setattr(workers, "QUICK_SECONDS", 1)
    with pytest.raises(TooMuchWork, match="seconds"):
        await Share(pool, 1).quick(jobs.spin)
    assert await Share(pool, 1).long(abs, -3) == 3


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
async def test_a_job_that_needs_too_much_memory_is_refused(pool):
    with pytest.raises(TooMuchWork, match="memory"):
        await Share(pool, 1).long(jobs.hoard)


async def test_a_worker_that_died_while_idle_costs_nothing(pool):
    dead = await Share(pool, 1).quick(os.getpid)
    os.kill(dead, signal.SIGKILL)
    assert await Share(pool, 1).quick(os.getpid) != dead


async def test_a_refusal_comes_back_whole(pool):
    with pytest.raises(Broken, match="Entry 1 does not hold") as refusal:
        await Share(pool, 1).quick(verify, {})
    assert refusal.value.n == 1


@pytest.mark.parametrize(("kind", "guilds"), [("quick", [1] * 5), ("long", [1, 1, 2, 3, 4])])
async def test_neither_one_server_nor_long_jobs_can_take_every_worker(pool, tmp_path, kind, guilds):
    gate = tmp_path / "gate"
    hogs = [asyncio.create_task(getattr(Share(pool, guild), kind)(jobs.wait_for, gate)) for guild in guilds]
    await asyncio.sleep(0)
    async with asyncio.timeout(60):
        assert await Share(pool, 9).quick(abs, -3) == 3
    assert not any(hog.done() for hog in hogs)
    gate.touch()
    await asyncio.gather(*hogs)


async def test_closing_stops_work_in_hand(pool, tmp_path):
    await Share(pool, 1).quick(os.getpid)
    job = asyncio.create_task(Share(pool, 1).long(jobs.wait_for, tmp_path / "never"))
    await asyncio.sleep(0)
    pool.close()
    with pytest.raises(WorkFailed, match="restarting"):
        await job


async def test_a_game_loses_nothing_to_workers_that_die_or_overrun(tmp_path, monkeypatch):
    async with serving(tmp_path / "umpire.db", workers=Workers) as server:
        server.faults_expected = True
        alice = server.player("alice")
        lobby = await alice("game new", game="sidney")
        await alice.press(lobby, "Add the computer")
        with monkeypatch.context() as patch:
            patch.setattr(boards, "as_picture", jobs.die)
            assert "could not draw the board" in (await alice("game start")).public
            patch.setattr(execution, "run", jobs.die)
            assert "Nothing was lost" in await alice.refused("done")
        await alice("done")  # which keeps the deployment
        with monkeypatch.context() as patch:
            patch.setattr(computers, "_decide", jobs.hoard)
            await alice("done")
        assert "computer_gave_up" in [event["kind"] for event in server.entries()[-1]["events"]]
        await alice("done")
        assert server.entries()[-1]["kind"] == "computer"
        await alice("game concede")
        assert verify(await exported(alice)).not_replayed is None
