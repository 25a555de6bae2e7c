"""What `umpire doctor` asks Discord. It never opens the gateway, so it is safe beside a running bot."""

import asyncio
import base64
from collections.abc import AsyncIterator
from typing import Any

import aiohttp
import discord

from cogs.runtime.client import PERMISSIONS, named

Finding = tuple[bool, str]
"""Whether all is well, and a sentence."""

NO_CERTIFICATES = (
    "Python cannot verify Discord's certificate, most likely because it has no root certificates. On macOS, run "
    "Install Certificates.command in Python's folder. On Linux, install ca-certificates. Or set SSL_CERT_FILE."
)

_PATIENCE = 20
_PAGE = 200


def _invite(application_id: int) -> Finding:
    return True, f"Invite link: {discord.utils.oauth_url(application_id, permissions=PERMISSIONS)}"


def _from_token(token: str) -> Finding:
    """Works out the invite link offline. A token starts with the bot's id, which is also its application's."""
    try:
        return _invite(int(base64.urlsafe_b64decode(token.partition(".")[0] + "==")))
    except ValueError:
        return False, "DISCORD_TOKEN does not look like a bot token. Copy it from the developer portal's Bot page."


def _server(guild: Any) -> Finding:
    granted, name = discord.Permissions(int(guild["permissions"])), f"Server {guild['name']!r} ({guild['id']})"
    missing = named(PERMISSIONS & ~granted)
    if granted.administrator or not missing:
        return True, f"{name} grants every permission."
    return False, f"{name} does not grant {', '.join(missing)}. Open the invite link again, or edit Umpire's role."


async def _ask(token: str, home: int | None) -> AsyncIterator[Finding]:
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await client.login(token)
        assert client.application
        yield True, f"Discord accepts the token, for {client.user}."
        yield _invite(client.application.id)
        if client.application.interactions_endpoint_url:
            yield False, "Commands go to an Interactions Endpoint URL. Clear it in the developer portal."
        page = await client.http.get_guilds(_PAGE, with_counts=False)
        guilds = list(page)
        while len(page) == _PAGE:
            page = await client.http.get_guilds(_PAGE, after=page[-1]["id"], with_counts=False)
            guilds += page
    for guild in guilds:
        yield _server(guild)
    if home and all(int(guild["id"]) != home for guild in guilds):
        yield False, f"Umpire is not in server {home}, which UMPIRE_GUILD names. Open the invite link."
    elif not guilds:
        yield False, "Umpire is in no server yet. Open the invite link."


async def findings(token: str, home: int | None, *, offline: bool) -> list[Finding]:
    if offline or not (token.isascii() and token.isprintable()):
        return [_from_token(token)]
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        async with asyncio.timeout(_PATIENCE):
            return [finding async for finding in _ask(token, home)]
    except discord.LoginFailure:
        return [(False, "Discord refused DISCORD_TOKEN. Reset it on the developer portal's Bot page.")]
    except aiohttp.ClientConnectorCertificateError:
        return [(False, NO_CERTIFICATES), _from_token(token)]
    except (aiohttp.ClientError, OSError, discord.HTTPException) as error:
        why = " ".join(str(error).split())[:200] or "no answer"
        return [(False, f"Cannot reach Discord: {why}. Check the network."), _from_token(token)]
