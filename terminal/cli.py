"""The `umpire` command. It imports `bot`, and with it Discord, only where it must."""

import io
import sys
import tempfile
from pathlib import Path

import click

from referee.scenarios.setups import Setup, scenario_called
from rules.registry import DEMONSTRATION, FIRST_GAME, FIRST_SCENARIO, TERMINAL_GAME, ruleset_preferring
from terminal import check, dice, hosting, play, simulate
from terminal.hosting import hosted

FIRST_STEPS = """\
Umpire needs a token to run in Discord:
  1. At https://discord.com/developers/applications press New Application.
  2. On its Bot page press Reset Token, and copy the token.
  3. Put DISCORD_TOKEN=<the token> in a file named .env here, and run umpire again.
     It prints the link that invites it to your server.

Meanwhile, the same referee plays in this terminal, and so does a computer opponent.
"""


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
        context.invoke(play.play, game=FIRST_GAME, scenario=FIRST_SCENARIO, against="veteran")
        return
    rules = ruleset_preferring(TERMINAL_GAME, board=False)
    with tempfile.TemporaryDirectory() as folder:
        play.play_lines(Path(folder, "demo.db"), Setup(rules, scenario_called(rules, None)), DEMONSTRATION)
    click.echo("That was a demonstration. For a game of your own, run: umpire play")


@umpire.command()
def run() -> None:
    """Run the Discord bot."""
    import bot  # noqa: PLC0415

    with hosted() as settings:
        bot.run(settings)


for command in (play.play, dice.roll, dice.odds, dice.verify, simulate.simulate, check.check, check.template):
    umpire.add_command(command)
for command in (hosting.doctor, hosting.backup, hosting.restore, hosting.forget):
    umpire.add_command(command)
