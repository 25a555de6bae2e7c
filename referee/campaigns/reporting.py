"""Results that people report: by agreement, or on the organiser's word, for a battle under way or one that is over."""

from referee import queries
from referee.campaigns import results, running
from referee.campaigns.events import BattleMoved, ClaimRefused, ResultClaimed, ResultTaken, Verdict
from referee.campaigns.record import Battle, Campaign, Claim
from referee.campaigns.rights import organised, organises
from referee.clocks import pings
from referee.draft import Draft
from referee.game.people import Person
from referee.journal.entry import EntryKind
from rules.campaigns.plan import SIDES
from rules.refusal import Refusal
from rules.text.names import match
from rules.text.spans import Command


def can_be_changed(campaign: Campaign, battle: Battle) -> bool:
    """Says whether a result can be reported or corrected. On a map, that is until the next march."""
    if campaign.is_abandoned or (battle.scored and battle.verdict is None):
        return False
    if not campaign.plan.has_map or battle.turn == campaign.turn:
        return True
    return campaign.ordering and battle.turn == campaign.turn - 1


def battle_called(campaign: Campaign, typed: str) -> Battle:
    """Finds a battle by its number, or the latest by its area or one of its players."""
    if not campaign.battles:
        raise Refusal("No battle has been fought in this campaign yet.")
    names: dict[str, int] = {}
    for battle in campaign.battles:
        players = [player.name for side in SIDES for player in battle.members(side)]
        names |= dict.fromkeys([campaign.battle_title(battle), *players], battle.number)
    names |= {str(battle.number): battle.number for battle in campaign.battles}  # a player may be called "2"
    return campaign.battle(match(typed.casefold().removeprefix("battle").lstrip(" #") or typed, names, "battle"))


def winners(campaign: Campaign, battle: Battle) -> list[tuple[str, int | None]]:
    """Gives the ways to name each side of a battle, and a draw."""
    sides = [(campaign.side_name(battle, side), side) for side in SIDES]
    bare = [(name.removeprefix("The "), side) for name, side in sides]
    players = [(name, side) for side in SIDES for each in battle.members(side) for name in (each.name, f"<@{each.id}>")]
    return [*sides, ("draw", None), *bare, *players]


async def report(typed_battle: str, typed_winner: str, draft: Draft) -> None:
    """Takes a result. An organiser with no stake in it is believed, and a player needs the other side's agreement."""
    campaign, person = draft.campaign, draft.call.by
    battle = battle_called(campaign, typed_battle)
    winner = match(typed_winner, winners(campaign, battle), "side in that battle")
    _check_is_news(campaign, battle, winner)
    side = campaign.side_in(battle, person)
    if side is None:
        if not organises(campaign, draft.call):
            raise Refusal(f"Only its players, or the organiser, {campaign.organiser.name}, can report that battle.")
        await _settle(battle, Verdict(winner=winner, way="by the organiser's ruling", code="organiser"), draft)
        return
    if not _speaks_for(campaign, battle, side, person):
        raise Refusal("You have no command in this campaign now, so you cannot speak for a side.")
    needs = _speakers(campaign, battle, 1 - side)
    is_answered = battle.claim and battle.claim.side != side and battle.claim.winner == winner
    if is_answered or (not needs and winner == 1 - side):
        await _settle(battle, _agreed(winner), draft)
        return
    if not needs:
        raise Refusal(
            "The other side has no player to agree, so you can report only a defeat. "
            "An organiser or a member with Manage Server who has no stake can rule on it."
        )
    battle.claim = Claim(by=person, side=side, winner=winner)
    name = "" if winner is None else campaign.side_name(battle, winner)
    claimed = ResultClaimed(by=person, number=battle.number, winner=winner, text=name, needs=tuple(needs))
    draft.record(EntryKind.CONSENT, claimed)
    await pings.those_awake(draft, [player.id for player in needs])


def _speakers(campaign: Campaign, battle: Battle, side: int) -> list[Person]:
    """Gives those who can report or agree for a side. On a map that takes a force, or anyone could join to give in."""
    if campaign.plan.has_map:
        return [entrant.person for entrant in campaign.team(side) if entrant.forces]
    return battle.members(side)


def _speaks_for(campaign: Campaign, battle: Battle, side: int, person: Person) -> bool:
    return any(speaker.id == person.id for speaker in _speakers(campaign, battle, side))


def _check_is_news(campaign: Campaign, battle: Battle, winner: int | None) -> None:
    if not can_be_changed(campaign, battle):
        raise Refusal(f"The campaign has moved on from battle {battle.number}, so its result stands.")
    if battle.verdict and battle.verdict.winner == winner:
        raise Refusal(f"That is the result of battle {battle.number} already.")


def _agreed(winner: int | None) -> Verdict:
    return Verdict(winner=winner, way="by agreement", code="agreed")


async def answer(number: int, winner: int | None, agrees: bool, draft: Draft) -> None:
    """Takes the answer to a reported result. Whoever reported it can withdraw it by refusing."""
    campaign, person = draft.campaign, draft.call.by
    battle = campaign.battle(number) if 1 <= number <= len(campaign.battles) else None
    if battle is None or battle.claim is None or battle.claim.winner != winner:
        raise Refusal("That report has lapsed. ", Command("campaign status"), " shows how the battle stands.")
    may_answer = _speaks_for(campaign, battle, 1 - battle.claim.side, person)
    if not may_answer and (agrees or person.id != battle.claim.by.id):
        raise Refusal("That is for the other side to answer.")
    if agrees:
        _check_is_news(campaign, battle, winner)
        await _settle(battle, _agreed(winner), draft)
    else:
        battle.claim = None
        draft.record(EntryKind.CONSENT, ClaimRefused(by=person, number=number))


async def _settle(battle: Battle, verdict: Verdict, draft: Draft) -> None:
    """Rules on a battle. If it had been scored, its points or the map are put right, but its losses stand."""
    campaign = draft.campaign
    if not battle.scored:
        results.rule(campaign, battle, verdict)
        draft.record(EntryKind.CAMPAIGN, ResultTaken(by=draft.call.by, number=battle.number))
        return
    results.award(campaign, battle, -1)
    results.rule(campaign, battle, verdict)
    results.award(campaign, battle, 1)
    results.tell(battle, draft, corrects=True)
    if campaign.unsettled:
        campaign.maybe_theatre, campaign.turn = campaign.unsettled, battle.turn
        campaign.over = campaign.ordering = False
        await running.close_turn(draft)
    elif campaign.over:
        await running.close_turn(draft)


async def move_to_the_table(typed: str, draft: Draft) -> None:
    """Has a battle fought on a real table, from where its result can be reported."""
    campaign = organised(draft)
    battle = battle_called(campaign, typed)
    game = await queries.running_game(draft.db, battle.thread_id) if battle.thread_id else None
    if battle.mode == "tabletop":
        raise Refusal(f"Battle {battle.number} is on the tabletop already.")
    if battle.verdict or game is None or (game.started and game.state.round > 1):
        raise Refusal(
            f"Battle {battle.number} is not in its first turn. ", Command("campaign result"), " can settle it."
        )
    if campaign.has_a_stake(draft.call.by, battle) and game.history.marks:
        raise Refusal(f"Battle {battle.number} has begun and you have a stake in it, so you cannot start it afresh.")
    if not all(map(battle.members, SIDES)):
        raise Refusal("The computer cannot see your table, and a side in that battle has no other player.")
    battle.mode = "tabletop"
    draft.record(EntryKind.CAMPAIGN, BattleMoved(number=battle.number, by=draft.call.by))
