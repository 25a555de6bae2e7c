"""The heaviest legal requests against the real process, while another server rolls dice."""

import asyncio
import re
import tempfile
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from aiohttp import web

from benchmarks import largest
from benchmarks.panels import ANN, EVERYONE, start_alone
from benchmarks.timing import Row
from referee.draft import Call, Draft
from referee.game import lobby
from referee.game.orders import give_orders
from referee.play import Play
from referee.scenarios import loading
from referee.scenarios.loading import UserFile
from reports import button_ids as ids
from reports.panel.picks import Picks
from rules.orders import Order
from rules.refusal import Refusal
from rules.registry import ruleset
from storage.database import Database
from tests.support import payloads
from tests.support.standin import Exchange, Post, StandIn

BUSY, BYSTANDER = 500, 501
FRAG, SNIPER, SIDNEY, FINISHED, EMPTY, OPEN_SNIPER, OPEN_SIDNEY = range(1000, 1007)
MAPS = {FRAG: ("frag", largest.frag), SNIPER: ("sniper", largest.sniper), SIDNEY: ("sidney", largest.sidney)}
OPEN_GROUND = {
    OPEN_SNIPER: ("sniper", partial(largest.sniper, walls=False)),
    OPEN_SIDNEY: ("sidney", partial(largest.sidney, walls=False)),
}
"""Where the most figures have a shot."""
UPLOADS = {"dotted.toml": b"a" + b".a" * 23_000 + b"=1", "town.toml": largest.sniper()}


async def _stock(path: Path) -> None:
    """Starts a game on each largest map, and plays a hundred moves of one more."""
    play = Play(await Database.open(path))
    for channel, (game, file) in (MAPS | OPEN_GROUND | {FINISHED: MAPS[FRAG]}).items():
        call, setup = Call(BUSY, channel, ANN), loading.settle(ruleset(game), file=UserFile("big.toml", file()))
        played = await start_alone(play, call, setup)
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
    panels: dict[int, Post] = {}

    def slash(command: str, channel: int, **options: str) -> Callable[[], Awaitable[Post]]:
        return lambda: discord.slash(command, channel=channel, user=1, guild=BUSY, **options).reply()

    async def open_panel(channel: int) -> None:
        panels[channel] = await slash("game turn", channel)()

    async def turn_to(page: str, channel: int, group: str) -> None:
        """Shows a page for the first unit, or for a group, as if the panel had a button that led straight there."""
        status = ids.parse(panels[channel].button("Status"))
        button = str(status.model_copy(update={"picks": str(Picks.read(status.picks).but(page=page, group=group))}))
        panel = replace(panels[channel], body=panels[channel].body | payloads.with_button(button))
        shown = await discord.press(button, on=panel, channel=channel, user=1, guild=BUSY).reply()
        assert shown is panel, shown.text

    async def deploy() -> None:
        for channel in (SIDNEY, OPEN_SIDNEY) * 2:
            await slash("done", channel)()

    async def computers_turn(channel: int, seat: str) -> None:
        await slash("game computer", channel, seat=seat)()
        for _ in range(2):
            await slash("orders", channel, lines="done")()
            await slash("game status", channel)()
            await slash("referee note", channel, text="This waits for the channel's lock.")()

    requests: dict[str, Callable[[], Awaitable[object]]] = {"Deploying on the largest sidney maps": deploy}
    for channel, (game, _) in MAPS.items():
        requests[f"Autocomplete on the largest {game} map"] = partial(discord.complete, "move", "to", channel)
    for channel, (game, _) in (MAPS | OPEN_GROUND).items():
        where = f"the largest {game} {'map' if channel in MAPS else 'open ground'}"
        requests[f"The panel on {where}"] = partial(open_panel, channel)
        for page in ("move",) if game == "frag" else ("move", "fire"):  # Frag's shots are on the first page
            requests[f"The {page} page on {where}"] = partial(turn_to, page, channel, "")
            if game != "frag":
                requests[f"The {page} page for 100 figures on {where}"] = partial(turn_to, page, channel, EVERYONE)
    for channel, seat in ((FRAG, "2"), (SNIPER, "blue"), (SIDNEY, "authorities")):
        requests[f"The computer on the largest {MAPS[channel][0]} map"] = partial(computers_turn, channel, seat)
    return requests | {
        "The odds of d4000": slash("odds dice", EMPTY, dice="d4000"),
        "The odds of 1000d6": slash("odds dice", EMPTY, dice="1000d6"),
        "A 100×100 battle report": slash("game replay", FINISHED),
        "Its export": slash("audit export", FINISHED),
        "Its verification": slash("audit verify", FINISHED),
        "An upload of one dotted key": lambda: discord.upload("dotted.toml").reply(),
        "An upload of the largest map": lambda: discord.upload("town.toml").reply(),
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
