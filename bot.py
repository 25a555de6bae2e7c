"""Settings and wiring. `python bot.py` runs Umpire from a clone."""

import asyncio
import logging
import sys
from contextlib import suppress
from pathlib import Path

import aiohttp
import discord
from discord import app_commands
from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from cogs import buttons
from cogs.alarm import Alarm
from cogs.audit import Audit
from cogs.campaigns import Campaigns
from cogs.camping import Camping
from cogs.client import PERMISSIONS, Client, Interaction
from cogs.delivery import GONE, Courier
from cogs.dice import Odds, Rolling
from cogs.files import Files
from cogs.firing import Firing
from cogs.game import Games
from cogs.guidance import Guidance
from cogs.learning import Learning
from cogs.melee import Melee
from cogs.morale import Morale
from cogs.movement import Movement
from cogs.ordering import Orders
from cogs.refereeing import Refereeing
from cogs.replies import answering
from cogs.roster import Roster
from referee.play import Play
from referee.trail import Keys, fresh_key
from rules.refusal import Refusal
from storage import posts, uptime
from storage.database import Database, NotSaved, prepare
from storage.schema import Unusable

log = logging.getLogger("umpire")

_HOUSEKEEPING_SECONDS = 1800


class CannotRun(Exception):
    """One line for whoever hosts the bot."""

    def __init__(self, reason: str, status: int = 1) -> None:
        super().__init__(reason)
        self.status = status


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr | None = None
    umpire_db: Path = Field(default_factory=lambda: user_data_path("umpire") / "umpire.db")
    umpire_guild: int | None = None

    @property
    def database(self) -> Path:
        return self.umpire_db.expanduser()


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        raise CannotRun(f"The setting {str(problem['loc'][0]).upper()} is wrong: {problem['msg']}.", 2) from None
    except UnicodeError:
        raise CannotRun("Cannot read .env: save it as UTF-8.", 2) from None


class Tree(app_commands.CommandTree[Client]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        """Commands answer for themselves, so this sees only what never reached one."""
        async with answering(interaction):
            if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
                raise Refusal("Your Discord app has an old list of my commands. Restart it, and try again.")
            raise error


class Umpire(Client):
    def __init__(self, settings: Settings, keys: Keys = fresh_key, shards: int | None = 1) -> None:
        """With `shards` None, Discord is asked how many to run."""
        super().__init__(
            shard_count=shards,
            command_prefix=(),
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            max_messages=None,
        )
        self.settings = settings
        self._keys = keys
        self._was_ready = False
        self._keeper: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        db = await Database.open(self.settings.database)
        self.play = Play(db, clock=lambda: discord.utils.utcnow().timestamp(), keys=self._keys)
        self.courier = Courier(self, self.play, await posts.channels_owed(db))
        self.alarm = Alarm(self, self.play, self.courier)
        self._keeper = asyncio.create_task(self._keep_house())
        for cog in (
            Firing,
            Melee,
            Morale,
            Camping,
            Movement,
            Orders,
            Games,
            Roster,
            Refereeing,
            Audit,
            Rolling,
            Odds,
            Campaigns,
            Learning,
            Files,
        ):
            await self.add_cog(cog())
        await self.add_cog(Guidance(self))
        await self.add_cog(buttons.TextBoxes())
        self.add_dynamic_items(*buttons.ALL)
        log.info("Invite Umpire to a server: %s", self.invite_link)
        await self._sync_commands()

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    async def _sync_commands(self) -> None:
        guild = discord.Object(self.settings.umpire_guild) if self.settings.umpire_guild else None
        if guild:
            self.tree.copy_global_to(guild=guild)
        try:
            await self.tree.sync(guild=guild)
        except discord.Forbidden:
            log.error("Umpire is not in the server that UMPIRE_GUILD names. Invite it, then restart.")

    async def on_ready(self) -> None:
        await self.courier.catch_up()
        if not self._was_ready:
            self._was_ready = True
            await self.alarm.start()

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.courier.shut_out(channel.id, GONE)

    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self.courier.shut_out(thread.thread_id, GONE)

    async def _keep_house(self) -> None:
        """Owns the database, so that it is closed however the bot stops."""
        try:
            while True:
                await asyncio.sleep(_HOUSEKEEPING_SECONDS)
                try:
                    await self._note_uptime()
                    await self.courier.catch_up()
                    await self.alarm.tend_campaigns()
                except Exception:
                    log.exception("Housekeeping failed")
        finally:
            await self._note_uptime()
            await self.play.db.close()

    async def _note_uptime(self) -> None:
        with suppress(NotSaved):
            if self._was_ready:
                await uptime.note(self.play.db, self.play.clock())

    async def close(self) -> None:
        if self._keeper:
            await self.alarm.stop()
        await super().close()
        if self._keeper:
            self._keeper.cancel()
            await asyncio.wait([self._keeper])


def create_bot() -> Umpire:
    """The bot as the environment and `.env` describe it, not yet connected."""
    return Umpire(read_settings())


def run(settings: Settings) -> None:
    if settings.discord_token is None:
        raise CannotRun("DISCORD_TOKEN is not set. Put it in the environment, or in a file named .env.", 2)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    discord.utils.setup_logging(level=logging.WARNING)
    log.setLevel(logging.INFO)
    try:
        prepare(settings.database)
        Umpire(settings, shards=None).run(settings.discord_token.get_secret_value().strip(), log_handler=None)
    except Unusable as error:
        raise CannotRun(f"{error} UMPIRE_DB says where it is kept.") from None
    except discord.LoginFailure:
        raise CannotRun("Discord refused DISCORD_TOKEN. Reset it on the developer portal's Bot page.", 2) from None
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound, discord.HTTPException) as error:
        raise CannotRun(f"Cannot reach Discord: {' '.join(str(error).split())[:200]}. Check the network.") from None


def main() -> None:
    try:
        run(read_settings())
    except CannotRun as error:
        sys.stderr.write(f"{error}\n")
        sys.exit(error.status)


if __name__ == "__main__":
    main()
