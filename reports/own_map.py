"""The board that a game shows: its own, or the players' uploaded map as a scene."""

from dataclasses import replace

from referee.game import tokens
from referee.game.record import Game
from reports.card import Board
from reports.pictures.scene import (
    LOOKS,
    WHOLE_MAP,
    Backdrop,
    Fallen,
    Focus,
    Look,
    Overlays,
    Pieces,
    Scene,
    Side,
    Terrain,
    Tile,
    Token,
    outcome,
    traced,
)
from reports.registry import PRESENTATIONS
from rules.grids.cells import CELL, respelt
from rules.own_map.layout import OwnMap
from rules.protocol import Position
from rules.refusal import Misread, Refusal
from rules.text.english import sentence, shortened
from rules.text.likeness import unstopped

_LONGEST_NAME = 14


def has_a_picture(game: Game) -> bool:
    """Says whether a game under way has a board or a map to show."""
    return game.started and (game.rules.has_board or game.state.own_map is not None)


def board_of(game: Game, view: Position, focus: Focus | None = None) -> Board | None:
    """Gives what a card is to show of a view, if the game has anything to show."""
    focus = focus or Focus()
    if game.rules.has_board:
        return Board(game.game, view, focus)
    return Board(game.game, view, focus, _scene(game, view, view.own_map, focus)) if view.own_map else None


def preview(game: Game) -> Board | None:
    """Gives the bare map that a game in its lobby is to be played on, if it has one."""
    if game.map_to_lay is None:
        return None
    laid = tokens.read_map(game.rules, game.map_to_lay)
    goal = f"A square is {game.rules.surveyor.unit.of(laid.scale)}"
    scene = Scene(_terrain(laid), "The map", goal, (), Pieces(), backdrop=Backdrop(game.id, laid.entry))
    return Board(game.game, Position(), scene=scene)


def look_of(game: Game, view: Position, side: str) -> Look:
    own = PRESENTATIONS[game.game].look
    return own(view, side) if own else LOOKS[game.side_ids.index(side) % len(LOOKS)]


def _terrain(laid: OwnMap) -> Terrain:
    return Terrain("town", (Tile.OPEN * laid.columns,) * laid.rows)


def _scene(game: Game, view: Position, laid: OwnMap, focus: Focus) -> Scene:
    presentation = PRESENTATIONS[game.game]
    headline = f"{sentence(presentation.turn_word)} {view.round}"
    if presentation.summary:
        headline = presentation.summary.headline(view, focus.seat)
    turn, _, goal = headline.partition(" · ")
    goal = outcome(view.result, lambda side: game.seat(side).name) or goal
    sides = tuple(_side(game, view, side, focus.seat) for side in game.side_ids)
    scene = Scene(_terrain(laid), turn, goal, sides, _pieces(game, view, laid), backdrop=Backdrop(game.id, laid.entry))
    if focus.around and unstopped(focus.around).casefold() != WHOLE_MAP:
        return _zoomed(game, view, laid, scene, focus.around)
    # Whoever has figures to set down wants to see all the map, unless there is action to crop to.
    has_action = focus.interest or scene.pieces.trails or scene.pieces.shots
    is_setting_up = any(tokens.to_set_down(game.rules, game.state, side) for side in game.side_ids)
    return replace(scene, whole=is_setting_up and not has_action)


def _side(game: Game, view: Position, side: str, viewer: str | None) -> Side:
    in_play = game.rules.figures_in_play(game.state, side)
    is_one_figure = not game.units_on(side)
    score = f"{len(in_play)} left"
    if is_one_figure:
        score = "in play" if in_play else "down"
    if waiting := tokens.to_set_down(game.rules, game.state, side):
        score = "to set down" if is_one_figure else f"{len(waiting)} to set down"
    return Side(
        game.seat(side).name,
        look_of(game, view, side),
        score,
        label=side if is_one_figure else "",
        is_viewer=side == viewer,
        to_act=any(game.side_of(decision.seat) == side for decision in game.pending),
    )


def _pieces(game: Game, view: Position, laid: OwnMap) -> Pieces:
    looks = {side: look_of(game, view, side) for side in game.side_ids}
    seats = {seat.id: seat.name for seat in game.sides}  # a side of one figure has that figure's id
    names = seats | dict(PRESENTATIONS[game.game].own_names(view))
    standing = tuple(
        Token(figure, spot.cell, looks[spot.side], shortened(names.get(figure, ""), _LONGEST_NAME))
        for figure, spot in laid.standing.items()
    )
    fallen = tuple(
        Fallen(seats.get(figure, figure), spot.cell, looks[spot.side], figure in laid.turn.fell)
        for figure, spot in laid.fallen.items()
    )
    movers = {leg.who: looks[leg.seat] for leg in laid.turn.traces.legs}
    trails, shots = traced(laid.turn.traces, movers.__getitem__)
    return Pieces(standing, fallen, trails=trails, shots=shots)


def _zoomed(game: Game, view: Position, laid: OwnMap, scene: Scene, around: str) -> Scene:
    if CELL.fullmatch(around.strip()):
        return replace(scene, interest=(laid.square(around),))
    try:
        named, called = game.rules.figures_called(view, around)
    except Misread:
        if not respelt(around):  # a figure's id comes first, so 3e is that man if there is one
            raise
        return replace(scene, interest=(laid.square(around),))
    shown = tuple(figure for figure in named if figure in laid.standing)
    if not shown:
        raise Refusal(f"{called} has no square on the map.")
    return replace(scene, interest=tuple(map(laid.cell_of, shown)), overlays=Overlays(selected=shown))
