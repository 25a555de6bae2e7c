"""What can happen in Sidney Street."""

from rules.dice.rolls import Roll
from rules.events import Event
from rules.model import Frozen
from rules.sidney.firing import Cover, Shot
from rules.sidney.forces import Side
from rules.sidney.morale import Markers, MoraleTest


class Fired(Frozen):
    firer: str
    target: str | None = None
    shot: Shot
    band: str
    roll: Roll


class Tested(Frozen):
    test: MoraleTest
    roll: Roll
    markers: Markers
    """After the test."""


class Losses(Frozen):
    unit: str
    figures: tuple[str, ...]
    tests: tuple[Tested, ...]
    markers_before: Markers
    wiped_out: bool


class Volley(Event, kind="sidney.volley"):
    firers: str
    targets: str
    shots: tuple[Fired, ...]
    losses: tuple[Losses, ...]
    no_shot: str = ""
    """Those who were ordered to fire and could not."""
    free: bool = False


class MoraleCalled(Event, kind="sidney.morale_called"):
    unit: str
    tested: Tested


class BombLit(Event, kind="sidney.bomb_lit"):
    thrower: str
    at: str


class BombThrown(Event, kind="sidney.bomb_thrown"):
    thrower: str
    at: str
    fired: Fired
    losses: tuple[Losses, ...]


class BombDropped(Event, kind="sidney.bomb_dropped"):
    thrower: str


class FireStarted(Event, kind="sidney.fire_started"):
    building: str


class SmokeThickened(Event, kind="sidney.smoke_thickened"):
    building: str
    smoke: int


class SmokeWarning(Event, kind="sidney.smoke_warning"):
    building: str
    inside: str
    turns_left: int
    start_down: str


class MayStay(Event, kind="sidney.may_stay"):
    """The last move comes before the fire would drive them out."""

    building: str
    inside: str


class Overcome(Event, kind="sidney.overcome"):
    building: str
    losses: tuple[Losses, ...]


class Moved(Event, kind="sidney.moved"):
    who: str
    inches: int
    to: str | None = None
    cover: Cover | None = None
    stayed: str = ""
    """Those who were ordered to move and could not."""


class Escaped(Event, kind="sidney.escaped"):
    who: str
    in_all: int


class Surrendered(Event, kind="sidney.surrendered"):
    who: str


class Fled(Event, kind="sidney.fled"):
    who: str


class Arrived(Event, kind="sidney.arrived"):
    unit: str


class TurnEnded(Event, kind="sidney.turn_ended"):
    side: Side


class TurnBegan(Event, kind="sidney.turn_began"):
    move: int
    of: int
    side: Side


class Reminder(Event, kind="sidney.reminder"):
    """A rule that only a real table can hold players to."""

    rule: str
    who: str


class Answered(Event, kind="sidney.answered"):
    answer: str
    who: str
    building: str = ""


class Marched(Event, kind="sidney.marched"):
    who: str
    how: str
    to: str
    ends: tuple[tuple[str, str], ...]
    """Each figure, with its square and facing."""
    short: str = ""
    """Those who could not get all the way."""


class SnipersPicked(Event, kind="sidney.snipers_picked"):
    who: str


class RallyTested(Event, kind="sidney.rally_tested"):
    unit: str
    roll: Roll
    markers: Markers
