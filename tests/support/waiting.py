"""Looking at games while virtual time passes."""

import simcord

from referee.campaigns.record import Campaign
from referee.game.record import Game
from storage.trails import TrailRow
from tests.support.harness import text_of

HOUR, DAY = 3600, 86400


def rows(server, kind):
    columns = "id, kind, guild_id, channel_id, running, revision, head, record, state, due_at"
    return [TrailRow(*row) for row in server.sql(f"SELECT {columns} FROM trails WHERE kind = ? ORDER BY id", kind)]


def game(server):
    return Game.load(rows(server, "game")[-1])


def campaign(server):
    return Campaign.load(rows(server, "campaign")[-1])


def battles(server):
    """Each running game, with its thread."""
    env = server.env
    return [
        (simcord.ChannelHandle(env, server.guild, env.backend.get_channel(row.channel_id)), Game.load(row))
        for row in rows(server, "game")
        if row.running
    ]


def now(server):
    return int(server.env.now().timestamp())


async def wait(server, hours):
    await server.env.advance_time(hours * HOUR)


def hours_left(server):
    return round((game(server).clock.deadlines[0].at - now(server)) / HOUR)


def last(server):
    return text_of(server.posts()[-1])


def said(server, words, channel=None):
    return sum(words in text_of(post) for post in server.posts(channel))


def pings(server, player, channel=None):
    return sum(player.id in server.pinged(post) for post in server.posts(channel))


def quiet_from(server, start, end):
    """In hours from now, for a player in Tokyo."""
    hour = server.env.now().hour + 9
    return {"quiet": f"{(hour + start) % 24:02}-{(hour + end) % 24:02}", "zone": "tokyo"}


def archive(server, thread):
    server.env.backend.get_channel(thread.id).thread_metadata.archived = True
    server.env.backend.edit_channel(thread.id, {})


def asked_to_reopen(server, thread):
    """simcord wants Manage Channels for that, and unlike Discord leaves a thread archived when it is posted in."""
    edits = (
        call for call in server.env.http_requests if (call.method, call.path) == ("PATCH", f"/channels/{thread.id}")
    )
    return any(call.json == {"archived": False} for call in edits)
