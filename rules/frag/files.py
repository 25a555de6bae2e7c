"""Frag's files and spreadsheets."""

from pathlib import Path

from rules.files.format import FileFormat
from rules.files.sheets import HOW_MANY, Sheet
from rules.frag.board import level

_TEMPLATES = Path(__file__).with_name("templates")
_CARD = ("card", "card name", "item", "title")
_COPIES = ("copy", "in deck", *HOW_MANY)

FILES = FileFormat(
    scenario_keys=("fighters",),
    claims_plain_maps=True,
    map_marks={
        "wall": level.WALL,
        "floor": level.FLOOR,
        "door": level.DOOR,
        "window": level.WINDOW,
        "acid": level.ACID,
        **{deck: mark for mark, deck in level.DECKS.items()},
        **{
            f"door {point}": mark
            for mark, way in level.ONE_WAY.items()
            for point in level.DIRECTIONS
            if level.DIRECTIONS[point] == way
        },
        **{f"respawn {mark}": mark for mark in level.RESPAWNS},
        **{f"teleporter {mark}": mark for mark in level.TELEPORTERS},
    },
    tables_key="cards",
    tables_file=Path(__file__).with_name("cards.toml"),
    table_keys={"gadgets": object, "pistol": object, "weapons": list},
    whole_tables=("pistol",),
    sheets=(
        Sheet(
            ("name", "health", "speed", "accuracy"),
            ("armour",),
            lambda rows: {"fighters": rows},
            _TEMPLATES / "fighters.csv",
            synonyms={
                "name": ("fighter", "fighter name", "character", "player"),
                "health": ("hp", "hit points", "life"),
                "speed": ("spd", "move", "movement"),
                "accuracy": ("acc", "aim"),
            },
        ),
        Sheet(
            ("name", "damage"),
            ("copies", "rounds", "hit_dice", "range_counts", "adjacent_only", "head_shot"),
            lambda rows: {"weapons": rows},
            _TEMPLATES / "weapons.csv",
            synonyms={
                "name": ("weapon", "weapon name", "gun", *_CARD),
                "damage": ("dmg", "dam", "damage dice"),
                "copies": _COPIES,
                "rounds": ("ammo", "ammunition", "shots"),
                "adjacent_only": ("melee", "melee only", "adjacent"),
            },
            suffixes=dict.fromkeys(("damage", "head_shot", "hit_dice"), r"\s*d6?"),
        ),
        Sheet(
            ("name", "effect"),
            ("copies", "amount", "turns", "text"),
            lambda rows: {"gadgets": rows},
            _TEMPLATES / "gadgets.csv",
            synonyms={
                "name": ("gadget", "gadget name", *_CARD),
                "copies": _COPIES,
                "amount": ("bonus", "modifier"),
                "turns": ("duration", "lasts"),
                "text": ("card text", "rules text"),
            },
            suffixes={"turns": r"\s*turns?"},
        ),
    ),
)
