"""The veteran's orders: as much of his turn as can be known before the next die."""

from collections.abc import Iterator

from rules.frag import boosts, kit
from rules.frag.board import routes
from rules.frag.board.actions import StandingOrder
from rules.frag.board.decks import HAND_LIMIT
from rules.frag.board.state import View
from rules.frag.cards import Effect, GadgetCard, Stat, WeaponCard
from rules.frag.computer import shots
from rules.frag.computer.plans import Survey, spare_weapons
from rules.frag.fighter import Fighter, Weapon
from rules.grids.cells import Cell, name
from rules.orders import Order
from rules.protocol import Decision
from rules.refusal import allowed

STIM_POINTS = 3
STIM_GAIN = 0.1
"""What those points must add to his plan for a stim to be spent on them."""
FAIR_CHANCE = 0.6
"""He has one interruption a turn, so he lets a worse chance go by while a better may come."""
PISTOL_CHANCE = 0.4
"""The same with only the pistol, which wastes nothing on a long shot."""
SURE_CHANCE = 0.9
"""A shot this good needs no scope."""
SPARE_WEAPONS = 2
"""With more than this in an oversize hand, he discards a weapon."""


def veteran(view: View, decision: Decision) -> list[Order]:
    """Gives his answer as a camper, or the next orders of his own turn."""
    if view.asked:
        return [_answer(view, view.fighter(decision.seat))]
    # The orders are played out on a copy, so that each is legal after those before it.
    return list(_turn(view.model_copy(deep=True)))


def _answer(view: View, me: Fighter) -> Order:
    mover = view.mover
    shot = shots.at(shots.choices(view, me, mover, me.attacks), view.range(me, mover))
    better_may_come = mover.points > 0 and not me.has_interrupted
    if shot.way and (shot.hit >= FAIR_CHANCE or not better_may_come):
        return Order.of("interrupt", weapon=shot.way.aim)
    if better_may_come:
        return Order.of("do", what="wait")
    return Order.of("done")


def _turn(view: View) -> Iterator[Order]:
    me = view.mover
    yield from _prepare(view)
    survey = Survey(view)
    plan = survey.best(me.points)
    stim = _gadget(view, "stim")
    if stim and survey.best(me.points + STIM_POINTS).worth > plan.worth + STIM_GAIN:
        yield Order.of("do", what=f"play {stim.name}")
        return
    if plan.path:
        path = _up_to_first_prize(survey, plan.path)
        yield Order.of("move", to=" ".join(map(name, _waypoints(view, path))))
        if _may_change_things(survey, path):
            return
        view.squares[me.id] = path[-1]
        me.points -= len(path)
    if plan.target:
        yield from _attack(view, plan.target)
    else:
        yield from _end_turn(view)


def _up_to_first_prize(survey: Survey, path: list[Cell]) -> list[Cell]:
    """Cuts a path short where he picks something up, as that may change his mind."""
    for steps, square in enumerate(path, 1):
        if survey.prizes.get(square):
            return path[:steps]
    return path


def _may_change_things(survey: Survey, path: list[Cell]) -> bool:
    """Tells whether he picks something up on a path, or a camper may stop him."""
    for spent, square in enumerate(path, 1):
        if square in survey.prizes:
            return True
        left = survey.me.points - spent
        if any(square in camper.sight and camper.fighter.points > left for camper in survey.campers):
            return True
    return False


def _waypoints(view: View, path: list[Cell]) -> Iterator[Cell]:
    """Yields as few waypoints as make `/move` take this path."""
    start = view.squares[view.mover_id]
    while path:
        ways = routes.safe_routes(view, view.mover, start, most=len(path))
        leg = path
        while ways.to(leg[-1]) != leg:
            leg = leg[:-1]
        start = leg[-1]
        path = path[len(leg) :]
        yield start


def _gadget(view: View, effect: Effect) -> GadgetCard | None:
    """Finds a gadget in his hand."""
    return next((card for card in view.cards.gadgets if card.effect == effect and card.name in view.hand), None)


def _play(view: View, card: WeaponCard | GadgetCard, on: str | None = None) -> Order:
    kit.equip(view.mover, card, on)
    view.hand.remove(card.name)
    what = f"play {card.name} on {on}" if on else f"play {card.name}"
    return Order.of("do", what=what)


def _drop(me: Fighter, weapon: Weapon) -> Order:
    kit.discard(me, weapon.name)
    return Order.of("do", what=f"drop {weapon.name}")


def _prepare(view: View) -> Iterator[Order]:
    """Plays for Health and Speed, heals, puts on armour, and refills or drops each empty weapon."""
    me = view.mover
    yield from _boost(view, "health", "speed")
    yield from _play_while_useful(view, "heal")
    yield from _play_while_useful(view, "armour")
    for weapon in me.extra_weapons:
        if weapon.loaded:
            continue
        if ammo_box := _gadget(view, "refill"):
            yield _play(view, ammo_box, weapon.name)
        else:
            yield _drop(me, weapon)


def _boost(view: View, *stats: Stat) -> Iterator[Order]:
    """Plays the cards in hand that change some stats: one that harms, on the enemy with the most frags."""
    me = view.mover
    for card in view.cards.gadgets:
        if card.stat in stats and card.name in view.hand and (targets := boosts.targets(view, me, card)):
            target = max(targets, key=lambda fighter: fighter.frags)
            boosts.play(me, card, target)
            view.hand.remove(card.name)
            yield Order.of("do", what=f"play {card.name}" if target is me else f"play {card.name} on {target.name}")


def _play_while_useful(view: View, effect: Effect) -> Iterator[Order]:
    while card := _gadget(view, effect):
        if not allowed(kit.check_play, view.mover, card):
            return
        yield _play(view, card)


def _ready(view: View, card: WeaponCard) -> Iterator[Order]:
    """Plays a weapon unless he has one like it loaded, first dropping his weakest to make room.

    Weapons wait in his hand until they are needed, as there they are secret and outlast a frag.
    """
    me = view.mover
    if any(weapon.name == card.name and weapon.loaded for weapon in me.weapons):
        return
    while not allowed(kit.check_room, me):
        weakest = min(me.extra_weapons, key=lambda weapon: shots.strength(weapon, me.accuracy))
        yield _drop(me, weakest)
    yield _play(view, card)


def _attack(view: View, target: Fighter) -> Iterator[Order]:
    me = view.mover
    yield from _boost(view, "accuracy")
    shot = shots.at(shots.choices(view, me, target, me.attacks, spare_weapons(view)), view.range(me, target))
    assert shot.way
    weapon = shot.way.card
    yield from _ready(view, weapon)
    scope = _gadget(view, "scope")
    if scope and shot.hit < SURE_CHANCE and allowed(kit.check_play, me, scope, weapon.name):
        yield _play(view, scope, weapon.name)
    yield Order.of("fire", target=target.name, weapon=shot.way.aim)


def _end_turn(view: View) -> Iterator[Order]:
    if view.mover.has_reserve:
        yield from _camp(view)
    while len(view.hand) > HAND_LIMIT:
        card = _least_wanted(view)
        view.hand.remove(card)
        yield Order.of("do", what=f"discard {card}")
    yield Order.of("done")


def _camp(view: View) -> Iterator[Order]:
    """Readies his strongest weapon, and sets a standing order to suit."""
    me = view.mover
    if spare := spare_weapons(view):
        best_spare = max(spare, key=lambda card: _card_strength(me, card))
        best_in_play = max(shots.strength(weapon, me.accuracy) for weapon in me.weapons)
        if _card_strength(me, best_spare) > best_in_play:
            yield from _ready(view, best_spare)
    chance = FAIR_CHANCE if me.extra_weapons else PISTOL_CHANCE
    min_chance = round(100 * chance)
    if view.standing != StandingOrder(min_chance=min_chance):
        yield Order.of("camp", order="fire", min_chance=min_chance)


def _least_wanted(view: View) -> str:
    """Chooses a card to discard: his weakest weapon if he has many, or else the card that he has most of."""
    spare = spare_weapons(view)
    if len(spare) > SPARE_WEAPONS:
        return min(spare, key=lambda card: _card_strength(view.mover, card)).name
    return max(view.hand, key=view.hand.count)


def _card_strength(me: Fighter, card: WeaponCard) -> float:
    return shots.strength(Weapon.of(card), me.accuracy)
