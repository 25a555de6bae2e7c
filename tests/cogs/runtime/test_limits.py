import asyncio
import sqlite3

from cogs.runtime.rate_limits import RateLimits
from referee import play
from referee.game import bookkeeping
from referee.scenarios import uploads
from storage.database import Database
from tests.support.harness import opening


async def test_a_flood_from_one_person_is_refused_and_others_play_on(server, solo, alice, bob):
    limit = server.env.bot.limits.people
    limit.burst, limit.a_second = 2, 0
    for _ in range(2):
        await alice("roll", dice="d6")
    assert "faster than anyone plays" in await alice.refused("roll", dice="d6")
    assert "faster than anyone plays" in (await alice.press(solo, "End turn")).private
    assert "on 1d6" in (await bob("roll", dice="d6")).public


async def test_a_server_has_a_rate_of_its_own(server, alice, bob):
    limit = server.env.bot.limits.servers
    limit.burst, limit.a_second = 1, 0
    await alice("roll", dice="d6")
    assert "This server is sending" in await bob.refused("roll", dice="d6")


async def test_running_games_are_limited_for_a_referee_and_a_server(server, solo, alice, bob, carol, monkeypatch):
    monkeypatch.setattr(play, "MOST_GAMES_EACH", 1)
    monkeypatch.setattr(play, "MOST_GAMES", 2)
    second, third = await server.thread("second"), await server.thread("third")
    assert "games running" in await alice.refused("game new", game="frag", channel=second)
    await opening(bob, channel=second)
    assert "games running" in await carol.refused("game new", game="frag", channel=third)
    await alice("game end")
    await opening(carol, channel=third)


async def test_uploads_are_limited(alice, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_EACH", 1)
    sheet = b"name,damage\nRail gun,6\n"
    assert "It is kept" in await alice.asks("files upload", file=("one.csv", sheet))
    assert "It is not kept" in await alice.asks("files upload", file=("two.csv", sheet))


async def test_one_sides_changes_of_plot_do_not_use_up_the_others(alice, bob, monkeypatch):
    monkeypatch.setattr(bookkeeping, "MOST_EDITS", 1)
    await alice("game new", game="sniper")
    for player in (alice, bob):
        await player("game join")
    await alice("game start")
    await alice("camp", who="1a")
    assert "with no play in between" in await alice.refused("camp", who="1b")
    await bob("camp", who="2a")


async def test_writes_that_share_a_transaction_fail_alone(tmp_path):
    db = await Database.open(tmp_path / "umpire.db")
    insert = "INSERT INTO welcomed_guilds VALUES (?)"
    writes = [db.write((insert, (first,)), (insert, (second,))) for first, second in ((1, 2), (3, 1), (4, 5))]
    results = await asyncio.gather(*writes, return_exceptions=True)
    stored = await db.read("SELECT guild_id FROM welcomed_guilds")
    await db.close()
    assert [type(result) for result in results] == [type(None), sqlite3.IntegrityError, type(None)]
    assert stored == [(1,), (2,), (4,), (5,)]


async def test_one_persons_overtaken_autocompletes_are_skipped():
    limits, wanted = RateLimits(), []

    async def keystroke():
        async with limits.latest_only(1) as is_latest:
            wanted.append(is_latest)
            await asyncio.sleep(0)

    await asyncio.gather(*(keystroke() for _ in range(4)))
    assert wanted == [True, False, False, True]
