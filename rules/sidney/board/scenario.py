"""A scenario with a map."""

from typing import Self

from pydantic import model_validator

from rules.refusal import Misread
from rules.sidney import forces
from rules.sidney.board.street import Building, Spot, Street, spot_name, street_of
from rules.sidney.forces import Side
from rules.text.names import Name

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
        try:
            spots = [self.street.read_spot(word) for word in text.replace(",", " ").split()]
        except Misread:
            last = spot_name((self.street.width - 1, self.street.height - 1, 1))
            raise ValueError(f"{what} has a square off the map, which runs from A1 to {last}") from None
        for spot in spots or [None]:
            if spot is None:
                raise ValueError(f"{what} must be squares, such as K7 or K7/2")
            if spot not in self.street.spots:
                raise ValueError(
                    f"{what}: no figure can stand at {spot_name(spot)}, which is a wall or a missing floor"
                )
        return [spot for spot in spots if spot]

    def zone(self, side: Side) -> frozenset[Spot]:
        return self.street.within(self.zones.get(side, ()))

    @model_validator(mode="after")
    def _check_ground(self) -> Self:
        if (in_all := sum(unit.figures for unit in self.units)) > MOST_ON_A_BOARD:
            raise ValueError(f"a board takes at most {MOST_ON_A_BOARD} figures, and that is {in_all}")
        street = self.street
        for place, square in self.places.items():
            self.spots(square, place)
        starts = [spot for unit, squares in self.deployment.items() for spot in self.spots(squares, unit)]
        for side in Side:
            figures = sum(unit.figures for unit in self.units if unit.kind.side is side)
            if len(zone := self.zone(side)) < max(1, figures):
                raise ValueError(f"the zone of the {side} has room for {len(zone)} figures, and they have {figures}")
        joined = street.distances_to(frozenset(starts[:1] or [min(self.zone(Side.ANARCHISTS))]))
        if cut_off := sorted(spot for spot in (*street.exits, *starts) if spot not in joined):
            raise ValueError(f"there is no way to {spot_name(cut_off[0])} from where the figures start")
        return self
