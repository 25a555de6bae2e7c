"""Earlier states, kept for undo."""

from storage.database import Database, Statement


def keep(trail_id: int, n: int, state: bytes) -> Statement:
    return "INSERT INTO snapshots VALUES (?, ?, ?)", (trail_id, n, state)


def forget(trail_id: int, before: int) -> Statement:
    return "DELETE FROM snapshots WHERE trail_id = ? AND n < ?", (trail_id, before)


async def before(db: Database, trail_id: int, n: int) -> bytes:
    [(state,)] = await db.read("SELECT state FROM snapshots WHERE trail_id = ? AND n = ?", trail_id, n)
    return bytes(state)
