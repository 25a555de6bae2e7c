"""`/orders` and `/done`, and the step from any play command to an order."""

from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from cogs.runtime import errors
from cogs.runtime.client import Interaction
from cogs.ui import autocomplete, replies
from cogs.ui.replies import answering
from referee import queries
from referee.draft import NO_GAME
from referee.game import orders as turns
from referee.game.seats import viewer
from reports.card import Code
from rules.orders import Order
from rules.refusal import Refusal
from rules.text.orders import LONGEST_ORDERS, parse

Text = app_commands.Range[str, 1, 200]


async def give(interaction: Interaction, verb: str, **options: object) -> None:
    await replies.change(interaction, partial(turns.give_orders, [Order.of(verb, **options)]))


async def give_lines(interaction: Interaction, text: str, game_id: int | None = None) -> None:
    async with answering(interaction) as reply:
        try:
            await reply.change(partial(turns.give_orders, parse(text)), game_id=game_id)
        except Refusal as refusal:
            # Discord has thrown the text box away, and a whole turn is a lot to type twice.
            card = errors.card_for(refusal)
            card.lines += [
                "Your orders, to copy:",
                *(Code(line) for line in text.splitlines() if line.strip()),
            ]
            await reply.private(card)


def text_box(custom_id: str, title: str, label: str, **field: Any) -> discord.ui.Modal:
    """Its answer reaches `cogs.buttons.TextBoxes` by its id."""
    box = discord.ui.Modal(title=title, custom_id=custom_id)
    box.add_item(discord.ui.TextInput(label=label, custom_id="lines", **field))
    box.stop()
    return box


def orders_box(game_id: int, text: str = "") -> discord.ui.Modal:
    return text_box(
        f"u1:orders:{game_id}",
        "Orders for this turn",
        "One order a line",
        style=discord.TextStyle.paragraph,
        placeholder="move 1a-d\nfire 1 2 range:10 cover:hard\ndone",
        default=text[:LONGEST_ORDERS] or None,
        max_length=LONGEST_ORDERS,
    )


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
                raise Refusal(NO_GAME)
            seat = viewer(game, reply.call.by)
            plotted = game.rules.plotted(game.view(seat), seat) if seat else []
            await interaction.response.send_modal(orders_box(game.id, "\n".join(map(str, plotted))))

    @app_commands.command(description="End your turn, hand in your plot, or pass")
    @app_commands.describe(seat="Which of your seats, if you hold several")
    @app_commands.autocomplete(seat=autocomplete.my_seats)
    async def done(self, interaction: Interaction, seat: Text | None = None) -> None:
        await give(interaction, "done", seat=seat)
