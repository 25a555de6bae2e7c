"""Moving campaigns along: opening battles' threads, scoring them, and starting the next turn.

Each step is stored before the next is taken, so after a crash `advance` simply carries on.
"""

import asyncio
import logging
from functools import partial
from typing import Final

import discord

from cogs.runtime.channels import UNDELIVERED, has_left
from cogs.runtime.outbox import Outbox
from referee import queries
from referee.campaigns import battles, members, results, running, timing
from referee.campaigns.record import Battle, Campaign, NoThread
from referee.clocks import credit
from referee.draft import Call
from referee.game.people import UMPIRE
from referee.game.record import Game, Stage
from referee.locks import ChannelLocks
from referee.play import Change, Play
from reports.card import Card
from reports.cards.campaign_status import stalled_line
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

    async def advance(
        self, guild_id: int, channel_id: int, *, campaign_id: int | None = None, asked: bool = False
    ) -> None:
        """Takes a campaign as far as it can go. A refused thread is tried again only when a person has `asked`."""
        call = Call(guild_id, channel_id, UMPIRE)
        async with self._locks[channel_id]:
            if not campaign_id and (campaign := await queries.running_campaign(self._play.db, channel_id)):
                campaign_id = campaign.id
            while campaign_id and (campaign := (await queries.trail(self._play.db, channel_id, campaign_id)).campaign):
                try:
                    if not await self._step(call, campaign, asked=asked):
                        return
                except Refusal as refusal:  # a command got there first, and will move it on in its turn
                    log.info("Campaign %s waits: %s", campaign_id, refusal)
                    return

    async def _step(self, call: Call, campaign: Campaign, *, asked: bool) -> bool:
        """Does the next thing that is to be done, and says whether there was any."""
        now = self._play.clock()
        if running.is_late(campaign, now) and not campaign.paused_at:  # it may be owed time for the bot's absence
            campaign = Campaign.load((await self._play.change(call, credit.catch_up, on=campaign.id)).row)
        late = running.is_late(campaign, now)
        if campaign.changes != campaign.changes_told:
            await self._tell_the_threads(call, campaign)
        elif campaign.paused_at or not campaign.turn:
            return False
        elif not campaign.over and not campaign.unscored and (late or not campaign.awaited):
            await self._drop_leavers(call, campaign)
            await self._change(call, running.move_on, campaign.id)
        elif any(at <= now for at in campaign.untold.values()):
            await self._change(call, running.tell_the_rest if campaign.over else timing.remind, campaign.id)
        else:
            may_ask = asked or not campaign.stalled or campaign.stalled_by is NoThread.OUTAGE
            for battle in [] if campaign.over else campaign.unscored:
                if (may_ask or battle.thread_id or battle.verdict) and await self._tend(call, campaign, battle, late):
                    return True
            return False
        return True

    async def drop_leavers(self, guild_id: int, channel_id: int) -> None:
        """Takes out of a campaign whoever has left the server. Nobody tells us, so we must ask."""
        async with self._locks[channel_id]:
            if campaign := await queries.running_campaign(self._play.db, channel_id):
                await self._drop_leavers(Call(guild_id, channel_id, UMPIRE), campaign)

    async def _drop_leavers(self, call: Call, campaign: Campaign) -> None:
        for entrant in campaign.playing:
            if await has_left(self._client, call.guild_id, entrant.person.id):
                await self._tried(call, partial(members.gone, entrant.person.id), campaign.id)

    async def _change(self, call: Call, change: Change, trail_id: int) -> None:
        await self._outbox.announce(await self._play.change(call, change, on=trail_id))

    async def _tried(self, call: Call, change: Change, trail_id: int) -> bool:
        """Makes a change that refuses if it has nothing to do, and says whether it had."""
        try:
            await self._change(call, change, trail_id)
        except Refusal:
            return False
        return True

    async def _tell_the_threads(self, call: Call, campaign: Campaign) -> None:
        behind = [battle for battle in campaign.battles if battle.is_ruled or not battle.scored]
        for battle in behind:
            if game := await self._game_of(battle):
                await self._tried(_in_its_thread(call, battle), partial(battles.follow, campaign, battle), game.id)
        told = partial(running.note_told, campaign.changes, [battle.number for battle in behind])
        await self._change(call, told, campaign.id)

    async def _tend(self, call: Call, campaign: Campaign, battle: Battle, late: bool) -> bool:
        """Takes one battle a step further, if it can."""
        game, there = await self._game_of(battle), _in_its_thread(call, battle)
        in_the_wrong_mode = game is not None and battles.is_in_the_wrong_mode(game, battle)
        if battle.verdict or (game and game.result):
            await self._change(call, partial(results.score, battle.number, game), campaign.id)
        elif battle.thread_id is None:
            return await self._open_thread(call, campaign, battle)
        elif game and in_the_wrong_mode and game.stage is not Stage.OVER:
            await self._change(there, battles.break_off, game.id)
        elif game is None or in_the_wrong_mode:
            opening = partial(battles.open_battle, campaign, battle, call.channel_id)
            await self._outbox.announce(await self._play.change(there, opening, opens=TrailKind.GAME))
        elif battle.game_id != game.id:
            await self._change(call, partial(running.note_place, battle.number, battle.thread_id, game.id), campaign.id)
        elif late or game.stage is Stage.OVER:
            game = (await self._play.change(there, credit.catch_up, on=game.id)).game or game
            await self._change(call, partial(results.judge, battle.number, game), campaign.id)
        elif game.stage is Stage.LOBBY:
            await self._change(there, partial(battles.begin, campaign, battle), game.id)
        else:
            return False
        return True

    async def _game_of(self, battle: Battle) -> Game | None:
        """Gives a battle's game. One that was damaged and set aside has none, and so is fought again."""
        if battle.thread_id is None:
            return None
        noted = (await queries.trail(self._play.db, battle.thread_id, battle.game_id)).game if battle.game_id else None
        if noted and not battles.is_in_the_wrong_mode(noted, battle):
            return noted
        return await queries.running_game(self._play.db, battle.thread_id) or noted

    async def _open_thread(self, call: Call, campaign: Campaign, battle: Battle) -> bool:
        """Opens a battle's thread, and says whether to look at the campaign again."""
        try:
            thread = await self._thread_for(call, campaign, battle)
        except UNDELIVERED as error:
            log.warning("Cannot open a thread in channel %s: %s", call.channel_id, error)
            why = _why_no_thread(error)
            if campaign.stalled and campaign.stalled_by is why:
                return False
            await self._change(call, partial(timing.stall, why=why), campaign.id)
            await self._outbox.tell(call.channel_id, Card([stalled_line(why)]))
            return not campaign.stalled
        await self._change(call, partial(running.note_place, battle.number, thread.id, None), campaign.id)
        return True

    async def _thread_for(self, call: Call, campaign: Campaign, battle: Battle) -> discord.Thread:
        channel = self._client.get_channel(call.channel_id) or await self._client.fetch_channel(call.channel_id)
        assert isinstance(channel, discord.TextChannel)
        name = f"Turn {campaign.turn}: {campaign.battle_title(battle)}"[:100].strip()
        plain_name = f"Turn {campaign.turn}: battle {battle.number}"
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


def _in_its_thread(call: Call, battle: Battle) -> Call:
    return Call(call.guild_id, battle.thread_id or 0, UMPIRE)


def _why_no_thread(error: Exception) -> NoThread:
    if not isinstance(error, discord.HTTPException) or error.status >= 500 or error.status == 429:
        return NoThread.OUTAGE
    if error.code == _TOO_MANY_THREADS:
        return NoThread.TOO_MANY
    return NoThread.PERMISSIONS if isinstance(error, discord.Forbidden | discord.NotFound) else NoThread.REFUSED
