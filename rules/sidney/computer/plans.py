"""What a side is trying to do this turn."""

from collections import Counter
from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

from rules.sidney.board.aiming import arms_of, in_arc
from rules.sidney.board.distances import Distances
from rules.sidney.board.memory import POSITIONS
from rules.sidney.board.state import Board
from rules.sidney.board.street import STAIRS, STRAIGHT, Spot, Street, floor_of, on_the_ground
from rules.sidney.computer.ground import shots_from
from rules.sidney.forces import Side
from rules.sidney.state import FULL_SMOKE, Fate, Figure
from rules.sidney.turns import ESCAPES_TO_WIN

FAR = 100_000


class Plan(NamedTuple):
    """A side's aims for one turn. Its weights are in hits on the enemy."""

    distance: Distances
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


def _distance(board: Board, goals: frozenset[Spot]) -> Distances:
    """Measures the way to the goals, round any fire that the side is not in already."""
    occupied = {figure.building for figure in board.standing(board.side)}
    return board.street.distances_to(goals, _ground_floors(board.street, board.burning - occupied))


def _ground_floors(street: Street, buildings: Iterable[str]) -> frozenset[Spot]:
    spots: set[Spot] = set()
    for building in buildings:
        spots |= street.inside(building, 1)
    return frozenset(spots)


def route_out(board: Board, figure: Figure) -> list[Spot]:
    """Gives where each move would end on the figure's shortest way to an exit. It is empty if he has none."""
    street = board.street
    to_an_exit = street.distances_to(street.exits)
    start = board.spots[figure.id]
    if start not in to_an_exit:
        return []
    allowance = board.allowance(figure)
    stops = [_one_move_on(street, to_an_exit, start, allowance)]
    while to_an_exit.get(stops[-1]) > 0:
        stops.append(_one_move_on(street, to_an_exit, stops[-1], allowance))
    return stops


@POSITIONS.remembered
def _one_move_on(street: Street, distance: Distances, start: Spot, allowance: int) -> Spot:
    """Follows the shortest way for one move. A flight of stairs is taken however much of the move is spent."""
    spot = start
    while distance.get(spot) > 0:
        ways = [onward for onward, _ in street.steps[spot]]
        ways += street.flights(spot)
        onward = min(ways, key=distance.get)
        if floor_of(onward) == floor_of(spot) and distance.get(start) - distance.get(onward) > allowance:
            break
        spot = onward
    return spot


def expected_escapes(board: Board) -> float:
    """Estimates how many would escape if all ran now, and every enemy fired from where he stands."""
    moves_left = board.move_limit - board.round + 1
    runners = [figure for figure in board.standing(Side.ANARCHISTS) if not board.unit(figure.id).routing]
    routes = [route_out(board, figure) for figure in runners]
    routes = [route for route in routes if 0 < len(route) <= moves_left]
    escapes = float(board.count(Side.ANARCHISTS, Fate.ESCAPED))
    share_alive = 1.0
    for turn in range(max(map(len, routes), default=0)):
        leaving = [route for route in routes if len(route) == turn + 1]
        escapes += share_alive * len(leaving)
        stops = [route[turn] for route in routes if len(route) > turn + 1]
        if not stops:
            break
        share_alive = max(0.0, share_alive - _expected_hits(board, set(stops), turn) / len(stops))
    return escapes


def _expected_hits(board: Board, stops: set[Spot], turn: int) -> float:
    """Estimates the Authorities' hits on runners who are at `stops`, `turn` turns from now."""
    hits = 0.0
    for unit in board.units:
        is_due = unit.side is Side.AUTHORITIES and unit.figures[0].fate is Fate.DUE
        if is_due and board.round <= unit.arrives <= board.round + turn:
            hits += len(unit.figures) / 2
    for enemy in board.standing(Side.AUTHORITIES):
        here = board.spots[enemy.id]
        field = shots_from(board.street, arms_of(board, enemy), here, board.burning)
        targets = list(stops & field.keys())
        mobile = board.moves_and_fires(enemy)
        if turn == 0 and not mobile:  # he has no time to face about
            targets = [spot for spot in targets if in_arc(here, board.facings[enemy.id], spot)]
        if targets:
            hits += max(field[spot] for spot in targets)
        elif mobile:  # he will find a shot from somewhere else
            hits += 1 / 3
    return hits


def run(board: Board) -> Plan:
    """Plans a dash for the exits."""
    return Plan(_distance(board, board.street.exits), haste=2.0, caution=1.0, escaping=True)


def _refuges(board: Board) -> set[str]:
    """Gives the buildings that the anarchists hold and can stay in, or failing that any that is not on fire."""
    sound = {name for name in board.street.buildings if board.driven_out_in(name) is None}
    held = sound & {figure.building for figure in board.standing(Side.ANARCHISTS)}
    return held or sound - board.burning


def hide(board: Board) -> Plan:
    """Plans to wait at the head of the top stairs, where the enemy must come up one at a time."""
    street = board.street
    posts: set[Spot] = set()
    for building in _refuges(board):
        top_floor = street.inside(building, street.buildings[building].floors)
        stairheads = [spot for spot in top_floor if street.mark(spot) == STAIRS]
        posts.update(stairheads or top_floor)
    return Plan(_distance(board, frozenset(posts)), haste=1.0, caution=2.0)


def hold(board: Board) -> Plan:
    """Plans to fight from any floor of the refuges."""
    street = board.street
    all_floors: set[Spot] = set()
    for building in _refuges(board):
        for floor in range(1, street.buildings[building].floors + 1):
            all_floors |= street.inside(building, floor)
    enemies = tuple(sorted(board.held_by(Side.AUTHORITIES)))
    bombing = _worth_burning(board, least_enemies=2)
    return Plan(_distance(board, frozenset(all_floors)), haste=0.6, caution=1.3, watch=enemies, bombing=bombing)


def _is_safe_indoors(board: Board, figure: Figure) -> bool:
    """Says whether a figure is in a building that he need not start to leave yet."""
    if not figure.building:
        return False
    turns = board.driven_out_in(figure.building)
    return not turns or turns > figure.floor + 1


def defend(board: Board) -> Plan:
    """Plans for the anarchists: they break out if enough should get through, and otherwise hold on."""
    gang = board.standing(Side.ANARCHISTS)
    escapes = expected_escapes(board)
    safe = [figure for figure in gang if _is_safe_indoors(board, figure)]
    margin = 0.5 if len(safe) == len(gang) else 0
    if escapes >= ESCAPES_TO_WIN + margin:
        return run(board)
    most_are_exposed = 2 * len(safe) < len(gang)
    enough_are_left = board.count(Side.ANARCHISTS, Fate.ESCAPED) + len(gang) >= ESCAPES_TO_WIN
    if most_are_exposed and enough_are_left and escapes > 0:
        return run(board)
    return hold(board) if len(gang) >= ESCAPES_TO_WIN else hide(board)


def _a_fire_has_time(board: Board) -> bool:
    """Says whether a fire started now would drive the enemy out. A later one only screens him."""
    return board.round + FULL_SMOKE <= board.move_limit


def _worth_burning(board: Board, least_enemies: int) -> frozenset[Spot]:
    """Gives the openings of each building that holds enough enemies, and no more friends than enemies."""
    if not _a_fire_has_time(board):
        return frozenset()
    openings: set[Spot] = set()
    enemies = Counter(figure.building for figure in board.standing(board.side.enemy))
    friends = Counter(figure.building for figure in board.standing(board.side))
    for building in board.street.buildings.keys() - board.burning:
        if enemies[building] >= max(least_enemies, friends[building]):
            openings.update(board.street.openings(building))
    return frozenset(openings)


def _where_to_meet_the_gang(board: Board) -> tuple[frozenset[Spot], tuple[Spot, ...]]:
    """Gives the squares for the Authorities to make for, and those for them to watch."""
    # Even one escape turns a win into a draw, but near the end a man who is only headed off holds out.
    may_escape = _a_fire_has_time(board) or expected_escapes(board) >= 1
    goals = set()
    watch = set()
    for figure in board.standing(Side.ANARCHISTS):
        here = board.spots[figure.id]
        stops_outdoors = (spot for spot in route_out(board, figure) if not board.street.building(spot))
        next_stop = next(stops_outdoors, here)
        running = may_escape and not figure.building
        goals.add(next_stop if running else here)
        watch.add(next_stop if running or figure.building in board.burning else here)
    return frozenset(goals), tuple(sorted(watch))


def _moves_to_spare(board: Board, distance: Distances) -> int:
    """Counts the moves that will be left once the side's foremost figure has got there."""
    walks = [
        distance.get(board.spots[figure.id], FAR) / board.allowance(figure) for figure in board.standing(board.side)
    ]
    return board.move_limit - board.round - ceil(min(walks, default=0))


def besiege(board: Board) -> Plan:
    """Plans for the Authorities: they close in, harder as time runs out, and head off whoever is in the open."""
    gang = board.standing(Side.ANARCHISTS)
    goals, watch = _where_to_meet_the_gang(board)
    if all(figure.building in board.burning for figure in gang):  # nobody may go in, so they ring the house
        distance: Distances = board.street.distances_to(frozenset(map(on_the_ground, goals)))
    else:
        distance = _distance(board, goals)
    if all(board.driven_out_in(figure.building) for figure in gang):
        # Smoke spoils every shot in and none out, so they keep their men for when the gang must come out.
        return Plan(distance, haste=0.3, caution=1.5, near_enough=5 * STRAIGHT, watch=watch)
    to_spare = _moves_to_spare(board, distance)
    if board.count(Side.AUTHORITIES, Fate.DUE) and to_spare > FULL_SMOKE:  # they wait for reinforcements
        haste, caution = 0.1, 1.0
    elif to_spare > 2:
        haste, caution = 0.4, 0.6
    else:
        haste, caution = 0.4, 0.1
    return Plan(
        distance,
        haste=haste,
        caution=caution,
        near_enough=2 * STRAIGHT,
        watch=watch,
        bombing=_worth_burning(board, least_enemies=1),
        bombers_advance=not _a_fire_has_time(board) or all(figure.building for figure in gang),
    )
