"""What a stake in a campaign bars someone from in a battle's thread, though they have no seat there."""

from referee import queries
from referee.draft import Draft
from referee.game.people import Person
from rules.refusal import Refusal


async def has_a_stake(draft: Draft, person: Person) -> bool:
    """Says whether the game counts for a campaign, and a person stands to gain or lose by it."""
    found = await queries.battle_of(draft.db, draft.game)
    return found is not None and (draft.game.plays(person) or found[0].has_a_stake(person, found[1]))


async def check_may_fight_for(draft: Draft, person: Person, side: str) -> None:
    """Refuses someone who is of the other side in the campaign, and so would be glad to lose."""
    if found := await queries.battle_of(draft.db, draft.game):
        campaign, battle = found
        own = campaign.side_in(battle, person)
        if own is not None and draft.game.side_ids[own] != side:
            raise Refusal(f"{person.name} is on the other side in this campaign, so cannot take that seat.")
