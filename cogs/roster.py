"""`/roster`: the forces."""

from collections.abc import Iterable
from functools import partial

from discord import app_commands
from discord.ext import commands

from cogs import force_box
from cogs.game import show_status
from cogs.runtime.client import Interaction
from cogs.ui import autocomplete, replies
from cogs.ui.autocomplete import Completer, from_game, plainly
from cogs.ui.options import Text, command_for
from referee.game import lobby
from referee.game.autocomplete import Completion, matching
from referee.game.record import Game
from referee.scenarios.forces import saving
from rules.orders import Order
from rules.registry import GAMES
from storage import uploads


async def _change(verb: str, interaction: Interaction, options: dict[str, object]) -> None:
    await replies.change(interaction, partial(lobby.change_roster, Order.of(verb, **options)))


@from_game
def _on_the_roster(game: Game, interaction: Interaction) -> Iterable[Completion]:
    return [] if game.started else plainly(game.scenario.roster_names)


@from_game
def _items(game: Game, interaction: Interaction) -> Iterable[Completion]:
    return [] if game.started else plainly(game.scenario.items)


@from_game
def _sides(game: Game, interaction: Interaction) -> Iterable[Completion]:
    return plainly([side.name for side in game.sides])


async def _saved_forces(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    game = await autocomplete.game_here(interaction)
    kept = await uploads.of_guild(interaction.client.play.db, interaction.guild_id or 0)
    names = [upload.name for upload in kept if game and (upload.kind, upload.game) == (saving.KIND, game.game)]
    return autocomplete.choices(matching(typed, plainly(names)))


def _for_give(option: str, in_the_lobby: Completer) -> Completer:
    """Completes from the scenario before the game starts, and from the ruleset's offers after."""
    in_play = autocomplete.for_option("give", option)

    async def completer(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await in_the_lobby(interaction, typed) or await in_play(interaction, typed)

    return completer


class Roster(commands.GroupCog, name="roster", description="See and change the forces"):
    def __init__(self) -> None:
        assert self.app_command
        for game in GAMES.values():
            for form in game.roster_verbs:
                self.app_command.add_command(command_for(game.key, form, partial(_change, form.name)))

    @app_commands.command(description="Show the forces")
    async def show(self, interaction: Interaction) -> None:
        await show_status(interaction)

    @app_commands.command(description="Remove a unit, a squad or a fighter before the game starts")
    @app_commands.describe(who="Its name or number")
    @app_commands.autocomplete(who=_on_the_roster)
    async def remove(self, interaction: Interaction, who: Text) -> None:
        await _change("remove", interaction, {"who": who})

    @app_commands.command(description="Hand out a weapon, a bomb, a blade or a tool")
    @app_commands.describe(
        who="Who gets it",
        item="What they get. In Frag, any name if you give its damage",
        damage="Frag: damage dice, for a weapon from your own cards",
        ammo="Frag: rounds. Leave it out for no limit",
    )
    @app_commands.autocomplete(who=_for_give("who", _on_the_roster), item=_for_give("item", _items))
    async def give(
        self, interaction: Interaction, who: Text, item: Text, damage: int | None = None, ammo: int | None = None
    ) -> None:
        await _change("give", interaction, {"who": who, "item": item, "damage": damage, "ammo": ammo})

    @app_commands.command(description="Type in a whole force at once, before the game starts")
    @app_commands.describe(
        side="Whose force. Default: your own, or for the referee everyone's",
        save="A name to keep it under, for this server",
        saved="A force that was kept before, to start from",
    )
    @app_commands.autocomplete(side=_sides, saved=_saved_forces)
    async def force(
        self, interaction: Interaction, side: Text | None = None, save: Text | None = None, saved: Text | None = None
    ) -> None:
        await force_box.open_box(interaction, side, save, saved)

    @app_commands.command(name="name", description="Give figures their own names")
    @app_commands.describe(who="A unit or squad, or some of its figures", names="In order, split by commas")
    @app_commands.autocomplete(who=_on_the_roster)
    async def name_figures(self, interaction: Interaction, who: Text, names: app_commands.Range[str, 1, 2000]) -> None:
        await _change("name", interaction, {"who": who, "names": names})

    @app_commands.command(description="Empty the roster before the game starts")
    @app_commands.describe(side="Whose forces. Only the referee may leave it out, for everyone's")
    @app_commands.autocomplete(side=_sides)
    async def clear(self, interaction: Interaction, side: Text | None = None) -> None:
        await _change("clear", interaction, {"side": side})
