"""The page on which figures are set down on an uploaded map. It is the same in every game."""

from referee.game import tokens
from referee.game.record import Game
from reports.card import Strong
from reports.panel.own_map import choose_square
from reports.panel.picks import MENU_LENGTH
from reports.panel.screen import NEXT, Choice, Screen
from reports.pictures.scene import Focus, Overlays, Plan, Token
from rules.grids.cells import name
from rules.orders import Order
from rules.own_map import measuring
from rules.own_map.gathering import gather
from rules.text.names import unit_of

PAGE = "down"


def waiting(game: Game, seat_id: str) -> list[str]:
    """Gives the figures that a seat could set down now."""
    if not game.started or game.state.own_map is None or game.result or game.finished_decision(seat_id):
        return []
    mates_figures = game.mates_figures(seat_id)
    figures = tokens.to_set_down(game.rules, game.state, game.side_of(seat_id))
    return [figure for figure in figures if figure not in mates_figures]


def is_wanted(screen: Screen) -> bool:
    """Says whether to show the page. It comes up by itself, unless a question needs answering first."""
    is_asked = screen.decision is not None and screen.decision.is_question
    return screen.picks.page == PAGE or (screen.picks.page == NEXT and not is_asked)


def fill(screen: Screen, figures: list[str]) -> None:
    rules, view = screen.rules, screen.view
    screen.picks = screen.picks.but(page=PAGE)
    units = [[figure for figure in figures if unit_of(figure) == unit] for unit in dict.fromkeys(map(unit_of, figures))]
    groups = {measuring.spelt(group): group for group in (*units, *([figure] for figure in figures))}
    choices = [Choice(measuring.called(rules, view, groups[typed]), typed) for typed in list(groups)[:MENU_LENGTH]]
    who = screen.menu("what", "Set down", choices, choices[0].value)
    assert who
    goal, column = choose_square(screen, {})
    stops = gather(view.own_map, groups[who], goal) if goal else {}
    plans = tuple(Plan(Token(figure, cell, screen.look), (cell, cell)) for figure, cell in stops.items())
    screen.focus = Focus(overlays=Overlays(arc=column, plans=plans), interest=tuple(stops.values()), whole=not stops)
    screen.lines.append((Strong("Set your figures down"), ": pick a square. It uses up no move."))
    screen.back("Later")
    screen.confirm(Order.of("move", who=who, to=name(goal)) if goal else None)
