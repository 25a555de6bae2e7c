"""Carrying the game forward after an order, until a person has something to decide."""

from collections.abc import Iterator

from rules.dice.throws import Dice
from rules.events import Event
from rules.frag import combat, turns
from rules.frag.events import ChoosesAnew
from rules.frag.tabletop import interrupts
from rules.frag.tabletop.actions import Attack, Done
from rules.frag.tabletop.state import Interruption, State, Tabletop
from rules.refusal import allowed


def attack_options(table: Tabletop, action: Attack) -> list[combat.Option]:
    """Lists the mover's ways to make an attack, best first. Refuses if there is none."""
    target = table.fighter(action.target)
    combat.check_target(table.mover, target)
    return combat.options(table, table.mover, target, action.range, action.aim, stated=action.ruling)


def play_on(state: State, dice: Dice) -> Iterator[Event]:
    """Fires the campers' declared shots, then lets the mover go on, or passes the turn if he is fragged."""
    yield from turns.judge(state)
    if state.result:
        return
    yield from interrupts.advance(state, dice)
    if state.interruption and not state.interruption.campers:
        yield from _close(state, state.interruption, dice)
    yield from turns.judge(state)
    if not state.result and not state.mover.alive:
        yield from _end_turn(state, dice)


def go_through_with(state: State, action: Attack | Done, dice: Dice) -> Iterator[Event]:
    """Makes the mover's attack or ends his turn, now that no camper stands in the way."""
    state.last_move = None
    if isinstance(action, Done):
        yield from _end_turn(state, dice)
    elif allowed(attack_options, state, action):
        best = attack_options(state, action)[0]
        yield from combat.attack(state, state.mover, state.fighter(action.target), best, dice)
    else:  # the target conceded, or the referee changed something, while the attack waited
        yield ChoosesAnew(name=state.mover.name, about_to=action.kind)


def _close(state: State, interruption: Interruption, dice: Dice) -> Iterator[Event]:
    """Ends an interruption. What it held up goes ahead, unless the mover was shot at."""
    state.interruption = None
    if interruption.held_up is None or not state.mover.alive:
        return
    if interruption.shot_at:
        yield ChoosesAnew(name=state.mover.name, about_to=interruption.held_up.kind)
    else:
        yield from go_through_with(state, interruption.held_up, dice)


def _end_turn(state: State, dice: Dice) -> Iterator[Event]:
    state.last_move = None
    yield from turns.pass_turn(state)
    if not state.result:
        yield from turns.begin_turn(state, dice)
