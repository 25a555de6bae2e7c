"""What each square is worth to a figure, under his side's plan."""

from collections.abc import Hashable, Iterable, Sequence
from math import sqrt
from typing import NamedTuple

from rules.rulings import Ruling
from rules.sidney.board.aiming import Arms, apart, arms_of, in_arc, towards
from rules.sidney.board.reach import Reach
from rules.sidney.board.state import Board
from rules.sidney.board.street import Spot, floor_of
from rules.sidney.computer.ground import Field, Menace, safety_from
from rules.sidney.computer.plans import FAR, Plan
from rules.sidney.computer.targets import Targets
from rules.sidney.firing import Weapon
from rules.sidney.morale import Markers
from rules.sidney.state import Figure, Unit
from rules.text.names import unit_of

_NEXT_TURN = 0.5
"""A shot next turn, against one now."""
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


class _Spots:
    """A list of targets. It is hashed by identity, since a long one is looked up for every square weighed."""

    def __init__(self, spots: Iterable[Spot]) -> None:
        self.in_order = tuple(spots)


class Judge:
    """Weighs squares for the side whose turn it is, with the enemy where he now stands."""

    def __init__(self, board: Board, plan: Plan) -> None:
        self.board = board
        self.plan = plan
        self.street = board.street
        self.burning = board.burning
        self.enemies = board.standing(board.side.enemy)
        self._turns_to_leave: dict[str | None, int] = {}
        for building in self.burning:
            turns = board.driven_out_in(building)
            if turns is not None:
                self._turns_to_leave[building] = turns
        self._friends = board.held_by(board.side)
        self._watch = _Spots(plan.watch)
        self._openings = _Spots(sorted(plan.bombing))
        self._all_enemies = _Spots(board.spots[enemy.id] for enemy in self.enemies)
        self._allowed = {unit.id: self._targets_of(unit) for unit in board.units_of(board.side)}
        self._enemy_markers = {board.spots[enemy.id]: board.rulings_on_shot(None, enemy) for enemy in self.enemies}
        self._arms: dict[tuple[str, Weapon], Arms] = {}
        self._safeties: dict[tuple[Ruling, ...], Field] = {}
        self._posts: dict[Hashable, Field] = {}
        self._targets: dict[tuple[Arms, _Spots], Targets] = {}

    def _arms_of(self, figure: Figure, weapon: Weapon | None = None) -> Arms:
        key = figure.id, weapon or figure.weapon
        if key not in self._arms:
            self._arms[key] = arms_of(self.board, figure, weapon)
        return self._arms[key]

    def _menace(self, enemy: Figure, markers: tuple[Ruling, ...]) -> Menace:
        board = self.board
        within_a_move = Reach(board, enemy, self._friends).spots if board.moves_and_fires(enemy) else None
        return Menace(
            self._arms_of(enemy).under(markers), board.spots[enemy.id], board.facings[enemy.id], within_a_move
        )

    def _safety(self, figure: Figure) -> Field:
        """Gives the figure's chance of living through the enemy's next turn, for each square that he threatens."""
        board = self.board
        markers = board.rulings_on_shot(None, figure)
        if markers in self._safeties:
            return self._safeties[markers]
        safety: Field = {}
        share = 1 / sqrt(len(board.standing(board.side)) or 1)  # the enemy has his friends to shoot at too
        for unit in board.units_of(board.side.enemy):
            if not unit.routing:
                menaces = tuple(self._menace(enemy, markers) for enemy in unit.standing)
                for spot, chance in safety_from(self.street, menaces, share, self.burning).items():
                    safety[spot] = safety.get(spot, 1.0) * chance
        self._safeties[markers] = safety
        return safety

    def _aimed(self, arms: Arms, spots: _Spots) -> Targets:
        if (arms, spots) not in self._targets:
            markers = {} if spots is self._openings else self._enemy_markers
            self._targets[arms, spots] = Targets(self.street, arms, spots.in_order, self.burning, markers)
        return self._targets[arms, spots]

    def _targets_of(self, unit: Unit) -> _Spots:
        if unit.markers < Markers.RETIRING:
            return self._all_enemies
        return _Spots(self.board.spots[enemy.id] for enemy in self.enemies if unit_of(enemy.id) in unit.shot_at_by)

    def targets(self, figure: Figure) -> _Spots:
        """Gives the spots of the enemies that the figure is allowed to fire at."""
        return self._allowed[unit_of(figure.id)]

    def shot(self, figure: Figure) -> float:
        """Gives the chance of the figure's best shot, as he stands and faces."""
        board = self.board
        if figure.fired or (figure.moved and not board.moves_and_fires(figure)):
            return 0.0
        here = board.spots[figure.id]
        facing = board.facings[figure.id]
        chances = self._aimed(self._arms_of(figure), self.targets(figure)).chances(here)
        return max((chance for target, chance in chances.items() if in_arc(here, facing, target)), default=0.0)

    def _worth_facing(self, figure: Figure, spot: Spot) -> list[Spot]:
        """Gives the squares that he had best have in arc from `spot`, nearest first. Any one will do."""
        arms = self._arms_of(figure)
        this_turn = [(arms, self.targets(figure))]
        next_turn = []
        if figure.bomb:
            next_turn.append((self._arms_of(figure, Weapon.BOMB), self._openings))
        next_turn.append((arms, self._watch))
        can_still_fire = self.board.moves_and_fires(figure) and not figure.fired
        attacks = this_turn + next_turn if can_still_fire else next_turn + this_turn
        for attack_arms, targets in attacks:
            if chances := self._aimed(attack_arms, targets).chances(spot):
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

    def _throws(self, bomb: Arms) -> Field:
        """Gives the worth of each square outside the plan's buildings for bombing them.

        It is best right at the opening, where even a dropped bomb starts the fire.
        """
        street = self.street
        buildings = set(map(street.building, self.plan.bombing))
        throws = {}
        for spot, chance in self._aimed(bomb, self._openings).best.items():
            if street.building(spot) not in buildings:
                throws[spot] = chance if street.building_beside(spot) in buildings else chance / 2
        return throws

    def posts(self, reach: Reach, spots: Sequence[Spot]) -> Field:
        """Gives the worth of ending the turn on each spot, apart from this turn's shot.

        Figures who are alike share the sums, since in a crowd they have the same squares to choose from.
        """
        figure = reach.figure
        unit = self.board.unit(figure.id)
        markers = self.board.rulings_on_shot(None, figure)
        likeness = self._arms_of(figure), markers, figure.bomb, figure.building, unit.kind, self._goes_bombing(unit)
        known = self._posts.setdefault(likeness, {})
        if unknown := [spot for spot in spots if spot not in known]:
            known |= self._weigh(reach, unknown)
        worths = {spot: known[spot] for spot in spots}
        if reach.start in worths:
            worths[reach.start] += _STAYING
        return worths

    def _goes_bombing(self, unit: Unit) -> bool:
        """Says whether a unit makes for the openings. Plain figures fall first, so all go in with their bomber."""
        plan = self.plan
        return plan.bombers_advance and bool(plan.bombing) and any(comrade.bomb for comrade in unit.standing)

    def _weigh(self, reach: Reach, spots: Iterable[Spot]) -> Field:
        plan = self.plan
        figure = reach.figure
        unit = self.board.unit(figure.id)
        arms = self._arms_of(figure)
        next_shots = self._aimed(arms, self._watch).best
        patience = _NEXT_TURN / 4 if unit.kind.moves_and_fires else _NEXT_TURN
        eagerness = _BOMB_IN_PLACE if figure.bomb else _BOMB_IN_PLACE / 2
        if self._goes_bombing(unit):
            distance = self.street.distances_to(plan.bombing)
            haste = max(plan.haste, _BOMBERS_HASTE)
            throws = self._throws(self._arms_of(figure, Weapon.BOMB))
        else:
            distance = plan.distance
            haste = plan.haste
            throws = {}
        safety = self._safety(figure)
        worths = {}
        for spot in spots:
            worth = patience * next_shots.get(spot, 0) + eagerness * throws.get(spot, 0)
            if spot in self.street.sheltered:
                worth += _SHELTER
            worth -= plan.caution * (1 - safety.get(spot, 1))
            worth -= haste * max(distance.get(spot, FAR), plan.near_enough) / reach.allowance
            if self._turns_to_leave:
                worth -= self._risk_of_burning(reach, spot)
            worths[spot] = worth
        return worths

    def worths(self, reach: Reach, spots: Sequence[Spot]) -> Field:
        """Gives the worth of moving to each spot, with the shot that he could still take."""
        figure = reach.figure
        posts = self.posts(reach, spots)
        if figure.fired or not self.board.moves_and_fires(figure):
            return posts
        shots = self._aimed(self._arms_of(figure), self.targets(figure)).best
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
