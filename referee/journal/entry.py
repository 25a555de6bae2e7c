"""One entry of a journal: a public body, and a secret part that its hash commits to."""

import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any

from referee.game.people import Person
from referee.game.steps import Step
from rules.dice.rolls import Roll
from rules.dice.throws import Throw
from rules.events import Event, rolls_in
from storage.trails import EntryRow

Json = dict[str, Any]


class EntryKind(StrEnum):
    ORDER = "order"
    ROLL = "roll"
    """A free roll, which is no part of any game's rules."""
    REFEREE = "referee"
    COMPUTER = "computer"
    DEADLINE = "deadline"
    UNDO = "undo"
    PLOT = "plot"
    """A written plot, sealed at a real table."""
    CONSENT = "consent"
    CLOCK = "clock"
    CAMPAIGN = "campaign"
    SEAT = "seat"
    ROSTER = "roster"
    NEW = "new"
    START = "start"
    END = "end"
    REMINDER = "reminder"
    REMOVAL = "removal"
    """A person was forgotten, and earlier entries were rewritten without them."""


@dataclass(frozen=True)
class Entry:
    row: EntryRow

    @cached_property
    def body(self) -> Json:
        return dict(json.loads(self.row.body))

    @cached_property
    def secret(self) -> Json:
        return dict(json.loads(self.row.secret))

    @property
    def n(self) -> int:
        return self.row.n

    @property
    def kind(self) -> EntryKind:
        return EntryKind(self.body["kind"])

    @property
    def by(self) -> Person:
        return Person.model_validate(self.body["action"]["by"])

    @property
    def interaction_id(self) -> str | None:
        """Gives the Discord interaction that made it, if one did. Any other entry's nonce is a hash."""
        nonce: str = self.body["nonce"]
        return nonce if nonce.isdecimal() else None

    @property
    def at(self) -> int:
        return int(self.body["at"])

    @property
    def round(self) -> int | None:
        """Gives the round in which it was made. Before the game starts there is none."""
        return self.body["round"] or None

    @property
    def steps(self) -> list[Step]:
        """Gives the orders that everyone may know of."""
        return [Step.model_validate(step) for step in self.body["action"].get("steps", ())]

    @property
    def is_secret_roll(self) -> bool:
        return "withheld" in self.secret

    @property
    def throws(self) -> list[Throw]:
        return [Throw.model_validate(throw) for throw in self.body["rolls"]]

    def stored_events(self, seats: Collection[str] = ()) -> list[Json]:
        """Gives, in order, the events that everyone may see and those meant for any of `seats`."""
        return merged_events(self.body, self.secret if seats else {}, seats)

    def events(self, seats: Collection[str] = ()) -> list[Event]:
        return [Event.load(stored) for stored in self.stored_events(seats)]

    def rolls(self, seats: Collection[str] = ()) -> Iterator[Roll]:
        return rolls_in(self.stored_events(seats))


def split_events(events: list[Event]) -> tuple[list[Json], list[tuple[int, Json]]]:
    """Parts the public events from the rest, and notes for each of those how many public ones came before it."""
    public: list[Json] = []
    secret = []
    for event in events:
        if event.audience is None:
            public.append(event.stored())
        else:
            secret.append((len(public), event.stored()))
    return public, secret


def merged_events(body: Json, secret: Json, seats: Collection[str] | None) -> list[Json]:
    """Reverses `split_events`, for some seats or with None for all."""
    events = list(body["events"])
    for place, event in reversed(secret.get("events", [])):
        if seats is None or any(seat in seats for seat in event["audience"]):
            events.insert(place, event)
    return events
