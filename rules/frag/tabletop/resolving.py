"""Carrying out one action on the tabletop."""

from collections.abc import Iterator

from rules.dice.throws import Dice
from rules.events import Event
from rules.frag import combat, corrections, decrees, kit, reinforcements, text_cards, turns
from rules.frag.deeds import DeedKind
from rules.frag.events import Moved, OrderCode, OrderSet, PowerUp
from rules.frag.tabletop import flow, interrupts
from rules.frag.tabletop.actions import Attack, Deed, Done, Give, Hold, InHand, Interrupt, Move
from rules.frag.tabletop.state import State
from rules.protocol import Action, Concede, Correct, Decree, Enlist
from rules.refusal import Refusal
from rules.text.english import counted


def resolve(state: State, seat: str, action: Action, dice: Dice) -> Iterator[Event]:
    """Carries out `action` in place, and plays on until a person has something to decide."""
    match action:
        case Hold():
            yield _hold(state, seat, action)
            return
        case text_cards.PlayText():
            yield text_cards.play(state.fighter(seat), action)
            return
        case Enlist():
            yield reinforcements.add(state, seat, action.order)
            return
        case Decree():
            yield from decrees.carry_out(state, seat, action)
            interrupts.drop_declared(state)
        case Concede():
            yield from turns.concede(state, seat)
        case Correct():
            yield from corrections.correct(state, action)
            interrupts.drop_declared(state)
        case Give():
            yield _give(state, action, dice)
        case Interrupt():
            yield from interrupts.declare(state, state.fighter(seat), action)
        case Done() if state.interruption and state.interruption.campers[0].id == seat:
            yield interrupts.decline(state, seat)
        case InHand():
            yield from _take_turn(state, seat, action, dice)
    yield from flow.play_on(state, dice)


def _hold(state: State, seat: str, action: Hold) -> Event:
    """Sets whether the seat is asked to shoot, and tells it alone how that now stands."""
    holding = set(state.holding)
    if action.hold:
        holding.add(seat)
    elif action.hold is not None:
        holding.discard(seat)
    state.holding = sorted(holding)
    order: OrderCode = "never_ask" if seat in holding else "ask_at_table"
    return OrderSet(name=state.fighter(seat).name, order=order, audience=(seat,))


def _give(state: State, action: Give, dice: Dice) -> Event:
    fighter = state.fighter(action.who)
    if not fighter.alive:
        raise Refusal("A fragged fighter can be given nothing until respawning.")
    return kit.play(state, fighter, action.card, None, dice)


def _take_turn(state: State, seat: str, action: InHand, dice: Dice) -> Iterator[Event]:
    """Carries out one of the mover's own actions."""
    turns.check_turn(state, seat)
    interrupts.check_mover_may_go_on(state, action.holds)
    state.interruption = None
    match action:
        case Move():
            yield _move(state, action.points)
        case Deed():
            yield from _do(state, action, dice)
            state.last_move = None
        case Attack():
            flow.attack_options(state, action)  # refuses before any camper is asked
            yield from _after_campers(state, action, dice)
        case Done():
            yield from _after_campers(state, action, dice)


def _after_campers(state: State, action: Attack | Done, dice: Dice) -> Iterator[Event]:
    """Holds the action up if a camper must be asked, and otherwise goes through with it."""
    yield from interrupts.hold_up(state, action)
    if state.interruption is None:
        yield from flow.go_through_with(state, action, dice)


def _move(state: State, points: int) -> Event:
    mover = state.mover
    if points > mover.points:
        raise Refusal(f"{mover.name} has {counted(mover.points, 'movement point')} left, not {points}.")
    mover.points -= points
    state.last_move = points
    return Moved(name=mover.name, spent=points, left=mover.points)


def _do(state: State, deed: Deed, dice: Dice) -> Iterator[Event]:
    mover = state.mover
    match deed.kind:
        case DeedKind.PLAY:
            yield kit.play(state, mover, state.cards.called(deed.card or ""), deed.on, dice)
        case DeedKind.DISCARD:
            yield kit.discard(mover, deed.card or "")
        case DeedKind.POWER_UP:
            yield PowerUp(name=mover.name, roll=kit.POWER_UP.roll(dice, mover.id))
        case DeedKind.ACID:
            yield from combat.acid(state, mover, dice)
        case DeedKind.BLOOD:
            yield kit.take_blood(mover, kit.find_blood(state.remains))
        case DeedKind.PICK_UP:
            remains, weapon = kit.find_dropped(state.remains, deed.card)
            yield kit.take_weapon(mover, remains, weapon)
