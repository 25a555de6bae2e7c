"""A campaign from its opening to its end. Each function is one change to its trail."""

from referee.campaigns import league, marches, members, timing
from referee.campaigns.events import CampaignEnded, CampaignOpened, MapWon, StoryPosted
from referee.campaigns.planning import FOR_ORDERS, usual_length
from referee.campaigns.record import Campaign
from referee.campaigns.rights import organised
from referee.clocks import pings
from referee.draft import Draft
from referee.journal.entry import EntryKind
from rules.campaigns.plan import Plan
from rules.campaigns.theatre import Theatre
from rules.refusal import Refusal
from rules.text.names import tidy_lines
from rules.text.spans import Command


def new(plan: Plan, length: int | None, for_orders: int | None, pace: int | None, draft: Draft) -> None:
    if draft.maybe_campaign:
        raise Refusal("This channel has a campaign already. ", Command("campaign status"), " shows it.")
    by, length = draft.call.by, length or usual_length(plan, pace)
    campaign = Campaign(plan=plan, organiser=by, turn_seconds=length, pace=pace)
    if plan.has_map:
        campaign.orders_seconds = for_orders or min(FOR_ORDERS, length)
        campaign.maybe_theatre = Theatre.at_the_start(plan)
        for establishment in plan.forces:
            campaign.upkeep.raise_force(establishment)
    draft.maybe_campaign = campaign
    opened = CampaignOpened(
        game=plan.game, organiser=by, turns=plan.turns, turn_seconds=length, name=plan.name, about=plan.about
    )
    draft.record(EntryKind.NEW, opened)


async def start(draft: Draft) -> None:
    campaign = organised(draft)
    if campaign.turn:
        raise Refusal("The campaign has started already.")
    if campaign.plan.has_map:
        marches.check_both_sides(campaign)
    else:
        league.draw_lots(draft)
    await _open_turn(draft)


async def move_on(draft: Draft) -> None:
    """Carries out the turn's orders if that is next, and closes the turn once it has no battle left to fight."""
    campaign = draft.campaign
    if campaign.paused_at or campaign.unscored or (campaign.awaited and not is_late(campaign, draft.now)):
        raise Refusal("The turn is still being played.")
    if campaign.ordering:
        marches.march(draft)
    if not campaign.unscored:
        await close_turn(draft)


def is_late(campaign: Campaign, now: float) -> bool:
    return campaign.deadline is not None and campaign.deadline <= now


async def close_turn(draft: Draft) -> None:
    """Ends a turn, and opens the next or names the winner."""
    campaign = draft.campaign
    campaign.successors = {}
    if campaign.plan.has_map:
        marches.close_turn(draft)
    if ending := _ending(campaign):
        _finish(draft, ending)
        campaign.untold = await pings.those_awake(draft, (entrant.person.id for entrant in campaign.playing))
    elif not campaign.playing:
        abandon(draft)
    else:
        await _open_turn(draft)


def _ending(campaign: Campaign) -> CampaignEnded | MapWon | None:
    if campaign.plan.has_map:
        return marches.outcome(campaign)
    return league.final_table(campaign, won=bool(campaign.playing)) if league.is_played_out(campaign) else None


async def _open_turn(draft: Draft) -> None:
    members.deal_to_the_empty_handed(draft)
    if draft.campaign.plan.has_map:
        await marches.open_turn(draft)
    else:
        league.pair(draft)


async def tell_the_rest(draft: Draft) -> None:
    """Pings the result to those for whom the campaign ended in their quiet hours."""
    campaign = draft.campaign
    campaign.untold = await pings.those_awake(draft, campaign.untold)
    if draft.pings and (ending := _ending(campaign)):
        draft.record(EntryKind.REMINDER, ending)


def end(draft: Draft) -> None:
    organised(draft)
    abandon(draft)


def abandon(draft: Draft) -> None:
    """Stops the campaign with no winner."""
    campaign = draft.campaign
    campaign.is_abandoned, campaign.unsettled, campaign.untold = True, None, {}
    _finish(draft, league.final_table(campaign, won=False))


def _finish(draft: Draft, ending: CampaignEnded | MapWon) -> None:
    campaign = draft.campaign
    if campaign.paused_at:  # its battles can be played out
        campaign.changes += 1
    campaign.over, campaign.ordering, campaign.intents = True, False, {}
    campaign.deadline = campaign.paused_at = None
    draft.record(EntryKind.END, ending)


def post_story(text: str, draft: Draft) -> None:
    organised(draft)
    if not tidy_lines(text):
        raise Refusal("There are no words in that.")
    draft.record(EntryKind.REFEREE, StoryPosted(by=draft.call.by, text=tidy_lines(text)))


def note_place(number: int, thread_id: int, game_id: int | None, draft: Draft) -> None:
    """Notes where a battle is fought. A stalled turn gets its deadline once every battle has a thread."""
    campaign = draft.campaign
    battle = campaign.battle(number)
    battle.thread_id, battle.game_id = thread_id, game_id
    if all(battle.thread_id for battle in campaign.unscored):
        timing.release(draft)


def note_told(changes: int, numbers: list[int], draft: Draft) -> None:
    """Notes that the threads have learnt of so many changes, and of these battles' verdicts."""
    campaign = draft.campaign
    campaign.changes_told = changes
    if changes == campaign.changes:
        for number in numbers:
            campaign.battle(number).is_ruled = False
