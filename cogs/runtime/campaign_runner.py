"""Moving campaigns along: opening battles' threads, scoring them, and starting the next turn.

Each step is stored before the next is taken, so after a crash `advance` simply carries on.
"""

import asyncio
import logging
from functools import partial
from typing import Final

import discord

from cogs.runtime.channels import UNDELIVERED
from cogs.runtime.outbox import Outbox
from referee import queries
from referee.campaigns import running as campaigns
from referee.campaigns.record import Battle, Campaign, NoThread
from referee.clocks import credit
from referee.draft import Call
from referee.game import lobby
from referee.game.people import UMPIRE
from referee.game.record import Game, Stage
from referee.locks import ChannelLocks
from referee.play import Change, Play
from reports.card import Card
from reports.cards.campaign import stalled_line
from rules.refusal import Refusal
from storage import trails
from storage.trails import TrailKind

log = logging.getLogger("umpire")

_A_WEEK_IN_MINUTES: Final = 10080
_TOO_MANY_THREADS = 160006
_NAME_REFUSED = {20031, 50035, 200000, 200001}


class CampaignRunner:
    def __init__(self, client: discord.Client, play: Play, outbox: Outbox) -> None:
        self._client = client
        self._play = play
        self._outbox = outbox
        self._locks = ChannelLocks()

    def lock(self, channel_id: int) -> asyncio.Lock:
        """Gives the channel's lock. While it is held, no campaign moves on there."""
        return self._locks[channel_id]

    async def advance(self, guild_id: int, channel_id: int, *, asked: bool = False) -> None:
        """Takes a campaign as far as it can go. A refused thread is tried again only when a person has `asked`."""
        call = Call(guild_id, channel_id, UMPIRE)
        async with self._locks[channel_id]:
            while (campaign := await queries.running_campaign(self._play.db, channel_id)) and campaign.turn:
                if all(battle.scored for battle in campaign.battles):
                    await self._change(call, campaigns.next_turn, TrailKind.CAMPAIGN)
                    continue
                late = campaign.deadline is not None and campaign.deadline <= self._play.clock()
                if late and await self._was_owed_time(call):
                    continue
                refused = campaign.stalled and campaign.stalled_by is not NoThread.OUTAGE
                for index, battle in enumerate(campaign.battles):
                    if battle.thread_id is None and refused and not asked:
                        continue
                    if await self._tend(call, campaign, index, late=late):
                        break
                else:
                    return

    async def _was_owed_time(self, call: Call) -> bool:
        """Moves the turn's deadline on for the bot's absence, and says whether there was any."""
        try:
            await self._change(call, credit.keep, TrailKind.CAMPAIGN)
        except Refusal:
            return False
        return True

    async def _change(self, call: Call, change: Change, opens: TrailKind | None = None) -> int:
        played = await self._play.change(call, change, opens=opens)
        await self._outbox.announce(played)
        return played.row.id

    async def _tend(self, call: Call, campaign: Campaign, index: int, *, late: bool) -> bool:
        """Takes one battle a step further, if it can."""
        battle = campaign.battles[index]
        if battle.scored:
            return False
        if battle.thread_id is None:
            return await self._open_thread(call, campaign, index)
        there = Call(call.guild_id, battle.thread_id, UMPIRE)
        game = await self._battle(there, battle)
        if game is None:
            await self._change(there, partial(campaigns.open_battle, campaign, battle, call.channel_id), TrailKind.GAME)
        elif battle.game_id != game.id:
            note = partial(campaigns.note_place, index, thread_id=battle.thread_id, game_id=game.id)
            await self._change(call, note, TrailKind.CAMPAIGN)
        elif game.stage is Stage.OVER:
            await self._change(call, partial(campaigns.score, index, game), TrailKind.CAMPAIGN)
        elif late:
            await self._change(there, campaigns.call_time)
        elif game.stage is Stage.LOBBY:
            await self._change(there, lobby.begin)
        else:
            return False
        return True

    async def _battle(self, there: Call, battle: Battle) -> Game | None:
        """Gives a battle's game. One that was damaged and set aside has none, and so is fought again."""
        if battle.game_id:
            trail = await queries.trail(self._play.db, there.channel_id, battle.game_id)
            if trail.game:
                return trail.game
        return await queries.running_game(self._play.db, there.channel_id)

    async def _open_thread(self, call: Call, campaign: Campaign, index: int) -> bool:
        """Opens a battle's thread, and says whether to look at the campaign again."""
        try:
            thread = await self._thread_for(call, campaign, index)
        except UNDELIVERED as error:
            log.warning("Cannot open a thread in channel %s: %s", call.channel_id, error)
            why = _why_no_thread(error)
            if campaign.stalled and campaign.stalled_by is why:
                return False
            await self._change(call, partial(campaigns.stall, why=why), TrailKind.CAMPAIGN)
            await self._outbox.tell(call.channel_id, Card([stalled_line(why)]))
            return not campaign.stalled
        await self._change(call, partial(campaigns.note_place, index, thread_id=thread.id), TrailKind.CAMPAIGN)
        return True

    async def _thread_for(self, call: Call, campaign: Campaign, index: int) -> discord.Thread:
        channel = self._client.get_channel(call.channel_id) or await self._client.fetch_channel(call.channel_id)
        assert isinstance(channel, discord.TextChannel)
        players = " v ".join(campaign.entrant(player).person.name for player in campaign.battles[index].players)
        name = f"Turn {campaign.turn}: {players}"[:100].strip()
        plain_name = f"Turn {campaign.turn}: battle {index + 1}"
        if thread := await self._left_empty(channel, campaign, (name, plain_name)):
            return thread
        create = partial(
            channel.create_thread, type=discord.ChannelType.public_thread, auto_archive_duration=_A_WEEK_IN_MINUTES
        )
        try:
            return await create(name=name)
        except discord.HTTPException as error:
            if error.code not in _NAME_REFUSED:
                raise
        return await create(name=plain_name)

    async def _left_empty(
        self, channel: discord.TextChannel, campaign: Campaign, names: tuple[str, ...]
    ) -> discord.Thread | None:
        """Finds a thread that was opened for a battle just before a crash, and never noted."""
        noted = {battle.thread_id for battle in campaign.battles}
        for thread in await channel.guild.active_threads():
            ours = self._client.user and thread.owner_id == self._client.user.id and thread.parent_id == channel.id
            if ours and thread.name in names and thread.id not in noted:
                used = await trails.recent(self._play.db, thread.id, 1)
                if not used:
                    return thread
        return None


def _why_no_thread(error: Exception) -> NoThread:
    if not isinstance(error, discord.HTTPException) or error.status >= 500 or error.status == 429:
        return NoThread.OUTAGE
    if error.code == _TOO_MANY_THREADS:
        return NoThread.TOO_MANY
    return NoThread.PERMISSIONS if isinstance(error, discord.Forbidden | discord.NotFound) else NoThread.REFUSED
