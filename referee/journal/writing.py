"""From a finished draft to its entry."""

from typing import Any, NamedTuple

from referee.clocks import deadlines, pings
from referee.draft import Draft
from referee.events import SealBroken, TypedDiceDropped
from referee.game import tutorial, undo
from referee.game.record import Game, Stage, Step
from referee.journal.trail import split_events
from rules.protocol import Decision
from rules.refusal import Refusal

MOST_EDITS = 2000


class Before(NamedTuple):
    """What must be remembered of a game before a command changes it."""

    waiting: list[Decision]
    state: Any
    layout: object

    @classmethod
    def of(cls, game: Game | None) -> "Before":
        return cls(game.pending, game.state, game.layout) if game and game.started else cls([], None, None)


async def close_books(game: Game, draft: Draft, before: Before) -> None:
    """All that follows from any change to a running game, whichever command made it."""
    if game.typed and draft.dice.throws and (draft.steps or draft.kind == "start"):
        if draft.dice.typed:
            draft.events.append(TypedDiceDropped(faces=tuple(typed.face for typed in draft.dice.typed)))
        game.typed = []
    if game.started and game.state.result:
        game.stage = Stage.OVER
    sealed_rolls = draft.head.sealed_rolls + len(draft.dice.sealed_throws)
    if game.stage is Stage.OVER and sealed_rolls:
        draft.events.append(SealBroken(sealed_key=draft.head.sealed_key, sealed_rolls=sealed_rolls))
    if draft.kind is None:
        game.edits += [step for step, _ in draft.steps]
        # Counted for the caller's seat alone, or the refusal would tell how busy his opponent has been.
        if draft.steps and sum(step.seat == draft.steps[0][0].seat for step in game.edits) > MOST_EDITS:
            raise Refusal(f"That is over {MOST_EDITS:,} changes with no play in between. Use /done first.")
    if acting := {step.seat for step, edit in draft.steps if not edit}:
        game.proposal = None
        undo.remember(game, draft, before.state.round, revealed=game.rules.reveals(before.state, game.state))
    for chair in (chair for chair in game.chairs if chair.id in acting):
        chair.acted = draft.head.entries + 1
        if chair.id in game.seats_of(draft.call.by):
            chair.misses, chair.offered, game.idle = 0, False, 0
            game.nudges = [nudge for nudge in game.nudges if (nudge.seat, nudge.key) != (chair.id, deadlines.SEATED)]
            game.took_part.append(draft.call.by.id)
    if game.started:
        game.took_part = sorted({*game.took_part, *(chair.player.id for chair in game.chairs if chair.player)})
    tutorial.follow(game, draft)
    deadlines.wind(game, draft.now)
    if draft.kind:
        await pings.newly_awaited(draft, before.waiting)


def _stored(steps: list[Step]) -> list[dict[str, Any]]:
    return [step.model_dump(mode="json", exclude_defaults=True) for step in steps]


def contents(draft: Draft, before: Before) -> tuple[dict[str, Any], dict[str, Any]]:
    """An entry's public and secret parts, before the proof is added."""
    game = draft.maybe_game
    public_events, secret_events = split_events(draft.events)
    action = {"by": draft.call.by.model_dump(), **draft.action}
    secret: dict[str, Any] = {"events": secret_events} if secret_events else {}
    # A loose roll's secret part may be shown at any time, so it must take in nothing of the game's.
    if game and draft.kind != "roll":
        steps = [step for step, _ in draft.steps]
        told = [] if game.rules.has_secrets else [step for step, edit in draft.steps if not edit]
        action |= {"steps": _stored(told)} if told else {}
        secret |= {"steps": _stored(steps)} if steps != told else {}
        secret |= {"edits": _stored(game.edits)} if game.edits else {}
        game.edits = []
        if game.layout != before.layout:
            action["board_changed"] = True
    body = {
        "kind": draft.kind,
        "rules_version": game.rules.version if game else 1,
        "at": draft.now,
        "round": before.state.round if before.state else None,
        "action": action,
        "events": public_events,
        "nonce": draft.call.nonce(draft.head),
    }
    return body, secret
