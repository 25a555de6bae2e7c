"""All that is settled before a campaign starts. Sides, areas and forces are known by their places in its lists."""

from collections import deque
from typing import Literal

from rules.campaigns.forces import Kit
from rules.model import Frozen
from rules.protocol import AnyRuleset
from rules.scenario import Scenario

Mode = Literal["board", "tabletop"]
Scenery = Literal[
    "streets", "square", "village", "works", "church", "station", "bridge", "docks", "woods", "hill", "farm"
]

SIDES = (0, 1)
HOLIDAY_DAYS = 14


class Side(Frozen):
    name: str
    home: int
    """The enemy can never enter it, so a beaten force always has somewhere to go."""
    holds: tuple[int, ...] = ()
    """At the start, besides its home."""
    goal: tuple[int, ...] = ()
    """Holding all of these as a turn ends wins at once."""


class Area(Frozen):
    name: str
    value: int
    scenario: str
    links: tuple[int, ...]
    at: tuple[int, int] | None = None
    """Where it is drawn, from 0 to 100 across and down."""
    scenery: Scenery = "streets"
    text: str = ""
    """Its story, told when it is first taken or fought over."""
    mode: Mode | None = None


class Establishment(Frozen):
    """A force as it sets out."""

    name: str
    kit: Kit
    side: int | None = None
    area: int | None = None


class Chapter(Frozen):
    turn: int
    text: str


class Plan(Frozen):
    game: str
    name: str = ""
    about: str = ""
    turns: int = 3
    mode: Mode = "board"
    holiday_days: int = HOLIDAY_DAYS
    sides: tuple[Side, ...] = ()
    areas: tuple[Area, ...] = ()
    """A league has none."""
    forces: tuple[Establishment, ...] = ()
    story: tuple[Chapter, ...] = ()
    battles: tuple[str, ...] = ()
    """A league's scenarios, one for each turn and then round again. With none it is the game's default."""
    scenarios: dict[str, str] = {}
    """Each in full as JSON, so that a later change to a built-in one never alters a campaign under way."""

    @property
    def has_map(self) -> bool:
        return bool(self.areas)

    def story_for(self, turn: int) -> str:
        return "\n".join(chapter.text for chapter in self.story if chapter.turn == turn)

    def scenario(self, key: str, rules: AnyRuleset) -> Scenario:
        """Gives one of its scenarios, as the board has it."""
        scenario: Scenario = rules.scenario_type.model_validate_json(self.scenarios[key])
        return scenario

    def ways_on(self, area: int, side: int) -> list[int]:
        """Gives the areas that a side's force can move to."""
        return [link for link in self.areas[area].links if link != self.sides[1 - side].home]

    def distances(self, start: int, side: int) -> dict[int, int]:
        """Gives the moves that a side needs to reach each area, the nearest first."""
        found, queue = {start: 0}, deque([start])
        while queue:
            here = queue.popleft()
            for link in self.ways_on(here, side):
                if link not in found:
                    found[link] = found[here] + 1
                    queue.append(link)
        return found
