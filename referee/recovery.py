"""Games and campaigns whose stored form cannot be read, as after a disk fault or an edit by hand."""

from referee.campaigns.record import Campaign
from referee.draft import Before
from referee.game.record import Game
from referee.journal.trail import Head
from storage import trails
from storage.database import Database
from storage.trails import TrailKind, TrailRow


def sound_game(row: TrailRow) -> Game | None:
    """Loads a game, unless it is too damaged to play."""
    try:
        Head.model_validate_json(row.head)
        game = Game.load(row)
        for decision in Before.of(game).waiting:
            game.seat(decision.seat)
    except Exception:  # noqa: BLE001  (damage can take any form)
        return None
    return game


def readable(row: TrailRow) -> bool:
    """Says whether a trail can be loaded, with its game or campaign if it has one."""
    if row.kind is TrailKind.GAME:
        return sound_game(row) is not None
    try:
        Head.model_validate_json(row.head)
        if row.kind is TrailKind.CAMPAIGN:
            Campaign.load(row)
    except Exception:  # noqa: BLE001
        return False
    return True


async def blocking(db: Database, channel_id: int, kind: TrailKind) -> TrailRow | None:
    """Gives the channel's running game or campaign, if it is damaged."""
    row = (await trails.running(db, channel_id)).get(kind)
    return row if row and not readable(row) else None


def in_charge_of(row: TrailRow) -> str | None:
    """Gives the id of a damaged trail's referee or organiser, if that much can be read."""
    try:
        if row.kind is TrailKind.CAMPAIGN:
            return Campaign.load(row).organiser.id
        return Game.model_validate_json(row.record or "").referee.id
    except Exception:  # noqa: BLE001
        return None
