"""`/game`: from a new game to its end."""

import asyncio
from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from cogs import completion, replies
from cogs.client import PERMISSIONS, Interaction
from cogs.ordering import Text
from cogs.replies import answering
from referee import lobby, lookup, seats, turns
from referee.suggestions import Suggestion, matching
from reports import guidance
from reports.card import Card
from reports.panel import news_lines, panel_card
from rules.prose import listed
from rules.registry import RULESETS, TITLES

GAMES = [app_commands.Choice(name=title, value=game) for game, title in TITLES.items()]

_PERMISSION_NAMES = {"read_messages": "View Channel", "send_messages_in_threads": "Send Messages in Threads"}


async def open_game(
    interaction: Interaction, game: str, mode: str, scenario: str | None = None, variant: str | None = None
) -> None:
    async with answering(interaction) as reply:
        rules = RULESETS[game, mode]
        await reply.change(
            partial(lobby.new_game, rules, lobby.scenario_called(rules, scenario, variant)), opens="game"
        )
        if missing := _missing_permissions(interaction):
            advice = "The game will work, but ask an admin to grant them so that I can post everything in full."
            await reply.private(Card([f"In this channel I lack: {listed(missing)}.", advice]))


async def show_panel(interaction: Interaction, seat: str | None = None, first_menu: int | None = None) -> None:
    async with answering(interaction) as reply:
        game = await lookup.latest_game(reply.db, reply.call.channel_id)
        seat = seats.seat_of(game, reply.call.by, seat)
        news = news_lines(await lookup.news_for(reply.db, game, seat))
        card = await asyncio.to_thread(panel_card, game, seat, news, first_menu or 0)
        await reply.private(card, in_place=first_menu is not None)


def _missing_permissions(interaction: Interaction) -> list[str]:
    missing = PERMISSIONS & ~interaction.app_permissions
    if isinstance(interaction.channel, discord.Thread):
        missing.update(send_messages=False, create_public_threads=False)
    return [_PERMISSION_NAMES.get(name) or name.replace("_", " ").title() for name, lacks in missing if lacks]


async def _scenarios(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    rules = RULESETS.get((interaction.namespace.game, interaction.namespace.mode or "board"))
    found = [Suggestion(scenario.name, key) for key, scenario in rules.scenarios.items()] if rules else []
    return completion.choices(matching(typed, found))


async def _variants(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    rules = RULESETS.get((interaction.namespace.game, "tabletop"))
    variants = lobby.scenario_called(rules, None).variants if rules else ()
    return completion.choices(matching(typed, [Suggestion(variant, variant) for variant in variants]))


_free_seats = completion.from_game(
    lambda game, _: (Suggestion(chair.name, chair.name) for chair in seats.free_chairs(game))
)


class Games(commands.GroupCog, name="game", description="Start, join and run a game"):
    @app_commands.command(description="Open a game in this channel, with you as its referee")
    @app_commands.describe(
        game="Which game",
        mode="board: I hold the map. tabletop: you move real figures and state range and cover",
        scenario="The map and forces",
        variant="Frag: deathmatch, teams or last man standing",
    )
    @app_commands.choices(game=GAMES)
    @app_commands.autocomplete(scenario=_scenarios, variant=_variants)
    async def new(
        self,
        interaction: Interaction,
        game: str,
        mode: Literal["board", "tabletop"] = "board",
        scenario: Text | None = None,
        variant: Text | None = None,
    ) -> None:
        await open_game(interaction, game, mode, scenario, variant)

    @app_commands.command(description="Take a seat")
    @app_commands.describe(seat="The side or fighter to play")
    @app_commands.autocomplete(seat=_free_seats)
    async def join(self, interaction: Interaction, seat: Text | None = None) -> None:
        await replies.change(interaction, partial(seats.join, seat))

    @app_commands.command(description="Give up your seat, so that someone else can take it")
    @app_commands.describe(seat="Which seat, if not all of yours")
    @app_commands.autocomplete(seat=completion.my_seats)
    async def leave(self, interaction: Interaction, seat: Text | None = None) -> None:
        await replies.change(interaction, partial(seats.leave, seat))

    @app_commands.command(description="Start the game")
    async def start(self, interaction: Interaction) -> None:
        await replies.change(interaction, lobby.start)

    @app_commands.command(description="Show the forces, and whom the game is waiting for")
    async def status(self, interaction: Interaction) -> None:
        async with answering(interaction) as reply:
            await reply.private(guidance.status_card(await lookup.latest_game(reply.db, reply.call.channel_id)))

    @app_commands.command(description="Your private panel: your state, your secrets, and what you can do")
    @app_commands.describe(seat="Which of your seats, if you hold several")
    @app_commands.autocomplete(seat=completion.my_seats)
    async def turn(self, interaction: Interaction, seat: Text | None = None) -> None:
        await show_panel(interaction, seat)

    @app_commands.command(description="A picture of the board, as you may see it")
    @app_commands.describe(around="A square, hex or figure to zoom in on")
    @app_commands.autocomplete(around=completion.anyone)
    async def board(self, interaction: Interaction, around: Text | None = None) -> None:
        async with answering(interaction) as reply:
            game = await lookup.latest_game(reply.db, reply.call.channel_id)
            viewer = seats.seat_of(game, reply.call.by) if game.started and game.seats_of(reply.call.by) else None
            await reply.private(guidance.board_card(game, viewer, around))

    @app_commands.command(description="Give up the game")
    @app_commands.describe(seat="Which of your seats, if you hold several")
    @app_commands.autocomplete(seat=completion.my_seats)
    async def concede(self, interaction: Interaction, seat: Text | None = None) -> None:
        await replies.change(interaction, partial(turns.concede, seat))

    @app_commands.command(description="Referee: stop the game with no winner. Its record stays readable")
    async def end(self, interaction: Interaction) -> None:
        await replies.change(interaction, lobby.end)
