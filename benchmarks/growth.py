"""What grows with use: a long journal, many stored games, a large map."""

import asyncio
import contextlib
import re
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from benchmarks.timing import Row, best_of
from referee.computer import seats as computers
from referee.computer.simulation import play_out
from referee.draft import Call, Draft
from referee.game import lobby, powers, seats
from referee.game.people import Person
from referee.play import Play
from referee.scenarios import loading
from referee.scenarios.loading import Tried, UserFile
from referee.scenarios.setups import Setup, scenario_called
from reports.card import Board
from reports.pictures.boards import as_picture
from reports.pictures.scene import Focus
from rules.orders import Order
from rules.registry import RULESETS
from rules.sidney.board.memory import MAPS, POSITIONS, Memory
from storage.database import Database
from storage.trails import TrailKind
from tests.support.standin import StandIn

ANN = Person(id="1", name="Ann")
DEPENDENCIES = (
    "aiosqlite, anyascii, cachetools, click, discord.ext.commands, PIL.Image, platformdirs, pydantic, "
    "pydantic_settings, python_calamine, resvg_py, rich.console"
)
CORRECTION = partial(powers.correct, Order.of("set", who="1", field="markers", value="0"))


async def _tabletop(play: Play, channel: int, entries: int) -> Call:
    call, rules = Call(1, channel, ANN), RULESETS["sidney", "tabletop"]
    await play.change(
        call, partial(lobby.new_game, Setup(rules, scenario_called(rules, None)), None), opens=TrailKind.GAME
    )
    await play.change(call, lobby.start)
    for _ in range(entries):
        await play.change(call, CORRECTION)
    return call


async def _long_journal(folder: Path) -> Row:
    play = Play(await Database.open(folder / "journal.db"))
    calls = [await _tabletop(play, channel, entries) for channel, entries in ((1, 100), (2, 10_000))]
    times: list[list[float]] = [[], []]
    for _ in range(40):
        for call, taken in zip(calls, times, strict=True):
            start = time.perf_counter()
            await play.change(call, CORRECTION)
            taken.append(time.perf_counter() - start)
    await play.db.close()
    early, late = map(statistics.median, times)
    return Row("An action at entry 10,000, time against entry 100", late / early, at_most=1.2)


async def _stock(path: Path, games: int) -> None:
    """Copies of one running game, spread over a thousand servers."""
    play = Play(await Database.open(path))
    await _tabletop(play, 1, 0)
    await play.db.close()
    with contextlib.closing(sqlite3.connect(path)) as db, db:
        db.execute("DELETE FROM owed_posts")
        db.execute(
            "WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < ?) INSERT INTO trails "
            "SELECT i, kind, i % 1000 + 2, i, running, revision, head, record, state, due_at "
            "FROM n, trails WHERE id = 1",
            [games],
        )
        db.execute(
            "INSERT INTO entries SELECT NULL, trails.id, n, NULL, body, hash, secret, last_roll, redactions "
            "FROM trails, entries WHERE trails.id > 1 AND trail_id = 1"
        )


def _resident(pid: int) -> int:
    return int(re.findall(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text(encoding="utf-8"))[0])


async def _run(folder: Path, database: str) -> tuple[float, float, float, int]:
    """Start-up, an action, memory after it, and idle memory."""
    async with StandIn() as discord:
        start = time.perf_counter()
        bot = await discord.start("bot.py", cwd=folder, env={"UMPIRE_DB": database})
        started = time.perf_counter() - start
        await asyncio.sleep(0.5)
        idle = _resident(bot.pid)
        order = {"who": "1", "field": "markers", "value": "0"}
        actions = [(await discord.slash("referee set", channel=1, user=1, **order)).latency for _ in range(40)]
        return started, statistics.median(actions), _resident(bot.pid), idle


async def _many_games(folder: Path) -> list[Row]:
    names = {"few.db": 100, "many.db": 100_000}
    for name, games in names.items():
        await _stock(folder / name, games)
    runs = [[await _run(folder, name) for name in names] for _ in range(5)]
    few, many = ([min(figures) for figures in zip(*side, strict=True)] for side in zip(*runs, strict=True))
    rows = [
        Row(f"{what} with 100,000 stored games, against 100", many[i] / few[i], at_most=1.2)
        for i, what in enumerate(("Start-up", "An action", "Memory"))
    ]
    return [*rows, Row("Idle memory, against importing the dependencies", few[3] / _imports_only(), at_most=1.5)]


def _imports_only() -> int:
    script = f"import {DEPENDENCIES}; print(flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        resident = _resident(process.pid)
        process.communicate(b"\n")
    return resident


async def _finished_game(folder: Path, game: str) -> Row:
    def seat_computers(draft: Draft) -> None:
        while len(draft.game.seats) < (4 if game == "frag" else 2) or seats.free_seats(draft.game):
            computers.seat(None, "veteran", draft)

    path, rules, call = folder / f"{game}.db", RULESETS[game, "board"], Call(1, 1, ANN)
    play = Play(await Database.open(path))
    await play.change(
        call, partial(lobby.new_game, Setup(rules, scenario_called(rules, None)), None), opens=TrailKind.GAME
    )
    await play.change(call, seat_computers)
    played = await play.change(call, lobby.start)
    while played.row.running:
        played = await play.change(call, computers.take_turn)
    await play.db.close()
    return Row(
        f"A finished game of {game}, in a database of its own", path.stat().st_size / 2**20, at_most=1, unit=" MB"
    )


def _street(size: int) -> UserFile:
    """`size` blocks side by side, each with a house, 8 anarchists and 20 police."""
    house = [".##=#=##....", ".#S....#..%.", ".=.....+....", ".##=#=##..-.", *["." * 12] * 3]
    across, down = (1, 1) if size == 1 else (2, size // 2)
    rows = [(row + "." * 12) * across for row in [*house, *["." * 12] * 11] * down]
    corner = f"{'X' if size == 1 else 'AV'}{len(rows)}"
    units = "".join(
        f'[[units]]\nname = "{kind} {"abcdefghij"[n]}"\nclass = "{kind}"\nfigures = {figures}\nweapon = "rifle"\n'
        for n in range(size)
        for kind, figures in (("anarchists", 8), ("police", 20))
    )
    zones = f'zones = {{ anarchists = ["A1-H{len(rows)}"], authorities = ["N1-{corner}"] }}'
    return UserFile("street.toml", f"move_limit = 1\nmap = '''\n{chr(10).join(rows)}\n'''\n{zones}\n{units}".encode())


def _veterans_move(tried: Tried, forgotten: Memory) -> None:
    """Plays one move. Each round is the same game, so what the last one worked out must first be forgotten."""
    forgotten.forget()
    play_out("sidney", tried.setup.scenario, ["veteran"] * 2, "0")


def _ten_times() -> list[Row]:
    usual, large = (loading.try_out(_street(size)) for size in (1, 10))
    views = [tried.setup.rules.view(tried.state, None) for tried in (usual, large)]
    drawing = best_of(3, *(partial(as_picture, Board("sidney", view, Focus(whole=True))) for view in views))
    known = best_of(5, *(partial(_veterans_move, tried, POSITIONS) for tried in (usual, large)))
    unknown = best_of(2, *(partial(_veterans_move, tried, MAPS) for tried in (usual, large)))
    moving = "A veteran's move for both sides, with ten times the street and figures"
    return [
        Row("A picture of a street ten times the size", drawing[1] / drawing[0]),
        Row(moving, known[1] / known[0], at_most=15),
        Row(f"{moving}, on a map new to the process", unknown[1] / unknown[0], at_most=15),
    ]


def rows() -> list[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        sizes = [asyncio.run(_finished_game(folder, game)) for game, mode in RULESETS if mode == "board"]
        return [asyncio.run(_long_journal(folder)), *asyncio.run(_many_games(folder)), *sizes, *_ten_times()]
