"""Whether Umpire and the members can post where a game is opened, and how to let Umpire in.

Commands work even in a private channel or thread that Umpire cannot see.
"""

from contextlib import suppress

import discord

from cogs.runtime.channels import UNDELIVERED, may_type
from cogs.runtime.client import PERMISSIONS, Interaction, named
from cogs.ui.replies import Reply
from reports.card import Card, Line, Strong
from rules.refusal import Refusal
from rules.text.english import listed
from rules.text.spans import Command

_MEANWHILE = (
    "Until then, the computer's moves, reminders and deadlines appear only within 15 minutes of a command. "
    "After that the game pauses until someone's next order."
)


def check_member_may_type(interaction: Interaction) -> None:
    """Refuses a button that would open a game where its presser could give no command."""
    if interaction.type is not discord.InteractionType.component:
        return
    allowed = interaction.permissions
    if not (may_type(allowed, interaction.channel) and allowed.use_application_commands):
        raise Refusal(
            "You cannot type commands here, so a game could not be played. Use ",
            Command("game new"),
            " or ",
            Command("learn"),
            " in a channel where you can.",
        )


def how_to_grant(interaction: Interaction) -> str | None:
    """Names the permissions that Umpire lacks here, if any, and says where they are granted."""
    missing = PERMISSIONS & ~interaction.app_permissions
    channel = "this channel"
    if isinstance(interaction.channel, discord.Thread):
        missing.update(send_messages=False, create_public_threads=False)
        channel = "this thread's channel"
    if not missing.value:
        return None
    return (
        f"In this channel I lack: {listed(named(missing))}. An admin can open Edit Channel on {channel}, "
        f"then Permissions, add {_own_name(interaction)} under members or roles, and allow them."
    )


async def warn_if_hindered(reply: Reply) -> None:
    """Tells whoever has opened a game what Umpire cannot do there."""
    interaction = reply.interaction
    left_out = await _left_out_of_thread(interaction)
    steps: list[Line] = []
    if granting := how_to_grant(interaction):
        steps.append(granting)
    if left_out:
        steps.append(f"This thread is private. Mention @{_own_name(interaction)} in a message here, which adds me.")
    if left_out or not may_type(interaction.app_permissions, interaction.channel):
        await reply.private(Card([Strong("I cannot post here on my own"), *steps, _MEANWHILE]))
    elif steps:
        await reply.private(Card([*steps, "The game will work without them, but I cannot post everything in full."]))


async def _left_out_of_thread(interaction: Interaction) -> bool:
    """Asks Discord, since a private thread's permissions look complete even to those who are not in it."""
    channel = interaction.channel
    if isinstance(channel, discord.Thread) and channel.is_private():
        with suppress(*UNDELIVERED):
            try:
                await interaction.client.fetch_channel(channel.id)
            except discord.Forbidden:
                return True
    return False


def _own_name(interaction: Interaction) -> str:
    me = interaction.guild.me if interaction.guild else None
    return me.display_name if me else "Umpire"
