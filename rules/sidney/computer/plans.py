"""What a side is trying to do this turn."""

from collections.abc import Mapping
from math import ceil
from typing import NamedTuple

from rules.sidney.board.aiming import in_arc
from rules.sidney.board.state import Board
from rules.sidney.board.street import STAIRS, STRAIGHT, Spot
from rules.sidney.computer.ground import arms_of, ground_of
from rules.sidney.forces import Side
from rules.sidney.state import FULL_SMOKE, Fate, Figure
from rules.sidney.turns import ESCAPES_TO_WIN

FAR = 100_000


class Plan(NamedTuple):
    """Its weights are in hits on the enemy."""

    distance: Mapping[Spot, int]
    """To where the side is going."""
    haste: float
    """The worth of a whole move towards there."""
    caution: float
    """The cost of losing a figure."""
    watch: tuple[Spot, ...] = ()
    """Where the enemy is expected next."""
    near_enough: int = 0
    escaping: bool = False
    bombing: frozenset[Spot] = frozenset()
    """The doors and windows worth a bomb."""
    bombers_advance: bool = False


def _distance(board: Board, goals: frozenset[Spot]) -> Mapping[Spot, int]:
    """Round the fires, other than those that the side is in."""
    street = board.street
    fires = board.burning - {figure.building for figure in board.standing(board.side)}
    return street.distances_to(goals, frozenset(spot for name in fires for spot in street.inside(name, 1)))


def route_out(board: Board, figure: Figure) -> list[Spot]:
    """Where each move would end on his shortest way to an exit. Empty if he has none."""
    street, spot, allowance = board.street, board.spots[figure.id], board.allowance(figure)
    distance = street.distances_to(street.exits)
    if spot not in distance:
        return []
    stops: list[Spot] = []
    while distance[spot] or not stops:
        start = spot
        while distance[spot]:
            ways = (*(onward for onward, _ in street.steps[spot]), *street.flights(spot))
            onward = min(ways, key=distance.__getitem__)
            if onward[2] == spot[2] and distance[start] - distance[onward] > allowance:
                break
            spot = onward
        stops.append(spot)
    return stops


def expected_escapes(board: Board) -> float:
    """If all ran now, and every enemy fired from where he stands."""
    ground, burning = ground_of(board), board.burning
    runners = [f for f in board.standing(Side.ANARCHISTS) if not board.unit(f.id).routing]
    routes = [r for f in runners if 0 < len(r := route_out(board, f)) <= board.move_limit - board.round + 1]
    enemies, alive = board.standing(Side.AUTHORITIES), 1.0
    escapes = float(board.count(Side.ANARCHISTS, Fate.ESCAPED))
    for turn in range(max(map(len, routes), default=0)):
        escapes += alive * sum(len(route) == turn + 1 for route in routes)
        if not (stops := [route[turn] for route in routes if len(route) > turn + 1]):
            break
        hits = sum(
            len(unit.figures) / 2
            for unit in board.units
            if unit.side is Side.AUTHORITIES and board.round <= unit.arrives <= board.round + turn
            if unit.figures[0].fate is Fate.DUE
        )
        for enemy in enemies:
            here, mobile = board.spots[enemy.id], board.unit(enemy.id).kind.moves_and_fires
            field = ground.shots_from(arms_of(board, enemy), here, burning)
            seen = (s for s in stops if s in field and (turn or mobile or in_arc(here, board.facings[enemy.id], s)))
            hits += max((field[spot] for spot in seen), default=mobile / 3)
        alive = max(0.0, alive - hits / len(stops))
    return escapes


def run(board: Board) -> Plan:
    return Plan(_distance(board, board.street.exits), haste=2.0, caution=1.0, escaping=True)


def _refuges(board: Board) -> set[str]:
    """The buildings that the anarchists hold, or failing that any that will not burn down."""
    sound = {name for name in board.street.buildings if board.driven_out_in(name) is None}
    held = sound & {figure.building for figure in board.standing(Side.ANARCHISTS)}
    return held or sound - board.burning


def hide(board: Board) -> Plan:
    """At the head of the top stairs, where the enemy must come up one at a time."""
    street = board.street
    floors = [street.inside(name, street.buildings[name].floors) for name in _refuges(board)]
    posts = ([spot for spot in floor if street.mark(spot) == STAIRS] or floor for floor in floors)
    return Plan(_distance(board, frozenset(spot for post in posts for spot in post)), haste=1.0, caution=2.0)


def hold(board: Board) -> Plan:
    street = board.street
    rooms = frozenset(spot for name in _refuges(board) for spot in street.inside(name, 1))
    upstairs = frozenset(spot for spot in street.spots if (*spot[:2], 1) in rooms)
    enemies = tuple(sorted(board.spots_of(board.standing(Side.AUTHORITIES))))
    return Plan(_distance(board, upstairs), haste=0.6, caution=1.3, watch=enemies, bombing=_worth_burning(board, 2))


def defend(board: Board) -> Plan:
    """The anarchists break out if enough should get through, and otherwise hold on."""
    gang = board.standing(Side.ANARCHISTS)
    escapes, escaped = expected_escapes(board), board.count(Side.ANARCHISTS, Fate.ESCAPED)
    sheltering = sum(bool(f.building) and (board.driven_out_in(f.building) or FAR) > f.floor + 1 for f in gang)
    if escapes >= ESCAPES_TO_WIN + (0.5 if sheltering == len(gang) else 0):
        return run(board)
    if 2 * sheltering < len(gang) and escaped + len(gang) >= ESCAPES_TO_WIN and escapes > 0:
        return run(board)
    return hold(board) if len(gang) >= ESCAPES_TO_WIN else hide(board)


def _worth_burning(board: Board, least: int) -> frozenset[Spot]:
    """A fire that is too late to drive the enemy out only screens him."""
    if board.round + FULL_SMOKE > board.move_limit:
        return frozenset()
    street = board.street
    enemies = [figure.building for figure in board.standing(board.side.enemy)]
    friends = [figure.building for figure in board.standing(board.side)]
    names = [name for name in street.buildings if enemies.count(name) >= max(least, friends.count(name))]
    return frozenset(spot for name in names if name not in board.burning for spot in street.openings(name))


def besiege(board: Board) -> Plan:
    """The Authorities close in, harder as time runs out, and head off whoever is in the open."""
    street, gang = board.street, board.standing(Side.ANARCHISTS)
    # Even one escape turns a win into a draw, but near the end a man who is only headed off holds out.
    time_in_hand = board.round + FULL_SMOKE <= board.move_limit
    may_escape = time_in_hand or expected_escapes(board) >= 1
    routes = {figure.id: route_out(board, figure) for figure in gang}
    watch, goals = set(), set()
    for figure in gang:
        here = board.spots[figure.id]
        outside = next((spot for spot in routes[figure.id] if not street.building(spot)), here)
        running = may_escape and not figure.building
        goals.add(outside if running else here)
        watch.add(outside if running or figure.building in board.burning else here)
    distance = _distance(board, frozenset(goals))
    if all(figure.building in board.burning for figure in gang):  # nobody may go in, so they ring the house
        distance = street.distances_to(frozenset((*spot[:2], 1) for spot in goals))
    if all(board.driven_out_in(figure.building) for figure in gang):
        # Smoke spoils every shot in and none out, so they keep their men for when the gang must come out.
        return Plan(distance, haste=0.3, caution=1.5, near_enough=5 * STRAIGHT, watch=tuple(sorted(watch)))
    walk = min(
        (distance.get(board.spots[f.id], FAR) / board.allowance(f) for f in board.standing(board.side)), default=0
    )
    to_spare = board.move_limit - board.round - ceil(walk)
    waiting = board.count(Side.AUTHORITIES, Fate.DUE) and to_spare > FULL_SMOKE
    return Plan(
        distance,
        haste=0.1 if waiting else 0.4,
        caution=1.0 if waiting else 0.6 if to_spare > 2 else 0.1,
        near_enough=2 * STRAIGHT,
        watch=tuple(sorted(watch)),
        bombing=_worth_burning(board, 1),
        bombers_advance=not time_in_hand or all(figure.building for figure in gang),
    )
