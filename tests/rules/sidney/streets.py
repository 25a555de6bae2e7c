"""Small positions, played straight against the rules."""

import pytest

from referee.game import steps
from referee.game.steps import Step
from rules.dice.throws import Throw
from rules.orders import Order
from rules.protocol import REFEREE
from rules.refusal import Refusal
from rules.rulings import Marker
from rules.scenario import read_toml, revised
from rules.sidney.board.ruleset import SidneyBoard
from rules.sidney.board.scenario import Scenario
from rules.sidney.board.street import spot_name
from rules.sidney.tabletop.ruleset import SidneyTabletop
from rules.text.orders import parse
from tests.rules.sidney.happened import Happened

RULES = SidneyBoard()
SIEGE, RAID = (Scenario.model_validate(read_toml(path)) for path in RULES.scenario_files)
KINDS = [("Gang", "anarchists", "pistol"), ("Police", "police", "rifle"), ("Guards", "soldiers", "rifle")]


class TypedDice:
    """Then 2s, which miss, and pass an unmodified morale test."""

    def __init__(self, faces):
        self.faces = [int(face) for face in faces.split()]

    def throw(self, purpose, count=1, sides=6, *, sealed=False):
        faces = tuple(self.faces.pop(0) if self.faces else 2 for _ in range(count))
        return [Throw(number=1, source="open", purpose=purpose, sides=sides, faces=faces)]


class Played:
    """A state that takes order lines. Each comes from whichever seat the game waits for."""

    def _take(self, seat, order, dice):
        self.state, events, _ = steps.take(self.rules, self.state, Step(seat=seat, order=order), dice)
        self.events = Happened(events)
        return events

    def __call__(self, lines, faces=""):
        dice = TypedDice(faces)
        happened = Happened()
        for order in parse(lines):
            happened += self._take(self.rules.pending(self.state)[0].seat, order, dice)
        return happened

    def refused(self, line):
        with pytest.raises(Refusal) as refusal:
            self(line)
        return str(refusal.value)

    def referee(self, verb, faces="", **options):
        """Gives any order from the referee's seat."""
        return Happened(self._take(REFEREE, Order.of(verb, **options), TypedDice(faces)))

    def mark(self, who, amount, on, label="barricade"):
        marker = Marker(who=self.state.pick(who), called=who, label=label, amount=amount, on=on)
        self.state.markers += (marker,)

    def set(self, who, **fields):
        happened = Happened()
        for field, value in fields.items():
            happened += self._take(REFEREE, Order.of("set", who=who, field=field, value=value), TypedDice(""))
        return happened


class Table(Played):
    """The tabletop's ready forces, in the Anarchists' first turn."""

    rules = SidneyTabletop()

    def __init__(self):
        self.state, _ = self.rules.setup(self.rules.scenarios["tabletop"], TypedDice(""))


class Street(Played):
    """The siege's map, where 1 Gang has pistols, 2 Police rifles and 3 Guards marksman rifles.

    `F10:S` is a square and a facing.
    """

    rules = RULES

    def __init__(self, *units, turn="anarchists"):
        squares = [[word.partition(":") for word in unit.split()] for unit in units]
        musters = [
            {"name": name, "class": kind, "weapon": weapon, "figures": len(figures)}
            for (name, kind, weapon), figures in zip(KINDS, squares, strict=False)
        ]
        starts = {m["name"]: " ".join(s[0] for s in unit) for m, unit in zip(musters, squares, strict=True)}
        self.state, _ = RULES.setup(revised(SIEGE, units=musters, deployment=starts), TypedDice(""))
        for unit, figures in zip(self.state.units, squares, strict=True):
            for figure, (_, _, facing) in zip(unit.figures, figures, strict=True):
                self.state.facings[figure.id] = facing or self.state.facings[figure.id]
        self.state.deploying = []
        if turn != "anarchists":
            self("done")

    def at(self, who):
        figures = self.state.on_table(self.state.pick(who))
        return " ".join(spot_name(self.state.spots[figure.id]) for figure in figures)

    def fates(self, who):
        return [figure.fate for figure in self.state.figures(self.state.pick(who))]

    @property
    def shots(self):
        return [(fired.firer, fired.target) for event in self.events for fired in getattr(event, "shots", ())]
