"""The moves that Umpire makes for units that are retiring or routing."""

from collections.abc import Iterator

from rules.events import Event
from rules.refusal import allowed
from rules.sidney import turns
from rules.sidney.board.moving import marched, settle, trace
from rules.sidney.board.reach import Reach
from rules.sidney.board.state import Board
from rules.sidney.board.strides import Stride
from rules.sidney.events import March
from rules.sidney.morale import Markers
from rules.sidney.state import Fate, Unit
from rules.sidney.volleys import check_may_move


def fall_back(board: Board, markers: Markers) -> Iterator[Event]:
    """Moves the side's routers as its turn begins, or those retiring who have not moved as it ends."""
    for unit in board.units_of(board.side):
        if unit.markers is markers:
            yield from _move_away(board, unit)


def _move_away(board: Board, unit: Unit) -> Iterator[Event]:
    """Moves each figure as far from the enemy as he can go. A router may run off the table, or be cornered."""
    enemies = board.held_by(board.side.enemy)
    strides = []
    fled = []
    cornered = []
    for figure in unit.standing:
        if not allowed(check_may_move, board, figure):
            continue
        reach = Reach(board, figure, enemies)
        spot = reach.furthest_from_the_enemy(board.occupied)
        figure.moved = True
        if unit.routing and reach.is_further_off_the_table(spot or reach.start):
            fled.append(figure)
        elif spot:
            stride = Stride(figure, spot, arrived=True)
            trace(board, [stride])
            settle(board, [stride], enemies)
            strides.append(stride)
        elif unit.routing and enemies:
            cornered.append(figure)
    if strides:
        yield marched(board, strides, March.ROUTED if unit.routing else March.RETIRED)
    if fled:
        yield turns.leave(board, fled, Fate.FLED)
    if cornered:
        yield turns.leave(board, cornered, Fate.CAPTURED)
