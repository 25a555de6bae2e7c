"""What the tabletop keeps beyond the books: stated cover, and the questions that only a table can answer."""

from typing import Literal

from pydantic import Field

from rules.model import Mutable
from rules.refusal import Misread
from rules.sidney.firing import Cover, Shot
from rules.sidney.forces import Side
from rules.sidney.released import upgrade_question
from rules.sidney.state import Battle, Figure, Unit
from rules.text.english import listed, quoted
from rules.text.names import fold, read_name


class FreeShots(Mutable):
    """A bomb is lit, and the enemy may shoot the thrower first."""

    kind: Literal["free_shots"] = "free_shots"
    thrower: str
    target: str | None
    building: str | None
    shot: Shot
    taken_by: list[str] = []


class WhereHeFell(Mutable):
    kind: Literal["where_he_fell"] = "where_he_fell"
    thrower: str
    aimed_at: str | None


class WhoIsInside(Mutable):
    kind: Literal["who_is_inside"] = "who_is_inside"
    building: str
    sides: list[Side]
    """Those still to answer."""


class Tabletop(Battle):
    upgrades = (upgrade_question,)

    cover: dict[str, Cover] = {}
    """Each unit's, as last stated."""
    question: FreeShots | WhereHeFell | WhoIsInside | None = Field(default=None, discriminator="kind")
    questions_asked: int = 0
    routers_to_ask: list[str] = []

    def cover_of(self, unit: Unit) -> Cover:
        return self.cover.get(unit.id, Cover.NONE)

    def in_cover(self, unit: Unit) -> bool:
        return self.cover_of(unit).steadies

    def shelter(self, figure: Figure, stated: Cover | None) -> Cover:
        cover = stated or self.cover_of(self.unit(figure.id))
        return cover.in_smoke() if self.fire_in(figure.building) else cover

    def state_cover(self, figures: list[Figure], cover: Cover | None) -> None:
        if cover:
            self.cover.update({unit.id: cover for unit, _ in self.by_unit(figures)})

    def ask(self, question: FreeShots | WhereHeFell | WhoIsInside) -> None:
        self.question = question
        self.questions_asked += 1

    @property
    def buildings(self) -> list[str]:
        occupied = (figure.building for unit in self.units for figure in unit.standing if figure.building)
        return list(dict.fromkeys([*(fire.building for fire in self.fires), *occupied]))

    def building_called(self, name: str) -> str:
        """Never by prefix, since a new name is a new building: number 10 is not number 100."""
        return next((known for known in self.buildings if fold(known) == fold(name)), read_name(name))

    def known_building(self, name: str) -> str:
        if (building := self.building_called(name)) in self.buildings:
            return building
        known = f"Try {listed(self.buildings, 'or')}. " if self.buildings else ""
        raise Misread(
            f"I know of no building called {quoted(name)}. {known}For a new one, first set a figure's building to it."
        )


class State(Tabletop):
    pass


class View(Tabletop):
    """Everything, since nothing in Sidney Street is secret."""
