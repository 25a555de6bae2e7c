"""The sequence of play, leaving the table, and the ways to win."""

from collections.abc import Iterator, Sequence
from enum import StrEnum

from rules.dice.throws import Dice
from rules.events import Event, GameWon, Result
from rules.orders import Order
from rules.protocol import Decision, Offer
from rules.refusal import NotYours, Refusal, allowed
from rules.sidney import burning
from rules.sidney.events import Arrived, Escaped, Fled, RallyTested, Surrendered, TurnBegan, TurnEnded
from rules.sidney.forces import Side
from rules.sidney.morale import Markers, to_rally
from rules.sidney.state import Battle, Fate, Figure, ids_of
from rules.sidney.volleys import InCover, check_may_fire, check_may_move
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
    if seat != battle.side:
        raise NotYours(f"It is the {battle.side.title()}' turn. They end it with ", Command("done"), ".")


def decision(battle: Battle) -> Decision:
    to_act = [
        unit.name
        for unit in battle.units_of(battle.side)
        if not unit.routing
        and any(allowed(check, battle, f) for f in unit.standing for check in (check_may_fire, check_may_move))
    ]
    prompt = f"Still to act: {listed(to_act)}." if to_act else "Everyone has acted."
    return Decision(battle.side, f"t{battle.round}", prompt, Offer("End turn", Order.of("done")))


def begin_turn(battle: Battle) -> Iterator[Event]:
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
            figure.moved = figure.fired = False
    yield from burning.warnings(battle)


def end_turn(battle: Battle, in_cover: InCover, dice: Dice) -> Iterator[Event]:
    """Closes one side's turn and, unless that ends the game, opens the other's."""
    yield TurnEnded(side=battle.side)
    yield from burning.overcome(battle, in_cover, dice)
    yield from judge(battle)
    if battle.result:
        return
    for unit in [unit for unit in battle.units_of(battle.side) if unit.markers and battle.rally]:
        roll = to_rally(battle.morale_test(unit, in_cover(unit))).roll(dice, unit.side)
        unit.markers = Markers(unit.markers - roll.succeeded)
        yield RallyTested(unit=unit.name, roll=roll, markers=unit.markers)
    if battle.side is Side.AUTHORITIES:
        yield from burning.thicken(battle)
        if battle.round >= battle.move_limit:
            yield win(battle, Side.ANARCHISTS, Ending.HELD_OUT)
            return
        battle.round += 1
    battle.side = battle.side.enemy
    yield from begin_turn(battle)


def check_may_escape(battle: Battle) -> None:
    if battle.side is not Side.ANARCHISTS:
        raise Refusal("Only anarchists escape. The Authorities leave the table only by routing.")
    if len(battle.have_fired) < len(Side):
        silent = next(side for side in Side if side not in battle.have_fired)
        raise Refusal(f"Nobody may escape until both sides have fired, and the {silent.title()} have not.")


def leave(battle: Battle, figures: Sequence[Figure], fate: Fate) -> Event:
    """Takes figures off the table alive, which calls for no morale test."""
    who = battle.called(figures)
    for figure in figures:
        figure.fate = fate
    if fate is Fate.ESCAPED:
        return Escaped(who=who, ids=ids_of(figures), in_all=battle.count(Side.ANARCHISTS, Fate.ESCAPED))
    return Surrendered(who=who, ids=ids_of(figures)) if fate is Fate.CAPTURED else Fled(who=who, ids=ids_of(figures))


def judge(battle: Battle) -> Iterator[Event]:
    if battle.result:
        return
    escaped = battle.count(Side.ANARCHISTS, Fate.ESCAPED)
    if escaped >= ESCAPES_TO_WIN:
        yield win(battle, Side.ANARCHISTS, Ending.THREE_ESCAPED)
    elif not battle.count(Side.ANARCHISTS, Fate.STANDING, Fate.DUE):
        if escaped:
            yield win(battle, None, Ending.TOO_FEW_ESCAPED)
        else:
            yield win(battle, Side.AUTHORITIES, Ending.NO_ANARCHIST_LEFT)
    elif not battle.count(Side.AUTHORITIES, Fate.STANDING, Fate.DUE):
        yield win(battle, Side.ANARCHISTS, Ending.NO_ENEMY_LEFT)


def win(battle: Battle, side: Side | None, ending: Ending) -> Event:
    winners = (side.value,) if side else ()
    battle.result = Result(winners=winners, way=ENDINGS[ending], code=ending.value)
    return GameWon(result=battle.result, names=tuple(f"the {winner.title()}" for winner in winners))
