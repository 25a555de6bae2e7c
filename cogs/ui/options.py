"""Options that several commands share, and the commands that a game declares for itself."""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from typing import Any

from discord import app_commands

from cogs.runtime.client import Interaction
from cogs.ui import autocomplete
from rules.forms import Form, Option
from rules.registry import TITLES

Text = app_commands.Range[str, 1, 200]
AnyCommand = app_commands.Command[Any, ..., None]

RULING = {"modifier": "A ruling on this roll, such as -1. A plus helps whoever rolls", "why": "The ruling's reason"}
STATED = "Playsheet: modifiers that only you can know of, with commas between"


def offer_games(command: AnyCommand, games: Iterable[str]) -> None:
    """Makes some games the choices of a command's `game` option."""
    app_commands.choices(game=[app_commands.Choice(name=TITLES[game], value=game) for game in games])(command)


def command_for(game: str, form: Form, run: Callable[[Interaction, dict[str, object]], Awaitable[None]]) -> AnyCommand:
    """Makes a slash command that passes what was filled in on a form to `run`."""
    # An option's own name may be one of Python's keywords, as `class` is.
    options = {f"option_{index}": option for index, option in enumerate(form.options)}

    async def callback(interaction: Interaction, **values: object) -> None:
        await run(interaction, {options[parameter].name: value for parameter, value in values.items()})

    # discord.py reads a command's options from its signature.
    first = inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=Interaction)
    parameters = [_parameter(parameter, option) for parameter, option in options.items()]
    callback.__signature__ = inspect.Signature([first, *parameters])  # type: ignore[attr-defined]
    app_commands.rename(**{parameter: option.name for parameter, option in options.items()})(callback)
    app_commands.describe(**{parameter: option.about for parameter, option in options.items()})(callback)
    command: AnyCommand = app_commands.Command(name=form.name, description=form.about, callback=callback)
    for parameter, option in options.items():
        if option.names_a_seat:
            command.autocomplete(parameter)(autocomplete.every_seat)
        elif option.from_tables:
            command.autocomplete(parameter)(autocomplete.from_tables(game, option.from_tables))
        elif option.values:
            command.autocomplete(parameter)(autocomplete.from_list(*option.values))
    return command


def _parameter(name: str, option: Option) -> inspect.Parameter:
    return inspect.Parameter(
        name,
        inspect.Parameter.KEYWORD_ONLY,
        annotation=Text if option.kind is str else option.kind,
        default=inspect.Parameter.empty if option.required else None,
    )
