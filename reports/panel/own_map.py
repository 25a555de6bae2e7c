"""The parts of a tabletop panel that use an uploaded map. With no map, each leaves the panel as it would be."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any, TypeVar

from reports.card import Small
from reports.panel.screen import Choice, Screen
from reports.pictures.scene import Overlays, Plan, Token
from rules.grids.cells import Cell, name
from rules.orders import Order
from rules.own_map import measuring
from rules.own_map.layout import OwnMap
from rules.refusal import Refusal
from rules.text.names import letters

Length = TypeVar("Length", int, Decimal)

_MOST_BANDS = 24
"""With the measured range, they fill one menu."""


def choose_square(screen: Screen, about: dict[Cell, str]) -> tuple[Cell | None, frozenset[Cell]]:
    """Adds the menus of columns and rows. Gives the square that is picked, and until then the picked column's."""
    laid: OwnMap = screen.view.own_map
    columns = [Choice(letters(x).upper(), x) for x in range(laid.columns)]
    column = screen.menu("column", "Column", columns, clears=["cell"])
    cells = [] if column is None else [(column, y) for y in range(laid.rows)]
    row = screen.menu("cell", "Row", [Choice(name(cell), cell[1], about.get(cell, "")) for cell in cells])
    if column is None or row is None:
        return None, frozenset(cells)
    return (column, row), frozenset()


def to_a_square(screen: Screen, order: Order, figures: Sequence[str]) -> Order | None:
    """Has the player pick where a move ends, and gives the move with that square, or None until there is one.

    Its menus go above those that the page has so far. A move that names a `to` of the game's own needs no square.
    """
    laid: OwnMap | None = screen.view.own_map
    if laid is None:
        return order
    surveyor, view = screen.rules.surveyor, screen.view
    able = [figure for figure in figures if surveyor.allowance(view, figure) != 0]
    if absent := [figure for figure in able if figure not in laid.standing]:
        screen.lines.append(f"⚠️ Set {measuring.called(screen.rules, view, absent)} down first.")
    if absent or not able:
        return None
    furthest, reach = _survey(screen, laid, able)
    about = {cell: surveyor.unit.of(far) + ("" if cell in reach else ", too far") for cell, far in furthest.items()}
    earlier, screen.menus = screen.menus, []
    goal, column = choose_square(screen, about)
    screen.menus += earlier
    starts = [laid.cell_of(figure) for figure in able]
    tinted = reach if len(reach) < len(furthest) else frozenset()  # to tint every square would say nothing
    if goal is None:
        level = [(x, y) for x, y in column if y == starts[0][1]]
        screen.show(Overlays(tuple(able), tinted, column), [*starts, *reach, *level])
        return order if order.get("to") else None
    stops = measuring.stops_for(screen.rules, view, able, goal)
    plans = [Plan(Token(each, stop, screen.look), (laid.cell_of(each), stop)) for each, stop in stops.items()]
    screen.show(Overlays(tuple(able), tinted, plans=tuple(plans)), [*starts, *stops.values()])
    _say_how_far(screen, laid, stops, goal)
    to = ", ".join(filter(None, [name(goal), order.get("to")]))
    return Order.of(order.verb, **{**order.options, "to": to})


def _survey(screen: Screen, laid: OwnMap, figures: Sequence[str]) -> tuple[dict[Cell, Decimal], frozenset[Cell]]:
    """Gives how far each square is from whoever is furthest from it, and the squares that they can all reach."""
    surveyor = screen.rules.surveyor
    starts = [laid.cell_of(figure) for figure in figures]
    allowances = [surveyor.allowance(screen.view, figure) for figure in figures]
    least = min((allowance for allowance in allowances if allowance is not None), default=None)
    furthest = {}
    for x, y in laid.cells:
        start = max(starts, key=lambda start: (start[0] - x) ** 2 + (start[1] - y) ** 2)
        furthest[x, y] = surveyor.length(start, (x, y), laid.scale)
    return furthest, frozenset(cell for cell, far in furthest.items() if least is None or far <= least)


def _say_how_far(screen: Screen, laid: OwnMap, stops: dict[str, Cell], goal: Cell) -> None:
    rules = screen.rules
    line = f"To {name(goal)}: {rules.surveyor.unit.of(max(measuring.lengths(rules, laid, stops).values()))}."
    if too_far := measuring.overreach(rules, screen.view, stops):
        line += f" ⚠️ Too far for {measuring.called(rules, screen.view, list(too_far))}, though you may confirm it."
    screen.lines.append(line)


def choose_range(
    screen: Screen,
    attack: Order,
    bands: Sequence[Choice[Length]],
    default: Length | None = None,
    clears: Sequence[str] = (),
) -> Length | Decimal | None:
    """Adds the menu of ranges, and gives the one to state. On a map it starts at what `attack` measures.

    A band that is picked in place of a measured range holds for that shot only.
    """
    sighting = _sighting(screen, attack)
    if sighting is None:
        return screen.menu("range", "Range", bands, default, clears)
    length = screen.rules.surveyor.unit.of(sighting.length)
    others: list[Choice[Length]] = sorted(bands, key=lambda band: abs(band.value - sighting.length))[:_MOST_BANDS]
    choices: list[Choice[Any]] = [Choice(f"{length}, as measured", 0), *(band for band in bands if band in others)]
    stated = screen.menu("stated_range", "Range", choices, 0, clears)
    aim = Plan(Token(sighting.by, sighting.start, screen.look), (sighting.start,), target=sighting.end)
    overlays = Overlays((sighting.by,), chances=((sighting.at, length),), plans=(aim,))
    screen.show(overlays, [sighting.start, sighting.end])
    if stated:
        screen.lines.append(Small(f"The map makes it {length}."))
    return stated or sighting.length


def _sighting(screen: Screen, attack: Order) -> measuring.Sighting | None:
    if screen.view.own_map is None:
        return None
    try:
        return measuring.read(screen.rules, screen.view, screen.sender, attack).sighting
    except measuring.NotOnTheMap as absent:
        screen.lines.append(f"{absent.who}: not on the map, so I cannot measure.")
    except Refusal:  # the page's own preview says why
        pass
    return None
