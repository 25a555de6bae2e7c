"""A server's uploads, and the built-in files beside them."""

import asyncio
from pathlib import Path

from referee.draft import Call
from referee.scenarios.loading import Tried, UserFile
from rules.campaigns.armies import Armies
from rules.protocol import AnyRuleset
from rules.refusal import Refusal
from rules.registry import GAMES, RULESETS
from rules.text.likeness import identity
from rules.text.names import fold, match, only
from rules.text.spans import Command, Text
from storage import uploads as stored
from storage.database import Database
from storage.uploads import Upload

MOST_UPLOADS = 100
MOST_EACH = 30


def built_in() -> dict[str, Path]:
    """Gives the files that people can start from, by names such as `sidney raid`."""
    files: dict[str, Path] = {}
    for rules in RULESETS.values():
        files |= {f"{rules.game} {path.stem}": path for path in rules.scenario_files}
    for game in GAMES.values():
        if path := game.files.tables_file:
            files[f"{game.key} {path.stem}"] = path
        files |= {f"{game.key} {path.stem}": path for path in game.files.templates}
        if isinstance(game.carry_over, Armies):
            files |= {f"{game.key} campaign {path.stem}": path for path in game.carry_over.campaign_files}
    return dict(sorted(files.items()))


def _may_change(call: Call, upload: Upload) -> bool:
    return upload.owner == call.by.id or call.manages_server


def _name_for(name: str, rules: AnyRuleset, kind: str, kept: dict[str, Upload]) -> str:
    """Gives an upload a name that hides no built-in file, nor an upload of another game or kind."""
    ours = [*rules.scenarios, *(scenario.name for scenario in rules.scenarios.values()), *built_in()]
    if fold(name) in map(fold, ours):
        name = f"My {name.removeprefix('The ')}"
    namesake = kept.get(identity(name))
    if namesake and (namesake.game, namesake.kind) != (rules.game, kind):
        name = f"{name} ({rules.game} {kind})"
    return name


def _unused_key(name: str, taken: set[str]) -> str:
    """Gives a new upload its key. Names that only their marks tell apart, such as ガス and カス, fold alike."""
    key = fold(name)
    while key in taken:
        key += " "  # no folded name has a space
    return key


async def keep(db: Database, call: Call, file: UserFile, tried: Tried) -> Text:
    """Keeps a file for the server if there is room, and says what became of it. A game can use it either way."""
    kind = tried.document.kind
    name = tried.setup.scenario.name if kind == "scenario" else file.name
    if tried.plan:
        name = tried.plan.name
    return await keep_as(db, call, file, name, tried.setup.rules, kind)


async def keep_as(db: Database, call: Call, file: UserFile, name: str, rules: AnyRuleset, kind: str) -> Text:
    kept = {identity(upload.name): upload for upload in await stored.of_guild(db, call.guild_id)}
    name = _name_for(name, rules, kind, kept)
    replaced = kept.pop(identity(name), None)
    if replaced and not _may_change(call, replaced):
        return f"It is not kept, because someone else's upload is called {name}. Rename yours to keep it."
    own = [upload for upload in kept.values() if upload.owner == call.by.id]
    if len(kept) >= MOST_UPLOADS or len(own) >= MOST_EACH:
        limits = f"It is not kept: a server keeps {MOST_UPLOADS} files, and {MOST_EACH} for one person. Use "
        return limits, Command("files remove"), "."
    key = replaced.key if replaced else _unused_key(name, {upload.key for upload in kept.values()})
    upload = Upload(key, name, rules.game, kind, call.by.id, file.filename[-100:])
    await stored.keep(db, call.guild_id, upload, file.data)
    if replaced:
        return f"It is kept for this server as {name}, in place of the old one."
    return f"It is kept for this server as {name}."


async def fetch(db: Database, guild_id: int, typed: str, kind: str | None = None, game: str | None = None) -> UserFile:
    """Finds an upload of one kind and game, or with None any upload or built-in file."""
    every = await stored.of_guild(db, guild_id)
    kept = [upload for upload in every if kind in (None, upload.kind) and game in (None, upload.game)]
    ours = {} if kind else built_in()
    without_its_game = [name for name, path in ours.items() if fold(path.stem) == fold(typed)]
    if without_its_game and not any(fold(upload.name) == fold(typed) for upload in kept):
        typed = only(without_its_game, without_its_game, "name")
    files: list[tuple[str, Upload | str]] = [(upload.name, upload) for upload in kept]
    files += [(name, name) for name in ours]
    found = match(typed, files, f"saved {kind} for this game" if game else "file")
    if isinstance(found, str):
        path = ours[found]
        return UserFile(found.replace(" ", "_") + path.suffix, await asyncio.to_thread(path.read_bytes))
    return UserFile(found.filename, await stored.contents(db, guild_id, found.key), kept=True)


async def has_scenario(db: Database, guild_id: int, game: str, typed: str) -> bool:
    kept = await stored.of_guild(db, guild_id)
    return any((fold(upload.name), upload.game, upload.kind) == (fold(typed), game, "scenario") for upload in kept)


async def remove(db: Database, call: Call, typed: str) -> str:
    """Removes an upload, and gives its full name."""
    upload = match(typed, [(upload.name, upload) for upload in await stored.of_guild(db, call.guild_id)], "upload")
    if not _may_change(call, upload):
        raise Refusal(f"Only whoever uploaded {upload.name}, or a member with Manage Server, can remove it.")
    await stored.remove(db, call.guild_id, upload.key)
    return upload.name
