"""`/referee`."""

from collections.abc import Iterator
from functools import partial

from discord import app_commands
from discord.ext import commands

from cogs import completion, replies
from cogs.client import Interaction
from cogs.ordering import Text
from cogs.replies import answering
from referee import refereeing
from referee.game import Game
from referee.suggestions import Suggestion
from rules.orders import Order, parse


def _anyone(game: Game, _: Interaction) -> Iterator[Suggestion]:
    names = game.rules.names(game.view(None)) if game.started else {}
    return (Suggestion(f"{key} {name}", key) for key, name in names.items())


_fields = completion.from_game(lambda game, _: (Suggestion(field, field) for field in game.rules.fields))


class Refereeing(commands.GroupCog, name="referee", description="For the game's referee. Every act is posted"):
    @app_commands.command(description="Use real dice for the next command that rolls")
    @app_commands.describe(faces="In the order rolled, 6 4 4, or labelled: hit 6 4 reserve 3")
    async def dice(self, interaction: Interaction, faces: app_commands.Range[str, 1, 1000]) -> None:
        await replies.change(interaction, partial(refereeing.type_dice, faces))

    @app_commands.command(name="set", description="Correct the books")
    @app_commands.describe(
        who="The unit, figure, fighter or building", field="What to correct", value="Its right value"
    )
    @app_commands.autocomplete(who=completion.from_game(_anyone), field=_fields)
    async def correct(self, interaction: Interaction, who: Text, field: Text, value: Text) -> None:
        order = Order.of("set", who=who, field=field, value=value)
        await replies.change(interaction, partial(refereeing.correct, order))

    @app_commands.command(description="Give orders for any seat")
    @app_commands.describe(orders="Order lines, split by semicolons", seat="The seat to act for")
    @app_commands.autocomplete(seat=completion.every_seat)
    async def act(self, interaction: Interaction, orders: str, seat: Text | None = None) -> None:
        async with answering(interaction) as reply:
            await reply.change(partial(refereeing.act, seat, parse(orders)))
