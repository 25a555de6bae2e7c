"""What each square is worth to a figure, under his side's plan."""

from collections.abc import Iterable
from functools import cache
from math import sqrt
from typing import NamedTuple

from rules.sidney.board.aiming import apart, in_arc, towards
from rules.sidney.board.reach import Reach
from rules.sidney.board.state import Board
from rules.sidney.board.street import Spot
from rules.sidney.computer.ground import Arms, Field, arms_of, best_of, ground_of
from rules.sidney.computer.plans import FAR, Plan
from rules.sidney.firing import Weapon
from rules.sidney.morale import Markers
from rules.sidney.state import Figure, Unit
from rules.text.names import unit_of

_NEXT_TURN = 0.5
"""A shot next turn, against one now."""
_AFTER_A_MOVE = 0.6
"""How far to fear a shot that the enemy must move to take, since he cannot be everywhere."""
_SHELTER = 0.06
_STAYING = 0.04
"""So that nobody shuffles about for next to nothing."""
_BURNT = 5.0
_BOMB_IN_PLACE = 1.5
_BOMBERS_HASTE = 0.6


class Choice(NamedTuple):
    spot: Spot
    worth: float
    fires_first: bool


class Judge:
    def __init__(self, board: Board, plan: Plan) -> None:
        self.board, self.plan, self.street, self.ground = board, plan, board.street, ground_of(board)
        self.burning = board.burning
        self.enemies = board.standing(board.side.enemy)
        self._deadlines = {name: turns for name in self.burning if (turns := board.driven_out_in(name)) is not None}
        self._friends = board.held_by(board.side)
        self._targets = {unit.id: self._targets_of(unit) for unit in board.units_of(board.side)}
        self._shots_at = cache(self._work_out_shots_at)
        self._best_shots = cache(lambda arms, targets: best_of(self._shots_at(arms, targets).values()))
        self._safety = self._chances_to_live()

    def _threat(self, enemy: Figure) -> Field:
        board, arms = self.board, arms_of(self.board, enemy)
        here, facing = board.spots[enemy.id], board.facings[enemy.id]
        if not board.unit(enemy.id).kind.moves_and_fires:
            return self.ground.shots_facing(arms, here, facing, self.burning)
        standing = self.ground.shots_from(arms, here, self.burning)
        moving = self.ground.shots_from_any(arms, frozenset(Reach(board, enemy, self._friends).costs), self.burning)
        return {s: _AFTER_A_MOVE * chance + (1 - _AFTER_A_MOVE) * standing.get(s, 0) for s, chance in moving.items()}

    def _chances_to_live(self) -> Field:
        board, safety = self.board, dict[Spot, float]()
        share = 1 / sqrt(len(board.standing(board.side)) or 1)  # the enemy has his friends to shoot at too
        for enemy in self.enemies:
            if not board.unit(enemy.id).routing:
                for spot, threat in self._threat(enemy).items():
                    safety[spot] = safety.get(spot, 1.0) * (1 - threat * share)
        return safety

    def _work_out_shots_at(self, arms: Arms, targets: tuple[Spot, ...]) -> dict[Spot, Field]:
        return {target: self.ground.shots_at(arms, target, self.burning) for target in targets}

    def _targets_of(self, unit: Unit) -> tuple[Spot, ...]:
        board, steady = self.board, unit.markers < Markers.RETIRING
        return tuple(board.spots[e.id] for e in self.enemies if steady or board.unit(e.id).id in unit.shot_at_by)

    def targets(self, figure: Figure) -> tuple[Spot, ...]:
        return self._targets[unit_of(figure.id)]

    def _chances(self, arms: Arms, spot: Spot, targets: tuple[Spot, ...]) -> Field:
        return {target: field[spot] for target, field in self._shots_at(arms, targets).items() if spot in field}

    def shot(self, figure: Figure) -> float:
        """His best, as he stands and faces."""
        board = self.board
        if figure.fired or (figure.moved and not board.unit(figure.id).kind.moves_and_fires):
            return 0.0
        here, facing = board.spots[figure.id], board.facings[figure.id]
        chances = self._chances(arms_of(board, figure), here, self.targets(figure))
        return max((chance for target, chance in chances.items() if in_arc(here, facing, target)), default=0.0)

    def facings(self, figure: Figure, spot: Spot) -> list[Spot]:
        """The squares that he had best have in arc from there. Any one will do."""
        arms = arms_of(self.board, figure)
        now = [(arms, self.targets(figure))]
        later = [((Weapon.BOMB, arms[1]), tuple(sorted(self.plan.bombing)))] * figure.bomb + [(arms, self.plan.watch)]
        fires = self.board.unit(figure.id).kind.moves_and_fires and not figure.fired
        for weapon, targets in now + later if fires else later + now:
            if chances := self._chances(weapon, spot, targets):
                best = max(chances.values())
                return sorted((t for t in chances if chances[t] == best), key=lambda target: apart(spot, target))
        return []

    def turn_from(self, facing: str, figure: Figure, spot: Spot) -> str | None:
        """A better facing there, if there is one."""
        targets = self.facings(figure, spot)
        if not targets or any(in_arc(spot, facing, target) for target in targets):
            return None
        return towards(spot, targets[0])

    def _burnt(self, reach: Reach, spot: Spot) -> float:
        turns = self._deadlines.get(self.street.building(spot) or "")
        if turns is None:
            return 0.0
        far_from_stairs = spot[2] > 1 and 2 * self.street.to_stairs(spot) > reach.allowance
        late = spot[2] + far_from_stairs - (turns - 1)
        return _BURNT * (late + reach.way_out(spot) / FAR) if late > 0 else 0.0

    def _throws(self, suppressed: bool) -> Field:
        """From outside, and best from right at the opening, where even a dropped bomb starts the fire."""
        street, openings = self.street, tuple(sorted(self.plan.bombing))
        buildings = set(map(street.building, openings))
        return {
            spot: chance if street.building_beside(spot) in buildings else chance / 2
            for spot, chance in self._best_shots((Weapon.BOMB, suppressed), openings).items()
            if street.building(spot) not in buildings
        }

    def posts(self, reach: Reach, spots: Iterable[Spot]) -> Field:
        """The worth of ending the turn on each, apart from this turn's shot."""
        plan, figure, sheltered = self.plan, reach.figure, self.street.sheltered
        arms = arms_of(self.board, figure)
        watching = self._best_shots(arms, plan.watch)
        patience = _NEXT_TURN / 4 if self.board.unit(figure.id).kind.moves_and_fires else _NEXT_TURN
        distance, haste, throws = plan.distance, plan.haste, {}
        # Plain figures fall first, so a bomber's whole unit goes in with him.
        if plan.bombers_advance and plan.bombing and any(f.bomb for f in self.board.unit(figure.id).standing):
            distance, haste = self.street.distances_to(plan.bombing), max(haste, _BOMBERS_HASTE)
            throws = self._throws(arms[1])
        eagerness = _BOMB_IN_PLACE if figure.bomb else _BOMB_IN_PLACE / 2
        return {
            spot: patience * watching.get(spot, 0)
            + eagerness * throws.get(spot, 0)
            + _SHELTER * (spot in sheltered)
            + _STAYING * (spot == reach.start)
            - plan.caution * (1 - self._safety.get(spot, 1))
            - haste * max(distance.get(spot, FAR), plan.near_enough) / reach.allowance
            - (self._burnt(reach, spot) if self._deadlines else 0)
            for spot in spots
        }

    def worths(self, reach: Reach, spots: Iterable[Spot]) -> Field:
        """The worth of moving to each, with the shot that he could still take."""
        figure, posts = reach.figure, self.posts(reach, spots)
        if figure.fired or not self.board.unit(figure.id).kind.moves_and_fires:
            return posts
        shots = self._best_shots(arms_of(self.board, figure), self.targets(figure))
        return {spot: worth + shots.get(spot, 0) for spot, worth in posts.items()}

    def choose(self, reach: Reach, taken: set[Spot]) -> Choice:
        ends = reach.ends(taken)
        worths = self.worths(reach, ends)
        best = max(worths, key=worths.__getitem__)
        if shot := self.shot(reach.figure):
            mobile = self.board.unit(reach.figure.id).kind.moves_and_fires
            posts = self.posts(reach, ends if mobile else [reach.start])
            after = max(posts, key=posts.__getitem__)
            if shot + posts[after] >= worths[best] - 1e-9:
                return Choice(after, shot + posts[after], True)
        return Choice(best, worths[best], False)
