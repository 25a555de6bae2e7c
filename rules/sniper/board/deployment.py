"""Putting men on the board: where the scenario says, or in secret within their side's zone."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from rules.dice.throws import Dice, faces_of
from rules.grids import hexes
from rules.grids.cells import Cell, name
from rules.refusal import Refusal
from rules.sniper import missions
from rules.sniper.board import fog
from rules.sniper.board.actions import Clear, Move, Plotting
from rules.sniper.board.state import Board, Placing, State, View
from rules.sniper.events import SetDown
from rules.sniper.forces import Side
from rules.sniper.state import Squad
from rules.text.english import listed
from rules.text.spans import Command


def in_the_open(state: State) -> None:
    """Puts each man on or near his starting hex, facing the enemy. The scenario is no secret, so he is seen there."""
    for squad, muster in zip(state.squads, state.scenario.squads, strict=True):
        starts = state.scenario.starts(muster)
        around = {start: state.town.around(start) for start in starts}
        for man, start in zip(squad.men, cycle(starts), strict=False):
            taken = set(state.hexes.values())
            state.hexes[man.id] = next(cell for cell in around[start] if cell not in taken)
    for man in state.everyone:
        first_enemy = state.men_of(state.side_of(man).enemy)[0]
        state.facings[man.id] = hexes.towards(state.hexes[man.id], state.hexes[first_enemy.id])
        fog.note_sighting(state, man, turn=0)


def in_secret(state: State, dice: Dice) -> None:
    """Opens the set-up, with every man scattered in his zone.

    The scenario's own hexes would give away whoever is left alone. The dice fall now and for everyone, so that not
    even their number depends on the set-up.
    """
    state.setting_up = True
    for squad in state.squads:
        state.scattered |= _scatter(state, squad, dice)
    for side in Side:
        arrange(state, side)


def _scatter(board: Board, squad: Squad, dice: Dice) -> dict[str, Cell]:
    zone = sorted(board.scenario.zone(squad.side))
    faces = faces_of(dice.throw("set-up", len(squad.men), len(zone), sealed=True))
    return {who: zone[face - 1] for who, face in zip(squad.man_ids, faces, strict=True)}


def arrange(board: Board, side: Side) -> None:
    """Stands a side's men where they were placed, and the rest as near as there is room to where the dice put them."""
    men = [man.id for man in board.men_of(side)]
    taken = {board.placed[who].at for who in men if who in board.placed}
    for who in men:
        if placing := board.placed.get(who):
            board.hexes[who], board.facings[who] = placing.at, placing.facing
            continue
        cell = board.scattered[who]
        if cell in taken:
            cell = next(_free_in_zone(board, side, cell, taken))
        taken.add(cell)
        board.hexes[who], board.facings[who] = cell, _facing_the_front(board, side, cell)


def _free_in_zone(board: Board, side: Side, near: Cell, taken: set[Cell]) -> Iterator[Cell]:
    zone = board.scenario.zone(side)
    return (cell for cell in board.town.around(near) if cell in zone and cell not in taken)


def _facing_the_front(board: Board, side: Side, cell: Cell) -> str:
    return hexes.towards(cell, board.scenario.home(side.enemy))


def placings_after(view: View, action: Plotting) -> dict[str, Placing]:
    """Gives all of a side's placings as an order would leave them. It has only the side's view, so tells no secret."""
    assert view.side
    kept = {who: placing for who, placing in view.placed.items() if who not in action.who}
    if isinstance(action, Clear):
        return kept
    if not isinstance(action, Move):
        raise Refusal("The men are still setting up. ", Command("move"), " sets them down in your zone.")
    men = missions.addressed(view.men(action.who))
    if action.waypoints:
        cells = _free_in_zone(view, view.side, _goal(view, view.side, action), {each.at for each in kept.values()})
    else:
        cells = (view.hexes[man.id] for man in men)
    for man, cell in zip(men, cells, strict=False):
        kept[man.id] = Placing(at=cell, facing=action.face or _facing_the_front(view, view.side, cell))
    return kept


def _goal(view: View, side: Side, action: Move) -> Cell:
    """Gives the hex to gather round. A place may lie outside the zone, and the men then get as near as they may."""
    goal, *further = action.waypoints
    if further:
        raise Refusal("A man is set down in one hex. Name just one.")
    if goal in view.town.walls:
        raise Refusal(f"{name(goal)} is a wall.")
    if not action.roughly and goal not in view.scenario.zone(side):
        raise Refusal(f"{name(goal)} is outside your zone, which is {listed(view.scenario.zones[side])}.")
    return goal


def previewed(view: View, action: Plotting) -> View:
    """Gives a side's view as it would be after an order of the set-up."""
    assert view.side
    changes = {"placed": placings_after(view, action), "hexes": dict(view.hexes), "facings": dict(view.facings)}
    after = view.model_copy(update=changes)
    arrange(after, view.side)
    return after


def set_down(state: State, side: Side, action: Plotting) -> None:
    """Carries out an order of the set-up."""
    placed = placings_after(fog.view(state, side), action)
    state.placed = {who: placing for who, placing in state.placed.items() if who not in action.who} | placed
    arrange(state, side)


def close(state: State) -> None:
    """Ends the set-up, once both sides have handed theirs in."""
    state.setting_up = False
    state.finished = []
    state.placed = {}
    state.scattered = {}


def check_closed(state: State) -> None:
    """Refuses a referee's change to men who are not yet on the board."""
    if state.setting_up:
        raise Refusal("The men are not on the board yet. Wait until both sides have set up.")


def bring_on(state: State, squad: Squad, dice: Dice) -> None:
    """Puts reinforcements by their side's starting hexes, or after a secret set-up anywhere in its zone."""
    if state.scenario.secret_setup:
        wanted = _scatter(state, squad, dice)
    else:
        wanted = dict(zip(squad.man_ids, cycle(state.scenario.starts(state.muster(squad.id))), strict=False))
    taken = {cell for who, cell in state.hexes.items() if state.man(who).able}
    for who, near in wanted.items():
        cell = next(_free_in_zone(state, squad.side, near, taken), None) if state.scenario.secret_setup else None
        cell = cell or next(other for other in state.town.around(near) if other not in taken)
        taken.add(cell)
        state.hexes[who], state.facings[who] = cell, _facing_the_front(state, squad.side, cell)


def standing(state: State, men: Sequence[str]) -> SetDown:
    """Tells a side where some of its men now stand."""
    places = tuple((who, name(state.hexes[who]), state.facings[who]) for who in men)
    return SetDown(men=places, audience=(state.squad(men[0]).side,))
