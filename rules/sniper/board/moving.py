"""A beat for each of a fit man's points. In each, everyone steps at once and then the watchers fire at once."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, chain

from rules.dice.throws import Dice
from rules.events import Event
from rules.grids import hexes
from rules.grids.cells import Cell, name
from rules.grids.traces import Leg
from rules.refusal import Refusal
from rules.sniper import events
from rules.sniper.board import combat, fog, routes
from rules.sniper.board.state import NO_ORDER, Board, Plot, State
from rules.sniper.forces import Side
from rules.sniper.men import Man


@dataclass
class Walker:
    """A man on the move, and how far he has got."""

    man: Man
    plot: Plot
    ahead: list[Cell]
    """The rest of his route."""
    waypoints: list[Cell]
    """Those not yet reached."""
    trail: list[Cell]
    """The hexes that he has been in this turn."""
    saved: int = 0
    """Points put towards his next step."""
    arrived_on: int = 0
    """The beat on which he entered his hex."""
    stopped: bool = False
    """An enemy was in his way."""
    alerted: bool = False
    """He came in sight of an enemy on the way, if only in passing."""

    def has_a_point(self, board: Board, beat: int) -> bool:
        """Says whether he can spend a point on this beat. A man who means to strike keeps enough back."""
        points = board.points_of(self.man)
        if self.plot.mission == "melee":
            points -= board.movement.hand_to_hand
        return self.man.able and not self.stopped and beat <= points

    @property
    def rest_of_plot(self) -> Plot:
        """Gives what he has still to do. Only a route that keeps its waypoints may go on next turn."""
        return self.plot.but(
            route=tuple(self.ahead),
            waypoints=() if self.alerted else tuple(self.waypoints),
            stands=self.plot.stands and self.man.prone,
        )


def move(state: State, plots: dict[str, Plot], dice: Dice) -> Iterator[Event]:
    """Moves every man with a route, under the watchers' fire.

    It leaves in `plots` what is still to do: the rest of a route, or nothing of an order cut short.
    """
    walkers = []
    for who, plot in plots.items():
        man = state.man(who)
        if man.able and (plot.route or plot.stands):
            walkers.append(Walker(man, plot, list(plot.route), list(plot.waypoints), trail=[state.hexes[who]]))

    have_fired: set[str] = set()
    for beat in range(1, state.movement.points + 1):
        if movers := _beat(state, walkers, beat):
            yield from _look(state, walkers)
            yield from combat.opportunity_fire(state, movers, have_fired, dice)
    _make_room(state, walkers)
    state.traces = state.traces.with_legs(_leg(state, walker) for walker in walkers if len(walker.trail) > 1)

    for walker in walkers:
        if walker.stopped:
            del plots[walker.man.id]
        else:
            plots[walker.man.id] = walker.rest_of_plot
        if walker.man.able:
            yield _went(state, walker)


def _beat(state: State, walkers: list[Walker], beat: int) -> list[Man]:
    """Has each walker spend a point, and gives the men who stood up or took a step."""
    stood_up = []
    stepping = []
    for walker in walkers:
        if not walker.has_a_point(state, beat):
            continue
        man = walker.man
        walker.saved += 1
        if walker.plot.stands and man.prone:
            if walker.saved == state.movement.standing_up:
                man.prone = False
                walker.saved = 0
                stood_up.append(man)
        elif walker.ahead and walker.saved >= routes.step_cost(state, walker.ahead[0], crawling=man.prone):
            stepping.append(walker)
    if not stepping:
        return stood_up

    # A man stops short of a hex that an enemy is in, or is stepping into on the same beat.
    claims = set()
    for squad in state.squads:
        claims |= {(squad.side, state.hexes[man.id]) for man in squad.able}
    claims |= {(state.side_of(walker.man), walker.ahead[0]) for walker in stepping}
    for walker in stepping:
        walker.stopped = (state.side_of(walker.man).enemy, walker.ahead[0]) in claims
        if not walker.stopped:
            _step(state, walker, beat)
    return stood_up + [walker.man for walker in stepping if not walker.stopped]


def _step(state: State, walker: Walker, beat: int) -> None:
    who = walker.man.id
    onward = walker.ahead.pop(0)
    state.facings[who] = hexes.towards(state.hexes[who], onward)
    state.hexes[who] = onward
    walker.trail.append(onward)
    while walker.waypoints and walker.waypoints[0] == onward:
        walker.waypoints.pop(0)
    walker.saved = 0
    walker.arrived_on = beat


def _look(state: State, walkers: list[Walker]) -> Iterator[Event]:
    """Sees who is now in sight, and alerts the walkers who were not before."""
    were_in_sight = state.in_sight
    yield from fog.look(state)
    for walker in walkers:
        if walker.man.id in state.in_sight and walker.man.id not in were_in_sight:
            walker.alerted = True


def _make_room(state: Board, walkers: list[Walker]) -> None:
    """Parts friends who ended in one hex. The later to arrive falls back along his own trail."""
    crowd = Counter(state.hexes[man.id] for man in state.everyone if man.able)
    crowded = [walker for walker in walkers if walker.man.able and crowd[state.hexes[walker.man.id]] > 1]
    for walker in sorted(crowded, key=lambda walker: walker.arrived_on, reverse=True):
        here = state.hexes[walker.man.id]
        if crowd[here] == 1:
            continue
        back = _hex_to_fall_back_to(state, walker, crowded, crowd)
        crowd[here] -= 1
        crowd[back] = 1
        state.hexes[walker.man.id] = back
        if walker.ahead:
            walker.ahead = _new_route(state, walker)


def _hex_to_fall_back_to(state: Board, walker: Walker, crowded: list[Walker], crowd: Counter[Cell]) -> Cell:
    """Picks the last free hex of a walker's trail, or else the nearest to where he is.

    A hex that an enemy might also fall back to goes to neither, not to whoever is listed first.
    """
    contested = set()
    for other in crowded:
        if state.side_of(other.man) is not state.side_of(walker.man):
            contested.update(other.trail)
    nearby = state.town.around(state.hexes[walker.man.id])
    free = []
    for cell in chain(reversed(walker.trail), nearby):
        if not crowd[cell]:
            if cell not in contested:
                return cell
            free.append(cell)
    return free[0]


def _new_route(state: Board, walker: Walker) -> list[Cell]:
    """Finds a way through his waypoints from where he now is. With none, his move is over."""
    try:
        return list(routes.route_through(state, walker.man, walker.waypoints, crawling=walker.man.prone))
    except Refusal:
        return []


def _leg(state: State, walker: Walker) -> Leg:
    """Gives the way that he went, as far as the hex that he ended in."""
    end = state.hexes[walker.man.id]
    way = walker.trail[: walker.trail.index(end)] if end in walker.trail[:-1] else walker.trail
    return Leg(
        seat=state.side_of(walker.man), who=walker.man.id, cells=tuple(way if way[-1:] == [end] else [*way, end])
    )


def steps_this_turn(board: Board, man: Man, plot: Plot) -> int:
    """Counts the steps of a route that a man takes in one turn, if nothing stops him."""
    points = board.points_of(man)
    if plot.mission == "melee":
        points -= board.movement.hand_to_hand
    if plot.stands and man.prone:
        points -= board.movement.standing_up
    costs = (
        routes.step_cost(board, cell, crawling=routes.crawls(man, plot)) for cell in plot.route[: board.movement.points]
    )
    return len([spent for spent in accumulate(costs) if spent <= points])


def stops_this_turn(board: Board, side: Side) -> dict[str, Cell]:
    """Gives the hex in which each able man of a side ends the turn, if none panics and no enemy intervenes."""
    friends = board.able(side)
    squads = [squad if squad.side is side else squad.model_copy(update={"men": []}) for squad in board.squads]
    alone = board.model_copy(update={"squads": squads, "hexes": {man.id: board.hexes[man.id] for man in friends}})
    walkers = []
    for man in friends:
        plot = board.plots.get(man.id, NO_ORDER)
        if man.stunned or not (plot.route or plot.stands):
            continue
        this_turn = plot.but(route=plot.route[: steps_this_turn(board, man, plot)])
        trail = [board.hexes[man.id], *this_turn.route]
        arrived_on = routes.route_cost(board, man, this_turn) if this_turn.route else 0
        walkers.append(Walker(man, plot, ahead=[], waypoints=[], trail=trail, arrived_on=arrived_on))
        alone.hexes[man.id] = trail[-1]
    _make_room(alone, walkers)
    return alone.hexes


def _went(state: State, walker: Walker) -> Event:
    reached = walker.trail[-1]
    end = state.hexes[walker.man.id]
    return events.Went(
        who=walker.man.id,
        start=name(walker.trail[0]),
        end=name(end),
        stopped=walker.stopped,
        crowded_out_of="" if reached == end else name(reached),
        audience=(state.side_of(walker.man),),
    )
