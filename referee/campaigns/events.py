"""What can happen around a campaign. `rules/campaigns/events.py` has what happens to its forces and its map."""

from typing import Literal

from referee.events import Procedure
from referee.game.people import Person
from rules.campaigns.theatre import Theatre
from rules.dice.throws import Throw
from rules.events import Result
from rules.facts import Wording
from rules.model import Frozen

Departure = Literal["left", "removed", "replaced", "gone", "forgotten"]


class Verdict(Frozen):
    winner: int | None = None
    """The first or second side of a battle. None is a draw."""
    way: Wording
    code: str


class CampaignOpened(Procedure, kind="campaign_opened"):
    game: str
    organiser: Person
    turns: int
    turn_seconds: int
    name: str = ""
    about: str = ""


class CampaignJoined(Procedure, kind="campaign_joined"):
    player: Person
    players: int
    late: bool
    side: str = ""


class CampaignLeft(Procedure, kind="campaign_left"):
    player: Person
    why: Departure
    by: Person
    successor: Person | None = None


class CommandGiven(Procedure, kind="command_given"):
    player: Person
    names: tuple[str, ...]


class ForceNamed(Procedure, kind="force_named"):
    by: Person
    name: str
    names: tuple[str, ...]


class LotsDrawn(Procedure, kind="lots_drawn"):
    players: tuple[Person, ...]
    throw: Throw


class ChapterTold(Procedure, kind="chapter_told"):
    """The file's story for a turn."""

    text: str


class StoryPosted(Procedure, kind="story_posted"):
    by: Person
    text: str


class Paired(Procedure, kind="paired"):
    turn: int
    of: int
    pairs: tuple[tuple[Person, Person], ...]
    bye: Person | None = None
    until: int
    first_number: int | None = None
    """Of its battles. The first release did not number them."""


class TurnOpened(Procedure, kind="campaign_turn_opened"):
    turn: int
    of: int


class OrdersAwaited(Procedure, kind="orders_awaited"):
    until: int


class BattleCalled(Procedure, kind="battle_called"):
    number: int
    area: str
    names: tuple[tuple[str, ...], tuple[str, ...]]
    """Each side's forces."""
    caught_resting: bool


class BattlesAwaited(Procedure, kind="battles_awaited"):
    until: int


class BattleMoved(Procedure, kind="battle_moved"):
    """To the tabletop."""

    number: int
    by: Person


class ResultClaimed(Procedure, kind="result_claimed"):
    by: Person
    number: int
    winner: int | None = None
    text: str
    """The winner's name."""
    needs: tuple[Person, ...]


class ResultTaken(Procedure, kind="result_taken"):
    by: Person
    number: int


class ClaimRefused(Procedure, kind="claim_refused"):
    by: Person
    number: int


class BattleScored(Procedure, kind="battle_scored"):
    """In a league."""

    players: tuple[Person, Person]
    winner: Person | None = None
    result: Result | None = None
    """The first release had none for an unfinished battle."""
    way: Wording | None = None
    """What the first release stored in place of `result`."""
    number: int | None = None
    corrects: bool = False


class BattleDecided(Procedure, kind="battle_decided"):
    """On a map."""

    number: int
    area: str
    side: str | None = None
    verdict: Verdict
    corrects: bool = False


class Strength(Frozen):
    name: str
    men: int


class Situation(Frozen):
    """The map at one moment, kept so that a late post and the chronicle can draw it."""

    theatre: Theatre
    forces: tuple[Strength, ...]
    battles: tuple[int, ...] = ()
    arrows: tuple[tuple[int, int, int], ...] = ()


class TurnClosed(Procedure, kind="campaign_turn_closed"):
    turn: int
    scores: tuple[tuple[str, int], ...]
    results: tuple[tuple[str, str | None], ...]
    """Each battle's area, and the side that won it."""
    situation: Situation


class CampaignEnded(Procedure, kind="campaign_ended"):
    standings: tuple[tuple[Person, int], ...]
    """A map campaign has none."""
    won: bool
    unfinished: int = 0


class MapWon(Procedure, kind="map_won"):
    side: str | None = None
    """None is a draw."""
    by_goal: bool
    players: tuple[Person, ...]


class CampaignPaused(Procedure, kind="campaign_paused"):
    by: Person


class CampaignResumed(Procedure, kind="campaign_resumed"):
    until: int | None = None


class TurnExtended(Procedure, kind="turn_extended"):
    by: Person
    until: int
    seconds: int = 0
    """For how long, or 0 where that was not recorded."""


class HolidayTaken(Procedure, kind="holiday_taken"):
    player: Person
    until: int | None = None
    """None if they are back."""
    seconds_left: int
    deadline: int | None = None
    seconds: int = 0
    """For how long, or 0 where that was not recorded."""
