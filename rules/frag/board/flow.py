"""Carrying the game forward a square at a time, until a person has something to decide."""

from collections.abc import Iterable, Iterator

from rules.dice.rolls import roll
from rules.dice.throws import Dice
from rules.events import Event
from rules.frag import combat, kit, turns
from rules.frag.board import decks, interrupts
from rules.frag.board.actions import Attack
from rules.frag.board.level import ACID, DECKS
from rules.frag.board.state import Board, Opening, State, Walk
from rules.frag.events import ChoosesAnew, PowerUp, Spawned, Walked
from rules.frag.state import Fighter
from rules.grids.cells import name
from rules.grids.squares import steps_between
from rules.refusal import Refusal, allowed


def spawn(state: State, fighter: Fighter, dice: Dice) -> Event:
    """An occupied respawn square gives way to the next free one."""
    respawns = state.level.respawns
    die = roll(dice, "respawn", 1, fighter.id, "the board", sides=len(respawns))
    in_turn = respawns[die.total - 1 :] + respawns[: die.total - 1]
    square = state.squares[fighter.id] = next(square for square in in_turn if square not in state.squares.values())
    return Spawned(name=fighter.name, square=name(square), roll=die.but(outcome=name(square)))


def begin_turn(state: State, dice: Dice) -> Iterator[Event]:
    state.tried, state.moods, state.intent = [], {}, None
    for notes in state.notes.values():
        notes.pop(state.mover_id, None)
    if not state.mover.alive:
        yield spawn(state, state.mover, dice)
    yield turns.begin_turn(state, dice)
    interrupts.open_chance(state, "roll")


def attack_options(board: Board, action: Attack) -> list[combat.Option]:
    mover, target = board.mover, board.fighter(action.target)
    combat.check_target(mover, target)
    if not board.sees(mover, target):
        where = name(board.squares[target.id])
        raise Refusal(f"{mover.name} cannot see {target.name} at {where}: a wall, a door or a fighter is in the way.")
    return combat.options(mover, target, board.range(mover, target), action.aim)


def play_on(state: State, dice: Dice) -> Iterator[Event]:
    return _joined(_events(state, dice))


def _events(state: State, dice: Dice) -> Iterator[Event]:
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
        elif isinstance(intent := state.intent, Walk):
            yield from _step(state, intent, dice)
        elif isinstance(intent, Attack):
            yield from _attack(state, intent, dice)
        elif intent:
            yield from _end_turn(state, dice)
        else:
            return


def _clear_the_fallen(state: State) -> None:
    for remains in state.remains:
        remains.square = remains.square or state.squares[remains.of]
    state.squares = {who: square for who, square in state.squares.items() if state.fighter(who).alive}
    if state.asked and not (state.mover.alive and state.fighter(state.asked).alive):
        state.asked = None


def _step(state: State, walk: Walk, dice: Dice) -> Iterator[Event]:
    mover, onward = state.mover, walk.squares[0]
    if last_chance := interrupts.losing_sight(state, onward):
        state.opening = Opening(moment="leaving", campers=last_chance)
        return
    start, state.squares[mover.id] = state.squares[mover.id], walk.squares.pop(0)
    mover.points -= walk.cost
    state.trace.append(onward)
    state.intent = walk if walk.squares else None
    how = "jumps" if walk.cost > 1 else "teleports" if steps_between(start, onward) > 1 else "moves"
    yield Walked(name=mover.name, how=how, start=name(start), end=name(onward), spent=walk.cost, left=mover.points)
    if state.level.at[onward] == ACID:
        yield from combat.acid(state, mover, dice)
    interrupts.open_chance(state, "square")


def _close(state: State, opening: Opening, dice: Dice) -> Iterator[Event]:
    state.opening = None
    if opening.moment == "leaving":  # whoever could not take his last chance has had it
        for camper in [camper for camper, mood in state.moods.items() if mood == "wait"]:
            if isinstance(state.intent, Walk) and camper in interrupts.losing_sight(state, state.intent.squares[0]):
                state.moods[camper] = "let_go"
    if opening.moment == "square":
        yield from _pick_up(state, dice)
    if opening.shot_at and state.intent:
        yield ChoosesAnew(name=state.mover.name, about_to=state.intent.kind)
        state.intent = None


def _pick_up(state: State, dice: Dice) -> Iterator[Event]:
    mover = state.mover
    square = state.squares[mover.id]
    for remains in [remains for remains in state.remains if remains.square == square]:
        if remains.blood and allowed(kit.check_hurt, mover):
            yield kit.take_blood(mover, remains)
        for weapon in list(remains.weapons):
            if weapon.ammo != 0 and allowed(kit.check_room, mover):
                yield kit.take_weapon(mover, remains, weapon)
    if (deck := DECKS.get(state.level.at[square])) and square not in state.tried:
        state.tried.append(square)
        die = kit.POWER_UP.roll(dice, mover.id)
        yield PowerUp(name=mover.name, roll=die, deck=deck)
        if die.succeeded:
            yield decks.draw(state, mover, deck, dice)


def _attack(state: State, attack: Attack, dice: Dice) -> Iterator[Event]:
    state.intent = None
    if not allowed(attack_options, state, attack):  # the target conceded while the attack waited
        yield ChoosesAnew(name=state.mover.name, about_to=attack.kind)
        return
    state.shots.append((state.squares[state.mover_id], state.squares[attack.target]))
    yield from combat.attack(state, state.mover, state.fighter(attack.target), attack_options(state, attack)[0], dice)


def _end_turn(state: State, dice: Dice) -> Iterator[Event]:
    state.opening = state.intent = None
    yield from decks.trim_hand(state, state.mover)
    yield from turns.pass_turn(state)
    if not state.result:
        yield from begin_turn(state, dice)


def _joined(events: Iterable[Event]) -> Iterator[Event]:
    """Steps with nothing between them, as one move."""
    walked: Walked | None = None
    for event in events:
        if walked and isinstance(event, Walked) and event.how == walked.how == "moves":
            walked = event.but(start=walked.start, spent=walked.spent + event.spent)
            continue
        yield from [walked] if walked else ()
        walked = event if isinstance(event, Walked) else None
        yield from () if walked else [event]
    yield from [walked] if walked else ()
