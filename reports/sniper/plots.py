"""Plots in words. They are worded as orders, which suit one man and several alike."""

from collections.abc import Container, Iterable, Iterator, Mapping

from rules.grids.cells import Cell, name
from rules.grids.hexes import FACING_WORDS
from rules.orders import Order
from rules.rulings import Ruling, stated_in
from rules.sniper.board.moving import steps_this_turn, stops_this_turn
from rules.sniper.board.state import NO_ORDER, Plot, View
from rules.sniper.forces import Side
from rules.sniper.men import Man
from rules.sniper.missions import Deed, read_deed
from rules.sniper.modifiers import in_words
from rules.sniper.tables import Weapon
from rules.text.english import counted
from rules.text.names import runs
from rules.text.orders import parse

_DEEDS = {
    Deed.FB: "ready the blade (FB)",
    Deed.FB_TOOL: "take out the entrenching tool",
    Deed.PB: "put away the blade or tool",
    Deed.RELOAD: "reload",
    Deed.DRAW_PISTOL: "draw the pistol",
    Deed.MAIN_WEAPON: "go back to the main weapon",
    Deed.PICK_UP: "pick up the {}",
    Deed.DROP: "drop the {}",
    Deed.PRONE: "lie prone",
    Deed.STAND: "stand up",
}
_HALTS = {"sighting": "halted, enemy sighted", "hurt": "halted, too hurt to go on"}


def plot_in_words(view: View, man: Man) -> str:
    """Says what one of the viewer's men will do this turn, unless he panics or an enemy intervenes."""
    moves = view.plots.get(man.id, NO_ORDER).route
    return _in_words(view, man, stops_this_turn(view, view.side_of(man)) if moves else {})


def plots_in_words(view: View, side: Side, only: Container[str] | None = None) -> dict[str, str]:
    """Gives the plots of a side's able men, or `only` of some. Those with the same words share a key, as `1a-c`."""
    stops = stops_this_turn(view, side)
    return _shared({man.id: _in_words(view, man, stops) for man in view.able(side) if only is None or man.id in only})


def orders_in_words(lines: Iterable[str]) -> dict[str, str]:
    """Gives what the order lines of a plot tell each man to do, keyed as `plots_in_words` is."""
    phrases: dict[str, list[str]] = {}
    for line in lines:
        [order] = parse(line)
        phrases.setdefault(order.options["who"], []).append(_order(order))
    return _shared({who: ", ".join(his) for who, his in phrases.items()})


def watching(facing: str, limit: int | None) -> str:
    """Describes a watch, with the range beyond which the man holds his fire."""
    within = f" within {counted(limit, 'hex', 'hexes')}" if limit else ""
    return f"watching {FACING_WORDS[facing]}{within}"


def _shared(words: Mapping[str, str]) -> dict[str, str]:
    men: dict[str, list[str]] = {}
    for who, his in words.items():
        men.setdefault(his, []).append(who)
    return {runs(ids): theirs for theirs, ids in men.items()}


def _in_words(view: View, man: Man, stops: Mapping[str, Cell]) -> str:
    if not man.able:
        return man.condition.value
    if view.setting_up:
        how = "placed" if man.id in view.placed else "not placed, so"
        return f"{how} at {name(view.hexes[man.id])}, facing {FACING_WORDS[view.facings[man.id]]}"
    if man.stunned:
        return "stunned, so no order this turn"
    idle = _HALTS[view.halted[man.id]] if man.id in view.halted else "no order"
    return ", ".join(_phrases(view, man, view.plots.get(man.id, NO_ORDER), stops)) or idle


def _phrases(view: View, man: Man, plot: Plot, stops: Mapping[str, Cell]) -> Iterator[str]:
    """Gives the parts of a man's turn, in the order in which they happen."""
    arrives = steps_this_turn(view, man, plot) == len(plot.route)
    if plot.drops:
        yield _deed(Deed.DROP, man.weapon)
    if plot.stands:
        yield _deed(Deed.STAND)
    if plot.route:
        yield _move(view.hexes[man.id], stops[man.id], plot.route[-1], arrives=arrives)

    if plot.mission == "watch":
        yield watching(plot.face or view.facings[man.id], plot.limit)
    elif plot.face:
        yield f"face {FACING_WORDS[plot.face]}"
    elif man.watching and not plot.mission and not plot.drops:
        yield watching(view.facings[man.id], view.limits.get(man.id))

    if plot.target:
        yield f"{'fire' if plot.mission == 'fire' else 'strike'} at {plot.target}{_ruled(plot.ruling)}"
    if plot.deed:
        yield _whole_turn_deed(view, man, plot, plot.deed)
    if plot.lies_down:
        yield _deed(Deed.PRONE) if arrives else "prone on arrival"


def _ruled(ruling: Ruling | None) -> str:
    return f" ({in_words([ruling])})" if ruling else ""


def _move(start: Cell, stop: Cell, goal: Cell, *, arrives: bool) -> str:
    if stop == goal:
        return f"to {name(goal)}"
    if arrives:
        return f"stop at {name(stop)}, as a friend has {name(goal)}"
    if stop == start:
        return f"to {name(goal)}, but still at {name(stop)} this turn"
    return f"to {name(goal)}, as far as {name(stop)} this turn"


def _whole_turn_deed(view: View, man: Man, plot: Plot, deed: Deed) -> str:
    """Words a deed by what the man holds, or will find in his hex."""
    gun = None if plot.drops else man.gun
    match deed:
        case Deed.FB:
            return "fix the bayonet" if gun else "draw the blade"
        case Deed.PB:
            return f"put away the {man.holding}" if man.holding else "unfix the bayonet"
        case Deed.RELOAD if gun and gun.reloading > 1:
            return "start reloading, which takes two turns"
        case Deed.PICK_UP if guns := view.guns_at(man, plot.weapon):
            return _deed(deed, guns[0].gun.weapon)
    return _deed(deed)


def _deed(deed: Deed, weapon: Weapon | None = None) -> str:
    return _DEEDS[deed].format(weapon.noun if weapon else "weapon")


def _order(order: Order) -> str:
    """Words one order. With no board at hand, it cannot say how far a move will get."""
    options = order.options
    match order.verb:
        case "fire":
            return f"fire at {options['target']}{_ruled(stated_in(order))}"
        case "melee":
            return f"strike at {options['target']}{_ruled(stated_in(order))}"
        case "camp":
            return watching(options["face"], int(options.get("range", 0)))
        case "do":
            return _deed(*read_deed(options["what"]))
    phrases = []
    if "to" in options:
        phrases.append(f"to {' then '.join(options['to'].split())}")
    if "face" in options:
        phrases.append(f"face {FACING_WORDS[options['face']]}")
    return ", ".join(phrases)
