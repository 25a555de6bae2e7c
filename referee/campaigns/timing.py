"""A campaign's deadlines: pauses, extensions, holidays, and the pings that go with a turn."""

from referee.campaigns.events import CampaignPaused, CampaignResumed, HolidayTaken, OrdersAwaited, TurnExtended
from referee.campaigns.record import Campaign, NoThread
from referee.campaigns.rights import organised
from referee.clocks import durations, pings
from referee.draft import Draft
from referee.journal.entry import EntryKind
from rules.refusal import Refusal
from rules.text.spans import Command


def start_the_clock(campaign: Campaign, now: int) -> int:
    """Gives the turn's orders or battles their whole time, from when everyone who is needed is back."""
    now = campaign.paused_at or now
    campaign.held_until = _all_back_at(campaign, now)
    campaign.deadline = campaign.held_until + (campaign.orders_seconds if campaign.ordering else campaign.turn_seconds)
    return campaign.deadline


def _all_back_at(campaign: Campaign, now: int) -> int:
    return max([now, *(entrant.away_until for entrant in campaign.awaited)])


def stall(draft: Draft, why: NoThread = NoThread.PERMISSIONS) -> None:
    """Holds the campaign while its threads cannot be opened."""
    draft.campaign.deadline = None
    draft.campaign.stalled_by = why


def release(draft: Draft) -> None:
    """Gives a held campaign a whole turn again."""
    if draft.campaign.stalled:
        start_the_clock(draft.campaign, draft.now)


def _under_way(draft: Draft) -> Campaign:
    campaign = organised(draft)
    if not campaign.turn:
        raise Refusal("The campaign has not started, so no clock is running.")
    return campaign


def pause(draft: Draft) -> None:
    campaign = _under_way(draft)
    if campaign.paused_at:
        raise Refusal("The campaign is paused already. ", Command("campaign resume"), " goes on.")
    campaign.paused_at = draft.now
    campaign.changes += 1
    draft.record(EntryKind.CLOCK, CampaignPaused(by=draft.call.by))


def resume(draft: Draft) -> None:
    campaign = _under_way(draft)
    if not campaign.paused_at:
        raise Refusal("The campaign is not paused.")
    stopped_for = draft.now - campaign.paused_at
    if campaign.deadline:
        campaign.deadline += stopped_for
    campaign.untold = {player: at + stopped_for for player, at in campaign.untold.items()}
    campaign.paused_at = None
    campaign.changes += 1
    draft.record(EntryKind.CLOCK, CampaignResumed(until=campaign.deadline))


def extend(typed: str, draft: Draft) -> None:
    campaign = _under_way(draft)
    if campaign.deadline is None:
        raise Refusal("This turn has no deadline yet. ", Command("campaign status"), " says why.")
    seconds = durations.read(typed)
    campaign.deadline += seconds
    draft.record(EntryKind.CLOCK, TurnExtended(by=draft.call.by, until=campaign.deadline, seconds=seconds))


def go_away(typed: str, draft: Draft) -> None:
    """Stops the caller's clocks in the whole campaign, or with `back` starts them and gives back what is unused."""
    campaign, now = draft.campaign, draft.now
    entrant = campaign.entry_of(draft.call.by)
    if entrant is None or entrant.has_left:
        raise Refusal("Only a campaign's own players have holidays. A substitute can use ", Command("game leave"), ".")
    is_back = durations.means_back(typed)
    until = now if is_back else now + durations.read(typed)
    longer_by = until - max(now, entrant.away_until)
    if longer_by > campaign.holiday_left(entrant):
        most = campaign.holiday_left(entrant) + max(0, entrant.away_until - now)
        raise Refusal(
            f"This campaign allows {campaign.plan.holiday_days} days of holiday, and you have "
            f"{durations.spoken(most) or 'none'} left. For longer, ask the organiser for ",
            Command("campaign pause"),
            ".",
        )
    entrant.away_until = until
    entrant.holiday_taken += longer_by
    if campaign.deadline:
        all_back = _all_back_at(campaign, now)
        campaign.deadline += all_back - max(now, campaign.held_until)
        campaign.held_until = all_back
    campaign.changes += 1
    holiday = HolidayTaken(
        player=entrant.person,
        until=None if is_back else until,
        seconds=until - now,
        seconds_left=campaign.holiday_left(entrant),
        deadline=campaign.deadline,
    )
    draft.record(EntryKind.CLOCK, holiday)


async def ask_for_orders(draft: Draft, players: list[str]) -> None:
    """Pings those who still owe orders, or puts that off until they are back and awake. Each is reminded once."""
    campaign = draft.campaign
    reminder = (campaign.deadline or 0) - campaign.orders_seconds // 4
    for entrant in campaign.awaited:
        player = entrant.person.id
        if player not in players:
            continue
        if entrant.away_until > draft.now:
            campaign.untold[player] = entrant.away_until
        elif asleep := await pings.those_awake(draft, [player]):
            campaign.untold |= asleep
        elif reminder > draft.now:
            campaign.untold[player] = reminder


async def remind(draft: Draft) -> None:
    """Sends the pings for orders that have fallen due."""
    campaign = draft.campaign
    due = [player for player, at in campaign.untold.items() if at <= draft.now]
    campaign.untold = {player: at for player, at in campaign.untold.items() if player not in due}
    if campaign.ordering and campaign.deadline:
        await ask_for_orders(draft, due)
        if draft.pings:
            draft.record(EntryKind.REMINDER, OrdersAwaited(until=campaign.deadline))
