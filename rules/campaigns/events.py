"""What happens to a campaign's forces and on its map."""

from typing import Literal

from rules.campaigns.forces import Loss
from rules.dice.rolls import Roll
from rules.events import Event
from rules.model import Frozen


class Mention(Frozen):
    name: str
    news: Loss | Literal["pulled_through", "wounded", "still_wounded", "fit", "veteran", "recruit"]
    roll: Roll | None = None


class RollCalled(Event, kind="roll_called"):
    unit: str
    mentions: tuple[Mention, ...]
    strength: int
    of: int
    rested: bool = False


class March(Frozen):
    """A force's order, once it is revealed."""

    force: int
    unit: str
    side: int
    order: Literal["move", "hold", "rest"]
    area: str
    """Where it moves to, or else where it stays."""
    met_on_the_road: bool = False
    """A stronger enemy came the other way, so it got nowhere."""


class Marched(Event, kind="marched"):
    turn: int
    marches: tuple[March, ...]


class FellBack(Event, kind="fell_back"):
    unit: str
    area: str


class AreaTaken(Event, kind="area_taken"):
    area: str
    side: int
    side_name: str
    from_the_enemy: bool


class AreaStory(Event, kind="area_story"):
    area: str
    text: str
