"""Carrying the game forward a square at a time, until a person has something to decide."""

from collections.abc import Iterable, Iterator

from rules.dice.rolls import roll
from rules.dice.throws import Dice
from rules.events import Event
from rules.frag import combat, kit, turns
from rules.frag.board import decks, interrupts
from rules.frag.board.actions import Attack, Done
from rules.frag.board.level import ACID, DECKS
from rules.frag.board.state import Board, Opening, State, Walk
from rules.frag.events import ChoosesAnew, Gait, PowerUp, Spawned, Walked
from rules.frag.fighter import Fighter
from rules.grids.cells import Cell, name
from rules.grids.squares import steps_between
from rules.refusal import Refusal, allowed


def spawn(state: State, fighter: Fighter, dice: Dice) -> Event:
    """Puts a fighter on a respawn square chosen by a die, or if that is occupied on the next free one."""
    respawns = state.level.respawns
    die = roll(dice, "respawn", 1, fighter.id, "the board", sides=len(respawns))
    rolled = die.total - 1
    in_turn = respawns[rolled:] + respawns[:rolled]
    square = next(square for square in in_turn if square not in state.squares.values())
    state.squares[fighter.id] = square
    return Spawned(name=fighter.name, square=name(square), roll=die.but(outcome=name(square)))


def begin_turn(state: State, dice: Dice) -> Iterator[Event]:
    """Begins the mover's turn, respawning him if need be. Campers may shoot as soon as he has rolled."""
    state.tried = []
    gone = [fighter.id for fighter in state.fighters if fighter.out]
    for seat in (state.mover_id, *gone):
        state.traces = state.traces.without(seat)
    state.moods = {}
    state.intent = None
    for notes in state.notes.values():
        notes.pop(state.mover_id, None)
    if not state.mover.alive:
        yield spawn(state, state.mover, dice)
    yield from turns.begin_turn(state, dice)
    interrupts.open_chance(state, "roll")


def attack_options(board: Board, action: Attack) -> list[combat.Option]:
    """Lists the mover's ways to make an attack, best first. Refuses if there is none."""
    mover = board.mover
    target = board.fighter(action.target)
    combat.check_target(mover, target)
    if not board.sees(mover, target):
        where = name(board.squares[target.id])
        raise Refusal(f"{mover.name} cannot see {target.name} at {where}: a wall, a door or a fighter is in the way.")
    return combat.options(board, mover, target, board.range(mover, target), action.aim, stated=action.ruling)


def play_on(state: State, dice: Dice) -> Iterator[Event]:
    """Carries out the mover's intent and the campers' standing orders, as far as they go without a person."""
    return _join_steps(_advance(state, dice))


def _advance(state: State, dice: Dice) -> Iterator[Event]:
    while True:
        _clear_the_fallen(state)
        yield from turns.judge(state)
        if state.result or state.asked:
            return
        if not state.mover.alive:
            yield from _end_turn(state, dice)
        elif opening := state.opening:
            yield from interrupts.consult(state, opening, dice)
            if not state.asked and state.mover.alive:
                yield from _close(state, opening, dice)
        elif isinstance(state.intent, Walk):
            yield from _step(state, state.intent, dice)
        elif isinstance(state.intent, Attack):
            yield from _attack(state, state.intent, dice)
        elif isinstance(state.intent, Done):
            yield from _end_turn(state, dice)
        else:
            return


def _clear_the_fallen(state: State) -> None:
    """Takes the fragged off the board, leaving their remains, and drops any question that concerned them."""
    for remains in state.remains:
        if remains.square is None:
            remains.square = state.squares[remains.of]
    state.squares = {who: square for who, square in state.squares.items() if state.fighter(who).alive}
    if state.asked and not (state.mover.alive and state.fighter(state.asked).alive):
        state.asked = None


def _step(state: State, walk: Walk, dice: Dice) -> Iterator[Event]:
    """Moves the mover one square, unless a waiting camper must first have his last chance."""
    mover = state.mover
    start = state.squares[mover.id]
    onward = walk.squares[0]
    if last_chance := interrupts.losing_sight(state, onward):
        state.opening = Opening(moment="leaving", campers=last_chance)
        return
    walk.squares.pop(0)
    if not walk.squares:
        state.intent = None
    state.squares[mover.id] = onward
    state.traces = state.traces.with_step(mover.id, start, onward)
    mover.points -= walk.cost
    how = _gait(start, onward, walk.cost)
    yield Walked(name=mover.name, how=how, start=name(start), end=name(onward), spent=walk.cost, left=mover.points)
    if state.level.at[onward] == ACID:
        yield from combat.acid(state, mover, dice)
    interrupts.open_chance(state, "square")


def _gait(start: Cell, end: Cell, cost: int) -> Gait:
    if cost > 1:
        return "jumps"
    if steps_between(start, end) > 1:
        return "teleports"
    return "moves"


def _close(state: State, opening: Opening, dice: Dice) -> Iterator[Event]:
    """Ends a chance to interrupt. The mover's intent stands, unless he was shot at."""
    state.opening = None
    if opening.moment == "leaving" and isinstance(state.intent, Walk):
        # Whoever could not take his last chance has had it.
        for camper in interrupts.losing_sight(state, state.intent.squares[0]):
            state.moods[camper] = "let_go"
    if opening.moment == "square":
        yield from _take_remains(state)
        yield from _try_power_up(state, dice)
    if opening.shot_at and state.intent:
        yield ChoosesAnew(name=state.mover.name, about_to=state.intent.kind)
        state.intent = None


def _take_remains(state: State) -> Iterator[Event]:
    """Picks up whatever the mover can use of the blood and weapons in his square."""
    mover = state.mover
    for remains in state.remains_under(mover):
        if remains.blood and allowed(kit.check_hurt, mover):
            yield kit.take_blood(mover, remains)
        for weapon in list(remains.weapons):
            if weapon.loaded and allowed(kit.check_room, mover):
                yield kit.take_weapon(mover, remains, weapon)


def _try_power_up(state: State, dice: Dice) -> Iterator[Event]:
    """Rolls for a card, if the mover is on a power-up that he has not tried this turn."""
    mover = state.mover
    square = state.squares[mover.id]
    deck = DECKS.get(state.level.at[square])
    if deck is None or square in state.tried:
        return
    state.tried.append(square)
    die = kit.POWER_UP.roll(dice, mover.id)
    yield PowerUp(name=mover.name, roll=die, deck=deck)
    if die.succeeded:
        yield decks.draw(state, mover, deck, dice)


def _attack(state: State, attack: Attack, dice: Dice) -> Iterator[Event]:
    state.intent = None
    if not allowed(attack_options, state, attack):  # the target conceded, or a marker came, while the attack waited
        yield ChoosesAnew(name=state.mover.name, about_to=attack.kind)
        return
    best = attack_options(state, attack)[0]
    events = combat.attack(state, state.mover, state.fighter(attack.target), best, dice)
    yield from state.tracing(state.mover_id, attack.target, events)


def _end_turn(state: State, dice: Dice) -> Iterator[Event]:
    state.opening = None
    state.intent = None
    yield from decks.trim_hand(state, state.mover)
    yield from turns.pass_turn(state)
    if not state.result:
        yield from begin_turn(state, dice)


def _join_steps(events: Iterable[Event]) -> Iterator[Event]:
    """Tells ordinary steps with nothing between them as one move."""
    move: Walked | None = None
    for event in events:
        if isinstance(event, Walked) and event.how == "moves":
            move = _extended(move, event)
            continue
        if move:
            yield move
            move = None
        yield event
    if move:
        yield move


def _extended(move: Walked | None, step: Walked) -> Walked:
    if move is None:
        return step
    return step.but(start=move.start, spent=move.spent + step.spent)
