"""Sidney Street's quick rulings."""

from fractions import Fraction
from typing import Self

from rules.dice.rolls import Roll
from rules.dice.throws import Dice
from rules.events import Event
from rules.facts import Wording
from rules.forms import Form, Option
from rules.orders import Order
from rules.questions import ASKER, Hope, Question
from rules.rulings import NO_REASON, ODDS_OPTIONS, Ruling, stated_in
from rules.sidney.firing import Cover, Shot, Tables, Weapon, band_name, printed_tables, to_hit
from rules.sidney.morale import MoraleTest, to_pass_when_called
from rules.text.numbers import distance, whole, yes_or_no


class ShotRuled(Event, kind="sidney.shot_ruled"):
    shot: Shot
    band: Wording
    roll: Roll


class MoraleRuled(Event, kind="sidney.morale_ruled"):
    test: MoraleTest
    roll: Roll


def _cover(typed: str | None) -> Cover:
    """Reads cover where only being in it matters, so that yes and no will do too."""
    flags = {"yes": Cover.HARD, "true": Cover.HARD, "no": Cover.NONE, "false": Cover.NONE}
    return flags.get((typed or "no").lower()) or Cover.read(typed or "")


def _rulings(order: Order) -> tuple[Ruling, ...]:
    stated = stated_in(order)
    return (stated,) if stated else ()


def _as_typed(rulings: tuple[Ruling, ...]) -> tuple[int | None, str | None]:
    """Gives the values of a question's `modifier` and `why`."""
    if not rulings:
        return None, None
    [ruling] = rulings
    return ruling.amount, None if ruling.why == NO_REASON else ruling.why


class FireQuestion(Question):
    game = "sidney"
    form = Form(
        "fire",
        "One figure's shot",
        (
            Option("weapon", "The weapon", required=True, values=tuple(Weapon)),
            Option("range", "In inches", required=True),
            Option("cover", "The target's cover", values=tuple(Cover)),
            Option("own_cover", "The firer's cover", values=tuple(Cover)),
            Option("suppressed", "Whether the firer's unit has a marker", bool),
            *ODDS_OPTIONS,
        ),
    )
    shot: Shot
    tables: Tables

    @classmethod
    def read(cls, order: Order, tables: Tables | None = None) -> Self:
        shot = Shot(
            weapon=Weapon.read(order.need("weapon", "rifle")),
            range=distance(order.need("range", "8")),
            cover=Cover.read(order.get("cover") or "none"),
            from_hard_cover=_cover(order.get("own_cover")).hard,
            suppressed=yes_or_no(order.get("suppressed") or "no"),
            rulings=_rulings(order),
        )
        return cls(shot=shot, tables=tables or printed_tables())

    @property
    def values(self) -> tuple[object, ...]:
        shot = self.shot
        return shot.weapon, shot.range, shot.cover, shot.from_hard_cover, shot.suppressed, *_as_typed(shot.rulings)

    @property
    def hope(self) -> Hope:
        return Hope(("hit",), "hit")

    def odds(self) -> dict[str, Fraction]:
        return to_hit(self.shot, self.tables).odds()

    def roll(self, dice: Dice) -> Event:
        roll = to_hit(self.shot, self.tables).roll(dice, ASKER)
        return ShotRuled(shot=self.shot, band=band_name(self.shot, self.tables), roll=roll)


class MoraleQuestion(Question):
    game = "sidney"
    form = Form(
        "morale",
        "A unit's morale test",
        (
            Option("left", "Figures left", int, required=True),
            Option("of", "Figures at the start", int, required=True),
            Option("cover", "The unit's cover", values=tuple(Cover)),
            Option("retiring", "Whether it has 2 markers", bool),
            *ODDS_OPTIONS,
        ),
    )
    test: MoraleTest

    @classmethod
    def read(cls, order: Order, tables: Tables | None = None) -> Self:
        of = whole(order.need("of", "6"), "of", 1, 999)
        test = MoraleTest(
            left=whole(order.need("left", "2"), "left", 1, of),
            of=of,
            in_cover=_cover(order.get("cover")).steadies,
            retiring=yes_or_no(order.get("retiring") or "no"),
            rulings=_rulings(order),
        )
        return cls(test=test)

    @property
    def values(self) -> tuple[object, ...]:
        test = self.test
        return test.left, test.of, test.in_cover, test.retiring, *_as_typed(test.rulings)

    @property
    def hope(self) -> Hope:
        return Hope(("pass",), "pass")

    def odds(self) -> dict[str, Fraction]:
        return to_pass_when_called(self.test).odds()

    def roll(self, dice: Dice) -> Event:
        return MoraleRuled(test=self.test, roll=to_pass_when_called(self.test).roll(dice, ASKER))
