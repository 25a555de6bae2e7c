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
from rules.frag.computer.ground import FAR, Approaches, Shelters, ground_of, movement
from rules.frag.fighter import Fighter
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
LIKELY_HIT = 0.5
"""He expects to shoot from his reserve only at this chance or better."""
HORIZON = 40
"""The most steps that he thinks through, however many points a referee has given him."""
MOST_FETCHED = 20
"""He thinks beyond only so many of the nearest prizes."""


class Plan(NamedTuple):
    """A move, and what he does at the end of it."""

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


class Visit(NamedTuple):
    """An enemy who may walk into a camper's sights."""

    worth: float
    """Of the camper's shot."""
    steps: int
    movement: tuple[float, ...]
    """His chance of rolling at least each number of points."""


class Outlook(NamedTuple):
    """What ending the turn in a square holds."""

    worth: float
    threats: dict[str, float]
    """What each enemy's next turn is likely to cost."""
    visits: list[Visit]


def spare_weapons(view: View) -> list[WeaponCard]:
    """Lists the weapons in his hand."""
    weapons = {card.name: card for card in view.cards.weapons}
    return [weapons[name] for name in view.hand if name in weapons]


def _stake(view: View, enemy: Fighter) -> float:
    """Prices being fragged by an enemy. The nearer that enemy is to winning, the more it costs."""

    def frags_needed(fighter: Fighter) -> int:
        return max(1, view.frags_to_win - view.frags_of(fighter.side))

    if view.counts_lives:
        stake = CAUTION
    else:
        rivals = len({fighter.side for fighter in view.fighters if not fighter.out}) - 1
        stake = min(1.0, CAUTION / rivals * frags_needed(view.mover) / frags_needed(enemy))
    patience_left = max(0.1, 1 - view.round / PATIENCE)
    return stake * patience_left


def _size_up(view: View, enemy: Fighter) -> Enemy:
    me = view.mover
    camping_attacks = enemy.attacks if enemy in view.camping_against(me) else 0
    return Enemy(
        fighter=enemy,
        square=view.squares[enemy.id],
        sight=view.seen_by(enemy, me),
        mine=shots.choices(view, me, enemy, me.attacks, spare_weapons(view)),
        his=shots.choices(view, enemy, me, enemy.full_attacks),
        camping=shots.choices(view, enemy, me, camping_attacks),
        stake=_stake(view, enemy),
    )


class Survey:
    """The board as the mover weighs it."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.me = view.mover
        self.level = view.level
        self.ground = ground_of(view.level)
        self.start = view.squares[self.me.id]
        self.enemies = [_size_up(view, enemy) for enemy in view.enemies(self.me)]
        self.campers = [enemy for enemy in self.enemies if enemy.camping]
        loaded = [weapon for weapon in self.me.extra_weapons if weapon.loaded]
        self.arms = len(spare_weapons(view)) + len(loaded)
        """How many weapons he has besides the pistol, in play or in his hand."""
        self.prizes = self._prizes()
        """What he gains by entering each square that has something in it."""
        self._steps_to_goals = self.ground.steps_to_goals(frozenset(self._goals()))
        self._outlooks: dict[Cell, Outlook] = {}

    def best(self, points: int) -> Plan:
        """Finds the plan that is worth most, for a turn with so many movement points."""
        paths = self._paths(min(points, HORIZON))
        places = dict.fromkeys(self._end_of(path) for path in paths)
        shelters = Shelters(self.ground, sorted(places, key=lambda square: self._outlook(square).worth, reverse=True))
        plans = []
        fetched: set[Cell] = set()
        for path in paths:
            square = self._end_of(path)
            left = points - len(path)
            found = sum(self.prizes.get(entered, 0) for entered in path)
            gain = found - self._risk(path, points) - POINT * len(path)
            plans.append(Plan(gain + self._ending(square, left), path, "end"))
            for worth, target in self._attacks(square, left, shelters):
                plans.append(Plan(gain + worth, path, "attack", target))
            if path and self.prizes.get(square) and square not in fetched and len(fetched) < MOST_FETCHED:
                fetched.add(square)
                plans.append(Plan(gain + self._onward(square, left, shelters), path, "fetch"))
        return max(plans, key=lambda plan: plan.worth)

    def _end_of(self, path: list[Cell]) -> Cell:
        return path[-1] if path else self.start

    def _goals(self) -> list[Cell]:
        """Lists what he is after: a weapon while he has only the pistol, and then his enemies."""
        armouries = list(self.level.marked("W"))
        if armouries and not self.arms:
            return armouries
        return [enemy.square for enemy in self.enemies]

    def _prizes(self) -> dict[Cell, float]:
        weapon_worth = WEAPON_CARD[min(self.arms, len(WEAPON_CARD) - 1)]
        gadget_worth = GADGET_CARD if len(self.view.hand) < HAND_LIMIT else 0
        card_worth = {"weapon": weapon_worth, "gadget": gadget_worth}
        prizes = {}
        for square in self.level.marked(DECKS):
            if square not in self.view.tried:
                deck = DECKS[self.level.at[square]]
                prizes[square] = float(kit.POWER_UP.chance) * card_worth[deck]
        for remains in self.view.remains:
            assert remains.square
            square = remains.square
            if remains.blood and allowed(kit.check_hurt, self.me):
                prizes[square] = prizes.get(square, 0) + BLOOD
            if any(weapon.loaded for weapon in remains.weapons) and allowed(kit.check_room, self.me):
                prizes[square] = prizes.get(square, 0) + weapon_worth
        return prizes

    def _paths(self, points: int) -> list[list[Cell]]:
        """Lists the shortest way to each square, and a way round the campers' sight where there is one."""
        direct = routes.safe_routes(self.view, self.me, self.start, most=points)
        paths = {square: direct.to(square) for square in direct.cost}
        if not self.campers:
            return list(paths.values())
        occupied = set(self.view.squares.values())
        watched: set[Cell] = set()
        for camper in self.campers:
            watched |= camper.sight

        def exits(square: Cell) -> Iterator[tuple[Cell, int]]:
            if square in watched and square != self.start:
                return
            for onward in self.level.exits[square]:
                if onward not in occupied and self.level.at[onward] != ACID:
                    yield onward, 1

        hidden = Routes([self.start], exits, most=points)
        detours = [hidden.to(square) for square, steps in hidden.cost.items() if steps > len(paths[square])]
        return [*paths.values(), *detours]

    def _exposure(self, camper: Enemy, square: Cell, points: int) -> float:
        """Prices a camper's shots at him in a square. With as many points as the reserve, he outruns it."""
        if camper.fighter.points <= points or square not in camper.sight:
            return 0.0
        return camper.stake * shots.at(camper.camping, steps_between(square, camper.square)).worth

    def _risk(self, path: list[Cell], points: int) -> float:
        """Prices the campers' shots along a path. Each interrupts once, so only his best square counts."""
        stages = list(enumerate(path, 1)) if path else [(0, self.start)]
        risk = 0.0
        for camper in self.campers:
            risk += max(self._exposure(camper, square, points - spent) for spent, square in stages)
        return risk

    def _outlook(self, square: Cell) -> Outlook:
        """Weighs ending the turn in a square. It is worked out once for each."""
        if square not in self._outlooks:
            threats = {}
            visits = []
            for enemy in self.enemies:
                ways_in = self.ground.approaches(enemy.square, enemy.fighter.speed, square)
                threats[enemy.fighter.id] = _threat(enemy, ways_in)
                if visit := _visit(enemy, ways_in):
                    visits.append(visit)
            away = self._steps_to_goals.get(square, FAR) if self._steps_to_goals else 0
            self._outlooks[square] = Outlook(-PULL * away - sum(threats.values()), threats, visits)
        return self._outlooks[square]

    def _ending(self, square: Cell, reserve: int) -> float:
        """Prices ending the turn in a square with a reserve.

        A reserve is useful against a mover who gets into sight, and has fewer points than it left.
        """
        outlook = self._outlook(square)
        unused = 1.0
        for visit in outlook.visits:
            arrives = visit.movement[visit.steps]
            outruns = visit.movement[min(FAR, visit.steps + reserve)]
            unused *= 1 - min(1.0, visit.worth) * (arrives - outruns)
        return outlook.worth + CAMPING * (1 - unused)

    def _attacks(self, square: Cell, left: int, shelters: Shelters) -> Iterator[tuple[float, Fighter]]:
        """Prices each attack from a square, followed by a dash to the best shelter that his points still reach."""
        for enemy in self.enemies:
            if square not in enemy.sight:
                continue
            worth = shots.at(enemy.mine, steps_between(square, enemy.square)).worth
            if worth:
                after = self._outlook(shelters.best_within(square, min(left, HORIZON)))
                yield worth * (1 + after.threats[enemy.fighter.id]) + after.worth, enemy.fighter

    def _onward(self, start: Cell, points: int, shelters: Shelters) -> float:
        """Prices the best that he could do with the rest of the turn, after fetching something."""
        steps = self.ground.steps_from([start], min(points, HORIZON))
        best = self._ending(start, points)
        for square in steps:
            if square not in shelters:
                continue
            left = points - steps[square]
            worth = self._ending(square, left)
            for attack_worth, _ in self._attacks(square, left, shelters):
                worth = max(worth, attack_worth)
            risk = sum(self._exposure(camper, square, left) for camper in self.campers)
            best = max(best, worth - risk - POINT * steps[square])
        return best


def _threat(enemy: Enemy, ways_in: Approaches) -> float:
    """Prices an enemy's next turn, in which he takes the best shot that his roll lets him walk to."""
    rolls = movement(enemy.fighter.speed)
    threat = 0.0
    best = 0.0
    for steps, distance in ways_in:
        worth = shots.at(enemy.his, distance).worth
        if worth > best:
            threat += rolls[steps] * (worth - best)
            best = worth
    return enemy.stake * threat


def _visit(enemy: Enemy, ways_in: Approaches) -> Visit | None:
    """Finds the first point on an enemy's way in at which the veteran would be likely to hit him."""
    for steps, distance in ways_in:
        shot = shots.at(enemy.mine, distance)
        if shot.hit >= LIKELY_HIT:
            return Visit(shot.worth, steps, movement(enemy.fighter.speed))
    return None
