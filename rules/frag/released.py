"""Reading what release 0.1 stored, which spelt some codes in English. These spellings can never change."""

from typing import Any

Json = dict[str, Any]

_CODES = {
    "ask at the table": "ask_at_table",
    "end his turn": "end_turn",
    "go on": "go_on",
    "let him go": "let_go",
    "never ask": "never_ask",
    "standing order": "follow_order",
    "walk on": "walk_on",
}
_SHOOT_AT = "shoot at "
"""A camper's held-up shot was spelt as this, followed by the mover's name."""


def code(stored: object) -> object:
    """Gives the code for a released spelling, and anything else as it is."""
    if isinstance(stored, str):
        return _CODES.get(stored, stored)
    return stored


def upgrade_held_up(event: Json) -> Json:
    """Splits a released `HeldUp` that names its target into a code and a name."""
    about_to = event.get("about_to")
    if isinstance(about_to, str) and about_to.startswith(_SHOOT_AT):
        return {**event, "about_to": "shoot", "target": about_to.removeprefix(_SHOOT_AT)}
    return event


def upgrade_board(state: Json) -> Json:
    """Turns a board state of format 1 into format 2."""
    moods = state.get("moods", {})
    return {
        **state,
        "intent": _with_code(state.get("intent"), "kind"),
        "opening": _with_code(state.get("opening"), "moment"),
        "moods": {camper: code(mood) for camper, mood in moods.items()},
    }


def upgrade_tabletop(state: Json) -> Json:
    """Turns a tabletop state of format 1 into format 2."""
    interruption = state.get("interruption")
    if interruption is None:
        return state
    held_up = _with_code(interruption.get("held_up"), "kind")
    return {**state, "interruption": {**interruption, "held_up": held_up}}


def _with_code(part: Json | None, field: str) -> Json | None:
    if part is None:
        return None
    return {**part, field: code(part[field])}


def upgrade_traces(state: Json) -> Json:
    """Turns a board state of format 2 into format 3. Its shots are dropped, since it did not say which of them hit."""
    kept = {field: value for field, value in state.items() if field not in ("trace", "tracer", "shots")}
    who, cells = state.get("tracer"), state.get("trace")
    return {**kept, "traces": {"legs": [{"seat": who, "who": who, "cells": cells}] if who and cells else []}}
