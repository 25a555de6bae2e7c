"""Drawing and encoding a board, beside merely saving the finished picture as an RGB PNG."""

import io
import multiprocessing
import time
from functools import partial

from PIL import Image

from benchmarks.timing import Row, best_of
from reports.card import Board
from reports.pictures import boards, renderer
from tests.support.midgame import mid_game

GAMES = (("frag", "foundry", None), ("sidney", "siege", None), ("sniper", "patrol", "red"))
DECISIONS = 10


def _saved_as_rgb(image: Image.Image) -> None:
    image.save(io.BytesIO(), "PNG")


def _seconds_to_draw(board: Board) -> float:
    start = time.perf_counter()
    boards.as_picture(board)
    return time.perf_counter() - start


def rows() -> list[Row]:
    found = []
    for game, scenario, viewer in GAMES:
        rules, state = mid_game(game, scenario, DECISIONS)
        board = Board(game, rules.view(state, viewer))
        scene, file = boards.scene_of(board), boards.as_picture(board)
        assert scene and file
        drawing, saving = best_of(
            20, partial(boards.as_picture, board), partial(_saved_as_rgb, renderer.picture(scene))
        )
        with multiprocessing.get_context("spawn").Pool(1) as fresh:
            first = fresh.apply(_seconds_to_draw, (board,))
        found += [
            Row(
                f"{scenario}: drawn and encoded in {1000 * drawing:.0f} ms, against saving as RGB",
                drawing / saving,
                at_most=1,
            ),
            Row(f"{scenario}: its size", len(file.data) / 1000, at_most=200, unit=" KB"),
            Row(f"{scenario}: its first picture in a new process", first, unit=" s"),
        ]
    return found
