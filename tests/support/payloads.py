"""The least of Discord's JSON that discord.py accepts, for the stand-in."""

GUILD = 500
EPHEMERAL, LOADING, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 15
BUTTON, SELECT, TEXT_DISPLAY = 2, 3, 10
MANAGER = 999
"""The one user who has Manage Server."""

_INVITED = "309237763072"
_MEMBER = int(_INVITED) | 1 << 31  # and Use Application Commands
_MANAGE_SERVER = 32
_THEN = "2026-01-01T00:00:00+00:00"
_OPTION_TYPES = {str: 3, int: 4, bool: 5, float: 10}


def user(number):
    return {"id": str(number), "username": f"user{number}", "discriminator": "0", "avatar": None}


BOT = user(42) | {"bot": True}
APPLICATION = {
    "id": "42",
    "name": "Umpire",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": user(MANAGER),
    "verify_key": "",
}


def gateway(url):
    limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
    return {"url": url, "shards": 1, "session_start_limit": limit}


def ready(url):
    session = {"session_id": "session", "resume_gateway_url": url, "shard": [0, 1]}
    return {"v": 10, "user": BOT, "guilds": [], "application": {"id": "42", "flags": 0}, **session}


def channel(number, guild):
    return {"id": str(number), "type": 0, "guild_id": str(guild), "name": "table", "position": 0}


def thread(number, parent, name):
    metadata = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": _THEN}
    counts = {"message_count": 0, "member_count": 1}
    own = {"type": 11, "name": name, "parent_id": str(parent), "owner_id": BOT["id"], "thread_metadata": metadata}
    return channel(number, GUILD) | counts | own


def command(words, values):
    name, *subcommands = words.split()
    options = [{"name": key, "type": _OPTION_TYPES[type(value)], "value": value} for key, value in values.items()]
    for depth, word in enumerate(reversed(subcommands), 1):
        options = [{"name": word, "type": depth, "options": options}]
    return {"id": "1", "name": name, "type": 1, "options": options}


def registered(number, sent):
    """Gives a command as Discord lists it."""
    return {"description": "", **sent, "id": str(number), "application_id": APPLICATION["id"], "version": "1"}


def emoji(number, name):
    return {"id": str(number), "name": name, "roles": [], "require_colons": True, "animated": False, "available": True}


def with_button(custom_id):
    button = {"type": BUTTON, "style": 1, "label": "Button", "custom_id": custom_id}
    return {"components": [{"type": 1, "components": [button]}]}


def interaction(number, kind, data, guild, channel_id, user_id):
    permissions = str(_MEMBER | _MANAGE_SERVER if user_id == MANAGER else _MEMBER)
    return {
        "id": str(number),
        "application_id": "42",
        "type": kind,
        "token": f"token-{number}",
        "version": 1,
        "data": data,
        "guild_id": str(guild),
        "channel": channel(channel_id, guild),
        "member": {"user": user(user_id), "roles": [], "joined_at": _THEN, "flags": 0, "permissions": permissions},
        "app_permissions": _INVITED,
        "attachment_size_limit": 10 * 2**20,
    }


def message(number, channel_id, body, answers=None):
    answered = {"interaction_metadata": {"id": str(answers), "type": 2, "user": user(1)}} if answers else {}
    return answered | {
        "id": str(number),
        "channel_id": str(channel_id),
        "type": 0,
        "author": BOT,
        "timestamp": _THEN,
        "content": body.get("content") or "",
        "embeds": body.get("embeds") or [],
        "components": body.get("components") or [],
        "flags": body.get("flags") or 0,
    }
