"""Turning a plan into orders, as far as the next die."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import prod

from rules.orders import Order
from rules.protocol import Decision
from rules.refusal import Refusal, allowed
from rules.sidney import turns
from rules.sidney.board import aiming, deployment, moving, shooting
from rules.sidney.board.actions import Move, Throw, Way
from rules.sidney.board.state import Board, View
from rules.sidney.board.street import Spot, floor_of, spot_name
from rules.sidney.board.strides import Stride, best_facing
from rules.sidney.computer.judging import Choice, Judge
from rules.sidney.computer.plans import Plan
from rules.sidney.firing import Weapon, to_hit
from rules.sidney.forces import MOST_SNIPERS
from rules.sidney.state import Fate, Figure, ids_of
from rules.sidney.volleys import check_may_move
from rules.text.names import runs, unit_of

_GOOD_ENOUGH = 0.12
"""What a figure may give up by going with a group, to keep the orders few."""
_NEAR = 18
"""Squared, as `aiming.apart` is."""
_WORTH_A_THROW = 0.15


def play(planner: Callable[[Board], Plan], view: View, decision: Decision) -> list[Order]:
    """Gives the side's next orders. They stop at the first that rolls dice, as the rest depend on its outcome."""
    done = decision.default.order
    if view.deploying:
        return [*_snipers(view, decision.seat), done]
    if not view.standing(view.side):
        return [done]
    board = view.copy_to_move(figure.id for figure in view.standing(view.side) if not figure.moved)
    turn = _Turn(board, planner(board))
    if attack := turn.bomb() or turn.opening_volley():
        return [attack]
    turn.choose_for(turn.figures)
    orders = [*turn.escapes(), *turn.moves()]
    if board.count(board.side, Fate.ESCAPED) >= turns.ESCAPES_TO_WIN:
        return orders[:1]  # the escape ends the game
    if not board.standing(board.side):
        return orders
    return [*orders, turn.volley(turn.figures) or done]


def _snipers(board: Board, seat: str) -> Iterator[Order]:
    """Picks as many snipers as are allowed, since they cost nothing."""
    riflemen = deployment.riflemen_of([unit for unit in board.units if unit.side == seat])
    snipers = [figure for figure in riflemen if figure.weapon is Weapon.SNIPER]
    picked = riflemen[:MOST_SNIPERS]
    if len(snipers) < len(picked):
        yield Order.of("do", who=runs(ids_of(picked)), what="snipers")


def _roster_order(figure: Figure) -> tuple[int, int, str]:
    """Ranks a figure as an order lists him: `2z` comes before `2aa`, and both before `10a`."""
    return int(unit_of(figure.id)), len(figure.id), figure.id


class _Turn:
    """Plays the moves out on a copy of the board, so that each order allows for those before it."""

    def __init__(self, board: Board, plan: Plan) -> None:
        self.board = board
        self.plan = plan
        self.judge = Judge(board, plan)
        self.figures = [figure for figure in board.standing(board.side) if not board.unit(figure.id).routing]
        self.scene = moving.Scene(board)
        self.enemies = self.scene.enemies
        unmoved = [figure for figure in self.figures if not figure.moved]
        movers = [figure for figure in unmoved if allowed(check_may_move, board, figure)]
        self.reaches = {figure.id: self.scene.reach(figure) for figure in movers}
        self.choices: dict[str, Choice] = {}

    def choose_for(self, figures: Iterable[Figure]) -> None:
        """Makes the choice of each figure who can move and has none yet. It must come before anyone moves."""
        for figure in figures:
            if figure.id in self.reaches and figure.id not in self.choices:
                self.choices[figure.id] = self.judge.choose(self.reaches[figure.id], self.scene.taken)

    def _who(self, figures: Sequence[Figure]) -> str:
        """Spells figures for an order's `who`."""
        parts = []
        for unit, part in self.board.by_unit(figures):
            parts.append(unit.id if len(part) == len(unit.standing) else runs(ids_of(part)))
        return ",".join(parts)

    def _chance_of_a_fire(self, lob: shooting.Lob) -> float:
        """Gives the chance that a bomb sets its building alight, whether it is thrown or dropped."""
        board = self.board
        free_shots = shooting.free_shots(board, lob.thrower).values()
        survival = prod(1 - float(option.chance) for option in free_shots)
        chance = survival * float(to_hit(lob.shot, board.tables).chance)
        if board.street.building_beside(board.spots[lob.thrower.id]) == board.street.building(lob.spot):
            chance += 1 - survival
        return chance

    def bomb(self) -> Order | None:
        """Gives the first throw that is likely enough to start one of the plan's fires."""
        openings = tuple(sorted(self.plan.bombing))
        if not openings:
            return None
        buildings = set(map(self.board.street.building, openings))
        for thrower in self.figures:
            if not thrower.bomb or thrower.building in buildings:
                continue
            try:
                lob = shooting.plan_throw(self.board, Throw(who=(thrower.id,), openings=openings))
            except Refusal:
                continue
            if self._chance_of_a_fire(lob) >= _WORTH_A_THROW:
                return Order.of("fire", who=thrower.id, target=spot_name(lob.spot), weapon="bomb")
        return None

    def volley(self, figures: Sequence[Figure]) -> Order | None:
        """Orders those of the figures who have a shot to fire, if any has."""
        firers = [figure for figure in figures if figure.standing and self.judge.shot(figure)]
        return Order.of("fire", who=self._who(firers)) if firers else None

    def _leavers(self) -> list[Figure]:
        """Gives those who can reach an exit this turn, if the plan is to escape."""
        if not (self.plan.escaping and allowed(turns.check_may_escape, self.board)):
            return []
        exits = self.board.street.exits
        return [reach.figure for reach in self.reaches.values() if not exits.isdisjoint(reach.ends(self.scene.taken))]

    def opening_volley(self) -> Order | None:
        """Orders fire from those who do better to fire before they move, or instead."""
        leavers = set(ids_of(self._leavers()))
        if len(leavers) + self.board.count(self.board.side, Fate.ESCAPED) >= turns.ESCAPES_TO_WIN:
            return None

        def fires_first(figure: Figure) -> bool:
            cannot_move = figure.id not in self.choices
            return figure.id in leavers or cannot_move or self.choices[figure.id].fires_first

        with_a_shot = [figure for figure in self.figures if self.judge.shot(figure)]
        self.choose_for(with_a_shot)
        firers = [figure for figure in with_a_shot if fires_first(figure)]
        return Order.of("fire", who=self._who(firers)) if firers else None

    def escapes(self) -> Iterator[Order]:
        """Orders off the table all who can get there."""
        leavers = self._leavers()
        if not leavers:
            return
        order = Order.of("move", who=self._who(leavers), to=Way.OFF)
        escape = Move(who=ids_of(leavers), way=Way.OFF, goal=Way.OFF)
        list(moving.move(self.board, escape))  # plays it out; the events are of no use here
        self.scene.taken = self.board.occupied
        yield order

    def moves(self) -> Iterator[Order]:
        """Orders each figure to his chosen square, the foremost first, and then turns those who stay."""
        board = self.board
        waiting = [reach.figure for reach in self.reaches.values() if not reach.figure.moved]
        waiting.sort(key=lambda figure: self.plan.distance.get(board.spots[figure.id], 0))
        turning: dict[str, list[Figure]] = {}
        for figure in waiting:
            if figure.moved:  # with an earlier figure's group
                continue
            start = self.reaches[figure.id].start
            choice = self._choice(figure)
            if choice.spot != start:
                yield self._march(figure, choice.spot, waiting) or self._step(figure, choice.spot)
                continue
            if choice.fires_first:
                continue
            if face := self.judge.turn_from(board.facings[figure.id], figure, start):
                turning.setdefault(face, []).append(figure)
                board.facings[figure.id] = face
                figure.moved = True
        for face, figures in turning.items():
            yield Order.of("move", who=self._who(figures), face=face)

    def _choice(self, figure: Figure) -> Choice:
        """Gives the figure's choice, made afresh if a friend has since taken the square."""
        reach = self.reaches[figure.id]
        spot = self.choices[figure.id].spot
        if spot != reach.start and spot in self.scene.taken:
            self.choices[figure.id] = self.judge.choose(reach, self.scene.taken)
        return self.choices[figure.id]

    def _settle(self, strides: Sequence[Stride]) -> None:
        self.scene.taken -= self.board.spots_of(stride.figure for stride in strides)
        self.scene.taken |= {stride.to for stride in strides}
        moving.settle(self.board, strides, self.enemies)

    def _step(self, figure: Figure, spot: Spot) -> Order:
        """Orders one figure to a square, with a facing if the usual one would not do."""
        self._settle([Stride(figure, spot, arrived=True)])
        face = self.judge.turn_from(self.board.facings[figure.id], figure, spot)
        if face:
            self.board.facings[figure.id] = face
        figure.moved = True
        return Order.of("move", who=figure.id, to=spot_name(spot), face=face)

    def _is_bound_near(self, figure: Figure, spot: Spot) -> bool:
        """Says whether a figure means to move to somewhere near `spot` on the same floor."""
        end = self.choices[figure.id].spot
        is_near = aiming.apart(end, spot) <= _NEAR and floor_of(end) == floor_of(spot)
        return is_near and end != self.board.spots[figure.id]

    def _march(self, leader: Figure, spot: Spot, waiting: Sequence[Figure]) -> Order | None:
        """Gives one order for all who are going much the same way, less any that it would serve badly."""
        group = [figure for figure in waiting if not figure.moved and self._is_bound_near(figure, spot)]
        group.sort(key=_roster_order)
        while len(group) > 1 and leader in group:
            try:
                strides = moving.plan(self.scene, Move(who=ids_of(group), spot=spot))
            except Refusal:
                return None
            well_served = {stride.figure.id for stride in strides if self._serves(stride.figure, stride.to)}
            if len(well_served) == len(group):
                self._settle(strides)
                for figure in group:
                    figure.moved = True
                return Order.of("move", who=self._who(group), to=spot_name(spot))
            group = [figure for figure in group if figure.id in well_served]
        return None

    def _serves(self, figure: Figure, spot: Spot) -> bool:
        """Says whether a square is nearly as good as the figure's own choice, and needs no special facing."""
        worth = self.judge.worths(self.reaches[figure.id], [spot])[spot]
        if worth < self.choices[figure.id].worth - _GOOD_ENOUGH:
            return False
        usual_facing = best_facing(self.board.street, self.enemies, spot)
        return self.judge.turn_from(usual_facing, figure, spot) is None
