"""Sniper!'s quick rulings."""

from fractions import Fraction
from typing import Self

from rules.dice.throws import Dice
from rules.events import Event
from rules.forms import Form, Option
from rules.model import Frozen
from rules.orders import Order
from rules.questions import ASKER, Hope, Question
from rules.refusal import Refusal
from rules.rulings import NO_REASON, ODDS_OPTIONS, Ruling, stated_in
from rules.sniper import firing, melee
from rules.sniper.defences import Cover, Defence, read_cover
from rules.sniper.events import BlowStruck, ShotFired
from rules.sniper.firing import Shot
from rules.sniper.harm import Harm
from rules.sniper.melee import Blow
from rules.sniper.tables import Tables, Weapon, house_tables
from rules.text.names import match, match_word
from rules.text.numbers import spaces, yes_or_no

FIRERS = ("standing", "prone", "wounded")


def _stated(order: Order) -> tuple[Ruling, ...]:
    ruling = stated_in(order)
    return (ruling,) if ruling else ()


def _values_of(stated: tuple[Ruling, ...]) -> tuple[object, object]:
    """Gives the values of the options that state a ruling."""
    if not stated:
        return None, None
    return stated[0].amount, None if stated[0].why == NO_REASON else stated[0].why


def _covers(tables: Frozen | None) -> list[Cover]:
    return tables.covers if isinstance(tables, Tables) else list(Defence)


class FireQuestion(Question):
    game = "sniper"
    form = Form(
        "fire",
        "One man's shot",
        (
            Option("weapon", "The weapon class", required=True, values=tuple(Weapon)),
            Option("range", "In hexes", required=True),
            Option("cover", "The target's best defence", values=tuple(Defence), from_tables=_covers),
            Option("firer", "It limits a pistol's reach", values=FIRERS),
            *ODDS_OPTIONS,
        ),
    )
    shot: Shot
    tables: Tables
    rulings: tuple[Ruling, ...] = ()

    @classmethod
    def read(cls, order: Order, tables: Tables | None = None) -> Self:
        tables = tables or house_tables()
        firer = match_word(order.get("firer") or "standing", FIRERS, "kind of firer")
        shot = Shot(
            weapon=Weapon.read(order.need("weapon", "rifle")),
            range=spaces(order.need("range", "10"), "hexes"),
            defence=read_cover(order.get("cover") or "open", tables.defence),
            prone=firer == "prone",
            wounded=firer == "wounded",
        )
        return cls(shot=shot, tables=tables, rulings=_stated(order))

    @property
    def values(self) -> tuple[object, ...]:
        shot = self.shot
        posture = "prone" if shot.prone else "standing"
        return shot.weapon, shot.range, shot.defence, "wounded" if shot.wounded else posture, *_values_of(self.rulings)

    @property
    def hope(self) -> Hope:
        return Hope((Harm.INCAPACITATED, Harm.KILLED), "put him out of the fight")

    def odds(self) -> dict[str, Fraction]:
        return firing.odds(self.shot, self.tables, self.rulings)

    def roll(self, dice: Dice) -> Event:
        return ShotFired(
            firer="A man", target="another", fired=firing.fire(self.shot, self.tables, dice, ASKER, self.rulings)
        )


class MeleeQuestion(Question):
    game = "sniper"
    form = Form(
        "melee",
        "One blow in hand-to-hand",
        (
            Option("weapon", "A weapon class, tool or unarmed", required=True, values=(*Weapon, "tool", "unarmed")),
            Option("bayonet", "Fixed to a rifle, or in an unarmed hand", bool),
            *ODDS_OPTIONS,
        ),
    )
    blow: Blow
    tables: Tables
    rulings: tuple[Ruling, ...] = ()

    @classmethod
    def read(cls, order: Order, tables: Tables | None = None) -> Self:
        blows = [(name, Blow(weapon=weapon)) for name, weapon in Weapon.spellings()]
        blows += [(name, Blow(tool=True)) for name in ("tool", "entrenching tool")]
        blows += [(name, Blow()) for name in ("unarmed", "none")]
        blow = match(order.need("weapon", "rifle"), blows, "weapon")
        blade = yes_or_no(order.get("bayonet") or "no")
        if blade and (blow.tool or blow.weapon not in (Weapon.R, None)):
            raise Refusal("Only a rifle mounts a bayonet, and only an unarmed man holds one. A pistol counts as one.")
        question = cls(blow=blow.but(blade=blade), tables=tables or house_tables(), rulings=_stated(order))
        melee.check(question.blow, question.tables, question.rulings)
        return question

    @property
    def values(self) -> tuple[object, ...]:
        improvised = "tool" if self.blow.tool else "unarmed"
        return self.blow.weapon or improvised, self.blow.blade, *_values_of(self.rulings)

    @property
    def hope(self) -> Hope:
        return Hope((Harm.INCAPACITATED, Harm.KILLED), "put him out of the fight")

    def odds(self) -> dict[str, Fraction]:
        return melee.odds(self.blow, self.tables, self.rulings)

    def roll(self, dice: Dice) -> Event:
        return BlowStruck(
            attacker="A man", target="another", struck=melee.strike(self.blow, self.tables, dice, ASKER, self.rulings)
        )
