"""What a side can do by tapping."""

from collections.abc import Iterator
from itertools import product

from rules.orders import Order
from rules.protocol import Offer
from rules.refusal import allowed
from rules.sidney.board import actions, aiming, deployment, moving, shooting
from rules.sidney.board.actions import AT_THE_ENEMY, Fire, Move, Throw, Way
from rules.sidney.board.reach import Reach
from rules.sidney.board.state import View
from rules.sidney.forces import MOST_SNIPERS
from rules.sidney.state import Figure, Unit, ids_of
from rules.text.english import counted
from rules.text.names import runs

_FIRE_MENU = "Fire…"
_WAY_LABELS: dict[str, str] = {
    Way.ENEMY: "Towards the enemy",
    Way.COVER: "Into cover",
    Way.UP: "Upstairs",
    Way.DOWN: "Downstairs",
    Way.OUTSIDE: "Outside",
    Way.OFF: "Run for an exit",
}


def offers(view: View, seat: str) -> Iterator[Offer]:
    """Gives orders that the seat's units could carry out now."""
    units = view.units_of(seat)
    if seat in view.deploying:
        for unit in units:
            yield from _deployments(view, unit)
        yield from _snipers([unit for unit in view.units if unit.side == seat])
    elif not view.deploying and seat == view.side:
        for unit in units:
            yield from _volleys(view, unit)
            yield from _bombs(view, unit)
        for unit in units:
            yield from _moves(view, unit)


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
    if len(enemies) > 1:
        yield from _volley(view, unit, None)
    for enemy in enemies:
        if _in_range(view, unit, enemy):
            yield from _volley(view, unit, enemy)


def _volley(view: View, unit: Unit, enemy: Unit | None) -> Iterator[Offer]:
    """Offers a volley at one enemy unit, or with None at each figure's best target, if anyone has a shot."""
    action = Fire(who=ids_of(unit.standing), target=ids_of(enemy.standing) if enemy else ())
    if not allowed(shooting.firers, view, action):
        return
    chances = shooting.chances(view, action)
    at = enemy.name if enemy else "their best targets"
    label = f"{unit.name} at {at}: {len(chances)} fire, {float(sum(chances)):.1f} hits expected"
    yield Offer(label, Order.of("fire", who=unit.id, target=enemy.id if enemy else None), _FIRE_MENU)


def _bombs(view: View, unit: Unit) -> Iterator[Offer]:
    for figure in unit.standing:
        if not figure.bomb or figure.moved or figure.fired:
            continue
        for target, throw in sorted(_throws(view, figure).items()):
            if allowed(shooting.plan_throw, view, throw):
                order = Order.of("fire", who=figure.id, target=target, weapon="bomb")
                yield Offer(f"{figure.id} bombs {target}", order, _FIRE_MENU)


def _throws(view: View, bomber: Figure) -> dict[str, Throw]:
    """Gives a throw, legal or not, at each enemy and at each building but the bomber's own."""
    throws = {enemy.id: Throw(who=(bomber.id,), target=(enemy.id,)) for enemy in view.enemies_of(bomber)}
    for building in view.street.buildings.keys() - {bomber.building}:
        if openings := view.street.openings(building):
            throws[building] = Throw(who=(bomber.id,), openings=openings)
    return throws


def _place_labels(view: View) -> dict[str, str]:
    return {name: name for name in (*view.street.buildings, *view.scenario.places)}


def _deployments(view: View, unit: Unit) -> Iterator[Offer]:
    who = ids_of(unit.standing)
    labels = _place_labels(view)
    for way in (Way.UP, Way.DOWN):
        labels[way] = _WAY_LABELS[way]
    for to, label in labels.items():
        if allowed(deployment.plan, view, actions.read_move(view, who, to, None)):
            yield Offer(label, Order.of("move", who=unit.id, to=to), f"Deploy {unit.name}…")


def _moves(view: View, unit: Unit) -> Iterator[Offer]:
    who = ids_of(unit.standing)
    menu = f"Move {unit.name}…"
    labels = _WAY_LABELS | _place_labels(view)
    reaches: dict[str, Reach] = {}
    for to, label in labels.items():
        if allowed(moving.plan, view, actions.read_move(view, who, to, None), reaches):
            yield Offer(label, Order.of("move", who=unit.id, to=to), menu)
    if allowed(moving.plan, view, Move(who=who, face=AT_THE_ENEMY), reaches):
        yield Offer("Turn to face the enemy", Order.of("move", who=unit.id, face=AT_THE_ENEMY), menu)
