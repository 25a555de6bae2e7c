"""Taking actions back. Nothing is erased: an undo is a new entry that names those it voids."""

import zlib

from referee.clocks import deadlines
from referee.draft import Draft
from referee.events import Undone
from referee.game.record import Game, Mark
from rules.protocol import REFEREE
from rules.refusal import Refusal
from storage import snapshots

_MOST_MARKS = 200


def remember(game: Game, draft: Draft, round_: int, *, revealed: bool) -> None:
    """Notes the entry being made, and forgets those from before the last round."""
    seats = tuple(dict.fromkeys(step.seat for step, edit in draft.steps if not edit))
    mark = Mark(n=draft.head.entries + 1, round=round_, by=draft.call.by.id, seats=seats)
    # A correction on the board may have been agreed to, and may have lifted the fog.
    binding = draft.kind == "deadline" or (REFEREE in seats and game.mode == "board")
    left = {seat: seconds for seat, seconds in deadlines.time_left(game, draft.now).items() if seat in seats}
    game.marks.append(mark.but(free=not (draft.dice.thrown or revealed or binding), time_left=left))
    game.marks = [mark for mark in game.marks[-_MOST_MARKS:] if mark.round >= game.state.round - 1]


def my_last(game: Game, person_id: str) -> Mark:
    if mine := [mark for mark in game.marks if mark.by == person_id]:
        return mine[-1]
    raise Refusal("You have done nothing this round or last that could be taken back. A plot you can simply change.")


def mark_of(game: Game, n: int | None) -> Mark:
    if not game.marks:
        raise Refusal("Nothing has been done this round or last that could be taken back.")
    if n is None:
        return game.marks[-1]
    if mark := next((mark for mark in game.marks if mark.n == n), None):
        return mark
    raise Refusal(f"Entry {n} cannot be taken back. Those that can run from {game.marks[0].n} to {game.marks[-1].n}.")


def is_free(game: Game, mark: Mark) -> bool:
    """Nobody has acted since, no die was thrown, and nothing hidden came to light."""
    return mark.free and mark is game.marks[-1]


async def rewind(draft: Draft, n: int) -> None:
    """To just before entry `n`."""
    game = draft.running_game
    mark_of(game, n)
    earlier = game.rules.state_type.model_validate_json(zlib.decompress(await snapshots.before(draft.db, game.id, n)))
    voids = [mark for mark in game.marks if mark.n >= n]
    game.state, game.marks = game.rules.rewound(earlier, game.state), game.marks[: -len(voids)]
    game.voided += [mark.n for mark in voids]
    game.proposal = None
    if all(mark.free for mark in voids):  # or ending a turn and taking it back would wind up one's own clock
        deadlines.reopen(game, voids[0].time_left, draft.now)
    for chair in game.chairs:
        if any(chair.id in mark.seats for mark in voids):
            chair.acted = draft.head.entries + 1
    draft.action["voids"] = [mark.n for mark in voids]
    draft.record("undo", Undone(entries=tuple(mark.n for mark in voids), fresh_dice=not all(m.free for m in voids)))
