"""Showing secrets to those entitled to them: whispers, and the referee's all-seeing view."""

from dataclasses import replace

from cogs.runtime.client import Interaction
from cogs.ui.replies import Reply, answering
from referee import queries
from referee.events import SecretWords
from referee.game import powers
from referee.game.record import Game
from reports.card import Card
from reports.wording.dispatch import told
from rules.refusal import Refusal


async def let_referee_look(reply: Reply, game: Game) -> None:
    """Refuses anyone but a neutral referee. The first time, the channel is told that they see everything."""
    powers.check_referee(game, reply.call.by)
    if game.referee.id not in game.interests.looked:
        await reply.change(powers.look, game_id=game.id)
        reply.call = replace(reply.call, interaction_id=None)  # the same command may go on to make another entry


async def show_all_to_referee(reply: Reply, game: Game) -> bool:
    """Lets the caller see hidden figures if there are any and they are the neutral referee, and says whether."""
    if not game.rules.hides_figures or not powers.may_look(game, reply.call.by):
        return False
    await let_referee_look(reply, game)
    return True


async def read_whisper(interaction: Interaction, game_id: int, n: int) -> None:
    async with answering(interaction) as reply:
        person = reply.call.by
        trail = await queries.trail(reply.db, reply.call.channel_id, game_id)
        if trail.game is None:
            raise Refusal("That button is for no game that was played here.")
        audiences = [person.audience, *trail.game.sides_of(person), *trail.game.revealed_seats]
        entries = await queries.entries(reply.db, trail, n, n)
        words = [event for entry in entries for event in entry.events(audiences) if isinstance(event, SecretWords)]
        if not words:
            raise Refusal("That whisper is not for you. Anyone can read it once the game is over.")
        await reply.private(Card(told(words)))
