"""Autocomplete: the values that would make a half-written order legal."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from referee.game import steps, teams
from referee.game.execution import step_for
from referee.game.orders import seats_to_order
from referee.game.people import Person
from referee.game.record import Game, Stage
from rules.dice.throws import Throw
from rules.orders import Order
from rules.protocol import REFEREE, Offer
from rules.refusal import Refusal, allowed
from rules.text.english import percent
from rules.text.likeness import unpunctuated
from rules.text.names import fold, unit_of

MOST = 25
_TRIES = 6


class Completion(NamedTuple):
    label: str
    value: str


class _NoDice:
    """For trial runs, whose outcome is thrown away. No refusal depends on a face."""

    def throw(self, purpose: str, count: int = 1, sides: int = 6, *, sealed: bool = False) -> list[Throw]:
        return [Throw(number=0, source="open", purpose=purpose, sides=sides, faces=(1,) * count)]


def matching(typed: str, completions: Iterable[Completion]) -> list[Completion]:
    """Gives the first few whose labels hold what was typed."""
    return list(islice((found for found in completions if unpunctuated(typed) in unpunctuated(found.label)), MOST))


def complete(game: Game, person: Person, so_far: Order, option: str, typed: str) -> list[Completion]:
    """Gives values for one option of an order. `so_far` holds the others that the person has filled in."""
    if game.stage is not Stage.RUNNING:
        return []
    found: dict[str, Completion] = {}
    for seat_id in seats_to_order(game, person):
        for completion in islice(_for_seat(game, seat_id, so_far, option, unpunctuated(typed)), MOST - len(found)):
            found.setdefault(completion.value, completion)
    return list(found.values())


def _for_seat(game: Game, seat_id: str, so_far: Order, option: str, typed: str) -> Iterator[Completion]:
    rules, view, side = game.rules, game.view(seat_id), game.side_of(seat_id)
    offers = _offers(game, seat_id, so_far)
    examples = _examples(offers, option)
    names = rules.names(view) if option in ("who", "target") else {}
    # An action's code, such as FB, means nothing to a newcomer.
    glosses = {offer.order.get(option): offer.label for offer in offers} if option == "what" else {}
    # Offers go to whole units, but any one of their figures may be named too.
    figures = {name: examples[unit_of(name)] for name in names if name not in examples and unit_of(name) in examples}
    words = [str(word) for word in rules.words(view, side, so_far, option)]
    for value in dict.fromkeys([*examples, *words, *figures]):
        label = f"{value} {names[value]}" if value in names else value
        if fold(value) != fold(gloss := glosses.get(value, value)):
            label = f"{value} {gloss}"
        if typed not in unpunctuated(label):
            continue
        options = {**so_far.options, option: value}
        offered = value in words or (value in examples and not so_far.options)
        if offered or _is_legal(game, seat_id, options, examples.get(value) or figures[value]):
            yield Completion(label + _chance(game, seat_id, Order.of(so_far.verb, **options)), value)


def _offers(game: Game, seat_id: str, so_far: Order) -> list[Offer]:
    """Gives the offers that could complete `so_far`."""
    offers = []
    for decision in game.pending:
        if decision.seat == seat_id:
            offers += [decision.default, *decision.answers]
    offers += game.rules.offers_like(game.view(seat_id), game.side_of(seat_id), so_far)
    offers = [offer for offer in offers if offer.order.verb == so_far.verb]
    if seat_id == REFEREE or not game.mates_of(seat_id):
        return offers
    return [offer for offer in offers if any(teams.own_part(game, seat_id, [offer.order]))]


def _examples(offers: list[Offer], option: str) -> dict[str, list[Order]]:
    """Gives some offers' orders, by their value for an option."""
    examples: dict[str, list[Order]] = {}
    for offer in offers:
        if value := offer.order.get(option):
            examples.setdefault(value, []).append(offer.order)
    return examples


def _is_legal(game: Game, seat_id: str, options: dict[str, str], examples: list[Order]) -> bool:
    """Tries the options, taking those not yet filled in from the nearest examples."""
    nearest = sorted(examples, key=lambda order: -len(order.options.items() & options.items()))
    for example in nearest[:_TRIES]:
        if allowed(_try, game, seat_id, Order.of(example.verb, **{**example.options, **options})):
            return True
    return False


def _try(game: Game, seat_id: str, order: Order) -> None:
    steps.take(game.rules, game.state, step_for(game, seat_id, order), _NoDice())


def _chance(game: Game, seat_id: str, order: Order) -> str:
    try:
        action = steps.read(game.rules, game.state, step_for(game, seat_id, order))
        chance = game.rules.chance(game.view(seat_id), game.side_of(seat_id), action)
    except Refusal:
        return ""
    return "" if chance is None else f" · {percent(chance)} to hit"
