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
from rules.sidney.morale import Markers
from rules.sidney.state import Figure
from rules.sidney.volleys import check_may_target
from rules.text.english import listed


def apart(a: Spot, b: Spot) -> int:
    """The square of the distance, in squares. Height is ignored, but the two ends of a stair are one apart."""
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 or abs(a[2] - b[2])


@lru_cache(maxsize=4096)
def inches_apart(squared: int) -> Decimal:
    """Rounded up to a thousandth, so that it falls in the same band as the true distance."""
    thousandths = squared * (1000 * INCHES_A_SQUARE) ** 2
    return Decimal(isqrt(thousandths - 1) + 1 if squared else 0) / 1000


def in_arc(a: Spot, facing: str, b: Spot) -> bool:
    (fx, fy), dx, dy = FACINGS[facing], b[0] - a[0], b[1] - a[1]
    along = fx * dx + fy * dy
    return along >= 0 and 2 * along**2 >= (fx**2 + fy**2) * (dx**2 + dy**2)  # cos² 45° is a half


def towards(a: Spot, b: Spot) -> str:
    dx, dy = b[0] - a[0], b[1] - a[1]

    def alignment(facing: str) -> int:
        fx, fy = FACINGS[facing]
        along = fx * dx + fy * dy
        return along * abs(along) * (1 if fx and fy else 2)

    return max(FACINGS, key=alignment)


def nearest_seen(street: Street, here: Spot, spots: Iterable[Spot]) -> tuple[Spot, bool]:
    """The nearest in sight, or else the nearest, and whether it is in sight. With none at all, `here`."""
    in_order = [spot for _, spot in sorted([(apart(here, spot), spot) for spot in spots])]
    seen = next((spot for spot in in_order if street.sight(here, spot)), None)
    return seen or next(iter(in_order), here), seen is not None


def measure(board: Board, firer: Figure, spot: Spot, called: str, weapon: Weapon, *, opening: bool = False) -> Shot:
    """The shot at whatever is at `spot`. Refuses it in the table's terms."""
    here, facing = board.spots[firer.id], board.facings[firer.id]
    if not (sight := board.street.sight(here, spot)):
        raise Refusal(f"{firer.id} cannot see {called}: a wall or a floor is in the way.")
    if not in_arc(here, facing, spot):
        raise Refusal(f"{called} is outside his arc: {firer.id} faces {facing}. Turning is a move, with face:")
    cover = sight.cover.in_smoke() if board.fire_in(board.street.building(spot)) else sight.cover
    shot = Shot(
        weapon=weapon,
        range=inches_apart(apart(here, spot)),
        cover=Cover.NONE if opening else cover,
        from_hard_cover=sight.from_hard_cover,
        suppressed=board.unit(firer.id).markers >= Markers.SUPPRESSED,
    )
    try:
        to_hit(shot, board.tables)
    except Refusal as refusal:
        raise Refusal(f"{firer.id} at {called}. ", *refusal.spans) from None
    return shot


class Option(NamedTuple):
    target: Figure
    shot: Shot
    chance: Fraction


def options(
    board: Board, firer: Figure, targets: Iterable[Figure], weapon: Weapon, *, free: bool = False
) -> list[Option]:
    """His legal shots, nearest first. A free shot is allowed even to those retiring."""
    here, facing, unit = board.spots[firer.id], board.facings[firer.id], board.unit(firer.id)
    reach, sight = board.tables.reach(weapon) ** 2, board.street.sight
    found = []
    for target in targets:
        there = board.spots[target.id]
        if apart(here, there) * INCHES_A_SQUARE**2 > reach or not in_arc(here, facing, there) or not sight(here, there):
            continue
        if free or allowed(check_may_target, board, unit, board.unit(target.id)):
            try:
                shot = measure(board, firer, there, target.id, weapon)
            except Refusal:
                continue
            found.append(Option(target, shot, to_hit(shot, board.tables).chance))
    return sorted(found, key=lambda option: option.shot.range)


def aim(board: Board, named: Sequence[Figure], weapon: Weapon | None, firer: Figure, left: Sequence[Figure]) -> Option:
    """His best shot at those `left` of the figures `named`."""
    weapon = weapon or firer.weapon
    legal = options(board, firer, left, weapon)
    if not legal:
        # The reason that helps most is the one for the target that he came nearest to having.
        at = {board.spots[figure.id]: figure for figure in left}
        target = at[nearest_seen(board.street, board.spots[firer.id], at)[0]]
        check_may_target(board, board.unit(firer.id), board.unit(target.id))
        measure(board, firer, board.spots[target.id], target.id, weapon)
    if board.unit(firer.id).kind is Class.POLICE:
        ordered = {figure.id for figure in named}
        others = options(board, firer, (f for f in board.enemies_of(firer) if f.id not in ordered), weapon)
        if nearer := [other for other in others if other.shot.range < legal[0].shot.range]:
            nearest = listed((o.target.id for o in nearer if o.shot.range == nearer[0].shot.range), "or")
            raise Refusal(f"For {firer.id}: police must fire at {nearest}, the nearest.")
        legal = [option for option in legal if option.shot.range == legal[0].shot.range]
    screened = {board.unit(option.target.id).id for option in legal if not option.target.specialist}
    return max(legal, key=lambda o: (not (o.target.specialist and board.unit(o.target.id).id in screened), o.chance))
