"""A trail's head and its entries."""

import json
import secrets
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from pydantic import Field

from referee.journal import proof
from referee.journal.dice import EntryDice, Stream
from rules.dice.rolls import Roll
from rules.dice.throws import Throw
from rules.events import Event, rolls_in
from rules.model import Versioned
from storage.trails import EntryRow

Keys = Callable[[], str]


def fresh_key() -> str:
    return secrets.token_hex(proof.KEY_BYTES)


class Head(Versioned):
    """Where a trail has got to. Its keys must reach no message and no log."""

    commitment: str
    sealed_commitment: str
    key: str = Field(repr=False)
    sealed_key: str = Field(repr=False)
    last_hash: str
    entries: int = 0
    rolls: int = 0
    sealed_rolls: int = 0

    model_config = {"hide_input_in_errors": True}

    @classmethod
    def opened(cls, keys: Keys) -> Self:
        key, sealed_key = keys(), keys()
        return cls(
            commitment=proof.commitment(key),
            sealed_commitment=proof.commitment(sealed_key),
            key=key,
            sealed_key=sealed_key,
            last_hash=proof.commitment(key),
        )

    def dice(self, nonce: str) -> EntryDice:
        sealed = Stream(self.sealed_key, proof.sealed_nonce(self.entries + 1, nonce))
        return EntryDice(Stream(self.key, nonce), sealed, self.rolls, self.sealed_rolls)

    def append(
        self, body: dict[str, Any], secret: dict[str, Any], dice: EntryDice, keys: Keys, *, withhold: bool
    ) -> "Entry":
        """Adds the proof to an entry and moves on. With `withhold`, its key and faces stay secret."""
        rolls = [throw.model_dump(mode="json") for throw in dice.throws]
        body = {**body, "n": self.entries + 1, "rolls": rolls, "key": None, "next": None}
        secret = {**secret, "salt": proof.salt(self.sealed_key, self.entries + 1)}
        if dice.sealed_throws:
            secret["rolls"] = [throw.model_dump(mode="json") for throw in dice.sealed_throws]
        if dice.used_key:
            body["key"], self.key = self.key, keys()
            body["next"] = proof.commitment(self.key)
        if withhold:
            secret["withheld"] = {"key": body["key"], "rolls": rolls}
            body["key"] = None
            body["rolls"] = [{**roll, "source": "secret", "sides": 0, "faces": []} for roll in rolls]
        secret_text = proof.canonical(secret)
        text = proof.canonical({**body, "secret_hash": proof.digest(secret_text)})
        self.last_hash = proof.entry_hash(self.last_hash, text)
        self.entries += 1
        self.rolls += len(dice.throws)
        self.sealed_rolls += len(dice.sealed_throws)
        return Entry(EntryRow(self.entries, text, self.last_hash, secret_text))


@dataclass(frozen=True)
class Entry:
    row: EntryRow

    @property
    def n(self) -> int:
        return self.row.n

    @cached_property
    def body(self) -> dict[str, Any]:
        return dict(json.loads(self.row.body))

    @cached_property
    def secret(self) -> dict[str, Any]:
        return dict(json.loads(self.row.secret))

    @property
    def throws(self) -> list[Throw]:
        return [Throw.model_validate(throw) for throw in self.body["rolls"]]

    def stored_events(self, seats: Collection[str] = ()) -> list[dict[str, Any]]:
        """In order, those that everyone may see and those meant for any of `seats`."""
        return merged_events(self.body, self.secret if seats else {}, seats)

    def events(self, seats: Collection[str] = ()) -> list[Event]:
        return [Event.load(stored) for stored in self.stored_events(seats)]

    def rolls(self, seats: Collection[str] = ()) -> Iterator[Roll]:
        return rolls_in(self.stored_events(seats))


def split_events(events: list[Event]) -> tuple[list[dict[str, Any]], list[tuple[int, dict[str, Any]]]]:
    """The public events, and the rest, each with how many public ones came before it."""
    public: list[dict[str, Any]] = []
    secret = []
    for event in events:
        if event.audience is None:
            public.append(event.stored())
        else:
            secret.append((len(public), event.stored()))
    return public, secret


def merged_events(body: dict[str, Any], secret: dict[str, Any], seats: Collection[str] | None) -> list[dict[str, Any]]:
    """The reverse of `split_events`, for some seats or with None for all."""
    events = list(body["events"])
    for place, event in reversed(secret.get("events", [])):
        if seats is None or any(seat in seats for seat in event["audience"]):
            events.insert(place, event)
    return events
