"""A scenario with a map."""

from typing import Self

from pydantic import ValidationInfo, model_validator

from rules.refusal import Misread
from rules.sidney import forces
from rules.sidney.board.street import Building, Spot, Street, spot_name, street_of
from rules.sidney.forces import Side
from rules.text.english import quoted
from rules.text.names import Name, fold

MOST_ON_A_BOARD = 300


class Scenario(forces.Scenario):
    map: str
    buildings: tuple[Building, ...] = ()
    places: dict[Name, str] = {}
    zones: dict[Side, tuple[str, ...]]
    """Where each side may deploy."""
    deployment: dict[str, str] = {}
    """By unit, the squares where its figures start or arrive. Those left over crowd round them."""

    @property
    def street(self) -> Street:
        return street_of(self.map, self.buildings)

    def spots(self, text: str, what: str) -> list[Spot]:
        """Reads squares that the scenario gives for `what`. A figure must be able to stand on each."""
        words = text.replace(",", " ").split()
        if not words:
            raise ValueError(f"{what} must be squares, such as K7 or K7/2")
        return [self._spot(word, what) for word in words]

    def _spot(self, word: str, what: str) -> Spot:
        street = self.street
        try:
            spot = street.read_spot(word)
        except Misread:
            last = spot_name((street.width - 1, street.height - 1, 1))
            raise ValueError(f"{what}: {quoted(word)} is not on the map, which runs from A1 to {last}") from None
        if spot is None:
            raise ValueError(f"{what} must be squares, such as K7 or K7/2")
        if spot not in street.spots:
            raise ValueError(f"{what}: no figure can stand at {spot_name(spot)}, which is a wall or a missing floor")
        return spot

    def zone(self, side: Side) -> frozenset[Spot]:
        """Gives the spots where a side may deploy."""
        return self.street.within(self.zones.get(side, ()))

    def redeployed(self, before: "Scenario") -> Self:
        """Gives each unit that is new since `before` the squares listed under its name, however that is spelt.

        They are dropped if the name has gone over to the other side, or the unit would start among the enemy.
        """
        known = {(unit.name, unit.kind.side) for unit in before.units}
        newcomers = {fold(unit.name): unit for unit in self.units if (unit.name, unit.kind.side) not in known}
        replaced = set(map(fold, before.roster_names))
        deployment = {}
        for name, squares in self.deployment.items():
            unit = newcomers.get(fold(name))
            if unit is None:
                deployment[name] = squares
            elif fold(name) in replaced or not self._is_enemy_ground(self.spots(squares, name), unit.kind.side):
                deployment[unit.name] = squares
        return self.but(deployment=deployment)

    def _is_enemy_ground(self, spots: list[Spot], side: Side) -> bool:
        return not (self.zone(side.enemy) - self.zone(side)).isdisjoint(spots)

    @model_validator(mode="after")
    def _check_ground(self, info: ValidationInfo) -> Self:
        if info.mode == "json":  # only a stored game is JSON: it was checked before, and every command loads it
            return self
        in_all = sum(unit.figures for unit in self.units)
        if in_all > MOST_ON_A_BOARD:
            raise ValueError(f"a board takes at most {MOST_ON_A_BOARD} figures, and that is {in_all}")
        street = self.street
        for place, square in self.places.items():
            self.spots(square, place)
        starts = []
        for unit_name, squares in self.deployment.items():
            starts += self.spots(squares, unit_name)
        for side in Side:
            figures = sum(unit.figures for unit in self.units if unit.kind.side is side)
            room = len(self.zone(side))
            if room < max(1, figures):
                raise ValueError(f"the zone of the {side} has room for {room} figures, and they have {figures}")
        first = starts[0] if starts else min(self.zone(Side.ANARCHISTS))
        joined = street.distances_to(frozenset([first]))
        if cut_off := [spot for spot in (*street.exits, *starts) if spot not in joined]:
            raise ValueError(f"there is no way to {spot_name(min(cut_off))} from where the figures start")
        return self
