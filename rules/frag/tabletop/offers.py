"""What the tabletop waits for, and what it offers."""

from collections.abc import Iterator

from rules.frag import camping, combat, kit
from rules.frag.state import Aim, Fighter
from rules.frag.tabletop import interrupts
from rules.frag.tabletop.actions import Attack, Interrupt
from rules.frag.tabletop.state import Tabletop, View
from rules.orders import Order
from rules.protocol import Decision, Offer
from rules.refusal import allowed
from rules.text.english import counted, listed
from rules.text.spans import Command, Text

DONE = Order.of("done")
_SAMPLE_RANGES = (1, 6)


def attack_option(table: Tabletop, action: Attack) -> combat.Option:
    target = table.fighter(action.target)
    combat.check_target(table.mover, target)
    return combat.options(table.mover, target, action.range, action.aim)[0]


def pending(table: Tabletop) -> Decision:
    mover = table.mover
    if table.interruption is None:
        prompt: Text = f"{counted(mover.points, 'point')} and {counted(mover.attacks, 'attack')} left."
        if campers := camping.campers(table):
            prompt = (
                f"{prompt} May ",
                Command("interrupt"),
                f" on sight: {listed(f'{c.name} ({c.points})' for c in campers)}.",
            )
        return Decision(mover.id, f"t{table.turn}", prompt, Offer("End turn", DONE))
    asked, key = table.interruption.campers[0], f"q{table.questions_asked}"
    camper = table.fighter(asked.id)
    margin = f"Reserve {camper.points} against {mover.points}."
    if asked.last_shot is None:
        shoot = Offer("Shoot", Order.of("interrupt", who=camper.id), asks="range")
        return Decision(camper.id, key, f"Do you shoot {mover.name}? {margin}", Offer("Can't see him", DONE), (shoot,))
    distance, aim = asked.last_shot.range, asked.last_shot.aim
    again = [
        Offer("Fire again", Order.of("interrupt", who=camper.id, weapon=choice, range=distance))
        for choice in (aim, Aim())
        if allowed(combat.options, camper, mover, distance, choice)
    ]
    return Decision(camper.id, key, f"You may fire again. {margin}", Offer("Stop shooting", DONE), tuple(again[:1]))


def offers(view: View, fighter: Fighter) -> Iterator[Offer]:
    for order in ("ask", "hold"):
        yield Offer(order, Order.of("camp", who=fighter.id, order=order))
    if fighter is not view.mover:
        for aim in fighter.aims:
            for distance in _SAMPLE_RANGES:
                if allowed(interrupts.check_interrupt, view, fighter, Interrupt(aim=aim, range=distance)):
                    yield Offer(str(aim), Order.of("interrupt", who=fighter.id, weapon=aim, range=distance))
    elif view.interruption is None:
        for points in range(1, fighter.points + 1, 3):
            yield Offer(counted(points, "point"), Order.of("move", who=fighter.id, points=points))
        yield from _attacks(view, fighter)
        for what in _deeds(view, fighter):
            yield Offer(what, Order.of("do", who=fighter.id, what=what))


def _attacks(view: View, fighter: Fighter) -> Iterator[Offer]:
    for enemy in view.enemies(fighter):
        for aim in fighter.aims:
            for distance in _SAMPLE_RANGES:
                if allowed(attack_option, view, Attack(target=enemy.id, aim=aim, range=distance)):
                    order = Order.of("fire", who=fighter.id, target=enemy.id, weapon=aim, range=distance)
                    yield Offer(enemy.name, order)
        if fighter.attacks and allowed(lambda: combat.options(fighter, view.mover, 1, fighter.melee_aim())):
            yield Offer(enemy.name, Order.of("melee", who=fighter.id, target=enemy.id))


def _deeds(view: View, fighter: Fighter) -> Iterator[str]:
    yield from ("power-up", "acid")
    yield from (f"play {card.name}" for card in view.cards.all if allowed(kit.check_play, fighter, card))
    yield from (f"discard {weapon.name}" for weapon in fighter.weapons[1:])
    if allowed(kit.check_room, fighter):
        yield from (f"pick up {weapon.name}" for remains in view.remains for weapon in remains.weapons)
    if allowed(kit.check_hurt, fighter) and any(remains.blood for remains in view.remains):
        yield "blood"
