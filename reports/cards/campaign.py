"""A campaign's standings and rosters."""

from referee.campaigns.record import Battle, Campaign, NoThread
from reports.card import Card, Code, Line, Moment, Place, Span, Strong, marked
from reports.wording.campaigns import SCORING
from rules.registry import CARRY_OVER, TITLES
from rules.text.english import counted

NEEDS_THREADS = (
    "A campaign opens a thread for each battle. It needs a text channel in which I have Create Public Threads "
    "and Send Messages in Threads."
)
_STALLS = {
    NoThread.PERMISSIONS: f"{NEEDS_THREADS} Grant them, then use `/campaign status`.",
    NoThread.TOO_MANY: "This server has all the active threads that Discord allows. "
    "Close some, then use `/campaign status`.",
    NoThread.REFUSED: "Discord refused to open a battle's thread. `/campaign status` tries again.",
    NoThread.OUTAGE: "Discord failed to open a battle's thread. I will keep trying, and `/campaign status` tries now.",
}


def stalled_line(why: NoThread) -> Line:
    return marked(f"The campaign waits. {_STALLS[why]}")


def _stage(campaign: Campaign) -> str:
    if campaign.over:
        return "over"
    return f"turn {campaign.turn} of {campaign.turns}" if campaign.turn else "not started"


def _where(battle: Battle) -> Span:
    if battle.scored:
        return "over"
    return Place(battle.thread_id) if battle.thread_id else "waiting for a thread"


def standings_card(campaign: Campaign) -> Card:
    lines: list[Line] = [Strong(f"{TITLES[campaign.game]} campaign: {_stage(campaign)}")]
    for place, entrant in enumerate(campaign.standings, 1):
        points = counted(entrant.points, "point")
        facts = f": {points}, {entrant.wins} won, opponents {campaign.opponents_points(entrant)}"
        lines.append((Code(str(place)), " ", Strong(entrant.person.name), facts))
    if campaign.deadline:
        lines += ["", ("This turn ends ", Moment(campaign.deadline), ", or when its battles do.")]
    elif campaign.stalled:
        lines += ["", stalled_line(campaign.stalled_by)]
    if not campaign.over:
        for battle in campaign.battles:
            names = " v ".join(campaign.entrant(player).person.name for player in battle.players)
            lines.append((f"{names}: ", _where(battle)))
    return Card([*lines, SCORING])


def campaign_help_card(campaign: Campaign) -> Card:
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
