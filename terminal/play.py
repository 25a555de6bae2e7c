"""`umpire play`: its options, and its loop over lines from a keyboard or a pipe."""

import asyncio
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import click

from referee.play import Play
from referee.scenarios import loading
from referee.scenarios.loading import UserFile
from referee.scenarios.setups import Setup, scenario_called
from rules.refusal import Refusal, allowed
from rules.registry import TERMINAL_GAME, TITLES, ruleset
from storage.database import Database, NotSaved
from terminal.check import A_FILE, user_file
from terminal.hosting import hosted
from terminal.piped import piped_lines
from terminal.printing import complain, console, one_line_errors, reason_of
from terminal.saves import slot_for
from terminal.session import Quit, Session


@click.command()
@click.argument("game", type=click.Choice(list(TITLES), case_sensitive=False), required=False)
@click.option("--mode", type=click.Choice(["board", "tabletop"]), help="Default: board, in a game that has one.")
@click.option("--against", type=click.Choice(["veteran", "random"]), help="A computer opponent. Default: you play all.")
@click.option("--file", type=A_FILE, help="Your own scenario or forces, for a new game.")
@click.option("--tables", type=A_FILE, help="Your own tables or cards, for a new game.")
@click.option("--switches", help="Such as fog:off,turn_limit:8.")
@click.option("--scenario", help="The map and forces of a new game.")
@click.option("--db", type=click.Path(dir_okay=False, path_type=Path), help="Where to save. Default: beside UMPIRE_DB.")
def play(
    game: str | None,
    mode: str | None,
    against: str | None,
    file: Path | None,
    tables: Path | None,
    switches: str | None,
    scenario: str | None,
    db: Path | None,
) -> None:
    """Play in the terminal, from the keyboard or a pipe. The game is saved, and resumes.

    From a pipe it exits with 1 if any order was refused or not carried out.
    """
    if db is None:
        with hosted() as settings:
            db = settings.database.with_name(f"{settings.database.stem}-play.db")
    with one_line_errors():
        own_scenario = user_file(file) if file else None
        own_tables = user_file(tables) if tables else None
        files = [sent for sent in (own_scenario, own_tables) if sent]
        rules = ruleset(game or _game_meant(files, scenario, mode), mode)
        if against and not rules.has_board:
            raise click.UsageError("The computer cannot see your table. Leave out --against or --mode tabletop.")
        setup = loading.settle(rules, scenario, own_scenario, own_tables, switches=switches)
        for note in (note for sent in files for note in sent.read().notes):
            complain(note)
        accepted = play_lines(db, setup, _typed_lines(), against, files)
    sys.exit(0 if accepted or sys.stdin.isatty() else 1)


def _game_meant(files: Sequence[UserFile], scenario: str | None, mode: str | None) -> str:
    """Gives the game that the files are for, or else the first that has such a scenario."""
    for file in files:
        if game := file.read().game:
            return game
    for game in (TERMINAL_GAME, *TITLES):
        if allowed(ruleset, game, mode) and allowed(scenario_called, ruleset(game, mode), scenario):
            return game
    return TERMINAL_GAME


def _typed_lines() -> Iterator[str]:
    if not sys.stdin.isatty():
        yield from piped_lines()
        return
    with suppress(ImportError):
        import readline  # noqa: F401, PLC0415  (importing it gives `input` a history; Windows has none)
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            yield input("umpire> ")


def play_lines(
    path: Path, setup: Setup, lines: Iterable[str], against: str | None = None, files: Sequence[UserFile] = ()
) -> bool:
    """Plays until the lines run out, and says whether all were carried out."""
    accepted = True
    # The loop runs only between lines, so that Ctrl-C at the prompt is an ordinary interrupt.
    with asyncio.Runner() as runner:
        db = runner.run(Database.open(path))
        try:
            session = Session(Play(db), setup, against, runner.run(slot_for(db, setup, against, files)))
            runner.run(session.begin())
            for line in lines:
                if not sys.stdin.isatty():
                    console().print(f"umpire> {line}", markup=False)
                try:
                    runner.run(session.obey(line))
                except Quit:
                    break
                except Refusal as refusal:
                    complain(reason_of(refusal))
                    accepted = False
                except NotSaved as error:
                    complain(f"I could not save that ({error}), so nothing was rolled or changed.")
                    accepted = False
        finally:
            runner.run(db.close())
    return accepted and not session.stopped_early
