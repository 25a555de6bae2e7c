"""Whatever one player does without consent, he gets no second try at a roll and no look at a secret.

The cheat is also the referee and has Manage Server. His opponent plays, and agrees to nothing until the last part.
"""

import random
from contextlib import suppress
from functools import partial

import pytest

from referee import queries
from referee.clocks import pauses
from referee.draft import Call
from referee.game import consent, lobby, powers, seats
from referee.game import orders as turns
from referee.game.people import Person
from referee.journal.export import export
from referee.journal.verify import verify
from referee.play import Play
from referee.scenarios.setups import Setup, filled, scenario_called
from rules.refusal import Refusal
from rules.registry import RULESETS
from rules.text.orders import parse
from storage.database import Database
from storage.trails import TrailKind
from tests.support.contract import offered
from tests.support.harness import seeded_keys

CHEAT, HONEST, STRANGER = (Person(id=str(n), name=name) for n, name in enumerate(("cheat", "honest", "stranger"), 1))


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

    async def open(self, name):
        rules = RULESETS[name, "board"]
        scenario = filled(rules, scenario_called(rules, None), 2)
        await self.do(CHEAT, partial(lobby.new_game, Setup(rules, scenario), None), opens=TrailKind.GAME)
        for person in (CHEAT, HONEST):
            await self.do(person, partial(seats.join, None))
        await self.do(CHEAT, lobby.start)
        self.his, self.theirs = (seat.id for seat in self.game.seats)

    def order_for(self, seat):
        orders = offered(self.game.rules, self.game.state, seat)
        verb = self.chooser.choice(sorted({order.verb for order in orders}))
        return self.chooser.choice([order for order in orders if order.verb == verb])

    async def move(self):
        seat = self.chooser.choice(self.game.pending).seat
        if self.game.player_of(seat) != (by := CHEAT if seat == self.his else HONEST):
            await self.do(by, partial(seats.join, seat))
        camps = by is HONEST and self.game.game == "frag"  # holding fire is a secret that no die gives away
        orders = parse("camp order:hold; done") if camps else [self.order_for(seat)]
        await self.do(by, partial(turns.give_orders, orders))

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
            game = match.game
            assert not match.binding & set(game.history.voided)
            assert (game.player_of(match.theirs), game.interests.looked, game.typed_dice) == (HONEST, [], [])
    assert match.binding

    while not match.binding & set(match.game.history.voided):
        await match.move()
        with suppress(Refusal):
            await match.do(HONEST, consent.take_back)
            if proposal := match.game.proposal:
                await match.do(CHEAT, partial(consent.answer, proposal.n, True))
    for _ in range(5):
        await match.move()
    await match.do(CHEAT, lobby.end)
    trail = await queries.trail(db, 1)
    assert verify(export(trail, await queries.entries(db, trail))).not_replayed is None
