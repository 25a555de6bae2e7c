"""A referee's corrections on the board.

He may yet take a seat. A correction is posted but a refusal is not, so no refusal may depend on a hidden man.
"""

from collections.abc import Iterator

from rules.events import Corrected, Event
from rules.grids.cells import Cell, name
from rules.protocol import Correct
from rules.refusal import Refusal
from rules.sniper import turns
from rules.sniper.board import fog
from rules.sniper.board.actions import read_facing
from rules.sniper.board.state import State
from rules.sniper.men import Man
from rules.text.names import runs

FIELDS = (*turns.FIELDS, "position", "facing")


def correct(state: State, action: Correct) -> Iterator[Event]:
    if action.field in ("turn limit", "broken"):
        yield turns.correct(state, action)
        return
    men = state.men(state.pick(action.who))
    fallen, who = [man for man in men if not man.able], runs(man.id for man in men)
    if action.field == "facing":
        state.facings |= dict.fromkeys((man.id for man in men), read_facing(action.value))
        yield Corrected(who=who, ids=tuple(man.id for man in men), field=action.field, value=action.value)
    elif action.field == "position":
        if len(men) > 1:
            raise Refusal(f"Name one man, such as {men[0].id}.")
        _place(state, men[0], _read_hex(state, men[0], action.value))
        yield Corrected(
            who=who, ids=tuple(man.id for man in men), field=action.field, value=name(state.hexes[men[0].id])
        )
    else:
        yield turns.correct(state, action, hidden=state.hexes.keys() - state.in_sight)
    for man in men:
        state.plots.pop(man.id, None)
        if not man.able:
            state.sightings[man.id] = fog.sighting(state, man, state.round)
        elif man in fallen:
            _place(state, man, state.hexes[man.id])
    yield from fog.look(state)
    yield from turns.wiped_out(state)


def _read_hex(state: State, man: Man, typed: str) -> Cell:
    cell = state.town.read(typed)
    if cell in state.town.walls:
        raise Refusal(f"{name(cell)} is a wall.")
    if there := [other for other in state.in_sight if other != man.id and state.hexes[other] == cell]:
        raise Refusal(f"{there[0]} is at {name(cell)}. Name an empty hex.")
    return cell


def _place(state: State, man: Man, cell: Cell) -> None:
    """Or as near as there is room. Both sides learn where."""
    taken = {state.hexes[other.id] for squad in state.squads for other in squad.able if other is not man}
    free = (other for other in state.town.around(cell) if other not in taken)
    state.hexes[man.id] = next(free, state.hexes[man.id])
    state.sightings[man.id] = fog.sighting(state, man, state.round)
