"""Frag on the board, through the real bot."""

import re

import discord
import pytest
from click.testing import CliRunner

from cogs.runtime.client import PERMISSIONS
from terminal.cli import umpire
from tests.rules.frag.boards import HARMLESS, NAMES, WOUND, ambush
from tests.support.harness import components_of, text_of


def awaited(server, players):
    """The latest public post, and the player whom it waits for."""
    post = server.posts()[-1]
    found = re.search(r"▶ (\w+)", text_of(post))
    return post, found and players[found[1]]


def menus(panel):
    return {item.placeholder: item.options for item in components_of(panel.message) if hasattr(item, "options")}


async def test_four_play_to_victory_by_taps_alone(server):
    players = {name: server.player(name.lower()) for name in NAMES}
    lobby = await players["Ash"].press_id("u1:new:frag:board")
    for name, player in players.items():
        lobby = await player.press(lobby, next(label for label in lobby.buttons if label.startswith(name)))
    await players["Ash"].press(lobby, "Start")
    for _ in range(300):
        post, player = awaited(server, players)
        if not player:
            break
        posts, panel = len(server.posts()), await player.press(post, "My turn")
        offered = menus(panel)
        plays = [option for option in offered.get("Cards…", ()) if option.label.startswith("Play")]
        closer = [option for option in offered.get("Go to…", ()) if option.label.startswith(("Close", "First"))]
        if plays:
            await player.choose(panel, "Cards…", plays[0].value)
        elif "Attack…" in offered:
            assert re.search(r"\d+% hit, .*\d+% frag", offered["Attack…"][0].label)
            await player.choose(panel, "Attack…", offered["Attack…"][0].value)
        elif closer and "0 attacks" not in panel.private:
            await player.choose(panel, "Go to…", closer[0].value)
        else:
            await player.press(panel, "End turn")
        assert sum("Battle report" not in text_of(post) for post in server.posts()[posts:]) == 1
    assert "first to 3 frags" in text_of(server.posts()[-1])


async def test_four_play_to_victory_by_commands_alone_and_the_record_replays(server):
    players = {name: server.player(name.lower()) for name in NAMES}
    await players["Ash"]("game new", game="frag", scenario="airlock")
    for name, player in players.items():
        await player("roster fighter", name=name, health=1, speed=3, accuracy=3)
    await players["Ash"]("game start")
    await players["Bolt"]("camp", order="fire", min_chance=80)
    for _ in range(200):
        post, player = awaited(server, players)
        if not player:
            break
        if seen := await player.completions("fire", "target"):
            await player("fire", target=next(iter(seen)))
        elif "0 attacks" in text_of(post) or not (await player.tries("move", to="nearest enemy")).public:
            await player("done")
    assert "first to 3 frags" in text_of(server.posts()[-1])
    verdict = await players["Dart"].asks("audit verify")
    assert verdict.startswith("It holds")
    assert "The rules were replayed" in verdict


async def test_the_published_example_from_one_move_with_the_camper_offline(server, alice, bob, carol):
    await ambush(carol, alice, bob)
    await carol("referee dice", faces=f"{WOUND} reserve 3 hit 6 6 6 damage 4 4 defence 3 reserve 1")
    posts = len(server.posts())
    moved = await bob("move", to="D1")
    story = (
        "Blue moves from A2 to A1: 1 spent, 7 left",
        "Red interrupts Blue: 1 wound",
        "leaves 9. That is still more than 7",
        "Red interrupts Blue: fragged",
        "leaves 8",
    )
    assert re.search(".*".join(story), moved.public, re.DOTALL)
    assert len(server.posts()) == posts + 1
    assert server.pinged(moved.message) == {alice.id}
    assert "you fired when he was at A1" in await alice.asks("game turn")


@pytest.fixture
async def asked(alice, bob, carol):
    await ambush(carol, alice, bob, order="ask")
    return await bob("move", to="D1")


async def test_the_question_survives_a_restart(server, asked, alice, bob, carol):
    assert "Do you shoot Blue at A1? Reserve 12 against 7" in asked.public
    assert server.pinged(asked.message) == {alice.id}
    await server.restart(downtime=60)
    await carol("referee dice", faces=f"{HARMLESS} reserve 6")
    assert "That button is for Red" in (await bob.press(asked, "Shoot")).private
    assert "Red interrupts Blue" in (await alice.press(asked, "Shoot")).public
    posts = len(server.posts())
    await server.env.advance_time(700)
    assert len(server.posts()) == posts


async def test_after_ten_minutes_the_order_fires_by_itself(server, asked, alice):
    posts = len(server.posts())
    await server.env.advance_time(590)
    assert len(server.posts()) == posts
    await server.env.advance_time(20)
    [post] = server.posts()[posts:]
    assert "Red interrupts Blue" in text_of(post)
    assert "out of date" in (await alice.press(asked, "Shoot")).private


async def test_a_camper_gets_back_the_time_that_the_bot_was_down(server, asked):
    await server.restart(downtime=700)
    await server.env.advance_time(590)
    assert "Do you shoot" in text_of(server.posts()[-1])
    await server.env.advance_time(11)
    assert "Red interrupts Blue" in text_of(server.posts()[-1])


@pytest.mark.parametrize(("answer", "shoots"), [("Let him go", False), ("Wait for my last chance", True)])
async def test_waiting_and_letting_go_look_alike_until_the_last_chance(asked, alice, bob, answer, shoots):
    assert "Red does not shoot.\nBlue moves from A1 to D1" in (await alice.press(asked, answer)).public
    assert ("Red interrupts Blue" in (await bob("done")).public) == shoots


async def test_a_picture_is_posted_only_when_the_board_changed(server, alice, bob, carol):
    ended = await ambush(carol, alice, bob, order="hold")
    assert not await ended.files()
    [picture] = (await bob("move", to="A1")).message.attachments
    assert "Blue (2) at A1, Health 2" in picture.description
    await carol("referee dice", faces="hit 1 1 1")
    assert not await (await bob("fire")).files()
    await carol("referee dice", faces=WOUND)
    assert await (await bob("fire")).files()


async def test_without_attach_files_the_board_is_text(server, alice, bob, carol):
    await ambush(carol, alice, bob, order="hold")
    server.grant(PERMISSIONS & ~discord.Permissions(attach_files=True))
    await server.env.settle()
    moved = await bob("move", to="B1")
    assert not await moved.files()
    assert " 1 o @2. . . . @1. W " in moved.public
    zoomed = await bob.asks("game board", around="Q13")
    assert "I J K L M N O P Q" in zoomed
    assert "@2" not in zoomed


def test_it_is_played_in_the_terminal(tmp_path):
    lines = "move to:nearest weapon\ncamp order:hold\ndone\n"
    result = CliRunner().invoke(umpire, ["play", "frag", "--db", str(tmp_path / "play.db")], input=lines)
    assert (result.exit_code, result.stderr) == (0, "")
    for part in ("A B C D E F G", "@1", "@2", "spent", "standing order is hold"):
        assert part in result.stdout


async def test_posts_with_pictures_leave_no_views_in_memory(server, alice, bob, carol):
    await ambush(carol, alice, bob, order="hold")
    await bob.press(await bob("move", to="B1"), "My turn")
    assert not any(server.env.bot._connection._view_store._views.values())
