"""Moves as players report them, and routers."""

from collections.abc import Iterator
from functools import partial

from rules.events import Event
from rules.refusal import Refusal
from rules.sidney import burning, turns
from rules.sidney.events import Answer, Answered, Moved, Reminder, TableRule
from rules.sidney.morale import Markers
from rules.sidney.state import Fate, Figure, ids_of
from rules.sidney.tabletop.actions import WAYS, Leave, Move
from rules.sidney.tabletop.state import Tabletop
from rules.sidney.volleys import able, check_may_move
from rules.text.names import runs
from rules.text.spans import Command


def _check(table: Tabletop, to: str | None, figure: Figure) -> None:
    check_may_move(table, figure)
    if to == "down" and figure.floor == 1:
        raise Refusal(f"{figure.id} is on the ground floor already.")
    if figure.floor > 1 and to not in (None, "up", "down", figure.building):
        raise Refusal(f"{figure.id} is on floor {figure.floor}. Each floor takes a move: use to:down first.")
    if to and to not in WAYS:
        burning.check_may_enter(table, figure, to)
    if to == "off" and not table.unit(figure.id).routing:
        turns.check_may_escape(table)


def movers(table: Tabletop, action: Move) -> list[Figure]:
    return able(table.on_table(action.who), partial(_check, table, action.to))


def move(table: Tabletop, action: Move) -> Iterator[Event]:
    figures = movers(table, action)
    stayed = runs({figure.id for figure in table.on_table(action.who)} - {figure.id for figure in figures})
    table.state_cover(figures, action.cover)
    for unit, part in table.by_unit(figures):
        if unit.id in table.routers_to_ask:
            table.routers_to_ask.remove(unit.id)
        if action.to == "off":
            yield turns.leave(table, part, Fate.FLED if unit.routing else Fate.ESCAPED)
            continue
        for figure in part:
            _step(figure, action.to)
        who = table.called(part)
        yield Moved(
            who=who, ids=ids_of(part), inches=unit.kind.move, to=action.to, cover=table.cover_of(unit), stayed=stayed
        )
        stayed = ""
        if unit.markers:
            yield Reminder(rule=TableRule[unit.markers.name], who=unit.name, ids=ids_of(part))


def _step(figure: Figure, to: str | None) -> None:
    figure.moved = True
    if to in ("up", "down"):
        figure.floor += 1 if to == "up" else -1
    elif to:
        figure.building = None if to == "outside" else to


def leave(table: Tabletop, action: Leave) -> Iterator[Event]:
    figures = table.on_table(action.who)
    if action.fate is Fate.FLED and not all(table.unit(figure.id).routing for figure in figures):
        raise Refusal("Only routers run off the table. Anarchists escape with ", Command("move", "to:off"), ".")
    yield turns.leave(table, figures, action.fate)


def still_running(table: Tabletop, unit_id: str) -> Iterator[Event]:
    unit = table.unit(unit_id)
    if unit_id not in table.routers_to_ask:
        raise Refusal(f"Nobody is asking whether {unit.name} is still running.")
    table.routers_to_ask.remove(unit_id)
    yield Answered(answer=Answer.STILL_RUNNING, who=unit.name, ids=ids_of(unit.standing))


def unretired(table: Tabletop) -> Iterator[Event]:
    """At the turn's end, the retiring figures who could have moved and did not."""
    for unit in table.units_of(table.side):
        idle = [f for f in unit.standing if not f.moved and (unit.kind.moves_and_fires or not f.fired)]
        if unit.markers is Markers.RETIRING and idle:
            yield Reminder(rule=TableRule.MUST_RETIRE, ids=ids_of(idle), who=table.called(idle))
