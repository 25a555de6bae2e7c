"""The step from any play command, button or text box to its orders."""

from functools import partial
from typing import Any

import discord

from cogs.runtime import errors
from cogs.runtime.client import Interaction
from cogs.ui import replies
from cogs.ui.replies import answering
from referee.game.orders import give_orders
from reports import button_ids
from reports.card import Code
from rules.orders import Order
from rules.refusal import Refusal
from rules.text.orders import LONGEST_ORDERS, parse


async def give(interaction: Interaction, verb: str, **options: object) -> None:
    """Gives the one order that a slash command spells."""
    await replies.change(interaction, partial(give_orders, [Order.of(verb, **options)]))


async def give_lines(interaction: Interaction, text: str, game_id: int | None = None) -> None:
    """Gives order lines. If they are refused they are shown back, since a whole turn is a lot to type twice."""
    async with answering(interaction) as reply:
        try:
            await reply.change(partial(give_orders, parse(text)), game_id=game_id)
        except Refusal as refusal:
            card = errors.card_for(refusal)
            card.lines.append("Your orders, to copy:")
            card.lines += [Code(line) for line in text.splitlines() if line.strip()]
            await reply.private(card)


def text_box(box_id: button_ids.ButtonId, title: str, label: str, **field: Any) -> discord.ui.Modal:
    """Makes a text box, whose answer reaches `cogs.buttons` by its id."""
    box = discord.ui.Modal(title=title, custom_id=button_ids.fresh_box_id(box_id))
    box.add_item(discord.ui.TextInput(label=label, custom_id="lines", **field))
    box.stop()
    return box


def orders_box(game_id: int, orders: list[Order]) -> discord.ui.Modal:
    """Makes the text box for a whole turn, with some orders in it already."""
    return text_box(
        button_ids.OrdersBox(game_id=game_id),
        "Orders for this turn",
        "One order a line",
        style=discord.TextStyle.paragraph,
        placeholder="move 1a-d\nfire 1 2 range:10 cover:hard\ndone",
        default="\n".join(map(str, orders))[:LONGEST_ORDERS] or None,
        max_length=LONGEST_ORDERS,
    )
