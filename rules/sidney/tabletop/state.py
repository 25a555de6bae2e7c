"""What the tabletop keeps beyond the battle itself: stated cover, and the questions that only a table can answer."""

from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from rules.model import Mutable
from rules.refusal import Misread
from rules.sidney.burning import FREE_SHOTS
from rules.sidney.firing import Cover, Shot
from rules.sidney.forces import Side
from rules.sidney.released import upgrade_cover, upgrade_question
from rules.sidney.state import Battle, Figure, Unit
from rules.text.english import listed, quoted
from rules.text.likeness import fitting, unpunctuated


class FreeShots(Mutable):
    """A bomb is lit, and the enemy may shoot the thrower first."""

    kind: Literal["free_shots"] = "free_shots"
    thrower: str
    target: str | None
    building: str | None
    shot: Shot
    taken_by: list[str] = []

    @property
    def shots_left(self) -> int:
        return FREE_SHOTS - len(self.taken_by)


class WhereHeFell(Mutable):
    """A bomber is shot, and his side must say whether he fell at a building."""

    kind: Literal["where_he_fell"] = "where_he_fell"
    thrower: str
    aimed_at: str | None


class WhoIsInside(Mutable):
    """A building has caught fire, and each side must say who is in it."""

    kind: Literal["who_is_inside"] = "who_is_inside"
    building: str
    sides: list[Side]
    """Those still to answer."""


class Tabletop(Battle):
    upgrades = (upgrade_question, upgrade_cover)

    cover: dict[str, Cover] = {}
    """Each figure's, as last stated."""
    question: FreeShots | WhereHeFell | WhoIsInside | None = Field(default=None, discriminator="kind")
    questions_asked: int = 0
    routers_to_ask: list[str] = []

    def cover_of(self, figure: Figure) -> Cover:
        return self.cover.get(figure.id, Cover.NONE)

    def common_cover(self, figures: Iterable[Figure]) -> Cover | None:
        """Gives the cover that all the figures have, or None if they differ."""
        covers = set(map(self.cover_of, figures))
        return covers.pop() if len(covers) == 1 else None

    def in_cover(self, unit: Unit) -> bool:
        """Says whether at least half of the unit's survivors have cover that counts for morale."""
        steadied = [figure for figure in unit.standing if self.cover_of(figure).steadies]
        return 2 * len(steadied) >= len(unit.standing)

    def shelter(self, figure: Figure, stated: Cover | None) -> Cover:
        """Gives a figure's cover against a shot: as stated now or before, with smoke if his building is on fire."""
        cover = stated or self.cover_of(figure)
        return cover.in_smoke() if self.fire_in(figure.building) else cover

    def note_cover(self, figures: list[Figure], stated: Cover | None) -> None:
        """Remembers the cover that a player stated, if any, for these figures."""
        if stated:
            for figure in figures:
                self.cover[figure.id] = stated

    def ask(self, question: FreeShots | WhereHeFell | WhoIsInside) -> None:
        self.question = question
        self.questions_asked += 1

    @property
    def buildings(self) -> list[str]:
        """The buildings that are known of: those on fire, and those with someone inside."""
        burning = [fire.building for fire in self.fires]
        occupied = [figure.building for figure in self.all_standing() if figure.building]
        return list(dict.fromkeys(burning + occupied))

    def known_building(self, typed: str) -> str:
        """Reads the name of a building, and refuses a new one."""
        in_full = [name for name in self.buildings if unpunctuated(name) == unpunctuated(typed)]
        if fits := fitting(typed, in_full):
            return fits[0]
        known = f"Try {listed(self.buildings, 'or')}. " if self.buildings else ""
        raise Misread(
            f"I know of no building called {quoted(typed)}. {known}For a new one, first set a figure's building to it."
        )


class State(Tabletop):
    pass


class StateWithCoverByUnit(State):
    """The state under version 1 of the rules, in which cover stated for one figure held for his whole unit."""

    def note_cover(self, figures: list[Figure], stated: Cover | None) -> None:
        for unit, _ in self.by_unit(figures):
            super().note_cover(unit.figures, stated)


class View(Tabletop):
    """Everything, since nothing in Sidney Street is secret."""
