"""The facts in some events, for tests of rules to assert."""

from rules.events import GameWon
from rules.sidney.events import MoraleCalled, shots_in


class Happened(list):
    """The events of one or more orders."""

    def of(self, kind):
        return [event for event in self if isinstance(event, kind)]

    def one(self, kind):
        [event] = self.of(kind)
        return event

    @property
    def shots(self):
        return [fired for event in self for fired in shots_in(event)]

    @property
    def shot(self):
        [fired] = self.shots
        return fired

    @property
    def firers(self):
        return [fired.firer for fired in self.shots]

    @property
    def targets(self):
        return [fired.target for fired in self.shots]

    @property
    def hit(self):
        """The figures who were hit."""
        return [fired.target for fired in self.shots if fired.roll.succeeded]

    @property
    def losses(self):
        return [losses for event in self for losses in getattr(event, "losses", ())]

    @property
    def tests(self):
        """The morale tests, whether called for or caused by losses."""
        called = [event.tested for event in self.of(MoraleCalled)]
        return called + [tested for losses in self.losses for tested in losses.tests]

    @property
    def ending(self):
        """The winners and the result's code, or None if the game goes on."""
        for event in self.of(GameWon):
            return (*event.result.winners, event.result.code)
        return None


def modifiers(made):
    """Gives the amounts that were added to the die of a shot or a test."""
    return [modifier.amount for modifier in made.roll.modifiers]


def working(fired):
    return fired.shot.weapon, fired.range_band, modifiers(fired), fired.roll.needs


def ids(unit, letters):
    """Gives `("2a", "2b")` for `ids(2, "ab")`."""
    return tuple(f"{unit}{letter}" for letter in letters)
