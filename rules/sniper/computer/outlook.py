"""One side's reading of the turn: where the enemy may be, and what each hex is worth. A man put down counts 1."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from itertools import chain, islice
from math import ceil
from operator import or_
from typing import NamedTuple

from rules.grids import hexes
from rules.grids.cells import Cell
from rules.grids.masks import Mask
from rules.rulings import Ruling
from rules.sniper.board.state import View
from rules.sniper.board.town import Town
from rules.sniper.computer.ground import Line, ground_of, odds_of
from rules.sniper.defences import Defence
from rules.sniper.forces import Side
from rules.sniper.men import Gun, Man

_PACE = 0.7
"""The share of a turn's march that an unseen enemy is taken to gain on the objective."""
_TURNS_IN_HAND = {"hold": 1, "reach": 2, "clear": 6}
"""Kept back from the march, for panic, wounds, and the fight at its end."""
_MOST_WEIGHED = 12
"""Of the enemies who bear on a hex, only so many of the nearest count, or two armies would take their product."""
_HIDING_PLACES = 500
"""The most hexes that are tried as an unseen enemy's."""
NO_WAY = 99
"""Stands for the distance to a hex that cannot be reached."""


@dataclass(eq=False)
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


class Contact(NamedTuple):
    """An enemy who can see a hex, or might charge it."""

    enemy: Enemy
    line: Line | None
    """From him."""
    gap: int
    """What it costs to come next to him."""


class Outlook:
    def __init__(self, view: View, side: Side) -> None:
        self.view = view
        self.side = side
        self.town = view.town
        self.movement = view.movement
        self.ground = ground_of(view.town)
        self.odds = odds_of(view.tables)
        self.objective = view.scenario.objective_hexes
        self.to_objective = self.town.costs_to(self.objective)
        self.turns_left = view.turn_limit - view.round
        """After this one."""
        self.men = view.able(side)
        self._marked = {who for marker in view.markers for who in marker.who}
        self.storming = view.scenario.goal == "clear" and view.scenario.attacker is side
        self._views = [self.town.seen_from(view.hexes[man.id], man.prone) for man in self.men]
        self._watched = reduce(or_, self._views, 0)
        self._watchers = cache(self._count_watchers)
        self.enemies = [self._enemy(man) for man in view.able(side.enemy)]
        self.blocked = {enemy.at for enemy in self.enemies if enemy.seen}
        holding_out = frozenset(enemy.at for enemy in self.enemies if enemy.at in self.objective)
        goals = holding_out if self.storming and holding_out else self.objective
        self.to_go = self.town.costs_to(goals)
        """Each hex's cost to the objective, or for men who are storming it, to the enemies inside."""
        self._bearing_on = self._enemies_by_hex()
        self._might_enter = {enemy: self.town.masks.of(self._next_hexes(enemy)) for enemy in self.enemies}
        self._contacts = cache(self._find_contacts)
        self.danger = cache(self._danger)
        self._best_attacks: dict[tuple[object, ...], float] = {}

    def _count_watchers(self, cell: Cell, prone: bool) -> int:
        """Counts our men who would see an enemy there."""
        spot = self.town.masks.of([cell])
        if not spot & self._watched:
            return 0
        facing_it = [man for man, view in zip(self.men, self._views, strict=True) if view & spot]
        if not (prone and cell in self.ground.sills):
            return len(facing_it)
        return len([man for man in facing_it if self.town.sees(self.view.hexes[man.id], man.prone, cell, prone)])

    def _enemies_by_hex(self) -> dict[Cell, list[Enemy]]:
        """Lists, for each hex that our men might reach, the enemies who can see it or are within a charge of it."""
        masks = self.town.masks
        within_reach = _grown(masks.of(self.view.hexes[man.id] for man in self.men), self.movement.points)
        within_reach &= self.town.open
        enemies: dict[Cell, list[Enemy]] = {}
        for enemy in self.enemies:
            charge = _grown(masks.of([enemy.at]), self.movement.points - self.movement.hand_to_hand + 1)
            for cell in masks.cells(within_reach & (charge | self.town.seen_from(enemy.at, enemy.prone))):
                enemies.setdefault(cell, []).append(enemy)
        return enemies

    def _find_contacts(self, cell: Cell, prone: bool) -> list[Contact]:
        """Lists the enemies who matter to a man in a hex."""
        enemies = self._bearing_on.get(cell, [])
        if len(enemies) > _MOST_WEIGHED:
            enemies = _nearest(cell, enemies)
            self._bearing_on[cell] = enemies
        contacts = []
        for enemy in enemies:
            line = self.ground.line(enemy.at, enemy.prone, cell, prone)
            gap = self.town.nearby(enemy.at).get(cell, NO_WAY) - self.town.cost[enemy.at]
            contacts.append(Contact(enemy, line, gap))
        return contacts

    def _enemy(self, man: Man) -> Enemy:
        """Sizes up an enemy, and guesses where he is if he is out of sight."""
        advancing = advances(self.view, self.side.enemy)
        seen = man.id in self.view.in_sight
        if man.id not in self.view.hexes:
            man = _as_issued(self.view, man)
        if seen:
            at = self.view.hexes[man.id]
            prone = man.prone
            belief = 1.0
        else:
            at, prone = self._guess_hiding_place(man, advancing=advancing)
            belief = 0.5 if advancing else 0.7
        lane = []
        if advancing and at not in self.objective:
            lane = list(
                islice(way_in(self.town, self.to_objective, at), 1, 1 + self.view.points_of(man) // self.movement.clear)
            )
        bystander = self.storming and at not in self.objective
        harmless = not (man.gun or man.holding or advancing or self.storming)
        stake = 0.5 if bystander or harmless else 1.0
        other_watchers = max(0, self._watchers(at, prone) - 1)
        attention = 1 / (1 + 0.4 * other_watchers)
        return Enemy(man, at, prone, seen, belief, lane, self.blow(man), stake, attention)

    def _guess_hiding_place(self, man: Man, *, advancing: bool) -> tuple[Cell, bool]:
        """Guesses an unseen enemy's hex, and whether he is prone: as far on as he could be without our seeing him."""
        last_at = self.view.hexes.get(man.id) or self.view.likely_start(man.id)
        turns_unseen = max(0, self.view.round - 1 - self.view.last_seen.get(man.id, 0))
        hexes_gained = round(_PACE * self.movement.points / self.movement.clear) * turns_unseen if advancing else 0
        way = list(islice(way_in(self.town, self.to_objective, last_at), 1 + hexes_gained))
        for cell in chain(reversed(way), islice(self.town.around(last_at), _HIDING_PLACES)):
            for prone in (False, True):
                if not self._watchers(cell, prone):
                    return cell, prone
        return last_at, man.prone

    def _on_fire(self, man: Man, target: Man | None = None) -> tuple[Ruling, ...]:
        return self.view.rulings_on("fire", man, target) if self._marked else ()

    def blow(self, man: Man) -> float:
        """Gives the harm to expect from a man's blow."""
        return self.odds.blow(man.blow, self.view.rulings_on("melee", man) if self._marked else ())

    def shot_at(self, man: Man, cell: Cell, prone: bool, enemy: Enemy) -> float:
        """Gives the harm to expect from a man's shot from there, with the gun in his hand, loaded or not."""
        return self._shot_along(self.ground.line(enemy.at, enemy.prone, cell, prone), man, prone, enemy)

    def _shot_along(self, line: Line | None, man: Man, prone: bool, enemy: Enemy) -> float:
        if not (line and man.gun):
            return 0.0
        posture = Defence.PRONE if enemy.prone else Defence.OPEN
        return self.odds.shot(
            man.gun.weapon, prone, man.wounded, line.range, line.near, posture, self._on_fire(man, enemy.man)
        )

    def _shot_from(self, enemy: Enemy, line: Line | None, prone: bool, *, moving: bool = False) -> float:
        """Gives the harm to expect from an enemy's shot at a man."""
        gun = enemy.man.gun
        if not (line and gun):
            return 0.0
        if prone:
            posture = Defence.PRONE
        elif moving:
            posture = Defence.MOVING
        else:
            posture = Defence.OPEN
        return self.odds.shot(
            gun.weapon, enemy.prone, enemy.man.wounded, line.range, line.far, posture, self._on_fire(enemy.man)
        )

    def _danger(self, cell: Cell, prone: bool) -> float:
        """Gives the harm to expect in a turn spent still."""
        total = 0.0
        for enemy, line, gap in self._contacts(cell, prone):
            blow = enemy.blow if _can_close(self.view, enemy.man, enemy.prone, gap) else 0.0
            worst = max(self._shot_from(enemy, line, prone), 0.7 * blow)
            total += worst * enemy.belief * enemy.attention
        return total

    def danger_on(self, route: Sequence[Cell], prone: bool) -> float:
        """Gives the harm to expect on a route that starts where the man stands.

        Each enemy has one shot, at the first hex that he can fire on.
        """
        shots: dict[Enemy, float] = {}
        for cell in route:
            for enemy, line, _ in self._contacts(cell, prone):
                if not shots.get(enemy):
                    shots[enemy] = self._shot_from(enemy, line, prone, moving=True)
        return sum(shots[enemy] * enemy.belief * enemy.attention for enemy in self.enemies if enemy in shots)

    def best_attack(self, man: Man, cell: Cell, prone: bool) -> float:
        """Gives the worth of the best shot or blow that a man could make from there next turn."""
        contacts = self._contacts(cell, prone)
        if not contacts:
            return 0.0
        alike = (
            cell,
            prone,
            man.weapon,
            man.gun and man.gun.bayonet,
            man.holding,
            man.condition,
            man.id in self._marked and man.id,
        )
        if alike not in self._best_attacks:
            blow = self.blow(man)
            best = 0.0
            for enemy, line, gap in contacts:
                strike = blow * self.stays(enemy) if _can_close(self.view, man, prone, gap) else 0.0
                attack = max(strike, self._shot_along(line, man, prone, enemy))
                best = max(best, attack * enemy.belief * enemy.stake)
            self._best_attacks[alike] = best
        return self._best_attacks[alike]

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
        contacts = self._contacts(cell, prone)
        shots = [(enemy.at, self._shot_along(line, man, prone, enemy) * enemy.belief) for enemy, line, _ in contacts]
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
        view = self.town.seen_from(cell, prone)
        may_appear = [enemy for enemy, mask in self._might_enter.items() if mask & view]
        if len(may_appear) > _MOST_WEIGHED:
            may_appear = _nearest(cell, may_appear)
        for enemy in may_appear:
            chance_of_moving = 0.3 if enemy.lane else 0.1
            for other in self._next_hexes(enemy):
                line = self.ground.line(cell, prone, other, False)
                if line is None:
                    continue
                shot = self.odds.shot(
                    man.gun.weapon,
                    prone,
                    man.wounded,
                    line.range,
                    line.far,
                    Defence.MOVING,
                    self._on_fire(man, enemy.man),
                )
                for facing in worths:
                    if hexes.in_arc(cell, facing, other):
                        worths[facing] += shot * chance_of_moving
                break
        return worths

    def _next_hexes(self, enemy: Enemy) -> Sequence[Cell]:
        """Gives the hexes that an enemy might move into, in order."""
        return enemy.lane or (enemy.at, *self.town.beside(enemy.at))

    def nearest(self, cell: Cell) -> Enemy:
        """Finds the enemy who is, or is thought to be, nearest to a hex."""
        return min(self.enemies, key=lambda enemy: hexes.distance(cell, enemy.at))

    def urgency(self, man: Man) -> float:
        """Gives what a turn's march towards the objective is worth to a man."""
        goal = self.view.scenario.goal
        if not advances(self.view, self.side):
            return 1.5 if goal == "clear" else 0.0
        points = self.to_go.get(self.view.hexes[man.id], 0)
        if man.prone:
            points += self.movement.standing_up
        spare_turns = self.turns_left + 1 - ceil(points / self.view.points_of(man))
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
            if self.view.scenario.goal == "reach" and advances(self.view, self.side):
                return max(urgency, 1.0)
            return urgency if self.turns_left <= 1 else urgency * 0.1
        if prone:
            points += self.movement.standing_up
        turns_behind = points / self.movement.points
        too_late = advances(self.view, self.side) and points > self.view.points_of(man) * self.turns_left
        if too_late:
            turns_behind += 1
        return -urgency * turns_behind


def advances(view: View, side: Side) -> bool:
    """Says whether a side has to get to the objective, rather than keep the other out."""
    return view.scenario.goal == "hold" or view.scenario.attacker is side


def way_in(town: Town, to_objective: Mapping[Cell, int], cell: Cell) -> Iterator[Cell]:
    """Gives a cheapest path to the objective, beginning with `cell`."""
    yield cell
    while to_objective.get(cell):
        cell = next(town.steps_nearer(cell, to_objective))
        yield cell


def _as_issued(view: View, man: Man) -> Man:
    """Arms an enemy who has never been seen as the roster does."""
    weapon = view.muster(man.id).weapons[view.squad(man.id).man_ids.index(man.id)]
    return man.model_copy(update={"gun": Gun(weapon=weapon) if weapon else None})


def _can_close(view: View, striker: Man, prone: bool, gap: int) -> bool:
    """Says whether `striker` could cross a gap, and still strike."""
    return gap * view.movement.pace(crawling=prone) <= view.points_of(striker) - view.movement.hand_to_hand


def _nearest(cell: Cell, enemies: list[Enemy]) -> list[Enemy]:
    return sorted(enemies, key=lambda enemy: hexes.distance(cell, enemy.at))[:_MOST_WEIGHED]


def _grown(mask: Mask, steps: int) -> Mask:
    """Adds to some hexes all that are within so many steps, walls or no."""
    for _ in range(steps):
        mask |= hexes.spread(mask)
    return mask
