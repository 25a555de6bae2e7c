"""Recorded orders, after a figure that they name has been renamed.

An order is kept as it was typed, so `ali` may be the fighter Alice, and `off` may or may not be Officer Bob. The rules
settle it: a new spelling is taken only if they read it as they read the old one.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import product

from referee.game import steps
from referee.game.rulings import NameWinner, PutMarker, TakeMarker
from referee.game.steps import Step
from referee.journal import replay
from referee.journal.entry import Json
from referee.journal.trail import Head
from referee.privacy.names import Swap
from rules.protocol import AnyRuleset, Correct, Decree, Enlist, Position
from rules.refusal import Refusal
from rules.text.likeness import begun, fitting, identity
from rules.text.names import fold

_ALWAYS_FIGURES = ("who", "target", "seat")
_MAYBE_FIGURES = ("to", "what", "figures", "name", "names", "side")
_KEEPS_NAMES = (Correct, Decree, Enlist, NameWinner, PutMarker, TakeMarker)
"""Actions that hold a name and not only ids, so that two spellings of one can be compared only by what they do."""
_LEAD_IN = re.compile(r"(\s*(?:towards?\s+|\d+\s+)?)(.*)", re.IGNORECASE | re.DOTALL)
_AN_ID = re.compile(r"\d*|\d+[a-z]{1,2}")


class Respelling:
    def __init__(self, figures: Swap, all_figures: set[str]) -> None:
        self._figures = figures
        self._new_names = figures.new_names
        self._others = set(map(identity, all_figures)) - set(map(identity, self._new_names))
        self._settled: dict[tuple[object, ...], dict[str, str]] = {}

    def options(self, verb: str, options: dict[str, str]) -> dict[str, str]:
        """Gives an order's options anew: as the rules settled them, or else as they most likely should be."""
        if settled := self._settled.get(_key(verb, options)):
            return settled
        likely = dict(options)
        for option, value in options.items():
            if option in _ALWAYS_FIGURES and (verb, option) != ("winner", "seat"):  # which is an id
                likely[option] = self._spellings(value)[0]
            elif option in _MAYBE_FIGURES:
                likely[option] = self._figures(value)
        return likely

    def settle(
        self, rules: AnyRuleset, journal: Sequence[tuple[Json, Json]], renamed: Callable[[Position], Position]
    ) -> None:
        """Replays the game as it was, as far as it replays, and tries each doubtful order where it was given."""
        doubtful = {body["n"]: list(filter(self._is_doubtful, _steps_of(body, secret))) for body, secret in journal}
        if not any(doubtful.values()):
            return
        before: Position | None = None
        with suppress(replay.Diverged):
            for frame in replay.frames(rules, journal):
                for step in doubtful[frame.n]:
                    if before and _key(step.order.verb, step.order.options) not in self._settled:
                        self._settle(rules, step, before, renamed)
                before = frame.state

    def _is_doubtful(self, step: Step) -> bool:
        return any(len(self._spellings(value)) > 1 for value in step.order.options.values())

    def _settle(self, rules: AnyRuleset, step: Step, old: Position, renamed: Callable[[Position], Position]) -> None:
        order, new = step.order, renamed(old)
        try:
            meant = _meaning(rules, old, step, renamed)
        except Refusal:  # it followed from another order in the same entry
            return
        for values in product(*map(self._spellings, order.options.values())):
            options = dict(zip(order.options, values, strict=True))
            with suppress(Refusal):
                if _meaning(rules, new, step.but(order=order.but(options=options))) == meant:
                    self._settled[_key(order.verb, order.options)] = options
                    return

    def _spellings(self, value: str) -> list[str]:
        """Gives what a value might have to become, ending with the value itself."""
        by_beginning = ",".join(map(self._if_abbreviated, value.split(",")))
        changed = dict.fromkeys([self._if_abbreviated(value), self._figures(value), by_beginning, self._if_led(value)])
        return [*(spelling for spelling in changed if spelling != value), value]

    def _if_abbreviated(self, value: str) -> str:
        """Respells `ali`, `2 ali` or `towards ali`, or any word of a name."""
        found = _LEAD_IN.fullmatch(value)
        assert found
        for lead_in, typed in (("", value), (found[1], found[2])):
            if identity(typed) in self._others or _AN_ID.fullmatch(fold(typed)):
                break
            if fits := fitting(typed, self._new_names):
                return lead_in + self._new_names[min(fits, key=fold)]
        return value

    def _if_led(self, value: str) -> str:
        """Respells `zoe reload`, whose first words are a whole name but for its accents or spaces."""
        words = value.split()
        for end in range(len(words), 0, -1):
            led = "".join(words[:end])
            if same := begun(led, (name for name in self._new_names if fold(name) == fold(led))):
                return " ".join([self._new_names[same[0]], *words[end:]])
        return value


def _meaning(
    rules: AnyRuleset, state: Position, step: Step, renamed: Callable[[Position], Position] | None = None
) -> object:
    """Gives what the rules make of a step: its action, or else the state that it leads to with fixed dice."""
    action = steps.read(rules, state, step)
    if not isinstance(action, _KEEPS_NAMES):
        return action
    after = steps.take(rules, state, step, Head.opened(lambda: "0" * 64).dice("trial")).state
    return (renamed(after) if renamed else after).model_dump()


def _key(verb: str, options: dict[str, str]) -> tuple[object, ...]:
    return verb, *sorted(options.items())


def _steps_of(body: Json, secret: Json) -> Iterator[Step]:
    stored = [*secret.get("edits", ()), *secret.get("steps", body["action"].get("steps", ()))]
    return map(Step.model_validate, stored)
