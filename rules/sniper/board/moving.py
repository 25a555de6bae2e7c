"""Ten beats of one point. In each, everyone steps at once and then the watchers fire at once."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile

from rules.dice.throws import Dice
from rules.events import Event
from rules.grids import hexes
from rules.grids.cells import Cell, name
from rules.sniper import events
from rules.sniper.board import combat, fog
from rules.sniper.board.plotting import step_cost
from rules.sniper.board.state import Plot, State
from rules.sniper.men import HAND_TO_HAND, POINTS, STANDING_UP, Man


@dataclass
class Walker:
    man: Man
    plot: Plot
    ahead: list[Cell]
    waypoints: list[Cell]
    trail: list[Cell]
    saved: int = 0
    """Points put towards his next step."""
    arrived_on: int = 0
    stopped: bool = False
    alerted: bool = False
    """He came in sight of an enemy on the way, if only in passing."""

    def has_a_point(self, beat: int) -> bool:
        points = self.man.points - (HAND_TO_HAND if self.plot.mission == "melee" else 0)
        return self.man.able and not self.stopped and beat <= points


def move(state: State, plots: dict[str, Plot], dice: Dice) -> Iterator[Event]:
    """Leaves in `plots` what is still to do: the rest of a route, or nothing of an order cut short.

    Only a route that keeps its waypoints may go on next turn.
    """
    walkers = [
        Walker(state.man(who), plot, list(plot.route), list(plot.waypoints), [state.hexes[who]])
        for who, plot in plots.items()
        if (plot.route or plot.stands) and state.man(who).able
    ]
    fired: set[str] = set()
    for beat in range(1, POINTS + 1):
        if stepped := _beat(state, walkers, beat):
            before = state.in_sight
            yield from fog.look(state)
            for walker in walkers:
                walker.alerted |= walker.man.id in state.in_sight and walker.man.id not in before
            yield from combat.opportunity_fire(state, stepped, fired, dice)
    _make_room(state, walkers)
    for walker in walkers:
        who, audience = walker.man.id, (state.side_of(walker.man),)
        if walker.stopped:
            del plots[who]
        else:
            plots[who] = walker.plot.but(
                route=tuple(walker.ahead),
                waypoints=() if walker.alerted else tuple(walker.waypoints),
                stands=walker.plot.stands and walker.man.prone,
            )
        if walker.man.able:
            start, reached, end = map(name, (walker.trail[0], walker.trail[-1], state.hexes[who]))
            went = events.Went(who=who, start=start, end=end, stopped=walker.stopped, audience=audience)
            yield went if reached == end else went.but(crowded_out_of=reached)


def _beat(state: State, walkers: list[Walker], beat: int) -> list[Man]:
    """Gives those who moved."""
    stepping, stood = [], []
    for walker in (walker for walker in walkers if walker.has_a_point(beat)):
        man = walker.man
        walker.saved += 1
        if walker.plot.stands and man.prone:
            if walker.saved == STANDING_UP:
                man.prone, walker.saved = False, 0
                stood.append(man)
        elif walker.ahead and walker.saved >= step_cost(state, walker.ahead[0], prone=man.prone):
            stepping.append(walker)
    if not stepping:
        return stood
    claims = {(squad.side, state.hexes[man.id]) for squad in state.squads for man in squad.able}
    claims |= {(state.side_of(walker.man), walker.ahead[0]) for walker in stepping}
    for walker in stepping:
        walker.stopped = (state.side_of(walker.man).enemy, walker.ahead[0]) in claims
        if not walker.stopped:
            who, onward = walker.man.id, walker.ahead.pop(0)
            state.facings[who], state.hexes[who] = hexes.towards(state.hexes[who], onward), onward
            walker.trail.append(onward)
            walker.waypoints = list(dropwhile(onward.__eq__, walker.waypoints))
            walker.saved, walker.arrived_on = 0, beat
    return stood + [walker.man for walker in stepping if not walker.stopped]


def _make_room(state: State, walkers: list[Walker]) -> None:
    """Of friends in one hex, the later to arrive falls back along his own trail."""
    crowd = Counter(state.hexes[man.id] for squad in state.squads for man in squad.able)
    crowded = [walker for walker in walkers if walker.man.able and crowd[state.hexes[walker.man.id]] > 1]
    for walker in sorted(crowded, key=lambda walker: -walker.arrived_on):
        man, here = walker.man, state.hexes[walker.man.id]
        if crowd[here] == 1:
            continue
        # A hex that an enemy might also fall back to goes to neither, not to whoever is listed first.
        contested = {cell for w in crowded if state.side_of(w.man) is not state.side_of(man) for cell in w.trail}
        free = [cell for cell in (*walker.trail[::-1], *state.town.around(here)) if not crowd[cell]]
        back = next((cell for cell in free if cell not in contested), free[0])
        crowd[here], crowd[back], state.hexes[man.id] = crowd[here] - 1, 1, back
        dearest = man.points // (2 if man.prone else 1)
        walker.ahead = _onward(state, back, walker.waypoints, dearest) if walker.ahead else []


def _onward(state: State, start: Cell, waypoints: list[Cell], dearest: int) -> list[Cell]:
    route = [start]
    for waypoint in waypoints:
        if (path := state.town.path(route[-1], waypoint, dearest)) is None:
            return []
        route += path
    return route[1:]
