"""A referee's corrections on the board.

He may yet take a seat. A correction is posted but a refusal is not, so no refusal may depend on a hidden man.
"""

from collections.abc import Iterator

from rules.events import Corrected, Event
from rules.grids.cells import Cell, name
from rules.protocol import Correct
from rules.refusal import Refusal
from rules.sniper import corrections, turns
from rules.sniper.board import deployment, fog
from rules.sniper.board.actions import read_facing
from rules.sniper.board.state import State
from rules.sniper.men import Man
from rules.text.names import runs

FIELDS = (*corrections.FIELDS, "position", "facing")


def correct(state: State, action: Correct) -> Iterator[Event]:
    """Makes a correction, cancels the plots of the men that it changes, and looks again at who sees whom."""
    if action.field in ("turn limit", "broken"):
        yield corrections.correct(state, action)
        return
    deployment.check_closed(state)
    ids = state.pick(action.who)
    men = state.men(ids)
    were_down = [man.id for man in men if not man.able]
    if action.field == "facing":
        state.facings |= dict.fromkeys(ids, read_facing(action.value))
        yield Corrected(who=runs(ids), ids=ids, field=action.field, value=action.value)
    elif action.field == "position":
        if len(men) > 1:
            raise Refusal(f"Name one man, such as {men[0].id}.")
        [man] = men
        put(state, man, _read_hex(state, man, action.value))
        yield Corrected(who=man.id, ids=ids, field=action.field, value=name(state.hexes[man.id]))
    else:
        yield corrections.correct(state, action, hidden=state.hexes.keys() - state.in_sight)
    for man in men:
        state.plots.pop(man.id, None)
        state.shifted.pop(man.id, None)
        if not man.able:
            fog.note_sighting(state, man, state.round)
        elif man.id in were_down:  # another man may have taken his hex
            put(state, man, state.hexes[man.id])
    yield from fog.look(state)
    yield from turns.end_if_wiped_out(state)


def _read_hex(state: State, man: Man, typed: str) -> Cell:
    """Reads the hex to put a man in. Refuses a wall, or the hex of another man who is in sight."""
    cell = state.town.read(typed)
    if cell in state.town.walls:
        raise Refusal(f"{name(cell)} is a wall.")
    for other in state.in_sight:
        if other != man.id and state.hexes[other] == cell:
            raise Refusal(f"{other} is at {name(cell)}. Name an empty hex.")
    return cell


def put(state: State, man: Man, cell: Cell) -> None:
    """Puts a man in `cell`, or as near as there is room. Both sides learn where."""
    taken = {state.hexes[other.id] for other in state.everyone if other.able and other is not man}
    free = (near for near in state.town.around(cell) if near not in taken)
    state.hexes[man.id] = next(free, state.hexes[man.id])
    fog.note_sighting(state, man, state.round)
