"""`/referee`."""

from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from cogs import photos, secrets
from cogs.runtime.client import Interaction
from cogs.ui import autocomplete, replies
from cogs.ui.options import Text
from cogs.ui.replies import answering, person_of
from referee import queries
from referee.game import consent, powers, whispers
from referee.game.autocomplete import Completion
from referee.game.record import Game, Stage
from referee.game.tokens import POSITION
from reports.cards.game import referees_card
from rules.orders import Order
from rules.refusal import Refusal
from rules.rulings import RollKind
from rules.text.orders import parse


@autocomplete.from_game
def _fields(game: Game, interaction: Interaction) -> list[Completion]:
    has_a_map = game.started and game.state.own_map
    return autocomplete.plainly((*game.rules.fields, POSITION) if has_a_map else game.rules.fields)


@autocomplete.from_game
def _seats_and_referee(game: Game, interaction: Interaction) -> list[Completion]:
    return autocomplete.plainly([*(seat.name for seat in game.seats), "referee"])


@autocomplete.from_game
def _sides(game: Game, interaction: Interaction) -> list[Completion]:
    return autocomplete.plainly(side.name for side in game.sides)


@autocomplete.from_game
def _sides_or_draw(game: Game, interaction: Interaction) -> list[Completion]:
    return autocomplete.plainly([*(side.name for side in game.sides), "draw"])


@autocomplete.from_game
def _labels(game: Game, interaction: Interaction) -> list[Completion]:
    return autocomplete.plainly(dict.fromkeys(marker.label for marker in game.state.markers) if game.started else ())


@autocomplete.from_game
def _fates(game: Game, interaction: Interaction) -> list[Completion]:
    return autocomplete.plainly(game.rules.fates)


class Referee(commands.GroupCog, name="referee", description="For the game's referee. Every act is posted"):
    @app_commands.command(description="Use real dice for the next command that rolls")
    @app_commands.describe(faces="In the order rolled, 6 4 4, or labelled: hit 6 4 reserve 3. Name other dice: d10 7")
    async def dice(self, interaction: Interaction, faces: app_commands.Range[str, 1, 1000]) -> None:
        await replies.change(interaction, partial(powers.type_dice, faces))

    @app_commands.command(name="set", description="Correct the books")
    @app_commands.describe(
        who="The unit, figure, fighter or building", field="What to correct", value="Its right value"
    )
    @app_commands.autocomplete(who=autocomplete.anyone, field=_fields)
    async def correct(self, interaction: Interaction, who: Text, field: Text, value: Text) -> None:
        order = Order.of("set", who=who, field=field, value=value)
        await replies.change(interaction, partial(powers.correct, order))

    @app_commands.command(description="Put a lasting marker on a figure or a unit")
    @app_commands.describe(
        who="The unit, figure or fighter",
        label="What it is, such as barricade",
        modifier="Such as -1. A plus helps whoever rolls",
        on="The rolls that the modifier bears on",
        turns="How many turns it lasts, counting this one. Default: until you take it off",
    )
    @app_commands.autocomplete(who=autocomplete.anyone, label=_labels)
    async def mark(
        self,
        interaction: Interaction,
        who: Text,
        label: Text,
        modifier: Text | None = None,
        on: RollKind | None = None,
        turns: int | None = None,
    ) -> None:
        order = Order.of("mark", who=who, label=label, modifier=modifier, on=on, turns=turns)
        await replies.change(interaction, partial(powers.rule, order))

    @app_commands.command(description="Take a marker off")
    @app_commands.describe(who="The unit, figure or fighter", label="The marker")
    @app_commands.autocomplete(who=autocomplete.anyone, label=_labels)
    async def unmark(self, interaction: Interaction, who: Text, label: Text) -> None:
        await replies.change(interaction, partial(powers.rule, Order.of("unmark", who=who, label=label)))

    @app_commands.command(description="Kill, wound or restore a figure, with the tests that follow")
    @app_commands.describe(who="The figures, or the fighter", fate="What becomes of them")
    @app_commands.autocomplete(who=autocomplete.anyone, fate=_fates)
    async def rule(self, interaction: Interaction, who: Text, fate: Text) -> None:
        await replies.change(interaction, partial(powers.rule, Order.of("rule", who=who, fate=fate)))

    @app_commands.command(description="End the game with a result")
    @app_commands.describe(seat="The side that has won, or draw", why="Such as: they held the street")
    @app_commands.autocomplete(seat=_sides_or_draw)
    async def winner(self, interaction: Interaction, seat: Text, why: Text | None = None) -> None:
        await replies.change(interaction, partial(powers.name_winner, seat, why))

    @app_commands.command(description="Tell one side something in secret. Only for a referee with no side")
    @app_commands.describe(seat="The side to tell", text="The whisper")
    @app_commands.autocomplete(seat=_sides)
    async def whisper(self, interaction: Interaction, seat: Text, text: app_commands.Range[str, 1, 1500]) -> None:
        await replies.change(interaction, partial(whispers.whisper, seat, text))

    @app_commands.command(description="Move a hidden figure, and tell nobody. Only for a referee with no side")
    @app_commands.describe(who="The figure", to="Where it now is", face="The way that it faces")
    @app_commands.autocomplete(who=autocomplete.anyone)
    async def place(self, interaction: Interaction, who: Text, to: Text, face: Text | None = None) -> None:
        async with answering(interaction) as reply:
            await secrets.show_all_to_referee(reply, await queries.latest_game(reply.db, reply.call.channel_id))
            await reply.change(partial(powers.place, Order.of("place", who=who, to=to, face=face)))

    @app_commands.command(description="Give orders for any seat")
    @app_commands.describe(orders="Order lines, split by semicolons", seat="The seat to act for")
    @app_commands.autocomplete(seat=autocomplete.every_seat)
    async def act(self, interaction: Interaction, orders: str, seat: Text | None = None) -> None:
        async with answering(interaction) as reply:
            await reply.change(partial(powers.act, seat, parse(orders)))

    @app_commands.command(description="See a seat's secrets. Only for a referee with no side, who then can take none")
    @app_commands.describe(seat="Whose view. Leave it out to see everything")
    @app_commands.autocomplete(seat=autocomplete.every_seat)
    async def view(self, interaction: Interaction, seat: Text | None = None) -> None:
        async with answering(interaction) as reply:
            game = await queries.latest_game(reply.db, reply.call.channel_id)
            seat_id = game.seat_called(seat).id if seat else None
            if game.stage is not Stage.OVER:
                await secrets.let_referee_look(reply, game)
            await reply.private(referees_card(game, seat_id))

    @app_commands.command(description="Take back an entry and all since, within this round and the last")
    @app_commands.describe(entry="The first entry to void, as on its card. Default: the last")
    async def rewind(self, interaction: Interaction, entry: int | None = None) -> None:
        await replies.change(interaction, partial(powers.rewind, entry))

    @app_commands.command(description="Hand a seat, or the referee's job, to someone else. Also for Manage Server")
    @app_commands.describe(seat="The seat, or referee", player="Who takes it")
    @app_commands.autocomplete(seat=_seats_and_referee)
    async def replace(self, interaction: Interaction, seat: Text, player: discord.User) -> None:
        async with answering(interaction) as reply:
            if player.bot:
                raise Refusal("A bot cannot take a seat. Name a person.")
            await reply.change(partial(powers.replace, seat, person_of(player)))

    @app_commands.command(description="Stop the game and its clocks")
    async def pause(self, interaction: Interaction) -> None:
        await replies.change(interaction, powers.pause)

    @app_commands.command(description="Go on with a paused game, or with one that you ended with no result")
    async def resume(self, interaction: Interaction) -> None:
        async with answering(interaction) as reply:
            game = await queries.latest_game(reply.db, reply.call.channel_id)
            if game.stage is Stage.OVER:
                await reply.change(consent.take_back_the_end, on=game.id)
            else:
                await reply.change(powers.resume)

    @app_commands.command(description="Put a ruling or a remark on the record")
    @app_commands.describe(text="The note", image="A picture to keep with it")
    async def note(
        self, interaction: Interaction, text: app_commands.Range[str, 1, 1500], image: discord.Attachment | None = None
    ) -> None:
        if image:
            await photos.add_note(interaction, image, text)
        else:
            await replies.change(interaction, partial(powers.note, text))
