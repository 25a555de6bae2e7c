"""Computer against computer, with no journal: for measuring players and scenarios."""

import math
import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from referee.computer import deciding
from referee.game import steps
from referee.game.steps import Step
from rules.dice.throws import Throw
from rules.events import Event, Result
from rules.orders import Order
from rules.protocol import REFEREE, Position
from rules.registry import TACTICS, ruleset_preferring
from rules.scenario import Scenario

_MOST_DECISIONS = 5000


class SeededDice:
    def __init__(self, seed: int | str) -> None:
        self.random = random.Random(seed)  # noqa: S311
        self.thrown = 0

    def throw(self, purpose: str, count: int = 1, sides: int = 6, *, sealed: bool = False) -> list[Throw]:
        self.thrown += 1
        faces = tuple(self.random.randint(1, sides) for _ in range(count))
        number = 0 if sealed else self.thrown
        return [Throw(number=number, source="sealed" if sealed else "open", purpose=purpose, sides=sides, faces=faces)]


@dataclass(frozen=True)
class Outcome:
    result: Result | None
    """None if the game never finished."""
    rounds: int
    refused: int
    printed_rules: frozenset[str]


def play_out(game: str, scenario: Scenario, levels: Sequence[str], seed: str) -> Outcome:
    """Plays one game, with a computer of each level in seat order."""
    state, events, refused = fight(game, scenario, levels, seed)
    return Outcome(state.result, state.round, refused, _printed_rules(game, events))


def fight(
    game: str, scenario: Scenario, levels: Sequence[str], seed: str, rulings: Iterable[Order] = ()
) -> tuple[Position, list[Event], int]:
    """Plays a game after the referee's `rulings`. Gives its last state, its events, and a count of refusals."""
    rules = ruleset_preferring(game, board=True)
    dice = SeededDice(seed)
    chooser = random.Random(f"{seed} choices")  # noqa: S311
    players = {
        seat.id: deciding.player(rules, level, chooser) for seat, level in zip(scenario.seats, levels, strict=True)
    }
    state, events = rules.setup(scenario, dice)

    def give(seat: str, order: Order) -> None:
        nonlocal state
        state, more, _ = steps.take(rules, state, Step(seat=seat, order=order), dice)
        events.extend(more)

    for ruling in rulings:
        give(REFEREE, ruling)
    refused = 0
    for _ in range(_MOST_DECISIONS):
        pending = rules.pending(state)
        if not pending:
            break
        seat = pending[0].seat
        refused += deciding.decide(rules, players[seat], pending[0], lambda: state, partial(give, seat))
    return state, events, refused


def _printed_rules(game: str, events: Sequence[Event]) -> frozenset[str]:
    shows = TACTICS[game].printed_rules if game in TACTICS else {}
    return frozenset(rule for rule, shown_by in shows.items() if any(map(shown_by, events)))


def wins(outcomes: Sequence[Outcome]) -> Counter[str]:
    results = [outcome.result for outcome in outcomes if outcome.result]
    return Counter(seat for result in results for seat in result.winners)


def interval(successes: int, trials: int) -> tuple[float, float]:
    """Gives Wilson's 95% interval for a rate."""
    z = 1.96
    rate = successes / trials
    middle = rate + z * z / (2 * trials)
    scale = 1 + z * z / trials
    spread = z * math.sqrt(rate * (1 - rate) / trials + z * z / (4 * trials * trials))
    return max(0.0, (middle - spread) / scale), min(1.0, (middle + spread) / scale)
