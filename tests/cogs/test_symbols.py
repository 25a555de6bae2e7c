"""Dice that look like dice and commands that can be tapped, each with its plain form."""

import io
import re

from PIL import Image

from reports.pictures.dice import FACES, die_picture


def raw(answer):
    return answer.message.embeds[0].description


async def test_a_d6_is_drawn_and_other_dice_are_written(alice):
    assert re.search(r"#1\xa0<:die\d:\d+><:die\d:\d+>", raw(await alice("roll", dice="2d6")))
    assert re.search(r"`#2 \[\d+\]`", raw(await alice("roll", dice="d20")))


async def test_the_emojis_are_uploaded_only_once(server):
    await server.restart()
    assert sorted(emoji.name for emoji in server.env.backend.application_emojis.values()) == [f"die{n}" for n in FACES]


async def test_without_the_emojis_faces_are_numbers(server, alice):
    server.env.inject_error("GET", "/applications/*/emojis", status=403, code=50001)
    await server.restart()
    assert re.search(r"`#1 \[\d \d\]`", raw(await alice("roll", dice="2d6")))


async def test_a_hints_command_is_a_link_also_when_nothing_needed_syncing(server, alice):
    await server.restart()
    with server.env._bot_scope():
        ids = {command.name: command.id for command in await server.env.bot.tree.fetch_commands()}
    assert f"</game new:{ids['game']}>" in raw(await alice.tries("help"))
    server.env.bot.symbols.commands = {}
    assert "`/game new`" in raw(await alice.tries("help"))


def test_each_face_has_its_pips():
    for face in FACES:
        image = Image.open(io.BytesIO(die_picture(face))).convert("L")
        places = [(round(x * 128), round(y * 128)) for x in (0.26, 0.5, 0.74) for y in (0.26, 0.5, 0.74)]
        assert sum(image.getpixel(place) < 100 for place in places) == face
