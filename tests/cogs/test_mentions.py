"""Mentions, emoji, lines and web addresses in free text."""

import discord
import pytest

from cogs.ui.markdown import markdown
from reports.card import Prose
from tests.support.harness import opening, text_of, verified
from tests.support.traces import forget, traces

ADDRESS = "https://example.org/a_b/c_(d)?e=1&f=@g"


@pytest.fixture
def zelda(server):
    return server.player("Zelda")


@pytest.fixture
def words(server, zelda):
    """As Discord sends them, and as they should be shown."""
    role = server.guild.create_role("Gunners")
    return f"<@{zelda.id}> <@&{role.id}> <#{server.channel.id}> <a:boom:123456>", "@Zelda @Gunners #table :boom:"


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("roll", {"dice": "2d6 for {}"}),
        ("referee note", {"text": "{}"}),
        ("game plot", {"text": "{}"}),
        ("fire", {"target": "2", "range": "6", "modifier": "-1", "why": "{}"}),
    ],
)
async def test_mentions_show_as_names_and_can_be_forgotten(server, alice, zelda, solo, words, command, options):
    typed, shown = words
    answer = await alice(command, **{option: value.format(typed) for option, value in options.items()})
    assert shown in answer.text
    assert all(not server.pinged(post) for post in server.posts())
    await forget(zelda)
    assert traces(server, "Zelda", zelda.id) == []
    assert await verified(alice)


async def test_a_whisper_does_not_tell_whom_it_mentions(server, alice, bob, carol, zelda, words):
    await opening(alice)
    await bob("game join", seat="Anarchists")
    await carol("game join", seat="Authorities")
    await alice("game start")
    assert words[1] in (await alice("referee whisper", seat="Anarchists", text=words[0])).private
    assert "Zelda" not in str(server.entries())
    await forget(zelda)
    assert traces(server, "Zelda", zelda.id) == []


async def test_a_story_post_names_its_mentions(server, alice, zelda, words):
    await alice("campaign new", game="frag")
    assert f"{words[1]}\n{ADDRESS}" in (await alice("campaign note", text=f"{words[0]}\n{ADDRESS}")).public.replace(
        f"<{ADDRESS}>", ADDRESS
    )
    await forget(zelda)
    assert traces(server, "Zelda", zelda.id) == []


async def test_a_mention_is_forgotten_though_its_name_is_short_or_since_changed(server, alice, zelda):
    server.env.backend.edit_member(server.guild.id, zelda.id, {"nick": "Qz"})
    assert "hi @Qz s" in (await alice("roll", dice=f"d6 hi<@!{zelda.id}>s")).public
    server.env.backend.edit_member(server.guild.id, zelda.id, {"nick": "Other"})
    await forget(zelda)
    assert "Qz" not in str(server.entries())


async def test_a_nickname_cannot_give_an_order(server, alice, zelda, solo):
    server.env.backend.edit_member(server.guild.id, zelda.id, {"nick": "x; done"})
    await alice.submit(await alice.tries("orders"), f"fire 1 2 range:6 modifier:-1 why:<@{zelda.id}>")
    [step] = server.entries()[-1]["action"]["steps"]
    assert step["order"]["options"]["why"] == "@x done"


async def test_a_stranger_and_a_hidden_channel_are_not_named(server, alice):
    closed = {server.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    hidden = server.guild.create_text_channel("plans", overwrites=closed)
    assert "ask @someone in #channel" in (await alice("roll", dice=f"d6 ask <@12345> in <#{hidden.id}>")).public


async def test_a_note_keeps_its_lines_and_addresses(server, alice, solo):
    note = (await alice("referee note", text=f"First line, @everyone\n# Second: {ADDRESS}.")).message
    assert "First line, @everyone\n# Second: " in text_of(note)
    assert f"\n\u200b# Second: <{ADDRESS}>." in note.embeds[0].description
    assert not server.pinged(note) and not note.mention_everyone


def test_an_address_cannot_hide_behind_other_words():
    assert markdown(Prose("[bank](https://evil.example)")) == r"[bank]\(<https://evil.example>)"


async def test_a_rolls_comment_names_a_stranger_and_keeps_its_address(server, alice):
    roll = await alice("roll", dice=f"d20 # at <@123456789012345678>, see {ADDRESS}")
    assert "at @someone" in roll.public
    assert f"<{ADDRESS}>" in roll.message.embeds[0].description
    assert not server.pinged(roll.message)
