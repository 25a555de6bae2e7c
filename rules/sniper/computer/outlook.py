"""One side's reading of the turn: where the enemy may be, and what each hex is worth. A man put down counts 1."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from rules.grids import hexes
from rules.grids.cells import Cell
from rules.sniper.board import routes
from rules.sniper.board.state import View
from rules.sniper.computer.ground import ground_of, odds_of
from rules.sniper.forces import Side
from rules.sniper.men import HAND_TO_HAND, POINTS, STANDING_UP, Man
from rules.sniper.tables import Defence

_PACE = 7
"""Hexes a turn that an unseen enemy is taken to gain on the objective."""
_TURNS_IN_HAND = {"hold": 1, "reach": 2, "clear": 6}
"""Kept back from the march, for panic, wounds, and the fight at its end."""
NO_WAY = 99
"""Stands for the distance to a hex that cannot be reached."""


@dataclass
class Enemy:
    """What is known or guessed of one enemy."""

    man: Man
    at: Cell
    prone: bool
    seen: bool
    belief: float
    """The chance that he is about there."""
    lane: Sequence[Cell]
    """The hexes that he would cross this turn in making for the objective."""
    blow: float
    """The harm to expect if he strikes."""
    stake: float
    """How much it matters to put him down."""
    attention: float = 1.0
    """The share of his fire that one more man in his sight would draw."""
    unharmed: float = 1.0
    """What is left of him after the attacks plotted so far."""


class Outlook:
    def __init__(self, view: View, side: Side) -> None:
        self.view = view
        self.side = side
        self.town = view.town
        self.ground = ground_of(view.town)
        self.odds = odds_of(view.tables)
        self.objective = view.scenario.objective_hexes
        self.to_objective = self.ground.ways_to(self.objective).cost
        self.turns_left = view.turn_limit - view.round
        """After this one."""
        self.men = view.able(side)
        self.storming = view.scenario.goal == "clear" and view.scenario.attacker is side
        self.enemies = [self._enemy(man) for man in view.able(side.enemy)]
        self.blocked = {enemy.at for enemy in self.enemies if enemy.seen}
        holding_out = frozenset(enemy.at for enemy in self.enemies if enemy.at in self.objective)
        goals = holding_out if self.storming and holding_out else self.objective
        self.to_go = self.ground.ways_to(goals).cost
        """Each hex's cost to the objective, or for men who are storming it, to the enemies inside."""

    def _advances(self, side: Side) -> bool:
        """Says whether a side has to get to the objective, rather than keep the other out."""
        return self.view.scenario.goal == "hold" or self.view.scenario.attacker is side

    def _watchers(self, cell: Cell, prone: bool) -> int:
        """Counts our men who would see an enemy there."""
        watchers = 0
        for man in self.men:
            at = self.view.hexes[man.id]
            if at == cell or self.ground.line(at, man.prone, cell, prone):
                watchers += 1
        return watchers

    def _way_in(self, cell: Cell) -> list[Cell]:
        """Gives a cheapest path to the objective, beginning with `cell`."""
        way = [cell]
        while self.to_objective.get(way[-1]):
            way.append(next(self.town.steps_nearer(way[-1], self.to_objective)))
        return way

    def _enemy(self, man: Man) -> Enemy:
        """Sizes up an enemy, and guesses where he is if he is out of sight."""
        advances = self._advances(self.side.enemy)
        seen = man.id in self.view.in_sight
        if seen:
            at = self.view.hexes[man.id]
            prone = man.prone
            belief = 1.0
        else:
            at, prone = self._guess_hiding_place(man, advances=advances)
            belief = 0.5 if advances else 0.7
        lane = []
        if advances and at not in self.objective:
            lane = self._way_in(at)[1 : 1 + man.points]
        bystander = self.storming and at not in self.objective
        harmless = not (man.gun or man.holding or advances or self.storming)
        stake = 0.5 if bystander or harmless else 1.0
        other_watchers = max(0, self._watchers(at, prone) - 1)
        attention = 1 / (1 + 0.4 * other_watchers)
        return Enemy(man, at, prone, seen, belief, lane, self.odds.blow(man.blow), stake, attention)

    def _guess_hiding_place(self, man: Man, *, advances: bool) -> tuple[Cell, bool]:
        """Guesses an unseen enemy's hex, and whether he is prone: as far on as he could be without our seeing him."""
        last_at = self.view.hexes[man.id]
        turns_unseen = max(0, self.view.round - 1 - self.view.last_seen.get(man.id, 0))
        hexes_gained = _PACE * turns_unseen if advances else 0
        way = self._way_in(last_at)[: 1 + hexes_gained]
        for cell in (*reversed(way), *self.town.around(last_at)):
            for prone in (False, True):
                if not self._watchers(cell, prone):
                    return cell, prone
        return last_at, man.prone

    def shot_at(self, man: Man, cell: Cell, prone: bool, enemy: Enemy) -> float:
        """Gives the harm to expect from a man's shot from there, with the gun in his hand, loaded or not."""
        line = self.ground.line(enemy.at, enemy.prone, cell, prone)
        if not (line and man.gun):
            return 0.0
        posture = Defence.PRONE if enemy.prone else Defence.OPEN
        return self.odds.shot(man.gun.weapon, prone, man.wounded, line.range, line.near, posture)

    def _shot_from(self, enemy: Enemy, cell: Cell, prone: bool, *, moving: bool = False) -> float:
        """Gives the harm to expect from an enemy's shot at a man there."""
        line = self.ground.line(enemy.at, enemy.prone, cell, prone)
        gun = enemy.man.gun
        if not (line and gun):
            return 0.0
        if prone:
            posture = Defence.PRONE
        elif moving:
            posture = Defence.MOVING
        else:
            posture = Defence.OPEN
        return self.odds.shot(gun.weapon, enemy.prone, enemy.man.wounded, line.range, line.far, posture)

    def _can_close(self, striker: Man, prone: bool, cell: Cell, enemy: Enemy) -> bool:
        """Says whether `striker` could cross the gap between `cell` and an enemy, and still strike."""
        gap = self.town.routes_to(enemy.at).cost.get(cell, NO_WAY) - self.town.cost[enemy.at]
        return gap * routes.pace(crawling=prone) <= striker.points - HAND_TO_HAND

    def danger(self, cell: Cell, prone: bool) -> float:
        """Gives the harm to expect in a turn spent still."""
        total = 0.0
        for enemy in self.enemies:
            blow = enemy.blow if self._can_close(enemy.man, enemy.prone, cell, enemy) else 0.0
            worst = max(self._shot_from(enemy, cell, prone), 0.7 * blow)
            total += worst * enemy.belief * enemy.attention
        return total

    def danger_on(self, route: Sequence[Cell], prone: bool) -> float:
        """Gives the harm to expect on a route that starts where the man stands.

        Each enemy has one shot, at the first hex that he can fire on.
        """
        total = 0.0
        for enemy in self.enemies:
            for cell in route:
                if shot := self._shot_from(enemy, cell, prone, moving=True):
                    total += shot * enemy.belief * enemy.attention
                    break
        return total

    def best_attack(self, man: Man, cell: Cell, prone: bool) -> float:
        """Gives the worth of the best shot or blow that a man could make from there next turn."""
        best = 0.0
        blow = self.odds.blow(man.blow)
        for enemy in self.enemies:
            strike = blow * self.stays(enemy) if self._can_close(man, prone, cell, enemy) else 0.0
            attack = max(strike, self.shot_at(man, cell, prone, enemy))
            best = max(best, attack * enemy.belief * enemy.stake)
        return best

    def stays(self, enemy: Enemy) -> float:
        """Guesses the chance that an enemy will still be there to be struck."""
        if enemy.man.stunned:
            return 1.0
        if enemy.prone or enemy.man.wounded:
            return 0.8
        return 0.4 if enemy.lane else 0.65

    def watch(self, man: Man, cell: Cell, prone: bool) -> tuple[float, str]:
        """Gives the worth of opportunity fire from there, and the way to face for it."""
        worths = self._opportunities(man, cell, prone)
        # Whoever he could shoot next turn had better be in his arc by then.
        shots = [(enemy.at, self.shot_at(man, cell, prone, enemy) * enemy.belief) for enemy in self.enemies]
        ahead = hexes.towards(cell, self.nearest(cell).at)

        def merit(facing: str) -> tuple[float, bool]:
            in_arc = [shot for at, shot in shots if shot and hexes.in_arc(cell, facing, at)]
            return worths[facing] + max(in_arc, default=0.0), facing == ahead

        facing = max(hexes.clockwise_from(ahead), key=merit)
        return min(worths[facing], 0.3), facing

    def _opportunities(self, man: Man, cell: Cell, prone: bool) -> dict[str, float]:
        """Gives, for each facing, the worth of shots at the first hex in sight that each enemy might move into."""
        worths = dict.fromkeys(hexes.FACINGS, 0.0)
        if man.gun is None:
            return worths
        for enemy in self.enemies:
            chance_of_moving = 0.3 if enemy.lane else 0.1
            might_enter = enemy.lane or (enemy.at, *self.town.beside[enemy.at])
            for other in might_enter:
                line = self.ground.line(cell, prone, other, False)
                if line is None:
                    continue
                shot = self.odds.shot(man.gun.weapon, prone, man.wounded, line.range, line.far, Defence.MOVING)
                for facing in worths:
                    if hexes.in_arc(cell, facing, other):
                        worths[facing] += shot * chance_of_moving
                break
        return worths

    def nearest(self, cell: Cell) -> Enemy:
        """Finds the enemy who is, or is thought to be, nearest to a hex."""
        return min(self.enemies, key=lambda enemy: hexes.distance(cell, enemy.at))

    def urgency(self, man: Man) -> float:
        """Gives what a turn's march towards the objective is worth to a man."""
        goal = self.view.scenario.goal
        if not self._advances(self.side):
            return 1.5 if goal == "clear" else 0.0
        points = self.to_go.get(self.view.hexes[man.id], 0)
        if man.prone:
            points += STANDING_UP
        spare_turns = self.turns_left + 1 - ceil(points / man.points)
        if spare_turns < 0:
            return 0.1
        spare_turns = max(0, spare_turns - _TURNS_IN_HAND[goal])
        # Men who have only to get through gain little by being early, and can stop to fire.
        least = 0.1 if goal == "reach" else 0.25
        return least + 1.5 / (1 + spare_turns) ** 2

    def progress(self, man: Man, cell: Cell, prone: bool, urgency: float) -> float:
        """Gives the worth of a hex for the scenario's goal: a gain on the objective, and a loss short of it."""
        points = self.to_go.get(cell, 0)
        if self.storming and cell in self.objective:
            points = max(0, points - 1)
        if not points:
            if self.view.scenario.goal == "reach" and self._advances(self.side):
                return max(urgency, 1.0)
            return urgency if self.turns_left <= 1 else urgency * 0.1
        if prone:
            points += STANDING_UP
        turns_behind = points / POINTS
        too_late = self._advances(self.side) and points > man.points * self.turns_left
        if too_late:
            turns_behind += 1
        return -urgency * turns_behind
