"""Rewriting one trail without a person. It is pure, and takes as long as the journal is, so it runs off the loop."""

import json
import zlib
from collections.abc import Iterable
from typing import NamedTuple

from referee import recovery
from referee.game.people import Person
from referee.journal import proof, removals
from referee.journal.entry import Json
from referee.privacy import names as naming
from referee.privacy.eraser import Eraser
from referee.privacy.names import REMOVED, Swap, object_in
from referee.privacy.phrases import Phrases
from referee.privacy.respelling import Respelling
from rules.protocol import Position
from rules.registry import RULESETS
from rules.text.names import fold
from storage.traces import Stored
from storage.trails import EntryRow, TrailKind

Journal = dict[int, tuple[Json, Json]]
"""The body and secret part of each entry that can be read."""


class Request(NamedTuple):
    user_id: str
    names: frozenset[str]
    """All that they are known by, here or in other trails."""
    stand_in: Person


class Redacted(NamedTuple):
    changed: Stored
    """The trail's row, and only those entries and snapshots that differ."""
    digests: list[tuple[int, str]]
    """Of each rewritten entry that held before. One that did not must go on failing."""
    readable: bool


def names_of(stored: Stored, user_id: str) -> set[str]:
    """Gives the names under which a trail has a person."""
    journal = _readable_entries(entry for entry in stored.entries if user_id in entry.body)
    return naming.people_in(body for body, _ in journal.values()).get(user_id, set())


def redact(stored: Stored, request: Request) -> Redacted | None:
    """Gives a trail without a person, or None if it does not have them."""
    row = stored.row
    journal = _readable_entries(stored.entries)
    eraser = _eraser_for(stored, journal, request)
    entries = [_entry_without(entry, journal, eraser) for entry in stored.entries]
    snapshots = {n: _state_without(state, eraser) for n, state in stored.snapshots.items()}
    changed = Stored(
        row._replace(
            record=row.record and eraser.erase_text(row.record),
            state=row.state and _state_without(row.state, eraser),
        ),
        [new for new, old in zip(entries, stored.entries, strict=True) if new != old],
        {n: state for n, state in snapshots.items() if state != stored.snapshots[n]},
    )
    if changed == Stored(row, [], {}):
        return None
    readable = recovery.readable(changed.row)
    if not readable and recovery.readable(row):
        raise ValueError(f"removing a person would have damaged trail {row.id}")
    return Redacted(changed, _digests(stored, journal, entries), readable)


def _unpacked(state: bytes | None) -> bytes:
    try:
        return zlib.decompress(state or b"")
    except zlib.error:
        return b""


def _readable_entries(entries: Iterable[EntryRow]) -> Journal:
    journal = {}
    for entry in entries:
        body, secret = object_in(entry.body), object_in(entry.secret)
        if secret and {"n", "kind", "action", "events", "secret_hash"} <= body.keys():
            journal[entry.n] = body, secret
    return journal


def _eraser_for(stored: Stored, journal: Journal, request: Request) -> Eraser:
    bodies = [body for body, _ in journal.values()]
    others = naming.people_in(bodies)
    names = request.names | others.pop(request.user_id, set())
    record, state = object_in(stored.row.record), object_in(_unpacked(stored.row.state))
    figures: set[str] = set()
    if state or stored.row.kind is TrailKind.GAME:
        figures = naming.figures_in(record, state, journal.values())
    elif stored.row.kind is TrailKind.CAMPAIGN:
        figures = naming.forces_in(record, bodies)
    nobodys = naming.built_in(record) & set(map(fold, figures))
    namesakes = {fold(name) for theirs in others.values() for name in theirs}
    telling = [name for name in names if naming.is_telling(name) and fold(name) not in nobodys | namesakes]
    mentions = [f"@{name}" for name in naming.mentions_of(request.user_id, (secret for _, secret in journal.values()))]
    words = Swap(dict.fromkeys([*telling, *mentions, request.user_id], REMOVED))
    renaming = naming.renaming(figures, names, words, nobodys)
    phrases = Phrases(journal.values(), record, request.user_id, words)
    orders = Respelling(renaming, figures)
    eraser = Eraser(request.user_id, names, others, request.stand_in, words, renaming, orders, phrases)

    def renamed(state: Position) -> Position:
        return state.model_validate_json(json.dumps(eraser.erase(state.model_dump(mode="json"))))

    rules = RULESETS.get((record.get("game", ""), record.get("mode", "")))
    if rules and renaming.new_names and len(journal) == len(stored.entries):
        entries = [(phrases.erase(body), phrases.erase(secret)) for body, secret in journal.values()]
        orders.settle(rules, entries, renamed)
    return eraser


def _entry_without(entry: EntryRow, journal: Journal, eraser: Eraser) -> EntryRow:
    if entry.n not in journal:
        return entry._replace(body=eraser.scrub(entry.body), secret=eraser.scrub(entry.secret))
    body, secret = journal[entry.n]
    theirs = body["action"].get("by", {}).get("id") == eraser.user_id
    new_body, new_secret = eraser.erase([body, secret], theirs=theirs)
    if new_secret != secret:
        entry = entry._replace(secret=proof.canonical(new_secret))
        new_body["secret_hash"] = proof.digest(entry.secret)
    return entry if new_body == body else entry._replace(body=proof.canonical(new_body))


def _state_without(packed: bytes, eraser: Eraser) -> bytes:
    text = _unpacked(packed).decode(errors="replace")
    erased = eraser.erase_text(text)
    return packed if erased == text else zlib.compress(erased.encode())


def _digests(stored: Stored, journal: Journal, rewritten: list[EntryRow]) -> list[tuple[int, str]]:
    """Gives the digest of each rewritten entry that matched its hash, or what an earlier removal left."""
    earlier = removals.digests_in(body for body, _ in journal.values())
    previous = object_in(stored.row.head).get("commitment", "")
    digests = []
    for old, new in zip(stored.entries, rewritten, strict=True):
        if old.n in earlier:
            held = removals.digest(previous, old.body, old.hash) == earlier[old.n]
        else:
            held = proof.entry_hash(previous, old.body) == old.hash
        if new != old and held and proof.digest(old.secret) == object_in(old.body).get("secret_hash"):
            digests.append((new.n, removals.digest(previous, new.body, new.hash)))
        previous = old.hash
    return digests
