"""The books of a siege, on the tabletop and on the board alike."""

from collections.abc import Iterable, Iterator

from rules.model import Mutable
from rules.protocol import Position
from rules.refusal import NotYourFigure, Refusal
from rules.sidney.firing import Tables, Weapon
from rules.sidney.forces import Class, Muster, Scenario, Side
from rules.sidney.morale import Markers, MoraleTest
from rules.sidney.released import StoredCode
from rules.text.names import letter_index, letters, pick_figures, runs, unit_of

FULL_SMOKE = 5
"""One marker when the fire starts, and one for each of the four moves after."""


class Fate(StoredCode):
    STANDING = "standing"
    DUE = "still_to_arrive"
    CASUALTY = "casualty"
    CAPTURED = "captured"
    ESCAPED = "escaped"
    FLED = "fled"


class Figure(Mutable):
    id: str
    weapon: Weapon
    bomb: bool = False
    fate: Fate = Fate.STANDING
    moved: bool = False
    fired: bool = False
    building: str | None = None
    floor: int = 1

    @property
    def standing(self) -> bool:
        return self.fate is Fate.STANDING

    @property
    def specialist(self) -> bool:
        return self.bomb or self.weapon is Weapon.SNIPER


def ids_of(figures: Iterable[Figure]) -> tuple[str, ...]:
    return tuple(figure.id for figure in figures)


class Unit(Mutable):
    id: str
    name: str
    kind: Class
    figures: list[Figure]
    arrives: int = 1
    markers: Markers = Markers.STEADY
    shot_at_by: list[str] = []
    """The units that fired on it in the enemy's last turn."""

    @classmethod
    def mustered(cls, number: int, muster: Muster) -> "Unit":
        figures = [
            Figure(
                id=f"{number}{letters(index)}",
                weapon=muster.weapon_of(index),
                bomb=index >= muster.figures - muster.bombs,
                fate=Fate.DUE if muster.arrives > 1 else Fate.STANDING,
            )
            for index in range(muster.figures)
        ]
        return cls(id=str(number), name=muster.name, kind=muster.kind, figures=figures, arrives=muster.arrives)

    @property
    def side(self) -> Side:
        return self.kind.side

    @property
    def standing(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.fate is Fate.STANDING]

    @property
    def strength(self) -> int:
        """Escapees do not lower it."""
        return sum(figure.fate in (Fate.STANDING, Fate.ESCAPED) for figure in self.figures)

    @property
    def routing(self) -> bool:
        return self.markers is Markers.ROUTING


class Fire(Mutable):
    building: str
    started: int
    smoke: int = 1

    def turns_left(self, move: int) -> int:
        """For a side about to take its turn in `move`: how many it has to get out, counting that one."""
        return FULL_SMOKE + 1 - self.smoke + (move == self.started)


class Battle(Position):
    """`round` is what the playsheet calls the move."""

    tables: Tables
    move_limit: int
    units: list[Unit]
    penalties_add: bool = False
    rally: bool = False
    side: Side = Side.ANARCHISTS
    fires: list[Fire] = []
    have_fired: list[Side] = []

    @staticmethod
    def fields_from(scenario: Scenario) -> dict[str, object]:
        units = [Unit.mustered(number, muster) for number, muster in enumerate(scenario.units, 1)]
        return {"units": units, **{name: getattr(scenario, name) for name in ("tables", *scenario.switches)}}

    def morale_test(self, unit: Unit, in_cover: bool) -> MoraleTest:
        return MoraleTest(
            left=unit.strength,
            of=len(unit.figures),
            in_cover=in_cover,
            retiring=unit.markers >= Markers.RETIRING,
            penalties_add=self.penalties_add,
        )

    def unit(self, figure_or_unit: str) -> Unit:
        return self.units[int(unit_of(figure_or_unit)) - 1]

    def figure(self, figure_id: str) -> Figure:
        unit = self.unit(figure_id)
        return unit.figures[letter_index(figure_id[len(unit.id) :])]

    def figures(self, ids: Iterable[str]) -> list[Figure]:
        return [self.figure(figure_id) for figure_id in ids]

    def units_of(self, side: str) -> list[Unit]:
        """Those with someone on the table."""
        return [unit for unit in self.units if unit.side == side and unit.standing]

    def standing(self, side: str) -> list[Figure]:
        return [figure for unit in self.units if unit.side == side for figure in unit.standing]

    def count(self, side: Side, *fates: Fate) -> int:
        return sum(f.fate in fates for unit in self.units if unit.side is side for f in unit.figures)

    def fire_in(self, building: str | None) -> Fire | None:
        return next((fire for fire in self.fires if fire.building == building), None)

    def driven_out_in(self, building: str | None) -> int | None:
        """The turns left to get out of a fire, counting this one. None if the game would end first."""
        fire = self.fire_in(building)
        turns = fire.turns_left(self.round) if fire else None
        return turns if turns is not None and self.round + turns - 1 <= self.move_limit else None

    def moves_to_leave(self, figure: Figure) -> int:
        """From upstairs. Each floor down takes a move, and so does the door."""
        return figure.floor

    def by_unit(self, figures: Iterable[Figure]) -> Iterator[tuple[Unit, list[Figure]]]:
        grouped: dict[str, list[Figure]] = {}
        for figure in figures:
            grouped.setdefault(unit_of(figure.id), []).append(figure)
        return ((self.unit(unit), members) for unit, members in grouped.items())

    def called(self, figures: Iterable[Figure]) -> str:
        """`Guards` for all who are left of them, else `Guards 4a-c`."""
        return ", ".join(
            unit.name if len(part) == len(unit.standing) else f"{unit.name} {runs(f.id for f in part)}"
            for unit, part in self.by_unit(figures)
        )

    def pick(self, typed: str) -> tuple[str, ...]:
        units = ((unit.id, unit.name, [figure.id for figure in unit.figures]) for unit in self.units)
        return tuple(pick_figures(typed, units, "unit"))

    def pick_own(self, typed: str, seat: str) -> tuple[str, ...]:
        picked = self.pick(typed)
        self.check_owner(picked, seat)
        return picked

    def check_owner(self, ids: Iterable[str], seat: str) -> None:
        for unit in map(self.unit, ids):
            if unit.side != seat:
                own = ", ".join(f"{unit.id} {unit.name}" for unit in self.units_of(seat))
                hint = f" Yours: {own}." if own else ""
                raise NotYourFigure(f"{unit.name} belongs to the {unit.side.title()}.{hint}")

    def on_table(self, ids: Iterable[str]) -> list[Figure]:
        """Those of `ids` who can be ordered or shot at. Refuses if nobody can."""
        figures = self.figures(ids)
        if present := [figure for figure in figures if figure.standing]:
            return present
        unit = self.unit(figures[0].id)
        who = unit.name if len(figures) == len(unit.figures) else runs(figure.id for figure in figures)
        if figures[0].fate is Fate.DUE:
            raise Refusal(f"{who} will not arrive until move {unit.arrives}.")
        left = runs(figure.id for figure in self.standing(unit.side))
        raise Refusal(f"{who} is no longer on the table. Still there: {left}.")

    def names_with(self, buildings: Iterable[str]) -> dict[str, str]:
        units = {unit.id: f"{unit.name}, {len(unit.standing)} left" for unit in self.units}
        places = {name: "(on fire)" if self.fire_in(name) else "(building)" for name in buildings if name not in units}
        figures = {
            figure.id: f"{unit.name}, {figure.weapon.noun}" + (" and bomb" if figure.bomb else "")
            for unit in self.units
            for figure in unit.figures
        }
        return units | places | figures
