"""Settings and wiring. `python bot.py` runs Umpire from a clone."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import suppress
from pathlib import Path

import aiohttp
import discord
from discord import app_commands
from platformdirs import user_data_path
from pydantic import Field, HttpUrl, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from cogs import buttons
from cogs.audit import Audit
from cogs.campaigns import Campaigns
from cogs.camping import Camping
from cogs.departures import Departures
from cogs.dice import Odds, Rolling
from cogs.files import Files
from cogs.firing import Firing
from cogs.game import Games
from cogs.help import Help
from cogs.learn import Learn
from cogs.melee import Melee
from cogs.morale import Morale
from cogs.movement import Movement
from cogs.orders import Orders
from cogs.privacy import Privacy
from cogs.referee import Referee
from cogs.roster import Roster
from cogs.runtime import command_sync, doctor
from cogs.runtime.client import PERMISSIONS, Client, Interaction
from cogs.runtime.errors import Discreet
from cogs.runtime.open_panels import OpenPanels
from cogs.runtime.outbox import Outbox
from cogs.runtime.rate_limits import RateLimits
from cogs.runtime.scheduler import Scheduler
from cogs.server import Server
from cogs.ui import labels, mentions
from cogs.ui.replies import admitted, answering
from cogs.ui.symbols import Symbols, dice_emojis
from referee.clocks.absences import Absences
from referee.clocks.record import PauseReason
from referee.journal.trail import Keys, fresh_key
from referee.play import Play
from referee.workers import NoWorkers, Workers
from rules.refusal import Refusal
from storage import posts
from storage.database import Database, prepare
from storage.exclusive import hold
from storage.schema import Unusable, sqlite_too_old

log = logging.getLogger("umpire")

_HOUSEKEEPING_SECONDS = 1800
_HEARTBEAT_SECONDS = 30
_SECONDS_TO_FINISH = 20

_LOGIN_REFUSED = "Discord refused DISCORD_TOKEN. Reset it on the developer portal's Bot page."
_HOPELESS = {
    4004: _LOGIN_REFUSED,
    4010: "Discord refused Umpire's shards (close code 4010). Upgrade Umpire.",
    4011: "Discord wants more shards than it asked for at the start (close code 4011). Start Umpire again.",
    4012: "Discord no longer speaks this version of its gateway (close code 4012). Upgrade Umpire.",
    4013: "Discord refused Umpire's intents (close code 4013). Upgrade Umpire.",
    4014: "Discord refused Umpire's intents (close code 4014). Check the developer portal's Bot page.",
}
"""Close codes that need a person. Logging in again and again would get the token reset."""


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
    umpire_privacy_url: HttpUrl | None = None
    umpire_forget_after_days: int | None = Field(default=None, ge=1)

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


def _now() -> float:
    return discord.utils.utcnow().timestamp()


class Tree(app_commands.CommandTree[Client]):
    async def interaction_check(self, interaction: Interaction) -> bool:
        labels.restore_values(interaction)
        if not await admitted(interaction):
            return False
        if interaction.type is not discord.InteractionType.autocomplete:
            await mentions.name_in_options(interaction)
        return True

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        """Answers an interaction that never reached a command. Commands answer for themselves."""
        async with answering(interaction):
            if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
                raise Refusal("Your Discord app has an old list of my commands. Restart it, and try again.")
            raise error


class Umpire(Client):
    def __init__(
        self, settings: Settings, keys: Keys = fresh_key, shards: int | None = 1, workers: NoWorkers | None = None
    ) -> None:
        """Builds the bot. With `shards` None, Discord is asked how many to run."""
        super().__init__(
            shard_count=shards,
            command_prefix=(),
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
        )
        self.settings = settings
        self.limits = RateLimits()
        self.symbols = Symbols()
        self.panels = OpenPanels()
        self._keys = keys
        self._workers = workers or Workers()
        self.in_hand = set()
        self._was_ready = False
        self._keeper: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        db = await Database.open(self.settings.database)
        absences = await Absences.load(db, int(_now()), _HEARTBEAT_SECONDS)
        self.play = Play(db, clock=_now, keys=self._keys, workers=self._workers, absences=absences)
        self.outbox = Outbox(self, self.play, self.symbols, await posts.channels_owed(db))
        self.scheduler = Scheduler(self, self.play, self.outbox, absences)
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
            Referee,
            Audit,
            Rolling,
            Odds,
            Campaigns,
            Learn,
            Files,
            Server,
        ):
            await self.add_cog(cog())
        await self.add_cog(Help(self))
        policy, days_kept = self.settings.umpire_privacy_url, self.settings.umpire_forget_after_days
        await self.add_cog(Privacy(str(policy) if policy else None, days_kept))
        await self.add_cog(Departures(self, days_kept))
        await self.add_cog(buttons.TextBoxes())
        self.add_dynamic_items(buttons.Component)
        log.info("Invite Umpire to a server: %s", self.invite_link)
        self.symbols.commands = await command_sync.sync(self, self.settings.umpire_guild)
        self.symbols.dice = await dice_emojis(self)

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    async def on_ready(self) -> None:
        if not self._was_ready and not self.stopping:
            self._was_ready = True
            await self.scheduler.start(_HEARTBEAT_SECONDS)
        await self.outbox.catch_up()

    async def on_shard_disconnect(self, shard: int) -> None:
        self.scheduler.lose_gateway(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        self.scheduler.regain_gateway(shard)

    on_shard_ready = on_shard_resumed  # after a long outage Discord starts a new session instead

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.outbox.shut_out(channel.id, PauseReason.CHANNEL_DELETED)

    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self.outbox.shut_out(thread.thread_id, PauseReason.CHANNEL_DELETED)

    async def _keep_house(self) -> None:
        """Owns the database, so that it is closed however the bot stops."""
        try:
            while True:
                await asyncio.sleep(_HOUSEKEEPING_SECONDS)
                try:
                    await self.outbox.catch_up()
                    await self.scheduler.tend_campaigns()
                except Exception:
                    log.exception("Housekeeping failed")
        finally:
            self._workers.close()
            await self.scheduler.beat()
            await self.play.db.close()

    def _cut_work_short(self) -> None:
        self.outbox.stop()  # first, so that a report that is being drawn stays owed
        self._workers.close()

    async def close(self) -> None:
        """Finishes the work in hand first. Whatever outlasts the wait is either not committed, or owed a post."""
        if self._keeper and not self.stopping:
            self.stopping = True
            # Half way through the wait, so that there is time to tell those whose work was cut short.
            cut_short = asyncio.get_running_loop().call_later(_SECONDS_TO_FINISH / 2, self._cut_work_short)
            await asyncio.wait([*self.in_hand, asyncio.create_task(self.scheduler.stop())], timeout=_SECONDS_TO_FINISH)
            cut_short.cancel()
            self.outbox.stop()
        await super().close()
        if self._keeper:
            self._keeper.cancel()
            await asyncio.wait([self._keeper])


def create_bot() -> Umpire:
    """Builds the bot as the environment and `.env` describe it, not yet connected."""
    return Umpire(read_settings())


async def _serve(bot: Umpire, token: str) -> None:
    async with bot:
        await bot.login(token)
        stop = asyncio.Event()
        with suppress(NotImplementedError):  # on Windows, Ctrl-C cancels this task instead
            for number in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
        connected = asyncio.create_task(bot.connect())
        connected.add_done_callback(lambda _: stop.set())
        try:
            await stop.wait()
        finally:
            await bot.close()
        if connected.done():
            connected.result()


def run(settings: Settings) -> None:
    token = settings.discord_token.get_secret_value().strip() if settings.discord_token else ""
    if not token:
        raise CannotRun("DISCORD_TOKEN is not set. Put it in the environment, or in a file named .env.", 2)
    if advice := sqlite_too_old():
        raise CannotRun(f"{advice}.", 2)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    discreet = Discreet(token)
    discord.utils.setup_logging(level=logging.WARNING, formatter=discreet)
    log.setLevel(logging.INFO)
    # A command makes thousands of short-lived objects and hardly any cycles. By default, with many
    # commands in hand, the collector would walk them all again and again.
    gc.freeze()
    gc.set_threshold(20_000)
    try:
        with hold(settings.database), suppress(KeyboardInterrupt):
            prepare(settings.database)
            asyncio.run(_serve(Umpire(settings, shards=None), token))
    except Unusable as error:
        raise CannotRun(f"{error} UMPIRE_DB says where it is kept.") from None
    except discord.LoginFailure:
        raise CannotRun(_LOGIN_REFUSED, 2) from None
    except discord.PrivilegedIntentsRequired:
        raise CannotRun(_HOPELESS[4014], 2) from None
    except discord.ConnectionClosed as error:
        if error.code in _HOPELESS:
            raise CannotRun(_HOPELESS[error.code], 2) from None
        raise CannotRun(f"Discord closed the connection (close code {error.code}).") from None
    except aiohttp.ClientConnectorCertificateError:
        raise CannotRun(doctor.NO_CERTIFICATES) from None
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound, discord.HTTPException) as error:
        cause = " ".join(discreet.redact(str(error)).split())[:200]
        raise CannotRun(f"Cannot reach Discord: {cause}. Check the network.") from None
    except Exception:
        log.exception("Umpire failed")  # Python's own traceback would not be redacted
        raise CannotRun("Umpire stopped on the fault above.") from None


def ask_discord(settings: Settings, *, offline: bool) -> list[doctor.Finding]:
    if settings.discord_token is None:
        return []
    token = settings.discord_token.get_secret_value().strip()
    return asyncio.run(doctor.findings(token, settings.umpire_guild, offline=offline))


def main() -> None:
    try:
        run(read_settings())
    except CannotRun as error:
        sys.stderr.write(f"{error}\n")
        sys.exit(error.status)


if __name__ == "__main__":
    main()
