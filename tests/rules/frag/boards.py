"""Games on the board: `Table` for a ruling on a map of its own, and `ambush` for the real bot."""

import pytest

import reports.registry  # noqa: F401  (it registers the wording)
from referee.game import steps
from referee.game.steps import Step
from referee.journal.dice import read_faces
from referee.journal.trail import Head
from reports.card import plain
from reports.wording.dispatch import told
from rules.frag.board.ruleset import FragBoard
from rules.frag.events import (
    FirstPlayer,
    TurnBegan,
    TurnEnded,
)
from rules.frag.fighter import Weapon
from rules.frag.forces import Profile
from rules.frag.tabletop.ruleset import FragTabletop
from rules.grids.cells import name
from rules.orders import Order
from rules.protocol import REFEREE
from rules.refusal import Refusal
from rules.rulings import Marker
from rules.scenario import revised
from rules.text.orders import parse
from rules.text.spans import Command
from tests.rules.frag.journal import facts
from tests.support.harness import seeded_keys

RULES = FragBoard()
NAMES = ("Ash", "Bolt", "Crag", "Dart")
HARMLESS = "hit 6 6 6 damage 1 1 defence 6 6"
WOUND = "hit 6 6 6 damage 3 3 defence 2 3"
FRAG = "hit 6 6 6 damage 6 6 defence 1 1"


class Table:
    """A fighter on each respawn square, all 2/2/3 with empty hands. Ash is to move, with 8 points."""

    rules = RULES

    def __init__(self, drawing, **options):
        fighters = [
            Profile(name=who, health=2, speed=2, accuracy=3) for n, who in enumerate(NAMES, 1) if str(n) in drawing
        ]
        scenario = revised(RULES.scenarios["foundry"], map=drawing.replace(" ", "\n"), fighters=fighters, **options)
        self.head, self.orders = Head.opened(seeded_keys(0)), 0
        state, _ = RULES.setup(scenario, self.head.dice("setup"))
        self.state = state
        state.first, state.mover_id, state.hands, state.decks = 0, "1", {}, {}
        for fighter, square in zip(state.fighters, state.level.respawns, strict=False):
            state.squares[fighter.id], fighter.points, fighter.attacks = square, 0, 0
        self.set("Ash", points=8, attacks=2)

    def __getitem__(self, who):
        return self.state.called(who)

    def set(self, who, **fields):
        for field, value in fields.items():
            setattr(self[who], field, value)

    def camp(self, who, reserve, order=None, attacks=1):
        self.set(who, points=reserve, attacks=attacks)
        if order:
            self(f"camp {order}", by=who)

    def arm(self, who, *cards):
        self[who].weapons += [Weapon.of(self.state.cards.called(card)) for card in cards]

    def at(self, who):
        return name(self.state.squares[self[who].id])

    def view(self, who):
        return self.rules.view(self.state, self[who].id)

    def offered(self, who):
        """Each label, with its order line."""
        return {offer.label: str(offer.order) for offer in self.rules.offers(self.view(who), self[who].id)}

    def __call__(self, line, faces=None, by=None):
        """Gives the kinds of what happened, and keeps the events."""
        seat = self[by].id if by else self.decision.seat
        return self.take(seat, Order.of(line) if line == "concede" else parse(line)[0], faces)

    def referee(self, verb, **options):
        return self.take(REFEREE, Order.of(verb, **options))

    def take(self, seat, order, faces=None):
        self.orders += 1
        dice = self.head.dice(str(self.orders))
        dice.typed = read_faces(faces, self.rules.purposes) if faces else []
        self.state, self.events, _ = steps.take(self.rules, self.state, Step(seat=seat, order=order), dice)
        return [type(event).__name__ for event in self.events]

    def mark(self, who, on, amount, label="smoke"):
        self.state.markers += (Marker(who=(self[who].id,), called=who, label=label, amount=amount, on=on),)

    @property
    def decision(self):
        return self.rules.pending(self.state)[0]

    @property
    def said(self):
        return "\n".join(map(plain, told(self.events)))

    def refusal(self, line, by=None):
        with pytest.raises(Refusal) as raised:
            self(line, by=by)
        return raised.value

    def refused(self, line, by=None):
        return str(self.refusal(line, by))

    def advice(self, line):
        """Gives the command that the refusal of `line` names, as an order line."""
        [command] = [span for span in self.refusal(line).spans if isinstance(span, Command)]
        return f"{command.name} {command.options}"

    @property
    def shooters(self):
        return [event.attacker for event in self.events if hasattr(event, "attacker")]


class RealTable(Table):
    """The same on the tabletop."""

    rules = FragTabletop()

    def __init__(self, count=2, **options):
        fighters = [Profile(name=who, health=2, speed=2, accuracy=3) for who in NAMES[:count]]
        scenario = revised(self.rules.scenarios["tabletop"], fighters=fighters, **options)
        self.head, self.orders = Head.opened(seeded_keys(0)), 0
        self.state, _ = self.rules.setup(scenario, self.head.dice("setup"))
        self.set("Ash", points=8, attacks=2)


async def ambush(referee, red, blue, tables=None, **order):
    """The published example on the Foundry. Red holds 12 at G1, and Blue, who rolled 8, is out of sight at A2."""
    await referee("game new", game="frag", **({"tables": tables} if tables else {}))
    await red("roster fighter", name="Red", health=1, speed=3, accuracy=3)
    await blue("roster fighter", name="Blue", health=2, speed=2, accuracy=3)
    await referee("referee dice", faces="respawn 3 4")
    await referee("game start")
    if facts(referee.server, FirstPlayer, "name") == "Blue":
        await blue("done")
    for who, field, value in (
        ("Blue", "attacks", "0"),
        ("Blue", "position", "A2"),
        ("Red", "position", "E1"),
        ("Red", "points", "14"),
    ):
        await referee("referee set", who=who, field=field, value=value)
    await red("move", to="G1")
    if order:
        await red("camp", **order)
    await referee("referee dice", faces="movement 5 3")
    ended = await red("done")
    assert facts(referee.server, TurnEnded, "reserve", "attacks") == (12, 2)
    assert facts(referee.server, TurnBegan, "name", "roll.total") == ("Blue", 8)
    return ended
