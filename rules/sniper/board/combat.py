"""Fire and blows on the board. Each batch is rolled whole before any of it lands, so order gives no edge."""

from collections.abc import Iterable, Iterator

from rules.dice.throws import Dice
from rules.events import Event
from rules.grids import hexes
from rules.refusal import allowed
from rules.sniper import events, firing, melee, turns
from rules.sniper.board import fog
from rules.sniper.board.state import NO_ORDER, Plot, State
from rules.sniper.firing import Shot, to_hit
from rules.sniper.men import Man
from rules.sniper.turns import Hit


def _legal_shot(state: State, firer: Man, target: Man, *, moving: bool) -> Shot | None:
    if not (firer.gun and firer.able and target.able) or firer.gun.reloading:
        return None
    if not hexes.in_arc(state.hexes[firer.id], state.facings[firer.id], state.hexes[target.id]):
        return None
    shot = state.shot(firer, target, firer.gun.weapon, moving=moving)
    return shot if state.sees(firer, target) and allowed(to_hit, shot, state.tables) else None


def _land(state: State, hits: list[Hit]) -> Iterator[Event]:
    yield from turns.land(state, hits)
    for man in state.men(hit.target for hit in hits):
        if not man.able:
            state.sightings[man.id] = fog.sighting(state, man, state.round)


def _volley(state: State, shots: Iterable[tuple[Man, Man, Shot]], dice: Dice, *, opportunity: bool) -> Iterator[Event]:
    hits = []
    for firer, target, shot in list(shots):
        fired = firing.fire(shot, state.tables, dice, state.side_of(firer), sealed=True)
        if fired.empties and firer.gun:
            firer.gun.empty()
            firer.watching = False
        hits.append(Hit(by=firer.id, target=target.id, harm=fired.harm))
        state.shots.append((state.hexes[firer.id], state.hexes[target.id], fired.roll.succeeded))
        yield events.ShotFired(firer=firer.id, target=target.id, fired=fired, opportunity=opportunity)
    yield from _land(state, hits)


def direct_fire(state: State, plots: dict[str, Plot], dice: Dice) -> Iterator[Event]:
    pairs = [state.men((who, plot.target)) for who, plot in plots.items() if plot.mission == "fire" and plot.target]
    shots = (
        (firer, target, shot)
        for firer, target in pairs
        if (shot := _legal_shot(state, firer, target, moving=bool(plots.get(target.id, NO_ORDER).route)))
    )
    return _volley(state, shots, dice, opportunity=False)


def opportunity_fire(state: State, movers: list[Man], fired: set[str], dice: Dice) -> Iterator[Event]:
    shots = []
    for watcher in (man for squad in state.squads for man in squad.able if man.watching and man.id not in fired):
        chances = [
            (watcher, mover, shot)
            for mover in movers
            if mover.id in state.in_sight
            and state.side_of(mover) is not state.side_of(watcher)
            and (shot := _legal_shot(state, watcher, mover, moving=True))
            and shot.range <= state.limits.get(watcher.id, shot.range)
        ]
        if chances:
            fired.add(watcher.id)
            shots.append(min(chances, key=lambda chance: (chance[2].range, state.tables.defence[chance[2].defence])))
    return _volley(state, shots, dice, opportunity=True)


def hand_to_hand(state: State, plots: dict[str, Plot], dice: Dice) -> Iterator[Event]:
    hits = []
    for who, plot in plots.items():
        if plot.mission != "melee" or not plot.target or not (attacker := state.man(who)).able:
            continue
        side, target = state.side_of(attacker), state.man(plot.target)
        if plot.route or not target.able or hexes.distance(state.hexes[who], state.hexes[target.id]) != 1:
            yield events.Skipped(
                reasons=(f"{who} did not get to strike at {target.id}.",), ids=(who,), audience=(side,)
            )
            continue
        struck = melee.strike(attacker.blow, state.tables, dice, side, sealed=True)
        hits.append(Hit(by=who, target=target.id, harm=struck.harm))
        yield events.BlowStruck(attacker=who, target=target.id, struck=struck)
    yield from _land(state, hits)
