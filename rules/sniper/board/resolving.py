"""A turn, once both plots are in."""

from collections.abc import Iterator

from rules.dice.throws import Dice
from rules.events import Event
from rules.grids import hexes
from rules.refusal import allowed
from rules.sniper import events, missions, turns
from rules.sniper.board import combat, fog, moving
from rules.sniper.board.plotting import guns_at, step_cost
from rules.sniper.board.state import Dropped, Plot, State
from rules.sniper.forces import Side
from rules.sniper.men import Man
from rules.sniper.missions import Deed
from rules.sniper.morale import to_keep_calm


def resolve_turn(state: State, dice: Dice) -> Iterator[Event]:
    # In roster order, so that nothing depends on who plotted first.
    men = [man for squad in state.squads for man in squad.able if not man.stunned]
    plots = {man.id: state.plots[man.id] for man in men if man.id in state.plots}
    plots = {who: plot for who, plot in plots.items() if not _keeps_watching(state, who, plot)}
    state.plots, state.shots, state.finished = {}, [], []
    for man in (man for squad in state.squads for man in squad.men):
        man.stunned = False  # it has cost him this turn's order, and any new stun must last
    yield from _panic(state, plots, dice)
    _begin(state, plots)
    yield from fog.look(state)  # a man who fires and ducks was last seen this turn
    yield from combat.direct_fire(state, plots, dice)
    _lie_down(state, {who: plot for who, plot in plots.items() if not plot.route})
    yield from fog.look(state)
    yield from moving.move(state, plots, dice)
    yield from combat.hand_to_hand(state, plots, dice)
    _lie_down(state, {who: plot for who, plot in plots.items() if not plot.route})
    yield from _finish(state, plots)
    yield from fog.look(state)
    yield from turns.break_squads(state)
    yield from judge(state)
    if not state.result:
        state.round += 1
        yield events.TurnBegan(turn=state.round, of=state.turn_limit)


def _keeps_watching(state: State, who: str, plot: Plot) -> bool:
    """Told to do just what he is doing, he has nothing to panic over."""
    return state.man(who).watching and plot == Plot(
        mission="watch", face=state.facings[who], limit=state.limits.get(who)
    )


def _panic(state: State, plots: dict[str, Plot], dice: Dice) -> Iterator[Event]:
    for side in Side:
        rolls = []
        for man in [man for man in state.able(side) if man.id in plots]:
            squad, plot = state.squad(man.id), plots[man.id]
            rolls.append((man.id, to_keep_calm(squad.kind, squad.broken, state.tables).roll(dice, side, sealed=True)))
            calm = rolls[-1][1].succeeded
            man.watching = man.watching and calm and not (plot.mission or plot.drops)  # he can watch lying down
            if not calm:
                del plots[man.id]
        if rolls:
            yield events.PanicChecked(rolls=tuple(rolls), audience=(side,))


def _drop(state: State, man: Man) -> None:
    if man.gun:
        state.dropped.append(Dropped(at=state.hexes[man.id], gun=man.gun))
        man.gun = None


def _begin(state: State, plots: dict[str, Plot]) -> None:
    for who, plot in plots.items():
        if plot.drops:
            _drop(state, state.man(who))
        if plot.mission == "watch":
            state.man(who).watching, state.facings[who] = True, plot.face or state.facings[who]
            state.limits.pop(who, None)
            state.limits.update({who: plot.limit} if plot.limit else {})


def _lie_down(state: State, plots: dict[str, Plot]) -> None:
    for man in state.men(who for who, plot in plots.items() if plot.lies_down):
        man.prone = True


def _finish(state: State, plots: dict[str, Plot]) -> Iterator[Event]:
    for who, plot in plots.items():
        man = state.man(who)
        if not man.able:
            continue
        side, here = state.side_of(man), state.hexes[who]
        moved = plot.mission in ("move", "melee")
        seen = [state.hexes[enemy.id] for enemy in state.able(side.enemy) if state.sees(man, enemy)] if moved else []
        if moved and (plot.face or seen):
            state.facings[who] = plot.face or hexes.towards(here, min(seen, key=lambda at: hexes.distance(here, at)))
        if not seen and _goes_on(state, man, plot):
            state.plots[who] = plot.but(drops=False)
        if plot.deed and allowed(missions.check, man, plot.deed):
            yield from _do(state, man, plot.deed, plot)
    for man in (man for squad in state.squads for man in squad.men if not man.able):
        _drop(state, man)


def _goes_on(state: State, man: Man, plot: Plot) -> bool:
    if plot.mission != "move" or not (plot.route and plot.waypoints) or man.stunned:
        return False
    # A wound can leave a crawling man with too few points for a window.
    return all(step_cost(state, cell, prone=man.prone and not plot.stands) <= man.points for cell in plot.route)


def _do(state: State, man: Man, deed: Deed, plot: Plot) -> Iterator[Event]:
    if deed is not Deed.PICK_UP:
        detail = missions.complete(man, deed)
    elif dropped := next(guns_at(state, man, plot.weapon), None):
        state.dropped.remove(dropped)
        man.gun, detail = dropped.gun, dropped.gun.weapon
    else:
        return
    yield events.DeedDone(who=man.id, deed=deed, detail=detail, audience=(state.side_of(man),))


def judge(state: State) -> Iterator[Event]:
    yield from turns.wiped_out(state)
    if state.result:
        return
    scenario = state.scenario
    attacker, defender = scenario.attacker, scenario.attacker.enemy
    there = {side: sum(state.hexes[man.id] in scenario.objective_hexes for man in state.able(side)) for side in Side}
    if scenario.goal == "reach" and there[attacker] >= scenario.needed:
        yield turns.win(state, attacker, turns.Ending.REACHED_OBJECTIVE)
    elif scenario.goal == "clear" and there[attacker] >= scenario.needed and not there[defender]:
        yield turns.win(state, attacker, turns.Ending.CLEARED_OBJECTIVE)
    elif scenario.goal != "hold" and (state.round >= state.turn_limit or len(state.able(attacker)) < scenario.needed):
        yield turns.win(state, defender, turns.Ending.DENIED_OBJECTIVE)
    elif state.round >= state.turn_limit:
        best = max((defender, attacker), key=lambda side: (there[side], -turns.fallen(state, side)))
        yield turns.win(
            state, best, turns.Ending.HELD_OBJECTIVE if there[best] > there[best.enemy] else turns.Ending.AHEAD_AT_LIMIT
        )
