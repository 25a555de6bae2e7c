"""Who may do what in a campaign."""

from referee.campaigns.record import Campaign, Entrant
from referee.draft import Call, Draft
from referee.game.people import Person
from rules.refusal import Refusal
from rules.text.spans import Command


def organises(campaign: Campaign, call: Call) -> bool:
    return call.by.id == campaign.organiser.id or call.manages_server


def check_organises(campaign: Campaign, call: Call) -> None:
    if not organises(campaign, call):
        raise Refusal(f"Only its organiser, {campaign.organiser.name}, or a member with Manage Server can do that.")


def organised(draft: Draft) -> Campaign:
    """Gives the campaign, if the caller may run it."""
    check_organises(draft.campaign, draft.call)
    return draft.campaign


def own_entry(campaign: Campaign, person: Person) -> Entrant:
    """Gives the caller's place, if they are playing."""
    entrant = campaign.entry_of(person)
    if entrant is None or entrant.has_left:
        raise Refusal("You are not in this campaign. Use ", Command("campaign join"), ".")
    return entrant
