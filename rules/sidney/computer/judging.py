"""What each square is worth to a figure, under his side's plan."""

from collections.abc import Iterable, Mapping
from functools import cache
from math import sqrt
from typing import NamedTuple

from rules.sidney.board.aiming import apart, in_arc, towards
from rules.sidney.board.reach import Reach
from rules.sidney.board.state import Board
from rules.sidney.board.street import Spot, floor_of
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
_ROUNDING = 1e-9
"""Worths that differ by less are equal."""


class Choice(NamedTuple):
    """Where a figure had best end his turn, and whether he should fire before he goes."""

    spot: Spot
    worth: float
    fires_first: bool


class Judge:
    """Weighs squares for the side whose turn it is, with the enemy where he now stands."""

    def __init__(self, board: Board, plan: Plan) -> None:
        self.board = board
        self.plan = plan
        self.street = board.street
        self.ground = ground_of(board)
        self.burning = board.burning
        self.enemies = board.standing(board.side.enemy)
        self._turns_to_leave: dict[str | None, int] = {}
        for building in self.burning:
            turns = board.driven_out_in(building)
            if turns is not None:
                self._turns_to_leave[building] = turns
        self._friends = board.held_by(board.side)
        self._targets = {unit.id: self._targets_of(unit) for unit in board.units_of(board.side)}
        self._shots_at = cache(self._work_out_shots_at)
        self._best_shots = cache(self._work_out_best_shots)
        self._safety = self._chances_to_live()

    def _threat(self, enemy: Figure) -> Field:
        """Gives the chance that this enemy hits each square in his next turn."""
        board = self.board
        arms = arms_of(board, enemy)
        here = board.spots[enemy.id]
        if not board.moves_and_fires(enemy):
            return self.ground.shots_facing(arms, here, board.facings[enemy.id], self.burning)
        within_a_move = frozenset(Reach(board, enemy, self._friends).costs)
        if_he_stays = self.ground.shots_from(arms, here, self.burning)
        if_he_moves = self.ground.shots_from_any(arms, within_a_move, self.burning)
        return {
            spot: _AFTER_A_MOVE * chance + (1 - _AFTER_A_MOVE) * if_he_stays.get(spot, 0)
            for spot, chance in if_he_moves.items()
        }

    def _chances_to_live(self) -> Field:
        """Gives the chance of living through the enemy's next turn, for each square that he threatens."""
        board = self.board
        safety: Field = {}
        share = 1 / sqrt(len(board.standing(board.side)) or 1)  # the enemy has his friends to shoot at too
        for enemy in self.enemies:
            if not board.unit(enemy.id).routing:
                for spot, threat in self._threat(enemy).items():
                    safety[spot] = safety.get(spot, 1.0) * (1 - threat * share)
        return safety

    def _work_out_shots_at(self, arms: Arms, targets: tuple[Spot, ...]) -> dict[Spot, Field]:
        return {target: self.ground.shots_at(arms, target, self.burning) for target in targets}

    def _work_out_best_shots(self, arms: Arms, targets: tuple[Spot, ...]) -> Field:
        """Gives the best chance, from each square, of hitting any of the targets."""
        return best_of(self._shots_at(arms, targets).values())

    def _targets_of(self, unit: Unit) -> tuple[Spot, ...]:
        enemies = self.enemies
        if unit.markers >= Markers.RETIRING:
            enemies = [enemy for enemy in enemies if unit_of(enemy.id) in unit.shot_at_by]
        return tuple(self.board.spots[enemy.id] for enemy in enemies)

    def targets(self, figure: Figure) -> tuple[Spot, ...]:
        """Gives the spots of the enemies that the figure is allowed to fire at."""
        return self._targets[unit_of(figure.id)]

    def _chances(self, arms: Arms, spot: Spot, targets: tuple[Spot, ...]) -> Field:
        """Gives the chance of hitting each of the targets that can be hit from `spot`."""
        return {target: field[spot] for target, field in self._shots_at(arms, targets).items() if spot in field}

    def shot(self, figure: Figure) -> float:
        """Gives the chance of the figure's best shot, as he stands and faces."""
        board = self.board
        if figure.fired or (figure.moved and not board.moves_and_fires(figure)):
            return 0.0
        here = board.spots[figure.id]
        facing = board.facings[figure.id]
        chances = self._chances(arms_of(board, figure), here, self.targets(figure))
        return max((chance for target, chance in chances.items() if in_arc(here, facing, target)), default=0.0)

    def _worth_facing(self, figure: Figure, spot: Spot) -> list[Spot]:
        """Gives the squares that he had best have in arc from `spot`, nearest first. Any one will do."""
        arms = arms_of(self.board, figure)
        this_turn = [(arms, self.targets(figure))]
        next_turn = []
        if figure.bomb:
            next_turn.append((Arms(Weapon.BOMB, arms.suppressed), tuple(sorted(self.plan.bombing))))
        next_turn.append((arms, self.plan.watch))
        can_still_fire = self.board.moves_and_fires(figure) and not figure.fired
        attacks = this_turn + next_turn if can_still_fire else next_turn + this_turn
        for attack_arms, targets in attacks:
            if chances := self._chances(attack_arms, spot, targets):
                best = max(chances.values())
                best_targets = [target for target, chance in chances.items() if chance == best]
                return sorted(best_targets, key=lambda target: apart(spot, target))
        return []

    def turn_from(self, facing: str, figure: Figure, spot: Spot) -> str | None:
        """Gives a better facing for the figure at `spot`, if there is one."""
        targets = self._worth_facing(figure, spot)
        if not targets or any(in_arc(spot, facing, target) for target in targets):
            return None
        return towards(spot, targets[0])

    def _risk_of_burning(self, reach: Reach, spot: Spot) -> float:
        """Gives the cost of ending the turn too deep in a burning building to get out in time."""
        turns = self._turns_to_leave.get(self.street.building(spot))
        if turns is None:
            return 0.0
        moves_needed = floor_of(spot)
        if floor_of(spot) > 1 and 2 * self.street.to_stairs(spot) > reach.allowance:
            moves_needed += 1
        moves_late = moves_needed - (turns - 1)
        if moves_late <= 0:
            return 0.0
        return _BURNT * (moves_late + reach.way_out(spot) / FAR)

    def _throws(self, suppressed: bool) -> Field:
        """Gives the worth of each square outside the plan's buildings for bombing them.

        It is best right at the opening, where even a dropped bomb starts the fire.
        """
        street = self.street
        openings = tuple(sorted(self.plan.bombing))
        buildings = set(map(street.building, openings))
        throws = {}
        for spot, chance in self._best_shots(Arms(Weapon.BOMB, suppressed), openings).items():
            if street.building(spot) not in buildings:
                throws[spot] = chance if street.building_beside(spot) in buildings else chance / 2
        return throws

    def posts(self, reach: Reach, spots: Iterable[Spot]) -> Field:
        """Gives the worth of ending the turn on each spot, apart from this turn's shot."""
        plan = self.plan
        figure = reach.figure
        unit = self.board.unit(figure.id)
        arms = arms_of(self.board, figure)
        next_shots = self._best_shots(arms, plan.watch)
        patience = _NEXT_TURN / 4 if unit.kind.moves_and_fires else _NEXT_TURN
        eagerness = _BOMB_IN_PLACE if figure.bomb else _BOMB_IN_PLACE / 2
        # Plain figures fall first, so a bomber's whole unit goes in with him.
        if plan.bombers_advance and plan.bombing and any(comrade.bomb for comrade in unit.standing):
            distance: Mapping[Spot, int] = self.street.distances_to(plan.bombing)
            haste = max(plan.haste, _BOMBERS_HASTE)
            throws = self._throws(arms.suppressed)
        else:
            distance = plan.distance
            haste = plan.haste
            throws = {}
        worths = {}
        for spot in spots:
            worth = patience * next_shots.get(spot, 0) + eagerness * throws.get(spot, 0)
            if spot in self.street.sheltered:
                worth += _SHELTER
            if spot == reach.start:
                worth += _STAYING
            worth -= plan.caution * (1 - self._safety.get(spot, 1))
            worth -= haste * max(distance.get(spot, FAR), plan.near_enough) / reach.allowance
            if self._turns_to_leave:
                worth -= self._risk_of_burning(reach, spot)
            worths[spot] = worth
        return worths

    def worths(self, reach: Reach, spots: Iterable[Spot]) -> Field:
        """Gives the worth of moving to each spot, with the shot that he could still take."""
        figure = reach.figure
        posts = self.posts(reach, spots)
        if figure.fired or not self.board.moves_and_fires(figure):
            return posts
        shots = self._best_shots(arms_of(self.board, figure), self.targets(figure))
        return {spot: worth + shots.get(spot, 0) for spot, worth in posts.items()}

    def choose(self, reach: Reach, taken: set[Spot]) -> Choice:
        """Picks the better of moving and then firing, or firing first. A tie goes to firing first."""
        ends = reach.ends(taken)
        worths = self.worths(reach, ends)
        best = max(worths, key=worths.__getitem__)
        if shot := self.shot(reach.figure):
            ends_after_firing = ends if self.board.moves_and_fires(reach.figure) else [reach.start]
            posts = self.posts(reach, ends_after_firing)
            best_post = max(posts, key=posts.__getitem__)
            worth = shot + posts[best_post]
            if worth >= worths[best] - _ROUNDING:
                return Choice(best_post, worth, fires_first=True)
        return Choice(best, worths[best], fires_first=False)
