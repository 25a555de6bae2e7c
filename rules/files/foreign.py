"""Other programs' files, which Umpire does not read, and what to do instead."""

import re
from pathlib import PurePath
from typing import NamedTuple

from rules.files.problems import download
from rules.refusal import Refusal
from rules.text.spans import InDiscord, TextSpan

_DRAW_IT = (
    "Draw it as rows of characters under map in a .toml scenario, where a [legend] can name characters of your own. ",
    download("frag foundry"),
    " gives one to start from. Or keep your own map, and play with ",
    InDiscord("mode:tabletop", "--mode tabletop"),
    ".",
)
_LIST_THEM = (
    "List the units in a spreadsheet, one to a row. ",
    download("sidney units"),
    " gives a template.",
    InDiscord(" In a lobby you can also type them into the box of /roster force."),
)


class _Program(NamedTuple):
    suffixes: tuple[str, ...]
    signs: str
    """A pattern that its files hold, whatever they are called."""
    advice: tuple[TextSpan, ...]


_PROGRAMS = (
    _Program(
        (".tmx", ".tmj", ".tsx", ".tsj", ".tiled-project"),
        r'\btiledversion\b|"tilewidth"|\btilewidth="|\A(?:-?\d++(?:,-?\d++){3,}+,?\n){4,}+\Z',
        ("That is a Tiled map or tileset, whose tiles do not tell me what is a wall. ", *_DRAW_IT),
    ),
    _Program(
        (".dd2vtt", ".df2vtt", ".uvtt"),
        r'"pixels_per_grid"|"line_of_sight"',
        ("That is a Universal VTT map. Its walls are lines on a picture, and mine fill whole squares. ", *_DRAW_IT),
    ),
    _Program(
        (".ros", ".rosz", ".cat", ".catz", ".gst", ".gstz", ".bsr", ".bsi"),
        r"(?i:battlescribe)",
        ("That is a BattleScribe file, whose profiles are for other games. ", *_LIST_THEM),
    ),
)
_MARKUP = (
    "That is JSON or XML, which I do not read. If it is a map, such as Tiled's or a Universal VTT one: ",
    *_DRAW_IT,
    " If it is a roster, such as BattleScribe's: ",
    *_LIST_THEM,
)


def check_name(filename: str) -> None:
    """Refuses a file whose name says that it is another program's."""
    suffix = PurePath(filename).suffix.lower()
    for program in _PROGRAMS:
        if suffix in program.suffixes:
            raise Refusal(*program.advice)


def check_unread(filename: str) -> None:
    """Refuses, by its name alone, another program's file that is too large to look into."""
    check_name(filename)
    if PurePath(filename).suffix.lower() in (".json", ".xml"):
        raise Refusal(*_MARKUP)


def check_text(text: str) -> None:
    """Refuses text that another program wrote."""
    for program in _PROGRAMS:
        if re.search(program.signs, text):
            raise Refusal(*program.advice)
    if re.match(r'\s*(?:<[?!\w]|(?:\[\s*)?\{\s*")', text):
        raise Refusal(*_MARKUP)
