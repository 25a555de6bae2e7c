"""A playsheet's orders, read."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal

from rules.orders import Order
from rules.playsheet.phrases import key, whose
from rules.playsheet.sheet import FIRE, MELEE, MORALE, Sheet, Statement
from rules.playsheet.state import Books, Unit, ids_of
from rules.playsheet.written import MOST_COUNT, MOST_FIGURES, Side
from rules.protocol import REFEREE, Action, Rolling, Sender
from rules.refusal import Misread, NotYours, UnknownName
from rules.text.english import listed, quoted
from rules.text.names import match, only
from rules.text.numbers import distance, whole
from rules.text.spans import Command

Stated = tuple[tuple[str, bool, int], ...]
"""For each thing stated: its key, whether it is of the target, and how many times it holds."""

_TIMES = re.compile(r"(?:([0-9]{1,2}) ?[x×]? )?(.+?)(?: ?[x×] ?([0-9]{1,2}))?")


class Take(Rolling):
    """Any of the playsheet's tests."""

    test: str
    who: tuple[str, ...]
    target: tuple[str, ...] = ()
    weapon: str | None = None
    figures: int | None = None
    range: Decimal | None = None
    cover: str | None = None
    """The target's."""
    own_cover: str | None = None
    stated: Stated = ()


class Move(Action):
    who: tuple[str, ...]
    cover: str | None = None


class Done(Action):
    pass


def read(books: Books, sender: Sender, order: Order) -> Action:
    if order.verb == "done":
        return Done()
    names = [
        name for unit in books.units for name in (unit.id, unit.name, *(each.name for each in unit.figures)) if name
    ]
    if order.verb in ("move", "do"):
        order = order.with_who(names)
    cover = order.get("cover")
    if order.verb == "move":
        order.takes("who", "cover")
        return Move(who=_who(books, sender, order), cover=books.sheet.cover_called(cover) if cover else None)
    return _take(books, sender, order)


def _test_of(sheet: Sheet, order: Order) -> str:
    if order.verb == "do":
        return sheet.test_called(order.need("what", next(iter(sheet.rules.tests))))
    if order.verb not in sheet.tests:
        tests = listed(sheet.rules.tests, "or")
        raise Misread(f"This playsheet has no test called {order.verb}. ", Command("do"), f" takes {tests}.")
    return sheet.tests[order.verb]


def _take(books: Books, sender: Sender, order: Order) -> Take:
    sheet = books.sheet
    test = _test_of(sheet, order)
    has_a_target = sheet.has_a_target(test)
    options = ["who", "figures", "cover", "with", *(["what"] if order.verb == "do" else [])]
    options += ["target", "own_cover", "range"] if has_a_target else []
    order.takes(*options, *(["weapon"] if sheet.weapon_kind(test) else []))
    who = _who(books, sender, order)
    weapon, figures, typed_range = order.get("weapon"), order.get("figures"), order.get("range")
    cover, own_cover = (
        sheet.cover_called(typed) if (typed := order.get(name)) else None for name in ("cover", "own_cover")
    )
    return Take(
        test=test,
        who=who,
        target=_target(books, books.unit(who[0]).side, order) if has_a_target else (),
        weapon=sheet.weapon_called(weapon).name if weapon else None,
        figures=whole(figures, "figures", 1, MOST_FIGURES) if figures else None,
        range=distance(typed_range) if typed_range else None,
        cover=cover if has_a_target else None,
        own_cover=own_cover if has_a_target else cover,
        stated=read_stated(order.get("with") or "", sheet.statements(test), sheet),
    )


def _who(books: Books, sender: Sender, order: Order) -> tuple[str, ...]:
    if typed := order.get("who"):
        return books.pick(typed)
    if sender.seat == REFEREE or (sender.seat != books.side and books.side in sender.holds):
        raise NotYours("Say who is to act, with who:")
    return _the_only(books.units_of(sender.seat), "who")


def _target(books: Books, side: Side, order: Order) -> tuple[str, ...]:
    if typed := order.get("target"):
        return books.pick(typed)
    return _the_only(books.units_of(side.enemy), "target")


def _the_only(units: Sequence[Unit], option: str) -> tuple[str, ...]:
    return ids_of(only(units, (f"{unit.id} {unit.name}" for unit in units), option).figures)


def read_stated(typed: str, statements: Sequence[Statement], sheet: Sheet) -> Stated:
    """Reads `rested, target uphill, 2 supports`. What only the target can have needs no `target`."""
    own = {key(each.words) for each in statements if not each.of_target}
    names = [(str(each), each) for each in statements]
    names += [(each.words, each) for each in statements if key(each.words) not in own]
    exact = {key(name): each for name, each in names}
    stated: Counter[tuple[str, bool]] = Counter()
    for part in filter(None, map(str.strip, re.split("[,;]", typed))):
        words, times = (part, 1) if key(part) in exact else _counted(part)
        of_target, rest = whose(words)
        statement = exact.get(key(words)) or exact.get(key(f"target {rest}" if of_target else rest))
        if statement is None and key(rest) in sheet.known:
            advice = "State it with cover: or own_cover:." if key(rest) in sheet.all_cover_facts else "Leave it out."
            raise Misread(f"The books keep track of {quoted(rest)}, and apply it by themselves. {advice}")
        if not names:
            raise UnknownName("That test has no modifier for you to state. For a one-off ruling, use modifier:")
        statement = statement or match(words, names, "modifier")
        stated[key(statement.words), statement.of_target] += times
    return tuple((words, of_target, min(times, MOST_COUNT)) for (words, of_target), times in stated.items())


def _counted(part: str) -> tuple[str, int]:
    """Takes the number out of `2 supports`, `supports x2` or `target 2 supports`."""
    of_target, rest = whose(part)
    found = _TIMES.fullmatch(rest)
    assert found
    return f"target {found[2]}" if of_target else found[2], int(found[1] or found[3] or 1)


def order_for(test: str, **options: object) -> Order:
    """Gives the order that calls for a test."""
    if key(test) in (FIRE, MELEE, MORALE):
        return Order.of(key(test), **options)
    return Order.of("do", what=test, **options)
