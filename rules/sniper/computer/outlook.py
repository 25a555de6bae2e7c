"""One side's reading of the turn: where the enemy may be, and what each hex is worth. A man put down counts 1."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from rules.grids import hexes
from rules.grids.cells import Cell
from rules.sniper.board.state import View
from rules.sniper.computer.ground import ground_of, odds_of
from rules.sniper.forces import Side
from rules.sniper.men import HAND_TO_HAND, POINTS, STANDING_UP, Man
from rules.sniper.tables import Defence

_PACE = 7
"""Hexes a turn that an unseen enemy is taken to gain on the objective."""
_TURNS_IN_HAND = {"hold": 1, "reach": 2, "clear": 6}
"""Kept back from the march, for panic, wounds, and the fight at its end."""


@dataclass
class Enemy:
    man: Man
    at: Cell
    prone: bool
    seen: bool
    belief: float
    """That he is about there."""
    lane: Sequence[Cell]
    """The hexes that he would cross this turn in making for the objective."""
    blow: float
    stake: float
    """How much it matters to put him down."""
    attention: float = 1.0
    """The share of his fire that one more man in his sight would draw."""
    unharmed: float = 1.0
    """What is left of him after the attacks plotted so far."""


class Outlook:
    def __init__(self, view: View, side: Side) -> None:
        self.view, self.side, self.town = view, side, view.town
        self.ground, self.odds = ground_of(view.town), odds_of(view.tables)
        self.objective = view.scenario.objective_hexes
        self.ways = self.ground.ways_to(self.objective)
        self.turns_left = view.turn_limit - view.round
        """After this one."""
        self.men = view.able(side)
        self.storming = view.scenario.goal == "clear" and view.scenario.attacker is side
        self.enemies = [self._enemy(man) for man in view.able(side.enemy)]
        for enemy in self.enemies:
            enemy.attention = 1 / (1 + 0.4 * max(0, self._watchers(enemy.at, enemy.prone) - 1))
        self.blocked = {enemy.at for enemy in self.enemies if enemy.seen}
        holding_out = frozenset(enemy.at for enemy in self.enemies if enemy.at in self.objective)
        self.to_go = self.ground.ways_to(holding_out if self.storming and holding_out else self.objective).cost

    def _advances(self, side: Side) -> bool:
        return self.view.scenario.goal == "hold" or self.view.scenario.attacker is side

    def _watchers(self, cell: Cell, prone: bool) -> int:
        posts = ((self.view.hexes[man.id], man.prone) for man in self.men)
        return sum(at == cell or bool(self.ground.line(at, down, cell, prone)) for at, down in posts)

    def _way_in(self, cell: Cell) -> list[Cell]:
        """From `cell`, which it includes."""
        way = [cell]
        while self.ways.cost.get(way[-1]):
            way.append(next(self.town.steps_nearer(way[-1], self.ways.cost)))
        return way

    def _enemy(self, man: Man) -> Enemy:
        at, prone, seen = self.view.hexes[man.id], man.prone, man.id in self.view.in_sight
        advances, belief = self._advances(self.side.enemy), 1.0
        if not seen:
            age = max(0, self.view.round - 1 - self.view.last_seen.get(man.id, 0))
            way = self._way_in(at)[: 1 + _PACE * age * advances]
            # He cannot be anywhere that our men can see.
            places = (*way[::-1], *self.town.around(at))
            guess = next(((c, p) for c in places for p in (False, True) if not self._watchers(c, p)), (at, prone))
            (at, prone), belief = guess, 0.5 if advances else 0.7
        lane = self._way_in(at)[1 : 1 + man.points] if advances and at not in self.objective else []
        bystander = self.storming and at not in self.objective
        stake = 0.5 if bystander or not (man.gun or man.holding or advances or self.storming) else 1.0
        return Enemy(man, at, prone, seen, belief, lane, self.odds.blow(man.blow), stake)

    def shot_at(self, man: Man, cell: Cell, prone: bool, enemy: Enemy) -> float:
        """With the gun in hand, loaded or not."""
        line = self.ground.line(enemy.at, enemy.prone, cell, prone)
        if not (line and man.gun):
            return 0.0
        posture = Defence.PRONE if enemy.prone else Defence.OPEN
        return self.odds.shot(man.gun.weapon, prone, man.wounded, line.range, line.near, posture)

    def _shot_from(self, enemy: Enemy, cell: Cell, prone: bool, *, moving: bool = False) -> float:
        line, gun = self.ground.line(enemy.at, enemy.prone, cell, prone), enemy.man.gun
        if not (line and gun):
            return 0.0
        posture = Defence.PRONE if prone else Defence.MOVING if moving else Defence.OPEN
        return self.odds.shot(gun.weapon, enemy.prone, enemy.man.wounded, line.range, line.far, posture)

    def _can_close(self, man: Man, prone: bool, steps: int) -> bool:
        """`steps` are the points between him and a hex beside his target."""
        return steps * (2 if prone else 1) <= man.points - HAND_TO_HAND

    def _steps(self, cell: Cell, enemy: Enemy) -> int:
        return self.town.routes_to(enemy.at).cost.get(cell, 99) - self.town.cost[enemy.at]

    def danger(self, cell: Cell, prone: bool) -> float:
        """Of a turn spent still."""
        total = 0.0
        for enemy in self.enemies:
            blow = enemy.blow if self._can_close(enemy.man, enemy.prone, self._steps(cell, enemy)) else 0.0
            total += max(self._shot_from(enemy, cell, prone), 0.7 * blow) * enemy.belief * enemy.attention
        return total

    def danger_on(self, route: Sequence[Cell], prone: bool) -> float:
        """Each enemy has one shot, at the first hex in his sight, and `route` starts where the man stands."""
        total = 0.0
        for enemy in self.enemies:
            shots = (self._shot_from(enemy, cell, prone, moving=True) for cell in route)
            total += next(filter(None, shots), 0.0) * enemy.belief * enemy.attention
        return total

    def opening(self, man: Man, cell: Cell, prone: bool) -> float:
        """The best attack that he could make from there next turn."""
        best, blow = 0.0, self.odds.blow(man.blow)
        for enemy in self.enemies:
            strike = blow * self.stays(enemy) if self._can_close(man, prone, self._steps(cell, enemy)) else 0.0
            best = max(best, max(strike, self.shot_at(man, cell, prone, enemy)) * enemy.belief * enemy.stake)
        return best

    def stays(self, enemy: Enemy) -> float:
        """A guess at the chance that he will still be there to be struck."""
        if enemy.man.stunned:
            return 1.0
        if enemy.prone or enemy.man.wounded:
            return 0.8
        return 0.4 if enemy.lane else 0.65

    def watch(self, man: Man, cell: Cell, prone: bool) -> tuple[float, str]:
        """The worth of opportunity fire from there, and the way to face for it."""
        worth = dict.fromkeys(hexes.FACINGS, 0.0)
        for enemy in self.enemies if man.gun else ():
            assert man.gun
            near = enemy.lane or (enemy.at, *self.town.beside[enemy.at])
            for other in near:
                if line := self.ground.line(cell, prone, other, False):
                    shot = self.odds.shot(man.gun.weapon, prone, man.wounded, line.range, line.far, Defence.MOVING)
                    for facing in worth:
                        worth[facing] += shot * (0.3 if enemy.lane else 0.1) * hexes.in_arc(cell, facing, other)
                    break
        # Whoever he could shoot next turn had better be in his arc by then.
        shots = [(enemy.at, self.shot_at(man, cell, prone, enemy) * enemy.belief) for enemy in self.enemies]
        ahead = hexes.towards(cell, self.nearest(cell).at)

        def merit(facing: str) -> tuple[float, bool]:
            aimed = max((shot for at, shot in shots if shot and hexes.in_arc(cell, facing, at)), default=0.0)
            return worth[facing] + aimed, facing == ahead

        facing = max(hexes.clockwise_from(ahead), key=merit)
        return min(worth[facing], 0.3), facing

    def nearest(self, cell: Cell) -> Enemy:
        return min(self.enemies, key=lambda enemy: hexes.distance(cell, enemy.at))

    def urgency(self, man: Man) -> float:
        """What a turn's march towards the objective is worth to him."""
        goal = self.view.scenario.goal
        if not self._advances(self.side):
            return 1.5 if goal == "clear" else 0.0
        march = ceil((self.to_go.get(self.view.hexes[man.id], 0) + STANDING_UP * man.prone) / man.points)
        spare = self.turns_left + 1 - march
        if spare < 0:
            return 0.1
        spare -= _TURNS_IN_HAND[goal]
        # Men who have only to get through gain little by being early, and can stop to fire.
        return (0.1 if goal == "reach" else 0.25) + 1.5 / (1 + max(0, spare)) ** 2

    def progress(self, man: Man, cell: Cell, prone: bool, urgency: float) -> float:
        points = self.to_go.get(cell, 0)
        if self.storming and cell in self.objective:
            points = max(0, points - 1)
        if not points:
            if self.view.scenario.goal == "reach" and self._advances(self.side):
                return max(urgency, 1.0)
            return urgency * (1.0 if self.turns_left <= 1 else 0.1)
        points += STANDING_UP * prone
        late = self._advances(self.side) and points > man.points * self.turns_left
        return -urgency * (points / POINTS + late)
