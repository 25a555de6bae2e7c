"""The `umpire` command. It imports `bot`, and with it Discord, only where it must."""

import io
import sys
import tempfile
from pathlib import Path

import click

from referee.game import lobby
from referee.scenarios import loading
from rules.refusal import allowed
from rules.registry import RULESETS, TITLES
from terminal import check as checking
from terminal import dice, hosting
from terminal import play as playing
from terminal import simulate as simulating
from terminal.hosting import hosted
from terminal.printing import one_line_errors

FIRST_STEPS = """\
Umpire needs a token to run in Discord:
  1. At https://discord.com/developers/applications press New Application.
  2. On its Bot page press Reset Token, and copy the token.
  3. Put DISCORD_TOKEN=<the token> in a file named .env here, and run umpire again.
     It prints the link that invites it to your server.

Meanwhile, the same referee plays in this terminal, and so does a computer opponent.
"""
_DEMONSTRATION = ("start", "fire 1 2 range:6 own_cover:hard", "done", "fire 4 1 range:14", "status")


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="skirmish-umpire", prog_name="umpire")
@click.pass_context
def umpire(context: click.Context) -> None:
    """A game master for skirmish games. With no command it runs the Discord bot, if it has a token."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal can show a minus sign
    if context.invoked_subcommand:
        return
    with hosted() as settings:
        has_token = settings.discord_token is not None
    if has_token:
        context.invoke(run)
        return
    click.echo(FIRST_STEPS)
    if sys.stdin.isatty():
        context.invoke(play, game="frag", scenario="airlock", against="veteran")
        return
    rules = RULESETS["sidney", "tabletop"]
    with tempfile.TemporaryDirectory() as folder:
        playing.play(Path(folder, "demo.db"), rules, lobby.scenario_called(rules, None), _DEMONSTRATION)
    click.echo("That was a demonstration. For a game of your own, run: umpire play")


def _game_of(scenario: str | None, mode: str) -> str:
    """The game that has such a scenario, with Sidney Street first."""
    games = dict.fromkeys(("sidney", *TITLES))
    return next((game for game in games if allowed(lobby.scenario_called, RULESETS[game, mode], scenario)), "sidney")


@umpire.command()
def run() -> None:
    """Run the Discord bot."""
    import bot  # noqa: PLC0415

    with hosted() as settings:
        bot.run(settings)


@umpire.command()
@click.argument("game", type=click.Choice(list(TITLES), case_sensitive=False), required=False)
@click.option("--mode", type=click.Choice(["board", "tabletop"]), default="board", show_default=True)
@click.option("--against", type=click.Choice(["veteran", "random"]), help="A computer opponent. Default: you play all.")
@click.option("--file", type=checking.A_FILE, help="Your own scenario or forces, for a new game.")
@click.option("--tables", type=checking.A_FILE, help="Your own tables or cards, for a new game.")
@click.option("--switches", help="Such as fog:off,turn_limit:8.")
@click.option("--scenario", help="The map and forces of a new game.")
@click.option("--db", type=click.Path(dir_okay=False, path_type=Path), help="Where to save. Default: beside UMPIRE_DB.")
def play(
    game: str | None,
    mode: str,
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
    if against and mode == "tabletop":
        raise click.UsageError("The computer cannot see your table. Leave out --against or --mode tabletop.")
    if db is None:
        with hosted() as settings:
            db = settings.database.with_name(f"{settings.database.stem}-play.db")
    with one_line_errors(reword=True):
        own, own_tables = (checking.brought(path) if path else None for path in (file, tables))
        files = [brought for brought in (own, own_tables) if brought]
        told = next(filter(None, (brought.read().game for brought in files)), None)
        rules = RULESETS[game or told or _game_of(scenario, mode), mode]
        chosen = loading.settle(rules, scenario, own, own_tables, switches=switches)
        accepted = playing.play(db, rules, chosen, playing.typed_lines(), against, files)
    sys.exit(0 if accepted or sys.stdin.isatty() else 1)


for command in (dice.roll, dice.odds, dice.verify, simulating.simulate, checking.check):
    umpire.add_command(command)
for command in (hosting.doctor, hosting.backup, hosting.restore, hosting.forget):
    umpire.add_command(command)
