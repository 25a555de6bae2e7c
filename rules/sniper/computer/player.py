"""Each man in turn takes the mission that is worth most, knowing what the men before him have taken."""

from collections.abc import Iterator
from heapq import nlargest
from typing import NamedTuple

from rules.grids import hexes
from rules.grids.cells import Cell
from rules.grids.paths import Routes
from rules.orders import Order
from rules.protocol import Decision
from rules.refusal import allowed
from rules.sniper import missions
from rules.sniper.board import routes, spelling
from rules.sniper.board.state import Plot, View
from rules.sniper.computer.deployment import set_up
from rules.sniper.computer.outlook import NO_WAY, Enemy, Outlook
from rules.sniper.forces import Side
from rules.sniper.men import Gun, Item, Man
from rules.sniper.missions import Deed
from rules.sniper.tables import Weapon

_NEXT_TURN = 0.8
"""How much next turn's chances count against this turn's."""
_CAUTION = 0.6
"""How much harm taken counts against harm done. It is below 1, or nobody would ever start a fair fight."""
_ROUTES_TRIED = 10
_CLOSE = 2
"""Within this many turns' march, it may soon come to blows."""


class _Choice(NamedTuple):
    worth: float
    plot: Plot


class _Post(NamedTuple):
    """What a hex is worth to end the turn in, and whether that is lying down."""

    worth: float
    lies_down: bool


def veteran(view: View, decision: Decision) -> list[Order]:
    """Gives a side's orders for the whole turn, ending with `done`."""
    side = Side(decision.seat)
    if view.sharing:
        return [*_share(view, side), Order.of("done")]
    # Each man is named, since a team-mate's men are not the veteran's to clear.
    clearing = [Order.of("do", who=who, what="clear") for who in (*view.placed, *view.plots)]
    if view.setting_up:
        return [*clearing, *set_up(view, side), Order.of("done")]
    outlook = Outlook(view, side)
    ends = {man.id: view.hexes[man.id] for man in outlook.men}
    plots = {}
    for man in outlook.men:
        if man.stunned:
            continue
        taken = {cell for who, cell in ends.items() if who != man.id} | outlook.blocked
        plot = _Soldier(outlook, man, taken).choose()
        plots[man.id] = plot
        if plot.route:
            ends[man.id] = plot.route[-1]
    return [*clearing, *spelling.orders_for(plots), Order.of("done")]


def _share(view: View, side: Side) -> Iterator[Order]:
    """Gives something to each man who has nothing, tools first. `done` shares out the rest."""
    for squad in view.squads_of(side):
        empty_handed = [man for man in squad.men if not man.gun and not man.stowed]
        items = ["tool"] * squad.tools + ["blade"] * squad.blades
        for man, item in zip(empty_handed, items, strict=False):
            yield Order.of("give", who=man.id, item=item)


class _Soldier:
    """One man weighing up his missions. He may not end his turn in a hex that is `taken`."""

    def __init__(self, outlook: Outlook, man: Man, taken: set[Cell]) -> None:
        self.outlook = outlook
        self.view = outlook.view
        self.town = outlook.town
        self.man = man
        self.movement = outlook.movement
        self.points = outlook.view.points_of(man)
        self.taken = taken
        self.here = outlook.view.hexes[man.id]
        self.urgency = outlook.urgency(man)
        self.errand = self._errand()

    def choose(self) -> Plot:
        """Picks the plot that is worth most, and notes in the outlook what it should do to its target."""
        choices = [*self._staying_put(), *self._blows(), *self._moves()]
        plot = max(choices, key=lambda choice: choice.worth).plot
        for enemy in self.outlook.enemies:
            if enemy.man.id == plot.target:
                harm = self._shot(enemy) if plot.mission == "fire" else self.outlook.blow(self.man)
                enemy.unharmed *= 1 - harm
        if plot.mission == "move" and plot.route:
            ends_prone = plot.lies_down or routes.crawls(self.man, plot)
            _, facing = self.outlook.watch(self.man, plot.route[-1], ends_prone)
            return plot.but(face=facing)
        return plot

    def _errand(self) -> dict[Cell, int]:
        """Gives an unarmed man's distances: to a fallen man's gun if one is near, or else to the nearest enemy."""
        if self.man.gun:
            return {}
        distances = self.town.nearby(self.here)
        free = [cell for cell in self._guns_lying() if cell not in self.taken]
        near = [cell for cell in free if distances.get(cell, NO_WAY) <= self.movement.points]
        goal = min(near, key=distances.__getitem__) if near else self.outlook.nearest(self.here).at
        return self.town.costs_to(frozenset([goal]))

    def _guns_lying(self) -> list[Cell]:
        """Lists the hexes where he expects to find a gun.

        He sees only the guns underfoot, but knows who fell with one, and what his friends have picked up.
        """
        view = self.view
        fell_with = []
        picked_up = []
        for squad, muster in zip(view.squads, view.scenario.squads, strict=True):
            for man, issued in zip(squad.men, muster.weapons, strict=True):
                if issued and not man.able:
                    fell_with.append((view.hexes[man.id], issued))
                elif man.gun and not issued:
                    picked_up.append(man.gun.weapon)
        underfoot = [dropped.at for dropped in view.dropped]
        elsewhere = [cell for cell, weapon in fell_with if weapon not in picked_up and cell != self.here]
        return underfoot + elsewhere

    def _worth(self, cell: Cell, prone: bool) -> float:
        """Gives the worth of ending the turn there."""
        outlook = self.outlook
        worth = outlook.progress(self.man, cell, prone, self.urgency)
        if prone:
            worth -= 0.02
        if self.errand:
            worth -= self._errand_cost(cell, prone)
        if not outlook.turns_left:
            return worth
        next_turn = outlook.best_attack(self.man, cell, prone) - _CAUTION * outlook.danger(cell, prone)
        return worth + _NEXT_TURN * next_turn

    def _errand_cost(self, cell: Cell, prone: bool) -> float:
        """Gives what it costs him to be so far from the end of his errand. Being there is a gain."""
        points = self.errand.get(cell, 0)
        if prone:
            points += self.movement.standing_up
        cost = 0.2 * points / self.movement.points
        if self.errand.get(cell) == 0:
            cost -= 0.2
        return cost

    def _post(self, cell: Cell, prone: bool) -> _Post:
        """Weighs up a hex for a man who gets there standing or prone, and says whether he should lie down in it."""
        worth = self._worth(cell, prone)
        if not prone:
            worth_lying = self._worth(cell, True)
            if worth_lying >= worth:
                return _Post(worth_lying, lies_down=True)
        return _Post(worth, lies_down=False)

    def _shot(self, enemy: Enemy) -> float:
        return self.outlook.shot_at(self.man, self.here, self.man.prone, enemy)

    def _staying_put(self) -> Iterator[_Choice]:
        """Gives all that he can do without leaving his hex, doing nothing included."""
        post = self._post(self.here, self.man.prone)
        staying = post.worth - _CAUTION * self.outlook.danger(self.here, self.man.prone)
        for worth, plot in (_Choice(0.0, Plot()), *self._fire(), *self._deeds()):
            yield _Choice(worth + staying, plot.but(lies_down=post.lies_down))

    def _fire(self) -> Iterator[_Choice]:
        man = self.man
        if not man.gun or man.gun.reloading:
            return
        for enemy in self.outlook.enemies:
            if not enemy.seen or not hexes.in_arc(self.here, self.view.facings[man.id], enemy.at):
                continue
            if shot := self._shot(enemy):
                yield _Choice(shot * enemy.unharmed * enemy.stake + 0.02, Plot(mission="fire", target=enemy.man.id))
        worth, facing = self.outlook.watch(man, self.here, man.prone)
        yield _Choice(0.6 * worth + 0.01, Plot(mission="watch", face=facing))

    def _deeds(self) -> Iterator[_Choice]:
        if not self.outlook.turns_left:
            return
        deeds = self._deeds_with_a_gun(self.man.gun) if self.man.gun else self._deeds_unarmed()
        for worth, deed in deeds:
            if allowed(missions.check, self.man, deed):
                yield _Choice(worth, Plot(mission="deed", deed=deed))

    def _deeds_with_a_gun(self, gun: Gun) -> Iterator[tuple[float, Deed]]:
        outlook = self.outlook
        man = self.man
        if gun.reloading:
            # The pistol pays if it gives him an attack in a turn that he would otherwise spend reloading.
            if gun.reloading > 1 and man.spare and self._has_an_attack_with(man.spare):
                yield 0.4, Deed.DRAW_PISTOL
            else:
                yield 0.35, Deed.RELOAD
        elif man.spare and gun.weapon is Weapon.HG:
            time_to_reload = outlook.turns_left > man.spare.reloading + 1
            if time_to_reload and not self._has_an_attack_with(gun):
                yield 0.2, Deed.MAIN_WEAPON
        elif (
            hexes.distance(self.here, outlook.nearest(self.here).at)
            <= _CLOSE * self.movement.points // self.movement.clear
        ):
            if man.id in self.view.in_sight:
                yield 0.03, Deed.FB
            elif outlook.storming:
                yield 0.45, Deed.FB
            else:
                yield 0.15, Deed.FB

    def _has_an_attack_with(self, gun: Gun) -> bool:
        """Says whether he would have an attack worth making next turn, with that gun in hand."""
        armed = self.man.model_copy(update={"gun": gun})
        return self.outlook.best_attack(armed, self.here, self.man.prone) > 0.05

    def _deeds_unarmed(self) -> Iterator[tuple[float, Deed]]:
        if self.view.guns_at(self.man):
            yield 0.5, Deed.PB if self.man.holding else Deed.PICK_UP
        else:
            yield 0.4, Deed.FB_TOOL if Item.TOOL in self.man.stowed else Deed.FB

    def _reach(self, points: int, *, crawling: bool) -> Routes[Cell]:
        """Finds where `points` can take him. He goes round the enemies in sight, since he would stop short of one."""
        town = self.town
        blocked = self.outlook.blocked

        def steps_from(cell: Cell) -> list[tuple[Cell, int]]:
            return [(other, town.cost[other]) for other in town.beside(cell) if other not in blocked]

        return Routes([self.here], steps_from, most=self.movement.range_of(points, crawling=crawling))

    def _walk(self, cell: Cell, reach: Routes[Cell], *, crawling: bool) -> Plot:
        """Plots a move to `cell`. Its waypoints are the goal alone if the direct way is clear, or else every hex."""
        direct = self.town.path(self.here, cell, self.movement.range_of(self.points, crawling=crawling))
        if direct is not None and self.outlook.blocked.isdisjoint(direct):
            return Plot(mission="move", route=tuple(direct), waypoints=tuple(direct[-1:]))
        backwards = []
        while cell != self.here:
            backwards.append(cell)
            cost_before = reach.cost[cell] - self.town.cost[cell]
            cell = next(other for other in self.town.beside(cell) if reach.cost.get(other) == cost_before)
        route = tuple(reversed(backwards))
        return Plot(mission="move", route=route, waypoints=route)

    def _blows(self) -> Iterator[_Choice]:
        """Gives a blow at each enemy in reach, from each free hex beside him."""
        outlook = self.outlook
        man = self.man
        spare = self.points - self.movement.hand_to_hand
        near = [enemy for enemy in outlook.enemies if enemy.seen and hexes.distance(self.here, enemy.at) <= spare + 1]
        if spare < 0 or not near or not outlook.blow(man):
            return
        reach = self._reach(spare, crawling=man.prone)
        for enemy in near:
            gain = outlook.blow(man) * outlook.stays(enemy) * enemy.unharmed * enemy.stake
            for cell in self.town.beside(enemy.at):
                if cell not in reach.cost or cell in self.taken:
                    continue
                walk = self._walk(cell, reach, crawling=man.prone)
                post = self._post(cell, man.prone)
                if walk.route:
                    risk = outlook.danger_on((self.here, *walk.route), man.prone)
                else:
                    risk = outlook.danger(cell, man.prone)
                plot = walk.but(mission="melee", target=enemy.man.id, lies_down=post.lies_down)
                yield _Choice(gain + post.worth - _CAUTION * risk, plot)

    def _moves(self) -> Iterator[_Choice]:
        """Gives his best moves, and if he is prone those that begin by standing up."""
        yield from self._moves_within(self.points, stands=False)
        if self.man.prone and self.points >= self.movement.standing_up:
            yield from self._moves_within(self.points - self.movement.standing_up, stands=True)
            risk = self.outlook.danger(self.here, True)
            yield _Choice(self._worth(self.here, False) - _CAUTION * risk - 0.01, Plot(mission="move", stands=True))

    def _moves_within(self, points: int, *, stands: bool) -> Iterator[_Choice]:
        crawling = self.man.prone and not stands
        reach = self._reach(points, crawling=crawling)
        posts = {}
        for cell in self.town.ranked(self.here, reach.cost):
            if cell == self.here or cell in self.taken:
                continue
            if stands:  # a man cannot be told to lie down in the turn that he stands up
                posts[cell] = _Post(self._worth(cell, False), lies_down=False)
            else:
                posts[cell] = self._post(cell, crawling)
        for cell in nlargest(_ROUTES_TRIED, posts, key=posts.__getitem__):
            post = posts[cell]
            walk = self._walk(cell, reach, crawling=crawling)
            risk = self.outlook.danger_on((self.here, *walk.route), crawling)
            yield _Choice(post.worth - _CAUTION * risk - 0.01, walk.but(stands=stands, lies_down=post.lies_down))
