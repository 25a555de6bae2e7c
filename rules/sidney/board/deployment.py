"""Putting figures on the table: at the start, and as they arrive."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle

from rules.events import Event
from rules.refusal import Refusal
from rules.sidney.board import moving
from rules.sidney.board.actions import Move
from rules.sidney.board.moving import Stride
from rules.sidney.board.state import Board
from rules.sidney.board.street import Spot
from rules.sidney.events import March, SnipersPicked
from rules.sidney.firing import Weapon
from rules.sidney.forces import MOST_SNIPERS, Class, Side
from rules.sidney.state import Figure, Unit
from rules.sidney.volleys import able
from rules.text.names import runs


def forget_lost_squares(board: Board) -> None:
    """So that a figure who is brought back does not push out whoever stands where he fell."""
    taken = board.occupied
    board.spots = {who: spot for who, spot in board.spots.items() if spot not in taken or board.figure(who).standing}


def _queue(board: Board, unit: Unit, anchor: Spot) -> Iterator[Spot]:
    """The squares for those who gather round `anchor`, best first. When the good ones run out, any will do."""
    scenario, street, burning = board.scenario, board.street, board.burning
    near = street.distances_to(frozenset([anchor]))
    wanted = street.spots if scenario.deployment.get(unit.name) else scenario.zone(unit.side)
    for spots in (wanted, street.spots):
        yield from (spot for spot in near if spot in spots and street.building(spot) not in burning)
    yield from sorted(street.spots)


def bring_on(board: Board) -> list[Stride]:
    """Places whoever is standing and has no square of his own."""
    scenario = board.scenario
    taken: set[Spot] = set()
    arriving = []
    for figure in (figure for unit in board.units for figure in unit.standing):
        if figure.id in board.spots and board.spots[figure.id] not in taken:
            taken.add(board.spots[figure.id])
        else:
            arriving.append(figure)
    for unit, figures in board.by_unit(arriving):
        written = scenario.deployment.get(unit.name)
        zone = scenario.zone(unit.side)
        anchors = scenario.spots(written, unit.name) if written else [min(zone, key=lambda spot: (spot[2], spot))]
        for figure, queue in zip(figures, cycle([_queue(board, unit, anchor) for anchor in anchors]), strict=False):
            board.place(figure, next(spot for spot in queue if spot not in taken))
            taken.add(board.spots[figure.id])
    strides = [Stride(figure, board.spots[figure.id], True) for figure in arriving]
    for side in Side:
        own = [stride for stride in strides if board.unit(stride.figure.id).side is side]
        moving.settle(board, own, board.held_by(side.enemy))
    return strides


def plan(board: Board, action: Move) -> list[Stride]:
    figures = able(board.on_table(action.who), partial(moving.goals, board, action))
    side = board.unit(figures[0].id).side
    zone, enemies = board.scenario.zone(side), board.held_by(side.enemy)
    free = set(zone - board.occupied) | board.spots_of(figures)
    strides = []
    for figure in figures:
        wanted = moving.goals(board, action, figure)
        if action.goal and not wanted & zone:
            raise Refusal(
                f"The {side.title()} deploy within {' and '.join(board.scenario.zones[side])}, and that is outside."
            )
        distance = board.street.distances_to(wanted)
        nearest = min(distance.get(spot, 10**9) for spot in free)
        equal = sorted(spot for spot in free if distance.get(spot, 10**9) == nearest)
        strides.append(
            Stride(figure, min(equal, key=lambda spot: moving.post_score(board.street, enemies, spot)), True)
        )
        free.remove(strides[-1].to)
    return strides


def deploy(board: Board, action: Move) -> Event:
    strides = plan(board, action)
    moving.settle(board, strides, board.held_by(board.unit(action.who[0]).side.enemy), action.face)
    return moving.marched(board, strides, March.DEPLOYED, action.goal)


def riflemen_of(units: Sequence[Unit]) -> list[Figure]:
    """Those who may be snipers."""
    return [f for unit in units if unit.kind is Class.SOLDIERS for f in unit.figures if f.weapon is not Weapon.PISTOL]


def pick_snipers(board: Board, picked: Sequence[Figure]) -> Event:
    """Those named become the force's snipers, and no others."""
    soldiers = riflemen_of(board.units)
    riflemen, chosen = {figure.id for figure in soldiers}, {figure.id for figure in picked}
    if not chosen <= riflemen:
        raise Refusal(f"Only soldiers with rifles may be snipers: {runs(riflemen) or 'there are none'}.")
    if len(chosen) > MOST_SNIPERS:
        raise Refusal(f"That makes {len(chosen)} snipers, and the whole force may have {MOST_SNIPERS}.")
    for figure in soldiers:
        figure.weapon = Weapon.SNIPER if figure.id in chosen else Weapon.MARKSMAN
    return SnipersPicked(who=runs(chosen))


def check_deploying(board: Board, seat: str) -> None:
    if Side(seat) not in board.deploying:
        raise Refusal("That is done while deploying, and your side has deployed.")
