"""Kills the real bot at random moments during play, and checks after each restart that nothing was lost.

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
from pathlib import Path

from referee import queries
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


async def play(discord, channel, chance):
    game, opening, orders = TABLES[channel]
    place = {"channel": channel, "user": channel, "guild": channel}
    while True:
        command, options = ("game end", {}) if game and chance.random() < 0.02 else chance.choice(orders)
        said = (await discord.slash(command, **place, **options)).post.text
        if game and "No game is running" in said:
            await discord.slash("game new", **place, **game)
        if "No game is running" in said or "has not started" in said:
            for command in opening:
                await discord.slash(command, **place)
        await asyncio.sleep(chance.uniform(0, 0.01))


async def _lagging(request, carry_out):
    """Without a network's delay, few kills would fall between a commit and its post."""
    await asyncio.sleep(0.004)
    if request.transport is None:
        raise asyncio.CancelledError  # its sender is dead, and it never arrived
    response = carry_out()
    await asyncio.sleep(0.004)
    return response


async def check(discord, folder, verified):
    for channel in TABLES:
        posted = list(dict.fromkeys(shown(discord.posts[channel])))
        committed = stored(folder, channel)
        assert posted == committed[: len(posted)], f"channel {channel} shows what is not stored, or out of order"
        await until(lambda: set(shown(discord.posts[channel])) >= set(committed))  # noqa: B023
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
                verified[number] = revision
    finally:
        await db.close()


async def run(kills, folder, seed):
    chance, verified, tally = random.Random(seed), {}, Counter()
    async with StandIn() as discord:
        discord.interfere = _lagging
        nursery = await discord.start("tests/faults/nursery.py", cwd=folder)

        async def kill():
            logins = discord.logins
            os.kill(int((folder / "pid").read_text()), signal.SIGKILL)
            await until(lambda: discord.logins > logins or nursery.process.returncode is not None)
            assert nursery.process.returncode is None, nursery.log

        try:
            for _ in range(kills):
                answered = len(discord.posts[1004])
                players = [asyncio.create_task(play(discord, channel, chance)) for channel in TABLES]
                await until(lambda: len(discord.posts[1004]) > answered)  # noqa: B023
                await asyncio.sleep(chance.uniform(0, 0.2))
                for player in players:
                    assert player.cancel(), player.exception()
                await kill()
                tally["kills"] += 1
                if chance.random() < 0.1:
                    await asyncio.sleep(chance.uniform(0.02, 0.06))
                    await kill()
                    tally["more kills during recovery"] += 1
                await check(discord, folder, verified)
        finally:
            await nursery.kill()
            with suppress(ProcessLookupError):
                os.kill(int((folder / "pid").read_text()), signal.SIGKILL)
        assert "Traceback" not in nursery.log, nursery.log
        assert sql(folder, "PRAGMA integrity_check") == [("ok",)]
        cards = [card for channel in TABLES for card in shown(discord.posts[channel])]
        return dict(tally) | {
            "trails": len(verified),
            "entries": len(set(cards)),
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
