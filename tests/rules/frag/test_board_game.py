"""Frag on the board, through the real bot."""

import discord
import pytest
from click.testing import CliRunner

from cogs.runtime.client import PERMISSIONS
from rules.events import GameWon
from rules.frag.events import (
    Attacked,
    Fragged,
    HeldUp,
    Passed,
    ReserveRolled,
    TurnBegan,
    Walked,
)
from terminal.cli import umpire
from tests.rules.frag.boards import HARMLESS, NAMES, WOUND, ambush
from tests.rules.frag.journal import facts, happened, history, interruptions
from tests.support.harness import components_of, text_of
from tests.support.phone import Phone


def awaited(server, players):
    """Gives the latest public post and the mover's player, having checked that the post names him."""
    post = server.posts()[-1]
    if history(server, GameWon):
        return post, None
    mover = history(server, TurnBegan)[-1].name
    assert f"▶ {mover}" in text_of(post)
    return post, players[mover]


def attacks_left(server):
    left = 0
    for event in history(server):
        if isinstance(event, TurnBegan):
            left = event.attacks
        elif isinstance(event, Attacked) and not event.interrupts:
            left -= 1
    return left


async def one_more_order(phone):
    if "Move" in phone.buttons and attacks_left(phone.player.server):
        await phone.tap("Move")
        if closer := [label for label in phone.choices("Go to") if "Close on" in label or "First sight" in label]:
            await phone.pick("Go to", closer[0])
            await phone.tap("Confirm")
            return
        await phone.tap("Back")
    await phone.tap("Fire" if "Fire" in phone.buttons else "End turn")


def check_won_with_three_frags(server):
    [won] = history(server, GameWon)
    assert (won.result.code, history(server, Fragged)[-1].frags) == ("enough_frags", 3)


def menus(panel):
    return {item.placeholder: item.options for item in components_of(panel.message) if hasattr(item, "options")}


async def test_four_play_to_victory_by_taps_alone(server):
    players = {name: server.player(name.lower()) for name in NAMES}
    lobby = await players["Ash"].press_id("u1:new:frag:board")
    for name, player in players.items():
        lobby = await player.press(lobby, next(label for label in lobby.buttons if label.startswith(name)))
    await players["Ash"].press(lobby, "Start")
    for _ in range(300):
        _, player = awaited(server, players)
        if not player:
            break
        posts, phone = len(server.posts()), Phone(player)
        await phone.open()
        while phone.panels:
            await one_more_order(phone)
        assert sum("Battle report" not in text_of(post) for post in server.posts()[posts:]) == 2
    check_won_with_three_frags(server)


async def test_four_play_to_victory_by_commands_alone_and_the_record_replays(server):
    players = {name: server.player(name.lower()) for name in NAMES}
    await players["Ash"]("game new", game="frag", scenario="airlock")
    for name, player in players.items():
        await player("roster fighter", name=name, health=1, speed=3, accuracy=3)
    await players["Ash"]("game start")
    await players["Bolt"]("camp", order="fire", min_chance=80)
    for _ in range(200):
        _, player = awaited(server, players)
        if not player:
            break
        if seen := await player.completions("fire", "target"):
            await player("fire", target=next(iter(seen)))
        elif not attacks_left(server) or not (await player.tries("move", to="nearest enemy")).public:
            await player("done")
    check_won_with_three_frags(server)
    verdict = await players["Dart"].asks("audit verify")
    assert verdict.startswith("It holds")
    assert "The rules were replayed" in verdict


async def test_the_published_example_from_one_move_with_the_camper_offline(server, alice, bob, carol):
    await ambush(carol, alice, bob)
    await carol("referee dice", faces=f"{WOUND} reserve 3 hit 6 6 6 damage 4 4 defence 3 reserve 1")
    posts = len(server.posts())
    moved = await bob("move", to="D1")
    walked, wound, first_roll, frag, _, second_roll = happened(server, Walked | Attacked | ReserveRolled | Fragged)
    assert (walked.name, walked.start, walked.end, walked.spent, walked.left) == ("Blue", "A2", "A1", 1, 7)
    assert interruptions(server) == [("Red", "Blue")] * 2
    assert (wound.damage.lost, first_roll.reserve, first_roll.points) == (1, 9, 7)
    assert (frag.damage.lost, facts(server, Fragged, "name"), second_roll.reserve) == (1, "Blue", 8)
    assert len(server.posts()) == posts + 1
    assert server.pinged(moved.message) == {alice.id}


@pytest.fixture
async def asked(alice, bob, carol):
    await ambush(carol, alice, bob, order="ask")
    return await bob("move", to="D1")


async def test_the_question_survives_a_restart(server, asked, alice, bob, carol):
    assert facts(server, HeldUp, "name") == "Blue"
    assert facts(server, Walked, "end", "left") == ("A1", 7)
    assert server.pinged(asked.message) == {alice.id}
    await server.restart(downtime=60)
    await carol("referee dice", faces=f"{HARMLESS} reserve 6")
    assert "That button is for Red" in (await bob.press(asked, "Shoot")).private
    await alice.press(asked, "Shoot")
    assert interruptions(server) == [("Red", "Blue")]
    assert facts(server, Attacked, "interrupts") == (12, 7)
    posts = len(server.posts())
    await server.env.advance_time(700)
    assert len(server.posts()) == posts


async def test_after_ten_minutes_the_order_fires_by_itself(server, asked, alice):
    posts = len(server.posts())
    await server.env.advance_time(590)
    assert len(server.posts()) == posts
    await server.env.advance_time(20)
    assert len(server.posts()) == posts + 1
    assert interruptions(server)[0] == ("Red", "Blue")
    assert "out of date" in (await alice.press(asked, "Shoot")).private


async def test_a_camper_gets_back_the_time_that_the_bot_was_down(server, asked):
    await server.restart(downtime=700)
    await server.env.advance_time(590)
    assert isinstance(history(server, HeldUp | Attacked)[-1], HeldUp)
    await server.env.advance_time(11)
    assert interruptions(server)[0] == ("Red", "Blue")


@pytest.mark.parametrize(("answer", "shoots"), [("Let them go", False), ("Wait for my last chance", True)])
async def test_waiting_and_letting_go_look_alike_until_the_last_chance(server, asked, alice, bob, answer, shoots):
    await alice.press(asked, answer)
    assert happened(server) == [
        Passed(name="Red", has_fired=False),
        Walked(name="Blue", how="moves", start="A1", end="D1", spent=3, left=4),
    ]
    await bob("done")
    assert (("Red", "Blue") in interruptions(server)) == shoots


async def test_a_typed_command_has_a_picture_only_if_it_ends_the_turn(server, alice, bob, carol):
    await ambush(carol, alice, bob, order="hold")
    assert not await (await bob("move", to="A1")).files()
    await carol("referee dice", faces=WOUND)
    assert not await (await bob("fire")).files()
    [picture] = (await bob("done")).message.attachments
    assert "Blue (2) at A1" in picture.description
    assert "Blue: 1 frag, Health 2/2" in picture.description


async def test_without_attach_files_the_board_is_text(server, alice, bob, carol):
    await ambush(carol, alice, bob, order="hold")
    server.grant(PERMISSIONS & ~discord.Permissions(attach_files=True))
    await server.env.settle()
    moved = await bob("orders", lines="move B1; done")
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
