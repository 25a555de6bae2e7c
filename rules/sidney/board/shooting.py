"""Volleys and bombs on the board."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from rules.dice.throws import Dice
from rules.events import Event
from rules.grids.traces import LineOfFire
from rules.refusal import Refusal
from rules.sidney import burning
from rules.sidney.board import aiming
from rules.sidney.board.actions import Fire, Throw
from rules.sidney.board.state import Board
from rules.sidney.board.street import Spot, cell_of, spot_name
from rules.sidney.events import AimedAt, BombDropped, Fired
from rules.sidney.firing import Shot, Weapon
from rules.sidney.state import Figure
from rules.sidney.volleys import able, check_may_target, choose_firers, volley


def targets(board: Board, action: Fire | Throw) -> list[Figure]:
    """Gives the figures that the order names, or every enemy if it names none."""
    if action.target:
        return board.on_table(action.target)
    if enemies := board.enemies_of(board.figure(action.who[0])):
        return enemies
    raise Refusal("There is no enemy on the table yet.")


def firers(board: Board, action: Fire) -> list[Figure]:
    """Gives those who will try to fire. Refuses unless someone has a shot."""
    named = targets(board, action)
    return choose_firers(
        board,
        action.who,
        action.weapon,
        action.figures,
        has_a_shot=lambda firer: aiming.best_shot(board, named, firer.weapon, firer, named, action.ruling),
        check_shot=lambda firer: aiming.aim(board, named, firer.weapon, firer, action.ruling),
    )


def chances(board: Board, action: Fire) -> list[Fraction]:
    """Gives the chance to hit of each firer who has a shot."""
    named = targets(board, action)
    best_shots = (
        aiming.best_shot(board, named, firer.weapon, firer, named, action.ruling) for firer in firers(board, action)
    )
    return [option.chance for option in best_shots if option]


def _trace(board: Board, shots: Sequence[Fired]) -> None:
    """Keeps the lines of fire for the picture."""
    board.traces = board.traces.with_shots(
        _line(board, fired, board.spots[fired.target]) for fired in shots if fired.target
    )


def _line(board: Board, fired: Fired, end: Spot) -> LineOfFire:
    start, hit = cell_of(board.spots[fired.firer]), fired.roll.succeeded
    return LineOfFire(seat=board.side, by=fired.firer, at=fired.target or "", start=start, end=cell_of(end), hit=hit)


def fire(board: Board, action: Fire, dice: Dice) -> Event:
    """Fires a volley."""
    named = targets(board, action)

    def aim(firer: Figure, left: Sequence[Figure]) -> tuple[Figure, Shot] | None:
        option = aiming.best_shot(board, named, firer.weapon, firer, left, action.ruling)
        return (option.target, option.shot) if option else None

    event = volley(board, firers(board, action), named, aim, board.in_cover, dice)
    _trace(board, event.shots)
    return event


class Lob(NamedTuple):
    """A throw that has been worked out. With no `target`, it is at the door or window at `spot`."""

    thrower: Figure
    target: Figure | None
    spot: Spot
    shot: Shot


def _lob(board: Board, action: Throw, thrower: Figure) -> Lob:
    """Works out one figure's throw, at his best target or at the nearest opening that he can hit."""
    burning.check_may_throw(board, thrower)
    if not action.openings:
        named = targets(board, action)
        option = aiming.aim(board, named, Weapon.BOMB, thrower, action.ruling)
        return Lob(thrower, option.target, board.spots[option.target.id], option.shot)
    check_may_target(board, board.unit(thrower.id), None)
    here = board.spots[thrower.id]
    openings = set(action.openings) - {here}
    if not openings:
        raise Refusal(f"{thrower.label} is standing in that opening himself.")
    refusals = []
    for spot in sorted(openings, key=partial(aiming.apart, here)):
        try:
            shot = aiming.measure(board, thrower, spot, Weapon.BOMB, action.ruling)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            return Lob(thrower, None, spot, shot)
    raise refusals[0]


def plan_throw(board: Board, action: Throw) -> Lob:
    """Picks the thrower and his target, and changes nothing. Refuses if nobody can throw."""
    bombers_first = sorted(board.on_table(action.who), key=lambda figure: not figure.bomb)
    thrower = able(bombers_first, partial(_lob, board, action))[0]
    return _lob(board, action, thrower)


def free_shots(board: Board, thrower: Figure) -> dict[str, aiming.Option]:
    """Gives the shots that the nearest enemies would have at a man who lit a bomb, by the firer's id."""
    shots = {}
    for enemy in board.enemies_of(thrower):
        if board.unit(enemy.id).routing:
            continue
        if found := next(aiming.options(board, enemy, [thrower], enemy.weapon, free=True), None):
            shots[enemy.id] = found
    nearest_first = sorted(shots, key=lambda firer: shots[firer].shot.range)
    return {firer: shots[firer] for firer in nearest_first[: burning.FREE_SHOTS]}


def _take_free_shots(board: Board, thrower: Figure, dice: Dice) -> Iterator[Event]:
    shots = free_shots(board, thrower)

    def aim(firer: Figure, left: Sequence[Figure]) -> tuple[Figure, Shot]:
        return thrower, shots[firer.id].shot

    if shots:
        event = volley(board, board.figures(shots), [thrower], aim, board.in_cover, dice, free=True)
        _trace(board, event.shots)
        yield event


def _burst(board: Board, building: str | None) -> Iterator[Event]:
    """Sets alight the building where a bomb went off, if there is one."""
    if building is None:
        return
    if started := burning.set_alight(board, building):
        yield started


def throw(board: Board, action: Throw, dice: Dice) -> Iterator[Event]:
    """Lights a bomb, fires the enemy's free shots, and throws it if the thrower still stands."""
    thrower, target, spot, shot = plan_throw(board, action)
    here = board.spots[thrower.id]
    building = board.street.building(spot)
    aimed_at = AimedAt(figure=target.id if target else None, building=building, square=spot_name(spot))
    lit = burning.light(board, thrower, aimed_at)
    yield lit
    yield from _take_free_shots(board, thrower, dice)
    if not thrower.standing:
        yield BombDropped(thrower=lit.thrower, thrower_id=thrower.id)
        yield from _burst(board, board.street.building_beside(here))
        return
    thrown = burning.throw(board, thrower, aimed_at, shot, board.in_cover, dice)
    hit = thrown.fired.roll.succeeded
    board.traces = board.traces.with_shots([_line(board, thrown.fired, spot)])
    yield thrown
    if hit:
        yield from _burst(board, building)
