"""Tabletop `/fire` in 200 channels at once, beside a bare bot. Both are real processes on the loopback stand-in."""

import asyncio
import statistics
import tempfile
import time

from benchmarks.timing import Row
from rules.text.names import letters
from tests.support.standin import StandIn, until

CHANNELS = range(1000, 1200)
SHOTS = 8


async def _fire_at_will(discord: StandIn) -> float:
    async def shoot(channel: int) -> None:
        for shot in range(SHOTS):
            options = {"who": f"1{letters(shot)}", "target": "4", "range": "12"}
            answer = await discord.slash("fire", channel=channel, user=channel, guild=channel % 10 + 1, **options)
            await until(lambda answer=answer: answer.public)  # if it was deferred, its card is still to come

    start = time.perf_counter()
    await asyncio.gather(*map(shoot, CHANNELS))
    return len(CHANNELS) * SHOTS / (time.perf_counter() - start)


async def _rate(script: str) -> float:
    async def set_up(channel: int) -> None:
        place = {"channel": channel, "user": channel, "guild": channel % 10 + 1}
        await discord.slash("game new", game="sidney", mode="tabletop", **place)
        await discord.slash("game start", **place)

    with tempfile.TemporaryDirectory() as folder:
        async with StandIn() as discord:
            await discord.start(script, cwd=folder)
            if script == "bot.py":
                await asyncio.gather(*map(set_up, CHANNELS))
            await asyncio.sleep(0.5)
            return await _fire_at_will(discord)


def rows() -> list[Row]:
    pairs = [[asyncio.run(_rate(script)) for script in ("bot.py", "benchmarks/bare_bot.py")] for _ in range(5)]
    ours, bare = (statistics.median(rates) for rates in zip(*pairs, strict=True))
    ratio = statistics.median(a / b for a, b in pairs)
    return [Row(f"Tabletop /fire, {ours:.0f} a second against a bare bot's {bare:.0f}", ratio, at_least=0.5)]
