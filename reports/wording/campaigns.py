"""A campaign's events in words."""

from collections.abc import Iterator

from referee import events
from referee.campaigns.record import DRAW, WIN
from referee.clocks.durations import spoken
from reports.card import Code, Faces, Line, Moment, Note, Strong
from reports.wording.dispatch import dice, tell
from rules.carry_over import CarriedOver
from rules.registry import TITLES
from rules.text.english import counted

SCORING = Note(
    f"A win or a bye scores {WIN}, and a draw {DRAW}. Ties go to battles won, then opponents' points, then the lot "
    "rolled at the start. A battle unfinished at the deadline goes to whoever missed fewer turns in it."
)


@tell.register
def _opened(event: events.CampaignOpened) -> Iterator[Line]:
    yield Strong(f"A campaign of {TITLES[event.game]}")
    yield f"{counted(event.turns, 'turn')} of at most {spoken(event.turn_seconds)} each. Organiser: ", event.organiser
    yield "Press Join. When everyone has, the organiser presses Start."
    yield SCORING


@tell.register
def _joined(event: events.CampaignJoined) -> Iterator[Line]:
    when = " from its next turn" if event.late else ""
    yield event.player, f" joins the campaign{when}: {counted(event.players, 'player')}."


@tell.register
def _lots_drawn(event: events.LotsDrawn) -> Iterator[Line]:
    yield f"Lots for {', '.join(player.name for player in event.players)}: ", Faces((event.throw,))


@tell.register
def _paired(event: events.Paired) -> Iterator[Line]:
    yield Strong(f"Campaign turn {event.turn} of {event.of}"), ", until ", Moment(event.until)
    yield from (f"{first.name} v {second.name}" for first, second in event.pairs)
    if event.bye:
        yield f"{event.bye.name} has a bye."


@tell.register
def _scored(event: events.BattleScored) -> Iterator[Line]:
    outcome = f"{event.winner.name} wins" if event.winner else "drawn"
    way = event.result.way if event.result else event.way
    yield Strong(f"{event.players[0].name} v {event.players[1].name}: {outcome}"), f" ({way or 'unfinished'})"


@tell.register
def _carried_over(event: CarriedOver) -> Iterator[Line]:
    if event.roll:
        yield f"For {event.player}, {event.change}, needing {event.roll.needs}+ ", dice(event.roll)
    else:
        yield f"For {event.player}, {event.change}"


@tell.register
def _ended(event: events.CampaignEnded) -> Iterator[Line]:
    if event.won:
        winner, _ = event.standings[0]
        yield Strong(f"🏆 {winner.name} wins the campaign")
    else:
        yield Strong("The campaign is ended, with no winner")
    for place, (player, points) in enumerate(event.standings, 1):
        yield Code(str(place)), f" {player.name}: {counted(points, 'point')}"
    if event.unfinished:
        yield f"{counted(event.unfinished, 'battle')} under way can be played out, but will not be scored."
    yield SCORING
