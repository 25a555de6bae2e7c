"""A trail as a file that can be checked anywhere."""

from collections.abc import Sequence

from referee.game.record import Stage
from referee.journal import removals
from referee.journal.entry import Entry, Json
from referee.queries import Trail

FORMAT = 1


def export(trail: Trail, entries: Sequence[Entry]) -> Json:
    """Gives the whole record. Until its game is over, that is only what everyone may see."""
    game, head = trail.game, trail.head
    over = game is not None and game.stage is Stage.OVER
    # A secret `/roll` stays its roller's for good.
    revealed = [entry for entry in entries if not entry.is_secret_roll] if over else []
    whole: Json = {
        "format": FORMAT,
        "game": game.game if game else None,
        "mode": game.mode if game else None,
        "commitment": head.commitment,
        "sealed_commitment": head.sealed_commitment,
        "sealed_key": head.sealed_key if over else None,
        "entries": [{**entry.body, "hash": entry.row.hash} for entry in entries],
        "secrets": {str(entry.n): entry.secret for entry in revealed},
    }
    if redacted := removals.digests_in(entry.body for entry in entries):
        whole["redacted"] = {"entries": sorted(redacted), "notice": removals.NOTICE}
    return whole
