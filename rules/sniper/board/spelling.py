"""Plots as order lines, for the confirmation, the panel and the box of `/orders` alike."""

from collections.abc import Iterator, Mapping

from rules.grids.cells import name
from rules.orders import Order
from rules.sniper.board.state import NO_ORDER, Placing, Plot


def orders_for(plots: Mapping[str, Plot]) -> Iterator[Order]:
    """Gives the orders that would make the same plots again."""
    for who, plot in plots.items():
        if plot.drops and plot.deed:
            yield Order.of("do", who=who, what="drop")
        if plot.stands:
            yield Order.of("do", who=who, what="stand")
        if plot.mission in ("move", "melee") and (plot.waypoints or plot.face):
            yield Order.of("move", who=who, to=" ".join(map(name, plot.waypoints)), face=plot.face)
        if plot.mission in ("fire", "melee"):
            stated = {"modifier": f"{plot.ruling.amount:+}", "why": plot.ruling.why} if plot.ruling else {}
            yield Order.of(plot.mission, who=who, target=plot.target, **stated)
        elif plot.mission == "watch":
            yield Order.of("camp", who=who, face=plot.face, range=plot.limit)
        elif plot.deed:
            yield Order.of("do", who=who, what=f"{plot.deed} {plot.weapon or ''}")
        if plot.drops and not plot.deed:
            yield Order.of("do", who=who, what="drop")
        if plot.lies_down:
            yield Order.of("do", who=who, what="prone")


def orders_to_place(placed: Mapping[str, Placing]) -> Iterator[Order]:
    """Gives the orders that would make the same set-up again."""
    for who, placing in placed.items():
        yield Order.of("move", who=who, to=name(placing.at), face=placing.facing)


def free_deeds_lost(old: Mapping[str, Plot], new: Mapping[str, Plot]) -> dict[str, Plot]:
    """Gives, as plots, the drops and lyings down that some new plots do away with."""
    lost = {}
    for who, plot in new.items():
        was = old.get(who, NO_ORDER)
        lost[who] = Plot(drops=was.drops and not plot.drops, lies_down=was.lies_down and not plot.lies_down)
    return lost
