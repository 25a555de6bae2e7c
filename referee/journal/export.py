"""A trail as a file that can be checked anywhere."""

from collections.abc import Sequence
from typing import Any

from referee.game.record import Stage
from referee.journal.trail import Entry
from referee.queries import Trail

FORMAT = 1


def export(trail: Trail, entries: Sequence[Entry]) -> dict[str, Any]:
    """Until its game is over it holds only what everyone may see. A secret `/roll` stays its roller's for good."""
    game, head = trail.game, trail.head
    over = game is not None and game.stage is Stage.OVER
    return {
        "format": FORMAT,
        "game": game.game if game else None,
        "mode": game.mode if game else None,
        "commitment": head.commitment,
        "sealed_commitment": head.sealed_commitment,
        "sealed_key": head.sealed_key if over else None,
        "entries": [{**entry.body, "hash": entry.row.hash} for entry in entries],
        "secrets": {str(e.n): e.secret for e in entries if "withheld" not in e.secret} if over else {},
    }
