"""`/roll` and `/odds`."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from cogs.runtime.client import Interaction
from cogs.ui.options import command_for
from cogs.ui.replies import answering
from referee import queries
from referee.journal import free_rolls
from reports.cards.odds import answered
from rules.dice import notation
from rules.odds import DiceQuestion
from rules.orders import Order
from rules.questions import Question
from rules.registry import GAMES
from storage.trails import TrailKind


async def _answer(kind: type[Question], interaction: Interaction, options: dict[str, object]) -> None:
    async with answering(interaction) as reply:
        game = await queries.running_game(reply.db, reply.call.channel_id) if kind.game else None
        tables = game.tables_by_game.get(kind.game) if game else None
        question = kind.read(Order.of(kind.topic(), **options), tables)
        await reply.public(await reply.work.long(answered, question, game.id if game and tables else None))


class Rolling(commands.Cog):
    @app_commands.command(description="Roll any dice, on the record, with or without a game")
    @app_commands.describe(
        dice="Such as 2d6+1, 4d6kh3, 6d6 4+, d66 or 6#3d6",
        secret="Only you see it, until you choose to show and prove it",  # noqa: S106
    )
    async def roll(self, interaction: Interaction, dice: str, secret: bool = False) -> None:
        async with answering(interaction) as reply:
            roll = partial(free_rolls.roll, notation.read(dice), secret=secret)
            await reply.change(roll, opens=TrailKind.FREE_ROLLS)


class Odds(commands.GroupCog, name="odds", description="Exact odds and a quick ruling, with no game needed"):
    def __init__(self) -> None:
        for game in GAMES.values():
            group = self.app_command
            if any(kind.topic() != kind.form.name for kind in game.questions):
                group = app_commands.Group(name=game.key, description=game.title, parent=group)
            for kind in game.questions:
                assert group
                group.add_command(command_for(game.key, kind.form, partial(_answer, kind)))

    @app_commands.command(description=DiceQuestion.form.about)
    @app_commands.describe(dice=DiceQuestion.form.options[0].about)
    async def dice(self, interaction: Interaction, dice: str) -> None:
        await _answer(DiceQuestion, interaction, {"dice": dice})
