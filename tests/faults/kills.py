"""Stops and kills the real bot at random moments of play and start-up, and checks that nothing was lost.

python -m tests.faults.kills 200 [SEED]
"""

import asyncio
import os
import random
import signal
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from itertools import dropwhile
from pathlib import Path

from referee import queries
from referee.clocks.durations import DAY
from referee.events import BattleScored
from referee.journal.entry import EntryKind
from referee.journal.export import export
from referee.journal.verify import verify
from storage.database import Database
from tests.faults.record import shown, sql, stored
from tests.support.standin import StandIn, until

_SIDNEY = [("fire", {"target": target, "range": "10"}) for target in "123"] + [("done", {})]
_ROLL = ("roll", {"dice": "3d6"})
TABLES = {
    1001: ({"game": "sidney", "mode": "tabletop"}, ["game start"], _SIDNEY),
    1002: ({"game": "sidney", "mode": "tabletop", "pace": "live"}, ["game start"], [*_SIDNEY, _ROLL]),
    1003: ({"game": "frag", "mode": "board"}, ["game join", "game computer", "game start"], [("done", {}), _ROLL]),
    1004: ({}, [], [_ROLL, ("roll", {"dice": "d20", "secret": True})]),
}
"""Each channel's game, the commands that start it, and those that play it."""

WAITING = 1005
"""A channel whose game has a day on its clock, and is never played."""

CAMPAIGN = 1006
_RIVALS = (1, 2)
_DOWNTIME = 3 * DAY


async def play(discord, channel, chance):
    game, opening, orders = TABLES[channel]
    place = {"channel": channel, "user": channel, "guild": channel}
    while True:
        command, options = chance.choice(orders)
        if game and chance.random() < 0.05:
            command, options = chance.choice(["game end", "game concede"]), {}
        said = (await discord.slash(command, **place, **options)).post.text
        if game and "No game is running" in said:
            await discord.slash("game new", **place, **game)
        if "No game is running" in said or "has not started" in said:
            for command in opening:
                await discord.slash(command, **place)
        await asyncio.sleep(chance.uniform(0, 0.01))


async def campaign(discord, chance):
    """Runs one campaign after another, whose battles are soon conceded."""
    place = {"channel": CAMPAIGN, "user": _RIVALS[0]}
    while True:
        await discord.slash("campaign new", **place, game="sidney", turns=2, length="2 days")
        for user in _RIVALS:
            await discord.slash("campaign join", channel=CAMPAIGN, user=user)
        await discord.slash("campaign start", **place)
        for thread in list(discord.threads)[-1:]:
            await discord.slash("game concede", channel=thread, user=chance.choice(_RIVALS))


async def _lagging(request, carry_out):
    """Without a network's delay, few kills would fall between a commit and its post."""
    await asyncio.sleep(0.004)
    if request.transport is None:
        raise asyncio.CancelledError  # its sender is dead, and it never arrived
    response = carry_out()
    await asyncio.sleep(0.004)
    return response


def _channels(discord):
    return [*TABLES, WAITING, CAMPAIGN, *discord.threads]


def _has_report(discord, trail):
    """Says whether a game's report follows its last card, before any later game's."""
    texts = [post.text for post in discord.posts[trail.row.channel_id]]
    last_card = trail.head.last_hash[:32]
    for text in dropwhile(lambda text: last_card not in text, texts):
        if text.endswith(f"Report on game {trail.row.id}"):
            return True
        is_later = "Entry " in text and last_card not in text
        assert not is_later, f"a later card came before the report on game {trail.row.id}"
    return False


async def check(discord, folder, verified):
    for channel in _channels(discord):
        posted = list(dict.fromkeys(shown(discord.posts[channel])))
        committed = stored(folder, channel)
        assert posted == committed[: len(posted)], f"channel {channel} shows what is not stored, or out of order"
        await until(lambda: set(shown(discord.posts[channel])) >= set(committed))  # noqa: B023
    await until(lambda: all(discord.posts[thread] for thread in discord.threads))
    db = await Database.open(folder / "umpire.db")
    try:
        for number, channel, revision in await db.read("SELECT id, channel_id, revision FROM trails"):
            if verified.get(number) != revision:
                trail = await queries.trail(db, channel, number)
                entries = await queries.entries(db, trail)
                assert verify(export(trail, entries)).entries == trail.head.entries
                rolls = [roll["number"] for entry in entries for roll in entry.body["rolls"]]
                assert rolls == list(range(1, trail.head.rolls + 1)), f"trail {number} repeats or skips a roll"
                for field in ("key", "nonce"):
                    used = [entry.body[field] for entry in entries if entry.body[field]]
                    assert len(used) == len(set(used)), f"trail {number} uses a {field} twice"
                for entry in entries:
                    assert entry.kind is not EntryKind.DEADLINE, f"downtime cost a turn in trail {number}"
                    for event in entry.events():
                        assert not isinstance(event, BattleScored) or event.result, "downtime ended a battle"
                if trail.game and trail.game.result:
                    await until(lambda: _has_report(discord, trail))  # noqa: B023
                verified[number] = revision
    finally:
        await db.close()


def _pid(folder):
    return int((folder / "pid").read_text())


def _set_downtime(folder, seconds):
    (folder / "downtime.new").write_text(str(seconds))
    (folder / "downtime.new").replace(folder / "downtime")


async def run(kills, folder, seed):
    chance, verified, tally = random.Random(seed), {}, Counter()
    async with StandIn() as discord:
        discord.interfere = _lagging
        _set_downtime(folder, 0)
        nursery = await discord.start("tests/faults/nursery.py", cwd=folder)
        await discord.slash("game new", channel=WAITING, user=1, game="sidney", mode="tabletop", pace="async")
        await discord.slash("game start", channel=WAITING, user=1)

        async def kill():
            """Sends each signal in turn, and waits until the next process has begun, days later."""
            pid, sent = _pid(folder), tally["SIGKILL"] + tally["SIGTERM"]
            number = signal.SIGTERM if sent % 2 else signal.SIGKILL
            _set_downtime(folder, (sent + 1) * _DOWNTIME)
            os.kill(pid, number)
            tally[number.name] += 1
            await until(lambda: _pid(folder) != pid or nursery.process.returncode is not None)
            assert nursery.process.returncode is None, nursery.log

        async def logged_in(logins):
            await until(lambda: discord.logins > logins or nursery.process.returncode is not None)
            assert nursery.process.returncode is None, nursery.log

        try:
            for turn in range(kills):
                answered = len(discord.posts[1004])
                players = [asyncio.create_task(play(discord, channel, chance)) for channel in TABLES]
                players.append(asyncio.create_task(campaign(discord, chance)))
                await until(lambda: len(discord.posts[1004]) > answered)  # noqa: B023
                await asyncio.sleep(chance.uniform(0, 0.4))
                for player in players:
                    assert player.cancel(), player.exception()
                await kill()
                tally["kills"] += 1
                if turn % 3 == 1:
                    if chance.random() < 0.7:
                        await logged_in(discord.logins)
                    await asyncio.sleep(chance.uniform(0, 0.08))
                    await kill()
                    tally["more kills during start-up"] += 1
                await logged_in(discord.logins)
                await check(discord, folder, verified)
        finally:
            await nursery.kill()
            with suppress(ProcessLookupError):
                os.kill(_pid(folder), signal.SIGKILL)
        assert "Traceback" not in nursery.log, nursery.log
        assert sql(folder, "PRAGMA integrity_check") == [("ok",)]
        cards = [card for channel in _channels(discord) for card in shown(discord.posts[channel])]
        return dict(tally) | {
            "trails": len(verified),
            "entries": len(set(cards)),
            "battles": len(discord.threads),
            "computer turns": sql(folder, "SELECT count(*) FROM entries WHERE body ->> 'kind' = 'computer'")[0][0],
            "reports": sum("Report on game" in post.text for posts in discord.posts.values() for post in posts),
            "rolls": sql(folder, "SELECT sum(head ->> 'rolls') FROM trails")[0][0],
            "posted with no command waiting": sum(
                discord.requests.count(("POST", f"/channels/{channel}/messages")) for channel in TABLES
            ),
            "cards shown twice": len(cards) - len(set(cards)),
        }


def main(kills="200", seed=None):
    seed = seed or str(random.randrange(10**6))
    sys.stdout.write(f"seed: {seed}\n")
    with tempfile.TemporaryDirectory() as folder:
        tally = asyncio.run(run(int(kills), Path(folder), seed))
    sys.stdout.writelines([*(f"{name}: {count}\n" for name, count in tally.items()), "Nothing was lost.\n"])


if __name__ == "__main__":
    main(*sys.argv[1:])
