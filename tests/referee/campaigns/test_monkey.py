"""Everything that people can do to a campaign, in random order. `MONKEY_SEEDS=20` plays more."""

import os
import random

import discord
import pytest

from referee.campaigns import results
from referee.campaigns.record import DRAW, WIN
from referee.game.record import Game
from referee.journal.verify import verify
from tests.support.campaigns import SMALL
from tests.support.harness import components_of, exported
from tests.support.waiting import DAY, battles, campaign, rows, wait

pytestmark = pytest.mark.usefixtures("no_pictures")

SEEDS = int(os.environ.get("MONKEY_SEEDS", "0"))
KINDS = {
    "map": {"game": "sniper", "file": ("ford.toml", SMALL.encode()), "turns": 4},
    "table map": {"game": "sidney", "kind": "map", "mode": "tabletop", "turns": 3},
    "frag": {"game": "frag"},
    "sidney": {"game": "sidney"},
    "sniper": {"game": "sniper"},
}
NAMES = ["Ivan", "1", "2a", "all", "Red", "Guard", "A and B", "🙂", "x" * 32, "a-c", "Gang", "*", "referee"]


class Monkey:
    def __init__(self, server, seed):
        self.server, self.chance = server, random.Random(seed)
        self.pick = self.chance.choice
        self.admin = server.player("admin", manages=True)
        self.people = [self.admin, *map(server.player, ("ann", "2", "🙂", "bob", "BOB"))]
        self.organiser = self.pick(self.people[:2])

    def anyone(self):
        return self.pick(self.people)

    def where(self):
        return self.pick([thread for thread, _ in battles(self.server)] or [self.server.channel])

    def battle(self):
        return self.pick(campaign(self.server).battles[-3:] or [None])

    async def organise(self):
        battle = self.battle()
        command, options = self.pick(
            [
                *((command, {}) for command in ("start", "start", "pause", "resume", "resume", "computer")),
                ("extend", {"time": "1 day"}),
                ("note", {"text": "Rain."}),
                ("tabletop", {"battle": str(battle.number if battle else 1)}),
                ("remove", {"player": self.anyone().actor}),
                ("replace", {"player": self.anyone().actor, "successor": self.anyone().actor}),
            ]
        )
        await self.organiser.tries(f"campaign {command}", **options)

    async def take_part(self):
        command, options = self.pick(
            [
                *((command, {}) for command in ("join", "join", "leave", "status", "roster", "chronicle", "computer")),
                ("orders", {}),
                ("roster", {"improve": "speed"}),
                ("name", {"name": self.pick(NAMES), "figures": self.pick(NAMES)}),
            ]
        )
        await self.anyone().tries(f"campaign {command}", channel=self.where(), **options)

    async def report(self):
        if battle := self.battle():
            winner = self.pick(["draw", *(campaign(self.server).side_name(battle, side) for side in (0, 1))])
            for person in self.chance.sample(self.people, 2):
                await person.tries("campaign result", battle=str(battle.number), winner=winner)

    async def give_orders(self):
        now = campaign(self.server)
        for person in self.people if now.ordering else ():
            for force in next((each.forces for each in now.playing if each.person.id == str(person.id)), ()):
                ways = now.plan.ways_on(now.theatre.places[force], now.forces[force].side)
                best = max(ways, key=lambda area: now.plan.areas[area].value)
                order = self.pick(["rest", self.pick(ways), best, best, best])
                await person.press_id(f"u1:march:{now.id}:{now.turn}:{force}:{order}")

    async def in_a_thread(self):
        thread = self.where()
        game = next((game for each, game in battles(self.server) if each.id == thread.id), None)
        seat = self.pick(game.seats).name if game else "1"
        seated = [person for person in self.people if game and str(person.id) in [each.id for each in game.players]]
        player, boss = self.pick(seated or self.people), self.pick([self.admin, self.organiser])
        person, command, options = self.pick(
            [
                *((player, command, {}) for command in ("game concede", "game concede", "done", "game leave")),
                (player, "game away", {"time": self.pick(["2 days", "13 days", "back"])}),
                (self.anyone(), "game join", {"seat": seat}),
                *((boss, command, {}) for command in ("game end", "referee pause", "referee resume")),
                (boss, "referee replace", {"seat": self.pick([seat, "referee"]), "player": self.anyone().actor}),
                (boss, "referee rule", {"who": self.pick(["1a", "2a", "1"]), "fate": "killed"}),
            ]
        )
        await person.tries(command, channel=thread, **options)

    async def press(self):
        posts = self.server.posts(self.pick([self.server.channel, self.where()]))[-6:]
        buttons = [(post, each) for post in posts for each in components_of(post) if isinstance(each, discord.Button)]
        if usable := [(post, each) for post, each in buttons if each.custom_id and not each.disabled]:
            post, button = self.pick(usable)
            person = self.anyone()
            person._answer(await person.actor.click(post, custom_id=button.custom_id))

    async def vanish(self):
        person = self.pick(self.people[1:])
        if self.chance.random() < 0.5:
            await person.tries("privacy forget", confirm="forget me")
        else:
            self.server.env.backend.remove_member(self.server.guild.id, person.id)
            self.people[self.people.index(person)] = self.server.player(self.pick(NAMES))
        if person is self.organiser:
            self.organiser = self.admin

    async def restart(self):
        await self.server.restart(downtime=self.pick([0, DAY]))

    async def wait(self):
        await wait(self.server, self.pick([1, 13, 30]))

    async def step(self):
        weights = {self.organise: 9, self.take_part: 9, self.report: 6, self.give_orders: 8, self.in_a_thread: 14}
        weights |= {self.press: 5, self.vanish: 1, self.restart: 1, self.wait: 3}
        await self.chance.choices(list(weights), list(weights.values()))[0]()


def check(server):
    now, games = campaign(server), {row.id: Game.load(row) for row in rows(server, "game")}
    assert now.changes == now.changes_told
    commanded = [force for entrant in now.entrants for force in entrant.forces]
    assert len(commanded) == len(set(commanded))
    for battle in now.battles:
        game = games.get(battle.game_id)
        if game and battle.verdict:
            assert results.verdict_in(game) == battle.verdict
        elif game and not now.over and game.pending:
            assert not now.has_a_stake(game.referee, battle)
            assert not now.paused_at or game.clock.paused
        else:
            assert battle.verdict or now.over or now.paused_at
    if now.plan.has_map:
        assert all(now.forces[force].side == each.side for each in now.entrants for force in each.forces)
        assert not any(each.forces for each in now.entrants if each.has_left)
        assert all(force.men for force in now.forces)
    else:
        scored = [battle.verdict.winner for battle in now.battles if battle.scored]
        due = sum(2 * DRAW if winner is None else WIN for winner in scored)
        assert sum(each.points - WIN * each.byes for each in now.entrants) == due


@pytest.mark.parametrize(
    ("kind", "seed"), [(kind, seed) for seed in range(1, SEEDS + 1) for kind in KINDS] or [("map", 0), ("sniper", 0)]
)
async def test_no_order_of_events_breaks_a_campaign(server, kind, seed):
    monkey = Monkey(server, f"{kind} {seed}")
    pace = monkey.pick(["1 day", "untimed"])
    await monkey.organiser("campaign new", length="2 days", pace=pace, **KINDS[kind])
    for person in monkey.chance.sample(monkey.people, 4):
        await person("campaign join")
    for step in range(90):
        if step == 6:
            await monkey.admin.tries("campaign start")
        if step == 70 and monkey.chance.random() < 0.2:
            await monkey.admin.tries("campaign end")
        await monkey.step()
        check(server)

    await monkey.admin.tries("campaign resume")
    await monkey.admin.tries("campaign start")
    for _ in range(20):
        if campaign(server).turn and not campaign(server).over:
            await wait(server, 4 * 24)
            check(server)
    assert campaign(server).over or not campaign(server).turn
    assert server.sql("SELECT * FROM owed_posts") == []
    verify(await exported(monkey.admin))  # which raises if it does not hold
