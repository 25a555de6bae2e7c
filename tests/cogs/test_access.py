"""Channels where Umpire cannot post, or where members cannot type."""

import re

import discord
import pytest
from simcord.backend.models import Overwrite

from cogs.runtime.client import PERMISSIONS
from referee.clocks.record import PauseReason
from tests.support.harness import opening, text_of
from tests.support.waiting import game, wait


def overwrite(server, channel, target, kind, **denied):
    overwrite = Overwrite(target_id=target, type=kind, allow=0, deny=discord.Permissions(**denied).value)
    server.env.backend.set_overwrite(channel.id, overwrite)


@pytest.fixture
async def barred(server):
    overwrite(server, server.channel, server.env.backend.bot_user.id, 1, view_channel=True)
    await server.env.settle()


def computers_cards(server):
    made = [entry["n"] for entry in server.entries() if entry["kind"] == "computer"]
    assert made
    footers = [int(n) for post in server.posts() for n in re.findall(r"Up to entry (\d+) · ", text_of(post))]
    return [footers.count(n) for n in made]


@pytest.mark.parametrize(("command", "options"), [("game new", {"game": "frag"}), ("learn", {})])
async def test_a_private_channel_is_found_out_at_the_start(barred, alice, command, options):
    warning = (await alice(command, **options)).private
    assert "I cannot post here" in warning and "View Channel" in warning and "Edit Channel" in warning
    assert "will work" not in warning


async def test_a_campaign_is_refused_where_it_could_not_be_posted(server, alice):
    server.grant(PERMISSIONS & ~discord.Permissions(send_messages=True))
    assert "I lack: Send Messages. An admin can" in await alice.refused("campaign new", game="frag")


@pytest.mark.parametrize("let_in", [False, True])
async def test_a_private_thread_is_found_out_though_its_permissions_look_complete(server, alice, let_in):
    thread = await server.thread("den", type=12)
    backend = server.env.backend
    backend.add_thread_member(thread.id, alice.id)
    if let_in:
        backend.add_thread_member(thread.id, backend.bot_user.id)
    await server.env.settle()
    assert ("Mention @" in (await opening(alice, channel=thread)).private) != let_in


async def test_the_computers_moves_come_by_the_players_token(server, barred, alice):
    await alice("learn", game="sidney")
    for _ in range(2):
        await alice("done")
    assert set(computers_cards(server)) == {1}
    assert (game(server).clock.paused, server.sql("SELECT * FROM owed_posts")) == (None, [])


async def test_with_no_live_token_the_game_pauses_where_its_player_can_resume_it(server, barred, alice):
    await alice("learn", game="sidney")
    await alice("game clock", time="30m")
    await alice.asks("game notify", pings=False)  # so that the first post to fail is the deadline's
    await wait(server, 2)
    assert game(server).clock.paused.reason is PauseReason.CANNOT_VIEW
    assert "The game resumes" in (await alice("done")).public
    assert set(computers_cards(server)) == {1}


async def test_the_welcome_goes_where_members_can_type_and_its_buttons_work_nowhere_else(server, alice):
    lounge = server.guild.create_text_channel("lounge")
    overwrite(server, server.channel, server.guild.id, 0, send_messages=True)
    server.env.backend.set_overwrite(server.channel.id, _allowing_the_bot(server))
    await server.env.settle()
    with server.env._bot_scope():
        server.env.bot.dispatch("guild_join", server.env.bot.get_guild(server.guild.id))
    await server.env.settle()
    assert (len(server.posts()), len(server.posts(lounge))) == (0, 1)
    for button in ("u1:new:frag:board", "u1:learn:frag"):
        assert "You cannot type commands here" in (await alice.press_id(button)).private
    assert server.revisions() == []


def _allowing_the_bot(server):
    allow = discord.Permissions(send_messages=True).value
    return Overwrite(target_id=server.env.backend.bot_user.id, type=1, allow=allow, deny=0)


async def test_the_commands_are_for_guild_installs_only(server):
    tree = server.env.bot.tree
    assert {tuple(command.to_dict(tree)["integration_types"]) for command in tree.get_commands()} == {(0,)}
