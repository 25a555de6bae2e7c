"""The heaviest legal requests against the real process, while another server rolls dice."""

import asyncio
import re
import tempfile
import time
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from aiohttp import web

from benchmarks import largest
from benchmarks.timing import Row
from referee.draft import Call, Draft
from referee.game import lobby, seats
from referee.game.orders import give_orders
from referee.game.people import Person
from referee.play import Play
from referee.scenarios import loading
from referee.scenarios.loading import UserFile
from rules.orders import Order
from rules.refusal import Refusal
from rules.registry import ruleset
from storage.database import Database
from storage.trails import TrailKind
from tests.support import payloads
from tests.support.standin import Exchange, StandIn, until

BUSY, BYSTANDER = 500, 501
FRAG, SNIPER, SIDNEY, FINISHED, EMPTY = range(1000, 1005)
MAPS = {FRAG: ("frag", largest.frag), SNIPER: ("sniper", largest.sniper), SIDNEY: ("sidney", largest.sidney)}
ANN = Person(id="1", name="Ann")
UPLOADS = {"dotted.toml": b"a" + b".a" * 23_000 + b"=1", "town.toml": largest.sniper()}


def _take_every_seat(draft: Draft) -> None:
    while len(draft.game.seats) < 6 and draft.game.recruits:
        seats.add_ready_made(draft)
    for seat in draft.game.seats:
        seats.sit(draft, seat, ANN)


async def _stock(path: Path) -> None:
    """Starts a game on each largest map, and plays a hundred moves of one more."""
    play = Play(await Database.open(path))
    for channel, (game, file) in (MAPS | {FINISHED: MAPS[FRAG]}).items():
        call, setup = Call(BUSY, channel, ANN), loading.settle(ruleset(game), file=UserFile("big.toml", file()))
        await play.change(call, partial(lobby.new_game, setup, None), opens=TrailKind.GAME)
        await play.change(call, _take_every_seat)
        played = await play.change(call, lobby.start)
    for _ in range(100):
        if played.row.running:
            orders = [Order.of("move", to="nearest enemy"), Order.of("done")]
            played = await play.change(call, partial(_give_what_is_legal, orders))
    if played.row.running:
        await play.change(call, lobby.end)
    await play.db.write(("DELETE FROM owed_posts", ()))
    await play.db.close()


async def _give_what_is_legal(orders: list[Order], draft: Draft) -> None:
    try:
        await give_orders(orders, draft)
    except Refusal:
        await give_orders(orders[-1:], draft)


class _Discord(StandIn):
    """With autocomplete and uploads."""

    def complete(self, command: str, option: str, channel: int) -> Exchange:
        data = payloads.command(command, {option: ""})
        data["options"][0]["focused"] = True
        return self._interact(4, data, BUSY, channel, 1)

    def upload(self, name: str) -> Exchange:
        data, url = payloads.command("files upload", {"file": "7"}), f"http://{self.address}/uploads/{name}"
        data["options"][0]["options"][0]["type"] = 11
        attachment = {"id": "7", "filename": name, "size": len(UPLOADS[name]), "url": url, "proxy_url": url}
        return self._interact(2, data | {"resolved": {"attachments": {"7": attachment}}}, BUSY, EMPTY, 1)

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        if request.path.startswith("/uploads/"):
            return web.Response(body=UPLOADS[request.path.removeprefix("/uploads/")])
        return await super()._handle(request)


def _requests(discord: _Discord) -> dict[str, Callable[[], Awaitable[object]]]:
    async def answered(exchange: Exchange) -> None:
        await until(lambda: exchange.public or exchange.private)

    def slash(command: str, channel: int, **options: str) -> Callable[[], Awaitable[None]]:
        return lambda: answered(discord.slash(command, channel=channel, user=1, guild=BUSY, **options))

    async def computers_turn(channel: int, seat: str) -> None:
        await slash("game computer", channel, seat=seat)()
        for _ in range(2):  # in Sidney Street the first only ends the deployment
            await slash("orders", channel, lines="done")()
            await slash("game status", channel)()
            await slash("referee note", channel, text="This waits for the channel's lock.")()

    requests: dict[str, Callable[[], Awaitable[object]]] = {}
    for channel, (game, _) in MAPS.items():
        requests[f"Autocomplete on the largest {game} map"] = partial(discord.complete, "move", "to", channel)
        requests[f"The panel on the largest {game} map"] = slash("game turn", channel)
    for channel, seat in ((FRAG, "2"), (SNIPER, "blue"), (SIDNEY, "authorities")):
        requests[f"The computer on the largest {MAPS[channel][0]} map"] = partial(computers_turn, channel, seat)
    return requests | {
        "The odds of d4000": slash("odds dice", EMPTY, dice="d4000"),
        "The odds of 1000d6": slash("odds dice", EMPTY, dice="1000d6"),
        "A 100×100 battle report": slash("game replay", FINISHED),
        "Its export": slash("audit export", FINISHED),
        "Its verification": slash("audit verify", FINISHED),
        "An upload of one dotted key": lambda: answered(discord.upload("dotted.toml")),
        "An upload of the largest map": lambda: answered(discord.upload("town.toml")),
    }


def _peak_megabytes(pid: int) -> float:
    """Gives the most that the bot, or any of its living workers, has ever held."""
    children = [child for path in Path(f"/proc/{pid}/task").glob("*/children") for child in path.read_text().split()]
    statuses = [Path(f"/proc/{process}/status").read_text(encoding="utf-8") for process in (pid, *children)]
    return max(int(peak) for status in statuses for peak in re.findall(r"VmHWM:\s+(\d+)", status)) / 1024


async def _slowest_roll(discord: StandIn, request: Awaitable[object]) -> float:
    work = asyncio.ensure_future(request)
    latencies = []
    while not work.done():
        roll = await discord.slash("roll", channel=2000, user=2, guild=BYSTANDER, dice="2d6")
        latencies.append(roll.latency)
        await asyncio.wait([work], timeout=0.1)
    work.result()
    return max(latencies)


async def _measure(folder: Path) -> list[Row]:
    await _stock(folder / "umpire.db")
    found, peak = [], 0.0
    async with _Discord() as discord:
        bot = await discord.start("bot.py", cwd=folder)
        for name, request in _requests(discord).items():
            start = time.perf_counter()
            slowest = await _slowest_roll(discord, request())
            what = f"{name}, which took {time.perf_counter() - start:.1f} s: another server's slowest /roll"
            found.append(Row(what, slowest, at_most=0.3, unit=" s"))
            peak = max(peak, _peak_megabytes(bot.pid))
        assert "Fault" not in bot.log, bot.log
    return [*found, Row("The largest process", peak, at_most=500, unit=" MB")]


def rows() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(_measure(Path(folder)))
