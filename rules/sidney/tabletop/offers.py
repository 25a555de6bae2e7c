"""What the tabletop waits for, and what it offers."""

from collections.abc import Iterator
from decimal import Decimal

from rules.orders import Order
from rules.protocol import Decision, Offer
from rules.refusal import allowed
from rules.sidney import turns
from rules.sidney.firing import Weapon
from rules.sidney.forces import Side
from rules.sidney.reading import units_meant
from rules.sidney.state import Figure, Unit, ids_of
from rules.sidney.tabletop import moving, shooting
from rules.sidney.tabletop.actions import WAYS, Fire, FreeShot, Throw
from rules.sidney.tabletop.state import FreeShots, Tabletop, WhereHeFell, WhoIsInside
from rules.sidney.volleys import check_may_move
from rules.text.english import counted
from rules.text.spans import Command, InDiscord

DONE = Order.of("done")


def pending(table: Tabletop) -> list[Decision]:
    """Gives the open question's decisions, or else those about routers, or else the turn itself."""
    key = f"q{table.questions_asked}"
    match table.question:
        case FreeShots() as bomb:
            return [_free_shots(table, key, bomb)]
        case WhereHeFell() as question:
            return [_where_he_fell(table, key, question)]
        case WhoIsInside(building=building, sides=sides):
            return [_who_is_inside(table, key, building, side) for side in sides]
    routers = [_router(table, table.unit(unit)) for unit in table.routers_to_ask]
    # Until they are answered for, `/done` would not end the turn, so no button may say that it does.
    return routers or [turns.decision(table)]


def _free_shots(table: Tabletop, key: str, bomb: FreeShots) -> Decision:
    shots = counted(bomb.shots_left, "free shot")
    prompt = (
        f"{shots} at the bomber, {table.figure(bomb.thrower).label}, for the nearest with range, arc and sight. ",
        InDiscord("Press My turn to shoot, or use ", otherwise="Shoot with "),
        Command("interrupt", "who: range:"),
        ". You may pass.",
    )
    return Decision(table.side.enemy, key, prompt, Offer("Pass", DONE), is_question=True)


def _where_he_fell(table: Tabletop, key: str, question: WhereHeFell) -> Decision:
    prompt = (
        f"Was {table.figure(question.thrower).label} in a building, or at its door or window? ",
        InDiscord("Press My turn to pick the building, or name it: ", otherwise="Name it: "),
        Command("do", f"what:burn {question.aimed_at or 'the house'}"),
    )
    answers = []
    if building := question.aimed_at:
        answers.append(Offer(f"At {building}", Order.of("do", what=f"burn {building}")))
    return Decision(table.side, key, prompt, Offer("In the open", DONE), tuple(answers), is_question=True)


def _who_is_inside(table: Tabletop, key: str, building: str, side: Side) -> Decision:
    inside = table.inside(building, side)
    prompt = (
        f"Who is inside {building}? So far: {table.called(inside) or 'nobody'}. For part of a unit, ",
        InDiscord("press My turn, or use ", otherwise="use "),
        Command("do", "what:inside who:"),
    )
    answers = tuple(
        Offer(f"{unit.name} inside", Order.of("do", who=unit.id, what="inside"))
        for unit in table.units_of(side)
        if any(figure.building != building for figure in unit.standing)
    )
    return Decision(side, key, prompt, Offer("Nobody else", DONE), answers, is_question=True)


def _router(table: Tabletop, unit: Unit) -> Decision:
    def answer(what: str) -> Offer:
        return Offer(f"{unit.name}: {what}", Order.of("do", who=unit.id, what=what))

    key = f"r{table.round}.{unit.id}"
    prompt = f"{unit.name} must rout, straight away from the enemy. What became of them?"
    answers = answer("left the table"), answer("surrender")
    return Decision(table.side, key, prompt, answer("still running"), answers, is_question=True)


def offers(table: Tabletop, seat: str, draft: Order | None = None) -> Iterator[Offer]:
    """Gives orders that the seat's units could carry out now: all of them, or those that could complete `draft`."""
    verbs = (draft.verb,) if draft else ("interrupt", "fire", "move")
    for unit in units_meant(table, seat, draft):
        if isinstance(table.question, FreeShots) and seat != table.side and "interrupt" in verbs:
            yield from _interrupts(table, unit, table.question)
        elif table.question is None and seat == table.side:
            if "fire" in verbs:
                yield from _attacks(table, unit)
            if "move" in verbs:
                yield from _moves(table, unit)


def _one_of_each(table: Tabletop, unit: Unit) -> list[Figure]:
    """Gives one figure for all of the unit who differ only in their ids. What is legal for him is so for them."""
    by_likeness = {}
    for figure in unit.standing:
        arms = figure.weapon, figure.bomb
        place = figure.building, figure.floor, table.cover_of(figure)
        markers = table.rulings_on_shot(figure, None), table.rulings_on_shot(None, figure)
        by_likeness[arms, place, markers, figure.moved, figure.fired] = figure
    return list(by_likeness.values())


def _band_limits(table: Tabletop, unit: Unit) -> list[Decimal]:
    """Gives the ranges at which a band of any of the unit's weapons ends."""
    limits: set[int] = set()
    for figure in unit.standing:
        limits.update(band.to for band in table.tables.weapons[figure.weapon])
    return [Decimal(limit) for limit in sorted(limits)]


def _interrupts(table: Tabletop, unit: Unit, bomb: FreeShots) -> Iterator[Offer]:
    who = ids_of(unit.standing)
    for inches in _band_limits(table, unit):
        if allowed(shooting.free_firers, table, bomb, FreeShot(who=who, range=inches)):
            yield Offer(unit.name, Order.of("interrupt", who=unit.id, range=inches))


def _moves(table: Tabletop, unit: Unit) -> Iterator[Offer]:
    figures = [figure for figure in _one_of_each(table, unit) if allowed(check_may_move, table, figure)]
    for to in (None, *WAYS, *table.buildings):
        if moving.can_go(table, figures, to):
            yield Offer(unit.name, Order.of("move", who=unit.id, to=to))


def _attacks(table: Tabletop, unit: Unit) -> Iterator[Offer]:
    who = ids_of(_one_of_each(table, unit))
    bombers = ids_of(figure for figure in unit.standing if figure.bomb)
    limits = _band_limits(table, unit)
    for enemy in table.units_of(unit.side.enemy):
        target = ids_of(_one_of_each(table, enemy))
        for inches in limits:
            if allowed(shooting.firers, table, Fire(who=who, target=target, range=inches)):
                yield Offer(unit.name, Order.of("fire", who=unit.id, target=enemy.id, range=inches))
        reach = Decimal(table.tables.reach(Weapon.BOMB))
        if bombers and allowed(shooting.plan_throw, table, Throw(who=bombers, target=target, range=reach)):
            yield Offer(unit.name, Order.of("fire", who=unit.id, target=enemy.id, weapon="bomb", range=reach))
