"""A playsheet as its file has it. `sheet.py` gives its words their meaning, and `checking.py` finds its faults."""

from enum import StrEnum
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from rules import figure_names, scenario
from rules.model import Frozen
from rules.refusal import Refusal
from rules.scenario import Seat
from rules.text.names import Name, RosterName, check_distinct, fold, tidy
from rules.text.spans import Command

MOST_UNITS = 24
MOST_FIGURES = 60
"""In a unit."""
MOST_KINDS = 40
"""Of troops, of weapons, of tests, of counters, and of a test's modifiers, results or rows."""
MOST_COUNT = 99

Words = Annotated[str, Field(max_length=400), AfterValidator(tidy)]
Amounts = Annotated[dict[Words, Annotated[int, Field(ge=-99, le=99)]], Field(max_length=MOST_KINDS)]
Profiles = Annotated[dict[Name, dict[Name, Any]], Field(max_length=MOST_KINDS)]


class Side(StrEnum):
    FIRST = "first"
    SECOND = "second"

    @property
    def enemy(self) -> "Side":
        return Side.SECOND if self is Side.FIRST else Side.FIRST


class Counter(Frozen):
    about: Words = ""
    of: Literal["figure", "unit"] = "figure"
    start: int = Field(default=0, ge=0, le=MOST_COUNT)
    limit: Any = None
    at_limit: Words = ""
    states: tuple[Name, ...] = Field(default=(), max_length=12)
    each_turn: int = Field(default=0, ge=-MOST_COUNT, le=MOST_COUNT)


class Test(Frozen):
    about: Words = ""
    by: Literal["figure", "unit"] | None = None
    weapon: Literal["ranged", "close"] | None = None
    only_if: Words = ""
    once: bool | None = None
    after: Literal["each casualty", "any casualty"] | None = None

    roll: Any = "d6"
    dice: Any = 1
    needs: Any = None
    opposed: Literal["rolls", "factors"] | None = None
    ties: Literal["win", "lose", "roll again"] | None = None
    natural: dict[Words, Words] = Field(default={}, max_length=MOST_KINDS)

    modifiers: Amounts = {}
    modifiers_to_need: Amounts = {}
    modifiers_to_dice: Amounts = {}
    cap: int | None = Field(default=None, ge=1, le=99)

    table: dict[Words, Any] = Field(default={}, max_length=MOST_KINDS)
    columns: tuple[Words, ...] = Field(default=(), max_length=20)
    columns_by: Words = ""
    best: Literal["high", "low"] = "high"

    results: dict[Words, Words] = Field(default={}, max_length=MOST_KINDS)
    always: Words = ""


class Win(Frozen):
    about: Words = ""
    breaks_at: int = Field(default=100, ge=1, le=100)
    """The percentage of its figures whose loss beats a side."""
    at_the_end: Words = "fewer losses"


class Muster(Frozen):
    """A unit as the roster lists it."""

    name: RosterName
    side: Words
    """A seat's id, once the playsheet has been read. Its file gives the side's name."""
    figures: Words
    """Such as `1 Chief, 5 Warrior`. The last listed fall first."""
    weapon: Words = ""
    """One that they all carry, ahead of their own."""
    names: tuple[RosterName | None, ...] = Field(default=(), max_length=MOST_FIGURES)

    @field_validator("names", mode="before")
    @classmethod
    def _read_names(cls, written: object) -> object:
        return figure_names.as_listed(written) if isinstance(written, str | list) else written


class Rules(Frozen):
    """All of a playsheet that stays the same whoever takes the field."""

    sides: tuple[Name, Name]
    phases: tuple[Name, ...] = Field(default=(), max_length=12)
    by_phase: bool = False
    may_move: Words = ""
    cover: tuple[Name, ...] = Field(default=("open", "cover"), min_length=1, max_length=12)
    bands: tuple[Name, ...] = Field(default=(), max_length=12)
    counters: dict[Name, Counter] = Field(default={}, max_length=MOST_KINDS)
    weapons: Profiles = {}
    troops: Profiles = Field(min_length=1)
    tests: dict[Name, Test] = Field(min_length=1, max_length=MOST_KINDS)
    win: Win = Win()
    notes: tuple[Words, ...] = Field(default=(), max_length=MOST_KINDS)


class Playsheet(scenario.Scenario, Rules):
    turns: int = Field(default=10, ge=1, le=99)
    units: tuple[Muster, ...] = Field(default=(), max_length=MOST_UNITS)
    switches: ClassVar[tuple[str, ...]] = ("turns",)

    @model_validator(mode="after")
    def _settle_units(self) -> Self:
        check_distinct(self.sides, "side")
        check_distinct(
            [*self.roster_names, *(name for unit in self.units for name in unit.names if name)], "unit or figure"
        )
        seats = {fold(name): seat.id for seat in self.seats for name in (seat.name, seat.id)}
        # It is frozen, but is only now being made.
        vars(self)["units"] = tuple(unit.but(side=seats.get(fold(unit.side), unit.side)) for unit in self.units)
        return self

    @property
    def rules_text(self) -> str:
        """Gives its rules as JSON. A state keeps that text, so that it is read once and not at every order."""
        return self.model_dump_json(include=set(Rules.model_fields), exclude_defaults=True)

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(Seat(id=side.value, name=name) for side, name in zip(Side, self.sides, strict=True))

    @property
    def roster_names(self) -> tuple[str, ...]:
        return tuple(unit.name for unit in self.units)

    def check_ready(self) -> None:
        for seat in self.seats:
            if all(unit.side != seat.id for unit in self.units):
                raise Refusal(f"There is no unit for {seat.name}. Add one with ", Command("roster troops"), ".")
