"""The board as Umpire knows it, and as one side does."""

from typing import Any, Literal

from rules.grids import hexes
from rules.grids.cells import Cell
from rules.grids.traces import Traces, from_bare_shots
from rules.model import Frozen, Mutable
from rules.rulings import Ruling
from rules.sniper.board.scenario import Scenario
from rules.sniper.board.town import RUBBLE, Town
from rules.sniper.defences import Defence
from rules.sniper.events import HaltCause
from rules.sniper.firing import Shot
from rules.sniper.forces import Muster, Side
from rules.sniper.men import Gun, Item, Man
from rules.sniper.missions import Deed
from rules.sniper.state import Skirmish
from rules.sniper.tables import Weapon


class Plot(Frozen):
    """One man's order for the turn."""

    mission: Literal["move", "fire", "melee", "watch", "deed"] | None = None
    route: tuple[Cell, ...] = ()
    waypoints: tuple[Cell, ...] = ()
    """Those not yet reached."""
    face: str | None = None
    target: str | None = None
    limit: int | None = None
    deed: Deed | None = None
    weapon: Weapon | None = None
    drops: bool = False
    stands: bool = False
    lies_down: bool = False
    """He lies down once he has fired or moved."""
    ruling: Ruling | None = None
    """On his shot or blow."""


NO_ORDER = Plot()


class Sighting(Frozen):
    """An enemy as he looked when last seen."""

    at: Cell
    facing: str
    prone: bool
    weapon: Weapon | None
    bayonet: bool
    holding: Item | None
    turn: int


class Placing(Frozen):
    """Where a man has been set down."""

    at: Cell
    facing: str


class Dropped(Mutable):
    at: Cell
    gun: Gun


class Board(Skirmish):
    scenario: Scenario
    hexes: dict[str, Cell] = {}
    facings: dict[str, str] = {}
    plots: dict[str, Plot] = {}
    limits: dict[str, int] = {}
    """The range beyond which a watching man holds his fire."""
    halted: dict[str, HaltCause] = {}
    """The men whose long moves were cut short last turn."""
    dropped: list[Dropped] = []
    traces: Traces = Traces()
    """Last turn's. Both sides know of every shot, but each only of its own men's ways."""
    setting_up: bool = False
    """Whether the sides have yet to hand in their secret set-ups. Until then nobody sees anybody."""
    scattered: dict[str, Cell] = {}
    """Where the dice put each man, during the set-up."""
    placed: dict[str, Placing] = {}
    """The men whom their side has set down, during the set-up."""
    free_deeds_linger: bool = True
    """Whether a plotted drop or lying down outlasts a man's next mission, as in a game begun under version 1.

    Such a game keeps that to its end, since a journal does not say under which version each line of a plot was given.
    """

    @property
    def town(self) -> Town:
        return self.scenario.town

    def muster(self, man_or_squad: str) -> Muster:
        """Gives a squad as the roster lists it, which both sides know."""
        return self.scenario.squads[int(self.squad(man_or_squad).id) - 1]

    def likely_start(self, who: str) -> Cell:
        """Gives the hex that the scenario suggests for a man, or his side's home if he cannot have started there."""
        squad = self.squad(who)
        starts = self.scenario.starts(self.muster(who))
        start = starts[squad.man_ids.index(who) % len(starts)]
        if self.scenario.secret_setup and start not in self.scenario.zone(squad.side):
            return self.scenario.home(squad.side)
        return start

    def sees(self, a: Man, b: Man) -> bool:
        """Says whether two men can see each other."""
        return self.town.sees(self.hexes[a.id], a.prone, self.hexes[b.id], b.prone)

    def shot(self, firer: Man, target: Man, weapon: Weapon, *, moving: bool = False) -> Shot:
        """Gives the shot from one man to another, with the target's best defence."""
        here = self.hexes[firer.id]
        there = self.hexes[target.id]
        defences = [Defence.OPEN]
        if moving:
            defences.append(Defence.MOVING)
        if target.prone:
            defences.append(Defence.PRONE)
        if self.town.at[there] == RUBBLE:
            defences.append(Defence.RUBBLE)
        if self.town.behind_an_opening(there, here):
            defences.append(Defence.OPENING)
        return Shot(
            weapon=weapon,
            range=hexes.distance(here, there),
            defence=self.tables.best_defence(defences),
            prone=firer.prone,
            wounded=firer.wounded,
        )

    def guns_at(self, man: Man, weapon: Weapon | None = None) -> list[Dropped]:
        """Lists the dropped guns in a man's hex: all of them, or those of one kind."""
        here = self.hexes[man.id]
        return [dropped for dropped in self.dropped if dropped.at == here and weapon in (None, dropped.gun.weapon)]


def _upgrade_traces(state: dict[str, Any]) -> dict[str, Any]:
    """Turns format 1 into format 2."""
    kept = {field: value for field, value in state.items() if field != "shots"}
    return {**kept, "traces": {"shots": from_bare_shots(state.get("shots", []), seat="")}}


class State(Board):
    upgrades = (_upgrade_traces,)

    sightings: dict[str, Sighting] = {}
    """Of each man, by his enemies."""
    in_sight: list[str] = []
    """The able men whom an enemy can see now."""
    shifted: dict[str, Placing] = {}
    """The referee's hidden moves this turn, which an undo must keep."""


class View(Board):
    """Enemies stand where they were last seen, and have only what could be seen of them.

    One who has never been seen is not in `hexes`.
    """

    side: Side | None
    all_seeing: bool
    in_sight: list[str]
    last_seen: dict[str, int]
    """The turn, for enemies now out of sight."""

    def visible_enemies(self, side: str) -> list[Man]:
        """Lists the able enemies that a side can see now."""
        in_sight = set(self.in_sight)
        return [man for man in self.able(Side(side).enemy) if man.id in in_sight]

    def located_enemies(self, side: str) -> list[Man]:
        """Lists the able enemies in sight, or with none those who have been seen before."""
        return self.visible_enemies(side) or [man for man in self.able(Side(side).enemy) if man.id in self.hexes]
