"""Hexes and facings as the board's menus name them."""

from reports.panel.screen import Choice
from rules.grids.cells import Cell
from rules.grids.hexes import FACING_WORDS
from rules.sniper.board.state import View
from rules.sniper.board.town import CLEAR, DOOR, RUBBLE, WINDOW

FACINGS = [Choice(words, facing) for facing, words in FACING_WORDS.items()]
_GROUND = {CLEAR: "clear", DOOR: "a doorway", RUBBLE: "rubble", WINDOW: "in a window"}


def ground_at(view: View, cell: Cell) -> str:
    return "the objective" if cell in view.scenario.objective_hexes else _GROUND[view.town.at[cell]]
