"""What the tabletop keeps through a turn: who has done what, and what has yet to take effect."""

from typing import Literal

from pydantic import field_validator

from rules.model import Mutable
from rules.sniper import released
from rules.sniper.defences import Cover, Defence
from rules.sniper.forces import Issue
from rules.sniper.men import Gun, Man
from rules.sniper.missions import Deed
from rules.sniper.state import Skirmish
from rules.sniper.turns import Hit


class Doing(Mutable):
    """One man's turn so far."""

    calm: bool | None = None
    """How his panic check went, once it has been rolled."""
    mission: Literal["move", "fire", "opportunity_fire", "melee", "watch", "deed"] | None = None
    points: int = 0
    """What he has spent."""
    deed: Deed | None = None
    reaching_for: Gun | None = None
    """The gun that he is picking up, which nobody else can have meanwhile."""

    @field_validator("mission", mode="before")
    @classmethod
    def _read_released_mission(cls, stored: object) -> object:
        return released.TABLETOP_MISSIONS.get(stored, stored) if isinstance(stored, str) else stored


class Tabletop(Skirmish):
    doing: dict[str, Doing] = {}
    moved: list[str] = []
    """The men who have moved this turn, the latest last."""
    hits: list[Hit] = []
    blows: list[Hit] = []
    hand_to_hand_begun: bool = False
    cover: dict[str, Cover] = {}
    """As stated when each man last moved."""
    dropped: list[Gun] = []
    fell_with: dict[str, Gun] = {}
    """What each fallen man dropped, for if he is restored."""
    issue: Issue = Issue()
    """For reinforcements. A game begun under version 1 did not keep it, and gives them the full kit."""
    unannounced: list[str] = []
    """The men who were set to watch in secret, and have not fired since."""

    def turn_of(self, man: Man) -> Doing:
        """Gives a man's turn so far, to be read and not changed."""
        return self.doing.get(man.id) or Doing()

    def awaits_a_mission(self, man: Man) -> bool:
        turn = self.turn_of(man)
        panicked = turn.calm is False
        return not (man.stunned or man.watching or turn.mission or panicked)

    def defence_of(self, man: Man, stated: Cover | None, *, moving: bool = False) -> Cover:
        """Gives the best of the cover stated and what the books show."""
        defences = [stated or self.cover.get(man.id, Defence.OPEN)]
        if man.prone:
            defences.append(Defence.PRONE)
        if moving or man.id in self.moved:
            defences.append(Defence.MOVING)
        return self.tables.best_defence(defences)


class State(Tabletop):
    pass


class View(Tabletop):
    """Everything but the enemy's watches, since the plots are on the players' own paper."""
