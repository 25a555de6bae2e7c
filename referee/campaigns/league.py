"""A league's turns: pairing the players, and naming the winner."""

from referee.campaigns import pairing, timing
from referee.campaigns.events import CampaignEnded, ChapterTold, LotsDrawn, Paired
from referee.campaigns.record import WIN, Battle, Campaign, Contingent, Entrant, Meeting
from referee.draft import Draft
from referee.journal.entry import EntryKind
from rules.campaigns import leagues
from rules.dice.throws import faces_of
from rules.refusal import Refusal
from rules.text.spans import Command


def draw_lots(draft: Draft) -> None:
    entrants = draft.campaign.entrants
    if len(entrants) < 2:
        raise Refusal(
            "A campaign takes at least two players. Each presses Join, or uses ", Command("campaign join"), "."
        )
    throws = draft.dice.throw("lots", len(entrants), 1000)
    for entrant, lot in zip(entrants, faces_of(throws), strict=True):
        entrant.lot = lot
    draft.record(EntryKind.CAMPAIGN, LotsDrawn(players=tuple(entrant.person for entrant in entrants), throw=throws[0]))


def is_played_out(campaign: Campaign) -> bool:
    return campaign.turn >= campaign.plan.turns or len(campaign.playing) < 2


def pair(draft: Draft) -> None:
    """Opens the next turn, with a battle for each pair."""
    campaign = draft.campaign
    pairs, bye = pairing.pair([entrant for entrant in campaign.standings if entrant in campaign.playing])
    if bye:
        bye.byes += 1
        bye.points += WIN
    campaign.turn += 1
    first_number = len(campaign.battles) + 1
    for first, second in pairs:
        _add_battle(campaign, first, second)
    paired = Paired(
        turn=campaign.turn,
        of=campaign.plan.turns,
        pairs=tuple((first.person, second.person) for first, second in pairs),
        bye=bye.person if bye else None,
        until=timing.start_the_clock(campaign, draft.now),
        first_number=first_number,
    )
    draft.record(EntryKind.CAMPAIGN, paired)
    if story := campaign.plan.story_for(campaign.turn):
        draft.events.append(ChapterTold(text=story))


def _add_battle(campaign: Campaign, first: Entrant, second: Entrant) -> None:
    first.met.append(Meeting(second.person.id, had_first_seat=True))
    second.met.append(Meeting(first.person.id, had_first_seat=False))
    battle = Battle(
        number=len(campaign.battles) + 1,
        turn=campaign.turn,
        players=([first.person], [second.person]),
        scenario=leagues.scenario_key(campaign.plan, campaign.turn),
        mode=campaign.plan.mode,
        contingents=[
            Contingent(force=force, side=side, names=[man.name for man in campaign.forces[force].men])
            for side, entrant in enumerate((first, second))
            for force in entrant.forces
        ],
    )
    campaign.battles.append(battle)


def final_table(campaign: Campaign, *, won: bool) -> CampaignEnded:
    standings = () if campaign.plan.has_map else tuple((each.person, each.points) for each in campaign.standings)
    unfinished = [battle for battle in campaign.unscored if battle.game_id]
    return CampaignEnded(standings=standings, won=won, unfinished=len(unfinished))
