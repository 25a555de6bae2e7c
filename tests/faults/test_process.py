"""The real process, while Discord, the disk or its host misbehaves."""

import asyncio
import signal
import sqlite3
import sys
from contextlib import closing

import pytest
import pytest_asyncio

from cogs.runtime.rate_limits import AT_ONCE_EACH
from reports import button_ids as ids
from storage.exclusive import hold
from storage.schema import Unusable
from tests.faults import kills
from tests.faults.record import rolls_shown, shown, sql, stored
from tests.support.standin import TOKEN, StandIn, answer, until

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="forks, signals and another process's limits"),
    pytest.mark.asyncio(loop_scope="module"),
]

FIRE = {"target": "2", "range": "10"}


class Table:
    """A channel with a game of Sidney Street in it."""

    def __init__(self, discord, bot, folder, channel):
        self.discord, self.bot, self.folder, self.channel = discord, bot, folder, channel

    def slash(self, command, **options):
        return self.discord.slash(command, channel=self.channel, user=self.channel, **options)

    async def start(self):
        await self.slash("game new", game="sidney", mode="tabletop")
        self.card = await self.slash("game start").reply()
        await self.settled()
        return self

    def entries(self):
        return stored(self.folder, self.channel)

    def cards(self):
        return shown(self.discord.posts[self.channel])

    async def settled(self):
        await until(lambda: not sql(self.folder, "SELECT 1 FROM owed_posts"))

    async def has_posted(self, entries):
        """Each once, and in order."""
        await until(lambda: len(self.entries()) >= entries)
        await self.settled()
        assert self.cards() == self.entries()
        assert len(self.cards()) == entries


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("faults")
    async with StandIn() as discord:
        yield discord, await discord.start("bot.py", cwd=folder), folder


@pytest_asyncio.fixture(loop_scope="module")
async def table(shared):
    discord = shared[0]
    discord.interfere = None
    return await Table(*shared, channel=1000 + len(discord.posts)).start()


def complaints(bot):
    return [line for line in bot.log.splitlines() if " INFO " not in line]


def failing(*failures):
    """Each is the end of a path, a status, and whether Discord does the work before it fails."""
    failures = list(failures)

    async def interfere(request, carry_out):
        if not (failures and request.method == "POST" and request.path.endswith(failures[0][0])):
            return carry_out()
        _, status, done = failures.pop(0)
        if done:
            carry_out()
        return answer({"message": "Trouble", "code": 10062 if status == 404 else 0, "retry_after": 0.01}, status)

    interfere.left = failures
    return interfere


async def test_kills_at_random_moments_lose_nothing(tmp_path):
    tally = await kills.run(4, tmp_path, seed=0)
    assert tally["entries"] >= tally["kills"] == 4
    assert tally["cards shown twice"] == 0
    assert tally["tapped entries"] > 0
    assert tally["edits of live cards"] > 0


async def fifty_presses(table, button, on):
    presses = [table.discord.press(button, channel=table.channel, user=table.channel, on=on) for _ in range(50)]
    return await asyncio.gather(*presses)


async def test_fifty_presses_of_one_button_act_once(table):
    asks_first = ids.parse(table.card.button("End turn"))
    presses = await fifty_presses(table, str(ids.GiveOrder(**dict(asks_first))), on=None)
    await until(lambda: all(press.public or press.private for press in presses))
    assert sum(bool(press.public) for press in presses) == 1
    assert not any("fault" in press.post.text for press in presses)
    await table.has_posted(3)


async def test_fifty_taps_on_a_panel_that_the_first_closes_act_once(table):
    place = {"channel": table.channel, "user": table.channel}
    panel = await table.discord.press(table.card.button("End turn"), on=table.card, **place).reply()
    taps = await fifty_presses(table, panel.button("End turn anyway"), on=panel)
    await until(lambda: panel.deleted)
    behind = [table.slash("game status") for _ in range(AT_ONCE_EACH)]  # these wait their turn behind the taps
    await asyncio.gather(*(exchange.reply() for exchange in behind))
    assert not any("fault" in post.text for tap in taps for post in tap.private)
    await table.has_posted(3)


@pytest.mark.parametrize(
    "failures",
    [
        pytest.param([("callback", 429, False)] * 3, id="429"),
        pytest.param([("callback", 429, False)] * 5, id="429 until the library gives up"),
        pytest.param([("callback", 500, False)], id="500"),
        pytest.param([("callback", 500, True)], id="500 though the card arrived"),
    ],
)
async def test_errors_from_discord_lose_repeat_and_reorder_nothing(table, failures):
    table.discord.interfere = interfere = failing(*failures)
    for _ in range(5):
        table.slash("roll", dice="2d6")
    await table.has_posted(7)
    assert not interfere.left


async def test_an_owed_card_is_retried_unasked_and_its_nonce_stops_a_repeat(table):
    interfere = failing(("callback", 404, False), ("messages", 503, True))

    async def without_history(request, carry_out):
        looks_back = request.method == "GET" and request.path.endswith("messages")
        return answer([]) if looks_back else await interfere(request, carry_out)

    table.discord.interfere = without_history
    table.slash("fire", **FIRE)
    await table.has_posted(3)
    assert table.discord.requests.count(("POST", f"/channels/{table.channel}/messages")) == 2


@pytest.mark.parametrize("code", [None, 4000])
async def test_commands_sent_around_a_dropped_gateway_each_act_once(table, code):
    resumes = table.discord.resumes
    sent = [table.slash("roll", dice="2d6") for _ in range(5)]
    await sent[0]
    await table.discord.drop(code)
    sent += [table.slash("roll", dice="2d6") for _ in range(5)]
    await table.has_posted(12)
    assert table.discord.resumes == resumes + 1
    nonces = sql(table.folder, "SELECT interaction_id FROM entries ORDER BY id DESC LIMIT 10")
    assert [int(nonce) for (nonce,) in reversed(nonces)] == [exchange.id for exchange in sent]


async def refuses_and_changes_nothing(table):
    before = sql(table.folder, "SELECT * FROM trails")
    exchange = await table.slash("fire", **FIRE)
    await until(lambda: exchange.private)
    assert "nothing was rolled or changed" in exchange.post.text
    assert (sql(table.folder, "SELECT * FROM trails"), len(table.entries()), len(table.cards())) == (before, 2, 2)


async def recovers(table):
    table.slash("fire", **FIRE)
    await table.has_posted(3)
    assert rolls_shown(table.discord.posts[table.channel][-1].text)[0][0] == 1


async def test_a_full_disk_refuses_the_command_until_there_is_room(table):
    resource = pytest.importorskip("resource")
    roomy = resource.prlimit(table.bot.pid, resource.RLIMIT_FSIZE)
    assert sql(table.folder, "PRAGMA wal_checkpoint(TRUNCATE)") == [(0, 0, 0)]
    resource.prlimit(table.bot.pid, resource.RLIMIT_FSIZE, (6000, roomy[1]))  # the write fails in its second page
    try:
        await refuses_and_changes_nothing(table)
    finally:
        resource.prlimit(table.bot.pid, resource.RLIMIT_FSIZE, roomy)
    await recovers(table)


async def test_a_locked_database_refuses_the_command_until_it_is_free(table):
    with closing(sqlite3.connect(table.folder / "umpire.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        await refuses_and_changes_nothing(table)
    await recovers(table)


async def test_a_second_process_is_refused_in_one_line(table, tmp_path):
    (tmp_path / "umpire.db").symlink_to(table.folder / "umpire.db")
    second = await table.discord.launch("bot.py", cwd=tmp_path)
    assert await second.exit() == 1
    [line] = second.log.splitlines()
    assert "another Umpire is running on it" in line
    await recovers(table)


async def test_a_hold_lasts_as_long_as_its_block(tmp_path):
    for _ in range(2):
        with hold(tmp_path / "umpire.db"), pytest.raises(Unusable, match="another"), hold(tmp_path / "umpire.db"):
            pytest.fail("held twice")


async def test_a_newer_database_is_refused_in_one_line_and_left_alone(table, tmp_path):
    sql(table.folder, "VACUUM INTO ?", str(tmp_path / "umpire.db"))
    sql(tmp_path, "PRAGMA user_version = 999")
    before = (tmp_path / "umpire.db").read_bytes()
    older = await table.discord.launch("bot.py", cwd=tmp_path)
    assert await older.exit() == 1
    [line] = older.log.splitlines()
    assert "a newer Umpire wrote it" in line
    assert (tmp_path / "umpire.db").read_bytes() == before


async def test_sigterm_finishes_the_commands_in_hand_and_takes_no_more(tmp_path):
    async with StandIn() as discord:
        table = await Table(discord, await discord.start("bot.py", cwd=tmp_path), tmp_path, 1000).start()
        release = asyncio.Event()

        async def stall(request, carry_out):
            if any(str(exchange.id) in request.path for exchange in in_hand):
                await release.wait()
            return carry_out()

        discord.interfere = stall
        in_hand = [table.slash("roll", dice="2d6") for _ in range(5)]
        await until(lambda: len(table.entries()) == 7)
        table.bot.process.send_signal(signal.SIGTERM)
        while "restarting" not in (late := await discord.slash("done", channel=2000, user=2)).post.text:
            assert "No game" in late.post.text
        release.set()
        assert await table.bot.exit() == 0
        assert all(exchange.public for exchange in in_hand)
        assert not (tmp_path / "umpire.db-wal").exists()
        await table.has_posted(7)
        assert complaints(table.bot) == []


SLOW_TO_REPORT = """
import time, bot
from cogs.runtime import battle_reports

if __name__ == "__main__":
    battle_reports.report = lambda db, work, *_: work.long(time.sleep, 60)
    bot._SECONDS_TO_FINISH = 2
    bot.main()
"""


async def test_a_report_that_a_stop_cuts_short_is_posted_at_the_next_start(tmp_path):
    (tmp_path / "slow.py").write_text(SLOW_TO_REPORT)
    async with StandIn() as discord:
        table = await Table(discord, await discord.start(tmp_path / "slow.py", cwd=tmp_path), tmp_path, 1).start()
        await table.slash("game concede", seat="anarchists").reply()

        async def never_answer(request, carry_out):
            if request.path.endswith("callback"):
                await asyncio.Event().wait()
            return carry_out()

        discord.interfere = never_answer
        discord.slash("roll", channel=2, user=2, dice="2d6")  # a command in hand, for which the stop waits
        await until(lambda: stored(tmp_path, 2))
        table.bot.process.terminate()
        assert await table.bot.exit() == 0
        await discord.start("bot.py", cwd=tmp_path)
        await table.settled()
        assert discord.posts[1][-1].text.endswith("Report on game 1")


@pytest.mark.parametrize(("code", "says"), [(4004, "DISCORD_TOKEN"), (4011, "shards"), (4014, "intents")])
async def test_a_hopeless_close_code_ends_the_process_in_one_line(tmp_path, code, says):
    async with StandIn() as discord:
        discord.refuse_login_with = code
        bot = await discord.launch("bot.py", cwd=tmp_path)
        assert await bot.exit() == 2
        [line] = complaints(bot)
        assert says in line


INDISCREET = """
import os, bot
from referee.journal.trail import Head

def append(self, *more, append=Head.append, **options):
    if self.entries == 2:
        raise RuntimeError(self.key, self.sealed_key[:30], os.environ["DISCORD_TOKEN"])
    return append(self, *more, **options)

async def close(self, close=bot.Umpire.close):
    await close(self)
    raise LookupError(os.environ["DISCORD_TOKEN"])

Head.append, bot.Umpire.close = append, close
bot.main()
"""


async def test_no_traceback_holds_the_token_or_an_unused_key(tmp_path):
    (tmp_path / "indiscreet.py").write_text(INDISCREET)
    async with StandIn() as discord:
        table = await Table(discord, await discord.start(tmp_path / "indiscreet.py", cwd=tmp_path), tmp_path, 1).start()
        exchange = await table.slash("fire", **FIRE)
        await until(lambda: exchange.private)
        table.bot.process.terminate()
        assert await table.bot.exit() == 1
        log = table.bot.log
        assert "LookupError: [hidden]" in log
        [keys] = sql(tmp_path, "SELECT head ->> 'key', head ->> 'sealed_key' FROM trails")
        assert "RuntimeError: ('[hidden]', '[hidden]', '[hidden]')" in log
        assert not any(secret[:16] in log + exchange.post.text for secret in (*keys, TOKEN))
