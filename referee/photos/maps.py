"""A photo as a game's map: keeping it, laying the grid over it, and reading it back."""

import io

from PIL import Image

from referee.draft import Call, Draft
from referee.game import powers, tokens
from referee.game.carrying_out import carry_out
from referee.game.record import Game
from referee.journal.entry import Entry
from referee.photos import album
from rules.orders import Order
from rules.own_map.layout import FEWEST_SQUARES, MOST_SQUARES, read_squares
from rules.protocol import REFEREE
from storage import trails
from storage.database import Database


async def check_may_lay(db: Database, call: Call, game: Game, squares: str, scale: str | None) -> None:
    """Refuses all that can be refused before the picture is fetched."""
    powers.check_referee(game, call.by)
    tokens.read_map(game.rules, Order.of(tokens.LAY, squares=squares, scale=scale, entry=1))
    await album.check_may_add(db, call, game)


async def lay(copy: bytes, squares: str, scale: str | None, draft: Draft) -> None:
    """Keeps a picture and makes it the game's map. One that comes in the lobby is laid as the game starts."""
    game = draft.game
    await check_may_lay(draft.db, draft.call, game, squares, scale)
    columns, rows = read_squares(squares)
    order = Order.of(tokens.LAY, squares=f"{columns}x{rows or _rows_for(copy, columns)}", scale=scale, entry=draft.n)
    if game.started:
        await carry_out(draft, [order], (REFEREE,))
    else:
        game.map_to_lay = order
        draft.events.append(tokens.announced(game.rules, tokens.read_map(game.rules, order)))
    await album.add(copy, "the map", draft)


def _rows_for(copy: bytes, columns: int) -> int:
    """Gives the rows that keep a picture's shape. Only its header is read."""
    with Image.open(io.BytesIO(copy)) as picture:
        return min(MOST_SQUARES, max(FEWEST_SQUARES, round(columns * picture.height / picture.width)))


async def picture_of(db: Database, game_id: int, n: int) -> bytes | None:
    """Gives the picture that entry `n` keeps, or None if it has been deleted or altered."""
    rows = await trails.entries(db, game_id, n, n)
    photo = await album.of_entry(db, game_id, Entry(rows[0])) if rows else None
    return photo.data if photo else None
