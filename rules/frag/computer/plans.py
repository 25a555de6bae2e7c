"""Where the veteran goes next. Every square within reach is priced in frags, and he takes the best."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from rules.frag import kit
from rules.frag.board import routes
from rules.frag.board.decks import HAND_LIMIT
from rules.frag.board.level import ACID, DECKS
from rules.frag.board.state import View
from rules.frag.cards import WeaponCard
from rules.frag.computer import shots
from rules.frag.computer.ground import FAR, approaches, movement, steps_from
from rules.frag.state import Fighter
from rules.grids.cells import Cell
from rules.grids.paths import Routes
from rules.grids.squares import steps_between
from rules.refusal import allowed

CAUTION = 0.7
"""What being fragged costs him in a duel. In a crowd it costs less, as only one rival gains by it."""
PATIENCE = 30
"""The rounds over which his caution wears off, so that two campers do not wait for each other for ever."""
CAMPING = 0.5
"""A camper's shot against one in hand: the mover may go another way."""
PULL = 0.012
"""For each step nearer to what he is after."""
POINT = 0.001
"""Of two equal plans, he takes the shorter."""
WEAPON_CARD = (0.7, 0.3, 0.12, 0.04)
"""By how many weapons he has already."""
GADGET_CARD = 0.16
BLOOD = 0.2


class Plan(NamedTuple):
    worth: float
    path: list[Cell]
    then: Literal["attack", "fetch", "end"]
    target: Fighter | None = None


class Enemy(NamedTuple):
    fighter: Fighter
    square: Cell
    sight: set[Cell]
    mine: shots.Choices
    """The veteran's shots at him."""
    his: shots.Choices
    """His shots in a turn of his own."""
    camping: shots.Choices
    """His shots from his reserve."""
    stake: float
    """What being fragged by him would cost."""


class Outlook(NamedTuple):
    """What ending the turn in a square holds."""

    worth: float
    threats: dict[str, float]
    visitors: list[tuple[float, int, tuple[float, ...]]]
    """For each enemy who may come by: a camper's shot at him, his steps to it, and his chances of movement."""


def spare_weapons(view: View) -> list[WeaponCard]:
    return [card for name in view.hand for card in view.cards.weapons if card.name == name]


def _stake(view: View, enemy: Fighter) -> float:
    """The nearer an enemy is to winning, the less he can be given a frag."""

    def needs(side: str) -> int:
        return max(1, view.frags_to_win - sum(fighter.frags for fighter in view.fighters if fighter.side == side))

    rivals = len({fighter.side for fighter in view.fighters if not fighter.out}) - 1
    if view.variant == "last man standing":
        stake = CAUTION
    else:
        stake = min(1.0, CAUTION / rivals * needs(view.mover.side) / needs(enemy.side))
    return stake * max(0.1, 1 - view.round / PATIENCE)


class Survey:
    """The board as the mover weighs it."""

    def __init__(self, view: View) -> None:
        self.view, self.me, self.level = view, view.mover, view.level
        self.start = view.squares[self.me.id]
        spare, campers = spare_weapons(view), {camper.id for camper in view.camping_against(self.me)}
        self.enemies = [
            Enemy(
                enemy,
                view.squares[enemy.id],
                view.seen_by(enemy, self.me),
                shots.choices(self.me, enemy, self.me.attacks, spare),
                shots.choices(enemy, self.me, (enemy.profile.accuracy + 1) // 2),
                shots.choices(enemy, self.me, enemy.attacks if enemy.id in campers else 0),
                _stake(view, enemy),
            )
            for enemy in view.enemies(self.me)
        ]
        self.campers = [enemy for enemy in self.enemies if enemy.camping]
        self.arms = len(spare) + sum(weapon.ammo != 0 for weapon in self.me.weapons[1:])
        self.prizes = self._prizes()
        armouries = [square for square in self.level.marked("W") if not self.arms]
        self.goals = [steps_from(self.level, goal) for goal in armouries or [enemy.square for enemy in self.enemies]]
        self._outlooks: dict[Cell, Outlook] = {}

    def _prizes(self) -> dict[Cell, float]:
        weapon = WEAPON_CARD[min(self.arms, len(WEAPON_CARD) - 1)]
        cards = {"weapon": weapon, "gadget": GADGET_CARD if len(self.view.hand) < HAND_LIMIT else 0}
        prizes = {
            square: float(kit.POWER_UP.chance) * cards[DECKS[self.level.at[square]]]
            for square in self.level.marked(DECKS)
            if square not in self.view.tried
        }
        for remains in self.view.remains:
            blood = remains.blood and allowed(kit.check_hurt, self.me)
            dropped = any(w.ammo != 0 for w in remains.weapons) and allowed(kit.check_room, self.me)
            if remains.square and (blood or dropped):
                prizes[remains.square] = prizes.get(remains.square, 0) + BLOOD * blood + weapon * dropped
        return prizes

    def exposure(self, camper: Enemy, square: Cell, points: int) -> float:
        """What a camper's shots would cost him. With as many points as the reserve, he outruns it."""
        if camper.fighter.points <= points or square not in camper.sight:
            return 0.0
        return camper.stake * shots.at(camper.camping, steps_between(square, camper.square)).worth

    def risk(self, path: list[Cell], points: int) -> float:
        """Each camper interrupts once, so only the worst square counts."""
        stages = list(enumerate(path, 1)) or [(0, self.start)]
        return sum(max(self.exposure(c, square, points - spent) for spent, square in stages) for c in self.campers)

    def outlook(self, square: Cell) -> Outlook:
        if square not in self._outlooks:
            threats, visitors = {}, []
            for enemy in self.enemies:
                chances, ways = movement(enemy.fighter.profile.speed), approaches(self.level, enemy.square, square)
                threat = worst = 0.0
                for steps, distance in ways:
                    if (worth := shots.at(enemy.his, distance).worth) > worst:
                        threat, worst = threat + chances[steps] * (worth - worst), worth
                threats[enemy.fighter.id] = enemy.stake * threat
                for steps, distance in ways:
                    if (shot := shots.at(enemy.mine, distance)).hit >= 0.5:
                        visitors.append((shot.worth, steps, chances))
                        break
            away = min((steps.get(square, FAR) for steps in self.goals), default=0)
            self._outlooks[square] = Outlook(-PULL * away - sum(threats.values()), threats, visitors)
        return self._outlooks[square]

    def ending(self, square: Cell, reserve: int) -> float:
        """A reserve is useful against a mover who gets into sight, and has fewer points than it left."""
        outlook, unused = self.outlook(square), 1.0
        for worth, steps, chances in outlook.visitors:
            unused *= 1 - min(1.0, worth) * (chances[steps] - chances[min(FAR, steps + reserve)])
        return outlook.worth + CAMPING * (1 - unused)

    def paths(self, points: int) -> list[list[Cell]]:
        """The shortest way to each square, and a way round the campers' sight where there is one."""
        direct = routes.safe_routes(self.view, self.me, self.start, most=points)
        paths = {square: direct.to(square) for square in direct.cost}
        if not self.campers:
            return list(paths.values())
        shut = set(self.view.squares.values())
        watched = {square for camper in self.campers for square in camper.sight}

        def exits(square: Cell) -> Iterator[tuple[Cell, int]]:
            if square == self.start or square not in watched:
                yield from ((to, 1) for to in self.level.exits[square] if to not in shut and self.level.at[to] != ACID)

        hidden = Routes([self.start], exits, most=points)
        detours = [hidden.to(square) for square, steps in hidden.cost.items() if steps > len(paths[square])]
        return [*paths.values(), *detours]

    def best(self, points: int) -> Plan:
        paths = self.paths(points)
        places = list(dict.fromkeys(path[-1] if path else self.start for path in paths))
        shelters = sorted(places, key=lambda square: -self.outlook(square).worth)
        plans, fetched = [], set()
        for path in paths:
            square, left = path[-1] if path else self.start, points - len(path)
            gain = sum(self.prizes.get(s, 0) for s in path) - self.risk(path, points) - POINT * len(path)
            plans.append(Plan(gain + self.ending(square, left), path, "end"))
            plans += [Plan(gain + w, path, "attack", target) for w, target in self._attacks(square, left, shelters)]
            if path and self.prizes.get(square) and square not in fetched:
                fetched.add(square)
                plans.append(Plan(gain + self._onward(square, left, shelters), path, "fetch"))
        return max(plans, key=lambda plan: plan.worth)

    def _attacks(self, square: Cell, left: int, shelters: list[Cell]) -> Iterator[tuple[float, Fighter]]:
        """Each is followed by a dash to the best square that his points still reach."""
        for enemy in self.enemies:
            if square in enemy.sight and (worth := shots.at(enemy.mine, steps_between(square, enemy.square)).worth):
                steps = steps_from(self.level, square)
                after = self.outlook(next(shelter for shelter in shelters if steps.get(shelter, FAR) <= left))
                yield worth * (1 + after.threats[enemy.fighter.id]) + after.worth, enemy.fighter

    def _onward(self, start: Cell, points: int, shelters: list[Cell]) -> float:
        """The best that he could do with the rest of the turn, after fetching something."""
        steps, best = steps_from(self.level, start), self.ending(start, points)
        for square in shelters:
            if (left := points - steps.get(square, FAR)) >= 0:
                worth = max([self.ending(square, left), *(w for w, _ in self._attacks(square, left, shelters))])
                risk = sum(self.exposure(camper, square, left) for camper in self.campers)
                best = max(best, worth - risk - POINT * steps[square])
        return best
