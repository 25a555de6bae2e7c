"""Each man in turn takes the mission that is worth most, knowing what the men before him have taken."""

from collections.abc import Iterator
from heapq import nlargest

from rules.grids import hexes
from rules.grids.cells import Cell
from rules.grids.paths import Routes
from rules.orders import Order
from rules.protocol import Decision
from rules.refusal import allowed
from rules.sniper import missions
from rules.sniper.board import plotting
from rules.sniper.board.state import Plot, View
from rules.sniper.computer.outlook import Enemy, Outlook
from rules.sniper.forces import Side
from rules.sniper.men import HAND_TO_HAND, POINTS, STANDING_UP, Gun, Item, Man
from rules.sniper.missions import Deed
from rules.sniper.tables import Weapon

_NEXT_TURN = 0.8
_CAUTION = 0.6
"""Below 1, or nobody would ever start a fair fight."""
_ROUTES_TRIED = 10
_CLOSE = 2 * POINTS
"""Within this many hexes, it may soon come to blows."""

Choice = tuple[float, Plot]


def veteran(view: View, decision: Decision) -> list[Order]:
    side, done = Side(decision.seat), Order.of("done")
    if view.sharing:
        return [*_share(view, side), done]
    outlook = Outlook(view, side)
    ends = {man.id: view.hexes[man.id] for man in outlook.men}
    orders = [Order.of("do", what="clear")] if view.plots else []
    for man in (man for man in outlook.men if not man.stunned):
        taken = {cell for who, cell in ends.items() if who != man.id} | outlook.blocked
        plot = _Soldier(outlook, man, taken).choose()
        ends[man.id] = plot.route[-1] if plot.route else ends[man.id]
        orders += plotting.orders_for(man.id, plot)
    return [*orders, done]


def _share(view: View, side: Side) -> Iterator[Order]:
    """Something for every empty hand first. `done` shares out the rest."""
    for squad in (squad for squad in view.squads if squad.side is side):
        needy = [man for man in squad.men if not man.gun and not man.stowed]
        for man, item in zip(needy, ["tool"] * squad.tools + ["blade"] * squad.blades, strict=False):
            yield Order.of("give", who=man.id, item=item)


class _Soldier:
    def __init__(self, outlook: Outlook, man: Man, taken: set[Cell]) -> None:
        self.outlook, self.view, self.town = outlook, outlook.view, outlook.town
        self.man, self.taken, self.here = man, taken, outlook.view.hexes[man.id]
        self.urgency = outlook.urgency(man)
        self.errand = self._errand()

    def choose(self) -> Plot:
        outlook, man = self.outlook, self.man
        post, lies_down = self._post(self.here, man.prone)
        staying = post - _CAUTION * outlook.danger(self.here, man.prone)
        still = [(0.0, Plot()), *self._fire(), *self._deeds()]
        choices = [(worth + staying, plot.but(lies_down=lies_down)) for worth, plot in still]
        _, plot = max([*choices, *self._blows(), *self._moves()], key=lambda choice: choice[0])
        for enemy in (enemy for enemy in outlook.enemies if enemy.man.id == plot.target):
            enemy.unharmed *= 1 - (self._shot(enemy) if plot.mission == "fire" else outlook.odds.blow(man.blow))
        if plot.mission == "move" and plot.route:
            prone = plot.lies_down or (man.prone and not plot.stands)
            return plot.but(face=outlook.watch(man, plot.route[-1], prone)[1])
        return plot

    def _errand(self) -> dict[Cell, int]:
        """An unarmed man's distances: to a fallen man's gun if one is near, or else to the nearest enemy."""
        if self.man.gun:
            return {}
        away = self.town.routes_to(self.here).cost
        guns = [cell for cell in self._guns_lying() if cell not in self.taken and away.get(cell, 99) <= POINTS]
        return self.town.routes_to(min(guns, key=away.__getitem__, default=self.outlook.nearest(self.here).at)).cost

    def _guns_lying(self) -> list[Cell]:
        """He sees only the guns underfoot, but knows who fell with one, and what his friends have picked up."""
        view, lying, picked_up = self.view, [], []
        for squad, muster in zip(view.squads, view.scenario.squads, strict=True):
            for man, issued in zip(squad.men, muster.weapons, strict=True):
                if issued and not man.able:
                    lying.append((view.hexes[man.id], issued))
                elif man.gun and not issued:
                    picked_up.append(man.gun.weapon)
        underfoot = [dropped.at for dropped in view.dropped]
        return underfoot + [cell for cell, weapon in lying if weapon not in picked_up and cell != self.here]

    def _worth(self, cell: Cell, prone: bool) -> float:
        """Of ending the turn there."""
        outlook, man = self.outlook, self.man
        worth = outlook.progress(man, cell, prone, self.urgency) - 0.02 * prone
        if self.errand:
            worth -= 0.2 * (self.errand.get(cell, 0) + STANDING_UP * prone) / POINTS - 0.2 * (
                self.errand.get(cell) == 0
            )
        if not outlook.turns_left:
            return worth
        return worth + _NEXT_TURN * (outlook.opening(man, cell, prone) - _CAUTION * outlook.danger(cell, prone))

    def _post(self, cell: Cell, prone: bool) -> tuple[float, bool]:
        """The worth of a hex, and whether he should lie down in it."""
        worth = self._worth(cell, prone)
        return (worth, False) if prone else max((worth, False), (self._worth(cell, True), True))

    def _shot(self, enemy: Enemy) -> float:
        return self.outlook.shot_at(self.man, self.here, self.man.prone, enemy)

    def _fire(self) -> Iterator[Choice]:
        view, man = self.view, self.man
        if not man.gun or man.gun.reloading:
            return
        for enemy in self.outlook.enemies:
            if enemy.seen and hexes.in_arc(self.here, view.facings[man.id], enemy.at) and (shot := self._shot(enemy)):
                yield shot * enemy.unharmed * enemy.stake + 0.02, Plot(mission="fire", target=enemy.man.id)
        worth, facing = self.outlook.watch(man, self.here, man.prone)
        yield 0.6 * worth + 0.01, Plot(mission="watch", face=facing)

    def _deeds(self) -> Iterator[Choice]:
        for worth, deed in self._with_a_gun(self.man.gun) if self.man.gun else self._unarmed():
            if self.outlook.turns_left and allowed(missions.check, self.man, deed):
                yield worth, Plot(mission="deed", deed=deed)

    def _with_a_gun(self, gun: Gun) -> Iterator[tuple[float, Deed]]:
        outlook, man = self.outlook, self.man
        swapped = man.model_copy(update={"gun": man.spare})
        if gun.reloading:
            # The pistol pays if it gives him an attack in a turn that he would otherwise spend reloading.
            pistol = outlook.opening(swapped, self.here, man.prone) if gun.reloading > 1 and man.spare else 0.0
            yield (0.4, Deed.DRAW_PISTOL) if pistol > 0.05 else (0.35, Deed.RELOAD)
        elif man.spare and gun.weapon is Weapon.HG:
            lull = outlook.opening(man, self.here, man.prone) <= 0.05
            if lull and outlook.turns_left > man.spare.reloading + 1:
                yield 0.2, Deed.MAIN_WEAPON
        elif hexes.distance(self.here, outlook.nearest(self.here).at) <= _CLOSE:
            unseen = man.id not in self.view.in_sight
            yield (0.45 if outlook.storming else 0.15) if unseen else 0.03, Deed.FB

    def _unarmed(self) -> Iterator[tuple[float, Deed]]:
        if any(plotting.guns_at(self.view, self.man, None)):
            yield 0.5, Deed.PB if self.man.holding else Deed.PICK_UP
        else:
            yield 0.4, Deed.FB_TOOL if Item.TOOL in self.man.stowed else Deed.FB

    def _reach(self, points: int, *, crawling: bool) -> Routes[Cell]:
        """Round the enemies in sight, since a man stops short of an enemy's hex."""
        town, blocked = self.town, self.outlook.blocked
        return Routes(
            [self.here],
            lambda cell: ((other, town.cost[other]) for other in town.beside[cell] if other not in blocked),
            most=points // (2 if crawling else 1),
        )

    def _walk(self, cell: Cell, reach: Routes[Cell], *, crawling: bool) -> Plot:
        """The very route that the order will be given: the goal alone if that is safe, or else every hex."""
        direct = self.town.path(self.here, cell, self.man.points // (2 if crawling else 1))
        if direct is not None and self.outlook.blocked.isdisjoint(direct):
            return Plot(mission="move", route=tuple(direct), waypoints=tuple(direct[-1:]))
        back = [cell]
        while back[-1] != self.here:
            before = reach.cost[back[-1]] - self.town.cost[back[-1]]
            back.append(next(other for other in self.town.beside[back[-1]] if reach.cost.get(other) == before))
        return Plot(mission="move", route=tuple(back[-2::-1]), waypoints=tuple(back[-2::-1]))

    def _blows(self) -> Iterator[Choice]:
        outlook, man = self.outlook, self.man
        spare = man.points - HAND_TO_HAND
        near = [e for e in outlook.enemies if e.seen and hexes.distance(self.here, e.at) <= spare + 1]
        if not near:
            return
        reach = self._reach(spare, crawling=man.prone)
        for enemy in near:
            gain = outlook.odds.blow(man.blow) * outlook.stays(enemy) * enemy.unharmed * enemy.stake
            for cell in (cell for cell in self.town.beside[enemy.at] if cell in reach.cost and cell not in self.taken):
                walk = self._walk(cell, reach, crawling=man.prone)
                post, lies_down = self._post(cell, man.prone)
                moving = outlook.danger_on((self.here, *walk.route), man.prone)
                risk = moving if walk.route else outlook.danger(cell, man.prone)
                yield gain + post - _CAUTION * risk, walk.but(mission="melee", target=enemy.man.id, lies_down=lies_down)

    def _moves(self) -> Iterator[Choice]:
        outlook, man = self.outlook, self.man
        yield from self._moves_within(man.points, stands=False)
        if man.prone:
            yield from self._moves_within(man.points - STANDING_UP, stands=True)
            risk = outlook.danger(self.here, True)
            yield self._worth(self.here, False) - _CAUTION * risk - 0.01, Plot(mission="move", stands=True)

    def _moves_within(self, points: int, *, stands: bool) -> Iterator[Choice]:
        outlook, crawling = self.outlook, self.man.prone and not stands
        reach = self._reach(points, crawling=crawling)
        cells = [cell for cell in self.town.ranked(self.here, reach.cost)[1:] if cell not in self.taken]
        # A man cannot be told to lie down in the turn that he stands up.
        posts = {c: (self._worth(c, False), False) if stands else self._post(c, crawling) for c in cells}
        for cell in nlargest(_ROUTES_TRIED, posts, key=posts.__getitem__):
            walk, (post, lies_down) = self._walk(cell, reach, crawling=crawling), posts[cell]
            risk = outlook.danger_on((self.here, *walk.route), crawling)
            yield post - _CAUTION * risk - 0.01, walk.but(stands=stands, lies_down=lies_down)
