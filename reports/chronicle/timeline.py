"""A campaign's journal sorted into turns, with each correction in the place of what it corrects."""

from dataclasses import dataclass, field

from referee.campaigns import events
from referee.campaigns.annals import Annals
from referee.campaigns.events import Verdict
from referee.campaigns.record import Battle
from referee.game.people import Person
from referee.photos.album import Photo
from rules.campaigns.events import AreaStory, AreaTaken, FellBack, Marched, RollCalled
from rules.carry_over import CarriedOver
from rules.events import Event

Coming = events.CampaignJoined | events.CampaignLeft | events.CommandGiven | events.ForceNamed


@dataclass
class Fight:
    turn: int
    battle: Battle | None
    """The first release kept no record of a battle once its turn was over."""
    players: tuple[Person, ...] = ()
    """A league's two."""
    called: events.BattleCalled | None = None
    """On a map."""
    verdict: Verdict | None = None
    is_corrected: bool = False
    upkeep: list[RollCalled | CarriedOver] = field(default_factory=list)


@dataclass
class Post:
    event: events.StoryPosted
    photo: Photo | None


@dataclass
class Close:
    event: events.TurnClosed
    changes: list[AreaTaken | FellBack] = field(default_factory=list)


Happening = Fight | Post | Close | Coming | Marched | AreaStory | RollCalled | events.Paired


@dataclass
class Turn:
    number: int
    """0 is all that came before the start."""
    story: str = ""
    happenings: list[Happening] = field(default_factory=list)
    """In order. A battle stands where it was decided, or last if it has not been."""
    fights: list[Fight] = field(default_factory=list)
    close: Close | None = None


def turns_of(annals: Annals) -> list[Turn]:
    """Gives every turn, each at the index of its number."""
    reader = _Reader(annals)
    for entry in annals.entries:
        for event in entry.events():
            reader.read(event, annals.photos.get(entry.n))
    turns, overtaken = reader.turns[: annals.campaign.turn + 1], reader.turns[annals.campaign.turn + 1 :]
    for turn in turns:
        turn.happenings += [fight for fight in turn.fights if fight.verdict is None]
    # A correction can end the campaign after its next turn has opened.
    turns[-1].happenings += [happening for turn in overtaken for happening in turn.happenings]
    return turns


class _Reader:
    def __init__(self, annals: Annals) -> None:
        self._campaign = annals.campaign
        self.turns = [Turn(0)]
        self._numbered: dict[int, Fight] = {}
        self._last_decided: Fight | None = None
        self._last_close: Close | None = None

    def read(self, event: Event, photo: Photo | None) -> None:
        turn = self.turns[-1]
        match event:
            case events.TurnOpened() if event.turn > turn.number:  # a correction opens the same turn again
                self.turns.append(Turn(event.turn))
            case events.Paired():
                self._pair(event)
            case events.ChapterTold():
                turn.story = event.text
            case events.StoryPosted():
                turn.happenings.append(Post(event, photo))
            case events.BattleCalled():
                self._add(Fight(turn.number, self._campaign.battle(event.number), called=event))
            case events.BattleDecided():
                self._decide(self._numbered[event.number], event.verdict)
            case events.BattleScored():
                self._score(event)
            case RollCalled(rested=False) | CarriedOver() if self._last_decided:
                self._last_decided.upkeep.append(event)
            case events.TurnClosed():
                self._close(event)
            case AreaTaken() | FellBack() if self._last_close:
                self._last_close.changes.append(event)
            case _ if turn.number and isinstance(event, Marched | AreaStory | RollCalled | Coming):
                turn.happenings.append(event)

    def _add(self, fight: Fight) -> None:
        self.turns[-1].fights.append(fight)
        if fight.battle:
            self._numbered[fight.battle.number] = fight

    def _pair(self, event: events.Paired) -> None:
        self.turns.append(Turn(event.turn, happenings=[event]))
        battles = iter(self._campaign.battles_of(event.turn))
        for pair in event.pairs:
            self._add(Fight(event.turn, next(battles, None), players=pair))

    def _score(self, event: events.BattleScored) -> None:
        ids = [player.id for player in event.players]
        if event.number:
            fight = self._numbered[event.number]
        else:
            fight = next(fight for fight in self.turns[-1].fights if fight.players[0].id in ids)
        fight.players = event.players
        way, code = (event.result.way, event.result.code) if event.result else (event.way or "unfinished", "")
        self._decide(fight, Verdict(winner=ids.index(event.winner.id) if event.winner else None, way=way, code=code))

    def _decide(self, fight: Fight, verdict: Verdict) -> None:
        if fight.verdict:
            fight.is_corrected = True
        else:
            self.turns[fight.turn].happenings.append(fight)
        fight.verdict, self._last_decided = verdict, fight

    def _close(self, event: events.TurnClosed) -> None:
        turn = self.turns[event.turn]
        if turn.close:
            turn.close.event, turn.close.changes = event, []
        else:
            turn.close = Close(event)
            turn.happenings.append(turn.close)
        self._last_close = turn.close
