"""`/roster`: the forces."""

from collections.abc import Iterator
from functools import partial

from discord import app_commands
from discord.ext import commands

from cogs.game import show_status
from cogs.orders import Text
from cogs.runtime.client import Interaction
from cogs.ui import autocomplete, replies
from cogs.ui.autocomplete import Completer, from_list
from referee.game import lobby
from referee.game.autocomplete import Suggestion
from referee.game.record import Game
from rules.orders import Order


async def _change(interaction: Interaction, verb: str, **options: object) -> None:
    await replies.change(interaction, partial(lobby.change_roster, Order.of(verb, **options)))


def _for_give(option: str) -> Completer:
    """From the scenario before the game starts, and from the ruleset's offers after."""

    def in_lobby(game: Game, _: Interaction) -> Iterator[Suggestion]:
        values = [] if game.started else game.state.roster_names if option == "who" else game.state.items
        return (Suggestion(value, value) for value in values)

    before, after = autocomplete.from_game(in_lobby), autocomplete.for_option("give", option)

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await before(interaction, typed) or await after(interaction, typed)

    return complete


_on_the_roster = autocomplete.from_game(
    lambda game, _: [] if game.started else [Suggestion(name, name) for name in game.state.roster_names]
)


class Roster(commands.GroupCog, name="roster", description="See and change the forces"):
    @app_commands.command(description="Show the forces")
    async def show(self, interaction: Interaction) -> None:
        await show_status(interaction)

    @app_commands.command(description="Remove a unit, a squad or a fighter before the game starts")
    @app_commands.describe(who="Its name or number")
    @app_commands.autocomplete(who=_on_the_roster)
    async def remove(self, interaction: Interaction, who: Text) -> None:
        await _change(interaction, "remove", who=who)

    @app_commands.command(description="Hand out a weapon, a bomb, a blade or a tool")
    @app_commands.describe(
        who="Who gets it",
        item="What they get. In Frag, any name if you give its damage",
        damage="Frag: damage dice, for a weapon from your own cards",
        ammo="Frag: rounds. Leave it out for no limit",
    )
    @app_commands.autocomplete(who=_for_give("who"), item=_for_give("item"))
    async def give(
        self,
        interaction: Interaction,
        who: Text,
        item: Text,
        damage: int | None = None,
        ammo: int | None = None,
    ) -> None:
        await _change(interaction, "give", who=who, item=item, damage=damage, ammo=ammo)

    @app_commands.command(description="Frag: add a fighter. The three scores share 7 points")
    @app_commands.describe(name="The fighter's name", health="1 to 4", speed="1 to 4", accuracy="1 to 4")
    async def fighter(self, interaction: Interaction, name: Text, health: int, speed: int, accuracy: int) -> None:
        await _change(interaction, "fighter", name=name, health=health, speed=speed, accuracy=accuracy)

    @app_commands.command(description="Sidney Street: add a unit, or replace the one with that name")
    @app_commands.rename(kind="class")
    @app_commands.describe(
        name="The unit's name",
        side="anarchists or authorities",
        kind="1 anarchists, 2 soldiers, 3 police",
        figures="How many figures",
        weapon="rifle or pistol",
        snipers="How many of the soldiers are snipers: at most four in the whole force",
        bombs="How many carry a petrol bomb",
    )
    @app_commands.autocomplete(
        side=from_list("anarchists", "authorities"),
        kind=from_list("anarchists", "soldiers", "police"),
        weapon=from_list("rifle", "pistol"),
    )
    async def unit(
        self,
        interaction: Interaction,
        name: Text,
        side: Text,
        kind: Text,
        figures: int,
        weapon: Text,
        snipers: int | None = None,
        bombs: int | None = None,
    ) -> None:
        kit = {"class": kind, "weapon": weapon, "snipers": snipers, "bombs": bombs}
        await _change(interaction, "unit", name=name, side=side, figures=figures, **kit)

    @app_commands.command(description="Sniper!: add a squad, or replace the one with that name")
    @app_commands.describe(
        name="The squad's name",
        side="Its side",
        kind="regular, partisan or crew",
        men="How many men",
        weapons="Such as: 6 R, 2 MP, MG, unarmed",
    )
    @app_commands.autocomplete(side=autocomplete.every_seat, kind=from_list("regular", "partisan", "crew"))
    async def squad(
        self,
        interaction: Interaction,
        name: Text,
        side: Text,
        kind: Text,
        men: int,
        weapons: Text | None = None,
    ) -> None:
        await _change(interaction, "squad", name=name, side=side, kind=kind, men=men, weapons=weapons)
