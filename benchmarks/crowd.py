"""200 board games against the computer at once, with pictures, at 40 commands a second."""

import asyncio
import statistics
import tempfile
import time
from itertools import cycle, islice

from benchmarks.timing import Row
from tests.support.standin import Exchange, StandIn

GAMES = 200
A_SECOND = 40
SECONDS = 40
# A player looks at his panel, moves, shoots and ends his turn, which sets the computer thinking.
TURNS = {
    "frag": ('move "nearest weapon"', "move Bolt", "done"),
    "sidney": ("fire 1", "move 1a enemy", "done"),
    "sniper": ("move 1a-c objective", "camp 1d-f", "done"),
}


async def _latencies() -> list[Exchange]:
    games = dict(zip(range(1000, 1000 + GAMES), cycle(TURNS), strict=False))
    with tempfile.TemporaryDirectory() as folder:
        async with StandIn() as discord:
            await discord.start("bot.py", cwd=folder)
            for channel, game in games.items():
                await discord.slash("game new", channel=channel, user=channel, game=game)
                for command in ("game join", "game computer", "game start"):
                    await discord.slash(command, channel=channel, user=channel)
            sent = []
            for count, (channel, game) in enumerate(islice(cycle(games.items()), A_SECOND * SECONDS)):
                step = (count // GAMES + channel) % 4
                command, options = ("orders", {"lines": TURNS[game][step]}) if step < 3 else ("game turn", {})
                sent.append(discord.slash(command, channel=channel, user=channel, **options))
                await asyncio.sleep(sent[0].sent_at + (count + 1) / A_SECOND - time.perf_counter())
            return [await exchange for exchange in sent]


def rows() -> list[Row]:
    latencies = [exchange.latency for exchange in asyncio.run(_latencies())]
    return [
        Row(
            f"Late acknowledgements, of {len(latencies)}", sum(latency > 3 for latency in latencies), at_most=0, unit=""
        ),
        Row("The 99th percentile of acknowledgement", statistics.quantiles(latencies, n=100)[98], at_most=1, unit=" s"),
    ]
