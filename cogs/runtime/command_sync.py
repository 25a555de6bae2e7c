"""Giving Discord the commands, only when its own list differs. Nothing is stored, so no restore can mislead it."""

import logging
from collections.abc import Mapping, Sequence
from typing import Any

import discord

from cogs.runtime.client import Client

log = logging.getLogger("umpire")

_FIELDS = (
    *("name", "type", "description", "nsfw", "required", "autocomplete", "choices", "value", "channel_types"),
    *("options", "min_value", "max_value", "min_length", "max_length"),
)


def _essence(part: Mapping[str, Any]) -> dict[str, Any]:
    """Keeps what can be compared: Discord adds fields of its own, and leaves out those that are false or empty."""
    kept = {key: value for key in _FIELDS if (value := part.get(key)) not in (None, []) and value is not False}
    return kept | {key: [_essence(inner) for inner in kept[key]] for key in ("options", "choices") if key in kept}


def _outline(commands: Sequence[Mapping[str, Any]], guild_id: int | None) -> dict[str, object]:
    return {
        command["name"]: (
            _essence(command),
            str(command.get("default_member_permissions")),  # sent as a number, and returned as text
            None if guild_id else command.get("contexts"),
            None if guild_id else command.get("integration_types"),
        )
        for command in commands
    }


async def _listed(client: Client, guild_id: int | None) -> Sequence[Mapping[str, Any]]:
    """Gives Discord's list raw, since `tree.fetch_commands` gives objects that drop some fields."""
    assert client.application_id
    if guild_id:
        return await client.http.get_guild_commands(client.application_id, guild_id)
    return await client.http.get_global_commands(client.application_id)


async def _clear_all_but(client: Client, home: int | None) -> None:
    assert client.application_id
    if home and await _listed(client, None):
        await client.http.bulk_upsert_global_commands(client.application_id, [])
    async for guild in client.fetch_guilds(limit=None, with_counts=False):
        try:
            if guild.id != home and await _listed(client, guild.id):
                await client.http.bulk_upsert_guild_commands(client.application_id, guild.id, [])
        except (discord.Forbidden, discord.NotFound):
            continue  # it allows no commands, so it has no doubles


async def sync(client: Client, home: int | None) -> dict[str, int]:
    """Sends the commands if they have changed, and gives the id of each by its full name.

    `home` is the one server that gets them, or None for all.
    """
    tree, guild = client.tree, discord.Object(home) if home else None
    if guild:
        tree.copy_global_to(guild=guild)
    wanted = [command.to_dict(tree) for command in tree.get_commands(guild=guild)]
    try:
        try:
            listed = await _listed(client, home)
            if _outline(listed, home) == _outline(wanted, home):
                return _by_full_name(client, {command["name"]: int(command["id"]) for command in listed})
            if not listed:  # they may have moved. Clearing comes first, so that a crash here is made good next time
                await _clear_all_but(client, home)
        except discord.NotFound as error:
            log.warning("Cannot list the commands that Discord has: %s", error)
        sent = await tree.sync(guild=guild)
        log.info("Sent Discord the new list of commands")
        return _by_full_name(client, {command.name: command.id for command in sent})
    except (discord.Forbidden, discord.NotFound):
        if not home:
            raise
        log.error("Umpire is not in the server that UMPIRE_GUILD names. Invite it, then restart.")
        return {}


def _by_full_name(client: Client, ids: Mapping[str, int]) -> dict[str, int]:
    """Gives each subcommand the id of its group."""
    return {
        command.qualified_name: ids[top]
        for command in client.tree.walk_commands()
        if isinstance(command, discord.app_commands.Command) and (top := (command.root_parent or command).name) in ids
    }
