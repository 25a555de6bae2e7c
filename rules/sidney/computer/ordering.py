"""Turning a plan into orders, as far as the next die."""

from collections.abc import Callable, Iterator, Sequence
from math import prod

from rules.orders import Order
from rules.protocol import Decision
from rules.refusal import Refusal, allowed
from rules.sidney import burning, turns
from rules.sidney.board import aiming, deployment, moving, shooting
from rules.sidney.board.actions import Move, Throw
from rules.sidney.board.reach import Reach
from rules.sidney.board.state import Board, View
from rules.sidney.board.street import Spot, spot_name
from rules.sidney.computer.judging import Choice, Judge
from rules.sidney.computer.plans import Plan
from rules.sidney.firing import Weapon, to_hit
from rules.sidney.forces import MOST_SNIPERS
from rules.sidney.state import Fate, Figure
from rules.sidney.volleys import check_may_move
from rules.text.names import runs

_GOOD_ENOUGH = 0.12
"""What a figure may give up by going with a group, to keep the orders few."""
_NEAR = 18
"""Squared, as `aiming.apart` is."""
_WORTH_A_THROW = 0.15


def play(planner: Callable[[Board], Plan], view: View, decision: Decision) -> list[Order]:
    if view.deploying:
        return [*_snipers(view, decision.seat), decision.default.order]
    if not view.standing(view.side):
        return [decision.default.order]
    board = view.model_copy(deep=True)
    turn = _Turn(board, planner(board))
    if first := turn.bomb() or turn.opening_volley():
        return [first]
    orders = [*turn.escapes(), *turn.moves()]
    if board.count(board.side, Fate.ESCAPED) >= turns.ESCAPES_TO_WIN:
        return orders[:1]
    if not board.standing(board.side):
        return orders
    return [*orders, turn.volley(turn.figures) or decision.default.order]


def _snipers(board: Board, seat: str) -> Iterator[Order]:
    """As many as are allowed, since they cost nothing."""
    riflemen = deployment.riflemen_of([unit for unit in board.units if unit.side == seat])
    if sum(figure.weapon is Weapon.SNIPER for figure in riflemen) < len(picked := riflemen[:MOST_SNIPERS]):
        yield Order.of("do", who=runs(figure.id for figure in picked), what="snipers")


class _Turn:
    """Plays the moves out on a copy of the board, so that each order allows for those before it."""

    def __init__(self, board: Board, plan: Plan) -> None:
        self.board, self.plan, self.judge = board, plan, Judge(board, plan)
        self.figures = [f for unit in board.units_of(board.side) if not unit.routing for f in unit.standing]
        self.enemies = board.held_by(board.side.enemy)
        self.reaches = {f.id: Reach(board, f, self.enemies) for f in self.figures if allowed(check_may_move, board, f)}
        self.taken = board.occupied
        self.choices = {who: self.judge.choose(reach, self.taken) for who, reach in self.reaches.items()}

    def _who(self, figures: Sequence[Figure]) -> str:
        units = self.board.by_unit(figures)
        return ",".join(u.id if len(part) == len(u.standing) else runs(f.id for f in part) for u, part in units)

    def _survival(self, thrower: Figure) -> float:
        board = self.board
        enemies = (enemy for enemy in self.judge.enemies if not board.unit(enemy.id).routing)
        shots = [shot for enemy in enemies for shot in aiming.options(board, enemy, [thrower], enemy.weapon, free=True)]
        shots.sort(key=lambda option: option.shot.range)
        return prod(1 - float(option.chance) for option in shots[: burning.FREE_SHOTS])

    def bomb(self) -> Order | None:
        board, openings = self.board, tuple(sorted(self.plan.bombing))
        for thrower in (f for f in self.figures if f.bomb and openings):
            if thrower.building in map(board.street.building, openings):
                continue
            try:
                lob = shooting.plan_throw(board, Throw(who=(thrower.id,), openings=openings))
            except Refusal:
                continue
            survival = self._survival(thrower)
            burns_if_dropped = board.street.building_beside(board.spots[thrower.id]) == board.street.building(lob.spot)
            if survival * to_hit(lob.shot, board.tables).chance + (1 - survival) * burns_if_dropped >= _WORTH_A_THROW:
                return Order.of("fire", who=thrower.id, target=spot_name(lob.spot), weapon="bomb")
        return None

    def volley(self, figures: Sequence[Figure]) -> Order | None:
        firers = [figure for figure in figures if figure.standing and self.judge.shot(figure)]
        return Order.of("fire", who=self._who(firers)) if firers else None

    def _leavers(self) -> list[Figure]:
        if not (self.plan.escaping and allowed(turns.check_may_escape, self.board)):
            return []
        exits = self.board.street.exits
        return [reach.figure for reach in self.reaches.values() if not exits.isdisjoint(reach.ends(self.taken))]

    def opening_volley(self) -> Order | None:
        """From those who do better to fire before they move, or instead."""
        leavers = {figure.id for figure in self._leavers()}
        if len(leavers) + self.board.count(self.board.side, Fate.ESCAPED) >= turns.ESCAPES_TO_WIN:
            return None
        first = [
            f for f in self.figures if f.id in leavers or f.id not in self.choices or self.choices[f.id].fires_first
        ]
        return self.volley(first)

    def escapes(self) -> Iterator[Order]:
        if leavers := self._leavers():
            order = Order.of("move", who=self._who(leavers), to="off")
            list(moving.move(self.board, Move(who=tuple(f.id for f in leavers), way="off", goal="off")))
            self.taken = self.board.occupied
            yield order

    def moves(self) -> Iterator[Order]:
        board = self.board
        waiting = [reach.figure for reach in self.reaches.values() if not reach.figure.moved]
        waiting.sort(key=lambda figure: self.plan.distance.get(board.spots[figure.id], 0))
        turning: dict[str, list[Figure]] = {}
        for figure in waiting:
            if figure.moved:
                continue
            reach, choice = self.reaches[figure.id], self._choice(figure)
            if choice.spot != reach.start:
                yield self._march(figure, choice.spot, waiting) or self._step(figure, choice.spot)
            elif not choice.fires_first and (
                face := self.judge.turn_from(board.facings[figure.id], figure, reach.start)
            ):
                turning.setdefault(face, []).append(figure)
                board.facings[figure.id], figure.moved = face, True
        for face, figures in turning.items():
            yield Order.of("move", who=self._who(figures), face=face)

    def _choice(self, figure: Figure) -> Choice:
        reach, spot = self.reaches[figure.id], self.choices[figure.id].spot
        if spot != reach.start and spot in self.taken:
            self.choices[figure.id] = self.judge.choose(reach, self.taken)
        return self.choices[figure.id]

    def _settle(self, strides: Sequence[moving.Stride]) -> None:
        self.taken -= self.board.spots_of(stride.figure for stride in strides)
        self.taken |= {stride.to for stride in strides}
        moving.settle(self.board, strides, self.enemies)

    def _step(self, figure: Figure, spot: Spot) -> Order:
        board = self.board
        self._settle([moving.Stride(figure, spot, True)])
        face = self.judge.turn_from(board.facings[figure.id], figure, spot)
        board.facings[figure.id], figure.moved = face or board.facings[figure.id], True
        return Order.of("move", who=figure.id, to=spot_name(spot), face=face)

    def _march(self, leader: Figure, spot: Spot, waiting: Sequence[Figure]) -> Order | None:
        """One order for all who are going much the same way, less any that it would serve badly."""
        board = self.board
        group = [
            figure
            for figure in waiting
            if not figure.moved
            and (end := self.choices[figure.id].spot) != board.spots[figure.id]
            and end[2] == spot[2]
            and aiming.apart(end, spot) <= _NEAR
        ]
        group.sort(key=lambda figure: (int(board.unit(figure.id).id), len(figure.id), figure.id))  # as the order reads
        while len(group) > 1 and leader in group:
            try:
                strides = moving.plan(board, Move(who=tuple(f.id for f in group), spot=spot), self.reaches)
            except Refusal:
                return None
            content = {stride.figure.id for stride in strides if self._serves(stride.figure, stride.to)}
            if len(content) == len(group):
                self._settle(strides)
                for figure in group:
                    figure.moved = True
                return Order.of("move", who=self._who(group), to=spot_name(spot))
            group = [figure for figure in group if figure.id in content]
        return None

    def _serves(self, figure: Figure, spot: Spot) -> bool:
        reach = self.reaches[figure.id]
        if self.judge.worths(reach, [spot])[spot] < self.choices[figure.id].worth - _GOOD_ENOUGH:
            return False
        return not self.judge.turn_from(moving.best_facing(reach.street, self.enemies, spot), figure, spot)
