"""Asking a computer player for its orders, in a real game or a simulated one."""

import random
from collections.abc import Callable, Sequence
from typing import Any

from rules.orders import Order
from rules.protocol import AnyRuleset, Decision
from rules.refusal import Refusal
from rules.registry import TACTICS
from rules.tactics import Player

MOST_ORDERS = 200
"""For one decision. Beyond it the default is played, so that no player can go round in circles."""

_RANDOM_STOPS = 0.12


def levels(game: str) -> list[str]:
    return ["random", *(TACTICS[game].players if game in TACTICS else ())]


def player(rules: AnyRuleset, level: str, chooser: random.Random) -> Player:
    def at_random(view: Any, decision: Decision) -> Sequence[Order]:
        if chooser.random() < _RANDOM_STOPS:
            return [decision.default.order]
        offers = [offer for offer in (*decision.answers, *rules.offers(view, decision.seat)) if not offer.anytime]
        verbs = sorted({offer.order.verb for offer in offers})
        if not verbs:
            return [decision.default.order]
        verb = chooser.choice(verbs)
        return [chooser.choice([offer.order for offer in offers if offer.order.verb == verb])]

    return at_random if level == "random" else TACTICS[rules.game].players[level]


def decide(
    rules: AnyRuleset, think: Player, decision: Decision, state: Callable[[], Any], give: Callable[[Order], None]
) -> int:
    """Plays until `decision` is closed or gives way to another. Gives how many orders were refused."""

    def still_open() -> Decision | None:
        return next((d for d in rules.pending(state()) if (d.seat, d.key) == (decision.seat, decision.key)), None)

    given = refused = 0
    while now := still_open():
        orders = think(rules.view(state(), now.seat), now) if given < MOST_ORDERS else ()
        for number, order in enumerate(orders or [now.default.order]):
            given += 1
            try:
                give(order)
            except Refusal:
                # A die may have spoilt a later order, so he thinks again. If the first is illegal, he would repeat it.
                if number == 0:
                    refused += 1
                    give(now.default.order)
                break
            if not still_open():
                break
    return refused
