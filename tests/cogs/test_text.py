"""What people type stays text, and long cards lose nothing."""

import discord
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cogs.ui.markdown import length, markdown, pages
from cogs.ui.messages import messages
from referee.workers import NoWorkers, Share
from reports.card import Card, Code, Strong
from tests.support.harness import opening


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("**a** _b_ ~~c~~ ||d|| `e`", r"\*\*a\*\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\`"),
        ("[a](https://b)", r"[a]\(https\://b)"),
        ("@everyone <@1> <#2>", "@\u200beveryone \\<@\u200b1> \\<#2>"),
        ("# big\n> quote", "\u200b# big > quote"),
        (Strong("a\\"), r"**a\\**"),
        (Code("a`b"), "`aˋb`"),
    ],
)
def test_plain_text_cannot_become_formatting(line, shown):
    assert markdown(line) == shown


async def test_a_name_pings_nobody_and_is_shown_as_typed(server, alice, bob):
    name = f"@everyone **<@{bob.id}>"
    await opening(alice)
    added = await alice(
        "roster unit", name=name, side="anarchists", figures=2, weapon="rifle", **{"class": "anarchists"}
    )
    await alice("game start")
    moved = await alice("move", who=name, to="||`the pub")
    assert f"{name} joins" in added.public
    assert f"{name} moved to ||`the pub" in moved.public
    for post in server.posts():
        assert not server.pinged(post)
        assert not post.mention_everyone
        assert f"<@{bob.id}>" not in post.embeds[0].description


@given(st.lists(st.text("ab *_@\\😀", max_size=90), max_size=8))
def test_pages_fit_their_limit_and_lose_nothing(lines):
    texts = pages(lines, 40)
    assert all(length(text) <= 40 for text in texts)
    assert "".join("".join(texts).split()) == "".join("".join(map(markdown, lines)).split())


async def test_a_very_long_card_is_attached_or_without_that_permission_posted_whole():
    card = Card([f"line {number} " + "x" * 50 for number in range(400)])
    attached = await messages(card, discord.Permissions(embed_links=True, attach_files=True), Share(NoWorkers(), 0))
    assert attached[-1]["files"][0].fp.read().decode().splitlines() == card.lines
    posted = await messages(card, discord.Permissions.none(), Share(NoWorkers(), 0))
    assert "\n".join(message["content"] for message in posted).splitlines() == card.lines
    assert max(len(message["content"]) for message in posted) <= 2000
