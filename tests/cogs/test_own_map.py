"""Tabletop games on an uploaded map, through the bot."""

import hashlib
import io
import json
import random

import discord
import pytest
from PIL import Image

from cogs.runtime.client import PERMISSIONS
from reports.cards.game import board_card
from reports.pictures.boards import scene_of
from rules.grids.cells import name
from tests.support import waiting
from tests.support.harness import exported, opening, verified
from tests.support.phone import Phone
from tests.support.traces import forget, traces


def green(size=(480, 360)):
    file = io.BytesIO()
    Image.new("RGB", size, "#008000").save(file, "PNG")
    return "map.png", file.getvalue()


async def is_green(message):
    [file] = message.attachments
    picture = Image.open(io.BytesIO(await file.read())).convert("RGB")
    _, (red, more, blue) = max(picture.crop((0, picture.height // 3, *picture.size)).getcolors(2**24))
    return more > max(red, blue) + 30


def lay(referee, **options):
    return referee("game table", **{"image": green(), "squares": "24x18", "scale": "2in", **options})


def laid(server):
    return waiting.game(server).state.own_map


def squares(server):
    return {figure: name(spot.cell) for figure, spot in laid(server).standing.items()}


async def start(alice, bob, game, **options):
    await opening(alice, game)
    if game == "frag":
        await alice("roster fighter", name="Ace", health=3, speed=2, accuracy=2)
        await bob("roster fighter", name="Bolt", health=3, speed=2, accuracy=2)
    else:
        await alice("game join")
        await bob("game join")
    await lay(alice, **options)
    return await alice("game start")


@pytest.fixture
async def street(alice, bob):
    """1a is at C3, and 2a is ten inches east of him. Nobody else is on the map."""
    await start(alice, bob, "sidney")
    await alice("move", who="1a", to="C3")
    await bob("move", who="2a", to="h3")


async def test_a_map_sent_in_the_lobby_is_shown_there_and_laid_at_the_start(server, alice, carol):
    await opening(alice)
    sent = await lay(alice, squares="24")
    assert "24 by 18 squares, and a square is 2 in" in sent.public
    assert await is_green(sent.message) and await is_green((await carol.tries("game board")).message)
    assert await is_green((await alice("game start")).message)
    assert await verified(alice)


async def test_bad_maps_are_refused_and_nothing_is_kept(server, duel, alice, bob):
    assert "Only the referee" in await bob.refused("game table", image=green(), squares="24x18")
    for bad in ("3x18", "24x51", "big", "24x"):
        assert "such as 24x18" in await alice.refused("game table", image=green(), squares=bad)
    for bad in ("0", "5cm", "101"):
        assert "such as 2in" in await alice.refused("game table", image=green(), squares="9x9", scale=bad)
    assert "not a picture" in await alice.refused("game table", image=("map.png", b"text"), squares="9x9")
    await alice("game end")
    await alice("game new", game="sidney", mode="board")
    assert "board of its own" in await alice.refused("game table", image=green(), squares="9x9")
    assert not server.sql("SELECT n FROM photos")


async def test_setting_down_is_no_move_and_a_unit_gathers_round_its_square(server, street, alice):
    assert "Gang 1b-h set down round C3" in (await alice("move", who="1", to="C3")).public
    gang = {square for figure, square in squares(server).items() if figure[0] == "1"}
    assert len(gang) == 8 and gang < {column + row for column in "BCD" for row in "234"}
    assert "Too far" not in (await alice("orders", lines="move Gang C8")).public
    assert "has moved" in await alice.refused("move", who="1a", to="C9")
    assert "A1 to X18" in await alice.refused("move", who="1a", to="Y2")


async def test_nobody_sets_down_the_enemy(server, street, bob):
    assert "Only the Anarchists" in await bob.refused("move", who="1b", to="A1")


async def test_a_long_move_is_pointed_out_and_stands_until_it_is_undone(server, street, alice):
    moved = await alice("move", who="1a", to="C10, Rising Sun")
    assert "14 in" in moved.public and "Too far for Gang 1a, with a move of 12 in" in moved.public
    assert squares(server)["1a"] == "C10" and waiting.game(server).state.figure("1a").building == "Rising Sun"
    await alice("game undo")
    assert squares(server)["1a"] == "C3"
    assert "Too far" not in (await alice("move", who="1a", to="C9")).public


async def test_an_unstated_range_is_measured_and_a_stated_one_wins(server, street, alice, bob):
    await alice("move", who="1b", to="C4")
    assert "Detectives: not on the map" in await alice.refused("fire", who="1a", target="3")
    await alice("referee set", who="2a", field="position", value="F3")
    await bob("move", who="2b", to="F6")
    stated = await alice("fire", who="1b", target="2b", range="3")
    assert "at 3 in" in stated.public and "measured" not in stated.public
    assert "C3 to F3: 6 in" in (await alice("fire", who="1a", target="2")).public
    await alice("game correct", cover="soft")
    if waiting.game(server).proposal:
        await bob.press(server.posts()[-1], "Agree")
    assert "is corrected" in waiting.last(server) and "C3 to F3: 6 in" in waiting.last(server)
    assert await verified(alice)


async def test_one_who_has_fired_lends_nobody_his_range(server, street, alice, bob):
    await bob("move", who="2b", to="H4")
    await alice("move", who="1b", to="B3")
    await alice("fire", who="1a", target="2b")
    assert "B3 to H3: 12 in" in (await alice("fire", who="1a-b", target="2a")).public


async def test_the_hand_over_shows_the_turn_and_the_next_order_wipes_it(server, solo, alice):
    await lay(alice)
    await alice("orders", lines="move 1a C3; move 2a H3; move 2b H9; move 1a G3")
    await alice("referee dice", faces="6")
    await alice("fire", who="1a", target="2a")
    handed = (await alice("done")).message
    assert await is_green(handed) and "1a hit 2a. 1a at G3, 2b at H9" in handed.attachments[0].description
    assert list(laid(server).fallen) == ["2a"] and len(laid(server).turn.traces.legs) == 1
    await alice("do", who="2b", what="surrender")
    assert list(laid(server).fallen) == ["2a"] and list(squares(server)) == ["1a"]
    assert not laid(server).turn.traces.legs


async def test_team_mates_set_down_and_move_only_their_own(server, duel, alice, bob, carol):
    await bob.press(await carol("game join", seat="Authorities", units="2d-f"), "Agree")
    await lay(alice)
    await carol("move", who="2", to="K7")
    assert set(squares(server)) == {"2d", "2e", "2f"}
    assert "bob commands" in await carol.refused("move", who="2a", to="K9")
    await bob("move", who="2", to="P7")
    await alice("done")
    before = squares(server)
    await carol("move", to="K10")
    assert {figure for figure in before if squares(server)[figure] != before[figure]} == {"2d", "2e", "2f"}
    assert await verified(alice)


async def test_reinforcements_are_offered_to_be_set_down(server, solo, alice):
    await lay(alice)
    await alice("move", who="1", to="C3")
    await alice("roster unit", name="Letts", side="Anarchists", figures=2, weapon="pistol", **{"class": "anarchists"})
    await alice.tries("game turn")
    assert Phone(alice).chosen("Set down") == "Letts"


async def test_a_new_picture_keeps_the_figures_only_on_the_same_grid(server, street, alice):
    assert "keeps his square" in (await lay(alice)).public and len(squares(server)) == 2
    await lay(alice, squares="6x6")
    assert not squares(server)


async def test_a_full_map_still_takes_everyone(server, solo, alice):
    await lay(alice, squares="4x4")
    await alice("orders", lines="move 1 A1; move 2 A1; move 3 A1; move 4 A1")
    assert len(squares(server)) == 28 and len(set(squares(server).values())) == 16


async def test_the_map_outlives_a_restart_and_play_outlives_its_picture(server, street, alice, bob):
    await server.restart()
    assert await is_green((await bob.tries("game board", around="1a")).message)
    [(copy,)] = server.sql("SELECT data FROM photos")
    digest = hashlib.sha256(copy).hexdigest()
    assert digest in json.dumps(await exported(bob))
    await alice("fire", who="1a", target="2a")
    await forget(alice)
    shown = await bob.tries("game board")
    assert "picture has been deleted" in shown.private and not await is_green(shown.message)
    assert digest not in json.dumps(await exported(bob))
    assert await verified(bob)


async def test_without_attach_files_the_map_is_text(server, street, bob):
    server.grant(discord.Permissions(PERMISSIONS.value & ~discord.Permissions(attach_files=True).value))
    assert " 3 . . 1a. . . . 2a" in await bob.asks("game board")


async def pick_square(phone, square):
    await phone.pick("Column", square.rstrip("0123456789"))
    await phone.pick("Row", square)


async def set_down(phone, *places):
    await phone.open()
    for square in places:
        await pick_square(phone, square)
        await phone.tap("Confirm")


async def test_sidney_street_is_played_to_a_result_by_taps(server, alice, bob, no_pictures):
    await start(alice, bob, "sidney")
    phones = {"anarchists": Phone(alice), "authorities": Phone(bob)}
    await set_down(phones["authorities"], "K5", "K9", "K13")
    await set_down(phones["anarchists"], "C9")
    assert len(squares(server)) == 28
    phone = phones["anarchists"]
    await phone.tap("Move")
    assert "Confirm" not in phone.buttons
    await pick_square(phone, "G9")
    await phone.tap("Confirm")
    await phone.tap("Fire")
    measured = phone.chosen("Range")
    assert measured.endswith(" in, as measured")
    await phone.pick("Range", "up to")
    await phone.tap("Back")
    await phone.tap("Fire")
    assert phone.chosen("Range") == measured
    await phone.tap("Back")
    chance = random.Random(1)
    while not (game := waiting.game(server)).result:
        phone = phones[game.pending[0].seat]
        if not phone.panels:
            await phone.open()
        if "Fire" in phone.buttons and not game.pending[0].is_question:
            await phone.tap("Fire")
            await phone.pick("At", chance.choice(list(phone.choices("At"))[:3]))
            if "Confirm" in phone.buttons:
                await phone.tap("Confirm")
                continue
            await phone.tap("Back")
        await phone.tap(phone.buttons[-1])
        if phone.panels and phone.buttons[-1].endswith("anyway"):
            await phone.tap(phone.buttons[-1])
    assert laid(server).fallen and await verified(alice)


async def test_frag_spends_steps_and_a_camper_stops_the_mover_where_he_was_seen(server, alice, bob):
    await start(alice, bob, "frag")
    ace, bolt = Phone(alice), Phone(bob)
    await set_down(bolt, "J3")
    await set_down(ace, "C3")
    await alice("referee set", who="Ace", field="points", value="12")
    await ace.open()
    await ace.tap("Move")
    await pick_square(ace, "D4")
    await ace.tap("Confirm")
    assert waiting.game(server).state.fighter("1").points == 10
    assert ace.chosen("Range") == "7 squares, as measured"
    await alice("done")
    await alice("referee set", who="Bolt", field="points", value="5")
    await bob("move", to="F3")
    await ace.open()
    assert ace.chosen("Range") == "3 squares, as measured"
    await ace.pick("Seen", "2 points")
    assert ace.chosen("Range") == "5 squares, as measured"
    await ace.tap("Shoot")
    assert [(shot.by, name(shot.end)) for shot in laid(server).turn.traces.shots] == [("1", "H3")]
    assert await verified(alice)


async def test_a_fragged_fighter_comes_back_wherever_he_is_set_down(server, alice, bob):
    await start(alice, bob, "frag")
    await alice("move", to="C3")
    await bob("move", to="J3")
    await alice("referee set", who="Bolt", field="health", value="0")
    await alice("done")
    points = waiting.game(server).state.fighter("2").points
    await bob("move", to="X18")
    assert squares(server)["2"] == "X18" and not laid(server).fallen
    assert waiting.game(server).state.fighter("2").points == points
    assert "Too far for Bolt" in (await bob("move", to="A1")).public


async def test_in_sniper_a_man_who_panics_stays_and_a_watch_is_still_secret(server, alice, bob, carol):
    await opening(carol, "sniper")
    await alice("game join")
    await bob("game join")
    await carol("game start")
    await lay(carol)
    await alice("orders", lines="move 1a C3; move 1b C9")
    await bob("orders", lines="move 2a M3; move 2b I9")
    before = await (await alice.tries("game board")).files()
    await carol("referee dice", faces="6 6")
    await bob("camp", who="2a")
    assert waiting.game(server).state.man("2a").watching
    assert await (await alice.tries("game board")).files() == before
    await carol("referee dice", faces="6 6")
    assert "1a moved for 4 points" in (await alice("move", who="1a", to="G3")).public
    await carol("referee dice", faces="1 1")
    await alice("move", who="1b", to="G9")
    assert squares(server) == {"1a": "G3", "1b": "C9", "2a": "M3", "2b": "I9"}
    assert "M3 to G3: 6 hexes" in (await bob("interrupt", who="2")).public
    phone = Phone(bob)
    await phone.open()
    await phone.tap("Later")
    await phone.pick("Who", "2b")
    await phone.tap("Move")
    await pick_square(phone, "I12")
    await carol("referee dice", faces="6 6")
    await phone.tap("Confirm")
    assert squares(server)["2b"] == "I12" and await verified(carol)


async def test_a_marker_is_flagged_on_its_token(server, solo, alice):
    await lay(alice)
    await alice("orders", lines="move 1a C3; move 2a H3")
    await alice("referee mark", who="2a", label="barricade")
    scene = scene_of(board_card(waiting.game(server), None).illustration)
    assert {token.label: [badge.meaning for badge in token.badges] for token in scene.pieces.tokens} == {
        "1a": [],
        "2a": ["barricade"],
    }


async def test_a_figure_named_after_someone_who_is_forgotten_leaves_no_trace_on_the_map(server, alice):
    zebedee = server.player("zebedee")
    await opening(alice, "frag")
    await zebedee("roster fighter", name="Zebedee", health=3, speed=2, accuracy=2)
    await alice("roster fighter", name="Ace", health=3, speed=2, accuracy=2)
    await lay(alice)
    await alice("game start")
    await alice("move", to="X17")
    await zebedee("orders", lines="move Zebedee A1; move Zebedee X18; fire Ace")
    await forget(zebedee)
    assert not traces(server, "zebedee") and await verified(alice)


async def test_in_sniper_a_square_costs_what_your_tables_say_of_clear_ground(alice, bob, carol):
    await opening(carol, "sniper", tables=("ours.csv", b"movement,cost\npoints,21\nclear,2\n"))
    await alice("game join")
    await bob("game join")
    await carol("game start")
    await lay(carol)
    await alice("orders", lines="move 1a C3; move 1b C9")
    await carol("referee dice", faces="6 6 6 6")
    assert "1a moved for 8 points" in (await alice("move", who="1a", to="G3")).public
    too_far = (await alice("move", who="1b", to="P9")).public
    assert "1b moved for 20 points" in too_far and "10 hexes" in too_far


async def test_a_square_may_be_loosely_typed_unless_it_is_an_id(server, street, alice):
    await alice("referee set", who="1a", field="position", value="9E.")
    assert squares(server)["1a"] == "E9"
    for around, square in (("12K", "K12"), ("k12.", "K12"), ("2a", "H3")):
        scene = scene_of(board_card(waiting.game(server), None, around).illustration)
        assert list(map(name, scene.interest)) == [square]
