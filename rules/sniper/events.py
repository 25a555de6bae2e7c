"""What can happen in Sniper!"""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import field_validator

from rules.dice.rolls import Roll
from rules.events import Event
from rules.facts import Added, Wording
from rules.sniper import released
from rules.sniper.firing import Fired
from rules.sniper.melee import Struck
from rules.sniper.men import Condition
from rules.sniper.missions import Deed, Detail, LeftOut
from rules.sniper.tables import Defence

HaltCause = Literal["sighting", "hurt"]


class KitRolled(Event, kind="sniper.kit_rolled"):
    squad: str
    blades: Roll
    tools: Roll


class KitShared(Event, kind="sniper.kit_shared"):
    blades: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()
    """Each lists the men who got one. A man who got two is named twice."""


class TurnBegan(Event, kind="sniper.turn_began"):
    turn: int
    of: int


class SideDone(Event, kind="sniper.side_done"):
    name: str
    sharing: Added[bool] = False
    """Whether it is done with sharing out blades and tools, and not with a turn."""


class PanicChecked(Event, kind="sniper.panic_checked"):
    rolls: tuple[tuple[str, Roll], ...]
    called: bool = False
    """Whether `/morale` called for it, and not a mission."""


class ShotFired(Event, kind="sniper.shot_fired"):
    firer: str
    target: str
    fired: Fired
    opportunity: bool = False


class BlowStruck(Event, kind="sniper.blow_struck"):
    attacker: str
    target: str
    struck: Struck


class Harmed(Event, kind="sniper.harmed"):
    who: str
    condition: Condition
    stunned: bool = False


class Ordered(Event, kind="sniper.ordered"):
    """A mission that has passed its panic check, and will take effect as the turn ends."""

    who: str
    deed: Deed


class DeedDone(Event, kind="sniper.deed_done"):
    who: str
    deed: Deed
    detail: Detail = None

    @field_validator("detail", mode="before")
    @classmethod
    def _read_released_detail(cls, stored: object) -> object:
        return released.DEED_DETAILS.get(stored, stored) if isinstance(stored, str) else stored


class Moved(Event, kind="sniper.moved"):
    who: str
    points: int | None = None
    cover: Defence | None = None


class Watching(Event, kind="sniper.watching"):
    who: str


class Skipped(Event, kind="sniper.skipped"):
    """Some men could not carry out an order that others could, or a blow found nobody to strike."""

    reasons: tuple[Wording, ...]
    ids: Added[tuple[str, ...]] = ()
    """The men left out, one for each reason."""

    @classmethod
    def of(cls, men: Sequence[LeftOut]) -> Self:
        """Makes the event from each man's refusal."""
        return cls(reasons=tuple(str(man.refusal) for man in men), ids=tuple(man.who for man in men))


class Deferred(Event, kind="sniper.deferred"):
    """A reminder of when hits or blows count."""

    what: Literal["hits", "blows"]


class SquadBroken(Event, kind="sniper.squad_broken"):
    squad: str


class Plotted(Event, kind="sniper.plotted"):
    lines: tuple[str, ...]
    """Order lines, as a player would type them."""
    cleared: str = ""
    """The men whose orders were cancelled, as a run of ids."""
    cancelled: Added[tuple[str, ...]] = ()
    """The lines of any free deeds that went with the old orders, and do not go with the new."""


class HandedIn(Event, kind="sniper.handed_in"):
    name: str


class Went(Event, kind="sniper.went"):
    who: str
    start: str
    end: str
    stopped: bool = False
    """Whether an enemy was in his way."""
    crowded_out_of: str = ""
    """The hex that he reached, if he had to leave it to a friend."""


class Halted(Event, kind="sniper.halted"):
    """A long move will not go on next turn."""

    who: str
    at: str
    goal: str
    why: HaltCause


class Spotted(Event, kind="sniper.spotted"):
    men: tuple[tuple[str, str], ...]
    """Each man's id, with his hex."""
