"""What the tabletop waits for, and what it offers."""

from collections.abc import Iterator
from decimal import Decimal

from rules.orders import Order
from rules.protocol import Decision, Offer
from rules.refusal import allowed
from rules.sidney import turns
from rules.sidney.burning import FREE_SHOTS
from rules.sidney.firing import Weapon
from rules.sidney.forces import Side
from rules.sidney.state import Unit
from rules.sidney.tabletop import moving, shooting
from rules.sidney.tabletop.actions import WAYS, Fire, FreeShot, Move, Throw
from rules.sidney.tabletop.state import FreeShots, Tabletop, WhereHeFell, WhoIsInside
from rules.text.english import counted
from rules.text.spans import Command, Text

DONE = Order.of("done")


def pending(table: Tabletop) -> list[Decision]:
    key = f"q{table.questions_asked}"
    match table.question:
        case FreeShots(thrower=thrower, taken_by=taken):
            prompt: Text = (
                f"{counted(FREE_SHOTS - len(taken), 'free shot')} at the bomber, {thrower}, for the nearest "
                "with range, arc and sight. Use ",
                Command("interrupt", "who: range:"),
                ", or pass.",
            )
            return [Decision(table.side.enemy, key, prompt, Offer("Pass", DONE))]
        case WhereHeFell(thrower=thrower, aimed_at=building):
            prompt = (
                f"Was {thrower} in a building, or at its door or window? Name it: ",
                Command("do", "what:burn Rising Sun"),
            )
            burn = (Offer(f"At {building}", Order.of("do", what=f"burn {building}")),) if building else ()
            return [Decision(table.side, key, prompt, Offer("In the open", DONE), burn)]
        case WhoIsInside(building=building, sides=sides):
            return [_who_is_inside(table, key, building, side) for side in sides]
    routers = [_router(table, table.unit(unit)) for unit in table.routers_to_ask]
    # Until they are answered for, `/done` would not end the turn, so no button may say that it does.
    return routers or [turns.decision(table)]


def _who_is_inside(table: Tabletop, key: str, building: str, side: Side) -> Decision:
    inside = [figure for figure in table.standing(side) if figure.building == building]
    prompt = (
        f"Who is inside {building}? So far: {table.called(inside) or 'nobody'}. For part of a unit, use ",
        Command("do", "what:inside who:"),
    )
    answers = tuple(
        Offer(f"{unit.name} inside", Order.of("do", who=unit.id, what="inside"))
        for unit in table.units_of(side)
        if any(figure.building != building for figure in unit.standing)
    )
    return Decision(side, key, prompt, Offer("Nobody else", DONE), answers)


def _router(table: Tabletop, unit: Unit) -> Decision:
    running, *others = (
        Offer(f"{unit.name}: {answer}", Order.of("do", who=unit.id, what=answer))
        for answer in ("still running", "left the table", "surrender")
    )
    prompt = f"{unit.name} is routing, straight away from the enemy. What became of it?"
    return Decision(table.side, f"r{table.round}.{unit.id}", prompt, running, tuple(others))


def offers(table: Tabletop, seat: str) -> Iterator[Offer]:
    for unit in table.units_of(seat):
        who = tuple(figure.id for figure in unit.standing)
        if isinstance(table.question, FreeShots) and seat != table.side:
            for inches in _bands(table, unit):
                if allowed(shooting.free_firers, table, table.question, FreeShot(who=who, range=inches)):
                    yield Offer(unit.name, Order.of("interrupt", who=unit.id, range=inches))
        elif table.question is None and seat == table.side:
            yield from _attacks(table, unit, who)
            for to in (None, *WAYS, *table.buildings):
                if allowed(moving.movers, table, Move(who=who, to=to)):
                    yield Offer(unit.name, Order.of("move", who=unit.id, to=to))


def _bands(table: Tabletop, unit: Unit) -> list[Decimal]:
    limits = {band.to for figure in unit.standing for band in table.tables.weapons[figure.weapon]}
    return [Decimal(limit) for limit in sorted(limits)]


def _attacks(table: Tabletop, unit: Unit, who: tuple[str, ...]) -> Iterator[Offer]:
    for enemy in table.units_of(unit.side.enemy):
        target = tuple(figure.id for figure in enemy.standing)
        for inches in _bands(table, unit):
            if allowed(shooting.firers, table, Fire(who=who, target=target, range=inches)):
                yield Offer(unit.name, Order.of("fire", who=unit.id, target=enemy.id, range=inches))
        reach = Decimal(table.tables.reach(Weapon.BOMB))
        if allowed(shooting.plan_throw, table, Throw(who=who, target=target, range=reach)):
            yield Offer(unit.name, Order.of("fire", who=unit.id, target=enemy.id, weapon="bomb", range=reach))
