"""The spellings that the first release stored. Saved games and journals hold them for good, so none may change."""

from enum import StrEnum
from typing import Any, Self

_GOALS = {"an exit": "off", "the enemy": "enemy"}


class StoredCode(StrEnum):
    """A code that the first release stored with spaces for its underscores: `came on` for `came_on`."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        if isinstance(value, str) and " " in value:
            return cls(_with_underscores(value))
        return None


def _with_underscores(spelling: str) -> str:
    return spelling.replace(" ", "_")


def upgrade_question(state: dict[str, Any]) -> dict[str, Any]:
    """Respells the kind of a tabletop state's open question as a code: `free shots` becomes `free_shots`."""
    question = state.get("question")
    if not question:
        return state
    return {**state, "question": {**question, "kind": _with_underscores(question["kind"])}}


def upgrade_cover(state: dict[str, Any]) -> dict[str, Any]:
    """Gives each figure on a tabletop the cover that was stored for his unit."""
    by_unit = state.get("cover", {})
    cover: dict[str, str] = {}
    for unit in state["units"]:
        if unit["id"] in by_unit:
            cover |= {figure["id"]: by_unit[unit["id"]] for figure in unit["figures"]}
    return {**state, "cover": cover}


def goal_code(goal: str) -> str:
    """Gives the code for a march's goal if it was stored as a phrase, and any other goal as it is."""
    return _GOALS.get(goal, goal)


def corrected_position(square: str, facing: str) -> str:
    """Spells the value of a corrected position. A replay compares it with the one on record."""
    return f"{square}, still facing {facing}"
