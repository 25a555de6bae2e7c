"""What follows from any change to a game, whichever command made it."""

from referee.clocks import deadlines, pings
from referee.draft import Draft
from referee.events import SealBroken, TypedDiceDropped
from referee.game import plots, seats, tutorial, undo
from referee.game.record import Game, Stage
from referee.journal.entry import EntryKind
from rules.refusal import Refusal
from rules.text.spans import Command

MOST_EDITS = 2000


async def close_books(game: Game, draft: Draft) -> None:
    """Brings the record up to date with what the command did, just before it is saved."""
    _drop_spare_dice(game, draft)
    _end_if_decided(game, draft)
    if draft.kind is None:
        _keep_edits(game, draft)
    plots.remember(game, draft)
    if draft.played_steps and draft.before.state:  # what is done as a game starts cannot be taken back
        game.proposal = None
        undo.remember(game, draft)
    _note_who_acted(game, draft)
    if game.started:
        seats.follow_the_state(game, draft)
    if game.started:
        game.interests.took_part = sorted({*game.interests.took_part, *(player.id for player in game.players)})
    tutorial.follow(game, draft)
    deadlines.wind(game, draft.now)
    if draft.kind:
        await pings.newly_awaited(draft, draft.before.waiting)


def _drop_spare_dice(game: Game, draft: Draft) -> None:
    """Forgets a referee's typed faces once the game has rolled, whether or not it used them all."""
    game_rolled = draft.dice.throws and (draft.given or draft.kind is EntryKind.START)
    if game.typed_dice and game_rolled:
        if draft.dice.typed:
            draft.events.append(TypedDiceDropped(faces=tuple(typed.face for typed in draft.dice.typed)))
        game.typed_dice = []


def _end_if_decided(game: Game, draft: Draft) -> None:
    """Ends a game that has a result, and publishes the key to the sealed rolls of one that is over."""
    if game.result:
        game.stage = Stage.OVER
    if game.stage is Stage.OVER:
        game.proposal = None
    sealed_rolls = draft.head.sealed_rolls + len(draft.dice.sealed_throws)
    if game.stage is Stage.OVER and sealed_rolls:
        draft.events.append(SealBroken(sealed_key=draft.head.sealed_key, sealed_rolls=sealed_rolls))


def _keep_edits(game: Game, draft: Draft) -> None:
    """Holds changes to plots and standing orders until there is an entry to take them."""
    if not draft.given:
        return
    game.edits += [given.step for given in draft.given]
    # Counted for the caller's seat alone, or the refusal would tell how busy his opponent has been.
    own = [step for step in game.edits if step.seat == draft.given[0].step.seat]
    if len(own) > MOST_EDITS:
        raise Refusal(f"That is over {MOST_EDITS:,} changes with no play in between. Use ", Command("done"), " first.")


def _note_who_acted(game: Game, draft: Draft) -> None:
    acting = draft.acting_seats
    callers_own = game.seats_of(draft.call.by)
    for seat in game.seats:
        if seat.id not in acting:
            continue
        seat.acted = draft.n
        if seat.id in callers_own:  # and not a deadline's default, or the referee acting for it
            seat.misses = 0
            seat.offered = False
            game.clock.idle = 0
            game.clock.nudges = [n for n in game.clock.nudges if (n.seat, n.key) != (seat.id, deadlines.SEATED)]
            game.interests.took_part.append(draft.call.by.id)
