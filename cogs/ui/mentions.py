"""Mentions and custom emoji in what people type, turned into names before any command sees them."""

import asyncio
import re
from contextlib import suppress
from typing import Any

import discord

from cogs.runtime.channels import UNDELIVERED
from cogs.runtime.client import Interaction
from cogs.ui.labels import filled_in
from referee.game.people import Person
from rules.text.names import tidy

_MENTION = re.compile(r"<(?P<kind>@[!&]?|#)(?P<id>[0-9]{1,20})>")
_EMOJI = re.compile(r"<a?(:\w{1,32}:)[0-9]{1,20}>")
_COMMAND = re.compile(r"<(/[\w -]{1,100}):[0-9]{1,20}>")
_SYNTAX = re.compile('[;:="“”]')
"""A nickname must not be able to end an order or a roll, and begin another."""
_MOST_LOOKED_UP = 5
_PATIENCE = 0.7
"""Seconds to wait for names, out of the three in which a command must answer."""


async def name_in_options(interaction: Interaction) -> None:
    """Rewrites every text option of a command."""
    options = filled_in(interaction)
    typed = [option for option in options if isinstance(option.get("value"), str) and "<" in option["value"]]
    people = await _people_in(interaction, " ".join(option["value"] for option in typed))
    for option in typed:
        option["value"] = _named(interaction, option["value"], people)


async def name_in(interaction: Interaction, text: str) -> str:
    """Rewrites what was typed in a text box."""
    return _named(interaction, text, await _people_in(interaction, text))


def people_named(interaction: Interaction) -> tuple[Person, ...]:
    """Gives those whose names now stand in an interaction's text."""
    return tuple(interaction.extras.get("mentioned", ()))


async def _people_in(interaction: Interaction, text: str) -> dict[str, str]:
    """Gives the name of each person mentioned, by id, and keeps them for `people_named`."""
    ids = dict.fromkeys(found["id"] for found in _MENTION.finditer(text) if found["kind"] in ("@", "@!"))
    names = {user_id: name for user_id in ids if (name := _name_at_hand(interaction, user_id))}

    async def look_up(guild: discord.Guild, user_id: str) -> None:
        with suppress(TimeoutError, *UNDELIVERED):
            names[user_id] = (await asyncio.wait_for(guild.fetch_member(int(user_id)), _PATIENCE)).display_name

    missing = [user_id for user_id in ids if user_id not in names][:_MOST_LOOKED_UP]
    if missing and interaction.guild:
        await asyncio.gather(*(look_up(interaction.guild, user_id) for user_id in missing))
    names = {user_id: plain for user_id in ids if (plain := _plain(names.get(user_id, "")))}
    interaction.extras["mentioned"] = [Person(id=user_id, name=name) for user_id, name in names.items()]
    return names


def _name_at_hand(interaction: Interaction, user_id: str) -> str | None:
    if user_id == str(interaction.user.id):
        return interaction.user.display_name
    data: Any = interaction.data
    resolved = data.get("resolved", {})
    member, user = (resolved.get(kind, {}).get(user_id, {}) for kind in ("members", "users"))
    name: str | None = member.get("nick") or user.get("global_name") or user.get("username")
    return name


def _named(interaction: Interaction, text: str, people: dict[str, str]) -> str:
    def name(found: re.Match[str]) -> str:
        if found["kind"] == "#":
            return f"#{_channel_name(interaction, int(found['id']))}"
        if found["kind"] == "@&":
            role = interaction.guild.get_role(int(found["id"])) if interaction.guild else None
            return f"@{_plain(role.name).lstrip('@') if role else 'role'}"
        # A name is found for removal only where it stands as whole words.
        before = " " if re.match(r"[\w>]", text[found.start() - 1 : found.start()]) else ""
        after = " " if re.match(r"\w", text[found.end() :]) else ""
        return f"{before}@{people.get(found['id'], 'someone')}{after}"

    return _COMMAND.sub(r"\1", _EMOJI.sub(r"\1", _MENTION.sub(name, text)))


def _channel_name(interaction: Interaction, channel_id: int) -> str:
    """Names a channel, unless it is one that the sender may not see."""
    user, guild = interaction.user, interaction.guild
    channel = guild.get_channel_or_thread(channel_id) if guild else None
    if channel is None or not isinstance(user, discord.Member):
        return "channel"
    is_hidden = isinstance(channel, discord.Thread) and (channel.is_private() or channel.parent is None)
    if channel_id != interaction.channel_id and (is_hidden or not channel.permissions_for(user).view_channel):
        return "channel"
    return _plain(channel.name)


def _plain(name: str) -> str:
    return tidy(_SYNTAX.sub(" ", name))
