"""The working of Sidney Street's odds."""

from collections.abc import Iterator

from reports.card import Line, Strong
from reports.sidney.wording import morale_working, to_hit_working
from reports.wording.dispatch import explain
from rules.sidney import firing, morale
from rules.sidney.questions import FireQuestion, MoraleQuestion


@explain.register
def _fire(question: FireQuestion) -> Iterator[Line]:
    shot, tables = question.shot, question.tables
    check = firing.to_hit(shot, tables)
    yield Strong("Sidney Street: one figure's shot")
    yield to_hit_working(shot, firing.band_name(shot, tables), check.modifiers, check.needs)


@explain.register
def _morale(question: MoraleQuestion) -> Iterator[Line]:
    check = morale.to_pass_when_called(question.test)
    yield Strong("Sidney Street: a morale test")
    yield morale_working(question.test, check.modifiers, check.needs)
