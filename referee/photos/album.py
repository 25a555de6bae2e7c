"""The photos of a game or a campaign: who may add one and how many, and reading them back."""

import hashlib
from typing import NamedTuple

from referee.campaigns import running
from referee.campaigns.events import StoryPosted
from referee.draft import Call, Draft
from referee.events import Noted, PhotoKept
from referee.game import powers
from referee.game.people import Person
from referee.game.record import Game, Stage
from referee.journal.entry import Entry, EntryKind
from rules.refusal import Refusal
from rules.text.names import tidy_lines
from rules.text.spans import Command
from storage import photos as stored
from storage import trails
from storage.database import Database

MOST_IN_A_GAME = 40
MOST_ON_A_SERVER = 500


class Photo(NamedTuple):
    n: int
    round: int | None
    by: Person
    caption: str
    data: bytes | None
    """None if the copy has been deleted, or is no longer the one that its entry records."""


async def check_may_add(db: Database, call: Call, game: Game) -> None:
    """Refuses a photo from an onlooker, or one for which there is no room."""
    if game.stage is Stage.OVER:
        raise Refusal("That game is over, so its record takes no more photos.")
    if not game.is_referee(call.by) and not game.seats_of(call.by):
        raise Refusal("Only the referee or a player can add a photo to this game.")
    await check_room(db, call, game.id, "game")


async def check_room(db: Database, call: Call, trail_id: int, what: str) -> None:
    if len(await stored.numbers(db, trail_id)) >= MOST_IN_A_GAME:
        raise Refusal(f"A {what} keeps {MOST_IN_A_GAME} photos, and this one has them all.")
    on_the_server, _ = await stored.count(db, call.guild_id)
    if on_the_server >= MOST_ON_A_SERVER:
        raise Refusal(
            f"A server keeps {MOST_ON_A_SERVER} photos, and this one has them all. "
            "A member with Manage Server can delete those of finished games with ",
            Command("files prune"),
            ".",
        )


async def add(copy: bytes, caption: str, draft: Draft) -> None:
    """Keeps a photo with the game, in the same transaction as its entry."""
    await check_may_add(draft.db, draft.call, draft.game)
    _keep(copy, caption, draft.game.id, draft)


async def add_to_a_story(copy: bytes, text: str, draft: Draft) -> None:
    running.post_story(text, draft)
    await check_room(draft.db, draft.call, draft.campaign.id, "campaign")
    _keep(copy, "", draft.campaign.id, draft)


def _keep(copy: bytes, caption: str, trail_id: int, draft: Draft) -> None:
    by = draft.call.by
    draft.record(EntryKind.REFEREE, PhotoKept(by=by, text=tidy_lines(caption), sha256=hashlib.sha256(copy).hexdigest()))
    draft.stores.append(stored.keep(trail_id, draft.n, by.id, copy))


async def add_to_a_note(copy: bytes, text: str, draft: Draft) -> None:
    powers.note(text, draft)
    await add(copy, "", draft)


async def of_entry(db: Database, trail_id: int, entry: Entry) -> Photo | None:
    """Gives an entry's photo, if it has one. A note's text is its caption."""
    if not any(event["kind"] == PhotoKept.kind for event in entry.stored_events()):
        return None
    events = entry.events()
    kept = next(event for event in events if isinstance(event, PhotoKept))
    caption = next((event.text for event in events if isinstance(event, Noted | StoryPosted)), kept.text)
    data = await stored.contents(db, trail_id, entry.n)
    is_sound = data is not None and hashlib.sha256(data).hexdigest() == kept.sha256
    return Photo(entry.n, entry.round, kept.by, caption, data if is_sound else None)


async def spread(db: Database, game: Game, most: int) -> tuple[list[Photo], int]:
    """Gives some of a game's photos, evenly spaced and ending with the latest, and how many it has in all."""
    numbers = await stored.numbers(db, game.id)
    chosen = numbers
    if len(numbers) > most:
        step = (len(numbers) - 1) / max(1, most - 1)
        chosen = sorted(numbers[-1 - round(back * step)] for back in range(most))
    rows = [row for n in chosen for row in await trails.entries(db, game.id, n, n)]
    return [photo for row in rows if (photo := await of_entry(db, game.id, Entry(row)))], len(numbers)
