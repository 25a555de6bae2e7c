"""What happened, as data. Journals keep events for good, so a released kind only gains optional fields."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from rules.dice.rolls import Roll
from rules.model import Frozen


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
    """Every roll in some stored events, however deep they keep it."""
    if isinstance(stored, dict) and stored.get("kind") == "roll":
        yield Roll.model_validate(stored)
    elif isinstance(stored, dict | list):
        for part in stored.values() if isinstance(stored, dict) else stored:
            yield from rolls_in(part)


class Result(Frozen):
    winners: tuple[str, ...]
    """Seats. A draw has none."""
    way: str
    """How it was won, in a few words that are the same in every game won that way."""


class GameWon(Event, kind="game_won"):
    result: Result
    names: tuple[str, ...]


class Corrected(Event, kind="corrected"):
    who: str
    field: str
    value: str


class RosterChanged(Event, kind="roster_changed"):
    who: str
    change: str
