"""Taking back `/game end`."""

from referee import queries
from referee.draft import Draft
from referee.events import GameReopened
from referee.game.people import Person
from referee.game.record import Game, Stage
from referee.journal import proof
from referee.journal.entry import EntryKind
from rules.refusal import Refusal
from storage.trails import TrailKind


def can_be_reopened(game: Game) -> bool:
    """Says whether a game was stopped with no result. A campaign has scored such a battle already."""
    return game.stage is Stage.OVER and game.result is None and not game.campaign_channel


async def check(draft: Draft) -> None:
    game = draft.game
    if not can_be_reopened(game):
        raise Refusal("Only a game that was ended with no result can be taken up again.")
    trails = await queries.recent_trails(draft.db, draft.call.channel_id)
    if any(trail.row.id > game.id and trail.row.kind is not TrailKind.FREE_ROLLS for trail in trails):
        raise Refusal("Another game has been opened here since, so this one stays ended.")


async def reopen(draft: Draft, by: Person) -> None:
    """Takes the game up where it stopped. Its sealed key has been given out, so a new one is committed to."""
    await check(draft)
    game, head = draft.game, draft.head
    game.stage = Stage.RUNNING if game.started else Stage.LOBBY
    game.clock.deadlines, game.clock.nudges = [], []
    earlier, head.sealed_key = head.sealed_key, draft.keys()
    event = GameReopened(by=by, earlier_key=earlier, sealed_commitment=proof.commitment(head.sealed_key))
    draft.record(EntryKind.REFEREE, event)
