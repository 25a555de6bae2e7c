"""Volleys and bombs on the board."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from rules.dice.throws import Dice
from rules.events import Event
from rules.refusal import Refusal
from rules.sidney import burning
from rules.sidney.board import aiming
from rules.sidney.board.actions import Fire, Throw
from rules.sidney.board.state import Board
from rules.sidney.board.street import Spot, spot_name
from rules.sidney.events import AimedAt, BombDropped, Fired
from rules.sidney.firing import Shot, Weapon
from rules.sidney.state import Figure
from rules.sidney.volleys import able, check_may_target, choose_firers, volley


def targets(board: Board, action: Fire | Throw) -> list[Figure]:
    if action.target:
        return board.on_table(action.target)
    if enemies := board.enemies_of(board.figure(action.who[0])):
        return enemies
    raise Refusal("There is no enemy on the table yet.")


def firers(board: Board, action: Fire) -> list[Figure]:
    named = targets(board, action)
    check = partial(aiming.aim, board, named, None, left=named)
    return choose_firers(board, action.who, action.weapon, action.figures, check)


def _trace(board: Board, shots: Sequence[Fired]) -> None:
    board.shots += [(board.spots[f.firer], board.spots[f.target], f.roll.succeeded) for f in shots if f.target]


def fire(board: Board, action: Fire, dice: Dice) -> Event:
    named = targets(board, action)

    def aim(firer: Figure, left: Sequence[Figure]) -> tuple[Figure, Shot]:
        return aiming.aim(board, named, None, firer, left)[:2]

    fired = volley(board, firers(board, action), named, aim, board.in_cover, dice)
    _trace(board, fired.shots)
    return fired


class Lob(NamedTuple):
    thrower: Figure
    target: Figure | None
    spot: Spot
    shot: Shot


def _lob(board: Board, action: Throw, thrower: Figure) -> Lob:
    burning.check_may_throw(board, thrower)
    if not action.openings:
        named = targets(board, action)
        target, shot, _ = aiming.aim(board, named, Weapon.BOMB, thrower, named)
        return Lob(thrower, target, board.spots[target.id], shot)
    check_may_target(board, board.unit(thrower.id), None)
    here = board.spots[thrower.id]
    refusals = []
    for spot in sorted(set(action.openings) - {here}, key=partial(aiming.apart, here)):
        try:
            return Lob(
                thrower, None, spot, aiming.measure(board, thrower, spot, spot_name(spot), Weapon.BOMB, opening=True)
            )
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0] if refusals else Refusal(f"{thrower.id} is standing in that opening himself.")


def plan_throw(board: Board, action: Throw) -> Lob:
    bombers_first = sorted(board.on_table(action.who), key=lambda figure: not figure.bomb)
    return _lob(board, action, able(bombers_first, partial(_lob, board, action))[0])


def throw(board: Board, action: Throw, dice: Dice) -> Iterator[Event]:
    thrower, target, spot, shot = plan_throw(board, action)
    name, building = board.called([thrower]), board.street.building(spot)
    aimed_at = AimedAt(figure=target.id if target else None, building=building, square=spot_name(spot))
    yield burning.light(board, thrower, aimed_at)
    chances = {
        enemy.id: found[0].shot
        for enemy in board.enemies_of(thrower)
        if not board.unit(enemy.id).routing
        and (found := aiming.options(board, enemy, [thrower], enemy.weapon, free=True))
    }
    if nearest := board.figures(sorted(chances, key=lambda enemy: chances[enemy].range)[: burning.FREE_SHOTS]):
        free = volley(board, nearest, [thrower], lambda f, _: (thrower, chances[f.id]), board.in_cover, dice, free=True)
        _trace(board, free.shots)
        yield free
    if not thrower.standing:
        yield BombDropped(thrower=name, thrower_id=thrower.id)
        yield from burning.set_alight(board, board.street.building_beside(board.spots[thrower.id]))
        return
    thrown = burning.throw(board, thrower, aimed_at, shot, board.in_cover, dice)
    board.shots.append((board.spots[thrower.id], spot, thrown.fired.roll.succeeded))
    yield thrown
    yield from burning.set_alight(board, building if thrown.fired.roll.succeeded else None)
