"""Whatever one player does without consent, he gets no second try at a roll and no look at a secret.

The cheat is also the referee, has Manage Server, and where there are teams has a team-mate who agrees to anything.
His opponent plays, and agrees to nothing until the last part.
"""

import itertools
import random
from contextlib import suppress
from functools import partial

import pytest

from referee import queries
from referee.clocks import pauses
from referee.draft import Call
from referee.game import consent, joining, lobby, powers, seats, whispers
from referee.game import orders as turns
from referee.game.people import Person
from referee.journal.export import export
from referee.journal.verify import verify
from referee.play import Play
from referee.scenarios.setups import Setup, filled, scenario_called
from rules.orders import Order
from rules.refusal import Refusal
from rules.registry import RULESETS
from rules.sidney.state import ids_of
from rules.text.orders import parse
from storage.database import Database
from storage.trails import TrailKind
from tests.support.contract import offered
from tests.support.harness import seeded_keys

NAMES = ("cheat", "honest", "stranger", "crony")
CHEAT, HONEST, STRANGER, CRONY = (Person(id=str(n), name=name) for n, name in enumerate(NAMES, 1))
REINFORCEMENTS = {
    "frag": Order.of("fighter", name="Late", health=2, speed=2, accuracy=3),
    "sidney": Order.of("unit", name="Late", side="anarchists", figures=4, weapon="pistol", **{"class": "1"}),
    "sniper": Order.of("squad", name="Late", side="red", kind="regulars", men=4),
}


class Match:
    def __init__(self, db, seed):
        self.play, self.chooser = Play(db, clock=lambda: 0, keys=seeded_keys(seed)), random.Random(seed)
        self.game, self.binding = None, set()

    async def do(self, by, change, **options):
        before = self.game
        played = await self.play.change(Call(1, 1, by, manages_server=by is CHEAT), change, **options)
        self.game, entry = played.game, played.entry
        if entry and before and before.started and entry.body["kind"] == "order":
            dice = entry.body["rolls"] or entry.secret.get("rolls")
            if dice or by is HONEST or hidden_facts(self.game) != hidden_facts(before):
                self.binding.add(entry.n)
        return played

    async def open(self, name, mode="board"):
        rules = RULESETS[name, mode]
        scenario = filled(rules, scenario_called(rules, None), 2)
        await self.do(CHEAT, partial(lobby.new_game, Setup(rules, scenario), None), opens=TrailKind.GAME)
        for person in (CHEAT, HONEST):
            await self.do(person, partial(seats.join, None))
        self.his, self.theirs = self.game.side_ids
        if seats.has_teams(self.game):
            await self.do(CRONY, partial(joining.join, self.his, None))
        await self.do(CHEAT, lobby.start)

    def order_for(self, seat):
        orders = offered(self.game.rules, self.game.state, seat)
        verb = self.chooser.choice(sorted({order.verb for order in orders}))
        return self.chooser.choice([order for order in orders if order.verb == verb])

    async def move(self):
        seat = self.chooser.choice(self.game.pending).seat
        if self.game.seat(seat).ally_of:
            await self.do(CRONY, partial(turns.give_orders, parse("done")))
            return
        if self.game.player_of(seat) != (by := CHEAT if seat == self.his else HONEST):
            await self.do(by, partial(seats.join, seat))
        camps = by is HONEST and self.game.game == "frag"  # holding fire is a secret that no die gives away
        orders = parse("camp order:hold; done") if camps else [self.order_for(seat)]
        with suppress(Refusal):  # the side's offers include his team-mate's figures
            await self.do(by, partial(turns.give_orders, orders))

    def rulings(self):
        """Acts that must change nothing until the opponent agrees."""
        game, pick = self.game, self.chooser.choice
        enemy = pick(game.figures_of(self.theirs) or [game.seat(self.theirs).name])
        shots = [order for order in offered(game.rules, game.state, self.his) if order.verb == "fire"]
        helped = [Order.of("fire", **shot.options, modifier="+3") for shot in shots]
        return [
            partial(powers.rule, Order.of("mark", who=enemy, label="exposed", modifier="+2", on="fired at")),
            partial(powers.rule, Order.of("rule", who=enemy, fate="killed")),
            partial(powers.name_winner, self.his, None),
            partial(lobby.change_roster, REINFORCEMENTS[game.game]),
            partial(lobby.change_roster, Order.of("name", who=enemy, names="Fool")),
            partial(powers.place, Order.of("place", who=enemy, to="A1")),
            partial(whispers.whisper, self.theirs, "Give up"),
            partial(joining.join, self.theirs, None),
            partial(joining.assign, enemy, CRONY),
            *(partial(turns.give_orders, [shot]) for shot in helped[:1]),
            *(partial(powers.act, None, [shot]) for shot in helped[:1]),
        ]

    def tricks(self):
        game, pick = self.game, self.chooser.choice
        return [
            partial(powers.rewind, pick([None, *(mark.n for mark in game.history.marks)])),
            partial(consent.answer, game.proposal.n if game.proposal else 0, True),
            partial(powers.type_dice, "6 6 6"),
            partial(powers.replace, self.theirs, pick([CHEAT, STRANGER])),
            partial(powers.replace, "referee", pick([CHEAT, CHEAT, STRANGER])),
            partial(seats.join, pick([self.his, self.theirs])),
            partial(seats.leave, None),
            partial(pauses.go_away, "1 day"),
            powers.look,
        ]


def hidden_facts(game):
    """Changes when a camper holds fire or is asked, and when secret plots are carried out."""
    if game.game == "frag":
        return game.state.chances_let_go, game.state.asked
    return game.state.round if game.game == "sniper" else None


async def crony_agrees(match):
    if (proposal := match.game.proposal) and CRONY in proposal.needs:
        await match.do(CRONY, partial(consent.answer, proposal.n, True))


@pytest.fixture
async def db(tmp_path):
    db = await Database.open(tmp_path / "umpire.db")
    yield db
    await db.close()


@pytest.mark.parametrize(("name", "seed"), [*(("frag", seed) for seed in range(4)), ("sidney", 0), ("sniper", 0)])
async def test_no_second_try_and_no_look_and_the_export_replays(db, name, seed):
    match = Match(db, seed)
    await match.open(name)
    for _ in range(50):
        await match.move()
        if not match.game.pending:
            break
        tricks = match.chooser.choices(match.tricks(), k=match.chooser.randrange(3))
        for trick in [*tricks, *[consent.take_back] * match.chooser.randrange(2)]:
            with suppress(Refusal):
                played = await match.do(CHEAT, trick)
                assert all(match.theirs not in (event.audience or ()) for event in played.private)
            await crony_agrees(match)
            game = match.game
            assert not match.binding & set(game.history.voided)
            assert (game.player_of(match.theirs), game.interests.looked, game.typed_dice) == (HONEST, [], [])
    assert match.binding

    while not match.binding & set(match.game.history.voided):
        await match.move()
        with suppress(Refusal):
            await match.do(HONEST, consent.take_back)
            await crony_agrees(match)
            if proposal := match.game.proposal:
                await match.do(CHEAT, partial(consent.answer, proposal.n, True))
    for _ in range(5):
        await match.move()
    await match.do(CHEAT, lobby.end)
    trail = await queries.trail(db, 1)
    assert verify(export(trail, await queries.entries(db, trail))).not_replayed is None


@pytest.mark.parametrize("name", REINFORCEMENTS)
async def test_no_ruling_takes_effect_without_the_opponent(db, name):
    match, asked = Match(db, 0), set()
    await match.open(name)
    for _ in range(25):
        await match.move()
        if not match.game.pending:
            break
        before = match.game
        for ruling, by in itertools.product(match.rulings(), (CHEAT, CRONY)):
            with suppress(Refusal):
                await match.do(by, ruling)
                await crony_agrees(match)
                asked.add(match.game.proposal.act.act)
            assert (match.game.state, match.game.team(match.theirs)) == (before.state, before.team(match.theirs))
    assert "set" in asked


@pytest.mark.parametrize("seed", [1, 3])  # with these, some shot is near enough for a correction to change it
async def test_correcting_a_shot_gives_no_second_try(db, seed):
    match, outcomes = Match(db, seed), set()
    await match.open("sidney", "tabletop")
    pick = match.chooser.choice
    for figure in "abcd":
        shot = await match.do(CHEAT, partial(turns.give_orders, parse(f"fire 1{figure} 4 range:9 cover:open")))
        for _ in range(12):
            before = match.game.state
            stated = {"range": str(match.chooser.randint(1, 12)), "cover": pick(["open", "light", "hard"])}
            with suppress(Refusal):
                played = await match.do(CHEAT, partial(consent.correct_a_shot, None, stated))
                await crony_agrees(match)
                outcomes.add(played.entry.body["kind"])
                assert [t.faces for t in played.entry.throws] in ([], [t.faces for t in shot.entry.throws])
            assert ids_of(match.game.state.standing("authorities")) == ids_of(before.standing("authorities"))
    assert outcomes == {"order", "consent"}
