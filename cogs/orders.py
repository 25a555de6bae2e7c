"""`/orders` and `/done`."""

from discord import app_commands
from discord.ext import commands

from cogs.runtime.client import Interaction
from cogs.ui import autocomplete
from cogs.ui.options import Text
from cogs.ui.orders import give, give_lines, orders_box
from cogs.ui.replies import answering
from referee import queries
from referee.game import teams
from referee.game.seats import viewer
from referee.refusals import NO_GAME
from rules.refusal import Refusal


class Orders(commands.Cog):
    @app_commands.command(description="Give a whole turn's orders at once, one a line")
    @app_commands.describe(lines="Orders split by semicolons. Leave it out to get a text box")
    async def orders(self, interaction: Interaction, lines: str | None = None) -> None:
        if lines:
            await give_lines(interaction, lines)
            return
        async with answering(interaction) as reply:
            game = await queries.running_game(reply.db, reply.call.channel_id)
            if game is None:
                raise Refusal(*NO_GAME)
            seat_id = viewer(game, reply.call.by)
            plotted = teams.plotted(game, seat_id) if seat_id else []
            await reply.text_box(orders_box(game.id, plotted))

    @app_commands.command(description="End your turn, hand in your plot, or pass")
    @app_commands.describe(seat="Which of your seats, if you hold several")
    @app_commands.autocomplete(seat=autocomplete.my_seats)
    async def done(self, interaction: Interaction, seat: Text | None = None) -> None:
        await give(interaction, "done", seat=seat)
