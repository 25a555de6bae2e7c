"""A game in either mode at the level of its rules, with a referee."""

import pytest

from referee.game import steps
from referee.game.steps import Step
from reports.card import plain
from reports.wording.dispatch import told
from rules.events import Event
from rules.orders import Order
from rules.protocol import REFEREE
from rules.refusal import Refusal
from rules.rulings import Marker
from rules.scenario import revised
from rules.sniper.tabletop.ruleset import SniperTabletop
from rules.text.orders import parse
from tests.rules.sniper import towns


class Faces(towns.Script):
    """A script for open dice too."""

    def throw(self, purpose, count=1, sides=6, *, sealed=False):
        return super().throw(purpose, count, sides, sealed=True)


class Game:
    def __init__(self, rules, state):
        self.rules, self.state, self.events = rules, state, []

    def __getitem__(self, who):
        return self.state.man(who)

    def give(self, seat, orders, **throws):
        """Gives an order or some lines, and then the words of all that they led to."""
        dice, self.events = Faces(**throws), []
        for order in [orders] if isinstance(orders, Order) else parse(orders):
            self.state, events, self.action = steps.take(self.rules, self.state, Step(seat=seat, order=order), dice)
            self.events += events
        assert self.rules.state_type.model_validate_json(self.state.model_dump_json()) == self.state
        assert [Event.load(event.stored()) for event in self.events] == self.events
        return "\n".join(map(plain, told(self.events)))

    def referee(self, verb, /, **options):
        return self.give(REFEREE, Order.of(verb, **options))

    def turn(self, red="", blue="", **throws):
        self.give("red", f"{red}; done")
        return self.give("blue", f"{blue}; done", **throws)

    def refused(self, seat, orders):
        with pytest.raises(Refusal) as refusal:
            self.give(seat, orders)
        return str(refusal.value)

    def mark(self, who, label, amount, on):
        self.state.markers += (Marker(who=(who,), called=who, label=label, amount=amount, on=on),)

    def view(self, viewer):
        return self.rules.view(self.state, viewer)

    def chance(self, seat, line):
        [order] = parse(line)
        return self.rules.chance(
            self.view(seat), seat, steps.read(self.rules, self.state, Step(seat=seat, order=order))
        )


def on_the_tabletop(version=2, **switches):
    """Gives the built-in game, in which 1a-c and 2a-c have rifles."""
    rules = SniperTabletop().as_of(version)
    return Game(rules, rules.setup(revised(rules.scenarios["tabletop"], **switches), Faces())[0])


def on_the_board(drawing=towns.STREET, red="A1, A2, A3", blue="F1, F2, F3", **options):
    return Game(towns.RULES, towns.Table(drawing, red, blue, **options).state)
