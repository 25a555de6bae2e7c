"""The CPU time that a panel's heaviest pages take to make, without their pictures."""

import asyncio
import multiprocessing
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks import largest
from benchmarks.timing import Row
from referee.draft import Call, Draft
from referee.game import lobby, seats
from referee.game.people import Person
from referee.game.record import Game
from referee.play import Play, Played
from referee.scenarios import loading
from referee.scenarios.loading import UserFile
from referee.scenarios.setups import Setup
from reports.panel.panel import panel_for
from reports.panel.picks import Picks
from reports.panel.screen import NEXT
from rules.registry import ruleset
from storage.database import Database
from storage.trails import TrailKind
from tests.support.midgame import mid_game

ANN = Person(id="1", name="Ann")
EVERYONE = "f" * 25
"""A group with a hundred figures ticked, which is the most."""

_SIXTY_A_SIDE = {
    ("sidney", "siege"): """units = [
        { name = "Gang", class = "anarchists", figures = 60, weapon = "pistol", bombs = 2 },
        { name = "Constables", class = "police", figures = 60, weapon = "rifle", bombs = 1 },
    ]""",
    ("sniper", "patrol"): """squads = [
        { name = "Red patrol", side = "red", men = 60, weapons = "MP, AR, MG" },
        { name = "Blue patrol", side = "blue", men = 60, weapons = "MP, AR, MG" },
    ]""",
    ("sniper", "block"): """squads = [
        { name = "Assault squad", side = "red", men = 60, weapons = "MP, AR, MG" },
        { name = "Garrison", side = "blue", men = 60, weapons = "MP, AR, MG" },
    ]""",
    ("sniper", "ambush"): """squads = [
        { name = "Forest band", side = "red", men = 60, weapons = "MP, AR, MG" },
        { name = "Tank crew", side = "blue", men = 60, weapons = "MP, AR, MG" },
    ]""",
}
_DECISIONS = {"sidney": 2, "sniper": 4}
"""How many the veterans make first, so that the forces are deployed and in sight."""


def _take_every_seat(draft: Draft) -> None:
    while len(draft.game.seats) < 6 and draft.game.recruits:
        seats.add_ready_made(draft)
    for seat in draft.game.seats:
        seats.sit(draft, seat, ANN)


async def start_alone(play: Play, call: Call, setup: Setup) -> Played:
    """Starts a game with Ann in every seat."""
    await play.change(call, partial(lobby.new_game, setup, None), opens=TrailKind.GAME)
    await play.change(call, _take_every_seat)
    return await play.change(call, lobby.start)


async def _under_way(setup: Setup, decisions: int) -> Game:
    with tempfile.TemporaryDirectory() as folder:
        play = Play(await Database.open(Path(folder) / "umpire.db"))
        game = (await start_alone(play, Call(1, 1, ANN), setup)).game
        await play.db.close()
    assert game
    game.state = mid_game(game.game, game.scenario, decisions)[1]
    return game


def _games() -> Iterator[tuple[str, Game]]:
    for name, file in (("frag", largest.frag), ("sidney", largest.sidney), ("sniper", largest.sniper)):
        for which, walls in (("map", True), ("open ground", False)):
            setup = loading.settle(ruleset(name), file=UserFile("big.toml", file(walls=walls)))
            yield f"The largest {name} {which}", asyncio.run(_under_way(setup, 2 if name == "sidney" else 0))
    for (name, scenario), forces in _SIXTY_A_SIDE.items():
        setup = loading.settle(ruleset(name), scenario, UserFile("forces.toml", forces.encode()))
        yield f"60 a side in {scenario}", asyncio.run(_under_way(setup, _DECISIONS[name]))


def _pages(game: Game) -> dict[str, Picks]:
    if game.game == "frag":  # whose shots are on the first page
        return {"opening": Picks(page=NEXT), "Move": Picks(page="move")}
    side = game.pending[0].seat
    unit = Picks(who="1" if side == game.seats[0].id else "2")
    pages = {"opening": Picks(page=NEXT), "Move": unit.but(page="move"), "Fire": unit.but(page="fire")}
    if game.scenario.name == "Largest":  # which has several units a side
        pages |= {f"{page} for the whole side": pages[page].but(group=EVERYONE) for page in ("Move", "Fire")}
    return pages


def _first_and_again(game: Game, picks: Picks) -> list[float]:
    taken = []
    for _ in range(2):
        start = time.process_time()
        panel_for(game, game.pending[0].seat, picks, [], [])
        taken.append(time.process_time() - start)
    return taken


def rows() -> Iterator[Row]:
    processes = multiprocessing.get_context("forkserver")
    processes.set_forkserver_preload([__name__])
    for name, game in _games():
        for page, picks in _pages(game).items():
            with processes.Pool(1) as fresh:
                first, again = fresh.apply(_first_and_again, (game, picks))
            yield Row(f"{name}, {page}: {again:.2f} s again, and in a new process", first, at_most=1.5, unit=" s")
