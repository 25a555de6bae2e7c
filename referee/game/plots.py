"""Taking back a change to a secret plot, which nobody else ever learns of."""

from referee.draft import Draft
from referee.events import PlotRestored
from referee.game import teams
from referee.game.carrying_out import carry_out
from referee.game.record import EarlierPlot, Game
from rules.protocol import REFEREE
from rules.text.orders import parse_line

_MOST_KEPT = 20
"""For each seat."""


def remember(game: Game, draft: Draft) -> None:
    """Keeps each plot as it was before this command changed it, and forgets those of turns now played."""
    history, rules, before = game.history, game.rules, draft.before.state
    if rules.clear_plot is None or before is None:
        return
    history.plots = [plot for plot in history.plots if plot.round == game.state.round]
    if draft.restores_plot or before.round != game.state.round:
        return
    for seat_id in dict.fromkeys(given.seat for given in draft.given if given.is_edit and given.seat != REFEREE):
        was = teams.plotted(game, seat_id, before)
        if game.seat(seat_id).computer or was == teams.plotted(game, seat_id):
            continue
        changes = tuple(str(given.step.order) for given in draft.given if given.is_edit and given.seat == seat_id)
        history.plots.append(EarlierPlot(seat=seat_id, round=before.round, lines=tuple(map(str, was)), changes=changes))
        own = [plot for plot in history.plots if plot.seat == seat_id]
        if len(own) > _MOST_KEPT:
            history.plots.remove(own[0])


def last_change(game: Game, seat_ids: tuple[str, ...]) -> EarlierPlot | None:
    """Gives the latest change to any of these seats' plots that has not been handed in."""
    for plot in reversed(game.history.plots):
        if plot.seat in seat_ids and game.decision_of(plot.seat):
            return plot
    return None


async def restore(draft: Draft, plot: EarlierPlot) -> None:
    """Puts a plot back as it was, by ordinary orders, so that a replay needs to know nothing of it."""
    game = draft.game
    assert game.rules.clear_plot
    orders = [order for line in plot.lines for order in parse_line(line)] or [game.rules.clear_plot]
    draft.may_modify = True  # any modifier in it was the referee's
    await carry_out(draft, orders, (plot.seat,))
    game.history.plots = [other for other in game.history.plots if other is not plot]
    draft.restores_plot = True
    now = teams.plotted(game, plot.seat)
    names = {number: name for number, name in game.rules.names(game.view(plot.seat)).items() if number.isdecimal()}
    lines = tuple(str(order) for order in now if order != game.rules.clear_plot)
    audience = (game.side_of(plot.seat),)
    draft.confirmations = [PlotRestored(changes=plot.changes, lines=lines, names=names, audience=audience)]
