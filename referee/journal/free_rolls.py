"""Rolls that belong to no game's rules. They go on the running game's trail, or else the channel's own."""

from collections.abc import Sequence

from referee.draft import Draft
from referee.events import RolledBy, SecretRollShown
from referee.journal.entry import Entry, EntryKind
from rules.dice.requests import Request, reading, roll_request
from rules.questions import Question
from rules.refusal import Refusal


def roll(requests: Sequence[Request], draft: Draft, *, secret: bool = False) -> None:
    by = draft.call.by
    audience = (by.audience,) if secret else None
    draft.withhold_dice = secret
    rolled = [roll_request(request, draft.dice).but(audience=audience) for request in requests]
    draft.record(EntryKind.ROLL, RolledBy(by=by, secret=secret), *rolled)
    if not secret:
        draft.action["dice"] = reading(requests)


def settle(question: Question, draft: Draft) -> None:
    """Rolls for a question that `/odds` answered."""
    draft.action["query"] = question.query
    draft.record(EntryKind.ROLL, RolledBy(by=draft.call.by), question.roll(draft.dice))


def showing(trail_id: int, n: int) -> str:
    """Names the showing of a secret roll, so that it happens only once and can be found."""
    return f"show:{trail_id}:{n}"


def show(entry: Entry, draft: Draft) -> None:
    """Makes a secret roll public, with the key that proves it."""
    roller = entry.by
    if not entry.is_secret_roll:
        raise Refusal(f"Entry {entry.n} is not a secret roll.")
    if roller.id != draft.call.by.id:
        raise Refusal(f"Only {roller.name}, who rolled it, can show that roll.")
    draft.action.update(shows=entry.n, secret=entry.secret)
    rolled = [event.but(audience=None) for event in entry.events([roller.audience]) if event.audience]
    draft.record(
        EntryKind.ROLL, SecretRollShown(by=roller, entry=entry.n, key=entry.secret["withheld"]["key"]), *rolled
    )
