"""Whole games through the real bot, one for each ruleset, for a release to keep as exports."""

import gzip
import json
import random

from referee import queries
from referee.computer import seats as computers
from rules.registry import RULESETS
from tests.support.contract import offered
from tests.support.harness import exported, serving

SCENARIOS = {("frag", "board"): "foundry", ("sniper", "board"): "ambush"}
ROSTERS = {
    ("frag", "board"): [("game computer", {}), ("game computer", {})],
    ("frag", "tabletop"): [("roster give", {"who": "1", "item": "carbine"})],
    ("sniper", "tabletop"): [
        ("roster squad", {"name": "Band", "side": "red", "kind": "partisan", "men": 3, "weapons": "R, HG, unarmed"})
    ],
}
CORRECTIONS = {
    "frag": {"who": "1", "field": "frags", "value": "1"},
    "sidney": {"who": "1", "field": "markers", "value": "1"},
    "sniper": {"who": "1a", "field": "condition", "value": "wounded"},
    "playsheet": {"who": "1", "field": "counter", "value": "wavering"},
}
OPENINGS = {
    ("frag", "board"): ["camp fire min_chance:1 shots:1 target:2"],
    ("frag", "tabletop"): ["camp hold; camp ask; done"],
    ("sniper", "tabletop"): ["done", "do 1a FB", "fire 1 2 range:10", "fire 3 2 range:30"],
}
CONCEDES_AFTER = {("sniper", "tabletop"): 45}


def next_orders(game, seat, chooser):
    """The veteran's on the board, with some at random for the rarer rules. On the tabletop, mostly shots."""
    if game.mode == "board" and chooser.random() < 0.8:
        return computers.suggestion(game, seat)
    orders = offered(game.rules, game.state, seat)
    shots = [order for order in orders if order.verb in ("fire", "melee", "interrupt")]
    return [chooser.choice(shots if shots and chooser.random() < 0.5 else orders)]


async def interfere(server, referee, game):
    """Puts a correction, an undo, a pause and a missed deadline on the record."""
    await referee("referee set", **CORRECTIONS[game])
    await referee("referee rewind")
    await referee("referee set", **CORRECTIONS[game])
    await referee("referee pause")
    await referee("referee resume")
    await server.env.advance_time(25 * 3600)


async def fight(server, game, mode):
    referee, chooser = server.player("referee"), random.Random(f"{game} {mode}")
    players = {name: server.player(name) for name in ("alice", "bob")}
    scenario = {"scenario": SCENARIOS[game, mode]} if (game, mode) in SCENARIOS else {}
    await referee("game new", game=game, mode=mode, pace="async", **scenario)
    for player in players.values():
        await player("game join")
    for command, options in ROSTERS.get((game, mode), []):
        await referee(command, **options)
    await referee("game start")
    for lines in OPENINGS.get((game, mode), []):
        await players["alice"]("orders", lines=lines)
    turns = 0
    while running := await queries.running_game(server.env.bot.play.db, server.channel.id):
        turns += 1
        seat = running.pending[0].seat
        player = players[running.player_of(seat).name]
        if turns == 6:
            await interfere(server, referee, game)
        elif turns == CONCEDES_AFTER.get((game, mode)):
            await player("game concede")
        else:
            await player.tries("orders", lines="; ".join(map(str, next_orders(running, seat, chooser))))
    return await exported(referee)


async def record_battles(folder, scratch):
    folder.mkdir()
    for game, mode in RULESETS:
        async with serving(scratch / f"{game}-{mode}.db", seed=f"{game} {mode}") as server:
            export = await fight(server, game, mode)
        (folder / f"{game}-{mode}.json.gz").write_bytes(gzip.compress(json.dumps(export).encode(), mtime=0))
