"""The working of Sniper!'s odds."""

from collections.abc import Iterator

from reports.card import Line, Strong
from reports.sniper.wording import column_working, to_hit_working
from reports.wording.dispatch import explain, working
from rules.sniper import firing, melee
from rules.sniper.questions import FireQuestion, MeleeQuestion


@explain.register
def _fire(question: FireQuestion) -> Iterator[Line]:
    shot, tables = question.shot, question.tables
    strength = tables.strength_at(shot.weapon, shot.range)
    yield Strong("Sniper!: one man's shot")
    yield to_hit_working(shot, strength, tables.defence[shot.defence], firing.to_hit(shot, tables).needs)


@explain.register
def _melee(question: MeleeQuestion) -> Iterator[Line]:
    parts = [column_working(question.blow), working(melee.modifiers(question.blow))]
    yield Strong("Sniper!: one blow")
    yield ", ".join(part for part in parts if part) + "."
