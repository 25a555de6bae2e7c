"""Playing a finished game again from its journal, to check it or to show it."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from referee.events import Procedure
from referee.game import steps
from referee.game.steps import Step
from referee.journal import key_order
from referee.journal.entry import EntryKind, Json, merged_events
from rules.dice.throws import Dice, Throw
from rules.events import Event
from rules.facts import same_facts
from rules.protocol import AnyRuleset, Position
from rules.refusal import Refusal


class Diverged(Exception):
    """Entry `n` is not what the rules make of its orders and dice."""

    def __init__(self, n: int, reason: str) -> None:
        super().__init__(reason)
        self.n = n


class Frame(NamedTuple):
    n: int
    state: Position
    events: list[Event]


class _RecordedDice:
    """Hands back an entry's own throws, as the rules call for them."""

    def __init__(self, n: int, rolls: Iterable[Json], sealed: Iterable[Json]) -> None:
        self._n = n
        self._open = deque(map(Throw.model_validate, rolls))
        self._sealed = deque(map(Throw.model_validate, sealed))

    def throw(self, purpose: str, count: int = 1, sides: int = 6, *, sealed: bool = False) -> list[Throw]:
        left = self._sealed if sealed else self._open
        throws = []
        while count > 0 and left and (left[0].purpose, left[0].sides) == (purpose, sides):
            throws.append(left.popleft())
            count -= len(throws[-1].faces)
        if count:
            raise Diverged(self._n, f"the rules call for a {purpose} roll that it does not hold")
        return [throw.but(number=0) for throw in throws] if sealed else throws

    def check_spent(self) -> None:
        if self._open or self._sealed:
            raise Diverged(self._n, "it holds a roll that the rules do not call for")


def _take_all(
    rules: AnyRuleset, state: Position, n: int, stored: Iterable[Json], dice: Dice
) -> tuple[Position, list[Event]]:
    """Takes stored steps, and gives the events of those that are not edits."""
    events: list[Event] = []
    for step in map(Step.model_validate, stored):
        try:
            state, more, action = steps.take(rules, state, step, dice)
        except Refusal as refusal:
            raise Diverged(n, f"the rules refuse its order “{step.order}”: {refusal}") from None
        if not action.edit:
            events += more
    return state, events


def frames(current: AnyRuleset, entries: Iterable[tuple[Json, Json]]) -> Iterator[Frame]:
    """Gives the state after each entry of the game, or raises `Diverged`. An entry is its body and its secret part."""
    state: Position | None = None
    earlier: dict[int, Position] = {}
    for body, secret in entries:
        if body["kind"] == EntryKind.ROLL:
            continue
        n, action = body["n"], body["action"]
        rules = current.as_of(body["rules_version"])
        if rules is None:
            raise Diverged(n, "it was played under another version of the rules")
        dice = _RecordedDice(n, body["rolls"], secret.get("rolls", ()))
        events: list[Event] = []
        if body["kind"] == EntryKind.START:
            scenario = key_order.in_order(action["scenario"], action.get("key_order", {}))
            state, events = rules.setup(rules.scenario_type.model_validate(scenario), dice)
        if state is None:
            dice.check_spent()
            continue
        state, _ = _take_all(rules, state, n, secret.get("edits", ()), dice)
        if voids := action.get("voids"):
            state = rules.rewound(earlier[voids[0]], state)
        earlier[n] = state
        state, more = _take_all(rules, state, n, secret.get("steps", action.get("steps", ())), dice)
        events += more
        dice.check_spent()
        recorded = map(Event.load, merged_events(body, secret, None))
        if not same_facts([event for event in recorded if not isinstance(event, Procedure)], events):
            raise Diverged(n, "the rules give another outcome for its orders and dice")
        yield Frame(n, state, events)
