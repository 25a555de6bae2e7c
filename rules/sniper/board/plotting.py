"""Turning an order into plots. It is given a side's view and nothing else, so no refusal can give a secret away."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction

from rules.grids import hexes
from rules.grids.cells import Cell
from rules.refusal import Refusal, allowed
from rules.rulings import Ruling
from rules.sniper import melee, missions
from rules.sniper.board import routes
from rules.sniper.board.actions import Do, Fire, Melee, Move, Plotting, Watch
from rules.sniper.board.state import NO_ORDER, Plot, View
from rules.sniper.firing import to_hit
from rules.sniper.men import Man
from rules.sniper.missions import Deed, LeftOut
from rules.sniper.tables import Weapon
from rules.text.english import counted
from rules.text.spans import Command

_EMPTY_HANDED = (Deed.FB, Deed.FB_TOOL, Deed.PICK_UP)
"""The deeds that a man may drop his gun in order to do."""


def plot(view: View, action: Plotting) -> tuple[dict[str, Plot], tuple[LeftOut, ...]]:
    """Gives the new plots, and the men left out. If all are, the first man's reason is the refusal."""
    plots: dict[str, Plot] = {}
    left_out = []
    others = _plots_of_others(view, action)
    for man in missions.addressed(view.men(action.who)):
        if isinstance(action, Fire) and len(plots) == action.figures:
            break
        try:
            missions.check_can_act(man)
            plots[man.id] = _plot_one(view, action, man, others | plots)
        except Refusal as refusal:
            left_out.append(LeftOut(man.id, refusal))
    if not plots:
        raise Refusal(*left_out[0].refusal.spans)
    return plots, tuple(left_out)


def can_plot(view: View, action: Plotting) -> bool:
    """Says whether `plot` would accept an order. It stops at the first man who can obey, and traces no plain move."""
    others = _plots_of_others(view, action)
    for man in missions.addressed(view.men(action.who)):
        if not allowed(missions.check_can_act, man):
            continue
        if isinstance(action, Move) and len(action.waypoints) == 1:
            if _can_move(view, action, man, others):
                return True
        elif allowed(_plot_one, view, action, man, others):
            return True
    return False


def _can_move(view: View, action: Move, man: Man, plots: dict[str, Plot]) -> bool:
    [goal] = _own_waypoints(view, action, man, plots)
    if goal == view.hexes[man.id]:
        return action.face is not None
    return routes.has_a_way(view, man, goal, crawling=routes.crawls(man, view.plots.get(man.id, NO_ORDER)))


def _plots_of_others(view: View, action: Plotting) -> dict[str, Plot]:
    """Leaves out the plots being replaced. If they swayed the new ones, the same order twice would give two answers."""
    return {who: plot for who, plot in view.plots.items() if who not in action.who}


def _plot_one(view: View, action: Plotting, man: Man, plots: dict[str, Plot]) -> Plot:
    """Gives one man's new plot. Of his old one, a move keeps the standing up, and a blow that and any move."""
    old = view.plots.get(man.id, NO_ORDER)
    if not view.free_deeds_linger:
        old = _before(action, man, old)
    if isinstance(action, Do):
        return _deed(view, action, man, old)
    kept = Plot(drops=old.drops, stands=old.stands, lies_down=old.lies_down)
    match action:
        case Move():
            return _move(view, action, man, kept, plots)
        case Melee():
            return _melee(view, action, man, old if old.mission == "move" else kept, plots)
        case Fire():
            target = _target(view, action, man, plots)
            return Plot(mission="fire", target=target.id, lies_down=old.lies_down, ruling=action.ruling)
    assert isinstance(action, Watch)
    missions.loaded_gun(man)
    face = action.face or _facing_the_enemy(view, man)
    return Plot(mission="watch", face=face, limit=action.limit, lies_down=old.lies_down)


def _before(action: Plotting, man: Man, old: Plot) -> Plot:
    """Gives what a new order finds of the old plot. A mission cancels the free deeds, bar a drop that it needs."""
    if not isinstance(action, Do):
        return old.but(drops=False, lies_down=False)
    if action.deed.free:
        return old
    needs_empty_hands = action.deed in _EMPTY_HANDED and not allowed(missions.check, man, action.deed)
    return old.but(drops=old.drops and needs_empty_hands, lies_down=False)


def _facing_the_enemy(view: View, man: Man) -> str:
    """Gives the way to the nearest enemy in sight, or else to the nearest as last seen, or else to their home."""
    here = view.hexes[man.id]
    side = view.side_of(man)
    known = [view.hexes[enemy.id] for enemy in view.located_enemies(side)] or [view.scenario.home(side.enemy)]
    return hexes.towards(here, min(known, key=lambda cell: hexes.distance(here, cell)))


def _move(view: View, action: Move, man: Man, plot: Plot, plots: dict[str, Plot]) -> Plot:
    waypoints = _own_waypoints(view, action, man, plots)
    route = routes.route_through(view, man, waypoints, crawling=routes.crawls(man, plot))
    if not route and not action.face:
        raise Refusal(f"{man.id} is there already.")
    return plot.but(mission="move", route=route, waypoints=waypoints if route else (), face=action.face)


def _own_waypoints(view: View, action: Move, man: Man, plots: dict[str, Plot]) -> tuple[Cell, ...]:
    if not action.waypoints or action.waypoints[-1] in view.town.walls:
        return action.waypoints
    return *action.waypoints[:-1], _own_goal(view, action, man, plots)


def _own_goal(view: View, action: Move, man: Man, plots: dict[str, Plot]) -> Cell:
    """Gives the hex for a man to end in: the order's goal, or one near it if others are going there too."""
    goal = action.waypoints[-1]
    # A lone man may be sent to the very hex where a friend stands, since the friend may yet be sent away.
    claimed = any(other.route[-1] == goal for other in plots.values() if other.route)
    if len(action.who) == 1 and not action.roughly and not claimed:
        return goal
    taken = routes.taken_by_friends(view, man, plots)
    if len(action.who) == 1 and action.roughly and goal not in taken:
        return goal
    return routes.free_hex_near(view, goal, taken)


def _enemies(view: View, man: Man, named: tuple[str, ...]) -> list[Man]:
    """Gives those of the enemies named who are in sight, or with no names all who are. Refuses if none is."""
    side = view.side_of(man)
    if any(view.squad(target).side is side for target in named):
        raise Refusal("That target is on your own side. Pick an enemy.")
    if len(named) == 1:  # as in every menu and autocomplete, which try many
        enemies = [enemy for enemy in view.men(named) if enemy.able and enemy.id in view.in_sight]
    else:
        enemies = [enemy for enemy in view.visible_enemies(side) if not named or enemy.id in named]
    if not enemies:
        nobody = "no such enemy" if named else "no enemy"
        raise Refusal(f"Your men can see {nobody} on his feet. ", Command("camp"), " watches for one.")
    return enemies


def chance_to_hit(
    view: View, man: Man, target: Man, weapon: Weapon | None = None, stated: Ruling | None = None
) -> Fraction:
    """Gives the chance of hitting a target who stays still. Refuses a shot that cannot be plotted."""
    gun = missions.loaded_gun(man, weapon)
    if not view.sees(man, target):
        raise Refusal(f"{man.id} has no line of sight to {target.id}.")
    facing = view.facings[man.id]
    if not hexes.in_arc(view.hexes[man.id], facing, view.hexes[target.id]):
        cause = f"{target.id} is outside {man.id}'s arc of fire: he faces {hexes.FACING_WORDS[facing]}. "
        way = hexes.FACING_WORDS[hexes.towards(view.hexes[man.id], view.hexes[target.id])]
        raise Refusal(cause, Command("camp", f"who:{man.id} face:{way}"), " turns him to watch that way.")
    return to_hit(view.shot(man, target, gun.weapon), view.tables, view.rulings_on("fire", man, target, stated)).chance


def _best(enemies: list[Man], worth: Callable[[Man], Fraction | int]) -> Man:
    """Picks the enemy of most worth. If `worth` refuses them all, so does this, for the first one's reason."""
    worths = {}
    refusals = []
    for enemy in enemies:
        try:
            worths[enemy.id] = worth(enemy)
        except Refusal as refusal:
            refusals.append(refusal)
    if not worths:
        raise refusals[0]
    possible = [enemy for enemy in enemies if enemy.id in worths]
    return max(possible, key=lambda enemy: worths[enemy.id])


def _target(view: View, action: Fire, man: Man, plots: dict[str, Plot]) -> Man:
    """Picks a man's best target. One that others have already is worth less, so a squad spreads its fire."""
    aimed_at = Counter(plot.target for who, plot in plots.items() if who != man.id and plot.mission == "fire")

    def worth(enemy: Man) -> Fraction:
        return chance_to_hit(view, man, enemy, action.weapon, action.ruling) / (1 + aimed_at[enemy.id])

    enemies = _enemies(view, man, action.target)
    line_of_sight = view.town.seen_from(view.hexes[man.id], man.prone)
    # The first stays, since it gives the reason if he has no shot at all.
    hopeful = [enemy for enemy in enemies[1:] if view.town.masks.has(line_of_sight, view.hexes[enemy.id])]
    return _best([enemies[0], *hopeful], worth)


def _melee(view: View, action: Melee, man: Man, plot: Plot, plots: dict[str, Plot]) -> Plot:
    """Plots a blow at whichever of the targets the man can reach in the fewest steps."""
    taken = routes.taken_by_friends(view, man, plots)
    taken |= {view.hexes[enemy.id] for enemy in view.visible_enemies(view.side_of(man))}

    def nearness(enemy: Man) -> int:
        return -len(_closing_on(view, man, enemy, plot, taken).route)

    target = _best(_enemies(view, man, action.target), nearness)
    melee.check(blow_of(man, plot), view.tables, view.rulings_on("melee", man, stated=action.ruling))
    return _closing_on(view, man, target, plot, taken).but(ruling=action.ruling)


def blow_of(man: Man, plot: Plot) -> melee.Blow:
    """Gives the blow that a man will strike, once he has dropped any gun that he is to drop."""
    return melee.Blow() if plot.drops else man.blow


def _closing_on(view: View, man: Man, enemy: Man, plot: Plot, taken: set[Cell]) -> Plot:
    """Plots a blow at one enemy. The man follows his plotted move if he has one, and else makes for the enemy."""
    here = view.hexes[man.id]
    _check_can_pay(view, man, view.movement.hand_to_hand, "A blow")
    spare = view.points_of(man) - view.movement.hand_to_hand
    closing = plot.but(mission="melee", target=enemy.id)
    beside = view.town.beside(view.hexes[enemy.id])
    if not plot.route and here not in beside:
        # One search from the man, not one for each hex: this is tried for every enemy in every menu.
        distances = view.town.nearby(here) if hexes.distance(here, view.hexes[enemy.id]) <= view.town.near else {}
        free = [cell for cell in beside if cell not in taken]
        if not free:
            raise Refusal(f"There is no free hex beside {enemy.id} for {man.id}.")
        near = [cell for cell in free if cell in distances]
        if not near:
            raise Refusal(f"{enemy.id} is too far from {man.id}, who can spare {spare} points.")
        goal = min(near, key=lambda cell: distances[cell] + view.town.cost[cell])
        route = routes.route_through(view, man, [goal], crawling=routes.crawls(man, plot))
        closing = closing.but(waypoints=(goal,), route=route)
    cost = routes.route_cost(view, man, closing)
    if cost > spare:
        raise Refusal(f"{man.id} would spend {counted(cost, 'point')} getting to {enemy.id}, and can spare {spare}.")
    return closing


def _check_can_pay(view: View, man: Man, cost: int, what: str) -> None:
    """Refuses what costs more than all a man's points, as the players' own tables may have it for the wounded."""
    if cost > view.points_of(man):
        raise Refusal(f"{what} takes {counted(cost, 'point')}, and {man.id} has {view.points_of(man)}.")


def _deed(view: View, action: Do, man: Man, old: Plot) -> Plot:
    """Plots a deed. Lying down goes with any mission, dropping with a move or a blow, and standing up with a move."""
    deed = action.deed
    if old.drops and deed is not Deed.DROP:
        man = man.model_copy(update={"gun": None})  # as he will be by then
    missions.check(man, deed, action.weapon)
    if deed is Deed.STAND:
        _check_can_pay(view, man, view.movement.standing_up, "Standing up")
    match deed:
        case Deed.PRONE:
            return old.but(lies_down=True)
        case Deed.DROP if old.mission in ("move", "melee"):
            return old.but(drops=True)
        case Deed.DROP:
            return Plot(drops=True, lies_down=old.lies_down)
        case Deed.STAND if old.mission == "move":
            return old.but(stands=True)
        case Deed.STAND:
            return Plot(mission="move", stands=True, drops=old.drops)
        case Deed.PICK_UP:
            if not view.guns_at(man, action.weapon):
                wanted = action.weapon.noun if action.weapon else "weapon"
                raise Refusal(f"There is no {wanted} in {man.id}'s hex.")
            return Plot(mission="deed", deed=deed, weapon=action.weapon, drops=old.drops, lies_down=old.lies_down)
    return Plot(mission="deed", deed=deed, drops=old.drops, lies_down=old.lies_down)
