"""Frag, as Umpire's shared code knows it."""

from pathlib import Path

from rules.definition import GameDefinition
from rules.files.format import FileFormat
from rules.files.sheets import Sheet
from rules.forms import Form, Option
from rules.frag.board.ruleset import FragBoard
from rules.frag.campaign import FragCarryOver
from rules.frag.lesson import LESSON
from rules.frag.questions import FireQuestion
from rules.frag.tabletop.ruleset import FragTabletop
from rules.frag.tactics import TACTICS

_FIGHTER = Form(
    "fighter",
    "Frag: add a fighter. The three scores share 7 points",
    (
        Option("name", "The fighter's name", required=True),
        Option("health", "1 to 4", int, required=True),
        Option("speed", "1 to 4", int, required=True),
        Option("accuracy", "1 to 4", int, required=True),
    ),
)

_FILES = FileFormat(
    scenario_keys=("fighters",),
    claims_plain_maps=True,
    tables_key="cards",
    tables_file=Path(__file__).with_name("cards.toml"),
    table_keys={"gadgets": object, "pistol": object, "weapons": list},
    whole_tables=("pistol",),
    sheets=(
        Sheet(("name", "health", "speed", "accuracy"), ("armour",), lambda rows: {"fighters": rows}),
        Sheet(
            ("name", "damage"),
            ("copies", "rounds", "hit_dice", "range_counts", "adjacent_only", "head_shot"),
            lambda rows: {"weapons": rows},
            suffixes=dict.fromkeys(("damage", "head_shot", "hit_dice"), r"\s*d6?"),
        ),
        Sheet(
            ("name", "effect"),
            ("copies", "amount", "turns", "text"),
            lambda rows: {"gadgets": rows},
            suffixes={"turns": r"\s*turns?"},
        ),
    ),
)

FRAG = GameDefinition(
    rulesets=(FragBoard(), FragTabletop()),
    files=_FILES,
    questions=(FireQuestion,),
    roster_verbs=(_FIGHTER,),
    lesson=LESSON,
    tactics=TACTICS,
    carry_over=FragCarryOver(),
)
