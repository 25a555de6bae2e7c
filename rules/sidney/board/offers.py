"""What a side can do by tapping."""

from collections.abc import Iterator
from fractions import Fraction

from rules.orders import Order
from rules.protocol import Offer
from rules.refusal import Refusal, allowed
from rules.sidney.board import actions, aiming, deployment, moving, shooting
from rules.sidney.board.actions import AT_THE_ENEMY, Fire, Move, Throw
from rules.sidney.board.reach import Reach
from rules.sidney.board.state import Board, View
from rules.sidney.forces import MOST_SNIPERS
from rules.sidney.state import Unit
from rules.text.english import counted
from rules.text.names import runs

_WAYS = {
    "enemy": "Towards the enemy",
    "cover": "Into cover",
    "up": "Upstairs",
    "down": "Downstairs",
    "outside": "Outside",
    "off": "Run for an exit",
}


def chances(board: Board, action: Fire) -> list[Fraction]:
    """Of each figure that has a shot."""
    named, found = shooting.targets(board, action), []
    for firer in shooting.firers(board, action):
        try:
            found.append(aiming.aim(board, named, None, firer, named).chance)
        except Refusal:
            continue
    return found


def offers(view: View, seat: str) -> Iterator[Offer]:
    deploying = seat in view.deploying
    if not deploying and (view.deploying or seat != view.side):
        return
    units = view.units_of(seat)
    for unit in () if deploying else units:
        yield from _volleys(view, unit)
        yield from _bombs(view, unit)
    for unit in units:
        yield from _moves(view, unit, deploying=deploying)
    if deploying:
        yield from _snipers([unit for unit in view.units if unit.side == seat])


def _snipers(units: list[Unit]) -> Iterator[Offer]:
    """From each unit in turn, and from the next if it has too few."""
    soldiers = [unit for unit in units if deployment.riflemen_of([unit])]
    for first in range(len(soldiers)):
        riflemen = deployment.riflemen_of(soldiers[first:])[:MOST_SNIPERS]
        for count in range(len(riflemen), 0, -1):
            who = runs(figure.id for figure in riflemen[:count])
            yield Offer(f"{counted(count, 'sniper')}: {who}", Order.of("do", who=who, what="snipers"), "Pick snipers…")


def _in_range(view: View, unit: Unit, enemy: Unit) -> bool:
    """A quick test that spares working out, for each figure, why he has no shot at a unit across the map."""
    reach = max(view.tables.reach(figure.weapon) for figure in unit.standing)
    theirs = view.spots_of(enemy.standing)
    return aiming.inches_apart(min(aiming.apart(a, b) for a in view.spots_of(unit.standing) for b in theirs)) <= reach


def _volleys(view: View, unit: Unit) -> Iterator[Offer]:
    who, enemies = tuple(figure.id for figure in unit.standing), view.units_of(unit.side.enemy)
    for enemy in (None, *enemies) if len(enemies) > 1 else enemies:
        action = Fire(who=who, target=tuple(figure.id for figure in enemy.standing) if enemy else ())
        if (not enemy or _in_range(view, unit, enemy)) and allowed(shooting.firers, view, action):
            shots = chances(view, action)
            at = enemy.name if enemy else "their best targets"
            label = f"{unit.name} at {at}: {len(shots)} fire, {float(sum(shots)):.1f} hits expected"
            yield Offer(label, Order.of("fire", who=unit.id, target=enemy and enemy.id), "Fire…")


def _bombs(view: View, unit: Unit) -> Iterator[Offer]:
    street = view.street
    for bomber in (figure for figure in unit.standing if figure.bomb and not (figure.moved or figure.fired)):
        throws = {enemy.id: Throw(who=(bomber.id,), target=(enemy.id,)) for enemy in view.enemies_of(bomber)}
        for building in street.buildings.keys() - {bomber.building}:
            if openings := street.openings(building):
                throws[building] = Throw(who=(bomber.id,), openings=openings)
        for target, throw in sorted(throws.items()):
            if allowed(shooting.plan_throw, view, throw):
                yield Offer(
                    f"{bomber.id} bombs {target}",
                    Order.of("fire", who=bomber.id, target=target, weapon="bomb"),
                    "Fire…",
                )


def _moves(view: View, unit: Unit, *, deploying: bool) -> Iterator[Offer]:
    who = tuple(figure.id for figure in unit.standing)
    reaches: dict[str, Reach] = {}
    places = {name: name for name in (*view.street.buildings, *view.scenario.places)}
    for to, label in (places | {way: _WAYS[way] for way in ("up", "down")} if deploying else _WAYS | places).items():
        action = actions.read_move(view, who, to, None)
        if allowed(deployment.plan, view, action) if deploying else allowed(moving.plan, view, action, reaches):
            yield Offer(
                label, Order.of("move", who=unit.id, to=to), f"{'Deploy' if deploying else 'Move'} {unit.name}…"
            )
    if not deploying and allowed(moving.plan, view, Move(who=who, face=AT_THE_ENEMY), reaches):
        yield Offer("Turn to face the enemy", Order.of("move", who=unit.id, face=AT_THE_ENEMY), f"Move {unit.name}…")
