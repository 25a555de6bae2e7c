"""A scenario on the board: a town, where everyone starts, and what they fight for."""

from functools import lru_cache
from typing import ClassVar, Literal, Self

from pydantic import Field, ValidationInfo, model_validator

from rules.grids.cells import Cell, name
from rules.refusal import Misread
from rules.scenario import is_stored
from rules.sniper import forces
from rules.sniper.board.town import MOST_ON_A_BOARD, Town, town_of
from rules.sniper.forces import Side
from rules.text.names import Name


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
    switches: ClassVar[tuple[str, ...]] = ("fog", *forces.Scenario.switches)
    places: dict[Name, str] = {}
    deployment: dict[str, str]
    """By squad, where its men start. Those left over crowd round, as does a squad that is not listed."""

    @property
    def town(self) -> Town:
        return town_of(self.map)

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
        room = min(MOST_ON_A_BOARD, len(joined) // 2)
        if men > room:
            raise ValueError(f"this map takes at most {room} men, and that is {men}")
        return self


@lru_cache(maxsize=4)
def _middle_of(area: frozenset[Cell]) -> Cell:
    cells = sorted(area)
    middle_x = sum(x for x, _ in cells) / len(cells)
    middle_y = sum(y for _, y in cells) / len(cells)
    return min(cells, key=lambda cell: abs(cell[0] - middle_x) + abs(cell[1] - middle_y))
