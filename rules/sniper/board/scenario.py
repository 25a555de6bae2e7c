"""A scenario on the board: a town, where everyone starts, and what they fight for."""

from collections.abc import Mapping
from functools import lru_cache
from typing import ClassVar, Literal, Self

from pydantic import Field, ValidationInfo, model_validator

from rules.grids.cells import Cell, name
from rules.refusal import Misread, Refusal
from rules.scenario import is_stored
from rules.sniper import forces
from rules.sniper.board.town import MOST_ON_A_BOARD, Town, town_of
from rules.sniper.forces import Side
from rules.sniper.movement import Movement
from rules.text.names import Name

_MOST_AREAS = 20


class Scenario(forces.Scenario):
    map: str
    objective: str
    """The two corners of the area fought over, such as `O6-T9`."""
    goal: Literal["hold", "clear", "reach"]
    attacker: Side
    """The side that must do something: the other wins if time runs out with nothing to choose between them."""
    needed: int = Field(default=1, ge=1)
    """How many of the attacker's men must be on the objective, to reach or clear it."""
    fog: bool = True
    secret_setup: bool = False
    switches: ClassVar[tuple[str, ...]] = ("fog", "secret_setup", *forces.Scenario.switches)
    places: dict[Name, str] = {}
    deployment: dict[str, str]
    """By squad, where its men start. Those left over crowd round, as does a squad that is not listed."""
    zones: dict[Side, tuple[str, ...]] = {}
    """The areas in which each side may set up in secret."""

    @property
    def lobby_switches(self) -> Mapping[str, str]:
        return {"secret_setup": "Secret set-up"} if self.zones else {}

    @property
    def town(self) -> Town:
        return town_of(self.map, self.tables.movement)

    def cells(self, text: str, what: str) -> tuple[Cell, ...]:
        """Reads a list of open hexes. An error names `what` they were for."""
        try:
            cells = self.town.read_all(text)
        except Misread as error:
            raise ValueError(f"{what}: {error}") from None
        if not cells:
            raise ValueError(f"{what} must be hexes, each a column and a row, such as A1")
        if walled := [cell for cell in cells if cell in self.town.walls]:
            raise ValueError(f"{what}: {name(walled[0])} is a wall")
        return cells

    @property
    def objective_hexes(self) -> frozenset[Cell]:
        return self.town.open_area(self.objective)

    @property
    def middle_of_the_objective(self) -> Cell:
        return _middle_of(self.objective_hexes)

    def zone(self, side: Side) -> frozenset[Cell]:
        """Gives the hexes of a side's zone, bar those with no way to the objective."""
        return _zone(self.map, self.tables.movement, self.objective, self.zones[side])

    def home(self, side: Side) -> Cell:
        """Gives the hex that a side comes from, as far as its enemy knows before the game."""
        if self.secret_setup:
            return _middle_of(self.zone(side))
        return self.starts(next(squad for squad in self.squads if squad.side is side))[0]

    @property
    def room(self) -> int:
        """Gives the most men that the map takes."""
        joined = self.town.costs_to(frozenset([min(self.objective_hexes)]))
        return min(MOST_ON_A_BOARD, len(joined) // 2)

    def check_ready(self) -> None:
        super().check_ready()
        for side in Side if self.secret_setup else ():
            men, room = sum(squad.men for squad in self.squads if squad.side is side), len(self.zone(side))
            if men > room:
                raise Refusal(
                    f"{self.side_name(side)} has {men} men, and its zone has room for {room}. "
                    "Take some off, or switch the secret set-up off."
                )

    def starts(self, squad: forces.Muster) -> tuple[Cell, ...]:
        """Gives the hexes that a squad starts in."""
        return self.cells(self.deployment[self._deploys_with(squad)], squad.name)

    def _deploys_with(self, squad: forces.Muster) -> str:
        """Finds a squad's key in `deployment`.

        An unlisted squad starts with the first listed one of its side, or else at that side's end of the list.
        """
        if squad.name in self.deployment:
            return squad.name
        for other in self.squads:
            if other.side is squad.side and other.name in self.deployment:
                return other.name
        listed = list(self.deployment)
        return listed[0] if squad.side is Side.RED else listed[-1]

    @model_validator(mode="after")
    def _check_ground(self, info: ValidationInfo) -> Self:
        if is_stored(info):
            return self
        if len(self.deployment) < len(Side):
            raise ValueError("deployment needs a squad of each side, the red one first")
        if not self.objective_hexes:
            raise ValueError("the objective is all wall")
        joined = self.town.costs_to(frozenset([min(self.objective_hexes)]))
        for what, text in (*self.places.items(), *self.deployment.items()):
            if cut_off := [cell for cell in self.cells(text, what) if cell not in joined]:
                raise ValueError(f"{what}: there is no way from {name(cut_off[0])} to the objective")
        men = sum(squad.men for squad in self.squads)
        if men > self.room:
            raise ValueError(f"this map takes at most {self.room} men, and that is {men}")
        if self.zones or self.secret_setup:
            self._check_zones()
        return self

    def _check_zones(self) -> None:
        if len(self.zones) < len(Side):
            raise ValueError('a secret set-up needs zones for both sides, such as red = ["A1-C9"]')
        for side in Side:
            if len(self.zones[side]) > _MOST_AREAS:
                raise ValueError(f"the {side} zone has over {_MOST_AREAS} areas")
            if len(self.zone(side)) < 2:
                raise ValueError(f"the {side} zone needs at least two open hexes with a way to the objective")
        if shared := self.zone(Side.RED) & self.zone(Side.BLUE):
            raise ValueError(f"{name(min(shared))} is in both sides' zones")


@lru_cache(maxsize=8)
def _zone(drawing: str, movement: Movement, objective: str, areas: tuple[str, ...]) -> frozenset[Cell]:
    town = town_of(drawing, movement)
    joined = town.costs_to(frozenset([min(town.open_area(objective))]))
    return frozenset(cell for area in areas for cell in town.area(area) if cell in joined)


@lru_cache(maxsize=12)
def _middle_of(area: frozenset[Cell]) -> Cell:
    cells = sorted(area)
    middle_x = sum(x for x, _ in cells) / len(cells)
    middle_y = sum(y for _, y in cells) / len(cells)
    return min(cells, key=lambda cell: abs(cell[0] - middle_x) + abs(cell[1] - middle_y))
