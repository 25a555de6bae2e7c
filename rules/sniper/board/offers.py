"""What a side can plot by tapping. Each man's orders have a menu of their own."""

from collections.abc import Iterator

from rules.grids import hexes
from rules.grids.cells import Cell, name
from rules.orders import Order
from rules.protocol import Offer
from rules.refusal import allowed
from rules.sniper.board import plotting
from rules.sniper.board.actions import Do, Fire, Melee, Move, Plotting, Watch, places
from rules.sniper.board.state import View
from rules.sniper.men import Man
from rules.sniper.missions import Deed
from rules.sniper.state import Squad
from rules.text.english import percent, sentence

_MOST_TO_FIRE_AT = 5
_MOST_TO_STRIKE = 2
_STRIDE = 5
"""The hexes in a ready-made move in one direction."""

Candidate = tuple[str, Plotting, Order]
"""A label, an action that may or may not be allowed, and the order that gives it."""


def offers(view: View, seat: str) -> Iterator[Offer]:
    """Offers a menu for each of a side's squads, and then one for each able man."""
    for squad in view.squads_of(seat):
        if squad.able:
            yield from _menu(view, f"Order all of {squad.name}…", _for_squad(view, squad))
    names = view.names
    for man in view.able(seat):
        yield from _menu(view, f"Order {man.id} ({names[man.id]})…", _for_man(view, man))


def _menu(view: View, title: str, candidates: Iterator[Candidate]) -> Iterator[Offer]:
    for label, action, order in candidates:
        if allowed(plotting.plot, view, action):
            yield Offer(label, order, title)


def _for_squad(view: View, squad: Squad) -> Iterator[Candidate]:
    who = squad.man_ids  # the fallen too, as that is how the order will be read
    yield "Fire at the best targets", Fire(who=who), Order.of("fire", who=squad.id)
    yield from _watch_or_march(view, who, squad.id)
    yield from _deeds(who, squad.id)


def _for_man(view: View, man: Man) -> Iterator[Candidate]:
    who = (man.id,)
    yield from _attacks(view, man)
    yield from _deeds(who, man.id)
    yield from _watch_or_march(view, who, man.id)
    for way, facing in enumerate(hexes.FACINGS):
        cell = _a_stride_from(view, view.hexes[man.id], way)
        order = Order.of("move", who=man.id, to=name(cell))
        yield f"Move {facing} to {name(cell)}", Move(who=who, waypoints=(cell,)), order


def _attacks(view: View, man: Man) -> Iterator[Candidate]:
    """Gives shots and blows at the nearest enemies in sight."""
    who = (man.id,)
    here = view.hexes[man.id]
    enemies = view.visible_enemies(view.side_of(man))
    enemies.sort(key=lambda enemy: hexes.distance(here, view.hexes[enemy.id]))
    targets = [enemy for enemy in enemies if allowed(plotting.chance_to_hit, view, man, enemy)]
    for enemy in targets[:_MOST_TO_FIRE_AT]:
        label = f"Fire at {enemy.id}: {percent(plotting.chance_to_hit(view, man, enemy))} if he stays still"
        yield label, Fire(who=who, target=(enemy.id,)), Order.of("fire", who=man.id, target=enemy.id)
    for enemy in enemies[:_MOST_TO_STRIKE]:
        label = f"Close on {enemy.id} and strike"
        yield label, Melee(who=who, target=(enemy.id,)), Order.of("melee", who=man.id, target=enemy.id)


def _deeds(who: tuple[str, ...], called: str) -> Iterator[Candidate]:
    for deed in Deed:
        yield sentence(deed), Do(who=who, deed=deed), Order.of("do", who=called, what=deed)


def _watch_or_march(view: View, who: tuple[str, ...], called: str) -> Iterator[Candidate]:
    yield "Watch towards the enemy", Watch(who=who), Order.of("camp", who=called)
    for place, cell in places(view).items():
        move = Move(who=who, waypoints=(cell,), roughly=True)
        yield f"Move to {place}, {name(cell)}", move, Order.of("move", who=called, to=place)


def _a_stride_from(view: View, cell: Cell, way: int) -> Cell:
    """Goes a stride in a straight line, or as far as the walls allow."""
    for _ in range(_STRIDE):
        onward = hexes.neighbours(cell)[way]
        if onward not in view.town.cost:
            break
        cell = onward
    return cell
