"""The real bot and a real database file against simcord, with all of simcord's workarounds."""

import functools
import hashlib
import itertools
import json
import re
import sqlite3
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass

import discord
import simcord
from simcord.http import router

import bot
from cogs.runtime.client import PERMISSIONS
from referee.journal.verify import verify
from tests.support.workers import InThisProcess

FAULT = re.compile(r"\bfault [0-9a-f]{8}\b")


def seeded_keys(seed):
    """Keys that are the same in every run. With simcord's ids as nonces, so are the dice."""
    counter = itertools.count()
    return lambda: hashlib.sha256(f"{seed}:{next(counter)}".encode()).hexdigest()


def _parts(components):
    for component in components:
        yield component
        yield from _parts(getattr(component, "children", ()))
        if accessory := getattr(component, "accessory", None):
            yield accessory


def text_of(message):
    """A message as a person reads it, without its markdown. Dice are in brackets, as they are in a terminal."""
    parts = [message.content or ""]
    for embed in message.embeds:
        parts += [embed.description or "", embed.footer.text or ""]
    parts += [part.content for part in _parts(message.components) if isinstance(part, discord.TextDisplay)]
    raw = re.sub(r"(?<!\\)</([a-z ]+):\d+>", r"/\1", "\n".join(part for part in parts if part))
    raw = re.sub(r"\xa0((?:<:die\d:\d+>)+)", lambda run: f" [{' '.join(re.findall(r'die(.)', run[1]))}]", raw)
    return re.sub(r"\\(.)|\*\*|`|\u200b|^_|_$|^-# ", lambda found: found[1] or "", raw, flags=re.MULTILINE)


def components_of(message):
    """Its buttons and menus."""
    return [part for part in _parts(message.components) if isinstance(part, discord.Button | discord.SelectMenu)]


@dataclass
class Answer:
    """Everything that one interaction got back."""

    result: simcord.InteractionResult

    @functools.cached_property
    def parts(self):
        first = [self.result.response] if self.result.response else []
        return [(part.message, part.ephemeral) for part in (*first, *self.result.followups)]

    @property
    def public(self):
        return "\n".join(text_of(message) for message, private in self.parts if not private)

    @property
    def private(self):
        return "\n".join(text_of(message) for message, private in self.parts if private)

    @property
    def text(self):
        return "\n".join(text_of(message) for message, _ in self.parts)

    @property
    def message(self):
        """The last with components, or else the last."""
        messages = [message for message, _ in self.parts]
        return next((message for message in reversed(messages) if message.components), messages[-1])

    @property
    def buttons(self):
        return [item.label for item in components_of(self.message) if isinstance(item, discord.Button)]

    async def files(self):
        return {file.filename: await file.read() for message, _ in self.parts for file in message.attachments}


class Player:
    """`await alice("fire", who="1")` is `/fire who:1`, and must be accepted."""

    def __init__(self, server, actor):
        self.server = server
        self.actor = actor
        self.id = actor.id

    def _answer(self, result):
        assert result.acknowledged
        answer = Answer(result)
        assert self.server.faults_expected or not FAULT.search(answer.private), answer.private
        return answer

    async def tries(self, command, /, channel=None, **options):
        return self._answer(await self.actor.slash(channel or self.server.channel, command, **options))

    async def __call__(self, command, /, **options):
        before = self.server.revisions()
        answer = await self.tries(command, **options)
        assert self.server.revisions() != before, f"/{command} {options} changed nothing: {answer.text}"
        return answer

    async def refused(self, command, /, **options):
        """Gives the reason, having checked that it was private and that nothing changed."""
        before = self.server.revisions()
        answer = await self.tries(command, **options)
        assert not answer.public, answer.public
        assert self.server.revisions() == before, answer.text
        return answer.private

    async def asks(self, command, /, **options):
        """For commands that only look."""
        return (await self.tries(command, **options)).text

    async def press(self, where, label):
        message = where.message if isinstance(where, Answer) else where
        return self._answer(await self.actor.click(message, label=label))

    async def press_id(self, custom_id):
        """A button that was posted some other day, or that never was."""
        return await self.press(await self._card_with(discord.ui.Button(label="Old", custom_id=custom_id)), "Old")

    async def choose_id(self, custom_id, value):
        menu = discord.ui.Select(custom_id=custom_id, placeholder="Old", options=[discord.SelectOption(label=value)])
        return await self.choose(await self._card_with(menu), "Old", value)

    async def _card_with(self, component):
        view = discord.ui.View().add_item(component)
        view.stop()
        with self.server.env._bot_scope():
            return await self.server.env.bot.get_channel(self.server.channel.id).send("An old card", view=view)

    async def choose(self, where, placeholder, value):
        message = where.message if isinstance(where, Answer) else where
        menu = next(item for item in components_of(message) if getattr(item, "placeholder", "") == placeholder)
        return self._answer(await self.actor.select(message, [value], custom_id=menu.custom_id))

    async def submit(self, shown, text):
        return self._answer(await self.actor.submit_modal(shown.result, {"lines": text}))

    async def completions(self, command, option, typed="", /, **filled):
        """Each value, with its label."""
        choices = await self.actor.autocomplete(self.server.channel, command, option, typed, **filled)
        assert len(choices) <= 25
        return {choice["value"]: choice["name"] for choice in choices}


class Server:
    def __init__(self, env, database, keys):
        self.env = env
        self.database = database
        self.keys = keys
        self.faults_expected = False
        env.backend.advance_clock(1)  # past the ids given to commands, or a new command would change every die
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        everyone = env.backend.get_guild(self.guild.id).roles[self.guild.id].permissions
        self._members = self.guild.create_role("Members", permissions=discord.Permissions(everyone))
        self.grant(PERMISSIONS)

    def grant(self, permissions):
        """simcord gives the bot nearly everything, and a real server only what the invite asks for."""
        backend = self.env.backend
        guild = backend.get_guild(self.guild.id)
        for role in guild.members[backend.bot_user.id].role_ids:
            backend.edit_role(guild.id, role, {"permissions": permissions.value})
        everyone = discord.Permissions(guild.roles[guild.id].permissions)
        backend.edit_role(guild.id, guild.id, {"permissions": (everyone & permissions).value})

    def player(self, name, *, manages=False):
        roles = [self._members]
        if manages:
            roles.append(self.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True)))
        return Player(self, self.guild.add_member(self.env.create_user(name), roles=roles))

    async def thread(self, name, parent=None, **options):
        backend = self.env.backend
        thread = backend.create_thread((parent or self.channel).id, name, self.guild.owner.id, **options)
        await self.env.settle()
        return simcord.ChannelHandle(self.env, self.guild, thread)

    async def restart(self, downtime=0):
        """`Env.restart_bot`, with time passing in between."""
        await self.env._detach_bot()
        self.env.backend.advance_clock(downtime)
        await simcord.env._attach_bot(self.env, new_bot(self.database, self.keys))

    def sql(self, query, *values):
        with closing(sqlite3.connect(self.database)) as connection, connection:
            return connection.execute(query, values).fetchall()

    def revisions(self):
        return self.sql("SELECT id, revision FROM trails")

    def entries(self):
        return [json.loads(body) for (body,) in self.sql("SELECT body FROM entries ORDER BY id")]

    def posts(self, channel=None):
        """What an onlooker sees."""
        history = (channel or self.channel).history(viewer=self.guild.owner)
        return [message for message in history if not message.is_system()]

    def pinged(self, message):
        return set(self.env.backend.get_message(message.channel.id, message.id).ping_user_ids)


def new_bot(database, keys, workers=InThisProcess):
    settings = bot.Settings(_env_file=None, umpire_db=database, umpire_guild=None)
    return bot.Umpire(settings, keys=keys, workers=workers())


def _within_limits(dispatch):
    """Discord's limits that simcord does not enforce."""

    @functools.wraps(dispatch)
    def checked(backend, method, path, **request):
        files = request.get("files") or []
        assert len(files) <= 10
        for file in files:
            assert len(file.fp.getvalue()) <= 10 * 2**20
            assert len(file.description or "") <= 1024
        if method == "POST" and (posted := re.fullmatch(r"/channels/(\d+)/messages", path)):
            allowed = backend.client.get_channel(int(posted[1]))
            permissions = allowed.permissions_for(allowed.guild.me) if allowed else discord.Permissions.all()
            assert permissions.attach_files or not files
            assert permissions.embed_links or not request["json"].get("embeds")
        return dispatch(backend, method, path, **request)

    return checked


async def exported(player):
    files = await (await player.tries("audit export")).files()
    return next(json.loads(data) for name, data in files.items() if name.endswith(".json"))


async def verified(player):
    """Ends the channel's game if it is running, and says whether its export holds and replays to the same facts."""
    await player.server.player("admin", manages=True).tries("game end")
    return verify(await exported(player)).not_replayed is None


def opening(player, game="sidney", **options):
    return player("game new", game=game, mode="tabletop", **options)


@asynccontextmanager
async def serving(database, seed=0, workers=InThisProcess):
    keys = seeded_keys(seed)
    dispatch, settle = router.dispatch, simcord.Env._settle_internal

    async def settle_quickly(self, **options):
        self.backend.client = self.bot
        await settle(self, **{**options, "idle": 0.001})

    router.dispatch, simcord.Env._settle_internal = _within_limits(dispatch), settle_quickly
    # Not `simcord.run`: it must be left in the context that entered it, and pytest's fixtures are not.
    # It waits in real time for any timer shorter than the timeout, so that must stay well under a minute.
    env = simcord.Env(new_bot(database, keys, workers), settle_timeout=20)
    try:
        await env.start()
        server = Server(env, database, keys)
        await env.settle()
        yield server
        env.raise_errors()
    finally:
        await env.shutdown()
        router.dispatch, simcord.Env._settle_internal = dispatch, settle


async def board_game(alice, bob, game, **options):
    await alice("game new", game=game, **options)
    await alice("game join")
    await (bob("game join") if bob else alice("game computer"))
    await alice("game start")
