"""A campaign as its file has it, with everything known by name."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from rules.campaigns.plan import HOLIDAY_DAYS, Mode, Scenery
from rules.model import Frozen
from rules.text.names import Name, tidy

FEWEST_AREAS, MOST_AREAS = 6, 12
MOST_TURNS = 30
MOST_FORCES = 6
"""For a side, which in a battle is a team."""
MOST_MEN = 20
"""In a force."""
MOST_SCENARIOS = 12
LONGEST_STORY = 1000

Story = Annotated[str, Field(max_length=LONGEST_STORY), AfterValidator(tidy)]
Percent = Annotated[int, Field(ge=0, le=100)]


class Side(Frozen):
    name: Name
    home: str
    holds: tuple[str, ...] = ()
    goal: tuple[str, ...] = ()


class Area(Frozen):
    name: Name
    value: int = Field(default=1, ge=0, le=9)
    scenario: str = ""
    links: tuple[str, ...] = ()
    at: tuple[Percent, Percent] | None = None
    scenery: Scenery = "streets"
    story: Story = ""
    mode: Mode | None = None


class Chapter(Frozen):
    turn: int = Field(ge=1, le=MOST_TURNS)
    text: Story


class Campaign(Frozen):
    kind: Literal["map", "league"] | None = None
    name: Name | None = None
    about: Story = ""
    turns: int | None = Field(default=None, ge=1, le=MOST_TURNS)
    mode: Mode = "board"
    holiday_days: int = Field(default=HOLIDAY_DAYS, ge=0, le=60)
    sides: tuple[Side, ...] = ()
    areas: tuple[Area, ...] = Field(default=(), max_length=MOST_AREAS)
    forces: tuple[dict[str, Any], ...] = Field(default=(), max_length=2 * MOST_FORCES)
    """Each is a unit of its game, with a `side` and an `area`."""
    story: tuple[Chapter, ...] = Field(default=(), max_length=MOST_TURNS)
    battles: tuple[str, ...] = Field(default=(), max_length=MOST_TURNS)
    scenarios: dict[str, dict[str, Any]] = Field(default={}, max_length=MOST_SCENARIOS)
    tables: dict[str, Any] = {}
