"""What a side can plot by tapping. Each man's orders have a menu of their own."""

from collections.abc import Collection, Iterator
from itertools import chain, islice

from rules.grids import hexes
from rules.grids.cells import Cell, name
from rules.orders import Order
from rules.protocol import Offer
from rules.refusal import Refusal, allowed
from rules.sniper.board import actions, plotting, routes
from rules.sniper.board.actions import Do, Fire, Melee, Move, Plotting, Watch, places
from rules.sniper.board.state import NO_ORDER, View
from rules.sniper.men import Man
from rules.sniper.missions import Deed, deed_words
from rules.text.english import percent

_MOST_TO_FIRE_AT = 5
_MOST_TO_STRIKE = 2
_MOST_PLACES = 12
_STRIDE = 5
"""The hexes in a ready-made move in one direction."""

Candidate = tuple[str, Plotting, Order]
"""A label, an action that may or may not be allowed, and the order that gives it."""


def offers(view: View, seat: str, verbs: Collection[str]) -> Iterator[Offer]:
    """Offers a menu of orders with some verbs for each of a side's squads, and then one for each able man."""
    goals = _goals(view)
    for squad in view.squads_of(seat):
        if squad.able:
            who = squad.man_ids  # the fallen too, as that is how the order will be read
            yield from _menu(view, f"Order all of {squad.name}…", _for_several(view, who, squad.id, verbs, goals))
    names = view.names
    for man in view.able(seat):
        yield from _menu(view, f"Order {man.id} ({names[man.id]})…", _for_man(view, man, verbs, goals))


def in_the_set_up(view: View, seat: str) -> Iterator[Offer]:
    """Offers to set each squad and each man down by each place."""
    for squad in view.squads_of(seat):
        for who, title in ((squad.id, f"all of {squad.name}"), *((man.id, man.id) for man in squad.able)):
            for place in _goals(view):
                label = "Towards the objective" if place == "objective" else f"At or towards {place}"
                yield Offer(label, Order.of("move", who=who, to=place), f"Place {title}…")


def like(view: View, seat: str, draft: Order) -> Iterator[Offer]:
    """Offers only orders with a draft's verb, and only for its men if it names any."""
    verbs = [draft.verb]
    called = draft.get("who")
    if not called:
        return offers(view, seat, verbs)
    try:
        who = view.pick_own(called, seat)
    except Refusal:
        return iter(())
    if len(who) == 1:
        return _menu(view, "", _for_man(view, view.man(who[0]), verbs, _goals(view)))
    return _menu(
        view, "", chain(_for_several(view, who, called, verbs, _goals(view)), _attacks_by_any(view, who, verbs))
    )


def sure_to_move(view: View, seat: str, draft: Order, option: str) -> Iterator[str]:
    """Gives the squads, men or places that complete a move, which saves trying each by tracing every man's route."""
    if option == "to" and draft.get("who"):
        values = list(_goals(view))
    elif option == "who" and draft.get("to"):
        values = [squad.id for squad in view.squads_of(seat)] + [man.id for man in view.able(seat)]
    else:
        return
    for value in values:
        try:
            move = actions.read(view, seat, Order.of("move", **{**draft.options, option: value}))
        except Refusal:
            continue
        if isinstance(move, Move) and plotting.can_plot(view, move):
            yield value


def _goals(view: View) -> dict[str, Cell]:
    return dict(islice(places(view).items(), _MOST_PLACES))


def _menu(view: View, title: str, candidates: Iterator[Candidate]) -> Iterator[Offer]:
    for label, action, order in candidates:
        if plotting.can_plot(view, action):
            yield Offer(label, order, title)


def _for_several(
    view: View, who: tuple[str, ...], called: str, verbs: Collection[str], goals: dict[str, Cell]
) -> Iterator[Candidate]:
    if "fire" in verbs:
        yield "Fire at the best targets", Fire(who=who), Order.of("fire", who=called)
    yield from _watch_or_march(who, called, verbs, goals)
    if "do" in verbs:
        yield from _deeds(view, who, called)


def _for_man(view: View, man: Man, verbs: Collection[str], goals: dict[str, Cell]) -> Iterator[Candidate]:
    who = (man.id,)
    yield from _attacks(view, man, verbs)
    if "do" in verbs:
        yield from _deeds(view, who, man.id)
    yield from _watch_or_march(who, man.id, verbs, goals)
    if "move" in verbs:
        yield from _strides(view, man)


def _strides(view: View, man: Man) -> Iterator[Candidate]:
    """Gives a move in each direction. None ends in a friend's hex, from which the man would be sent elsewhere."""
    taken = routes.taken_by_friends(view, man, view.plots)
    for way, facing in enumerate(hexes.FACINGS):
        if free := [cell for cell in _a_stride_from(view, view.hexes[man.id], way) if cell not in taken]:
            goal = free[-1]
            label = f"Move {hexes.FACING_WORDS[facing]} to {name(goal)}"
            yield label, Move(who=(man.id,), waypoints=(goal,)), Order.of("move", who=man.id, to=name(goal))


def _attacks_by_any(view: View, who: tuple[str, ...], verbs: Collection[str]) -> Iterator[Candidate]:
    for man in view.men(who):
        yield from _attacks(view, man, verbs)


def _attacks(view: View, man: Man, verbs: Collection[str]) -> Iterator[Candidate]:
    """Gives shots and blows at the nearest enemies in sight."""
    if not man.able or ("fire" not in verbs and "melee" not in verbs):
        return
    who = (man.id,)
    here = view.hexes[man.id]
    enemies = view.visible_enemies(view.side_of(man))
    enemies.sort(key=lambda enemy: hexes.distance(here, view.hexes[enemy.id]))
    if "fire" in verbs:
        targets = (enemy for enemy in enemies if allowed(plotting.chance_to_hit, view, man, enemy))
        for enemy in islice(targets, _MOST_TO_FIRE_AT):
            label = f"Fire at {enemy.id}: {percent(plotting.chance_to_hit(view, man, enemy))} if he stays still"
            yield label, Fire(who=who, target=(enemy.id,)), Order.of("fire", who=man.id, target=enemy.id)
    if "melee" in verbs:
        for enemy in enemies[:_MOST_TO_STRIKE]:
            label = _blow_label(view, man, enemy)
            yield label, Melee(who=who, target=(enemy.id,)), Order.of("melee", who=man.id, target=enemy.id)


def _blow_label(view: View, man: Man, enemy: Man) -> str:
    """Labels a blow. A man with a move plotted keeps to it, wherever the enemy is."""
    plot = view.plots.get(man.id, NO_ORDER)
    if plot.mission == "move" and plot.route:
        return f"Move to {name(plot.route[-1])}, then strike at {enemy.id}"
    if view.hexes[man.id] in view.town.beside(view.hexes[enemy.id]):
        return f"Strike at {enemy.id}"
    return f"Close on {enemy.id} and strike"


def _deeds(view: View, who: tuple[str, ...], called: str) -> Iterator[Candidate]:
    men = [man for man in view.men(who) if man.able]
    for deed in Deed:
        yield deed_words(men, deed), Do(who=who, deed=deed), Order.of("do", who=called, what=deed)


def _watch_or_march(
    who: tuple[str, ...], called: str, verbs: Collection[str], goals: dict[str, Cell]
) -> Iterator[Candidate]:
    if "camp" in verbs:
        yield "Watch towards the enemy", Watch(who=who), Order.of("camp", who=called)
    if "move" in verbs:
        for place, cell in goals.items():
            move = Move(who=who, waypoints=(cell,), roughly=True)
            # The label names no hex, since each man is given a free one near the place.
            label = "Move to the objective" if place == "objective" else f"Move to {place}"
            yield label, move, Order.of("move", who=called, to=place)


def _a_stride_from(view: View, cell: Cell, way: int) -> Iterator[Cell]:
    """Gives the hexes of a stride in a straight line, as far as the walls allow."""
    for _ in range(_STRIDE):
        cell = hexes.neighbours(cell)[way]
        if cell not in view.town.cost:
            return
        yield cell
