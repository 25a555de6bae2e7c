"""What the tabletop keeps beyond the arena: the interruption in hand, and who is holding fire."""

from pydantic import Field

from rules.frag import released
from rules.frag.state import Arena
from rules.frag.tabletop.actions import Attack, Done, Interrupt
from rules.model import Mutable


class Camper(Mutable):
    id: str
    declared: Interrupt | None = None
    """A shot that waits only for the campers ahead of him."""
    last_shot: Interrupt | None = None


class Interruption(Mutable):
    campers: list[Camper]
    """In precedence. The first is being asked."""
    held_up: Attack | Done | None = Field(default=None, discriminator="kind")
    """What the mover is waiting to do."""
    shot_at: bool = False

    def find(self, camper_id: str) -> Camper | None:
        return next((camper for camper in self.campers if camper.id == camper_id), None)


class Tabletop(Arena):
    """What everyone may know. A view gets these fields and no others, so a secret belongs in `State`."""

    last_move: int | None = None
    """The points of a move that a camper may still cut short."""
    interruption: Interruption | None = None
    questions_asked: int = 0

    def last_shot_of(self, camper_id: str) -> Interrupt | None:
        """Gives the camper's latest shot in the interruption that is under way."""
        camper = self.interruption.find(camper_id) if self.interruption else None
        return camper.last_shot if camper else None


class State(Tabletop):
    upgrades = (released.upgrade_tabletop,)

    holding: list[str] = []
    """The seats that are never asked whether they shoot. This is secret."""


class View(Tabletop):
    i_hold: bool = False
