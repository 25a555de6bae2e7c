"""`python -m tests.record_release NAME` saves what this release stores and offers, for later ones to be tested on."""

import asyncio
import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from referee import queries
from reports.cards import buttons
from rules.registry import RULESETS
from tests.cogs.test_own_map import green
from tests.record_battles import record_battles
from tests.support.campaigns import on_the_small_map, order
from tests.support.harness import components_of, exported, serving

FIXTURES = Path(__file__).with_name("fixtures")

OPENINGS = {
    ("frag", "tabletop"): [("alice", "move points:1; done"), ("bob", "move points:2; fire range:3")],
    ("sidney", "tabletop"): [("alice", "fire 1a-c 2 range:5; fire 1 weapon:bomb range:3 building:Pub")],
    ("sidney", "board"): [("alice", "done"), ("bob", "done"), ("alice", "move 1a Yard")],
    ("sniper", "board"): [("alice", "move 1 objective; done"), ("bob", "camp 2a; done"), ("alice", "do 1a prone")],
    ("sniper", "tabletop"): [("alice", "fire 1a-c 2 range:8; do 1d prone; done")],
    ("playsheet", "tabletop"): [
        ("alice", "move 2 C5"),
        ("bob", "move 3 E3"),
        ("alice", "fire 2 3; melee 2 3"),
    ],
}
UPLOAD = b"format = 1\nname = 'The yard'\nfrags_to_win = 3\nmap = '''\n1.W..\n..#..\n..G.2\n'''\n"


def command_tree(bot):
    return sorted((command.to_dict(bot.tree) for command in bot.tree.get_commands()), key=lambda c: c["name"])


def world(server):
    """simcord's ids follow the order of creation, so this order must never change."""
    server.env.backend.advance_clock(60)
    people = {name: server.player(name) for name in ("alice", "bob")}
    names = [f"{game}-{mode}" for mode in ("tabletop", "board") for game in ("frag", "sidney", "sniper")]
    names += ["campaign", "upload", "playsheet-tabletop", "map-campaign"]
    return people, {name: server.guild.create_text_channel(name) for name in names}


async def record_campaign(server, people, channel):
    server.channel = channel
    await people["alice"]("campaign new", game="sniper", turns=2, pace="untimed", length="3 hours")
    for person in people.values():
        await person("campaign join")
    await people["alice"]("campaign start")


async def record_map_campaign(server, people, channel):
    """Leaves it in its first turn, with one side's secret orders given."""
    server.channel = channel
    await on_the_small_map(people["alice"], [people["alice"]], [people["bob"]])
    await order(people["alice"], "Ford", "Hold")


async def posted_buttons(server, person, channels):
    """Opens a panel in each game, and gives one id of each form that is then on show."""
    for channel in channels.values():
        await person.tries("game turn", channel=channel)
    messages = (message for channel in channels.values() for message in channel.history(viewer=person.actor))
    found = (item.custom_id for message in messages for item in components_of(message))
    return sorted({each.split(":")[1]: each for each in found if each}.values())


async def record_upload_and_export(server, people, channel, folder):
    """A whole game on an uploaded map, with sealed rolls and an undo."""
    server.channel, alice = channel, people["alice"]
    await alice("game new", game="frag", file=("yard.toml", UPLOAD))
    await alice("game join")
    await alice("game computer")
    await alice("game start")
    await alice("done")
    await alice("game undo")
    while (await queries.running_game(server.env.bot.play.db, channel.id)) is not None:
        await alice("done")
    (folder / "export.json").write_text(json.dumps(await exported(alice)), encoding="utf-8")


async def record(folder, database):
    async with serving(database, seed="release") as server:
        people, channels = world(server)
        games = []
        for game, mode in RULESETS:
            server.channel = channels[f"{game}-{mode}"]
            await people["alice"]("game new", game=game, mode=mode)
            for person in people.values():
                await person("game join")
            if game == "playsheet":
                await people["alice"]("game table", image=green(), squares="12x9")
            await people["alice"]("game start")
            for name, lines in OPENINGS.get((game, mode), []):
                await people[name]("orders", lines=lines)
            trail = await queries.trail(server.env.bot.play.db, server.channel.id)
            decision = trail.game.pending[0]
            saved = {
                "channel": server.channel.name,
                "scenario": trail.game.scenario_name,
                "entries": trail.head.entries,
                "waiting_for": trail.game.player_of(decision.seat).name,
                "button": str(buttons.order(trail.game, decision, decision.default).id),
            }
            games.append(saved)
        await record_upload_and_export(server, people, channels["upload"], folder)
        await record_campaign(server, people, channels["campaign"])
        await record_map_campaign(server, people, channels["map-campaign"])
        posted = await posted_buttons(server, people["alice"], channels)
        (folder / "buttons.json").write_text(json.dumps(posted, indent=1) + "\n")
        (folder / "games.json").write_text(json.dumps(games, indent=1) + "\n")
        (folder / "commands.json").write_text(json.dumps(command_tree(server.env.bot), indent=1) + "\n")
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("VACUUM INTO ?", [str(folder / "umpire.sqlite")])


if __name__ == "__main__":
    release = FIXTURES / sys.argv[1]
    release.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(record(release, Path(scratch, "umpire.db")))
        asyncio.run(record_battles(release / "battles", Path(scratch)))
