"""Where a campaign stands, and its rosters."""

from collections.abc import Iterator

from referee.campaigns import marches
from referee.campaigns.record import COMPUTER, Battle, Campaign, NoThread
from referee.clocks.durations import spoken
from referee.game.people import Person
from reports.card import Card, Code, Line, Moment, Place, Small, Span, Strong, marked
from reports.cards import campaign_plan
from reports.cards.campaign import lobby_buttons, look
from reports.registry import PRESENTATIONS
from rules.campaigns.forces import VETERAN_KILLS
from rules.text.english import counted, listed, sentence
from rules.text.spans import Command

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
    if not campaign.turn:
        return "not started"
    return f"turn {campaign.turn} of {campaign.plan.turns}{', paused' if campaign.paused_at else ''}"


def status_card(campaign: Campaign, viewer: Person) -> Card:
    """Shows the map or the table, and what the turn is waiting for. It holds no secret."""
    plan = campaign.plan
    card = Card([Strong(f"{campaign.title}: {_stage(campaign)}")], PRESENTATIONS[campaign.game].colour)
    card.lines += _sides(campaign) if plan.has_map else _standings(campaign)
    if campaign.turn and not campaign.over:
        card.lines += ["", *_this_turn(campaign)]
    if (entrant := campaign.entry_of(viewer)) and not campaign.over:
        left = spoken(campaign.holiday_left(entrant)) or "none"
        card.lines.append(Small(f"Holiday left to you: {left}. ", Command("game away"), " takes some."))
    card.lines += ["", *campaign_plan.how_to_win(plan), *campaign_plan.terms(campaign)]
    if plan.has_map:
        card.illustration = campaign_plan.map_of(plan, marches.situation(campaign), sentence(_stage(campaign)))
    if campaign.ordering:
        card.buttons.append(look(campaign, "orders"))
    if campaign.turn:
        card.buttons += [look(campaign, "roster"), look(campaign, "chronicle")]
    elif not campaign.over:
        card.buttons += lobby_buttons(campaign)
    return card


def _standings(campaign: Campaign) -> Iterator[Line]:
    for place, entrant in enumerate(campaign.standings, 1):
        facts = (
            f": {counted(entrant.points, 'point')}, {entrant.wins} won, opponents {campaign.opponents_points(entrant)}"
        )
        yield Code(str(place)), " ", Strong(entrant.person.name), facts, " (has left)" if entrant.has_left else ""


def _sides(campaign: Campaign) -> Iterator[Line]:
    for number, side in enumerate(campaign.plan.sides):
        yield Strong(f"{side.name}: {counted(campaign.theatre.points[number], 'point')}")
        for force in campaign.forces_of(number):
            commander, area = campaign.commander(force), campaign.plan.areas[campaign.theatre.places[force]]
            is_free = commander == COMPUTER and number not in campaign.computer_sides
            yield f"{campaign.forces[force].name} ({'free' if is_free else commander.name}), at {area.name}"


def _this_turn(campaign: Campaign) -> Iterator[Line]:
    if campaign.ordering:
        yield f"▶ Waiting for orders from {listed(entrant.person.name for entrant in campaign.awaited) or 'nobody'}."
    for battle in campaign.battles_of(campaign.turn):
        yield f"Battle {battle.number}, {campaign.battle_title(battle)}: ", _how_it_stands(campaign, battle)
    if campaign.stalled:
        yield stalled_line(campaign.stalled_by)
    elif campaign.deadline and not campaign.paused_at and campaign.ordering:
        yield "Orders close ", Moment(campaign.deadline), ", or when all are in."
    elif campaign.deadline and not campaign.paused_at:
        yield "This turn ends ", Moment(campaign.deadline), ", or when its battles do."


def _how_it_stands(campaign: Campaign, battle: Battle) -> Span:
    if battle.verdict:
        winner = battle.verdict.winner
        return "drawn" if winner is None else f"won by {campaign.side_name(battle, winner)}"
    if battle.scored:
        return "over"
    return Place(battle.thread_id) if battle.thread_id else "waiting for a thread"


def campaign_help_card(campaign: Campaign, viewer: Person) -> Card:
    card = status_card(campaign, viewer)
    if campaign.ordering:
        advice = "Press **Orders** to move, hold or rest. `/campaign roster` shows your men."
    elif campaign.turn:
        advice = "Play in your battle's thread, where `/help` says how. `/campaign roster` shows what you carry over."
    else:
        advice = "`/campaign join` enters you, and the organiser begins it with `/campaign start`."
    card.lines[1:1] = [marked(advice), ""]
    return card


def roster_card(campaign: Campaign, viewer: Person) -> Card:
    """Lists every force, the viewer's own first."""
    lines: list[Line] = []
    for force in sorted(range(len(campaign.forces)), key=lambda force: campaign.commander(force).id != viewer.id):
        if campaign.plan.has_map or campaign.commander(force) != COMPUTER:
            lines += _muster_roll(campaign, force)
    if lines:
        rule = f"House rule: {VETERAN_KILLS} kills make a veteran, who has +1 to fire. "
        lines.append(Small(rule, Command("campaign name"), " names your force and its men."))
    for entrant in [] if lines else campaign.standings:
        lines += [Strong(entrant.person.name), *campaign.carry_over.describe(entrant.kept)]
    return Card(lines or [marked("Nobody has joined yet. Use `/campaign join`.")], PRESENTATIONS[campaign.game].colour)


def _muster_roll(campaign: Campaign, number: int) -> Iterator[Line]:
    force, commander = campaign.forces[number], campaign.commander(number)
    under = f" ({commander.name})" if campaign.turn or commander != COMPUTER else ""
    yield Strong(force.name), f"{under}, {len(force.men)} of {force.full_strength}"
    for man in force.men:
        facts = [man.name, campaign.armies.weapon_noun(man.weapon), counted(man.kills, "kill") if man.kills else ""]
        facts += ["★ veteran" if man.is_veteran else "", "wounded" if man.wounded else ""]
        yield ", ".join(filter(None, facts))
    if force.fallen:
        yield Small(f"Lost: {listed(man.name for man in force.fallen)}")
