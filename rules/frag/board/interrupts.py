"""Campers' standing orders, carried out while their owners are away."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from rules.dice.throws import Dice
from rules.events import Event
from rules.facts import Wording
from rules.frag import camping, combat
from rules.frag.board.actions import StandingOrder
from rules.frag.board.state import Board, Moment, Note, NoteCode, Opening, Rank, State, Walk
from rules.frag.events import AboutTo, HeldUp
from rules.frag.fighter import Aim, Fighter
from rules.grids.cells import Cell, name
from rules.refusal import Refusal, allowed
from rules.rulings import Ruling
from rules.text.english import percent


class Reason(NamedTuple):
    """Why a camper shot or did not, as he is told in private."""

    code: NoteCode
    text: Wording


def open_chance(state: State, moment: Moment) -> None:
    """Gives everyone who is camping against the mover a chance to interrupt."""
    camping_now = state.camping_against(state.mover)
    campers = [camper.id for camper in camping.in_precedence(state) if camper in camping_now]
    state.opening = Opening(moment=moment, campers=campers)


def losing_sight(state: State, onward: Cell) -> list[str]:
    """Lists the campers who chose to wait, and who will not see the mover once he steps to `onward`."""
    mover = state.mover
    waiting = [camper for camper in camping.campers(state) if state.moods.get(camper.id) == "wait"]
    return [camper.id for camper in waiting if state.sees(camper, mover) and onward not in state.seen_by(camper, mover)]


def shots_at_mover(board: Board, camper: Fighter, aim: Aim, stated: Ruling | None = None) -> list[combat.Option]:
    """Lists the camper's ways to shoot the mover, best first. Refuses if there is none."""
    return combat.options(board, camper, board.mover, board.range(camper, board.mover), aim, stated=stated)


def open_shots(board: Board, camper: Fighter) -> list[combat.Option]:
    """Lists the ways to shoot of a camper who has been asked. A marker placed since then may have left none."""
    try:
        return shots_at_mover(board, camper, Aim())
    except Refusal:
        return []


def consult(state: State, opening: Opening, dice: Dice) -> Iterator[Event]:
    """Goes round the campers, until one must be asked or all are done."""
    while opening.campers and state.mover.alive:
        camper = state.fighter(opening.campers[0])
        if hindrance := _why_he_cannot(state, opening, camper):
            rank = Rank.UNSEEN if hindrance.code == "unseen" else Rank.COULD_NOT
            _note(state, camper, rank, hindrance)
            _next_camper(opening)
        elif _must_be_asked(state, camper):
            yield from _ask(state, opening, camper)
            return
        else:
            verdict = decide(state, opening, camper)
            if isinstance(verdict, Reason):
                decline(state, opening, camper, verdict)
            else:
                yield from shoot(state, opening, camper, verdict, dice)


def decide(state: State, opening: Opening, camper: Fighter) -> combat.Option | Reason:
    """Gives the shot that the camper's standing order and mood call for, or why they call for none."""
    standing = state.standing_order(camper.id)
    mood = state.moods.get(camper.id)
    if standing.order == "hold":
        return Reason("held", "your order was to hold.")
    if mood == "let_go":
        return Reason("let_go", f"you let {state.mover.name} go.")
    if mood == "wait":
        if opening.moment in ("roll", "square"):
            return Reason("waiting", "you were waiting for your last chance.")
        standing = standing.but(min_chance=0)
    return _ordered_shot(state, camper, standing, opening.shots)


def shoot(state: State, opening: Opening, camper: Fighter, option: combat.Option, dice: Dice) -> Iterator[Event]:
    """Fires one of the camper's shots. He stays first in line, as he may fire again."""
    there = state.squares[state.mover_id]
    fired = Reason("fired", f"you fired when {state.mover.name} was at {name(there)}, at {percent(option.chance)}.")
    _note(state, camper, Rank.FIRED, fired)
    opening.shots += 1
    opening.shot_at = True
    yield from state.tracing(camper.id, state.mover_id, camping.shoot(state, camper, option, dice))


def decline(state: State, opening: Opening, camper: Fighter, reason: Reason) -> None:
    """Notes why a camper who could shoot does not, and goes on to the next."""
    _note(state, camper, Rank.CHOSE_NOT_TO, reason)
    state.chances_let_go += 1
    _next_camper(opening)


def _next_camper(opening: Opening) -> None:
    opening.campers.pop(0)
    opening.shots = 0


def _why_he_cannot(state: State, opening: Opening, camper: Fighter) -> Reason | None:
    """Gives what keeps the camper from shooting, whatever his order."""
    mover = state.mover
    if not state.sees(camper, mover):
        return Reason("unseen", f"you never saw {mover.name}.")
    resuming = opening.shots > 0
    obstacle = camping.obstacle(state, camper, resuming=resuming)
    if obstacle is camping.Obstacle.RESERVE_TOO_SMALL:
        margin = f"your reserve of {camper.points} was not greater than their {mover.points} unspent points"
        return Reason("not_allowed", f"you saw {mover.name}, but {margin}.")
    if obstacle:
        return Reason("not_allowed", f"you saw {mover.name}, but {camping.why_not(state, camper, resuming=resuming)}.")
    if not allowed(shots_at_mover, state, camper, Aim()):
        return Reason("out_of_range", f"you saw {mover.name}, but none of your weapons could reach that far.")
    return None


def _must_be_asked(state: State, camper: Fighter) -> bool:
    standing = state.standing_order(camper.id)
    return standing.order == "ask" and camper.id not in state.moods and standing.target in (None, state.mover_id)


def _ask(state: State, opening: Opening, camper: Fighter) -> Iterator[Event]:
    state.asked = camper.id
    state.questions_asked += 1
    if not opening.shots:
        yield HeldUp(name=state.mover.name, about_to=_about_to(state))


def _about_to(state: State) -> AboutTo:
    """Gives what the mover is about to do, without telling whether his move has further to go."""
    if state.intent is None or isinstance(state.intent, Walk):
        return "go_on"
    return state.intent.kind


def _ordered_shot(state: State, camper: Fighter, standing: StandingOrder, fired: int) -> combat.Option | Reason:
    """Gives the best shot that meets the conditions of a standing order, or the condition that is not met."""
    if standing.target is not None and standing.target != state.mover_id:
        return Reason("other_target", f"your order is to shoot only {state.fighter(standing.target).name}.")
    if standing.shots is not None and fired >= standing.shots:
        return Reason("enough_shots", "you had fired as often as your order allows.")
    try:
        options = shots_at_mover(state, camper, standing.aim)
    except Refusal as refusal:
        return Reason("unusable_weapon", str(refusal))
    for option in options:
        if option.chance >= Fraction(standing.min_chance, 100):
            return option
    best = max(option.chance for option in options)
    there = name(state.squares[state.mover_id])
    return Reason("poor_chance", f"your chance at {there} was {percent(best)}, under your {standing.min_chance}%.")


def _note(state: State, camper: Fighter, rank: Rank, reason: Reason) -> None:
    """Keeps a note for the camper, unless he has a higher one from this fighter's turn."""
    notes = state.notes.setdefault(camper.id, {})
    earlier = notes.get(state.mover_id)
    if earlier is None or rank >= earlier.rank:
        text = f"Round {state.round}, {state.mover.name}'s turn: {reason.text}"
        notes[state.mover_id] = Note(rank=rank, code=reason.code, text=text)
