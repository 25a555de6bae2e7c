"""Finding what was meant by an order that makes no sense as it stands.

This is done before the order is stored, so a replay and the rules know nothing of it.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations_with_replacement

from rules.grids import cells
from rules.orders import VERBS, Order
from rules.protocol import Action
from rules.refusal import Misread, NotYours, Refusal
from rules.text.likeness import is_id, is_same, unstopped

Reader = Callable[[str, Order], Action]
"""Reads an order for a seat, or refuses."""

_MOST_WORDS = 10


def as_meant(order: Order, seat_ids: Sequence[str], read: Reader, *, has_board: bool) -> Order:
    """Gives the order itself if any of the seats can read it, and otherwise the one other reading that there is."""
    spellings, partings = _spellings(order, has_board=has_board), list(_partings(order))
    if len(spellings) == 1 and not partings:
        return order
    for spelling in spellings:
        outcomes = [_outcome(read, seat_id, spelling) for seat_id in seat_ids]
        if any(isinstance(outcome, Action) for outcome in outcomes):
            return spelling
        if spelling == _unstopped(order) and not any(isinstance(outcome, Misread) for outcome in outcomes):
            break  # it is refused for what it means: `4a` is someone else's figure, and so not the square A4
    for seat_id in seat_ids:
        if readings := list(_readings(read, seat_id, partings, has_board=has_board)):
            (first, action), *others = readings
            return first if all(other == action for _, other in others) else order
    # The rules can best say what is wrong with a spelling that they understand, such as a square that is a wall.
    return spelling if any(not isinstance(outcome, Misread | NotYours) for outcome in outcomes) else order


def with_whole_name(order: Order, names: Sequence[str]) -> Order:
    """Finds the unit in `move St John up` or `Move 1.` at a real table, where any words could pass for a place."""
    if not order.bare or order.verb != "move" or not order.get("to") or order.with_who(names) != order:
        return order
    order = _unstopped(order)
    words = order.options["to"].split()[:_MOST_WORDS]
    beginnings = [" ".join(words[:end]) for end in range(1, len(words) + 1)]
    return order.with_who(typed for typed in beginnings if any(is_same(typed, name) for name in names))


def _outcome(read: Reader, seat_id: str, order: Order) -> Action | Refusal:
    try:
        return read(seat_id, order)
    except Refusal as refusal:
        return refusal


def _readings(read: Reader, seat_id: str, orders: list[Order], *, has_board: bool) -> Iterator[tuple[Order, Action]]:
    for order in orders:
        for spelling in _spellings(order, has_board=has_board):
            outcome = _outcome(read, seat_id, spelling)
            if isinstance(outcome, Action):
                yield spelling, outcome
            if not isinstance(outcome, Misread):
                break


def _unstopped(order: Order) -> Order:
    plain = {name: value if name == "why" else unstopped(value) or value for name, value in order.options.items()}
    return order.but(options=plain)


def _spellings(order: Order, *, has_board: bool) -> list[Order]:
    """Gives the order, then the same without full stops, and then with its squares as the map spells them."""
    plain = _unstopped(order)
    spellings = [order] if plain == order else [order, plain]
    route = cells.respelt(plain.get("to") or "") if has_board else None
    if route and route != plain.get("to"):
        spellings.append(plain.but(options={**plain.options, "to": route}))
    return spellings


def _partings(order: Order) -> Iterator[Order]:
    """Gives the other ways to share a line's unnamed words among `who`, the main option and the weapon."""
    verb, words = VERBS.get(order.verb), order.words
    if verb is None or verb.main is None or not verb.takes_who or not 2 <= len(words) <= _MOST_WORDS:
        return
    if " ".join(words) != " ".join(filter(None, [order.get("who"), order.get(verb.main)])):
        return  # it has been changed since it was typed
    named = {name: value for name, value in order.options.items() if name not in ("who", verb.main)}
    takes_a_weapon = verb.main == "target" and "weapon" in verb.named and "weapon" not in named
    for first, second in combinations_with_replacement(range(len(words) + 1), 2):
        who, main, weapon = words[:first], words[first:second], words[second:]
        if verb.main == "target" and len(main) > 1 and main[0].lower() in ("at", "on"):
            main = main[1:]
        if weapon and (not takes_a_weapon or not main or is_id(weapon[0])):
            continue
        if any(len(part) > 1 and is_id(part[0]) for part in (who, main)):  # `1 2` is two ids, and never 12
            continue
        parts = {"who": " ".join(who), verb.main: " ".join(main), "weapon": " ".join(weapon)}
        other = Order.of(order.verb, **{**parts, **named})
        if other.options != order.options:
            yield other
