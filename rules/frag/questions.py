"""Frag's quick ruling."""

from fractions import Fraction
from typing import Self

from rules import rulings
from rules.dice.throws import Dice
from rules.events import Event
from rules.forms import Form, Option
from rules.frag import firing
from rules.frag.cards import HEAD_SHOT, Cards, house_cards
from rules.frag.events import Attacked
from rules.frag.firing import Shot
from rules.model import Frozen
from rules.orders import Order
from rules.questions import ASKER, Hope, Question
from rules.text.names import match
from rules.text.numbers import spaces, whole, yes_or_no


def _weapon_names(own: Frozen | None) -> tuple[str, ...]:
    cards = own if isinstance(own, Cards) else house_cards()
    return cards.pistol.name, *(card.name for card in cards.weapons), HEAD_SHOT


class FireQuestion(Question):
    game = "frag"
    form = Form(
        "fire",
        "One attack",
        (
            Option("accuracy", "The attacker's Accuracy", int, required=True),
            Option("range", "In squares", required=True),
            Option("weapon", "The weapon, or head shot", required=True, from_tables=_weapon_names),
            Option("health", "The target's Health now", int, required=True),
            Option("armour", "Whether the target has armour", bool),
            *rulings.ODDS_OPTIONS,
        ),
    )
    shot: Shot
    your_tables: bool = False

    @classmethod
    def read(cls, order: Order, tables: Cards | None = None) -> Self:
        deck = tables or house_cards()
        cards = (deck.pistol, *deck.weapons)
        ways = [(card.name, (card, False)) for card in cards]
        ways += [(HEAD_SHOT, (card, True)) for card in cards if card.head_shot]
        weapon, head_shot = match(order.need("weapon", "pistol"), ways, "weapon")
        armour = order.get("armour") or "0"
        stated = rulings.stated_in(order)
        shot = Shot(
            accuracy=whole(order.need("accuracy", "2"), "Accuracy", 1, 20),
            range=spaces(order.need("range", "7"), "squares"),
            weapon=weapon,
            head_shot=head_shot,
            health=whole(order.need("health", "2"), "Health", 1, 20),
            armour=whole(armour, "Armour", 0, 9) if armour[-1].isdigit() else int(yes_or_no(armour)),
            modifiers=tuple(rulings.as_modifiers([stated] if stated else [])),
        )
        return cls(shot=shot, your_tables=deck.is_yours(weapon))

    @property
    def values(self) -> tuple[object, ...]:
        shot = self.shot
        weapon = HEAD_SHOT if shot.head_shot else shot.weapon.name
        amount, why = None, None
        for modifier in shot.modifiers:
            amount = modifier.amount
            why = None if modifier.reason == rulings.NO_REASON else modifier.reason
        return shot.accuracy, shot.range, weapon, shot.health, shot.armour, amount, why

    @property
    def hope(self) -> Hope:
        return Hope((str(self.shot.health),), "frag")

    def odds(self) -> dict[str, Fraction]:
        return firing.odds(self.shot)

    def roll(self, dice: Dice) -> Event:
        roll, damage = firing.fire(self.shot, dice, ASKER, ASKER)
        return Attacked(
            attacker="A fighter",
            target="another",
            shot=self.shot,
            roll=roll,
            damage=damage,
            your_tables=self.your_tables,
        )
