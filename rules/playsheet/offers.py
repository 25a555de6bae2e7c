"""Orders that would be accepted now."""

from collections.abc import Iterator

from rules.orders import Order
from rules.playsheet import actions, calling
from rules.playsheet.actions import Take
from rules.playsheet.parties import Party
from rules.playsheet.phrases import key
from rules.playsheet.sheet import ANY_RANGE, FIRE, MELEE, MORALE, Sheet
from rules.playsheet.state import Books, Unit, ids_of
from rules.protocol import Offer, Sender
from rules.refusal import allowed


def callable_tests(sheet: Sheet) -> list[str]:
    """Gives the tests that a player would call for, and not those that are only a step of another."""
    set_off = {effect.what for name in sheet.rules.tests for effect in sheet.all_effects(name) if effect.kind == "test"}
    return [name for name in sheet.rules.tests if name not in set_off or key(name) in (FIRE, MELEE, MORALE)]


def plan(books: Books, take: Take) -> calling.Call:
    """Works out a call on a copy of the books, which its stated cover would change."""
    copy = books.model_copy(deep=True) if take.cover or take.own_cover else books
    calling.note_cover(copy, take)
    return calling.plan(copy, take)


def offers(books: Books, seat: str, verb: str | None = None) -> Iterator[Offer]:
    for unit in books.units_of(seat) if not books.result else ():
        can_move = any(allowed(calling.check_may_move, books, figure) for figure in unit.standing)
        if can_move and verb in (None, "move"):
            yield Offer(unit.name, Order.of("move", who=unit.id), "Move…")
        for test in callable_tests(books.sheet):
            if verb in (None, actions.order_for(test).verb):
                yield from _for_test(books, unit, test)


def _for_test(books: Books, unit: Unit, test: str) -> Iterator[Offer]:
    if not any(calling.might_make(books, figure, test) for figure in unit.standing):
        return
    parties = (Party(books, unit, [figure], as_one=False) for figure in unit.standing)
    reach = min(
        (weapon.ranges[0] for party in parties for weapon in calling.usable(party, test) if weapon.ranges), default=None
    )
    near = None if reach in (None, ANY_RANGE) else reach
    enough = 1 if books.sheet.is_by_figure(test) else None  # one who can roll makes the order good
    for target in books.units_of(unit.side.enemy) if books.sheet.has_a_target(test) else [None]:
        order = actions.order_for(test, who=unit.id, target=target and target.id, range=near)
        take = actions.read(books, Sender(unit.side, (unit.side,)), order)
        if isinstance(take, Take) and allowed(plan, books, take.but(figures=enough)):
            yield Offer(f"{unit.name} v {target.name}" if target else unit.name, order, f"{test.capitalize()}…")


def in_play(books: Books, side: str) -> tuple[str, ...]:
    return ids_of(figure for figure in books.figures_of(side) if figure.standing)
