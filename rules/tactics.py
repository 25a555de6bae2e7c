"""What a game gives its computer players."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules.events import Event
from rules.orders import Order
from rules.protocol import Decision

Player = Callable[[Any, Decision], Sequence[Order]]
"""The next orders for a decision, from that seat's view alone. It is asked again while the decision is open."""


@dataclass(frozen=True)
class Tactics:
    players: Mapping[str, Player]
    """`veteran`, and any one-trick players that scenarios are tested against."""
    printed_rules: Mapping[str, Callable[[Event], bool]]
    """For each printed rule, whether an event shows it at work, so that simulations can count them."""
