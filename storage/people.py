"""What is kept about a person across games."""

from storage.database import Database


async def preferences(db: Database, user_id: str) -> str | None:
    rows = await db.read("SELECT preferences FROM people WHERE user_id = ?", user_id)
    return str(rows[0][0]) if rows else None


async def save(db: Database, user_id: str, preferences: str) -> None:
    await db.write(("INSERT OR REPLACE INTO people VALUES (?, ?)", (user_id, preferences)))
