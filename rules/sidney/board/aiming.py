"""Measuring a shot: range, arc, sight and cover."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from heapq import heappop, heappush
from itertools import groupby, takewhile
from math import isqrt
from operator import itemgetter
from typing import NamedTuple

from rules.refusal import Refusal, allowed
from rules.rulings import Ruling
from rules.sidney.board.memory import POSITIONS, shared
from rules.sidney.board.state import Board
from rules.sidney.board.street import COMPASS_WORDS, FACINGS, INCHES_A_SQUARE, Sight, Spot, Street, spot_name
from rules.sidney.firing import Band, Cover, Shot, Tables, Weapon, to_hit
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


@POSITIONS.remembered
def _by_column(spots: frozenset[Spot]) -> tuple[tuple[int, list[Spot]], ...]:
    POSITIONS.charge(len(spots))
    return tuple((x, list(column)) for x, column in groupby(sorted(spots), key=itemgetter(0)))


def nearest_first(here: Spot, spots: frozenset[Spot]) -> Iterator[tuple[int, Spot]]:
    """Gives each spot with what `apart` makes of it, nearest first. It measures only as many as it must."""
    measured: list[tuple[int, Spot]] = []
    for x, column in sorted(_by_column(spots), key=lambda pair: abs(pair[0] - here[0])):
        while measured and measured[0][0] < (x - here[0]) ** 2:
            yield heappop(measured)
        for spot in column:
            heappush(measured, (apart(here, spot), spot))
    yield from sorted(measured)


@POSITIONS.remembered
def nearest_seen(street: Street, here: Spot, spots: frozenset[Spot]) -> tuple[Spot, bool]:
    """Gives the nearest spot in sight, or else the nearest, and whether it is in sight. With none, it gives `here`."""
    nearest = None
    for _, spot in nearest_first(here, spots):
        if street.trace(here, spot):
            return spot, True
        nearest = nearest or spot
    return nearest or here, False


class Arms(NamedTuple):
    """A weapon with its row of the firing table, and what bears on the shots of whoever holds it."""

    weapon: Weapon
    bands: tuple[tuple[int, int], ...]
    """The range and the roll of each, as bare numbers since they are quick to hash."""
    suppressed: bool
    rulings: tuple[Ruling, ...] = ()

    @property
    def reach(self) -> int:
        """The longest range, in inches."""
        return self.bands[-1][0]

    def under(self, rulings: tuple[Ruling, ...]) -> "Arms":
        """Gives these arms with some more rulings, such as a target's markers."""
        return self._replace(rulings=self.rulings + rulings) if rulings else self


def arms_of(board: Board, figure: Figure, weapon: Weapon | None = None) -> Arms:
    """Gives the figure's arms, with his own weapon unless another is named."""
    weapon = weapon or figure.weapon
    bands = tuple([(band.to, band.needs) for band in board.tables.weapons[weapon]])
    return Arms(weapon, bands, board.unit(figure.id).suppressed, board.rulings_on_shot(figure, None))


def _shot(arms: Arms, squared: int, sight: Sight, smoke: bool) -> Shot:
    return Shot(
        weapon=arms.weapon,
        range=inches_apart(squared),
        cover=sight.cover.in_smoke() if smoke else sight.cover,
        from_hard_cover=sight.from_hard_cover,
        suppressed=arms.suppressed,
        rulings=arms.rulings,
    )


@lru_cache(maxsize=8192)
def shot_and_chance(arms: Arms, squared: int, sight: Sight, smoke: bool) -> tuple[Shot, Fraction]:
    """Gives the shot along a line of sight, and its chance, which is 0 if it would be refused."""
    shot = _shot(arms, squared, sight, smoke)
    row = tuple(Band(to=to, needs=needs) for to, needs in arms.bands)
    try:
        return shot, to_hit(shot, Tables(weapons={arms.weapon: row})).chance
    except Refusal:
        return shot, Fraction(0)


def measure(board: Board, firer: Figure, at: Figure | Spot, weapon: Weapon, stated: Ruling | None = None) -> Shot:
    """Works out the shot at a figure, or at the door or window on a spot, which has no cover. Refuses a bad one."""
    if isinstance(at, Figure):
        target, spot, called = at, board.spots[at.id], at.label
    else:
        target, spot, called = None, at, spot_name(at)
    here = board.spots[firer.id]
    facing = board.facings[firer.id]
    sight = board.street.sight(here, spot)
    if not sight:
        raise Refusal(f"{firer.label} cannot see {called}: a wall or a floor is in the way.")
    if not in_arc(here, facing, spot):
        raise Refusal(
            f"{called} is outside his arc: {firer.label} faces {COMPASS_WORDS[facing]}. "
            "Turning counts as his move, with face:enemy."
        )
    smoke = board.street.building(spot) in board.burning
    if target is None:
        sight, smoke = sight._replace(cover=Cover.NONE), False
    arms = arms_of(board, firer, weapon).under(board.rulings_on_shot(None, target, stated))
    shot = _shot(arms, apart(here, spot), sight, smoke)
    try:
        to_hit(shot, board.tables)
    except Refusal as refusal:
        raise Refusal(f"{firer.label} has no shot at {called}. ", *refusal.spans) from None
    return shot


class Option(NamedTuple):
    """A shot that a figure could take."""

    target: Figure
    shot: Shot
    chance: Fraction


def options(
    board: Board,
    firer: Figure,
    targets: Iterable[Figure],
    weapon: Weapon,
    stated: Ruling | None = None,
    *,
    free: bool = False,
) -> Iterator[Option]:
    """Gives the firer's legal shots, nearest first. A free shot is allowed even to those retiring.

    They are the shots that `measure` accepts. It is not called, since wording each refusal is slow.
    """
    spots = board.spots
    here = spots[firer.id]
    facing = board.facings[firer.id]
    unit = board.unit(firer.id)
    arms = arms_of(board, firer, weapon)
    street = board.street
    burning = board.burning
    furthest = arms.reach**2 // INCHES_A_SQUARE**2
    measured = [(apart(here, spots[target.id]), target) for target in targets]
    in_range = [pair for pair in measured if pair[0] <= furthest]
    for squared, target in sorted(in_range, key=itemgetter(0)):
        there = spots[target.id]
        if not in_arc(here, facing, there):
            continue
        if not free and not allowed(check_may_target, board, unit, board.unit(target.id)):
            continue
        if sight := street.sight(here, there):
            ruled = arms.under(board.rulings_on_shot(None, target, stated))
            shot, chance = shot_and_chance(ruled, squared, sight, street.building(there) in burning)
            if chance:
                yield Option(target, shot, chance)


def _as_near_as_the_first(found: Iterator[Option]) -> list[Option]:
    first = next(found, None)
    if first is None:
        return []
    return [first, *takewhile(lambda option: option.shot.range == first.shot.range, found)]


def best_shot(
    board: Board,
    named: Sequence[Figure],
    weapon: Weapon,
    firer: Figure,
    left: Sequence[Figure],
    stated: Ruling | None = None,
) -> Option | None:
    """Picks the firer's best shot at those `left` of the figures `named`, if he has any."""
    found = options(board, firer, left, weapon, stated)
    is_police = board.unit(firer.id).kind is Class.POLICE
    legal = _as_near_as_the_first(found) if is_police else list(found)
    if not legal or (is_police and _nearer_than(legal[0], board, firer, named, weapon, stated)):
        return None
    return max(_unscreened(legal), key=lambda option: option.chance)


def aim(board: Board, named: Sequence[Figure], weapon: Weapon, firer: Figure, stated: Ruling | None = None) -> Option:
    """Picks the firer's best shot at the figures `named`. Refuses if he has none, and says why."""
    if best := best_shot(board, named, weapon, firer, named, stated):
        return best
    if legal := next(options(board, firer, named, weapon, stated), None):
        nearest = [option.target.label for option in _nearer_than(legal, board, firer, named, weapon, stated)]
        raise Refusal(f"For {firer.label}: police must fire at {listed(nearest, 'or')}, the nearest.")
    _refuse_with_a_reason(board, firer, named, weapon, stated)
    raise AssertionError("`measure` accepts a shot that `options` left out")


def _refuse_with_a_reason(
    board: Board, firer: Figure, targets: Sequence[Figure], weapon: Weapon, stated: Ruling | None
) -> None:
    """Raises the refusal for the target that the firer came nearest to having, since that one helps most."""
    by_spot = {board.spots[figure.id]: figure for figure in targets}
    spot, _ = nearest_seen(board.street, board.spots[firer.id], shared(frozenset(by_spot)))
    target = by_spot[spot]
    check_may_target(board, board.unit(firer.id), board.unit(target.id))
    measure(board, firer, target, weapon, stated)


def _nearer_than(
    shot: Option, board: Board, firer: Figure, named: Sequence[Figure], weapon: Weapon, stated: Ruling | None
) -> list[Option]:
    """Gives a policeman's shots at the nearest enemies who are not `named`, if they are nearer than `shot`."""
    enemies = board.enemies_of(firer)
    named_ids = set(ids_of(named))
    others = [enemy for enemy in enemies if enemy.id not in named_ids]
    nearest = _as_near_as_the_first(options(board, firer, others, weapon, stated))
    return [option for option in nearest if option.shot.range < shot.shot.range]


def _unscreened(legal: list[Option]) -> list[Option]:
    """Leaves out each sniper or bomber who has a plain figure of his own unit among the targets."""
    screened_units = {unit_of(option.target.id) for option in legal if not option.target.specialist}
    return [
        option for option in legal if not (option.target.specialist and unit_of(option.target.id) in screened_units)
    ]
