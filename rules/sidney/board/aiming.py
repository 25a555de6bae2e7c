"""Measuring a shot: range, arc, sight and cover."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from math import isqrt
from typing import NamedTuple

from rules.refusal import Refusal, allowed
from rules.sidney.board.state import Board
from rules.sidney.board.street import FACINGS, INCHES_A_SQUARE, Spot, Street
from rules.sidney.firing import Cover, Shot, Weapon, to_hit
from rules.sidney.forces import Class
from rules.sidney.state import Figure, ids_of
from rules.sidney.volleys import check_may_target
from rules.text.english import listed
from rules.text.names import unit_of


def apart(a: Spot, b: Spot) -> int:
    """Gives the square of the distance, in squares. Height is ignored, but the two ends of a stair are one apart."""
    ax, ay, a_floor = a
    bx, by, b_floor = b
    if ax == bx and ay == by:
        return abs(a_floor - b_floor)
    return (ax - bx) ** 2 + (ay - by) ** 2


@lru_cache(maxsize=4096)
def inches_apart(squared: int) -> Decimal:
    """Turns what `apart` gives into inches.

    It rounds up to a thousandth, so that the result falls in the same band as the true distance.
    """
    thousandths_squared = squared * (1000 * INCHES_A_SQUARE) ** 2
    thousandths = isqrt(thousandths_squared)
    if thousandths**2 < thousandths_squared:
        thousandths += 1
    return Decimal(thousandths) / 1000


def in_arc(here: Spot, facing: str, there: Spot) -> bool:
    """Says whether `there` is within 45° of a figure's facing."""
    fx, fy = FACINGS[facing]
    dx, dy = there[0] - here[0], there[1] - here[1]
    along = fx * dx + fy * dy
    return along >= 0 and 2 * along**2 >= (fx**2 + fy**2) * (dx**2 + dy**2)  # cos² 45° is a half


def towards(here: Spot, there: Spot) -> str:
    """Gives the facing that points most nearly at `there`."""
    dx, dy = there[0] - here[0], there[1] - here[1]

    def alignment(facing: str) -> int:
        """Ranks a facing as the cosine of its angle would, but in whole numbers."""
        fx, fy = FACINGS[facing]
        along = fx * dx + fy * dy
        signed_square = along * abs(along)
        is_diagonal = fx and fy  # and so √2 times as long as the others
        return signed_square if is_diagonal else 2 * signed_square

    return max(FACINGS, key=alignment)


def nearest_seen(street: Street, here: Spot, spots: Iterable[Spot]) -> tuple[Spot, bool]:
    """Gives the nearest spot in sight, or else the nearest, and whether it is in sight. With none, it gives `here`."""
    by_distance = sorted([(apart(here, spot), spot) for spot in spots])
    if not by_distance:
        return here, False
    for _, spot in by_distance:
        if street.sight(here, spot):
            return spot, True
    _, nearest = by_distance[0]
    return nearest, False


def measure(board: Board, firer: Figure, spot: Spot, called: str, weapon: Weapon, *, opening: bool = False) -> Shot:
    """Works out the shot at whatever is at `spot`, or refuses it. A door or window as the target has no cover."""
    here = board.spots[firer.id]
    facing = board.facings[firer.id]
    sight = board.street.sight(here, spot)
    if not sight:
        raise Refusal(f"{firer.id} cannot see {called}: a wall or a floor is in the way.")
    if not in_arc(here, facing, spot):
        raise Refusal(f"{called} is outside his arc: {firer.id} faces {facing}. Turning is a move, with face:")
    if opening:
        cover = Cover.NONE
    elif board.fire_in(board.street.building(spot)):
        cover = sight.cover.in_smoke()
    else:
        cover = sight.cover
    shot = Shot(
        weapon=weapon,
        range=inches_apart(apart(here, spot)),
        cover=cover,
        from_hard_cover=sight.from_hard_cover,
        suppressed=board.unit(firer.id).suppressed,
    )
    try:
        to_hit(shot, board.tables)
    except Refusal as refusal:
        raise Refusal(f"{firer.id} at {called}. ", *refusal.spans) from None
    return shot


class Option(NamedTuple):
    """A shot that a figure could take."""

    target: Figure
    shot: Shot
    chance: Fraction


def options(
    board: Board, firer: Figure, targets: Iterable[Figure], weapon: Weapon, *, free: bool = False
) -> list[Option]:
    """Gives the firer's legal shots, nearest first. A free shot is allowed even to those retiring."""
    here = board.spots[firer.id]
    facing = board.facings[firer.id]
    unit = board.unit(firer.id)
    street = board.street
    longest_squared = board.tables.reach(weapon) ** 2
    found = []
    for target in targets:
        there = board.spots[target.id]
        # `measure` would refuse these too, but wording each refusal is slow.
        in_range = apart(here, there) * INCHES_A_SQUARE**2 <= longest_squared
        if not (in_range and in_arc(here, facing, there) and street.sight(here, there)):
            continue
        if not free and not allowed(check_may_target, board, unit, board.unit(target.id)):
            continue
        try:
            shot = measure(board, firer, there, target.id, weapon)
        except Refusal:
            continue
        found.append(Option(target, shot, to_hit(shot, board.tables).chance))
    return sorted(found, key=lambda option: option.shot.range)


def aim(board: Board, named: Sequence[Figure], weapon: Weapon | None, firer: Figure, left: Sequence[Figure]) -> Option:
    """Picks the firer's best shot at those `left` of the figures `named`. Refuses if he has none."""
    weapon = weapon or firer.weapon
    legal = options(board, firer, left, weapon)
    if not legal:
        _refuse_with_a_reason(board, firer, left, weapon)
    if board.unit(firer.id).kind is Class.POLICE:
        shortest = legal[0].shot.range
        _check_nobody_is_nearer(board, firer, named, weapon, shortest)
        legal = [option for option in legal if option.shot.range == shortest]
    return max(_unscreened(legal), key=lambda option: option.chance)


def _refuse_with_a_reason(board: Board, firer: Figure, targets: Sequence[Figure], weapon: Weapon) -> None:
    """Raises the refusal for the target that the firer came nearest to having, since that one helps most."""
    by_spot = {board.spots[figure.id]: figure for figure in targets}
    spot, _ = nearest_seen(board.street, board.spots[firer.id], by_spot)
    target = by_spot[spot]
    check_may_target(board, board.unit(firer.id), board.unit(target.id))
    measure(board, firer, spot, target.id, weapon)


def _check_nobody_is_nearer(
    board: Board, firer: Figure, named: Sequence[Figure], weapon: Weapon, inches: Decimal
) -> None:
    """Refuses a policeman's shot at `inches` if he could shoot a nearer enemy than those `named`."""
    named_ids = set(ids_of(named))
    others = [enemy for enemy in board.enemies_of(firer) if enemy.id not in named_ids]
    nearer = [option for option in options(board, firer, others, weapon) if option.shot.range < inches]
    if nearer:
        nearest = [option.target.id for option in nearer if option.shot.range == nearer[0].shot.range]
        raise Refusal(f"For {firer.id}: police must fire at {listed(nearest, 'or')}, the nearest.")


def _unscreened(legal: list[Option]) -> list[Option]:
    """Leaves out each sniper or bomber who has a plain figure of his own unit among the targets."""
    screened_units = {unit_of(option.target.id) for option in legal if not option.target.specialist}
    return [
        option for option in legal if not (option.target.specialist and unit_of(option.target.id) in screened_units)
    ]
