"""The veteran's orders: as much of his turn as can be known before the next die."""

from collections.abc import Iterator

from rules.frag import kit
from rules.frag.board import routes
from rules.frag.board.actions import StandingOrder
from rules.frag.board.decks import HAND_LIMIT
from rules.frag.board.state import View
from rules.frag.cards import GadgetCard, WeaponCard
from rules.frag.computer import shots
from rules.frag.computer.plans import Survey, spare_weapons
from rules.frag.state import Fighter, Weapon
from rules.grids.cells import Cell, name
from rules.orders import Order
from rules.protocol import Decision
from rules.refusal import allowed

STIM_POINTS = 3
STIM_GAIN = 0.1
"""What those points must add to his plan for a stim to be spent on them."""
FAIR_CHANCE = 0.6
"""He has one interruption a turn, so he lets a worse chance go by while a better may come."""


def veteran(view: View, decision: Decision) -> list[Order]:
    if view.asked:
        return [_answer(view, view.fighter(decision.seat))]
    # The orders are played out on a copy, so that each is legal after those before it.
    return list(_turn(view.model_copy(deep=True)))


def _answer(view: View, me: Fighter) -> Order:
    mover = view.mover
    shot = shots.at(shots.choices(me, mover, me.attacks), view.range(me, mover))
    if shot.way and (shot.hit >= FAIR_CHANCE or not mover.points or me.has_interrupted):
        return Order.of("interrupt", weapon=shot.way.aim)
    return Order.of("do", what="wait") if mover.points and not me.has_interrupted else Order.of("done")


def _turn(view: View) -> Iterator[Order]:
    me = view.mover
    yield from _prepare(view)
    survey = Survey(view)
    plan = survey.best(me.points)
    if (stim := _gadget(view, "stim")) and survey.best(me.points + STIM_POINTS).worth > plan.worth + STIM_GAIN:
        yield Order.of("do", what=f"play {stim.name}")
        return
    if plan.path:
        path = _as_far_as_known(survey, plan.path)
        yield Order.of("move", to=" ".join(map(name, _waypoints(view, path))))
        if _may_change_things(survey, path):
            return
        view.squares[me.id] = path[-1]
        me.points -= len(path)
    if plan.target:
        yield from _attack(view, plan.target)
    else:
        yield from _end(view)


def _as_far_as_known(survey: Survey, path: list[Cell]) -> list[Cell]:
    """What he picks up on the way may change his mind."""
    return next((path[:n] for n, square in enumerate(path, 1) if survey.prizes.get(square)), path)


def _may_change_things(survey: Survey, path: list[Cell]) -> bool:
    """Whether he picks something up, or a camper may stop him."""
    points = survey.me.points
    return any(
        square in survey.prizes or any(square in c.sight and c.fighter.points > points - spent for c in survey.campers)
        for spent, square in enumerate(path, 1)
    )


def _waypoints(view: View, path: list[Cell]) -> Iterator[Cell]:
    """As few as make `/move` take this path."""
    start = view.squares[view.mover_id]
    while path:
        ways = routes.safe_routes(view, view.mover, start, most=len(path))
        length = next(n for n in range(len(path), 0, -1) if ways.to(path[n - 1]) == path[:n])
        start, path = path[length - 1], path[length:]
        yield start


def _gadget(view: View, effect: str) -> GadgetCard | None:
    return next((card for card in view.cards.gadgets if card.effect == effect and card.name in view.hand), None)


def _play(view: View, card: WeaponCard | GadgetCard, on: str | None = None) -> Order:
    kit.equip(view.mover, card, on)
    view.hand.remove(card.name)
    return Order.of("do", what=f"play {card.name}" + (f" on {on}" if on else ""))


def _drop(me: Fighter, weapon: Weapon) -> Order:
    kit.discard(me, weapon.name)
    return Order.of("do", what=f"drop {weapon.name}")


def _prepare(view: View) -> Iterator[Order]:
    me = view.mover
    for effect in ("heal", "armour"):
        while (card := _gadget(view, effect)) and allowed(kit.check_play, me, card):
            yield _play(view, card)
    for weapon in me.weapons[1:]:
        if weapon.ammo == 0:
            box = _gadget(view, "refill")
            yield _play(view, box, weapon.name) if box else _drop(me, weapon)


def _draw(view: View, card: WeaponCard) -> Iterator[Order]:
    """Weapons wait in his hand until they are needed, as there they are secret and outlast a frag."""
    me = view.mover
    if not any(weapon.name == card.name and weapon.ammo != 0 for weapon in me.weapons):
        while not allowed(kit.check_room, me):
            yield _drop(me, min(me.weapons[1:], key=lambda weapon: shots.strength(weapon, me.profile.accuracy)))
        yield _play(view, card)


def _best_shot(view: View, target: Fighter) -> shots.Choice:
    me = view.mover
    return shots.at(shots.choices(me, target, me.attacks, spare_weapons(view)), view.range(me, target))


def _attack(view: View, target: Fighter) -> Iterator[Order]:
    _, way, hit = _best_shot(view, target)
    assert way
    yield from _draw(view, way.card)
    if hit < 0.9 and (scope := _gadget(view, "scope")) and allowed(kit.check_play, view.mover, scope, way.card.name):
        yield _play(view, scope, way.card.name)
    yield Order.of("fire", target=target.name, weapon=way.aim)


def _end(view: View) -> Iterator[Order]:
    me = view.mover

    def strength(card: WeaponCard) -> float:
        return shots.strength(Weapon.of(card), me.profile.accuracy)

    if me.points and me.attacks:
        best = max((shots.strength(weapon, me.profile.accuracy) for weapon in me.weapons), default=0)
        if (spare := spare_weapons(view)) and strength(card := max(spare, key=strength)) > best:
            yield from _draw(view, card)
        # The pistol wastes nothing on a long shot.
        chance = round(100 * FAIR_CHANCE) if me.weapons[1:] else 40
        if view.standing != StandingOrder(min_chance=chance):
            yield Order.of("camp", order="fire", min_chance=chance)
    while len(view.hand) > HAND_LIMIT:
        spare = spare_weapons(view)
        worst = min(spare, key=strength).name if len(spare) > 2 else max(view.hand, key=view.hand.count)
        view.hand.remove(worst)
        yield Order.of("do", what=f"discard {worst}")
    yield Order.of("done")
