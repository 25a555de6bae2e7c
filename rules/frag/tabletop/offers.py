"""What the tabletop waits for, and what it offers."""

from collections.abc import Iterator
from itertools import product

from rules.frag import boosts, camping, combat, kit, text_cards
from rules.frag.cards import GadgetCard
from rules.frag.fighter import Aim, Fighter
from rules.frag.tabletop import flow, interrupts
from rules.frag.tabletop.actions import Attack, Interrupt
from rules.frag.tabletop.state import Camper, Tabletop, View
from rules.orders import Order
from rules.protocol import Decision, Offer
from rules.refusal import allowed
from rules.text.english import counted, listed
from rules.text.spans import Command, Text

DONE = Order.of("done")
_SAMPLE_RANGES = (1, 6)


def pending(table: Tabletop) -> Decision:
    """Gives what the game waits for: the first camper's answer, or else the mover's turn."""
    if table.interruption is None:
        return _turn(table)
    return _question(table, table.interruption.campers[0])


def _turn(table: Tabletop) -> Decision:
    mover = table.mover
    left = f"{counted(mover.points, 'movement point')} and {counted(mover.attacks, 'attack')} left."
    campers = listed(f"{camper.name} (reserve {camper.points})" for camper in camping.campers(table))
    prompt: Text = left
    if campers:
        prompt = (left, " May ", Command("interrupt"), f" on sight: {campers}.")
    return Decision(mover.id, f"t{table.turn}", prompt, Offer("End turn", DONE))


def _question(table: Tabletop, asked: Camper) -> Decision:
    camper = table.fighter(asked.id)
    key = f"q{table.questions_asked}"
    margin = camping.margin(table, camper)
    if asked.last_shot is None:
        shoot = Offer("Shoot", Order.of("interrupt", who=camper.id), asks="range")
        prompt = f"Do you shoot {table.mover.name}? {margin}"
        return Decision(camper.id, key, prompt, Offer("Can't see them", DONE), (shoot,), is_question=True)
    again = _fire_again(table, camper, asked.last_shot)
    return Decision(
        camper.id, key, f"You may fire again. {margin}", Offer("Stop shooting", DONE), again, is_question=True
    )


def _fire_again(table: Tabletop, camper: Fighter, last: Interrupt) -> tuple[Offer, ...]:
    """Offers one more shot at the same range: with the same weapon if it can, or else with his best."""
    for aim in (last.aim, Aim()):
        if allowed(combat.options, table, camper, table.mover, last.range, aim):
            return (Offer("Fire again", Order.of("interrupt", who=camper.id, weapon=aim, range=last.range)),)
    return ()


def offers(view: View, fighter: Fighter) -> Iterator[Offer]:
    """Yields a sample of what the fighter may do now."""
    for standing in ("ask", "hold"):
        yield Offer(standing, Order.of("camp", who=fighter.id, order=standing))
    if fighter is not view.mover or view.interruption:
        for what in text_cards.plays(fighter, view.cards.gadgets):
            yield Offer(what, Order.of("do", who=fighter.id, what=what))
    if fighter is not view.mover:
        yield from _interrupts(view, fighter)
    elif view.interruption is None:
        for points in range(1, fighter.points + 1, 3):
            yield Offer(counted(points, "point"), Order.of("move", who=fighter.id, points=points))
        yield from _attacks(view, fighter)
        for what in deeds(view, fighter):
            yield Offer(what, Order.of("do", who=fighter.id, what=what))


def _interrupts(view: View, fighter: Fighter) -> Iterator[Offer]:
    for aim, distance in product(fighter.aims, _SAMPLE_RANGES):
        if allowed(interrupts.check_interrupt, view, fighter, Interrupt(aim=aim, range=distance)):
            yield Offer(str(aim), Order.of("interrupt", who=fighter.id, weapon=aim, range=distance))


def _attacks(view: View, fighter: Fighter) -> Iterator[Offer]:
    for enemy in view.enemies(fighter):
        for aim, distance in product(fighter.aims, _SAMPLE_RANGES):
            if allowed(flow.attack_options, view, Attack(target=enemy.id, aim=aim, range=distance)):
                yield Offer(enemy.name, Order.of("fire", who=fighter.id, target=enemy.id, weapon=aim, range=distance))
        if allowed(fighter.melee_aim):
            melee = Attack(target=enemy.id, aim=fighter.melee_aim(), range=1)
            if allowed(flow.attack_options, view, melee):
                yield Offer(enemy.name, Order.of("melee", who=fighter.id, target=enemy.id))


def example_deeds(view: View) -> Iterator[str]:
    """Yields what would be accepted from the mover after `/do`."""
    return deeds(view, view.mover)


def deeds(view: View, fighter: Fighter) -> Iterator[str]:
    """Yields what he may type after `/do`."""
    yield "power-up"
    yield "acid"
    for card in view.cards.all:
        if isinstance(card, GadgetCard) and card.stat:
            yield from boosts.plays(view, fighter, card)
        elif allowed(kit.check_play, fighter, card):
            yield f"play {card.name}"
    for weapon in fighter.extra_weapons:
        yield f"discard {weapon.name}"
    if allowed(kit.check_room, fighter):
        for _, weapon in kit.dropped_in(view.remains):
            yield f"pick up {weapon.name}"
    if allowed(kit.check_hurt, fighter) and allowed(kit.find_blood, view.remains):
        yield "blood"
