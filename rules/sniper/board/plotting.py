"""Turning an order into plots. It is given a side's view and nothing else, so no refusal can give a secret away."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from math import inf

from rules.grids import hexes
from rules.grids.cells import Cell, name
from rules.orders import Order
from rules.refusal import Refusal
from rules.sniper import missions
from rules.sniper.board.actions import Do, Fire, Melee, Move, Plotting, Watch
from rules.sniper.board.state import NO_ORDER, Board, Dropped, Plot, View
from rules.sniper.board.town import CLEAR, WINDOW
from rules.sniper.firing import to_hit
from rules.sniper.men import HAND_TO_HAND, STANDING_UP, Man
from rules.sniper.missions import Deed, LeftOut
from rules.sniper.tables import Weapon
from rules.text.english import counted
from rules.text.spans import Command


def plot(view: View, action: Plotting) -> tuple[dict[str, Plot], tuple[LeftOut, ...]]:
    """The new plots, and why any man was left out. If all are, the first reason is the refusal."""
    plots: dict[str, Plot] = {}
    skipped = []
    ordered = view.men(action.who)
    # The plots being replaced must not sway the new ones, or the same order twice would give two answers.
    others = {who: plot for who, plot in view.plots.items() if who not in action.who}
    for man in [man for man in ordered if man.able] or ordered:
        if isinstance(action, Fire) and len(plots) == action.figures:
            break
        try:
            missions.check_can_act(man)
            plots[man.id] = _plot_one(view, action, man, others | plots)
        except Refusal as refusal:
            skipped.append(LeftOut(man.id, refusal))
    if not plots:
        raise Refusal(*skipped[0].refusal.spans)
    return plots, tuple(skipped)


def _plot_one(view: View, action: Plotting, man: Man, plots: dict[str, Plot]) -> Plot:
    old = view.plots.get(man.id, NO_ORDER)
    if isinstance(action, Do):
        return _deed(view, action, man, old)
    kept = Plot(drops=old.drops, stands=old.stands, lies_down=old.lies_down)
    match action:
        case Move():
            return _move(view, action, man, kept, plots)
        case Melee():
            return _melee(view, action, man, old if old.mission == "move" else kept, plots)
        case Fire():
            return Plot(mission="fire", target=_target(view, action, man, plots).id, lies_down=old.lies_down)
    assert isinstance(action, Watch)
    missions.loaded_gun(man)
    return Plot(
        mission="watch", face=action.face or facing_the_enemy(view, man), limit=action.limit, lies_down=old.lies_down
    )


def facing_the_enemy(view: View, man: Man) -> str:
    here = view.hexes[man.id]
    enemies = view.able(view.side_of(man).enemy)
    nearest = min(enemies, key=lambda e: (e.id not in view.in_sight, hexes.distance(here, view.hexes[e.id])))
    return hexes.towards(here, view.hexes[nearest.id])


def step_cost(board: Board, cell: Cell, *, prone: bool) -> int:
    return board.town.cost[cell] * (2 if prone else 1)


def route_cost(board: Board, man: Man, plot: Plot) -> int:
    steps = sum(step_cost(board, cell, prone=man.prone and not plot.stands) for cell in plot.route)
    return steps + STANDING_UP * plot.stands


def _route(view: View, man: Man, waypoints: tuple[Cell, ...], *, stands: bool) -> tuple[Cell, ...]:
    route = [view.hexes[man.id]]
    dearest = man.points // (2 if man.prone and not stands else 1)
    for waypoint in waypoints:
        if waypoint in view.town.walls:
            raise Refusal(f"{name(waypoint)} is a wall.")
        if (path := view.town.path(route[-1], waypoint, dearest)) is None:
            raise Refusal(f"{man.id} has no way to {name(waypoint)}.")
        route += path
    return tuple(route[1:])


def _move(view: View, action: Move, man: Man, plot: Plot, plots: dict[str, Plot]) -> Plot:
    waypoints = action.waypoints
    if waypoints and waypoints[-1] not in view.town.walls:
        taken = _taken(view, man, plots)
        # A lone man may be sent to the very hex where a friend stands, since the friend may yet be sent away.
        claimed = taken if action.roughly else {other.route[-1] for other in plots.values() if other.route}
        if waypoints[-1] in claimed or len(action.who) > 1:
            waypoints = (*waypoints[:-1], _near(view, waypoints[-1], taken))
    route = _route(view, man, waypoints, stands=plot.stands)
    if not route and not action.face:
        raise Refusal(f"{man.id} is there already.")
    return plot.but(mission="move", route=route, waypoints=waypoints if route else (), face=action.face)


def _taken(view: View, man: Man, plots: dict[str, Plot]) -> set[Cell]:
    """Where his friends will end up."""
    friends = (other.id for other in view.able(view.side_of(man)) if other.id != man.id)
    return {route[-1] if (route := plots.get(who, NO_ORDER).route) else view.hexes[who] for who in friends}


def _near(view: View, goal: Cell, taken: set[Cell]) -> Cell:
    """Friends cannot end in one hex, so a squad spreads out round its goal, into cover if there is some."""
    town, objective = view.town, view.scenario.objective_hexes

    def drawback(cell: Cell) -> int:
        if goal in objective and cell not in objective:  # he would not count there
            return len(town.cost)
        return 2 * (town.at[cell] == CLEAR and all(town.at[other] != WINDOW for other in town.beside[cell]))

    best, least, away = goal, inf, town.routes_to(goal).cost
    for cell in town.around(goal):
        if (cost := away[cell]) >= least:
            break
        if cell not in taken and town.at[cell] != WINDOW and cost + drawback(cell) < least:
            best, least = cell, cost + drawback(cell)
    return best


def _enemies(view: View, man: Man, named: tuple[str, ...]) -> list[Man]:
    side = view.side_of(man)
    if any(view.squad(target).side is side for target in named):
        raise Refusal("That target is on your own side. Pick an enemy.")
    if enemies := [enemy for enemy in view.visible_enemies(side) if not named or enemy.id in named]:
        return enemies
    raise Refusal(
        f"Your men can see no {'such ' if named else ''}enemy on his feet. ", Command("camp"), " watches for one."
    )


def chance_to_hit(view: View, man: Man, target: Man, weapon: Weapon | None = None) -> Fraction:
    """If the target stays still. Refuses a shot that cannot be plotted."""
    gun, facing = missions.loaded_gun(man, weapon), view.facings[man.id]
    if not view.sees(man, target):
        raise Refusal(f"{man.id} has no line to {target.id}.")
    if not hexes.in_arc(view.hexes[man.id], facing, view.hexes[target.id]):
        raise Refusal(
            f"{target.id} is outside {man.id}'s arc: he faces {facing}. ",
            Command("camp"),
            " or ",
            Command("move"),
            " with face: turns him.",
        )
    return to_hit(view.shot(man, target, gun.weapon), view.tables).chance


def _best(enemies: list[Man], worth: Callable[[Man], Fraction | int]) -> Man:
    """Refuses, for the first enemy's reason, if `worth` refuses them all."""
    rated, refusals = [], []
    for enemy in enemies:
        try:
            rated.append((worth(enemy), enemy))
        except Refusal as refusal:
            refusals.append(refusal)
    if not rated:
        raise refusals[0]
    return max(rated, key=lambda pair: pair[0])[1]


def _target(view: View, action: Fire, man: Man, plots: dict[str, Plot]) -> Man:
    """A squad spreads its fire: a target that others have already is worth less."""
    aimed_at = [plot.target for who, plot in plots.items() if who != man.id and plot.mission == "fire"]
    chance = partial(chance_to_hit, view, man, weapon=action.weapon)
    return _best(_enemies(view, man, action.target), lambda enemy: chance(enemy) / (1 + aimed_at.count(enemy.id)))


def _melee(view: View, action: Melee, man: Man, plot: Plot, plots: dict[str, Plot]) -> Plot:
    """He follows his plotted move if he has one, and else makes for the nearest free hex beside the target."""
    here, taken = view.hexes[man.id], _taken(view, man, plots)
    taken |= {view.hexes[enemy.id] for enemy in view.visible_enemies(view.side_of(man))}

    def closing_on(enemy: Man) -> Plot:
        closing, beside = plot.but(mission="melee", target=enemy.id), view.town.beside[view.hexes[enemy.id]]
        if not plot.route and here not in beside:
            # One search from the man, not one for each hex: this is tried for every enemy in every menu.
            away = view.town.routes_to(here).cost
            free = [cell for cell in beside if cell not in taken and cell in away]
            if not free:
                raise Refusal(f"There is no free hex beside {enemy.id} for {man.id}.")
            goal = (min(free, key=lambda cell: away[cell] + view.town.cost[cell]),)
            if hexes.distance(here, goal[0]) > man.points:
                raise Refusal(f"{enemy.id} is too far from {man.id}, who can spare {man.points - HAND_TO_HAND} points.")
            closing = closing.but(waypoints=goal, route=_route(view, man, goal, stands=plot.stands))
        if (cost := route_cost(view, man, closing)) > (spare := man.points - HAND_TO_HAND):
            raise Refusal(
                f"{man.id} would spend {counted(cost, 'point')} getting to {enemy.id}, and can spare {spare}."
            )
        return closing

    return closing_on(_best(_enemies(view, man, action.target), lambda enemy: -len(closing_on(enemy).route)))


def _deed(view: View, action: Do, man: Man, old: Plot) -> Plot:
    deed = action.deed
    then = man.model_copy(update={"gun": None}) if old.drops and deed is not Deed.DROP else man
    missions.check(then, deed, action.weapon)
    if deed is Deed.PRONE:
        return old.but(lies_down=True)
    if deed is Deed.DROP:
        return (old if old.mission in ("move", "melee") else Plot(lies_down=old.lies_down)).but(drops=True)
    if deed is Deed.STAND:
        return (old if old.mission == "move" else Plot(mission="move", drops=old.drops)).but(stands=True)
    if deed is Deed.PICK_UP and not any(guns_at(view, man, action.weapon)):
        raise Refusal(f"There is no {action.weapon.noun if action.weapon else 'weapon'} in {man.id}'s hex.")
    weapon = action.weapon if deed is Deed.PICK_UP else None
    return Plot(mission="deed", deed=deed, weapon=weapon, drops=old.drops, lies_down=old.lies_down)


def guns_at(board: Board, man: Man, weapon: Weapon | None) -> Iterator[Dropped]:
    return (d for d in board.dropped if d.at == board.hexes[man.id] and weapon in (None, d.gun.weapon))


def orders_for(who: str, plot: Plot) -> Iterator[Order]:
    """The lines that would plot it again."""
    if plot.drops:
        yield Order.of("do", who=who, what="drop")
    if plot.stands:
        yield Order.of("do", who=who, what="stand")
    if plot.mission in ("move", "melee") and (plot.waypoints or plot.face):
        yield Order.of("move", who=who, to=" ".join(map(name, plot.waypoints)), face=plot.face)
    if plot.mission in ("fire", "melee"):
        yield Order.of(plot.mission, who=who, target=plot.target)
    elif plot.mission == "watch":
        yield Order.of("camp", who=who, face=plot.face, range=plot.limit)
    elif plot.deed:
        yield Order.of("do", who=who, what=f"{plot.deed} {plot.weapon or ''}")
    if plot.lies_down:
        yield Order.of("do", who=who, what="prone")
