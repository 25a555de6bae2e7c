"""Moving campaigns along: opening battles' threads, scoring them, and starting the next turn.

Each step is stored before the next is taken, so after a crash `advance` simply carries on.
"""

import asyncio
import logging
from functools import partial
from typing import Final

import discord

from cogs.runtime.outbox import UNDELIVERED, Courier
from referee import queries
from referee.campaigns import running as campaigns
from referee.campaigns.record import Battle, Campaign
from referee.draft import Call
from referee.game import lobby
from referee.game.people import UMPIRE
from referee.game.record import Game, Stage
from referee.locks import ChannelLocks
from referee.play import Change, Play
from reports.card import Card
from reports.cards.campaigns import NEEDS_THREADS

log = logging.getLogger("umpire")

_A_WEEK_IN_MINUTES: Final = 10080


class Marshal:
    def __init__(self, client: discord.Client, play: Play, courier: Courier) -> None:
        self._client = client
        self._play = play
        self._courier = courier
        self._locks = ChannelLocks()

    def lock(self, channel_id: int) -> asyncio.Lock:
        """While it is held, no campaign moves on in the channel."""
        return self._locks[channel_id]

    async def advance(self, guild_id: int, channel_id: int, *, asked: bool = False) -> None:
        """A thread that Discord has refused is tried again only when a person has `asked`."""
        call = Call(guild_id, channel_id, UMPIRE)
        async with self._locks[channel_id]:
            while (campaign := await queries.running_campaign(self._play.db, channel_id)) and campaign.turn:
                if all(battle.scored for battle in campaign.battles):
                    await self._change(call, campaigns.next_turn, "campaign")
                    continue
                late = campaign.deadline is not None and campaign.deadline <= self._play.clock()
                for index, battle in enumerate(campaign.battles):
                    if battle.thread_id is None and campaign.stalled and not asked:
                        continue
                    if await self._tend(call, campaign, index, late=late):
                        break
                else:
                    return

    async def _change(self, call: Call, change: Change, opens: str | None = None) -> int:
        played = await self._play.change(call, change, opens=opens)
        await self._courier.announce(played)
        return played.row.id

    async def _tend(self, call: Call, campaign: Campaign, index: int, *, late: bool) -> bool:
        """Takes one battle a step further, if it can."""
        battle = campaign.battles[index]
        if battle.scored:
            return False
        if battle.thread_id is None:
            if late:
                await self._change(call, partial(campaigns.score, index, None), "campaign")
            return late or await self._open_thread(call, campaign, index)
        there = Call(call.guild_id, battle.thread_id, UMPIRE)
        game = await self._battle(there, battle)
        if game is None:
            await self._change(there, partial(campaigns.open_battle, campaign, battle, call.channel_id), "game")
        elif battle.game_id != game.id:
            note = partial(campaigns.note, index, thread_id=battle.thread_id, game_id=game.id)
            await self._change(call, note, "campaign")
        elif game.stage is Stage.OVER:
            await self._change(call, partial(campaigns.score, index, game), "campaign")
        elif late:
            await self._change(there, campaigns.call_time)
        elif game.stage is Stage.LOBBY:
            await self._change(there, lobby.begin)
        else:
            return False
        return True

    async def _battle(self, there: Call, battle: Battle) -> Game | None:
        """One that was damaged and set aside is fought again."""
        if battle.game_id and (game := (await queries.trail(self._play.db, there.channel_id, battle.game_id)).game):
            return game
        return await queries.running_game(self._play.db, there.channel_id)

    async def _open_thread(self, call: Call, campaign: Campaign, index: int) -> bool:
        """Gives whether the campaign changed."""
        names = " v ".join(campaign.entrant(player).person.name for player in campaign.battles[index].players)
        try:
            channel = self._client.get_channel(call.channel_id) or await self._client.fetch_channel(call.channel_id)
            assert isinstance(channel, discord.TextChannel)
            thread = await channel.create_thread(
                name=f"Turn {campaign.turn}: {names}"[:100],
                type=discord.ChannelType.public_thread,
                auto_archive_duration=_A_WEEK_IN_MINUTES,
            )
        except UNDELIVERED as error:
            log.warning("Cannot open a thread in channel %s: %s", call.channel_id, error)
            if campaign.stalled or not isinstance(error, discord.Forbidden | discord.NotFound):
                return False
            await self._change(call, campaigns.stall, "campaign")
            advice = "The campaign waits. Grant them, then use /campaign status."
            await self._courier.tell(call.channel_id, Card([NEEDS_THREADS, advice]))
        else:
            await self._change(call, partial(campaigns.note, index, thread_id=thread.id), "campaign")
        return True
