"""The state of a siege, on the tabletop and on the board alike."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self

from rules import figure_names
from rules.figure_names import Named
from rules.model import Mutable
from rules.protocol import Position
from rules.refusal import NotYourFigure, Refusal
from rules.rulings import Ruling, bearing_on
from rules.sidney.firing import Tables, Weapon
from rules.sidney.forces import Class, Muster, Scenario, Side
from rules.sidney.morale import Markers, MoraleTest
from rules.sidney.released import StoredCode
from rules.text.names import letter_index, runs, unit_of, with_name

FULL_SMOKE = 5
"""One marker when the fire starts, and one for each of the four moves after."""


class Fate(StoredCode):
    STANDING = "standing"
    DUE = "still_to_arrive"
    CASUALTY = "casualty"
    CAPTURED = "captured"
    ESCAPED = "escaped"
    FLED = "fled"


_STANDING = Fate.STANDING
"""Looking a member up in its class is slow, and every order asks who is standing."""


class Figure(Mutable):
    id: str
    weapon: Weapon
    bomb: bool = False
    fate: Fate = Fate.STANDING
    moved: bool = False
    fired: bool = False
    building: str | None = None
    floor: int = 1
    name: str | None = None
    kills: int = 0

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        """Copies him shallowly, which is quicker. None of his fields holds anything that can change."""
        return self.__copy__()

    @property
    def standing(self) -> bool:
        return self.fate is _STANDING

    @property
    def label(self) -> str:
        return with_name(self.id, self.name)

    @property
    def specialist(self) -> bool:
        """Whether he is a bomber or a sniper, and so falls after the plain figures of his unit."""
        return self.bomb or self.weapon is Weapon.SNIPER


def ids_of(figures: Iterable[Figure]) -> tuple[str, ...]:
    return tuple([figure.id for figure in figures])


def named_in(figures: Iterable[Figure]) -> tuple[Named, ...]:
    """Gives the names of those who have one, for an event."""
    return tuple([Named(figure=figure.id, name=figure.name) for figure in figures if figure.name])


def spelt(figures: Sequence[Figure], unit: str = "") -> str:
    """Spells figures by their ids, with the names of those who have one."""
    return figure_names.spelt(ids_of(figures), named_in(figures), unit)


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
    def mustered(cls, number: int, muster: Muster, move: int = 1) -> "Unit":
        """Makes the unit that a line of the roster describes, as it is in `move`. Its last figures carry the bombs."""
        first_bomber = muster.figures - muster.bombs
        fate = Fate.DUE if muster.arrives > move else Fate.STANDING
        _, _, listed = muster.listing(number)
        figures = [
            Figure(id=who, name=name, weapon=weapon, bomb=index >= first_bomber, fate=fate)
            for index, ((who, name), weapon) in enumerate(zip(listed, muster.weapons, strict=True))
        ]
        return cls(id=str(number), name=muster.name, kind=muster.kind, figures=figures, arrives=muster.arrives)

    @property
    def listing(self) -> figure_names.Listing:
        return self.id, self.name, [(figure.id, figure.name) for figure in self.figures]

    @property
    def side(self) -> Side:
        return self.kind.side

    @property
    def standing(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.fate is _STANDING]

    @property
    def strength(self) -> int:
        """How many figures count for morale. Escapees do not lower it."""
        return len([figure for figure in self.figures if figure.fate in (Fate.STANDING, Fate.ESCAPED)])

    @property
    def routing(self) -> bool:
        return self.markers is Markers.ROUTING

    @property
    def suppressed(self) -> bool:
        """Whether it shoots at −1, as it does with any marker."""
        return self.markers >= Markers.SUPPRESSED


class Fire(Mutable):
    building: str
    started: int
    smoke: int = 1

    def turns_left(self, move: int) -> int:
        """Counts the turns that a side has to get out, including the one that it is about to take in `move`."""
        turns = FULL_SMOKE + 1 - self.smoke
        if move == self.started:  # no smoke is added as this move ends
            turns += 1
        return turns


class Battle(Position):
    """The units and fires, and whose turn it is. `round` is what the playsheet calls the move."""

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
        """Gives the fields that a battle starts with, in either mode."""
        units = [Unit.mustered(number, muster) for number, muster in enumerate(scenario.units, 1)]
        switches = {name: getattr(scenario, name) for name in scenario.switches}
        return {"units": units, "tables": scenario.tables, **switches}

    def morale_test(self, unit: Unit, in_cover: bool, stated: Ruling | None = None) -> MoraleTest:
        """Gives the test that the unit would take as it now stands."""
        return MoraleTest(
            left=unit.strength,
            of=len(unit.figures),
            in_cover=in_cover,
            retiring=unit.markers >= Markers.RETIRING,
            penalties_add=self.penalties_add,
            rulings=bearing_on(self.markers, "morale", ids_of(unit.standing), stated=stated),
        )

    def rulings_on_shot(
        self, firer: Figure | None, target: Figure | None, stated: Ruling | None = None
    ) -> tuple[Ruling, ...]:
        """Gives the firer's markers, the target's, and any one-off ruling. Either figure may be left out."""
        if not (self.markers or stated):
            return ()
        return bearing_on(self.markers, "fire", [firer.id] if firer else [], target.id if target else None, stated)

    def unit(self, figure_or_unit: str) -> Unit:
        """Finds a unit by its own id, or by that of one of its figures."""
        return self.units[int(unit_of(figure_or_unit)) - 1]

    def figure(self, figure_id: str) -> Figure:
        unit = self.unit(figure_id)
        return unit.figures[letter_index(figure_id[len(unit.id) :])]

    def figures(self, ids: Iterable[str]) -> list[Figure]:
        return [self.figure(figure_id) for figure_id in ids]

    def moves_and_fires(self, figure: Figure) -> bool:
        """Says whether the figure may both move and fire in one turn."""
        return self.unit(figure.id).kind.moves_and_fires

    def units_of(self, side: str) -> list[Unit]:
        """Gives the side's units that have someone on the table."""
        return [
            unit
            for unit in self.units
            if unit.side == side and any(figure.fate is _STANDING for figure in unit.figures)
        ]

    def standing(self, side: str) -> list[Figure]:
        """Gives the side's figures who are on the table."""
        figures = []
        for unit in self.units:
            if unit.side == side:
                figures += unit.standing
        return figures

    def all_standing(self) -> list[Figure]:
        """Gives the figures of both sides who are on the table."""
        figures = []
        for unit in self.units:
            figures += unit.standing
        return figures

    def count(self, side: Side, *fates: Fate) -> int:
        """Counts the side's figures who have one of `fates`."""
        total = 0
        for unit in self.units:
            if unit.side is side:
                total += len([figure for figure in unit.figures if figure.fate in fates])
        return total

    def inside(self, building: str, side: str) -> list[Figure]:
        """Gives the side's standing figures in the building."""
        return [figure for figure in self.standing(side) if figure.building == building]

    def fire_in(self, building: str | None) -> Fire | None:
        return next((fire for fire in self.fires if fire.building == building), None)

    def last_move_in(self, fire: Fire) -> int:
        """Gives the number of the move in which all who are still inside must leave."""
        return self.round + fire.turns_left(self.round) - 1

    def driven_out_in(self, building: str | None) -> int | None:
        """Counts the turns left to get out of a building, including this one.

        Gives None if it is not on fire, or if the game would end first.
        """
        fire = self.fire_in(building)
        if fire is None or self.last_move_in(fire) > self.move_limit:
            return None
        return fire.turns_left(self.round)

    def moves_to_leave(self, figure: Figure) -> int:
        """Counts the moves that a figure needs to get out. Each floor down takes one, and so does the door."""
        return figure.floor

    def by_unit(self, figures: Iterable[Figure]) -> Iterator[tuple[Unit, list[Figure]]]:
        """Groups figures by their units, in the order that they come."""
        grouped: dict[str, list[Figure]] = {}
        for figure in figures:
            grouped.setdefault(unit_of(figure.id), []).append(figure)
        return ((self.unit(unit), members) for unit, members in grouped.items())

    def called(self, figures: Iterable[Figure]) -> str:
        """Names some figures: `Guards` for all who are left of that unit, and otherwise `Guards 4a-c` or `Tom (4a)`."""
        names = []
        for unit, part in self.by_unit(figures):
            is_one_by_name = len(part) == 1 and part[0].name
            if len(part) == len(unit.standing) and not is_one_by_name:
                names.append(unit.name)
            else:
                names.append(spelt(part, unit.name))
        return ", ".join(names)

    def pick(self, typed: str) -> tuple[str, ...]:
        """Reads `3`, `Guards`, `2a-d` or `Fritz` as the ids of figures, whatever has become of them."""
        return figure_names.pick(typed, (unit.listing for unit in self.units))

    def pick_own(self, typed: str, seat: str) -> tuple[str, ...]:
        """Reads ids as `pick` does, and refuses any that are not the seat's."""
        picked = self.pick(typed)
        self.check_owner(picked, seat)
        return picked

    def check_owner(self, ids: Iterable[str], seat: str) -> None:
        """Refuses if any of the figures is the other side's."""
        for unit in map(self.unit, ids):
            if unit.side != seat:
                yours = ", ".join(f"{own.id} {own.name}" for own in self.units_of(seat))
                hint = f" Yours: {yours}." if yours else ""
                raise NotYourFigure(f"Only the {unit.side.title()} give orders to {unit.name}.{hint}")

    def on_table(self, ids: Iterable[str]) -> list[Figure]:
        """Gives those of `ids` who can be ordered or shot at. Refuses if nobody can."""
        figures = self.figures(ids)
        if present := [figure for figure in figures if figure.standing]:
            return present
        unit = self.unit(figures[0].id)
        who = unit.name if len(figures) == len(unit.figures) else spelt(figures)
        if figures[0].fate is Fate.DUE:
            raise Refusal(f"{who} will not arrive until move {unit.arrives}.")
        left = runs(ids_of(self.standing(unit.side)))
        raise Refusal(f"No longer on the table: {who}. Still there: {left or 'nobody'}.")

    def here_or_due(self, ids: Sequence[str]) -> list[Figure]:
        """Gives those of `ids` who are on the table or still to arrive. Refuses as `on_table` does if none is."""
        return [each for each in self.figures(ids) if each.fate in (Fate.STANDING, Fate.DUE)] or self.on_table(ids)

    def names_with(self, buildings: Iterable[str]) -> dict[str, str]:
        """Gives a label for each unit, each of `buildings`, and each figure."""
        labels = {unit.id: f"{unit.name}, {len(unit.standing)} left" for unit in self.units}
        for building in buildings:
            labels.setdefault(building, "(on fire)" if self.fire_in(building) else "(building)")
        for unit in self.units:
            for figure in unit.figures:
                arms = f"{figure.weapon.noun} and bomb" if figure.bomb else figure.weapon.noun
                labels[figure.id] = f"{figure.name or unit.name}, {arms}"
        return labels
