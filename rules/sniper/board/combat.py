"""Fire and blows on the board. Each batch is rolled whole before any of it lands, so order gives no edge."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from rules.dice.throws import Dice
from rules.events import Event
from rules.grids import hexes
from rules.grids.traces import LineOfFire
from rules.refusal import allowed
from rules.rulings import Ruling
from rules.sniper import events, firing, melee, turns
from rules.sniper.board import fog
from rules.sniper.board.state import NO_ORDER, Plot, State
from rules.sniper.firing import Shot, to_hit
from rules.sniper.forces import Side
from rules.sniper.harm import Harm
from rules.sniper.men import Man
from rules.sniper.turns import Hit


class _Aim(NamedTuple):
    firer: Man
    target: Man
    shot: Shot
    rulings: tuple[Ruling, ...]


def direct_fire(state: State, plots: dict[str, Plot], dice: Dice) -> Iterator[Event]:
    """Fires every plotted shot that can still be taken. A target with a route plotted counts as moving."""
    aims = []
    for who, plot in plots.items():
        if plot.mission != "fire" or not plot.target:
            continue
        moving = bool(plots.get(plot.target, NO_ORDER).route)
        if aim := _aim(state, state.man(who), state.man(plot.target), plot.ruling, moving=moving):
            aims.append(aim)
    return _volley(state, aims, dice, opportunity=False)


def opportunity_fire(state: State, movers: list[Man], have_fired: set[str], dice: Dice) -> Iterator[Event]:
    """Has each watcher fire at the nearest mover that he can, once a turn. Adds those who do to `have_fired`."""

    def difficulty(aim: _Aim) -> tuple[int, Fraction]:
        return aim.shot.range, state.tables.defence[aim.shot.defence]

    exposed = [mover for mover in movers if mover.id in state.in_sight]
    targets = {side: [mover for mover in exposed if state.side_of(mover) is not side] for side in Side}
    aims = []
    for man in state.everyone:
        if not man.watching or man.id in have_fired or man.id not in state.in_sight:
            continue
        if chances := list(_opportunities(state, man, targets[state.side_of(man)])):
            have_fired.add(man.id)
            aims.append(min(chances, key=difficulty))
    return _volley(state, aims, dice, opportunity=True)


def _opportunities(state: State, watcher: Man, movers: list[Man]) -> Iterator[_Aim]:
    """Gives a watcher's shots at moving enemies, within any range limit that he was set."""
    limit = state.limits.get(watcher.id)
    for mover in movers:
        distance = hexes.distance(state.hexes[watcher.id], state.hexes[mover.id])
        if limit is not None and distance > limit:
            continue
        if aim := _aim(state, watcher, mover, moving=True):
            yield aim


def _aim(state: State, firer: Man, target: Man, stated: Ruling | None = None, *, moving: bool) -> _Aim | None:
    """Gives one man's shot at another, or None if he cannot take it."""
    if not (firer.gun and firer.able and target.able) or firer.gun.reloading:
        return None
    here, there = state.hexes[firer.id], state.hexes[target.id]
    if not state.tables.strength_at(firer.gun.weapon, hexes.distance(here, there)):
        return None
    if not hexes.in_arc(here, state.facings[firer.id], there) or not state.sees(firer, target):
        return None
    shot = state.shot(firer, target, firer.gun.weapon, moving=moving)
    rulings = state.rulings_on("fire", firer, target, stated)
    if not allowed(to_hit, shot, state.tables, rulings):
        return None
    return _Aim(firer, target, shot, rulings)


def _volley(state: State, aims: list[_Aim], dice: Dice, *, opportunity: bool) -> Iterator[Event]:
    hits = []
    for firer, target, shot, rulings in aims:
        fired = firing.fire(shot, state.tables, dice, state.side_of(firer), rulings, sealed=True)
        if fired.empties and firer.gun:
            firer.gun.empty()
            firer.watching = False
        hits.append(Hit(by=firer.id, target=target.id, harm=fired.harm))
        _trace(state, firer, target, hit=fired.harm is not Harm.NONE)
        yield events.ShotFired(firer=firer.id, target=target.id, fired=fired, opportunity=opportunity)
    yield from _land(state, hits)


def _trace(state: State, firer: Man, target: Man, *, hit: bool) -> None:
    start, end = state.hexes[firer.id], state.hexes[target.id]
    line = LineOfFire(seat=state.side_of(firer), by=firer.id, at=target.id, start=start, end=end, hit=hit)
    state.traces = state.traces.with_shots([line])


def hand_to_hand(state: State, plots: dict[str, Plot], dice: Dice) -> Iterator[Event]:
    """Strikes every plotted blow whose man has finished his route beside his target."""
    hits = []
    for who, plot in plots.items():
        attacker = state.man(who)
        if plot.mission != "melee" or not plot.target or not attacker.able:
            continue
        side = state.side_of(attacker)
        target = state.man(plot.target)
        adjacent = hexes.distance(state.hexes[who], state.hexes[target.id]) == 1
        if plot.route or not target.able or not adjacent:
            reason = f"{who} did not get to strike at {target.id}."
            yield events.Skipped(reasons=(reason,), ids=(who,), audience=(side,))
            continue
        rulings = state.rulings_on("melee", attacker, stated=plot.ruling)
        struck = melee.strike(attacker.blow, state.tables, dice, side, rulings, sealed=True)
        hits.append(Hit(by=who, target=target.id, harm=struck.harm))
        yield events.BlowStruck(attacker=who, target=target.id, struck=struck)
    yield from _land(state, hits)


def _land(state: State, hits: list[Hit]) -> Iterator[Event]:
    """Makes hits take effect, and lets both sides know where anyone fell."""
    yield from turns.land(state, hits)
    for man in state.men(hit.target for hit in hits):
        if not man.able:
            fog.note_sighting(state, man, state.round)
