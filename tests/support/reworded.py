"""Umpire with every sentence in its rules and reports changed, as some later release might have it.

`python -m tests.support.reworded FILE…` replays exports, and games from `random_games.py`, under that wording.
Each phrase is put in the other case. Typed words still match, since those are read in any case, but a sentence that is
stored as a fact no longer equals the one on record.
"""

import ast
import importlib.machinery
import json
import re
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]

VOCABULARY = {
    "last man standing",
    # Frag: typed words, the purposes of rolls, and the spellings in rules/frag/released.py.
    "dropped weapon",
    "weapon card",
    "gadget card",
    "ask at the table",
    "end his turn",
    "go on",
    "let him go",
    "never ask",
    "shoot at ",
    "standing order",
    "walk on",
    # Sniper!: its deeds, a field of `/referee set`, and what `rules/sniper/released.py` holds.
    *("FB tool", "draw pistol", "main weapon", "pick up", "drop weapon", "stand up", "turn limit"),
    *("fixed bayonet", "half done", "opportunity fire"),
    *("machine pistol", "automatic rifle", "machine gun", "rocket launcher"),
}
"""Phrases that players type or files hold. They are promised, so no release may reword them."""

VOCABULARY |= {"an exit", "the enemy", ", still facing ", "weapons "}  # as Sidney Street's first release stored them
# A playsheet's words, outside the modules below.
VOCABULARY |= {"roll again", "each casualty", "odds of ", " if ", "fewer losses", "target "}

GRAMMAR = {
    "rules.lookup",
    *(f"rules.playsheet.{name}" for name in ("written", "phrases", "effects", "sheet", "parties")),
}


class Reword(ast.NodeTransformer):
    def visit_Constant(self, node):
        is_phrase = isinstance(node.value, str) and re.search(r"[a-z] | [a-z]", node.value)
        if is_phrase and node.value not in VOCABULARY and "\\" not in node.value:  # a backslash marks a pattern
            node.value = node.value.swapcase()
        return node


def reword_on_import():
    def get_code(loader, name):
        if name in GRAMMAR or not name.startswith(("rules.", "reports.")):
            return original(loader, name)
        return compile(Reword().visit(ast.parse(loader.get_data(loader.path))), loader.path, "exec")

    original = importlib.machinery.SourceFileLoader.get_code
    importlib.machinery.SourceFileLoader.get_code = get_code


def replay(path):
    """Gives how the game was won, in this Umpire's words."""
    from referee.journal import replay, verify  # noqa: PLC0415
    from rules.registry import RULESETS  # noqa: PLC0415

    record = verify.read_export(path.read_bytes())
    if "commitment" in record:
        assert verify.verify(record).not_replayed is None
    entries = [(body, record["secrets"].get(str(body["n"]), {})) for body in record["entries"]]
    *_, last = replay.frames(RULESETS[record["game"], record["mode"]], entries)
    return last.state.result.way


if __name__ == "__main__":
    reword_on_import()
    print(json.dumps([replay(Path(name)) for name in sys.argv[1:]]))
