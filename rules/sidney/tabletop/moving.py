"""Moves as players report them, and routers."""

from collections.abc import Iterator
from functools import partial

from rules.events import Event
from rules.refusal import Refusal, allowed
from rules.sidney import burning, turns
from rules.sidney.events import Answer, Answered, Moved, Reminder, TableRule
from rules.sidney.morale import Markers
from rules.sidney.state import Fate, Figure, ids_of, named_in
from rules.sidney.tabletop.actions import WAYS, Leave, Move
from rules.sidney.tabletop.state import Tabletop
from rules.sidney.volleys import able, check_may_move
from rules.text.names import runs
from rules.text.spans import Command

_RULE_FOR_MOVING = {
    Markers.SUPPRESSED: TableRule.SUPPRESSED,
    Markers.RETIRING: TableRule.RETIRING,
    Markers.ROUTING: TableRule.ROUTING,
}


def _check_may_go(table: Tabletop, to: str | None, figure: Figure) -> None:
    check_may_move(table, figure)
    if to == "down" and figure.floor == 1:
        raise Refusal(f"{figure.label} is on the ground floor already.")
    if figure.floor > 1 and to not in (None, "up", "down", figure.building):
        raise Refusal(f"{figure.label} is on floor {figure.floor}. Each floor takes a move: use to:down first.")
    if to and to not in WAYS:
        burning.check_may_enter(table, figure, to)
    if to == "off" and not table.unit(figure.id).routing:
        turns.check_may_escape(table)


def can_go(table: Tabletop, figures: list[Figure], to: str | None) -> bool:
    """Says whether any of the figures can make the move."""
    return any(allowed(_check_may_go, table, to, figure) for figure in figures)


def _movers(table: Tabletop, action: Move) -> list[Figure]:
    """Gives those of the figures ordered who can make the move. Refuses if none can."""
    return able(table.on_table(action.who), partial(_check_may_go, table, action.to))


def move(table: Tabletop, action: Move) -> Iterator[Event]:
    """Notes a move that was made on the table, unit by unit."""
    figures = _movers(table, action)
    ordered = table.on_table(action.who)
    stayed = runs(set(ids_of(ordered)) - set(ids_of(figures)))
    table.note_cover(figures, action.cover)
    for unit, part in table.by_unit(figures):
        if unit.id in table.routers_to_ask:
            table.routers_to_ask.remove(unit.id)
        if action.to == "off":
            yield turns.leave(table, part, Fate.FLED if unit.routing else Fate.ESCAPED)
            continue
        for figure in part:
            _step(figure, action.to)
        yield Moved(
            who=table.called(part),
            ids=ids_of(part),
            inches=unit.kind.move,
            to=action.to,
            cover=table.common_cover(part),
            stayed=stayed,
            named=named_in(ordered) if stayed else (),
        )
        stayed = ""  # they are named only once
        if unit.markers:
            yield Reminder(rule=_RULE_FOR_MOVING[unit.markers], who=unit.name, ids=ids_of(part))


def _step(figure: Figure, to: str | None) -> None:
    figure.moved = True
    if to == "up":
        figure.floor += 1
    elif to == "down":
        figure.floor -= 1
    elif to == "outside":
        figure.building = None
    elif to:
        figure.building = to


def leave(table: Tabletop, action: Leave) -> Iterator[Event]:
    """Takes off figures who surrender, or routers who ran off the table."""
    figures = table.on_table(action.who)
    if action.fate is Fate.FLED and not all(table.unit(figure.id).routing for figure in figures):
        raise Refusal("Only routers run off the table. Anarchists escape with ", Command("move", "to:off"), ".")
    yield turns.leave(table, figures, action.fate)


def still_running(table: Tabletop, unit_id: str) -> Iterator[Event]:
    """Closes the question of a routing unit for this turn."""
    unit = table.unit(unit_id)
    if unit_id not in table.routers_to_ask:
        raise Refusal(f"Nobody is asking what became of {unit.name}.")
    table.routers_to_ask.remove(unit_id)
    yield Answered(answer=Answer.STILL_RUNNING, who=unit.name, ids=ids_of(unit.standing))


def remind_to_retire(table: Tabletop) -> Iterator[Event]:
    """Names, as the turn ends, the retiring figures who could have moved and did not."""
    for unit in table.units_of(table.side):
        if unit.markers is not Markers.RETIRING:
            continue
        if idle := [figure for figure in unit.standing if allowed(check_may_move, table, figure)]:
            yield Reminder(rule=TableRule.MUST_RETIRE, who=table.called(idle), ids=ids_of(idle))
