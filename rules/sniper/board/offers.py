"""What a side can plot by tapping. Each man's orders have a menu of their own."""

from collections.abc import Iterator

from rules.grids import hexes
from rules.grids.cells import name
from rules.orders import Order
from rules.protocol import Offer
from rules.refusal import allowed
from rules.sniper.board import plotting
from rules.sniper.board.actions import Do, Fire, Melee, Move, Plotting, Watch, places
from rules.sniper.board.state import View
from rules.sniper.men import Man
from rules.sniper.missions import Deed
from rules.sniper.state import Squad
from rules.text.english import percent

_MOST_TARGETS = 5
_STRIDE = 5

Candidate = tuple[str, Plotting, Order]


def offers(view: View, seat: str) -> Iterator[Offer]:
    squads = [squad for squad in view.squads if squad.side == seat and squad.able]
    menus = [(f"Order all of {squad.name}…", _for_squad(view, squad)) for squad in squads]
    menus += [(f"Order {man.id} ({view.names[man.id]})…", _for_man(view, man)) for man in view.able(seat)]
    for title, candidates in menus:
        for label, action, order in candidates:
            if allowed(plotting.plot, view, action):
                yield Offer(label, order, title)


def _for_squad(view: View, squad: Squad) -> Iterator[Candidate]:
    who = tuple(man.id for man in squad.men)  # the fallen too, as that is how the order will be read
    yield "Fire at the best targets", Fire(who=who), Order.of("fire", who=squad.id)
    yield from _anyone(view, who, squad.id)
    for deed in Deed:
        yield deed[0].upper() + deed[1:], Do(who=who, deed=deed), Order.of("do", who=squad.id, what=deed)


def _anyone(view: View, who: tuple[str, ...], called: str) -> Iterator[Candidate]:
    yield "Watch towards the enemy", Watch(who=who), Order.of("camp", who=called)
    for place, cell in places(view).items():
        move = Move(who=who, waypoints=(cell,), roughly=True)
        yield f"Move to {place}, {name(cell)}", move, Order.of("move", who=called, to=place)


def _for_man(view: View, man: Man) -> Iterator[Candidate]:
    who, here = (man.id,), view.hexes[man.id]
    enemies = sorted(view.visible_enemies(view.side_of(man)), key=lambda e: hexes.distance(here, view.hexes[e.id]))
    for enemy in [enemy for enemy in enemies if allowed(plotting.chance_to_hit, view, man, enemy)][:_MOST_TARGETS]:
        label = f"Fire at {enemy.id}: {percent(plotting.chance_to_hit(view, man, enemy))} if he stays still"
        yield label, Fire(who=who, target=(enemy.id,)), Order.of("fire", who=man.id, target=enemy.id)
    for enemy in enemies[:2]:
        yield (
            f"Close on {enemy.id} and strike",
            Melee(who=who, target=(enemy.id,)),
            Order.of("melee", who=man.id, target=enemy.id),
        )
    for deed in Deed:
        yield deed[0].upper() + deed[1:], Do(who=who, deed=deed), Order.of("do", who=man.id, what=deed)
    yield from _anyone(view, who, man.id)
    for way, facing in enumerate(hexes.FACINGS):
        cell = here
        for _ in range(_STRIDE):
            cell = onward if (onward := hexes.neighbours(cell)[way]) in view.town.cost else cell
        yield (
            f"Move {facing} to {name(cell)}",
            Move(who=who, waypoints=(cell,)),
            Order.of("move", who=man.id, to=name(cell)),
        )
