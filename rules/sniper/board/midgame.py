"""A referee's rulings, reinforcements and hidden moves on the board."""

from collections.abc import Iterator

from rules.dice.throws import Dice
from rules.events import Event
from rules.grids.cells import Cell, name
from rules.orders import Order
from rules.protocol import Decree
from rules.refusal import Refusal
from rules.sniper import midgame
from rules.sniper.board import corrections, deployment, fog, resolving
from rules.sniper.board.actions import Shift
from rules.sniper.board.state import NO_ORDER, Placing, State
from rules.sniper.men import Man
from rules.text.spans import Command


def decree(state: State, action: Decree) -> Iterator[Event]:
    """Harms or restores some men. Whoever falls drops his gun, and whoever gets up takes back one in his hex."""
    deployment.check_closed(state)
    men = midgame.subjects(state, action)
    for man in men:
        was_able = man.able
        yield midgame.befall(man, action.fate)
        if not man.able:
            state.plots.pop(man.id, None)
            fog.note_sighting(state, man, state.round)
            resolving.drop(state, man)
        elif not was_able:
            if not (man.gun or man.holding) and (guns := state.guns_at(man)):
                state.dropped.remove(guns[-1])
                man.gun = guns[-1].gun
            corrections.put(state, man, state.hexes[man.id])
    yield from fog.look(state)
    yield from midgame.aftermath(state, action, men)
    if not state.result:
        yield from resolving.end_if_too_few(state)


def enlist(state: State, order: Order, dice: Dice) -> Iterator[Event]:
    """Names some men, or brings on a squad. Only its own side learns where."""
    if order.verb == "name":
        yield midgame.name_men(state, order)
        return
    deployment.check_closed(state)
    muster = midgame.read_reinforcements(state, order)
    men = len(state.everyone) + muster.men
    if men > state.scenario.room:
        raise Refusal(f"This map takes at most {state.scenario.room} men, and that would be {men}.")
    # The men keep their own names, which can change in play.
    state.scenario = state.scenario.but(squads=(*state.scenario.squads, muster.but(names=())))
    yield from midgame.reinforce(state, muster, state.scenario.issue, dice, sealed=True)
    squad = state.squads[-1]
    deployment.bring_on(state, squad, dice)
    yield deployment.standing(state, squad.man_ids)
    yield from fog.look(state)


def shift(state: State, action: Shift) -> Event:
    """Moves a hidden man to a hidden hex. His enemies still have him where they last saw him."""
    deployment.check_closed(state)
    [man] = state.men(action.who)
    cell = action.to or state.hexes[man.id]
    if obstacle := _obstacle(state, man, cell):
        raise Refusal(f"{obstacle}, so that cannot be done in secret. ", Command("referee set"), " moves a man openly.")
    if cell != state.hexes[man.id] and state.plots.get(man.id, NO_ORDER).route:
        del state.plots[man.id]
    _put(state, man.id, Placing(at=cell, facing=action.face or state.facings[man.id]))
    return deployment.standing(state, action.who)


def _obstacle(state: State, man: Man, cell: Cell) -> str | None:
    if not man.able:
        return f"Both sides know where {man.id} fell"
    if man.id in state.in_sight:
        return f"An enemy can see {man.id}"
    if cell in state.town.walls:
        return f"{name(cell)} is a wall"
    if any(state.hexes[other.id] == cell for other in state.everyone if other.able and other is not man):
        return f"{name(cell)} is taken"
    enemies = state.able(state.side_of(man).enemy)
    if any(state.town.sees(state.hexes[enemy.id], enemy.prone, cell, man.prone) for enemy in enemies):
        return f"An enemy can see {name(cell)}"
    return None


def _put(state: State, who: str, placing: Placing) -> None:
    state.hexes[who], state.facings[who] = placing.at, placing.facing
    state.shifted[who] = placing


def keep_shifts(earlier: State, now: State) -> None:
    """Makes again the hidden moves since an earlier state of the same turn, since nobody else may undo them."""
    moved = {who: to for who, to in now.shifted.items() if who in earlier.hexes and earlier.shifted.get(who) != to}
    taken = {earlier.hexes[man.id] for man in earlier.everyone if man.able and man.id not in moved}
    if not moved or any(to.at in taken or not earlier.man(who).able for who, to in moved.items()):
        return
    for who, placing in moved.items():
        _put(earlier, who, placing)
    list(fog.look(earlier))
