"""A turn, once both plots are in."""

from collections.abc import Iterator

from rules.dice.throws import Dice
from rules.events import Event
from rules.grids import hexes
from rules.grids.cells import name
from rules.grids.traces import Traces
from rules.refusal import allowed
from rules.sniper import events, missions, turns
from rules.sniper.board import combat, fog, moving, routes
from rules.sniper.board.state import Dropped, Plot, State
from rules.sniper.forces import Side
from rules.sniper.men import Man
from rules.sniper.missions import Deed
from rules.sniper.morale import to_keep_calm
from rules.sniper.turns import Ending


def resolve_turn(state: State, dice: Dice) -> Iterator[Event]:
    """Plays out both sides' plots: panic, direct fire, movement, blows and deeds, and then judges the game."""
    plots = _plots_to_carry_out(state)
    state.plots = {}
    state.halted = {}
    state.traces = Traces()
    state.finished = []
    state.shifted = {}
    for man in state.everyone:
        man.stunned = False  # it has cost him this turn's order, and any new stun must last
    yield from _check_panic(state, plots, dice)
    _drop_guns_and_set_watches(state, plots)
    yield from fog.look(state)  # a man who fires and ducks was last seen this turn
    yield from combat.direct_fire(state, plots, dice)
    _lie_down(state, plots)
    yield from fog.look(state)
    yield from moving.move(state, plots, dice)
    yield from combat.hand_to_hand(state, plots, dice)
    _lie_down(state, plots)
    yield from _finish_plots(state, plots)
    for man in state.everyone:
        if not man.able:
            drop(state, man)
    yield from fog.look(state)
    yield from turns.break_squads(state.squads)
    yield from turns.end_if_wiped_out(state)
    if not state.result:
        yield from _judge_objective(state)
    if not state.result:
        state.round += 1
        yield events.TurnBegan(turn=state.round, of=state.turn_limit)


def _plots_to_carry_out(state: State) -> dict[str, Plot]:
    """Gives the plots of the men who can act. They are in roster order, so nothing depends on who plotted first."""
    plots = {}
    for man in state.everyone:
        plot = state.plots.get(man.id)
        if plot and man.able and not man.stunned and not _keeps_watching(state, man, plot):
            plots[man.id] = plot
    return plots


def _keeps_watching(state: State, man: Man, plot: Plot) -> bool:
    """Says whether a watcher is told to do just what he is doing, which gives him nothing to panic over."""
    if not man.watching:
        return False
    return plot == Plot(mission="watch", face=state.facings[man.id], limit=state.limits.get(man.id))


def _check_panic(state: State, plots: dict[str, Plot], dice: Dice) -> Iterator[Event]:
    """Rolls for each man with a plot, and takes it from him if he panics."""
    for side in Side:
        rolls = []
        for man in state.able(side):
            plot = plots.get(man.id)
            if plot is None:
                continue
            squad = state.squad(man.id)
            check = to_keep_calm(squad.kind, squad.broken, state.tables, state.rulings_on("morale", man))
            roll = check.roll(dice, side, sealed=True)
            rolls.append((man.id, roll))
            if plot.mission or plot.drops or not roll.succeeded:  # he can watch lying down
                man.watching = False
            if not roll.succeeded:
                del plots[man.id]
        if rolls:
            yield events.PanicChecked(rolls=tuple(rolls), audience=(side,))


def _drop_guns_and_set_watches(state: State, plots: dict[str, Plot]) -> None:
    for who, plot in plots.items():
        man = state.man(who)
        if plot.drops:
            drop(state, man)
        if plot.mission == "watch":
            man.watching = True
            if plot.face:
                state.facings[who] = plot.face
            state.limits.pop(who, None)
            if plot.limit:
                state.limits[who] = plot.limit


def drop(state: State, man: Man) -> None:
    """Leaves any gun in a man's hand in his hex."""
    if man.gun:
        state.dropped.append(Dropped(at=state.hexes[man.id], gun=man.gun))
        man.gun = None


def _lie_down(state: State, plots: dict[str, Plot]) -> None:
    """Puts prone the men who were told to lie down and have no further to go."""
    for who, plot in plots.items():
        if plot.lies_down and not plot.route:
            state.man(who).prone = True


def _finish_plots(state: State, plots: dict[str, Plot]) -> Iterator[Event]:
    """Settles the moves, and does the deeds, of the men still on their feet."""
    for who, plot in plots.items():
        man = state.man(who)
        if not man.able:
            continue
        if plot.mission in ("move", "melee"):
            yield from _finish_move(state, man, plot)
        if plot.deed and allowed(missions.check, man, plot.deed):
            yield from _do(state, man, plot.deed, plot)


def _finish_move(state: State, man: Man, plot: Plot) -> Iterator[Event]:
    """Turns a man as he was told, or else to the nearest enemy that he sees. If he sees none, a long move goes on."""
    here = state.hexes[man.id]
    enemies = state.able(state.side_of(man).enemy)
    seen_at = [state.hexes[enemy.id] for enemy in enemies if state.sees(man, enemy)]
    if plot.face:
        state.facings[man.id] = plot.face
    elif seen_at:
        nearest = min(seen_at, key=lambda cell: hexes.distance(here, cell))
        state.facings[man.id] = hexes.towards(here, nearest)
    if plot.mission != "move" or not plot.route:
        return
    sighted = bool(seen_at) or not plot.waypoints  # a sighting in passing takes his waypoints
    if not sighted and _can_go_on(state, man, plot):
        state.plots[man.id] = plot.but(drops=False)
    else:
        goal = name(plot.route[-1])
        why: events.HaltCause = "sighting" if sighted else "hurt"
        state.halted[man.id] = why
        yield events.Halted(who=man.id, at=name(here), goal=goal, why=why, audience=(state.side_of(man),))


def _can_go_on(state: State, man: Man, plot: Plot) -> bool:
    if man.stunned:
        return False
    # A wound can leave a man with too few points to stand up, or to crawl through a window.
    if plot.stands and state.movement.standing_up > state.points_of(man):
        return False
    crawling = routes.crawls(man, plot)
    return all(routes.step_cost(state, cell, crawling=crawling) <= state.points_of(man) for cell in plot.route)


def _do(state: State, man: Man, deed: Deed, plot: Plot) -> Iterator[Event]:
    if deed is not Deed.PICK_UP:
        detail = missions.complete(man, deed)
    elif guns := state.guns_at(man, plot.weapon):
        state.dropped.remove(guns[0])
        man.gun = guns[0].gun
        detail = man.weapon
    else:
        return
    yield events.DeedDone(who=man.id, deed=deed, detail=detail, audience=(state.side_of(man),))


def _judge_objective(state: State) -> Iterator[Event]:
    """Ends the game if the scenario's goal is met, can no longer be met, or time is up."""
    scenario = state.scenario
    attacker = scenario.attacker
    attackers_there = _men_on_objective(state, attacker)
    defenders_there = _men_on_objective(state, attacker.enemy)
    time_is_up = state.round >= state.turn_limit
    if scenario.goal == "hold":
        if time_is_up:
            yield _judge_holding(state, attackers_there, defenders_there)
    elif scenario.goal == "reach" and attackers_there >= scenario.needed:
        yield turns.win(state, attacker, Ending.REACHED_OBJECTIVE)
    elif scenario.goal == "clear" and attackers_there >= scenario.needed and not defenders_there:
        yield turns.win(state, attacker, Ending.CLEARED_OBJECTIVE)
    elif time_is_up:
        yield turns.win(state, attacker.enemy, Ending.DENIED_OBJECTIVE)
    else:
        yield from end_if_too_few(state)


def end_if_too_few(state: State) -> Iterator[Event]:
    """Ends the game if the attacker has too few men left to reach or clear the objective."""
    scenario = state.scenario
    if scenario.goal != "hold" and len(state.able(scenario.attacker)) < scenario.needed:
        yield turns.win(state, scenario.attacker.enemy, Ending.DENIED_OBJECTIVE)


def _judge_holding(state: State, attackers_there: int, defenders_there: int) -> Event:
    """Gives the game to the side with more men on the objective, or else with fewer losses, or else the defender."""
    attacker = state.scenario.attacker
    defender = attacker.enemy
    if attackers_there != defenders_there:
        winner = attacker if attackers_there > defenders_there else defender
        return turns.win(state, winner, Ending.HELD_OBJECTIVE)
    winner = attacker if turns.fallen(state, attacker) < turns.fallen(state, defender) else defender
    return turns.win(state, winner, Ending.AHEAD_AT_LIMIT)


def _men_on_objective(state: State, side: Side) -> int:
    objective = state.scenario.objective_hexes
    return len([man for man in state.able(side) if state.hexes[man.id] in objective])
