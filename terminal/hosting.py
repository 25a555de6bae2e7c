"""`umpire doctor`, `backup`, `restore` and `forget`."""

import asyncio
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rules.text.english import counted
from storage import backups, forgetting, purging, schema
from storage.database import Database, NotSaved
from storage.exclusive import hold
from storage.schema import Unusable
from terminal.printing import one_line_errors

if TYPE_CHECKING:
    from bot import Settings

Finding = tuple[bool, str]

_LITTLE_ROOM = 50 * 2**20


@contextmanager
def hosted() -> Iterator["Settings"]:
    """Lends the host's settings, and turns what stops the bot running into one line and an exit status."""
    import bot  # noqa: PLC0415

    try:
        with one_line_errors():
            yield bot.read_settings()
    except bot.CannotRun as error:
        click.echo(error, err=True)
        sys.exit(error.status)


def _settings_findings(settings: "Settings") -> Iterator[Finding]:
    file = Path(".env").absolute()
    if file.is_file():
        yield True, f"Settings come from the environment and {file}."
    else:
        yield True, "Settings come from the environment. There is no .env here."
    if settings.discord_token is None:
        yield False, "DISCORD_TOKEN is not set, so there is no invite link, and no server was checked."
    elif os.name == "posix" and file.is_file() and file.stat().st_mode & 0o004:
        yield False, f"Every user of this machine can read {file}. Run: chmod o-r {file}"
    servers = f"server {settings.umpire_guild} alone" if settings.umpire_guild else "every server"
    yield True, f"Commands go to {servers}."
    if settings.umpire_privacy_url:
        yield True, f"/privacy show gives the policy at {settings.umpire_privacy_url}"
    else:
        yield True, "/privacy show gives no policy. Discord asks for one: publish it, and set UMPIRE_PRIVACY_URL."
    if days := settings.umpire_forget_after_days:
        yield True, f"A server's data is deleted {counted(days, 'day')} after it removes Umpire."
    else:
        yield True, "A server's data is kept after it removes Umpire."


def _database_findings(path: Path) -> Iterator[Finding]:
    with backups.explained(f"use the database {path}"):
        if advice := schema.sqlite_too_old():
            raise Unusable(advice)
        folder = next(parent for parent in path.absolute().parents if parent.exists())
        if not folder.is_dir() or not os.access(folder, os.W_OK | os.X_OK):
            raise Unusable(f"{folder} is not a folder that this user can write in")
        size = path.stat().st_size if path.exists() else 0
        if size:
            found, latest = backups.examine(path), len(schema.MIGRATIONS)
            counts = f"Games: {found.games} ({found.running} running). Posts owed: {found.owed_posts}."
            yield True, f"The database {path} is sound, at {size / 2**20:.1f} MB. {counts}"
            due = f"The next start backs it up and upgrades it to {latest}" if found.version < latest else "Up to date"
            yield True, f"Schema {found.version}. {due}."
            if not os.access(path, os.W_OK):
                yield False, f"This user cannot write to {path}."
            if os.name == "posix" and path.stat().st_mode & 0o004:
                yield False, f"Every user of this machine can read its secrets. Run: chmod 600 {path}"
        else:
            yield True, f"There is no database yet. The first start creates {path}."
        if (free := shutil.disk_usage(folder).free) < size + _LITTLE_ROOM:
            yield False, f"Its disk has only {free // 2**20} MB free, which leaves too little for a backup and play."


def _findings(settings: "Settings", *, offline: bool) -> Iterator[Finding]:
    import bot  # noqa: PLC0415

    yield from _settings_findings(settings)
    try:
        yield from _database_findings(settings.database)
    except Unusable as error:
        yield False, str(error)
    yield from bot.ask_discord(settings, offline=offline)


@click.command()
@click.option("--offline", is_flag=True, help="Ask Discord nothing.")
def doctor(offline: bool) -> None:
    """Check the settings, the database and each server's permissions. Exits with 1 if anything needs fixing."""
    healthy = True
    with hosted() as settings:
        for well, text in _findings(settings, offline=offline):
            click.echo(f"{'ok ' if well else 'FIX'}  {text}")
            healthy &= well
    sys.exit(0 if healthy else 1)


@click.command()
@click.argument("file", type=click.Path(allow_dash=True, path_type=Path), required=False)
def backup(file: Path | None) -> None:
    """Copy the database, even while the bot runs.

    FILE is a new file, a folder, or - for standard output. Default: a dated file beside the database.
    """
    with hosted() as settings:
        if file == Path("-"):
            if sys.stdout.isatty():
                raise click.UsageError("Send it to a file: umpire backup - > FILE")
            backups.stream(settings.database, sys.stdout.buffer)
            return
        with backups.explained("back up"):
            if file is None or file.is_dir():
                file = backups.dated(settings.database, "backup", file)
        backups.back_up(settings.database, file)
    click.echo(f"Backed up to {file}")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
def restore(file: Path) -> None:
    """Replace the database with a backup, and keep the old one. Stop the bot first.

    FILE may be - for standard input.
    """
    with hosted() as settings:
        kept = backups.restore(settings.database, sys.stdin.buffer if file == Path("-") else file)
    click.echo(f"Restored {settings.database}" + (f"\nThe old database is kept as {kept}" if kept else ""))


async def _forget(path: Path, guild_id: int, *, asking: bool) -> str:
    db = await Database.open(path)
    try:
        kept = await forgetting.holdings(db, guild_id)
        if asking and any(kept):
            click.confirm(f"Server {guild_id} has {kept}. Delete it all for good?", abort=True)
        await forgetting.forget(db, guild_id, await forgetting.channels(db, guild_id))
        if not await purging.purge(db, any_size=True):
            raise Unusable("its data is deleted, but scraps may be left in the file. Run this again")
    except NotSaved as error:
        raise Unusable(str(error)) from error
    finally:
        await db.close()
    if not any(kept):
        return f"Server {guild_id} has nothing stored."
    return (
        f"Deleted {kept}. Backups still hold them, as do any {path.stem}-schema-N.db files: those are yours to delete."
    )


@click.command()
@click.argument("server_id", type=click.IntRange(1, 2**63 - 1), metavar="SERVER_ID")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def forget(server_id: int, yes: bool) -> None:
    """Delete a server's games, rolls and uploads. Stop the bot first, or use /server forget in Discord."""
    with hosted() as settings, backups.explained(f"forget server {server_id}"):
        if not settings.database.exists():
            raise Unusable(f"there is no database at {settings.database}")
        with hold(settings.database):
            click.echo(asyncio.run(_forget(settings.database, server_id, asking=not yes)))
