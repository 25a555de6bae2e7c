"""Rolls that belong to no game's rules. They go on the running game's trail, or else the channel's own."""

from collections.abc import Sequence

from referee.draft import Draft
from referee.events import RolledBy, SecretRollShown
from referee.game.people import Person
from referee.journal.trail import Entry
from rules.dice import notation
from rules.dice.notation import Request
from rules.odds import query_of
from rules.questions import Question
from rules.refusal import Refusal


def roll(requests: Sequence[Request], draft: Draft, *, secret: bool = False) -> None:
    by = draft.call.by
    audience = (by.audience,) if secret else None
    draft.withhold_dice = secret
    rolled = [notation.roll(request, draft.dice).but(audience=audience) for request in requests]
    draft.record("roll", RolledBy(by=by, secret=secret), *rolled)
    if not secret:
        draft.action["dice"] = notation.reading(requests)


def rule(question: Question, draft: Draft) -> None:
    draft.action["query"] = query_of(question)
    draft.record("roll", RolledBy(by=draft.call.by), question.roll(draft.dice))


def showing(trail_id: int, n: int) -> str:
    """What makes the showing of a secret roll happen once, and lets it be found."""
    return f"show:{trail_id}:{n}"


def show(entry: Entry, draft: Draft) -> None:
    roller = Person.model_validate(entry.body["action"]["by"])
    if "withheld" not in entry.secret:
        raise Refusal(f"Entry {entry.n} is not a secret roll.")
    if roller.id != draft.call.by.id:
        raise Refusal(f"Only {roller.name}, who rolled it, can show that roll.")
    draft.action.update(shows=entry.n, secret=entry.secret)
    rolled = [event.but(audience=None) for event in entry.events([roller.audience]) if event.audience]
    draft.record("roll", SecretRollShown(by=roller, entry=entry.n, key=entry.secret["withheld"]["key"]), *rolled)
