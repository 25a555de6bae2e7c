"""The working of Sniper!'s odds."""

from collections.abc import Iterator

from reports.card import Line, Strong
from reports.sniper.wording import blow_modifiers, column_working, needs_working, results_working, strength_working
from reports.wording.dispatch import explain
from rules.sniper import firing, melee
from rules.sniper.columns import Column
from rules.sniper.questions import FireQuestion, MeleeQuestion


@explain.register
def _fire(question: FireQuestion) -> Iterator[Line]:
    shot, tables = question.shot, question.tables
    strength = tables.strength_at(shot.weapon, shot.range)
    yield Strong("Sniper!: one man's shot")
    check = firing.to_hit(shot, tables, question.rulings)
    if isinstance(check, Column):
        roll = results_working(check.results.roll, check.heading, check.modifiers)
    else:
        roll = needs_working(check.needs, check.modifiers)
    yours = firing.uses_your_tables(shot, tables)
    yield f"{strength_working(shot, strength, tables.defence[shot.defence], yours)} {roll}"


@explain.register
def _melee(question: MeleeQuestion) -> Iterator[Line]:
    added = list(melee.modifiers(question.blow, question.rulings))
    yours = question.tables.is_yours("melee", question.blow.column)
    parts = [column_working(question.blow, yours), blow_modifiers(question.blow, added)]
    yield Strong("Sniper!: one blow")
    yield ", ".join(part for part in parts if part) + "."
