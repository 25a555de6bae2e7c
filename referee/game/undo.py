"""Taking actions back. Nothing is erased: an undo is a new entry that names those it voids."""

from referee.clocks import deadlines
from referee.draft import Draft
from referee.events import PartFinished, Procedure, TakenBack, Undone
from referee.game.record import Game, Mark, Stage
from referee.journal.entry import EntryKind, Json
from rules.events import rolls_in
from rules.protocol import REFEREE
from rules.refusal import Refusal
from storage import snapshots
from storage.database import Statement
from storage.trails import TrailRow

_MOST_MARKS = 200


def remember(game: Game, draft: Draft) -> None:
    """Marks the entry being made as one that could be taken back, and forgets those from before the last round."""
    before = draft.before.state
    assert before
    seat_ids = tuple(draft.acting_seats)
    # A correction on the board may have been agreed to, and may have lifted the fog.
    binding = draft.kind is EntryKind.DEADLINE or (REFEREE in seat_ids and game.rules.has_board)
    decisions = [decision for decision in draft.before.waiting if decision.seat in seat_ids]
    verbs = tuple(dict.fromkeys(g.step.order.verb for g in draft.given if not (g.is_edit or g.is_secret)))
    mark = Mark(
        n=draft.n,
        round=before.round,
        by=draft.call.by.id,
        seats=seat_ids,
        free=not (binding or draft.dice.thrown or game.rules.reveals(before, game.state)),
        time_left={seat: left for seat, left in deadlines.time_left(game, draft.now).items() if seat in seat_ids},
        kind=draft.kind or EntryKind.ORDER,
        verbs=verbs,
        ended_round=game.state.round != before.round,
        keys=tuple(decision.key for decision in decisions),
        answers=any(decision.is_question for decision in decisions),
        closer=decisions[0].default.label if decisions and "done" in verbs else "",
        shown=_shown(draft) if len(draft.played_steps) == 1 and verbs == ("do",) else None,
    )
    recent = [*game.history.marks, mark][-_MOST_MARKS:]
    game.history.marks = [mark for mark in recent if mark.round >= game.state.round - 1]


def _shown(draft: Draft) -> Json | None:
    """Gives the first thing that everyone saw, unless it has a roll, which must be on record only once."""
    public = (event.stored() for event in draft.events if event.audience is None and not isinstance(event, Procedure))
    first = next(public, None)
    return None if any(rolls_in(first)) else first


def snapshot_statements(row: TrailRow, draft: Draft, oldest_before: list[Mark]) -> list[Statement]:
    """Keeps the state from before the draft's entry if that was marked, and drops those that no mark needs any more."""
    game, n = draft.game, draft.n
    if game.stage is Stage.OVER:
        game.history.marks = []
        return [snapshots.forget(row.id, before=n)]
    marks = game.history.marks
    statements = []
    if marks and marks[-1].n == n:
        assert row.state
        statements.append(snapshots.keep(row.id, n, draft.state_to_keep or row.state))
    if marks[:1] != oldest_before:
        statements.append(snapshots.forget(row.id, before=marks[0].n if marks else n))
    return statements


def last_mark_by(game: Game, person_id: str) -> Mark:
    if own := [mark for mark in game.history.marks if mark.by == person_id]:
        return own[-1]
    raise Refusal("You have done nothing lately that could be taken back.")


def mark_of(game: Game, n: int | None) -> Mark:
    """Gives the mark of entry `n`, or with None the last."""
    marks = game.history.marks
    if not marks:
        raise Refusal("Nothing has been done lately that could be taken back.")
    if n is None:
        return marks[-1]
    for mark in marks:
        if mark.n == n:
            return mark
    raise Refusal(f"Entry {n} cannot be taken back. Those that can run from {marks[0].n} to {marks[-1].n}.")


def is_free(game: Game, mark: Mark) -> bool:
    """Says whether nobody has acted since, no die was thrown, and nothing hidden came to light."""
    return mark.free and mark is game.history.marks[-1]


def taken_back(game: Game, n: int) -> tuple[TakenBack, ...]:
    """Describes each entry that going back to before entry `n` would void."""
    return tuple(
        TakenBack(
            n=mark.n,
            names=tuple(
                game.seat(seat_id).name
                for seat_id in mark.seats
                if seat_id != REFEREE and game.side_of(seat_id) in game.side_ids
            ),
            kind=mark.kind,
            verbs=mark.verbs,
            ended_round=mark.round if mark.ended_round else None,
            closer=mark.closer,
            shown=mark.shown,
        )
        for mark in game.history.marks
        if mark.n >= n
    )


def void(draft: Draft, n: int) -> list[Mark]:
    """Marks entry `n` and all play since as taken back, and gives their marks. It leaves the state to the caller."""
    game = draft.game
    history = game.history
    voids = [mark for mark in history.marks if mark.n >= n]
    game.proposal = None
    history.marks = [mark for mark in history.marks if mark.n < n]
    history.voided += [mark.n for mark in voids]
    draft.action["voids"] = [mark.n for mark in voids]
    for seat in game.seats:
        if any(seat.id in mark.seats for mark in voids):
            seat.acted = draft.n
    return voids


async def rewind(draft: Draft, n: int) -> None:
    """Puts the game back to just before entry `n`."""
    game = draft.running_game
    mark_of(game, n)
    earlier = game.unpacked(await snapshots.before(draft.db, game.id, n))
    described = taken_back(game, n)
    voids = void(draft, n)
    all_free = all(mark.free for mark in voids)
    game.state = game.rules.rewound(earlier, game.state)
    for seat in game.seats:
        if seat.acted >= n:
            seat.finished = {}
    if all_free:  # or ending a turn and taking it back would wind up one's own clock
        deadlines.reopen(game, voids[0].time_left, draft.now)
    numbers = tuple(mark.n for mark in voids)
    draft.record(EntryKind.UNDO, Undone(entries=numbers, fresh_dice=not all_free, takes_back=described))


def unfinish(draft: Draft, seat_id: str) -> None:
    """Takes back a seat's finishing, while its team has yet to."""
    game = draft.game
    seat, decision = game.seat(seat_id), game.finished_decision(seat_id)
    assert decision
    if (time_left := seat.finished.pop(decision.key)) is not None:
        deadlines.reopen(game, {seat_id: time_left}, draft.now)
    seat.acted = draft.n
    draft.record(EntryKind.UNDO, PartFinished(name=draft.call.by.name, taken_back=True))
