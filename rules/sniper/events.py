"""What can happen in Sniper!"""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, Self

from pydantic import field_validator

from rules.dice.rolls import Roll
from rules.events import Event
from rules.facts import Added, Wording
from rules.model import Frozen
from rules.sniper import released
from rules.sniper.defences import Cover
from rules.sniper.firing import Fired
from rules.sniper.melee import Struck
from rules.sniper.men import Condition
from rules.sniper.missions import Deed, Detail, LeftOut
from rules.sniper.state import Skirmish
from rules.text.names import by_name, letter_index, letters, unit_of

HaltCause = Literal["sighting", "hurt"]


class OfMen(Frozen):
    """Part of an event about some men: the names that they had at the time."""

    names: Added[tuple[tuple[str, str], ...] | None] = None
    """The id and name of each who had one."""

    @property
    @abstractmethod
    def ids(self) -> Iterable[str]:
        """Gives the men whom the event is about."""

    def named(self, who: str) -> str:
        """Gives an id or a run of them with the men's names: `Ivan (1a)`, or `Ivan (1a) and 1b-c`."""
        return by_name(_ids_in(who), dict(self.names)) if self.names else who


class OfWho(OfMen):
    who: str
    """An id, or a run of them such as `1a-c,1e`."""

    @property
    def ids(self) -> Iterable[str]:
        return _ids_in(self.who)


def _ids_in(run: str) -> Iterator[str]:
    for part in run.split(","):
        first, _, last = part.partition("-")
        unit = unit_of(first)
        start = first.removeprefix(unit)
        yield from (unit + letters(index) for index in range(letter_index(start), letter_index(last or start) + 1))


def with_names(skirmish: Skirmish, event: Event) -> Event:
    """Gives an event with the names of the men in it."""
    if not isinstance(event, OfMen):
        return event
    names = {man.id: man.name for man in skirmish.men(event.ids) if man.name}
    return event.but(names=tuple(names.items())) if names else event


class KitRolled(Event, kind="sniper.kit_rolled"):
    squad: str
    blades: Roll
    tools: Roll


class KitShared(OfMen, Event, kind="sniper.kit_shared"):
    blades: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()
    """Each lists the men who got one. A man who got two is named twice."""

    @property
    def ids(self) -> Iterable[str]:
        return *self.blades, *self.tools


class TurnBegan(Event, kind="sniper.turn_began"):
    turn: int
    of: int


class SideDone(Event, kind="sniper.side_done"):
    name: str
    sharing: Added[bool] = False
    """Whether it is done with sharing out blades and tools, and not with a turn."""


class PanicChecked(OfMen, Event, kind="sniper.panic_checked"):
    rolls: tuple[tuple[str, Roll], ...]
    called: bool = False
    """Whether `/morale` called for it, and not a mission."""

    @property
    def ids(self) -> Iterable[str]:
        return (who for who, _ in self.rolls)


class ShotFired(OfMen, Event, kind="sniper.shot_fired"):
    firer: str
    target: str
    fired: Fired
    opportunity: bool = False

    @property
    def ids(self) -> Iterable[str]:
        return self.firer, self.target


class BlowStruck(OfMen, Event, kind="sniper.blow_struck"):
    attacker: str
    target: str
    struck: Struck

    @property
    def ids(self) -> Iterable[str]:
        return self.attacker, self.target


class Harmed(OfWho, Event, kind="sniper.harmed"):
    condition: Condition
    stunned: bool = False


class Ordered(OfWho, Event, kind="sniper.ordered"):
    """A mission that has passed its panic check, and will take effect as the turn ends."""

    deed: Deed


class DeedDone(OfWho, Event, kind="sniper.deed_done"):
    deed: Deed
    detail: Detail = None

    @field_validator("detail", mode="before")
    @classmethod
    def _read_released_detail(cls, stored: object) -> object:
        return released.DEED_DETAILS.get(stored, stored) if isinstance(stored, str) else stored


class Moved(OfWho, Event, kind="sniper.moved"):
    points: int | None = None
    cover: Cover | None = None


class Watching(OfWho, Event, kind="sniper.watching"):
    pass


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


class Went(OfWho, Event, kind="sniper.went"):
    start: str
    end: str
    stopped: bool = False
    """Whether an enemy was in his way."""
    crowded_out_of: str = ""
    """The hex that he reached, if he had to leave it to a friend."""


class Halted(OfWho, Event, kind="sniper.halted"):
    """A long move will not go on next turn."""

    at: str
    goal: str
    why: HaltCause


class Spotted(OfMen, Event, kind="sniper.spotted"):
    men: tuple[tuple[str, str], ...]
    """Each man's id, with his hex."""

    @property
    def ids(self) -> Iterable[str]:
        return (who for who, _ in self.men)


class SetUpBegan(Event, kind="sniper.set_up_began"):
    pass


class SetDown(OfMen, Event, kind="sniper.set_down"):
    men: tuple[tuple[str, str, str], ...]
    """Each man's id, with his hex and his facing."""

    @property
    def ids(self) -> Iterable[str]:
        return (who for who, _, _ in self.men)


class Decreed(OfWho, Event, kind="sniper.decreed"):
    """A referee's ruling has harmed a man, or made him fit."""

    condition: Condition


class SquadMended(Event, kind="sniper.squad_mended"):
    squad: str
