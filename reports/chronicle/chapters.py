"""Each turn as a chapter: a title, and the passages that the template lays out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from referee.campaigns import events, marches
from referee.campaigns.annals import Annals
from referee.campaigns.record import Campaign
from reports.cards.campaign_plan import at_the_start, map_of
from reports.chronicle import prose
from reports.chronicle.battles import Account, account_of
from reports.chronicle.phrases import paragraphs, place, places
from reports.chronicle.plates import Plate, Rank
from reports.chronicle.timeline import Close, Fight, Happening, Post, Turn
from rules.campaigns import leagues
from rules.campaigns.events import AreaStory, AreaTaken, Marched, RollCalled
from rules.text.english import listed, shortened

_LONGEST_ALT = 200
_MOST_IN_A_TITLE = 3


@dataclass
class Passage:
    kind: Literal["prose", "aside", "place", "post", "battle", "map"]
    paragraphs: list[str] = field(default_factory=list)
    label: str = ""
    """A place's name, or a post's author."""
    plate: Plate | None = None
    account: Account | None = None
    scores: Sequence[tuple[str, int]] = ()


@dataclass
class Chapter:
    number: int
    title: str
    story: list[str]
    passages: list[Passage]


def chapters_of(annals: Annals, turns: Sequence[Turn]) -> list[Chapter]:
    """Gives a chapter for each turn, after one for the eve of the campaign if it has anything to show."""
    campaign = annals.campaign
    chapters = []
    for turn in turns:
        earlier = turns[turn.number - 1].close if turn.number else None
        passages: list[Passage] = []
        for happening in turn.happenings:
            _append(passages, _passage(happening, annals, earlier))
        passages += _map_in_play(turn, campaign)
        if passages or turn.number:
            chapters.append(Chapter(turn.number, _title(turn, campaign), paragraphs(turn.story), passages))
    maps = [passage.plate for chapter in chapters for passage in chapter.passages if passage.kind == "map"]
    if latest := next(filter(None, reversed(maps)), None):
        latest.rank = Rank.LATEST_MAP
    return chapters


def _append(passages: list[Passage], passage: Passage) -> None:
    """Adds a passage, running one aside on from another."""
    if passages and passages[-1].kind == passage.kind == "aside":
        passages[-1].paragraphs[-1] += f" {passage.paragraphs[0]}"
    else:
        passages.append(passage)


def _passage(happening: Happening, annals: Annals, earlier: Close | None) -> Passage:
    plan = annals.campaign.plan
    match happening:
        case Marched():
            before = earlier.event.situation if earlier else at_the_start(plan)
            return Passage("prose", [prose.marches(happening, plan, before.theatre)])
        case events.Paired():
            return Passage("prose", [prose.pairings(happening)])
        case RollCalled():
            return Passage("aside", [prose.rest(happening)])
        case AreaStory():
            return Passage("place", paragraphs(happening.text), happening.area)
        case Post(event, photo):
            alt = f"The picture that came with this story: {shortened(event.text, _LONGEST_ALT)}"
            plate = Plate(photo, Rank.STORY, alt=alt) if photo and photo.data else None
            return Passage("post", paragraphs(event.text), event.by.name, plate)
        case Fight():
            account = account_of(happening, annals)
            return Passage("battle", plate=account.plate, account=account)
        case Close(event):
            plate = Plate(map_of(plan, event.situation, f"After turn {event.turn}"), Rank.MAP)
            return Passage("map", [prose.outcome(happening, earlier)], plate=plate, scores=event.scores)
    return Passage("aside", [prose.coming(happening)])


def _map_in_play(turn: Turn, campaign: Campaign) -> Iterator[Passage]:
    """Gives the map at the start, or how a turn stands that has not been closed."""
    plan = campaign.plan
    if not plan.has_map or turn.close:
        return
    if not turn.number:
        # The players may have named their forces since the file did.
        named = tuple(events.Strength(name=force.name, men=force.full_strength) for force in campaign.forces)
        yield Passage("map", plate=Plate(map_of(plan, at_the_start(plan).but(forces=named), "At the start"), Rank.MAP))
    elif campaign.over:
        yield Passage("aside", ["Here the campaign was broken off."])
    elif campaign.ordering:
        yield Passage("aside", ["The orders for this turn are still sealed."])
    else:
        now = map_of(plan, marches.situation(campaign), f"Turn {turn.number} of {plan.turns}")
        yield Passage("map", plate=Plate(now, Rank.MAP))


def _title_for(fights: Sequence[Fight]) -> str:
    """Names a turn on the map after its battles."""
    areas = places(fight.called.area for fight in fights if fight.called)
    if len(fights) > 1:
        return f"Battles at {areas}" if len(fights) <= _MOST_IN_A_TITLE else "Fighting all along the line"
    [fight] = fights
    attacker = fight.battle.clash.attacker if fight.battle and fight.battle.clash else None
    if attacker is None or fight.verdict is None:
        return f"Battle at {areas}"
    return f"The {'storming' if fight.verdict.winner == attacker else 'defence'} of {areas}"


def _league_title(turn: Turn, campaign: Campaign) -> str:
    """Names a league's turn after its winners if they are few, or else after its battlefield."""
    winners = [
        fight.players[fight.verdict.winner].name
        for fight in turn.fights
        if fight.verdict and fight.verdict.winner is not None
    ]
    if 0 < len(winners) <= _MOST_IN_A_TITLE and all(fight.verdict for fight in turn.fights):
        return f"Victory for {listed(winners)}"
    return leagues.battlefield(campaign.plan, leagues.scenario_key(campaign.plan, turn.number)).name


def _title(turn: Turn, campaign: Campaign) -> str:
    plan = campaign.plan
    if not turn.number:
        return "The eve of the campaign"
    if not plan.has_map:
        return _league_title(turn, campaign)
    if turn.fights:
        return _title_for(turn.fights)
    if not turn.close:
        return "The last orders" if campaign.over else "Awaiting orders"
    taken = [change for change in turn.close.changes if isinstance(change, AreaTaken)]
    if not taken:
        return "A lull"
    values = {area.name: area.value for area in plan.areas}
    prize = max(taken, key=lambda change: values[change.area])
    return f"The {'fall of' if prize.from_the_enemy else 'march to'} {place(prize.area)}"
