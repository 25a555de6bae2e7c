"""Putting figures on the table: at the start, and as they arrive."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, cycle, groupby

from rules.events import Event
from rules.refusal import Refusal
from rules.sidney.board import cover, moving
from rules.sidney.board.actions import Move
from rules.sidney.board.memory import MAPS
from rules.sidney.board.scenario import MOST_ON_A_BOARD
from rules.sidney.board.state import Board
from rules.sidney.board.street import Spot, Street, floor_of
from rules.sidney.board.strides import Stride, goals, ranked_cover, ranked_posts
from rules.sidney.events import March, SnipersPicked
from rules.sidney.firing import Weapon
from rules.sidney.forces import MOST_SNIPERS, Class, Side
from rules.sidney.state import Figure, Unit, ids_of, named_in
from rules.sidney.volleys import able
from rules.text.names import runs


def forget_lost_squares(board: Board) -> None:
    """Forgets where each figure fell if another now stands there, so that he pushes nobody out if brought back."""
    taken = board.occupied
    board.spots = {who: spot for who, spot in board.spots.items() if spot not in taken or board.figure(who).standing}


def _squares_of(board: Board, unit: Unit) -> str | None:
    """Gives the squares that the scenario lists for a unit. One that joined in mid-game has none, whatever its name."""
    joined_late = int(unit.id) > len(board.scenario.units)
    return None if joined_late else board.scenario.deployment.get(unit.name)


def _queue(board: Board, unit: Unit, anchor: Spot) -> Iterator[Spot]:
    """Gives the spots for those who gather round `anchor`, best first. When the good ones run out, any will do."""
    street = board.street
    burning = board.burning
    nearest_first = street.distances_to(frozenset([anchor]))
    preferred = street.spots if _squares_of(board, unit) else board.scenario.zone(unit.side)
    for spots in (preferred, street.spots):
        yield from (spot for spot in nearest_first if spot in spots and street.building(spot) not in burning)
    yield from sorted(street.spots)


@MAPS.remembered
def _first_of(zone: frozenset[Spot]) -> Spot:
    return min(zone, key=lambda spot: (floor_of(spot), spot))


def _anchors(board: Board, unit: Unit) -> list[Spot]:
    """Gives the squares that the scenario lists for a unit, or else the first in its side's zone."""
    if written := _squares_of(board, unit):
        return board.scenario.spots(written, unit.name)
    return [_first_of(board.scenario.zone(unit.side))]


def bring_on(board: Board) -> list[Stride]:
    """Places whoever is standing and has no square of his own."""
    taken: set[Spot] = set()
    arriving = []
    for figure in board.all_standing():
        if figure.id in board.spots and board.spots[figure.id] not in taken:
            taken.add(board.spots[figure.id])
        else:
            arriving.append(figure)
    for unit, figures in board.by_unit(arriving):
        queues = [_queue(board, unit, anchor) for anchor in _anchors(board, unit)]
        for figure, queue in zip(figures, cycle(queues), strict=False):
            free = next(spot for spot in queue if spot not in taken)
            board.place(figure, free)
            taken.add(free)
    strides = [Stride(figure, board.spots[figure.id], arrived=True) for figure in arriving]
    for side in Side:
        own = [stride for stride in strides if board.unit(stride.figure.id).side is side]
        moving.settle(board, own, board.held_by(side.enemy))
    return strides


def check_room(board: Board) -> None:
    """Refuses more figures than the board takes. The fallen count, since a referee may bring them back."""
    in_all = sum(len(unit.figures) for unit in board.units)
    most = min(MOST_ON_A_BOARD, len(board.street.spots))
    if in_all > most:
        raise Refusal(f"This board takes at most {most} figures, and that makes {in_all}.")


def to_set_down(board: Board, action: Move) -> list[Figure]:
    """Gives the figures that the order would place. Refuses if it sends any of them out of their zone."""
    figures = able(board.on_table(action.who), partial(moving.check_has_a_goal, board, action))
    side = board.unit(figures[0].id).side
    zone = board.scenario.zone(side)
    all_goals = {goals(board, action, figure) for figure in figures}
    if action.goal and any(wanted.isdisjoint(zone) for wanted in all_goals):
        areas = " and ".join(board.scenario.zones[side])
        raise Refusal(f"The {side.title()} deploy within {areas}, and that is outside.")
    return figures


def _posts(street: Street, wanted: frozenset[Spot], free: set[Spot], enemies: frozenset[Spot]) -> Iterator[Spot]:
    """Gives the free spots, nearest to `wanted` first, and the best posts first among those equally near."""
    distance = street.distances_to(wanted)
    for _, equally_near in groupby(distance, key=distance.get):
        yield from ranked_posts(street, enemies, [spot for spot in equally_near if spot in free])
    yield from ranked_posts(street, enemies, sorted(free))


def _into_cover(board: Board, figures: list[Figure], wanted: frozenset[Spot], free: set[Spot]) -> list[Stride]:
    """Sets figures down on those `wanted` spots that have cover from the enemy, and any left over behind them."""
    street = board.street
    enemies = board.held_by(board.unit(figures[0].id).side.enemy)
    posts = frozenset(spot for spot in wanted & free if cover.is_covered(street, enemies, spot))
    staying = posts.intersection(board.spots_of(figures))
    near = _posts(street, posts or wanted, free - posts, enemies)
    behind = (spot for spot in near if not cover.is_in_front(street, enemies, posts or wanted, spot))
    queue = chain(ranked_cover(street, enemies, sorted(posts - staying)), behind, sorted(free))
    taken = set(staying)
    strides = []
    for figure in figures:
        spot = board.spots[figure.id]
        if spot not in staying:
            spot = next(spot for spot in queue if spot not in taken)
            taken.add(spot)
        strides.append(Stride(figure, spot, arrived=spot in posts))
    return strides


def plan(board: Board, action: Move) -> list[Stride]:
    """Works out where each figure would be set down: on the best free post in his zone that is nearest his goal."""
    figures = to_set_down(board, action)
    side = board.unit(figures[0].id).side
    enemies = board.held_by(side.enemy)
    free = set(board.scenario.zone(side) - board.occupied) | board.spots_of(figures)
    if action.takes_cover:
        return _into_cover(board, figures, goals(board, action, figures[0]), free)
    queues: dict[frozenset[Spot], Iterator[Spot]] = {}
    strides = []
    for figure in figures:
        wanted = goals(board, action, figure)
        queue = queues.setdefault(wanted, _posts(board.street, wanted, free, enemies))
        post = next(spot for spot in queue if spot in free)
        strides.append(Stride(figure, post, arrived=True))
        free.remove(post)
    return strides


def deploy(board: Board, action: Move) -> Event:
    """Carries out a move order that is given before the first turn."""
    strides = plan(board, action)
    side = board.unit(action.who[0]).side
    where = moving.in_words(board, action, strides)
    moving.settle(board, strides, board.held_by(side.enemy), action.face)
    return moving.marched(board, strides, March.DEPLOYED, action.goal).but(where=where)


def riflemen_of(units: Sequence[Unit]) -> list[Figure]:
    """Gives the soldiers with rifles, who are those that may be snipers."""
    riflemen = []
    for unit in units:
        if unit.kind is Class.SOLDIERS:
            riflemen += [figure for figure in unit.figures if figure.weapon is not Weapon.PISTOL]
    return riflemen


def pick_snipers(board: Board, picked: Sequence[Figure]) -> Event:
    """Makes those picked the force's snipers, and no others."""
    soldiers = riflemen_of(board.units)
    riflemen = set(ids_of(soldiers))
    chosen = set(ids_of(picked))
    if not chosen <= riflemen:
        raise Refusal(f"Only soldiers with rifles may be snipers: {runs(riflemen) or 'there are none'}.")
    if len(chosen) > MOST_SNIPERS:
        raise Refusal(f"That makes {len(chosen)} snipers, and the whole force may have {MOST_SNIPERS}.")
    for figure in soldiers:
        figure.weapon = Weapon.SNIPER if figure.id in chosen else Weapon.MARKSMAN
    return SnipersPicked(who=runs(chosen), named=named_in(picked))


def check_deploying(board: Board, seat: str) -> None:
    """Refuses if the seat has finished deploying."""
    if Side(seat) not in board.deploying:
        raise Refusal("That is done while deploying, and your side has deployed.")
