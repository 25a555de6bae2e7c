"""Reading the game records that earlier releases stored."""

import re
from typing import Any

from referee.clocks.record import PauseReason

RELEASED_PAUSES = {
    "the referee paused it": PauseReason.REFEREE,
    "nobody is playing": PauseReason.ABANDONED,
    "its channel was deleted": PauseReason.CHANNEL_DELETED,
    "I lost the View Channel permission here": PauseReason.CANNOT_VIEW,
    "I lost the permission to send messages here": PauseReason.CANNOT_SEND,
    "this thread was archived, and I could not reopen it": PauseReason.THREAD_ARCHIVED,
    "this thread was locked": PauseReason.THREAD_LOCKED,
    "Discord will not let me post here": PauseReason.POSTS_REFUSED,
}
"""Format 1 stored these sentences in place of a reason. They must stay exactly as they are."""


def to_format_2(old: dict[str, Any]) -> dict[str, Any]:
    """Groups the fields by their owner, and turns two kinds of sentence into facts."""
    record = dict(old)

    def moved(*names: str) -> dict[str, Any]:
        return {name: record.pop(name) for name in names if name in record}

    record["seats"] = record.pop("chairs", [])
    record["typed_dice"] = record.pop("typed", [])
    record["clock"] = moved("pace", "deadlines", "nudges", "paused", "idle")
    record["history"] = moved("marks", "voided")
    record["interests"] = moved("self_appointed", "took_part", "looked")
    record["differences"] = _differences(record.get("differences", []))
    if paused := record["clock"].get("paused"):
        record["clock"]["paused"] = {"since": paused["since"], "reason": RELEASED_PAUSES[paused["why"]]}
    return record


def _differences(sentences: list[str]) -> dict[str, Any]:
    """Reads format 1's `fog off`, `turn_limit 8` and `your tables for panic and melee`."""
    switches: dict[str, bool | int] = {}
    tables = []
    for sentence in sentences:
        if sentence.startswith("your table"):
            tables = re.split(", | and ", sentence.partition(" for ")[2])
        else:
            name, value = sentence.split(" ", 1)
            switches[name] = int(value) if value.isdecimal() else value == "on"
    return {"switches": switches, "tables": tables}
