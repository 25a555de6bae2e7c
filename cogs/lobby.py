"""The buttons that open a game from another: **Play again**, and those at the end of a lesson."""

from dataclasses import replace
from functools import partial

from cogs.runtime.client import Interaction
from cogs.ui import access
from cogs.ui.replies import Reply, answering
from referee import queries
from referee.game import lobby, tutorial
from referee.game.record import Game, Stage
from referee.game.seats import free_seats
from referee.play import Change
from rules.refusal import Refusal
from storage.trails import TrailKind


async def _game(reply: Reply, game_id: int) -> tuple[queries.Trail, Game]:
    access.check_member_may_type(reply.interaction)
    trail = await queries.trail(reply.db, reply.call.channel_id, game_id)
    if trail.game is None or not trail.game.started:
        raise Refusal("That button is for no game that was played here.")
    return trail, trail.game


async def _start_if_alone(reply: Reply, game: Game | None) -> None:
    """Starts a game in which there is nobody else to wait for."""
    assert game
    others = [player for player in game.players if player.is_member and player.id != reply.call.by.id]
    if game.rules.has_board and not others and not free_seats(game):
        reply.call = replace(reply.call, interaction_id=None)
        await reply.change(lobby.start, game_id=game.id)


async def play_again(interaction: Interaction, game_id: int) -> None:
    async with answering(interaction) as reply:
        trail, last = await _game(reply, game_id)
        scenario = await queries.scenario_of(reply.db, trail)
        played = await reply.change(partial(lobby.play_again, last, scenario), opens=TrailKind.GAME)
        await _start_if_alone(reply, played.game)


async def _leave_the_lesson(reply: Reply, change: Change, game_id: int) -> None:
    """Makes the change. A panel that offered it goes, as the next is opened from the foot of the channel."""
    if not reply.is_from_a_panel:
        await reply.change(change, game_id=game_id)
        return
    await reply.post_unasked(await reply.commit(change, game_id=game_id))
    await reply.close_panel()


async def play_on(interaction: Interaction, game_id: int) -> None:
    async with answering(interaction) as reply:
        await _leave_the_lesson(reply, tutorial.play_on, game_id)


async def play_a_full_game(interaction: Interaction, game_id: int) -> None:
    async with answering(interaction) as reply:
        _, lesson = await _game(reply, game_id)
        if lesson.stage is not Stage.OVER:
            await _leave_the_lesson(reply, tutorial.finish, game_id)
            reply.call = replace(reply.call, interaction_id=None)
        played = await reply.change(partial(tutorial.open_full_game, lesson.game), opens=TrailKind.GAME)
        await _start_if_alone(reply, played.game)
