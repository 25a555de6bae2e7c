"""Where `umpire play` keeps a game. Each set-up has a slot of its own, as each channel does."""

import zlib
from collections.abc import Sequence

from referee import queries
from referee.game.record import Game
from referee.journal.entry import EntryKind
from referee.scenarios.loading import UserFile
from referee.scenarios.setups import Setup
from rules.text.english import listed
from storage.database import Database


async def slot_for(db: Database, setup: Setup, against: str | None, files: Sequence[UserFile]) -> int:
    """Gives the slot of a set-up, or that in which the first release saved a game of it that is still running."""
    # What the files hold counts too, or an edited map would resume the game on the old one.
    contents = [file.read().data for file in files]

    def slot(differences: object) -> int:
        setting = setup.rules.game, setup.rules.mode, setup.scenario.name, differences, against, contents
        return zlib.crc32(repr(setting).encode())

    for released in map(slot, _released_differences(setup)):
        game = await queries.running_game(db, released)
        if game and await _has_the_switches(db, released, game, setup):
            return released
    return slot(setup.differences.model_dump())


def _released_differences(setup: Setup) -> list[list[str]]:
    """Gives the sentences that release 0.1 named a slot by, with a turn limit and without. They must not change."""
    found = setup.scenario.differences_from(None)
    sentences = []
    for name, value in found.switches.items():
        if isinstance(value, bool):
            sentences.append(f"{name} {'on' if value else 'off'}")
        else:
            sentences.append(f"{name} {value}")
    if found.tables:
        sentences.append(f"your {'tables' if len(found.tables) > 1 else 'table'} for {listed(found.tables)}")
    return [sentences, [sentence for sentence in sentences if not sentence.startswith("turn_limit")]]


async def _has_the_switches(db: Database, slot: int, game: Game, setup: Setup) -> bool:
    """Says whether a saved game was set up like this, since that release gave some unlike games one slot."""
    if game.started:
        entries = await queries.entries(db, await queries.trail(db, slot, game.id))
        start = next(entry for entry in entries if entry.kind is EntryKind.START)
        scenario = game.rules.scenario_type.model_validate(start.body["action"]["scenario"])
    else:
        scenario = game.scenario
    return not scenario.differences_from(setup.scenario).switches
