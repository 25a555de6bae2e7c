"""What can happen in Sidney Street.

A `unit` or a `building` is a bare name. Figures are named twice: in words such as `Guards 4a-c`, and by their ids.
An event's `named` holds the names of those whom it gives only by id.
"""

from typing import Annotated

from pydantic import AfterValidator

from rules.dice.rolls import Roll
from rules.events import Event
from rules.facts import Added, Wording
from rules.figure_names import Named
from rules.model import Frozen
from rules.sidney.firing import Cover, RangeBand, Shot
from rules.sidney.forces import Side
from rules.sidney.morale import Markers, MoraleTest
from rules.sidney.released import StoredCode, goal_code


class Fired(Frozen):
    """One figure's shot or throw."""

    firer: str
    target: str | None = None
    shot: Shot
    band: Wording
    roll: Roll
    range_band: Added[RangeBand | None] = None


class Tested(Frozen):
    """One morale test."""

    test: MoraleTest
    roll: Roll
    markers: Markers
    """After the test."""


class Losses(Frozen):
    """One unit's casualties, and the tests that it took for them."""

    unit: str
    figures: tuple[str, ...]
    tests: tuple[Tested, ...]
    markers_before: Markers
    wiped_out: bool
    named: Added[tuple[Named, ...]] = ()

    @property
    def markers_after(self) -> Markers:
        return self.tests[-1].markers if self.tests else self.markers_before


class AimedAt(Frozen):
    """What a bomb is thrown at."""

    figure: str | None = None
    building: str | None = None
    """The building that a hit would set alight."""
    square: str | None = None
    """Only the board has squares."""


class Volley(Event, kind="sidney.volley"):
    firers: Wording
    targets: Wording
    shots: tuple[Fired, ...]
    losses: tuple[Losses, ...]
    no_shot: str = ""
    """Those who were ordered to fire and could not, as a run of ids."""
    free: bool = False
    named: Added[tuple[Named, ...]] = ()


class MoraleCalled(Event, kind="sidney.morale_called"):
    unit: str
    tested: Tested


class BombLit(Event, kind="sidney.bomb_lit"):
    thrower: Wording
    at: Wording
    thrower_id: Added[str] = ""
    aimed_at: Added[AimedAt | None] = None


class BombThrown(Event, kind="sidney.bomb_thrown"):
    thrower: Wording
    at: Wording
    fired: Fired
    losses: tuple[Losses, ...]
    aimed_at: Added[AimedAt | None] = None
    named: Added[tuple[Named, ...]] = ()


class BombDropped(Event, kind="sidney.bomb_dropped"):
    thrower: Wording
    thrower_id: Added[str] = ""


class FireStarted(Event, kind="sidney.fire_started"):
    building: str
    leave_by: Added[int | None] = None
    """The move in which all who are still inside must leave."""
    game_ends_first: Added[bool] = False


class SmokeThickened(Event, kind="sidney.smoke_thickened"):
    building: str
    smoke: int


class SmokeWarning(Event, kind="sidney.smoke_warning"):
    building: str
    inside: Wording
    turns_left: int
    start_down: str
    """Those upstairs who have no turn to spare, as a run of ids."""
    ids: Added[tuple[str, ...]] = ()
    leave_by: Added[int | None] = None
    named: Added[tuple[Named, ...]] = ()


class MayStay(Event, kind="sidney.may_stay"):
    """The last move comes before the fire would drive them out."""

    building: str
    inside: Wording
    ids: Added[tuple[str, ...]] = ()


class Overcome(Event, kind="sidney.overcome"):
    building: str
    losses: tuple[Losses, ...]


class Moved(Event, kind="sidney.moved"):
    """A move on the tabletop."""

    who: Wording
    inches: int
    to: str | None = None
    """A building, or `up`, `down` or `outside`."""
    cover: Cover | None = None
    """None if the movers' differs."""
    stayed: str = ""
    """Those who were ordered to move and could not, as a run of ids."""
    ids: Added[tuple[str, ...]] = ()
    named: Added[tuple[Named, ...]] = ()


class Escaped(Event, kind="sidney.escaped"):
    who: Wording
    in_all: int
    ids: Added[tuple[str, ...]] = ()


class Surrendered(Event, kind="sidney.surrendered"):
    who: Wording
    ids: Added[tuple[str, ...]] = ()


class Fled(Event, kind="sidney.fled"):
    who: Wording
    ids: Added[tuple[str, ...]] = ()


class Arrived(Event, kind="sidney.arrived"):
    unit: str


class Reinforced(Event, kind="sidney.reinforced"):
    """The referee adds a unit in mid-game."""

    unit: str
    side: Side
    ids: tuple[str, ...]
    summary: Wording
    named: tuple[Named, ...] = ()


class FiguresNamed(Event, kind="sidney.figures_named"):
    """Those of `ids` who are not in `named` lose their names."""

    unit: str
    ids: tuple[str, ...]
    named: tuple[Named, ...]


class RuledKilled(Event, kind="sidney.ruled_killed"):
    losses: tuple[Losses, ...]


class RuledRestored(Event, kind="sidney.ruled_restored"):
    who: Wording
    ids: tuple[str, ...]


class BombPutOut(Event, kind="sidney.bomb_put_out"):
    """A ruling has removed the target of a lit bomb, so the thrower keeps it."""

    thrower: Wording
    thrower_id: str


class TurnEnded(Event, kind="sidney.turn_ended"):
    side: Side


class TurnBegan(Event, kind="sidney.turn_began"):
    move: int
    of: int
    side: Side


class TableRule(StoredCode):
    """A rule that only a real table can hold players to."""

    ARC = "arc"
    NEAREST_ENEMY = "nearest_enemy"
    SUPPRESSED = "suppressed"
    RETIRING = "retiring"
    ROUTING = "routing"
    MUST_RETIRE = "must_retire"


class Reminder(Event, kind="sidney.reminder"):
    rule: TableRule
    who: Wording
    ids: Added[tuple[str, ...]] = ()


class Answer(StoredCode):
    SET_OUT = "set_out"
    READY = "ready"
    STILL_RUNNING = "still_running"
    NO_FREE_SHOT = "no_free_shot"
    FELL_AT = "fell_at"
    FELL_IN_THE_OPEN = "fell_in_the_open"
    INSIDE = "inside"
    NOT_INSIDE = "not_inside"
    ALL_INSIDE = "all_inside"


class Answered(Event, kind="sidney.answered"):
    """A question is settled, about a whole `side` or about the figures in `ids`."""

    answer: Answer
    who: Wording
    building: str = ""
    ids: Added[tuple[str, ...]] = ()
    side: Added[Side | None] = None


class March(StoredCode):
    DEPLOYED = "deployed"
    CAME_ON = "came_on"
    MOVED = "moved"
    TURNED = "turned"
    RETIRED = "retired"
    ROUTED = "routed"


class Marched(Event, kind="sidney.marched"):
    """A move on the board."""

    who: Wording
    how: March
    to: Annotated[str, AfterValidator(goal_code)]
    """A square, the name of a building or a place, or a `Way`. It is empty if they were sent nowhere."""
    ends: tuple[tuple[str, str], ...]
    """Each figure, with its square and facing."""
    short: str = ""
    """Those who could not get all the way, as a run of ids."""
    where: Wording = ""
    """For a move to a square, where they went in words: `into Rising Sun`."""
    named: Added[tuple[Named, ...]] = ()


class SnipersPicked(Event, kind="sidney.snipers_picked"):
    who: str
    """A run of ids."""
    named: Added[tuple[Named, ...]] = ()


class RallyTested(Event, kind="sidney.rally_tested"):
    unit: str
    roll: Roll
    markers: Markers


def losses_in(event: Event) -> tuple[Losses, ...]:
    """Gives an event's casualties, unit by unit."""
    return event.losses if isinstance(event, Volley | BombThrown | Overcome | RuledKilled) else ()


def shots_in(event: Event) -> tuple[Fired, ...]:
    """Gives the shots of a volley, the throw of a bomb, or nothing for any other event."""
    if isinstance(event, Volley):
        return event.shots
    if isinstance(event, BombThrown):
        return (event.fired,)
    return ()
