"""Autocomplete: the values that would make a half-written order legal."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from referee.game import steps
from referee.game.orders import seats_to_order, step_for
from referee.game.people import Person
from referee.game.record import Game, Stage
from rules.dice.throws import Throw
from rules.orders import Order
from rules.refusal import Refusal, allowed
from rules.text.english import percent
from rules.text.names import fold, unit_of

MOST = 25
_TRIES = 6


class Suggestion(NamedTuple):
    label: str
    value: str


class _NoDice:
    """For trial runs, whose outcome is thrown away. No refusal depends on a face."""

    def throw(self, purpose: str, count: int = 1, sides: int = 6, *, sealed: bool = False) -> list[Throw]:
        return [Throw(number=0, source="open", purpose=purpose, sides=sides, faces=(1,) * count)]


def matching(typed: str, suggestions: Iterator[Suggestion] | list[Suggestion]) -> list[Suggestion]:
    return list(islice((s for s in suggestions if fold(typed) in fold(s.label)), MOST))


def suggest(game: Game, person: Person, draft: Order, option: str, typed: str) -> list[Suggestion]:
    """`draft` holds the other options that the person has filled in."""
    if game.stage is not Stage.RUNNING:
        return []
    found: dict[str, Suggestion] = {}
    for seat in seats_to_order(game, person):
        for suggestion in islice(_for_seat(game, seat, draft, option, fold(typed)), MOST - len(found)):
            found.setdefault(suggestion.value, suggestion)
    return list(found.values())


def _for_seat(game: Game, seat: str, draft: Order, option: str, typed: str) -> Iterator[Suggestion]:
    rules, view = game.rules, game.view(seat)
    names = rules.names(view) if option in ("who", "target") else {}
    answers = [offer for d in game.pending if d.seat == seat for offer in (d.default, *d.answers)]
    examples: dict[str, list[Order]] = {}
    for offer in (*answers, *rules.offers(view, seat)):
        if offer.order.verb == draft.verb and (value := offer.order.get(option)):
            examples.setdefault(value, []).append(offer.order)
    # Offers go to whole units, but any one of their figures may be named too.
    figures = {name: examples[unit_of(name)] for name in names if name not in examples and unit_of(name) in examples}
    words = [str(word) for word in rules.words(view, seat, draft, option)]
    for value in dict.fromkeys([*examples, *words, *figures]):
        label = f"{value} {names[value]}" if value in names else value
        if typed not in fold(label):
            continue
        filled = {**draft.options, option: value}
        offered = value in words or (value in examples and not draft.options)
        if offered or _legal(game, seat, filled, examples.get(value) or figures[value]):
            yield Suggestion(label + _chance(game, seat, Order.of(draft.verb, **filled)), value)


def _legal(game: Game, seat: str, filled: dict[str, str], examples: list[Order]) -> bool:
    nearest = sorted(examples, key=lambda order: -len(order.options.items() & filled.items()))
    for example in nearest[:_TRIES]:
        step = step_for(game, seat, Order.of(example.verb, **{**example.options, **filled}))
        if allowed(steps.take, game.rules, game.state, step, _NoDice()):
            return True
    return False


def _chance(game: Game, seat: str, order: Order) -> str:
    try:
        action = steps.read(game.rules, game.state, step_for(game, seat, order))
        chance = game.rules.chance(game.view(seat), seat, action)
    except Refusal:
        return ""
    return "" if chance is None else f" · {percent(chance)} to hit"
