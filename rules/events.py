"""What happened, as data. Journals keep events for good, so a released kind only gains optional fields.

`rules/facts.py` says which fields are facts, and which are only wording.
"""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, Literal

from rules.dice.rolls import Roll
from rules.facts import Added, Wording
from rules.model import Frozen
from rules.rulings import Marker


class Event(Frozen):
    kind: ClassVar[str]
    kinds: ClassVar[dict[str, type["Event"]]] = {}

    audience: tuple[str, ...] | None = None
    """The seats that may know of it during the game. None is everyone."""

    def __init_subclass__(cls, kind: str, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        cls.kind = kind
        Event.kinds[kind] = cls

    def stored(self) -> dict[str, Any]:
        return {"kind": self.kind, **self.model_dump(mode="json", exclude_none=True)}

    @staticmethod
    def load(stored: Mapping[str, Any]) -> "Event":
        fields = dict(stored)
        return Event.kinds[fields.pop("kind")].model_validate(fields)


def rolls_in(stored: object) -> Iterator[Roll]:
    """Finds every roll in some stored events, however deep they keep it."""
    if isinstance(stored, dict) and stored.get("kind") == "roll":
        yield Roll.model_validate(stored)
    elif isinstance(stored, dict):
        yield from rolls_in(list(stored.values()))
    elif isinstance(stored, list):
        for part in stored:
            yield from rolls_in(part)


class Result(Frozen):
    winners: tuple[str, ...]
    """Seats. A draw has none."""
    way: Wording
    """How it was won, in a few words."""
    code: Added[str] = ""
    """The same as a code, such as `conceded`."""


class GameWon(Event, kind="game_won"):
    result: Result
    names: tuple[Wording, ...]


class Corrected(Event, kind="corrected"):
    who: Wording
    field: str
    value: str
    ids: Added[tuple[str, ...]] = ()
    """The figures, units or fighters corrected. There are none if it was a building, or the game itself."""


class RosterChanged(Event, kind="roster_changed"):
    who: str
    change: Wording
    code: Added[Literal["added", "changed", "removed"] | None] = None


class MarkerPlaced(Event, kind="marker_placed"):
    marker: Marker


class MarkerRemoved(Event, kind="marker_removed"):
    who: Wording
    label: str
    expired: bool = False
