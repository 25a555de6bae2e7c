"""Checking an export, with no database and no network."""

import gzip
import io
import json
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from referee.journal import proof, removals, replay
from referee.journal.dice import Stream
from referee.journal.entry import Entry, EntryKind, Json, merged_events
from referee.journal.export import FORMAT
from referee.journal.export import export as export_of
from referee.journal.replay import Diverged
from referee.queries import Trail
from rules.dice.throws import Throw
from rules.files.decoding import as_text
from rules.refusal import Refusal
from rules.registry import RULESETS
from rules.text.english import quoted

LARGEST_FILE = 200 * 2**20

_ENDINGS = ("game_won", "game_ended", "battle_judged", "seal_broken")
_MALFORMED = (TypeError, ValueError, AttributeError, IndexError, OverflowError, RecursionError)


class Broken(Refusal):
    """The export does not hold."""

    def __init__(self, n: int, reason: str) -> None:
        super().__init__(f"Entry {n} does not hold: {reason}.")
        self.n = n


@dataclass(frozen=True)
class Verdict:
    entries: int
    proved: int
    """Rolls whose faces were worked out again from a key."""
    typed: int
    withheld: int
    last_hash: str
    not_replayed: str | None
    """Why only the dice were checked."""
    redacted: tuple[int, ...] = ()
    """The entries from which a person was removed, which cannot be checked against the hashes that were posted."""
    removals: tuple[int, ...] = ()
    """The entries that record it."""


def read_export(data: bytes, largest: int = LARGEST_FILE) -> Json:
    """Reads an export, however an editor has saved it, and gzipped or not."""
    try:
        if data.startswith(b"\x1f\x8b"):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(largest + 1)
        if len(data) > largest:
            raise Refusal(f"That file is over {largest // 2**20} MB, which is more than I check here.")
        text = as_text(data)
        if text.startswith("entry"):
            raise Refusal(
                "That is the .csv list of rolls, which holds no proof. Check the .json file that came with it."
            )
        export = json.loads(text, object_pairs_hook=_without_repeats)
    except (ValueError, OSError, EOFError, zlib.error, RecursionError) as error:
        raise Refusal(f"That is not the .json file of an Umpire export: {error}.") from None
    if not isinstance(export, dict) or not isinstance(export.get("entries"), list) or not export["entries"]:
        raise Refusal("That is not an Umpire export: it has no entries.")
    if export.get("format") != FORMAT:
        raise Refusal(f"That export's format is {export.get('format')!r}, and this Umpire reads {FORMAT}.")
    return export


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    """Refuses an object with two like keys, of which a person would read the first and a program the last."""
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise ValueError("a key appears twice in one object")
    return fields


def verify(export: Json) -> Verdict:
    """Checks the hashes and the dice, and replays a finished game. Raises `Broken` at the first bad entry."""
    with _blaming(1):
        chain = _Chain(export)
    for n, entry in enumerate(export["entries"], 1):
        with _blaming(n):
            chain.note_removal(n, entry)
            chain.note_reopening(n, entry)
    for n, entry in enumerate(export["entries"], 1):
        with _blaming(n):
            chain.check(n, entry)
    not_replayed = _replay(export, chain.entries)
    return Verdict(
        len(chain.entries),
        chain.proved,
        chain.typed,
        chain.withheld,
        chain.last_hash,
        not_replayed,
        redacted=tuple(sorted(chain.rewritten)),
        removals=tuple(chain.removals),
    )


def verify_file(data: bytes, largest: int = LARGEST_FILE) -> Verdict:
    return verify(read_export(data, largest))


def verify_trail(trail: Trail, entries: Sequence[Entry]) -> Verdict:
    return verify(export_of(trail, entries))


@contextmanager
def _blaming(n: int) -> Iterator[None]:
    """Turns whatever a malformed file raises into a verdict on entry `n`."""
    try:
        yield
    except Diverged as error:
        raise Broken(error.n, str(error)) from None
    except KeyError as error:
        raise Broken(n, f"its {quoted(str(error.args[0]))} is missing") from None
    except _MALFORMED as error:
        raise Broken(n, f"it is malformed ({type(error).__name__}: {str(error).splitlines()[0][:80]})") from None


def _replay(export: Json, entries: list[tuple[Json, Json]]) -> str | None:
    """Replays the rules, or gives the reason why they cannot be."""
    if export.get("game") is None:
        return "only a game has rules to replay"
    if export.get("sealed_key") is None:
        return "the rules are replayed once the game is over"
    rules = RULESETS.get((export["game"], export["mode"]))
    if rules is None or not all(rules.as_of(body["rules_version"]) for body, _ in entries):
        return "it was played under another version of the rules"
    played = replay.frames(rules, entries)
    n = next((body["n"] for body, _ in entries if body["kind"] == EntryKind.START), 1)
    while True:
        with _blaming(n):
            frame = next(played, None)
        if frame is None:
            return None
        n = frame.n + 1


class _Chain:
    """Follows an export's hashes and keys from entry to entry."""

    def __init__(self, export: Json) -> None:
        self.export = export
        self.last_hash: str = export["commitment"]
        self.commitment: str = export["commitment"]
        self.entries: list[tuple[Json, Json]] = []
        self.rolls = self.sealed_rolls = self.proved = self.typed = self.withheld = 0
        self.secret_rolls: dict[int, tuple[Json, str]] = {}
        self.marked = set(export["redacted"]["entries"]) if "redacted" in export else set()
        self.rewritten: dict[int, str] = {}
        self.removals: list[int] = []
        self.reopenings: dict[int, Json] = {}
        self.n = 1

    def need(self, holds: object, otherwise: str) -> None:
        if not holds:
            raise Broken(self.n, otherwise)

    def note_removal(self, n: int, entry: Json) -> None:
        """Learns what a removal left in earlier entries. `check` then holds it to its own hash, as any other."""
        if isinstance(entry, dict) and entry.get("kind") == EntryKind.REMOVAL:
            self.rewritten |= removals.digests_in([entry])
            self.removals.append(n)

    def note_reopening(self, n: int, entry: Json) -> None:
        """Learns where an end was taken back, since the sealed key changes there."""
        for event in entry["events"]:
            if event["kind"] == "game_reopened":
                self.reopenings[n] = event

    def check(self, n: int, entry: Json) -> None:
        self.n = n
        body = {name: value for name, value in entry.items() if name != "hash"}
        self.need(body["n"] == n, f"entry {body['n']} stands in its place, so one is missing or out of order")
        self.check_hash(proof.canonical(body), entry["hash"])
        self.need(body["nonce"] == self.last_hash or body["nonce"].isdecimal(), "its nonce is not one that Umpire uses")
        if n == 1:
            self.check_opening(body)
        secret = self.check_secret(body)
        self.check_open_rolls(body)
        known = [*body["rolls"], *({**roll, "number": 0} for roll in secret.get("rolls", ()))]
        if "shows" in body["action"]:
            known += self.check_showing(body["action"])
        for throw in _throws_in(merged_events(body, secret, None)):
            unchecked = throw["source"] == "sealed" and not secret
            self.need(
                unchecked or throw in known, f"its outcome shows faces that roll #{throw['number']} does not have"
            )
        self.entries.append((body, secret))
        self.last_hash = entry["hash"]

    def check_hash(self, text: str, posted: str) -> None:
        if self.n in self.rewritten:
            left = removals.digest(self.last_hash, text, posted)
            self.need(
                left == self.rewritten[self.n], "it or an earlier entry has been changed since a person was removed"
            )
            self.need(self.n in self.marked, "a person was removed from it, and the file does not say so")
            return
        self.need(
            proof.entry_hash(self.last_hash, text) == posted, "it does not match its hash, so it has been changed"
        )
        self.need(
            self.n not in self.marked, "the file says that a person was removed from it, but no entry records that"
        )

    def check_opening(self, body: Json) -> None:
        events = {event["kind"]: event for event in body["events"]}
        opened = {**events.get("game_opened", {}), **events["trail_opened"]}
        for name in ("game", "mode", "commitment", "sealed_commitment"):
            self.need(
                self.export.get(name) == opened.get(name), f"the file's {name} is not the one that it opened with"
            )
        keys = [*(event["earlier_key"] for event in self.reopenings.values()), self.export.get("sealed_key")]
        for key, event in zip(keys, (opened, *self.reopenings.values()), strict=True):
            self.need(
                key is None or proof.commitment(key) == event["sealed_commitment"], "the sealed key is not its own"
            )

    def check_secret(self, body: Json) -> Json:
        key = self.export.get("sealed_key")
        ends = self.export.get("game") and any(event["kind"] in _ENDINGS for event in body["events"])
        earlier_keys = [event["earlier_key"] for n, event in self.reopenings.items() if n > self.n]
        self.need(
            key or earlier_keys or not ends, "the game ends with it, but the sealed key has been taken out of the file"
        )
        if key is None or any(roll["source"] == "secret" for roll in body["rolls"]):
            self.need(
                str(self.n) not in self.export.get("secrets", ()), "the file has a secret for it that is unproved"
            )
            return {}
        secret: Json = self.export["secrets"][str(self.n)]
        self.need(proof.digest(proof.canonical(secret)) == body["secret_hash"], "its secret part has been changed")
        dice = Stream(earlier_keys[0] if earlier_keys else key, proof.sealed_nonce(self.n, body["nonce"]))
        for throw in map(Throw.model_validate, secret.get("rolls", ())):
            self.sealed_rolls += 1
            self.need(throw.number == self.sealed_rolls, "the sealed rolls' numbering has a gap")
            self.check_faces(throw, dice)
        return secret

    def check_open_rolls(self, body: Json) -> None:
        throws = [Throw.model_validate(roll) for roll in body["rolls"]]
        for throw in throws:
            self.rolls += 1
            self.need(throw.number == self.rolls, f"roll #{throw.number} stands where #{self.rolls} should")
            self.need(throw.source != "sealed", "a sealed roll is among its open ones")
        rolled = [throw for throw in throws if throw.source not in ("typed", "kept")]
        self.typed += len([throw for throw in throws if throw.source == "typed"])
        self.check_kept([throw for throw in throws if throw.source == "kept"], body["action"].get("voids", ()))
        self.need(bool(rolled) == bool(body["next"]), "a key must be replaced exactly when it is used")
        if rolled and rolled[0].source == "secret":
            self.need(
                body["kind"] == EntryKind.ROLL and all(not throw.faces for throw in throws), "only /roll can be secret"
            )
            self.secret_rolls[self.n] = body, self.commitment
            self.withheld += len(rolled)
        elif rolled:
            self.check_key(body["key"], self.commitment, body["nonce"], rolled)
        self.commitment = body["next"] or self.commitment

    def check_kept(self, kept: list[Throw], voids: Sequence[int]) -> None:
        """Holds kept faces to those of the entries voided, in their order."""
        earlier = [roll for n in voids for roll in self.entries[n - 1][0]["rolls"]] if kept else []
        for purpose in {throw.purpose for throw in kept}:
            rolled = (face for roll in earlier if roll["purpose"] == purpose for face in roll["faces"])
            in_order = all(face in rolled for throw in kept if throw.purpose == purpose for face in throw.faces)
            self.need(in_order, "it keeps faces that the entries it voids did not roll")

    def check_showing(self, action: Json) -> list[Json]:
        body, commitment = self.secret_rolls.pop(action["shows"])
        secret = action["secret"]
        self.need(
            proof.digest(proof.canonical(secret)) == body["secret_hash"], "it shows a roll that was not the one made"
        )
        rolls: list[Json] = secret["withheld"]["rolls"]
        self.check_key(secret["withheld"]["key"], commitment, body["nonce"], list(map(Throw.model_validate, rolls)))
        self.withheld -= len(rolls)
        return rolls

    def check_key(self, key: str, commitment: str, nonce: str, throws: list[Throw]) -> None:
        self.need(proof.commitment(key) == commitment, "its key is not the one committed to")
        dice = Stream(key, nonce)
        for throw in throws:
            self.check_faces(throw, dice)

    def check_faces(self, throw: Throw, dice: Stream) -> None:
        self.need(throw.faces and 1 <= throw.sides <= 2**32, f"roll #{throw.number} has no dice that can be rolled")
        faces = dice.draw(len(throw.faces), throw.sides)
        self.need(faces == throw.faces, f"the key gives other faces for its {throw.source} roll #{throw.number}")
        self.proved += 1


def _throws_in(stored: object) -> Iterator[Json]:
    if isinstance(stored, dict) and {"faces", "source", "number"} <= stored.keys():
        yield stored
    elif isinstance(stored, dict):
        yield from _throws_in(list(stored.values()))
    elif isinstance(stored, list):
        for part in stored:
            yield from _throws_in(part)
