"""The sequence of play, leaving the table, and the ways to win."""

from collections.abc import Iterator, Sequence
from enum import StrEnum

from rules.dice.throws import Dice
from rules.events import Event, GameWon, Result
from rules.orders import Order
from rules.protocol import Decision, Offer
from rules.refusal import NotYours, Refusal
from rules.sidney import burning
from rules.sidney.events import Arrived, Escaped, Fled, RallyTested, Surrendered, TurnBegan, TurnEnded
from rules.sidney.forces import Side
from rules.sidney.morale import Markers, to_rally
from rules.sidney.state import Battle, Fate, Figure, Unit, ids_of
from rules.sidney.volleys import InCover
from rules.text.english import listed
from rules.text.spans import Command

ESCAPES_TO_WIN = 3


class Ending(StrEnum):
    """How a game ended, as `Result.code` has it."""

    THREE_ESCAPED = "three_escaped"
    HELD_OUT = "held_out"
    NO_ENEMY_LEFT = "no_enemy_left"
    NO_ANARCHIST_LEFT = "no_anarchist_left"
    TOO_FEW_ESCAPED = "too_few_escaped"
    CONCEDED = "conceded"


ENDINGS = {
    Ending.THREE_ESCAPED: "three escaped",
    Ending.HELD_OUT: "held out to the last move",
    Ending.NO_ENEMY_LEFT: "no enemy left",
    Ending.NO_ANARCHIST_LEFT: "every anarchist dead or a prisoner",
    Ending.TOO_FEW_ESCAPED: "too few escaped, and the rest are lost",
    Ending.CONCEDED: "the other side conceded",
}


def check_turn(battle: Battle, seat: str) -> None:
    """Refuses unless it is the seat's turn."""
    if seat != battle.side:
        raise NotYours(f"The {battle.side.title()} are playing now. They end their turn with ", Command("done"), ".")


def _can_still_act(unit: Unit) -> bool:
    if unit.routing:
        return False
    if unit.kind.moves_and_fires:
        return any(not (figure.moved and figure.fired) and figure.standing for figure in unit.figures)
    return any(not (figure.moved or figure.fired) and figure.standing for figure in unit.figures)


def decision(battle: Battle) -> Decision:
    """Gives the decision that stays open for the whole of a side's turn."""
    to_act = [unit.name for unit in battle.units_of(battle.side) if _can_still_act(unit)]
    prompt = f"Still to act: {listed(to_act)}." if to_act else "Everyone has acted."
    return Decision(battle.side, f"t{battle.round}", prompt, Offer("End turn", Order.of("done")))


def begin_turn(battle: Battle) -> Iterator[Event]:
    """Opens a side's turn: brings on its reinforcements, frees its figures to act, and warns it of fires."""
    yield TurnBegan(move=battle.round, of=battle.move_limit, side=battle.side)
    for unit in battle.units:
        if unit.side is not battle.side:
            unit.shot_at_by.clear()
            continue
        due = [figure for figure in unit.figures if figure.fate is Fate.DUE]
        if due and unit.arrives <= battle.round:
            for figure in due:
                figure.fate = Fate.STANDING
            yield Arrived(unit=unit.name)
        for figure in unit.figures:
            figure.moved = False
            figure.fired = False
    yield from burning.warnings(battle)


def end_turn(battle: Battle, in_cover: InCover, dice: Dice) -> Iterator[Event]:
    """Closes one side's turn and, unless that ends the game, opens the other's."""
    yield TurnEnded(side=battle.side)
    yield from burning.overcome(battle, in_cover, dice)
    yield from end_if_decided(battle)
    if battle.result:
        return
    if battle.rally:
        yield from _rally(battle, in_cover, dice)
    if battle.side is Side.AUTHORITIES:
        yield from burning.thicken(battle)
        if battle.round >= battle.move_limit:
            yield end_game(battle, Side.ANARCHISTS, Ending.HELD_OUT)
            return
        battle.round += 1
    battle.side = battle.side.enemy
    yield from begin_turn(battle)


def _rally(battle: Battle, in_cover: InCover, dice: Dice) -> Iterator[Event]:
    """Rolls for each of the side's units that has markers, to take one off."""
    for unit in battle.units_of(battle.side):
        if not unit.markers:
            continue
        roll = to_rally(battle.morale_test(unit, in_cover(unit))).roll(dice, unit.side)
        if roll.succeeded:
            unit.markers = Markers(unit.markers - 1)
        yield RallyTested(unit=unit.name, roll=roll, markers=unit.markers)


def check_may_escape(battle: Battle) -> None:
    """Refuses unless it is the anarchists' turn, and both sides have fired."""
    if battle.side is not Side.ANARCHISTS:
        raise Refusal("Only anarchists escape. The Authorities leave the table only by routing.")
    for side in Side:
        if side not in battle.have_fired:
            raise Refusal(f"Nobody may escape until both sides have fired, and the {side.title()} have not.")


def leave(battle: Battle, figures: Sequence[Figure], fate: Fate) -> Event:
    """Takes figures off the table alive, which calls for no morale test."""
    who = battle.called(figures)
    for figure in figures:
        figure.fate = fate
    if fate is Fate.ESCAPED:
        return Escaped(who=who, ids=ids_of(figures), in_all=battle.count(Side.ANARCHISTS, Fate.ESCAPED))
    if fate is Fate.CAPTURED:
        return Surrendered(who=who, ids=ids_of(figures))
    return Fled(who=who, ids=ids_of(figures))


def end_if_decided(battle: Battle) -> Iterator[Event]:
    """Ends the game if enough anarchists have escaped, or if either side has nobody left."""
    if battle.result:
        return
    escaped = battle.count(Side.ANARCHISTS, Fate.ESCAPED)
    if escaped >= ESCAPES_TO_WIN:
        yield end_game(battle, Side.ANARCHISTS, Ending.THREE_ESCAPED)
    elif not battle.count(Side.ANARCHISTS, Fate.STANDING, Fate.DUE):
        if escaped:
            yield end_game(battle, None, Ending.TOO_FEW_ESCAPED)
        else:
            yield end_game(battle, Side.AUTHORITIES, Ending.NO_ANARCHIST_LEFT)
    elif not battle.count(Side.AUTHORITIES, Fate.STANDING, Fate.DUE):
        yield end_game(battle, Side.ANARCHISTS, Ending.NO_ENEMY_LEFT)


def end_game(battle: Battle, winner: Side | None, ending: Ending) -> Event:
    """Sets the result. With no winner it is a draw."""
    winners = (winner.value,) if winner else ()
    battle.result = Result(winners=winners, way=ENDINGS[ending], code=ending.value)
    return GameWon(result=battle.result, names=tuple(f"the {seat.title()}" for seat in winners))
