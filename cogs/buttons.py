"""Presses of the buttons that `reports/buttons.py` makes. An id is input like any other: it grants nothing."""

import re
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Self

import discord

from cogs import replies
from cogs.audit import show_log
from cogs.client import Interaction
from cogs.game import open_game
from cogs.replies import answering
from referee import lobby, seats, turns
from referee.play import Change
from referee.turns import Press
from rules.orders import parse
from rules.registry import TITLES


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
        await self.pressed(interaction, **self.parts.groupdict())

    pressed: Callable[..., Awaitable[None]]


class NewGame(Stateless, template=rf"u1:new:(?P<game>{'|'.join(TITLES)}):(?P<mode>board|tabletop)"):
    async def pressed(self, interaction: Interaction, game: str, mode: str) -> None:
        await open_game(interaction, game, mode)


class Lobby(Stateless, template=r"u1:lobby:(?P<game>[0-9]+):(?P<act>start|join|recruit):(?P<name>.*)"):
    async def pressed(self, interaction: Interaction, game: str, act: str, name: str) -> None:
        acts: dict[str, Change] = {
            "start": lobby.start,
            "join": partial(seats.join, name),
            "recruit": partial(lobby.recruit, name),
        }
        await replies.change(interaction, acts[act], game_id=int(game))


class GiveOrder(
    Stateless,
    template=r"u1:order:(?P<game>[0-9]+):(?P<seat>\w+):(?P<key>[\w.]+):(?P<acted>[0-9]+):(?P<line>.+)",
):
    async def pressed(self, interaction: Interaction, game: str, seat: str, key: str, acted: str, line: str) -> None:
        async with answering(interaction) as reply:
            press = partial(turns.press, Press(seat, key, int(acted)), parse(line)[0])
            await reply.change(press, game_id=int(game))


class LogPage(Stateless, template=r"u1:log:(?P<trail>[0-9]+):(?P<last>[0-9]+)"):
    async def pressed(self, interaction: Interaction, trail: str, last: str) -> None:
        await show_log(interaction, trail, int(last))


ALL = (NewGame, Lobby, GiveOrder, LogPage)
