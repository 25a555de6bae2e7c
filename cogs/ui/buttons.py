"""Presses of the buttons that `reports/buttons.py` makes. An id is input like any other: it grants nothing."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Self

import discord
from discord.ext import commands

from cogs.audit import show_log
from cogs.campaigns import change as change_campaign
from cogs.game import show_panel
from cogs.learn import open_lesson
from cogs.orders import give_lines, orders_box, text_box
from cogs.runtime.client import Interaction
from cogs.ui import replies
from cogs.ui.new_game import Wanted, open_game
from cogs.ui.replies import answering
from referee import queries
from referee.campaigns import running as campaigns
from referee.computer import seats as computers
from referee.game import consent, lobby, seats, tutorial
from referee.game import orders as turns
from referee.game.orders import Press
from referee.journal import free_rolls
from referee.play import Change
from referee.queries import Filter
from reports.cards.panel import suggestion_card
from rules.odds import read_query
from rules.refusal import Refusal
from rules.registry import TITLES
from rules.text.orders import parse

_DECISION = r"(?P<game>[0-9]+):(?P<seat>\w+):(?P<key>[\w.]+):(?P<acted>[0-9]+)"
_ORDER = f"{_DECISION}:(?P<line>.+)"
_ASK = rf"u1:ask:(?P<option>\w+):{_ORDER}"


class Stateless(discord.ui.DynamicItem[discord.ui.Item[Any]], template=""):
    """A component whose id is all that there is to it."""

    parts: re.Match[str]

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction[Any], item: discord.ui.Item[Any], match: re.Match[str]
    ) -> Self:
        component = cls(item)
        component.parts = match
        return component

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        if await replies.admitted(interaction):
            await self.pressed(interaction, **self.parts.groupdict())

    pressed: Callable[..., Awaitable[None]]


class NewGame(Stateless, template=rf"u1:new:(?P<game>{'|'.join(TITLES)}):(?P<mode>board|tabletop)"):
    async def pressed(self, interaction: Interaction, game: str, mode: str) -> None:
        await open_game(interaction, Wanted(game, mode))


class Lobby(Stateless, template=r"u1:lobby:(?P<game>[0-9]+):(?P<act>start|join|recruit|computer):(?P<name>.*)"):
    async def pressed(self, interaction: Interaction, game: str, act: str, name: str) -> None:
        acts: dict[str, Change] = {
            "start": lobby.start,
            "join": partial(seats.join, name),
            "computer": computers.play_against,
            "recruit": partial(lobby.recruit, name),
        }
        await replies.change(interaction, acts[act], game_id=int(game))


class GiveOrder(Stateless, template=f"u1:order:{_ORDER}"):
    async def pressed(self, interaction: Interaction, **parts: str) -> None:
        await _give(interaction, {}, **parts)


class PickOrder(Stateless, template=rf"u1:menu:{_DECISION}:(?P<menu>[0-9]{{1,4}})"):
    async def pressed(self, interaction: Interaction, **parts: str) -> None:
        data: Any = interaction.data
        await _give(interaction, {}, line=data["values"][0], **parts)


class PickMenu(Stateless, template=r"u1:menus:[0-9]+:(?P<seat>\w+)"):
    async def pressed(self, interaction: Interaction, seat: str) -> None:
        data: Any = interaction.data
        await show_panel(interaction, seat, int(data["values"][0]))


class OpenPanel(Stateless, template=r"u1:panel:[0-9]+"):
    async def pressed(self, interaction: Interaction) -> None:
        await show_panel(interaction)


class AskFirst(Stateless, template=_ASK):
    """An order that lacks a number. The text box takes the button's id, and so remembers the rest."""

    async def pressed(self, interaction: Interaction, option: str, **_: str) -> None:
        box = text_box(self.custom_id, option.capitalize(), f"The {option}", placeholder="6")
        await interaction.response.send_modal(box)


async def _give(
    interaction: Interaction,
    more: dict[str, str],
    game: str,
    seat: str,
    key: str,
    acted: str,
    line: str,
    menu: str = "0",
) -> None:
    async with answering(interaction) as reply:
        orders = [order.but(options={**order.options, **more}) for order in parse(line)]
        panel = (seat, int(menu)) if interaction.message and interaction.message.flags.ephemeral else None
        await reply.change(partial(turns.press, Press(seat, key, int(acted)), orders), game_id=int(game), panel=panel)


class TextBoxes(commands.Cog):
    """discord.py forgets a modal at a restart, so these too are told apart by their ids."""

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is not discord.InteractionType.modal_submit or not await replies.admitted(interaction):
            return
        data: Any = interaction.data
        row = data["components"][0]
        text = (row.get("component") or row["components"][0])["value"]
        if found := re.fullmatch(r"u1:orders:([0-9]+)", data["custom_id"]):
            await give_lines(interaction, text, int(found[1]))
        elif found := re.fullmatch(_ASK, data["custom_id"]):
            parts = found.groupdict()
            await _give(interaction, {parts.pop("option"): text}, **parts)


class LogPage(
    Stateless,
    template=r"u1:log:(?P<trail>[0-9]+):(?P<last>[0-9]{1,9}):(?P<player>[0-9]*):(?P<turn>[0-9]+):(?P<kind>.*)",
):
    async def pressed(self, interaction: Interaction, trail: str, last: str, player: str, turn: str, kind: str) -> None:
        await show_log(interaction, trail, Filter(player, int(turn), kind), int(last))


class ShowRoll(Stateless, template=r"u1:show:(?P<number>[0-9]+):(?P<n>[0-9]{1,9})"):
    async def pressed(self, interaction: Interaction, number: str, n: str) -> None:
        async with answering(interaction) as reply:
            trail = await queries.trail(reply.db, reply.call.channel_id, number)
            if not (found := await queries.entries(reply.db, trail, int(n), int(n))):
                raise Refusal(f"There is no entry {n} here.")
            await reply.change(
                partial(free_rolls.show, found[0]), on=trail.row.id, once=free_rolls.showing(trail.row.id, int(n))
            )


class Consent(Stateless, template=r"u1:consent:(?P<game>[0-9]+):(?P<n>[0-9]+):(?P<answer>yes|no)"):
    async def pressed(self, interaction: Interaction, game: str, n: str, answer: str) -> None:
        await replies.change(interaction, partial(consent.answer, int(n), answer == "yes"), game_id=int(game))


class CampaignLobby(Stateless, template=r"u1:campaign:(?P<number>[0-9]+):(?P<act>join|start)"):
    async def pressed(self, interaction: Interaction, number: str, act: str) -> None:
        await change_campaign(interaction, campaigns.join if act == "join" else campaigns.start, int(number))


class Learn(Stateless, template=rf"u1:learn:(?P<game>{'|'.join(TITLES)})"):
    async def pressed(self, interaction: Interaction, game: str) -> None:
        await open_lesson(interaction, game)


class DoIt(Stateless, template=r"u1:lesson:(?P<game>[0-9]+):(?P<acted>[0-9]+)"):
    async def pressed(self, interaction: Interaction, game: str, acted: str) -> None:
        await replies.change(interaction, partial(tutorial.do_it, int(acted)), game_id=int(game))


class Suggest(Stateless, template=r"u1:suggest:[0-9]+:(?P<seat>\w+)"):
    async def pressed(self, interaction: Interaction, seat: str) -> None:
        async with answering(interaction) as reply:
            game = await queries.latest_game(reply.db, reply.call.channel_id)
            await reply.private(
                await asyncio.to_thread(suggestion_card, game, seats.seat_of(game, reply.call.by, seat))
            )


def _suggested(message: discord.Message | None) -> str:
    text = "\n".join([message.content, *(embed.description or "" for embed in message.embeds)]) if message else ""
    return "\n".join(re.findall(r"^`(.+)`$", text, re.MULTILINE))


class SendSuggestion(Stateless, template=f"u1:send:{_DECISION}"):
    async def pressed(self, interaction: Interaction, **parts: str) -> None:
        await _give(interaction, {}, line=_suggested(interaction.message), **parts)


class EditSuggestion(Stateless, template=r"u1:edit:(?P<game>[0-9]+)"):
    async def pressed(self, interaction: Interaction, game: str) -> None:
        await interaction.response.send_modal(orders_box(int(game), _suggested(interaction.message)))


class RollIt(Stateless, template=r"u1:roll:(?P<query>.+)"):
    async def pressed(self, interaction: Interaction, query: str) -> None:
        assert interaction.message
        async with answering(interaction) as reply:
            once = f"roll:{interaction.message.id}"
            await reply.change(partial(free_rolls.rule, read_query(query)), opens="loose", once=once)


ALL = Stateless.__subclasses__()
