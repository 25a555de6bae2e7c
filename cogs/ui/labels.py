"""Autocomplete labels, which Discord's apps sometimes send in place of their values.

Every label is its value, and then perhaps a separator and a gloss. That tail is cut off before any command sees it.
"""

import re
from typing import Any

from discord import app_commands

from cogs.runtime.client import Interaction

SEPARATOR = "\u2002·\u2002"
"""Its spaces are en spaces, which no keyboard has and no name keeps."""

LONGEST = 100


def label_for(value: str, description: str) -> str:
    gloss = re.sub(rf"^{re.escape(value)}(?:[ :·]+|$)", "", description)
    if not gloss or len(value + SEPARATOR) >= LONGEST:
        return value
    return f"{value}{SEPARATOR}{gloss}"[:LONGEST]


def restore_values(interaction: Interaction) -> None:
    """Turns labels back into values, in the options that have autocomplete and no others."""
    for option in filled_in(interaction):
        value = option.get("value")
        if isinstance(value, str) and SEPARATOR in value and _has_autocomplete(interaction, option["name"]):
            option["value"] = value.partition(SEPARATOR)[0]


def filled_in(interaction: Interaction) -> list[dict[str, Any]]:
    """Gives a command's options as Discord sent them, to be changed in place."""
    data: Any = interaction.data
    options: list[dict[str, Any]] = data.get("options", [])
    while options and "options" in options[0]:  # a subcommand
        options = options[0]["options"]
    return options


def _has_autocomplete(interaction: Interaction, name: str) -> bool:
    command = interaction.command
    if not isinstance(command, app_commands.Command):
        return False
    return any(parameter.autocomplete and parameter.display_name == name for parameter in command.parameters)
