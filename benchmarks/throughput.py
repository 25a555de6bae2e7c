"""Tabletop `/fire` in 200 channels at once, beside a bare bot. Both are real processes on the loopback stand-in."""

import asyncio
import statistics
import tempfile
import time
from collections.abc import Sequence

from benchmarks.timing import Row
from rules.text.names import letters
from tests.support.standin import StandIn, until

CHANNELS = range(1000, 1200)
SHOTS = 8

_SIDNEY = [("game new", {"game": "sidney", "mode": "tabletop"}), ("game start", {})]
_PLAYSHEET = [
    ("game new", {"game": "playsheet", "scenario": "powder"}),
    # About as many figures as Sidney Street has, and too many for the shots to end the game.
    ("roster troops", {"name": "Boat's Crew", "side": "Smugglers", "figures": f"{SHOTS} Landers"}),
    ("roster troops", {"name": "Picket", "side": "Revenue", "figures": "12 Dragoons"}),
    ("game start", {}),
]


async def _fire_at_will(discord: StandIn) -> float:
    async def shoot(channel: int) -> None:
        for shot in range(SHOTS):
            options = {"who": f"1{letters(shot)}", "target": "4", "range": "12"}
            answer = await discord.slash("fire", channel=channel, user=channel, guild=channel % 10 + 1, **options)
            await until(lambda answer=answer: answer.public)  # if it was deferred, its card is still to come

    start = time.perf_counter()
    await asyncio.gather(*map(shoot, CHANNELS))
    return len(CHANNELS) * SHOTS / (time.perf_counter() - start)


async def _rate(script: str, opening: Sequence[tuple[str, dict[str, str]]]) -> float:
    async def set_up(channel: int) -> None:
        place = {"channel": channel, "user": channel, "guild": channel % 10 + 1}
        for command, options in opening:
            await discord.slash(command, **options, **place)

    with tempfile.TemporaryDirectory() as folder:
        async with StandIn() as discord:
            await discord.start(script, cwd=folder)
            await asyncio.gather(*map(set_up, CHANNELS))
            await asyncio.sleep(0.5)
            return await _fire_at_will(discord)


def rows() -> list[Row]:
    runs = [("bot.py", _SIDNEY), ("benchmarks/bare_bot.py", []), ("bot.py", _PLAYSHEET)]
    rounds = [[asyncio.run(_rate(script, opening)) for script, opening in runs] for _ in range(5)]
    ours, bare, playsheet = (statistics.median(rates) for rates in zip(*rounds, strict=True))
    to_bare = statistics.median(a / b for a, b, _ in rounds)
    to_built_in = statistics.median(c / a for a, _, c in rounds)
    return [
        Row(f"Tabletop /fire, {ours:.0f} a second against a bare bot's {bare:.0f}", to_bare, at_least=0.5),
        Row(f"A playsheet's /fire, {playsheet:.0f} a second against Sidney Street's", to_built_in, at_least=0.8),
    ]
