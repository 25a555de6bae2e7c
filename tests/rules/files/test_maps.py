"""A map's indents, and characters of its own."""

import re
import tomllib

import pytest

from referee.scenarios import uploads
from storage import uploads as stored
from tests.support import waiting
from tests.support.files import refusal, scenario

INDENTED_ROWS = "format = 1\ngame = \"frag\"\nname = \"V\"\nmap = '''\n#####\n#1.2#\n ##.##\n #3.4#\n #####\n'''\n"
SCENARIOS = ["frag foundry", "sidney raid", "sniper patrol"]


def redrawn(name, draw, legend=""):
    """Gives a built-in scenario with its map drawn otherwise, and the rows that it had."""
    text = uploads.built_in()[name].read_text()
    drawing = tomllib.loads(text)["map"]
    return f'game = "{name.split()[0]}"\n{legend}\n' + text.replace(drawing, draw(drawing)), drawing.split()


def indented(indent_of):
    return lambda drawing: "".join(" " * indent_of(y) + row + "\n" for y, row in enumerate(drawing.split()))


async def test_uneven_rows_are_refused_with_a_way_to_keep_them_in_place(alice):
    said = await alice.refused("files upload", file=("v.toml", INDENTED_ROWS.encode()))
    assert "Line 4, map: row 1 is indented by 0 spaces and row 3 by 1." in said
    mended = INDENTED_ROWS + re.search("legend = .*", said)[0]
    assert scenario(mended).map.split() == ["######", "#1.2##", "###.##", "##3.4#", "######"]
    assert "no problems" in await alice.asks("files upload", file=("v.toml", mended.encode()))


async def test_such_a_map_that_a_server_already_keeps_opens_as_it_did(server, alice):
    await alice.asks("files upload", file=("v.toml", INDENTED_ROWS.replace("\n ", "\n").encode()))
    db = server.env.bot.play.db
    [(guild_id,)] = await db.read("SELECT guild_id FROM uploads")
    [upload] = await stored.of_guild(db, guild_id)
    await stored.keep(db, guild_id, upload, INDENTED_ROWS.encode())
    await alice("game new", game="frag", scenario="V")
    assert waiting.game(server).scenario.map == tomllib.loads(INDENTED_ROWS)["map"]


@pytest.mark.parametrize("name", SCENARIOS)
def test_in_every_game_rows_must_line_up(name):
    text, rows = redrawn(name, indented(lambda y: 4))
    assert scenario(text).map.split() == rows
    assert "row 3 is indented by 5 spaces and row 1 by 4" in refusal(redrawn(name, indented(lambda y: 4 + (y == 2)))[0])


def test_only_hexes_may_be_drawn_staggered_and_only_as_they_lie():
    text, rows = redrawn("sniper patrol", indented(lambda y: y % 2))
    assert scenario(text).map.split() == rows
    assert "indented" in refusal(redrawn("sniper patrol", indented(lambda y: 1 - y % 2))[0])
    assert "indented" in refusal(redrawn("frag foundry", indented(lambda y: y % 2))[0])


def test_the_first_row_may_follow_the_opening_quotes():
    assert scenario("map = '''1.2\n         3.4'''").map.split() == ["1.2", "3.4"]


@pytest.mark.parametrize("name", SCENARIOS)
@pytest.mark.parametrize(
    ("own", "legend"),
    [
        ({"#": "█", ".": "·"}, '"█" = "wall", "·" = "Floor"'),
        ({"#": ".", ".": "#"}, '"." = "#", "#" = "."'),
        ({"#": "X", ".": "⬜\ufe0f"}, 'wall = "xy", floor = "⬜"'),
    ],
    ids=["blocks", "swapped", "by word"],
)
def test_a_map_may_have_its_own_characters(name, own, legend):
    text, rows = redrawn(name, lambda drawing: drawing.translate(str.maketrans(own)), f"legend = {{ {legend} }}")
    assert scenario(text).map.split() == rows


def test_blanks_count_from_the_closing_quotes():
    text = "legend = { ' ' = 'floor', W = 'wall' }\nmap = '''\n   1w\n\n   W2\n  '''"
    assert scenario(text).map.split() == [".1#", "...", ".#2"]


@pytest.mark.parametrize(
    ("more", "problem"),
    [
        ("", 'say what each is: legend = { "X" = "wall" }'),
        ('[legend]\nX = "wal"', "Line 3, legend X: “wal” is nothing on this game's maps. Did you mean wall?"),
        ('[legend]\nXX = "wall"', "one character"),
        ('[legend]\nX = "wall"\nacid = "X"', "“X” is given two meanings"),
        ('legend = "X"', "must be a table"),
    ],
)
def test_a_faulty_legend_is_named(more, problem):
    assert problem in refusal(f'map = ["1.2", ".X."]\n{more}')
