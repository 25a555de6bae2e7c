"""Campers' standing orders, carried out while their owners are away."""

from collections.abc import Iterator
from fractions import Fraction

from rules.dice.throws import Dice
from rules.events import Event
from rules.frag import camping, combat
from rules.frag.board.actions import StandingOrder
from rules.frag.board.state import Board, Moment, Note, Opening, State
from rules.frag.events import HeldUp
from rules.frag.firing import to_hit
from rules.frag.state import Aim, Fighter
from rules.grids.cells import Cell, name
from rules.refusal import Refusal, allowed
from rules.text.english import percent

_UNSEEN, _TOO_SLOW, _CHOSE_NOT_TO, _FIRED = range(4)


def open_chance(state: State, moment: Moment) -> None:
    campers = [camper.id for camper in camping.in_precedence(state) if camper in state.camping_against(state.mover)]
    state.opening = Opening(moment=moment, campers=campers)


def losing_sight(state: State, onward: Cell) -> list[str]:
    """The campers who chose to wait, and whose last chance this is."""
    return [
        camper.id
        for camper in camping.campers(state)
        if state.moods.get(camper.id) == "wait"
        and state.sees(camper, state.mover)
        and onward not in state.seen_by(camper, state.mover)
    ]


def shots_at_mover(board: Board, camper: Fighter, aim: Aim) -> list[combat.Option]:
    return combat.options(camper, board.mover, board.range(camper, board.mover), aim)


def _note(state: State, camper: Fighter, rank: int, text: str) -> None:
    notes = state.notes.setdefault(camper.id, {})
    if state.mover_id not in notes or rank >= notes[state.mover_id].rank:
        notes[state.mover_id] = Note(rank=rank, text=f"Round {state.round}, {state.mover.name}'s turn: {text}.")


def _may_shoot(state: State, opening: Opening, camper: Fighter) -> bool:
    if not state.sees(camper, state.mover):
        _note(state, camper, _UNSEEN, "he was never in your sight")
    elif reason := camping.why_not(state, camper, resuming=opening.shots > 0):
        _note(state, camper, _TOO_SLOW, f"you saw him, but {reason.replace('his reserve', 'your reserve')}")
    elif not allowed(shots_at_mover, state, camper, Aim()):
        _note(state, camper, _TOO_SLOW, "you saw him, but nothing that you have could hit at that range")
    else:
        return True
    return False


def _ordered_shot(state: State, camper: Fighter, order: StandingOrder, shots: int) -> combat.Option | str:
    """The shot that the order calls for, or why it calls for none."""
    if order.target not in (None, state.mover_id):
        return f"your order is to shoot only {state.fighter(order.target or '').name}"
    if order.shots is not None and shots >= order.shots:
        return "you had fired as often as your order allows"
    try:
        options = shots_at_mover(state, camper, order.aim)
    except Refusal as refusal:
        return str(refusal).removesuffix(".")
    for option in options:
        if to_hit(option.shot).chance >= Fraction(order.min_chance, 100):
            return option
    best = max(to_hit(option.shot).chance for option in options)
    return f"your chance at {name(state.squares[state.mover_id])} was {percent(best)}, under your {order.min_chance}%"


def decide(state: State, opening: Opening, camper: Fighter) -> combat.Option | str | None:
    """A shot, a reason for none, or None if he must be asked."""
    order, mood = state.standing.get(camper.id, StandingOrder()), state.moods.get(camper.id)
    if order.order == "hold":
        return "your order was to hold"
    if mood == "let him go":
        return "you let him go"
    if mood == "wait":
        if opening.moment in ("roll", "square"):
            return "you were waiting for your last chance"
        return _ordered_shot(state, camper, order.but(min_chance=0), opening.shots)
    if order.order == "ask" and mood is None and order.target in (None, state.mover_id):
        return None
    return _ordered_shot(state, camper, order, opening.shots)


def shoot(state: State, opening: Opening, camper: Fighter, option: combat.Option, dice: Dice) -> Iterator[Event]:
    there = state.squares[state.mover_id]
    _note(state, camper, _FIRED, f"you fired when he was at {name(there)}, at {percent(to_hit(option.shot).chance)}")
    state.shots.append((state.squares[camper.id], there))
    opening.shots, opening.shot_at = opening.shots + 1, True
    yield from camping.shoot(state, camper, option, dice)


def next_camper(state: State, opening: Opening, reason: str | None = None) -> None:
    if reason:
        _note(state, state.fighter(opening.campers[0]), _CHOSE_NOT_TO, reason)
        state.chances_let_go += 1
    opening.campers.pop(0)
    opening.shots = 0


def consult(state: State, opening: Opening, dice: Dice) -> Iterator[Event]:
    """Goes round the campers, until one must be asked or all are done."""
    while opening.campers and state.mover.alive:
        camper = state.fighter(opening.campers[0])
        if not _may_shoot(state, opening, camper):
            next_camper(state, opening)
        elif (verdict := decide(state, opening, camper)) is None:
            state.asked = camper.id
            state.questions_asked += 1
            if not opening.shots:
                about_to = state.intent.kind if state.intent else "go on"
                yield HeldUp(name=state.mover.name, about_to="go on" if about_to == "walk on" else about_to)
            return
        elif isinstance(verdict, str):
            next_camper(state, opening, verdict)
        else:
            yield from shoot(state, opening, camper, verdict, dice)
