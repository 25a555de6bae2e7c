"""Frag's quick ruling."""

from fractions import Fraction
from typing import Self

from rules.dice.throws import Dice
from rules.events import Event
from rules.frag import firing
from rules.frag.cards import HEAD_SHOT, house_cards
from rules.frag.events import Attacked
from rules.frag.firing import Shot
from rules.orders import Order
from rules.questions import ASKER, Question
from rules.text.names import match
from rules.text.numbers import spaces, whole, yes_or_no


def weapon_names() -> list[str]:
    return [*(card.name for card in (house_cards().pistol, *house_cards().weapons)), HEAD_SHOT]


class FireQuestion(Question):
    topic = "frag fire"
    options = ("accuracy", "range", "weapon", "health", "armour")
    shot: Shot

    @classmethod
    def read(cls, order: Order) -> Self:
        cards = (house_cards().pistol, *house_cards().weapons)
        ways = [(card.name, (card, False)) for card in cards] + [(HEAD_SHOT, (c, True)) for c in cards if c.head_shot]
        weapon, head_shot = match(order.need("weapon", "pistol"), ways, "weapon")
        armour = order.get("armour") or "0"
        shot = Shot(
            accuracy=whole(order.need("accuracy", "2"), "Accuracy", 1, 20),
            range=spaces(order.need("range", "7"), "squares"),
            weapon=weapon,
            head_shot=head_shot,
            health=whole(order.need("health", "2"), "Health", 1, 20),
            armour=whole(armour, "Armour", 0, 9) if armour[-1].isdigit() else int(yes_or_no(armour)),
        )
        return cls(shot=shot)

    @property
    def values(self) -> tuple[object, ...]:
        shot = self.shot
        return shot.accuracy, shot.range, HEAD_SHOT if shot.head_shot else shot.weapon.name, shot.health, shot.armour

    def odds(self) -> dict[str, Fraction]:
        return firing.odds(self.shot)

    def roll(self, dice: Dice) -> Event:
        roll, damage = firing.fire(self.shot, dice, ASKER, ASKER)
        return Attacked(attacker="A fighter", target="another", shot=self.shot, roll=roll, damage=damage)
