"""Fetching the uploaded picture that a card's board is drawn on."""

from dataclasses import replace

from referee.photos import maps
from reports.card import Board, CampaignMap, Card, Small
from storage.database import Database

_GONE = "The map's picture has been deleted, so its grid is bare. The referee can send it again."


async def with_picture(db: Database, board: Board | CampaignMap | None) -> Board | CampaignMap | None:
    """Gives a board with its picture, if it is drawn on one."""
    scene = board.scene if isinstance(board, Board) else None
    if not isinstance(board, Board) or scene is None or scene.backdrop is None or scene.backdrop.is_fetched:
        return board
    picture = await maps.picture_of(db, scene.backdrop.game_id, scene.backdrop.entry)
    return replace(board, scene=replace(scene, backdrop=replace(scene.backdrop, picture=picture, is_fetched=True)))


async def illustrated(db: Database, card: Card) -> Card:
    """Gives a card whose board has its picture, or else says that it is gone."""
    board = await with_picture(db, card.illustration)
    if board is card.illustration:
        return card
    assert isinstance(board, Board) and board.scene and board.scene.backdrop
    lines = card.lines if board.scene.backdrop.picture else [*card.lines, Small(_GONE)]
    return replace(card, illustration=board, lines=lines)
