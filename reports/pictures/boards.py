"""A card's board or map as a picture or as text, which is a job for a worker, and whether a board has changed."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from referee.game.record import Game
from reports.card import Board, CampaignMap, File, Grid
from reports.pictures.campaign.picture import map_picture
from reports.pictures.campaign.text import map_alt_text, map_text
from reports.pictures.renderer import picture, png
from reports.pictures.scene import WHOLE_MAP, Badge, Focus, Scene
from reports.pictures.text import alt_text, text_board
from reports.registry import PRESENTATIONS
from rules.grids.cells import respelt
from rules.refusal import Misread
from rules.rulings import Marker
from rules.text.english import shortened
from rules.text.likeness import unstopped

_LONGEST_ALT = 1024
_LONGEST_KEY = 30


def scene_of(board: Board) -> Scene | None:
    """Gives a board's scene, if its game has pictures."""
    scenery, focus = PRESENTATIONS[board.game].scenery, board.focus
    if unstopped(focus.around or "").casefold() == WHOLE_MAP:
        focus = replace(focus, around=None, whole=True)
    scene = board.scene or (_as_meant(partial(scenery.scene, board.view), focus) if scenery else None)
    if scene is None:
        return None
    scene = _with_markers(scene, board.view.markers)
    if focus.overlays is not None:
        scene = replace(scene, overlays=focus.overlays, interest=focus.interest)
        if focus.overlays.reach:  # the last turn's paths would be taken for the move being chosen
            scene = replace(scene, pieces=replace(scene.pieces, trails=(), shots=()))
    return replace(scene, whole=scene.whole or focus.whole, small=focus.small)


def _as_meant(scene: Callable[[Focus], Scene], focus: Focus) -> Scene:
    """Makes a scene. What it is around is read as a loosely typed square only if nothing has that name or id."""
    try:
        return scene(focus)
    except Misread:
        if square := respelt(focus.around or ""):
            with suppress(Misread):
                return scene(replace(focus, around=square))
        raise


def _with_markers(scene: Scene, markers: Sequence[Marker]) -> Scene:
    """Flags each token that has a referee's marker. The key then names the markers."""
    if not markers:
        return scene
    tokens = []
    for token in scene.pieces.tokens:
        labels = dict.fromkeys(marker.label for marker in markers if token.label in marker.who)
        flag = (Badge("marker", shortened(", ".join(labels), _LONGEST_KEY)),)
        tokens.append(replace(token, badges=(*flag, *token.badges)) if labels else token)
    return replace(scene, pieces=replace(scene.pieces, tokens=tuple(tokens)))


def as_picture(board: Board | CampaignMap) -> File | None:
    if isinstance(board, CampaignMap):
        drawn = map_picture(board, PRESENTATIONS[board.plan.game].map_style)
        return File("map.png", png(drawn), shortened(map_alt_text(board), _LONGEST_ALT))
    scene = scene_of(board)
    return File("board.png", png(picture(scene)), alt_text(scene)[:_LONGEST_ALT]) if scene else None


def as_text(board: Board | CampaignMap) -> Grid | None:
    if isinstance(board, CampaignMap):
        return map_text(board, PRESENTATIONS[board.plan.game].map_style)
    scene = scene_of(board)
    return text_board(scene) if scene else None


def shown(game: Game) -> object:
    """Gives what the public picture has on it, as a value. When that changes, the terminal prints it again."""
    scenery = PRESENTATIONS[game.game].scenery
    if scenery and game.started and game.rules.has_board:
        return scenery.pieces(game.view(None)).news, game.result
    return game.rules.layout(game.view(None)) if game.started and game.rules.has_board else None
