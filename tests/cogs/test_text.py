"""What people type stays text, and long cards lose nothing."""

import discord
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cogs.ui.markdown import length, markdown, pages
from cogs.ui.messages import messages
from referee.workers import NoWorkers, Share
from reports.card import Card, Code, File, Strong
from tests.support.harness import opening, text_of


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
    typed, name = f"@everyone **<@{bob.id}>", "@everyone **@bob"
    await opening(alice)
    added = await alice(
        "roster unit", name=typed, side="anarchists", figures=2, weapon="rifle", **{"class": "anarchists"}
    )
    await alice("game start")
    moved = await alice("move", who=typed, to="||`the pub")
    assert f"{name} joined" in added.private and f"{name}: 2" in text_of(server.posts()[0])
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


@pytest.mark.parametrize("line", [(Code("#1"), " hit"), Strong("a"), "🎲", "*"])
def test_a_page_holds_fewer_markdown_elements_than_the_apps_draw(line):
    texts = pages([line] * 450, 4096)
    assert [len(text.splitlines()) for text in texts] == [180, 180, 90]


def test_one_line_of_too_many_elements_is_split_too():
    assert [text.count("*") for text in pages(["*" * 400], 4096)] == [180, 180, 40]


async def test_no_italics_on_the_first_tabletop_card_are_cut_short_by_an_underscore(solo):
    lines = solo.message.embeds[0].description.splitlines()
    assert any("own_cover" in line for line in lines)
    assert not any("_" in line[1:-1] for line in lines if line.startswith("_"))


async def test_a_file_over_the_limit_is_left_out_and_named():
    card = Card(["The record"], files=[File("game.json", bytes(3 * 2**20)), File("game.csv", b"1")])
    [sent] = await messages(card, discord.Permissions.all(), Share(NoWorkers(), 0), 2 * 2**20)
    assert [file.filename for file in sent["files"]] == ["game.csv"]
    assert "I left out game.json: it is 3.0 MB, and Discord takes 2 MB" in sent["embed"].description
