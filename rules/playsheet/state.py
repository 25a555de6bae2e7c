"""The books of a playsheet's game."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

from rules import figure_names
from rules.model import Mutable
from rules.playsheet.sheet import Sheet, sheet_of
from rules.playsheet.written import Muster, Side
from rules.protocol import Position
from rules.refusal import NotYourFigure, Refusal
from rules.text.english import counted
from rules.text.names import by_name, letter_index, letters, runs, unit_of


class Figure(Mutable):
    id: str
    troop: str
    name: str | None = None
    standing: bool = True
    cover: str | None = None
    """As last stated."""
    counters: dict[str, int] = {}
    """Those that have changed since the start."""
    done: tuple[str, ...] = ()
    """This turn's move, and the keys of its tests."""
    kills: int = 0

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        """Copies him quickly, since only his counters can change in place."""
        copy = self.__copy__()
        copy.counters = dict(self.counters)
        return copy


class Unit(Mutable):
    id: str
    name: str
    side: Side
    figures: list[Figure]
    weapon: str = ""
    counters: dict[str, int] = {}

    @classmethod
    def mustered(cls, number: int, muster: Muster, sheet: Sheet) -> Self:
        troops = sheet.figures_in(muster.figures)
        if len(muster.names) > len(troops):
            raise Refusal(f"That is {len(muster.names)} names for {counted(len(troops), 'figure')}.")
        names = [*muster.names, *[None] * (len(troops) - len(muster.names))]
        figures = [
            Figure(id=f"{number}{letters(index)}", troop=troop.name, name=name)
            for index, (troop, name) in enumerate(zip(troops, names, strict=True))
        ]
        weapon = sheet.weapon_called(muster.weapon).name if muster.weapon else ""
        return cls(id=str(number), name=muster.name, side=Side(muster.side), figures=figures, weapon=weapon)

    @property
    def standing(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.standing]

    @property
    def listing(self) -> figure_names.Listing:
        return self.id, self.name, [(figure.id, figure.name) for figure in self.figures]

    def called(self, figures: Sequence[Figure]) -> str:
        """Gives its name for all who are left of it, and otherwise `Guards 4a-c` or `Tom (4a)`."""
        return self.name if len(figures) > 1 and len(figures) == len(self.standing) else self.some(figures)

    def some(self, figures: Sequence[Figure]) -> str:
        return by_name(ids_of(figures), {figure.id: figure.name for figure in figures if figure.name}, self.name)


def ids_of(figures: Iterable[Figure]) -> tuple[str, ...]:
    return tuple([figure.id for figure in figures])


class Books(Position):
    rules_text: str
    turns: int
    units: list[Unit]
    side: Side = Side.FIRST
    phase: int = 0
    """It moves on only in a playsheet that is played phase by phase."""

    @property
    def sheet(self) -> Sheet:
        return sheet_of(self.rules_text)

    def side_name(self, side: str) -> str:
        return self.sheet.rules.sides[list(Side).index(Side(side))]

    def unit(self, figure_or_unit: str) -> Unit:
        return self.units[int(unit_of(figure_or_unit)) - 1]

    def figure(self, figure_id: str) -> Figure:
        unit = self.unit(figure_id)
        return unit.figures[letter_index(figure_id.removeprefix(unit.id))]

    def units_of(self, side: str) -> list[Unit]:
        """Gives the side's units that have someone left."""
        return [unit for unit in self.units if unit.side == side and any(each.standing for each in unit.figures)]

    def figures_of(self, side: str) -> list[Figure]:
        """Gives a side's figures, the fallen too."""
        return [figure for unit in self.units if unit.side == side for figure in unit.figures]

    def left(self, side: str) -> int:
        return sum(figure.standing for figure in self.figures_of(side))

    def count(self, holder: Figure | Unit, counter: str) -> int:
        return holder.counters.get(counter, self.sheet.rules.counters[counter].start)

    def pick(self, typed: str) -> tuple[str, ...]:
        return figure_names.pick(typed, (unit.listing for unit in self.units))

    def by_unit(self, figures: Iterable[Figure]) -> list[tuple[Unit, list[Figure]]]:
        grouped: dict[str, list[Figure]] = {}
        for figure in figures:
            grouped.setdefault(unit_of(figure.id), []).append(figure)
        return [(self.unit(unit), own) for unit, own in grouped.items()]

    def called(self, figures: Iterable[Figure]) -> str:
        return ", ".join(unit.called(own) for unit, own in self.by_unit(figures))

    def on_table(self, ids: Sequence[str]) -> list[Figure]:
        """Gives those of `ids` who are left. Refuses if nobody is."""
        if standing := [figure for figure in map(self.figure, ids) if figure.standing]:
            return standing
        side = self.unit(ids[0]).side
        left = runs(ids_of(figure for figure in self.figures_of(side) if figure.standing))
        raise Refusal(f"No longer on the table: {runs(ids)}. Still there: {left or 'nobody'}.")

    def check_owner(self, ids: Iterable[str], seat: str) -> None:
        for unit in map(self.unit, ids):
            if unit.side != seat:
                raise NotYourFigure(f"Only {self.side_name(unit.side)} can give orders to {unit.name}.")


class State(Books):
    pass


class View(Books):
    """Everything, since nothing on a playsheet is secret."""
