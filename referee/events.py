"""What can happen around a game, whichever game it is."""

from typing import Any, Literal

from pydantic import model_validator

from referee.clocks.record import PauseReason
from referee.game.acts import Act
from referee.game.people import Person
from referee.game.upgrades import RELEASED_PAUSES
from referee.journal.dice import TypedFace
from referee.journal.entry import EntryKind
from rules.events import Event, Result
from rules.model import Frozen


class Procedure(Event, kind="procedure"):
    """The referee's own business, which a replay of the rules does not give."""


class GameOpened(Procedure, kind="game_opened"):
    game: str
    mode: str
    scenario: str
    referee: Person


class TrailOpened(Procedure, kind="trail_opened"):
    commitment: str
    sealed_commitment: str


class SeatTaken(Procedure, kind="seat_taken"):
    seat: str
    name: str
    player: Person


class SeatLeft(Procedure, kind="seat_left"):
    seat: str
    name: str
    player: Person


class GameStarted(Procedure, kind="game_started"):
    title: str


class GameEnded(Procedure, kind="game_ended"):
    by: Person


class SealBroken(Procedure, kind="seal_broken"):
    sealed_key: str
    sealed_rolls: int


class Conceded(Procedure, kind="conceded"):
    name: str


class DiceTyped(Procedure, kind="dice_typed"):
    by: Person
    faces: tuple[TypedFace, ...]


class TypedDiceDropped(Procedure, kind="typed_dice_dropped"):
    faces: tuple[int, ...]


class RefereeActed(Procedure, kind="referee_acted"):
    by: Person
    names: tuple[str, ...] = ()
    """The seats that he acted for."""


class RolledBy(Procedure, kind="rolled_by"):
    by: Person
    secret: bool = False


class SecretRollShown(Procedure, kind="secret_roll_shown"):
    by: Person
    entry: int
    key: str


class TimeRanOut(Procedure, kind="time_ran_out"):
    name: str
    stand_in: bool = False


class RefereeLooked(Procedure, kind="referee_looked"):
    by: Person


class Reminded(Procedure, kind="reminded"):
    names: tuple[str, ...]
    reminder: bool
    awaited: bool = True


class SeatOffered(Procedure, kind="seat_offered"):
    seat: str
    name: str
    player: Person
    why: Literal["missed", "left", "forgotten", "withdrawn"]


class Paused(Procedure, kind="paused"):
    reason: PauseReason

    @model_validator(mode="before")
    @classmethod
    def _from_release(cls, stored: dict[str, Any]) -> dict[str, Any]:
        return {"reason": RELEASED_PAUSES[stored["why"]]} if "why" in stored else stored


class Resumed(Procedure, kind="resumed"):
    pass


class Away(Procedure, kind="away"):
    player: Person
    until: int | None = None
    seconds: int = 0
    """For how long, or 0 where that was not recorded."""


class PaceSet(Procedure, kind="pace_set"):
    seconds: int | None = None


class TakenBack(Frozen):
    """What one entry did, as far as everyone knows."""

    n: int
    names: tuple[str, ...]
    """Of the seats that acted. There are none if it was only the referee."""
    kind: EntryKind
    verbs: tuple[str, ...]
    ended_round: int | None = None
    closer: str = ""
    """What its `done` is called on a button."""
    shown: dict[str, Any] | None = None
    """The stored public event of a lone `do`."""


class Undone(Procedure, kind="undone"):
    entries: tuple[int, ...]
    fresh_dice: bool
    takes_back: tuple[TakenBack, ...] = ()


class PlotRestored(Procedure, kind="plot_restored"):
    changes: tuple[str, ...]
    """The orders taken back."""
    lines: tuple[str, ...]
    """The plot as it now is."""
    names: dict[str, str] = {}
    """Of the squads that those give by number."""


class ConsentAsked(Procedure, kind="consent_asked"):
    by: Person
    act: Act
    needs: tuple[Person, ...]
    takes_back: tuple[TakenBack, ...] = ()


class ConsentGiven(Procedure, kind="consent_given"):
    by: Person
    agrees: bool
    still_needs: tuple[Person, ...]


class NotDone(Procedure, kind="not_done"):
    act: Act


class RefereeReplaced(Procedure, kind="referee_replaced"):
    by: Person
    referee: Person


class PersonRemoved(Procedure, kind="person_removed"):
    record: int
    """The trail's number, since the card may come long after its game."""
    entries: int


class OrganiserReplaced(Procedure, kind="organiser_replaced"):
    organiser: Person


class UnitsAssigned(Procedure, kind="units_assigned"):
    names: tuple[str, ...]
    player: Person


class PartFinished(Procedure, kind="part_finished"):
    """One seat of a team has finished a decision that stays open for the others."""

    name: str
    taken_back: bool = False


class ModifierStated(Procedure, kind="modifier_stated"):
    by: Person
    amount: int
    why: str


class Restated(Procedure, kind="restated"):
    by: Person
    entry: int
    stated: dict[str, str]


class GameReopened(Procedure, kind="game_reopened"):
    by: Person
    earlier_key: str
    """The sealed key until now, which the end gave out."""
    sealed_commitment: str


class Whispered(Procedure, kind="whispered"):
    by: Person
    name: str


class SecretWords(Procedure, kind="secret_words"):
    """A whisper, or a sealed plot."""

    by: Person
    text: str


class PlotHandedIn(Procedure, kind="plot_handed_in"):
    name: str
    names: tuple[str, ...]
    """Of the seats still to hand theirs in."""


class Revealed(Frozen):
    name: str
    by: Person
    text: str


class PlotsRevealed(Procedure, kind="plots_revealed"):
    plots: tuple[Revealed, ...]


class SwitchSet(Procedure, kind="switch_set"):
    switch: str
    label: str
    on: bool


class Noted(Procedure, kind="noted"):
    by: Person
    text: str


class PhotoKept(Procedure, kind="photo_kept"):
    by: Person
    text: str
    """Its caption."""
    sha256: str
    """Of the copy that is kept. It is empty once its sender has been forgotten."""


class StandInSet(Procedure, kind="stand_in_set"):
    player: Person
    wanted: bool


class ComputerGaveUp(Procedure, kind="computer_gave_up"):
    name: str


class LessonLearnt(Procedure, kind="lesson_learnt"):
    game: str


class PlayedOn(Procedure, kind="played_on"):
    """A finished lesson goes on as a real game."""


class BattleJudged(Procedure, kind="battle_judged"):
    """A campaign gave its battle a result that the rules did not."""

    result: Result
    names: tuple[str, ...]
    corrects: bool = False
