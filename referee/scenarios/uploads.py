"""A server's uploads, and the built-in files beside them."""

import asyncio
from pathlib import Path

import rules as rules_package
from referee.draft import Call
from referee.scenarios.loading import Brought, Tried
from rules.refusal import Refusal
from rules.registry import RULESETS, TITLES
from rules.text.names import fold, match, only
from storage import uploads
from storage.database import Database
from storage.uploads import Upload

MOST_UPLOADS = 100
MOST_EACH = 30


def built_in() -> dict[str, Path]:
    folder = Path(rules_package.__file__).parent
    files = {f"{ruleset.game} {path.stem}": path for ruleset in RULESETS.values() for path in ruleset.scenario_files}
    tables = {f"{game} {path.stem}": path for game in TITLES for path in (folder / game).glob("*.toml")}
    return dict(sorted((files | tables).items()))


def _may_change(call: Call, upload: Upload) -> bool:
    return upload.owner == call.by.id or call.manages_server


async def keep(db: Database, call: Call, file: Brought, tried: Tried) -> str:
    """Gives a sentence on what became of the file. A game can use it whether or not it is kept."""
    name = tried.scenario.name if tried.document.kind == "scenario" else file.name
    taken = (fold(known) for key, scenario in tried.rules.scenarios.items() for known in (key, scenario.name))
    if fold(name) in (*taken, *map(fold, built_in())):
        name = f"My {name.removeprefix('The ')}"
    shelf = {upload.key: upload for upload in await uploads.of_guild(db, call.guild_id)}
    if (old := shelf.get(fold(name))) and (old.game, old.kind) != (tried.rules.game, tried.document.kind):
        name = f"{name} ({tried.rules.game} {tried.document.kind})"  # it is no new version of that one
    if (old := shelf.pop(fold(name), None)) and not _may_change(call, old):
        return f"It is not kept, because someone else's upload is called {name}. Rename yours to keep it."
    if len(shelf) >= MOST_UPLOADS or sum(upload.owner == call.by.id for upload in shelf.values()) >= MOST_EACH:
        return (
            f"It is not kept: a server keeps {MOST_UPLOADS} files, and {MOST_EACH} for one person. Use /files remove."
        )
    upload = Upload(fold(name), name, tried.rules.game, tried.document.kind, call.by.id, file.filename[-100:])
    await uploads.keep(db, call.guild_id, upload, file.data)
    return f"It is kept for this server as {name}{', in place of the old one' * bool(old)}."


async def fetch(db: Database, guild_id: int, typed: str, kind: str | None = None) -> Brought:
    shelf = [upload for upload in await uploads.of_guild(db, guild_id) if kind in (None, upload.kind)]
    ours = {} if kind else built_in()
    without_its_game = [name for name in ours if fold(name.split()[1]) == fold(typed)]
    if without_its_game and not any(upload.key == fold(typed) for upload in shelf):
        typed = only(without_its_game, without_its_game, "name")
    files: list[tuple[str, Upload | Path]] = [*((upload.name, upload) for upload in shelf), *ours.items()]
    found = match(typed, files, "file")
    if isinstance(found, Path):
        name = next(name for name, path in ours.items() if path == found)
        return Brought(f"{name.replace(' ', '_')}.toml", await asyncio.to_thread(found.read_bytes))
    return Brought(found.filename, await uploads.contents(db, guild_id, found.key))


async def holds(db: Database, guild_id: int, game: str, typed: str) -> bool:
    shelf = await uploads.of_guild(db, guild_id)
    return any((upload.key, upload.game, upload.kind) == (fold(typed), game, "scenario") for upload in shelf)


async def remove(db: Database, call: Call, typed: str) -> str:
    upload = match(typed, [(upload.name, upload) for upload in await uploads.of_guild(db, call.guild_id)], "upload")
    if not _may_change(call, upload):
        raise Refusal(f"Only whoever uploaded {upload.name}, or a member with Manage Server, can remove it.")
    await uploads.remove(db, call.guild_id, upload.key)
    return upload.name
