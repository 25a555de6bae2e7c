"""The working of Frag's odds."""

from collections.abc import Iterator

from reports.card import Line, Strong
from reports.frag.wording import to_hit_working
from reports.wording.dispatch import explain
from rules.frag import firing
from rules.frag.cards import dice_counted
from rules.frag.questions import FireQuestion


@explain.register
def _fire(question: FireQuestion) -> Iterator[Line]:
    shot = question.shot
    damage, defence = dice_counted(shot.damage_dice), dice_counted(shot.health + shot.armour)
    yield Strong("Frag: Health lost to one attack")
    yield to_hit_working(shot, firing.to_hit(shot).needs)
    yield f"Then {damage} of damage ÷ {defence} of defence, rounded down."
