"""Campaigns in words."""

from collections.abc import Iterator

from referee import events
from referee.campaigns.record import DRAW, WIN, Campaign
from referee.clocks.durations import spoken
from reports.card import Card, Code, Line, Moment, Note, Place, Strong, marked
from reports.wording.dispatch import dice, tell, thrown
from rules.carry_over import CarriedOver
from rules.registry import CARRY_OVER, TITLES
from rules.text.english import counted

NEEDS_THREADS = (
    "A campaign opens a thread for each battle. It needs a text channel in which I have Create Public Threads "
    "and Send Messages in Threads."
)
_SCORING = Note(
    f"A win or a bye scores {WIN}, and a draw {DRAW}. Ties go to battles won, then opponents' points, then the lot "
    "rolled at the start. A battle unfinished at the deadline goes to whoever missed fewer turns in it."
)


def standings_card(campaign: Campaign) -> Card:
    stage = "over" if campaign.over else f"turn {campaign.turn} of {campaign.turns}" if campaign.turn else "not started"
    lines: list[Line] = [Strong(f"{TITLES[campaign.game]} campaign: {stage}")]
    for place, entrant in enumerate(campaign.standings, 1):
        facts = (
            f"{counted(entrant.points, 'point')}, {entrant.wins} won, opponents {campaign.opponents_points(entrant)}"
        )
        lines.append((Code(str(place)), " ", Strong(entrant.person.name), f": {facts}"))
    if campaign.deadline:
        lines += ["", ("This turn ends ", Moment(campaign.deadline), ", or when its battles do.")]
    elif campaign.stalled:
        lines += ["", NEEDS_THREADS]
    if not campaign.over:
        for battle in campaign.battles:
            names = " v ".join(campaign.entrant(player).person.name for player in battle.players)
            where = "over" if battle.scored else Place(battle.thread_id) if battle.thread_id else "waiting for a thread"
            lines.append((f"{names}: ", where))
    return Card([*lines, _SCORING])


def help_card(campaign: Campaign) -> Card:
    card = standings_card(campaign)
    if campaign.turn:
        advice = "Play in your battle's thread, where `/help` says how. `/campaign roster` shows what you carry over."
    else:
        advice = "`/campaign join` enters you, and the organiser begins it with `/campaign start`."
    card.lines += ["", marked(advice)]
    return card


def roster_card(campaign: Campaign) -> Card:
    lines: list[Line] = []
    for entrant in campaign.standings:
        lines += [Strong(entrant.person.name), *CARRY_OVER[campaign.game].describe(entrant.kept)]
    return Card(lines or [marked("Nobody has joined yet. Use `/campaign join`.")])


@tell.register
def _opened(event: events.CampaignOpened) -> Iterator[Line]:
    yield Strong(f"A campaign of {TITLES[event.game]}")
    yield f"{counted(event.turns, 'turn')} of at most {spoken(event.turn_seconds)} each. Organiser: ", event.organiser
    yield "Press Join. When everyone has, the organiser presses Start."
    yield _SCORING


@tell.register
def _joined(event: events.CampaignJoined) -> Iterator[Line]:
    yield event.player, f" joins the campaign{' from its next turn' * event.late}: {counted(event.players, 'player')}."


@tell.register
def _lots_drawn(event: events.LotsDrawn) -> Iterator[Line]:
    yield f"Lots for {', '.join(player.name for player in event.players)}: ", Code(thrown(event.throw))


@tell.register
def _paired(event: events.Paired) -> Iterator[Line]:
    yield Strong(f"Campaign turn {event.turn} of {event.of}"), ", until ", Moment(event.until)
    yield from (f"{first.name} v {second.name}" for first, second in event.pairs)
    if event.bye:
        yield f"{event.bye.name} has a bye."


@tell.register
def _scored(event: events.BattleScored) -> Iterator[Line]:
    outcome = f"{event.winner.name} wins" if event.winner else "drawn"
    yield Strong(f"{event.players[0].name} v {event.players[1].name}: {outcome}"), f" ({event.way})"


@tell.register
def _carried_over(event: CarriedOver) -> Iterator[Line]:
    roll = (f", needing {event.roll.needs}+ ", dice(event.roll)) if event.roll else ()
    yield f"For {event.player}, {event.change}", *roll


@tell.register
def _ended(event: events.CampaignEnded) -> Iterator[Line]:
    yield Strong(
        f"🏆 {event.standings[0][0].name} wins the campaign" if event.won else "The campaign is ended, with no winner"
    )
    for place, (player, points) in enumerate(event.standings, 1):
        yield Code(str(place)), f" {player.name}: {counted(points, 'point')}"
    if event.unfinished:
        yield f"{counted(event.unfinished, 'battle')} under way can be played out, but will not be scored."
    yield _SCORING
