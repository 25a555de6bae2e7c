"""What a side can do by tapping."""

from collections.abc import Iterator
from heapq import nsmallest
from itertools import islice, product

from rules.orders import Order
from rules.protocol import Offer
from rules.refusal import Refusal, allowed
from rules.sidney.board import actions, aiming, deployment, moving, shooting
from rules.sidney.board.actions import AT_THE_ENEMY, Fire, Move, Throw, Way
from rules.sidney.board.state import View
from rules.sidney.board.street import Spot
from rules.sidney.firing import Weapon
from rules.sidney.forces import MOST_SNIPERS
from rules.sidney.reading import units_meant
from rules.sidney.state import Figure, Unit, ids_of
from rules.text.english import counted
from rules.text.names import runs

_FIRE_MENU = "Fire…"
_MOST_NEARBY = 12
"""How many places a unit is offered, and how many enemies and buildings a bomber is. Each costs a search."""
_WAY_LABELS: dict[str, str] = {
    Way.ENEMY: "Towards the enemy",
    Way.COVER: "Into cover",
    Way.UP: "Upstairs",
    Way.DOWN: "Downstairs",
    Way.OUTSIDE: "Outside",
    Way.OFF: "Run for an exit",
}


def offers(view: View, seat: str, draft: Order | None = None) -> Iterator[Offer]:
    """Gives orders that the seat's units could carry out now: all of them, or those that could complete `draft`."""
    verbs = (draft.verb,) if draft else ("fire", "move", "do")
    units = units_meant(view, seat, draft)
    if seat in view.deploying:
        if "move" in verbs:
            for unit in units:
                yield from _deployments(view, unit)
        if "do" in verbs:
            yield from _snipers([unit for unit in view.units if unit.side == seat])
    elif not view.deploying and seat == view.side:
        if "fire" in verbs:
            for unit in units:
                yield from _volleys(view, unit)
                yield from _bombs(view, unit)
        if "move" in verbs:
            scene = moving.Scene(view)
            for unit in units:
                yield from _moves(scene, view, unit)


def _snipers(units: list[Unit]) -> Iterator[Offer]:
    """Offers snipers from each unit of soldiers in turn, made up from the next if it has too few."""
    soldiers = [unit for unit in units if deployment.riflemen_of([unit])]
    for first in range(len(soldiers)):
        riflemen = deployment.riflemen_of(soldiers[first:])[:MOST_SNIPERS]
        for count in range(len(riflemen), 0, -1):
            who = runs(ids_of(riflemen[:count]))
            yield Offer(f"{counted(count, 'sniper')}: {who}", Order.of("do", who=who, what="snipers"), "Pick snipers…")


def _in_range(view: View, unit: Unit, enemy: Unit) -> bool:
    """Says whether the units are near enough for any shot. It spares working out why each figure has none."""
    longest = max(view.tables.reach(figure.weapon) for figure in unit.standing)
    pairs = product(view.spots_of(unit.standing), view.spots_of(enemy.standing))
    nearest = min(aiming.apart(ours, theirs) for ours, theirs in pairs)
    return aiming.inches_apart(nearest) <= longest


def _volleys(view: View, unit: Unit) -> Iterator[Offer]:
    enemies = view.units_of(unit.side.enemy)
    in_range = [enemy for enemy in enemies if _in_range(view, unit, enemy)]
    if in_range and len(enemies) > 1:
        yield from _volley(view, unit, None)
    for enemy in in_range:
        yield from _volley(view, unit, enemy)


def _volley(view: View, unit: Unit, enemy: Unit | None) -> Iterator[Offer]:
    """Offers a volley at one enemy unit, or with None at each figure's best target, if anyone has a shot."""
    action = Fire(who=ids_of(unit.standing), target=ids_of(enemy.standing) if enemy else ())
    try:
        chances = shooting.chances(view, action)
    except Refusal:
        return
    at = enemy.name if enemy else "their best targets"
    label = f"{unit.name} at {at}: {counted(len(chances), 'shot')}, {float(sum(chances)):.1f} hits expected"
    yield Offer(label, Order.of("fire", who=unit.id, target=enemy.id if enemy else None), _FIRE_MENU)


def _bombs(view: View, unit: Unit) -> Iterator[Offer]:
    for figure in unit.standing:
        if not figure.bomb or figure.moved or figure.fired:
            continue
        for target, throw in sorted(_throws(view, figure).items()):
            if allowed(shooting.plan_throw, view, throw):
                order = Order.of("fire", who=figure.id, target=target, weapon="bomb")
                yield Offer(f"{figure.label} throws a bomb at {target}", order, _FIRE_MENU)


def _throws(view: View, bomber: Figure) -> dict[str, Throw]:
    """Gives a throw, legal or not, at the nearest enemies and buildings in range, but not at the bomber's own."""
    street = view.street
    here = view.spots[bomber.id]
    throws = {}
    for option in islice(aiming.options(view, bomber, view.enemies_of(bomber), Weapon.BOMB), _MOST_NEARBY):
        throws[option.target.id] = Throw(who=(bomber.id,), target=(option.target.id,))
    apart = _buildings_apart(view, here)
    for building in _nearest(apart):
        in_range = aiming.inches_apart(apart[building]) <= view.tables.reach(Weapon.BOMB)
        if in_range and building != bomber.building and street.openings(building):
            throws[building] = Throw(who=(bomber.id,), openings=street.openings(building))
    return throws


def _buildings_apart(view: View, here: Spot) -> dict[str, int]:
    """Measures from `here` to each building, as `aiming.apart` does."""
    street = view.street
    return {building: aiming.apart(here, street.nearest_part(building, here)) for building in street.buildings}


def _nearest(apart: dict[str, int]) -> list[str]:
    """Gives the nearest few names, in the order that they come."""
    nearest = set(nsmallest(_MOST_NEARBY, apart, key=apart.__getitem__))
    return [name for name in apart if name in nearest]


def _place_labels(view: View, unit: Unit) -> dict[str, str]:
    """Gives the buildings and places that are nearest to the unit."""
    here = view.spots[unit.standing[0].id]
    apart = _buildings_apart(view, here)
    for place, squares in view.scenario.places.items():
        apart.setdefault(place, aiming.apart(here, view.scenario.spots(squares, place)[0]))
    return {name: name for name in _nearest(apart)}


def further_places(view: View) -> list[str]:
    """Gives every building and place, untried, if the map has too many for all of them to be on offer."""
    names = [*(building.name for building in view.scenario.buildings), *view.scenario.places]
    return names if len(names) > _MOST_NEARBY else []


def _deployments(view: View, unit: Unit) -> Iterator[Offer]:
    who = ids_of(unit.standing)
    labels = _place_labels(view, unit)
    for way in (Way.UP, Way.DOWN):
        labels[way] = _WAY_LABELS[way]
    for to, label in labels.items():
        if allowed(deployment.to_set_down, view, actions.read_move(view, who, to, None)):
            yield Offer(label, Order.of("move", who=unit.id, to=to), f"Deploy {unit.name}…")


def _moves(scene: moving.Scene, view: View, unit: Unit) -> Iterator[Offer]:
    who = ids_of(unit.standing)
    menu = f"Move {unit.name}…"
    labels = _WAY_LABELS | _place_labels(view, unit)
    for to, label in labels.items():
        if moving.moves_anyone(scene, actions.read_move(view, who, to, None)):
            yield Offer(label, Order.of("move", who=unit.id, to=to), menu)
    if moving.moves_anyone(scene, Move(who=who, face=AT_THE_ENEMY)):
        yield Offer("Turn to face the enemy", Order.of("move", who=unit.id, face=AT_THE_ENEMY), menu)
