"""From a finished draft to its entry."""

from referee.draft import Draft
from referee.game.record import Game
from referee.journal.entry import Entry, EntryKind, Json, split_events
from referee.journal.trail import Keys


def append_entry(draft: Draft, keys: Keys) -> Entry:
    """Makes the draft's entry, and moves its trail's head on."""
    game = draft.maybe_game
    public_events, secret_events = split_events(draft.events)
    action = {"by": draft.call.by.model_dump(), **draft.action}
    secret: Json = {"events": secret_events} if secret_events else {}
    if draft.call.mentioned:  # so that their names can be removed; in secret, as the text itself may be
        secret["mentioned"] = [person.model_dump() for person in draft.call.mentioned]
    # A free roll's secret part may be shown at any time, so it must take in nothing of the game's.
    if game and draft.kind is not EntryKind.ROLL:
        _add_orders(game, draft, action, secret)
    body = {
        "kind": draft.kind,
        "rules_version": game.rules.version if game else 1,
        "at": draft.now,
        "round": draft.before.state.round if draft.before.state else None,
        "action": action,
        "events": public_events,
        "nonce": draft.call.nonce(draft.head),
    }
    return draft.head.append(body, secret, draft.dice, keys, withhold=draft.withhold_dice)


def _add_orders(game: Game, draft: Draft, action: Json, secret: Json) -> None:
    """Puts the orders that everyone may know in `action`, and all of them in `secret` if there are more."""
    every = [given.step.stored() for given in draft.given]
    told = [given for given in draft.given if not (given.is_edit or given.is_secret or game.rules.has_secrets)]
    public = [given.step.stored() for given in told]
    if public:
        action["steps"] = public
    if every != public:
        secret["steps"] = every
    if game.edits:
        secret["edits"] = [step.stored() for step in game.edits]
        game.edits = []
