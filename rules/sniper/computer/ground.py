"""What never changes in a game, and so is remembered: lines of sight and odds."""

from functools import lru_cache
from typing import NamedTuple

from rules.grids import hexes
from rules.grids.cells import Cell
from rules.refusal import Refusal
from rules.rulings import Ruling
from rules.sniper import melee
from rules.sniper.board.town import DOOR, RUBBLE, WINDOW, Town
from rules.sniper.columns import Column
from rules.sniper.defences import Defence
from rules.sniper.firing import Shot, to_hit
from rules.sniper.harm import Harm
from rules.sniper.melee import Blow
from rules.sniper.tables import Tables, Weapon

_WORTH = {Harm.NONE: 0.0, Harm.STUNNED: 0.2, Harm.WOUNDED: 0.5, Harm.INCAPACITATED: 1.0, Harm.KILLED: 1.0}


class Line(NamedTuple):
    """A line of sight."""

    range: int
    near: Defence
    far: Defence
    """The cover that the ground gives at each end."""


class Ground:
    """The lines of sight in a town, with the cover at each end."""

    def __init__(self, town: Town) -> None:
        self.town = town
        self.sills = _hexes_beside(town, WINDOW)
        doorsteps = _hexes_beside(town, DOOR)
        self.sheltered = self.sills | doorsteps | {*town.marked(WINDOW), *town.marked(DOOR)}
        self._between = lru_cache(maxsize=2**15)(self._line_between)

    def _cover(self, target: Cell, firer: Cell) -> Defence:
        if target in self.sheltered and self.town.behind_an_opening(target, firer):
            return Defence.OPENING
        return Defence.RUBBLE if self.town.at[target] == RUBBLE else Defence.OPEN

    def _line_between(self, a: Cell, b: Cell) -> Line:
        return Line(hexes.distance(a, b), self._cover(a, b), self._cover(b, a))

    def line(self, a: Cell, a_prone: bool, b: Cell, b_prone: bool) -> Line | None:
        """Gives the line between men in two hexes, or None if they cannot see each other."""
        if a == b or not self.town.sees(a, a_prone, b, b_prone):
            return None
        return self._between(a, b)


def _hexes_beside(town: Town, mark: str) -> set[Cell]:
    beside = set()
    for cell in town.marked(mark):
        beside.update(town.beside(cell))
    return beside


class Odds:
    """The harm to expect, where a man put down counts 1."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.shot = lru_cache(maxsize=2**14)(self._shot)
        self.blow = lru_cache(maxsize=256)(self._blow)

    def _shot(
        self,
        weapon: Weapon,
        prone: bool,
        wounded: bool,
        reach: int,
        cover: Defence,
        posture: Defence,
        rulings: tuple[Ruling, ...],
    ) -> float:
        defence = self.tables.best_defence((cover, posture))
        try:
            check = to_hit(
                Shot(weapon=weapon, range=reach, defence=defence, prone=prone, wounded=wounded), self.tables, rulings
            )
        except Refusal:
            return 0.0
        if isinstance(check, Column):
            return sum(_WORTH[harm] * float(chance) for harm, chance in check.harms().items())
        return float(check.chance) * sum(_WORTH[harm] for harm in self.tables.fire.effects) / 6

    def _blow(self, blow: Blow, rulings: tuple[Ruling, ...]) -> float:
        return sum(
            _WORTH[Harm(harm)] * float(chance) for harm, chance in melee.odds(blow, self.tables, rulings).items()
        )


@lru_cache(maxsize=2)
def ground_of(town: Town) -> Ground:
    """Gives the one `Ground` that every game in a town shares."""
    return Ground(town)


def odds_of(tables: Tables) -> Odds:
    """Gives the one `Odds` that every game with these tables shares."""
    return _odds_of(tables.model_dump_json(by_alias=True))


@lru_cache(maxsize=4)
def _odds_of(tables: str) -> Odds:
    """Caches by the tables' JSON, since they hold dicts and cannot be hashed."""
    return Odds(Tables.model_validate_json(tables))
