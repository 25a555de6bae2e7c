"""Asking a computer player for its orders, in a real game or a simulated one."""

import random
from collections.abc import Callable, Sequence
from typing import Any

from rules.orders import Order
from rules.protocol import AnyRuleset, Decision, Position
from rules.refusal import Refusal
from rules.registry import TACTICS
from rules.tactics import Player

MOST_ORDERS = 200
"""For one decision. Beyond it the default is played, so that no player can go round in circles."""

_RANDOM_STOPS = 0.12


def levels(game: str) -> list[str]:
    """Gives a game's computer players. Every game has one that plays at random."""
    own = TACTICS[game].players if game in TACTICS else ()
    return ["random", *own]


def best_level(game: str) -> str:
    return "veteran" if "veteran" in levels(game) else "random"


def player(rules: AnyRuleset, level: str, chooser: random.Random) -> Player:
    """Gives the computer player of a level. Only the random one uses `chooser`."""

    def at_random(view: Any, decision: Decision) -> Sequence[Order]:
        if chooser.random() < _RANDOM_STOPS:
            return [decision.default.order]
        offers = (*decision.answers, *rules.offers(view, decision.seat))
        orders = [offer.order for offer in offers if not offer.anytime]
        if not orders:
            return [decision.default.order]
        verb = chooser.choice(sorted({order.verb for order in orders}))
        return [chooser.choice([order for order in orders if order.verb == verb])]

    return at_random if level == "random" else TACTICS[rules.game].players[level]


def decide(
    rules: AnyRuleset,
    think: Player,
    decision: Decision,
    state: Callable[[], Position],
    give: Callable[[Order], None],
    has_finished: Callable[[], bool] = lambda: False,
) -> int:
    """Plays until `decision` is closed or gives way to another, and counts the orders that were refused.

    `has_finished` says when one seat of a team has done its part, though the side's decision is still open.
    """

    def still_open() -> Decision | None:
        if has_finished():
            return None
        return next((d for d in rules.pending(state()) if (d.seat, d.key) == (decision.seat, decision.key)), None)

    given = refused = 0
    while current := still_open():
        orders = think(rules.view(state(), current.seat), current) if given < MOST_ORDERS else ()
        for index, order in enumerate(orders or [current.default.order]):
            given += 1
            try:
                give(order)
            except Refusal:
                # A die may have spoilt a later order, so he thinks again. If the first is illegal, he would repeat it.
                if index == 0:
                    refused += 1
                    give(current.default.order)
                break
            if not still_open():
                break
    return refused
