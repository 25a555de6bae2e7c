"""A trail's head: its keys, its counters and its last hash."""

import secrets
from collections.abc import Callable
from typing import Self

from pydantic import Field

from referee.journal import proof
from referee.journal.dice import EntryDice, Stream
from referee.journal.entry import Entry, Json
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
        """Gives the dice of the next entry."""
        sealed = Stream(self.sealed_key, proof.sealed_nonce(self.entries + 1, nonce))
        return EntryDice(Stream(self.key, nonce), sealed, self.rolls, self.sealed_rolls)

    def append(self, body: Json, secret: Json, dice: EntryDice, keys: Keys, *, withhold: bool) -> Entry:
        """Adds the proof to an entry and moves on. With `withhold`, its key and faces stay secret."""
        rolls = [throw.model_dump(mode="json") for throw in dice.throws]
        body = {**body, "n": self.entries + 1, "rolls": rolls, "key": None, "next": None}
        secret = {**secret, "salt": proof.salt(self.sealed_key, self.entries + 1)}
        if dice.sealed_throws:
            secret["rolls"] = [throw.model_dump(mode="json") for throw in dice.sealed_throws]
        if dice.used_key:
            body["key"] = self.key
            self.key = keys()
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
