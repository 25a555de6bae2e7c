"""As much of Discord as a real bot process needs, on the loopback.

async with StandIn() as discord:
    bot = await discord.start("bot.py", cwd=folder, env={"UMPIRE_DB": "umpire.db"})
    lobby = await discord.slash("game new", channel=1000, user=1, game="sidney", mode="tabletop")
    start = await discord.press(lobby.post.button("Start"), channel=1000, user=1)
    print(start.latency, [post.text for post in discord.posts[1000]])
"""

import asyncio
import itertools
import json
import os
import re
import sys
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from aiohttp import web

from tests.support import payloads
from tests.support.payloads import BUTTON, COMPONENTS_V2, EPHEMERAL, GUILD, LOADING, SELECT, TEXT_DISPLAY

ROOT = Path(__file__).parents[2]
TOKEN = "the-stand-ins.false.token"
PATIENCE = 90

_MESSAGE, _DEFERRED_MESSAGE, _DEFERRED_UPDATE, _UPDATE = 4, 5, 6, 7

# Given with -c, so that the bot's process imports nothing of the tests' and its memory can be measured.
_LAUNCHER = """
import runpy, sys, yarl, discord
address = sys.argv.pop(1)
discord.http.Route.BASE = discord.Asset.BASE = f"http://{address}"  # webhooks and callbacks share this Route
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/socket")
init = discord.Client.__init__  # it would wait two seconds for more servers
discord.Client.__init__ = lambda self, **options: init(self, **{"guild_ready_timeout": 0.02, **options})
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name="__main__")
"""


@dataclass(eq=False)
class Post:
    """A message, as it now stands."""

    body: dict
    files: dict[str, int]
    """Their sizes, by name."""
    answers: int | None = None
    """The interaction that it answers."""
    id: int = 0
    channel: int = 0
    earlier: list[str] = field(default_factory=list)
    """Its text before each edit."""
    deleted: bool = False

    @property
    def flags(self):
        return self.body.get("flags") or 0

    @property
    def text(self):
        parts = [self.body.get("content")]
        for embed in self.body.get("embeds") or ():
            parts += [embed.get("description"), embed.get("footer", {}).get("text")]
        parts += [item["content"] for item in self._items(TEXT_DISPLAY)]
        return "\n".join(filter(None, parts))

    def _items(self, kind):
        return [item for item in _within(self.body) if item["type"] == kind and not item.get("disabled")]

    @property
    def buttons(self):
        """The ids of those that can be pressed, by label."""
        return {item["label"]: item["custom_id"] for item in self._items(BUTTON)}

    def button(self, label):
        return self.buttons[label]

    @property
    def menus(self):
        """The id and the values of each that can be used, by title."""
        return {
            item["placeholder"]: (item["custom_id"], [option["value"] for option in item["options"]])
            for item in self._items(SELECT)
        }

    @property
    def payload(self):
        return payloads.message(self.id, self.channel, self.body, self.answers)


def _within(component):
    for child in component.get("components") or ():
        yield child
        yield from _within(child)


class _Refused(Exception):
    """Its arguments are a status, and Discord's code and message."""


def _check_form(body):
    if (body.get("flags") or 0) & COMPONENTS_V2 and (body.get("content") or body.get("embeds")):
        raise _Refused(400, 50035, "Invalid Form Body: a Components V2 message has no content or embeds")
    items = list(_within(body))
    custom_ids = [item["custom_id"] for item in items if "custom_id" in item]
    if len(items) > 40 or len(set(custom_ids)) < len(custom_ids) or any(len(each) > 100 for each in custom_ids):
        raise _Refused(400, 50035, "Invalid Form Body: components")


@dataclass(eq=False)
class Exchange:
    """One interaction. Await it for its callback; follow-ups may come later."""

    id: int
    channel: int
    pressed: Post | None = None
    original: Post | None = None
    """What its token knows as `@original`."""
    sent_at: float = field(default_factory=time.perf_counter)
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    latency: float | None = None
    callback_type: int | None = None
    public: list[Post] = field(default_factory=list)
    private: list[Post] = field(default_factory=list)
    """Each has the messages that it sent or edited."""

    @property
    def post(self):
        return (self.public or self.private)[-1]

    async def reply(self):
        """Waits out any deferral, and gives the message."""
        await until(lambda: self.public or self.private)
        return self.post

    def __await__(self):
        return self._wait().__await__()

    async def _wait(self):
        async with asyncio.timeout(PATIENCE):
            await self.answered.wait()
        return self


@dataclass
class Process:
    process: asyncio.subprocess.Process
    log_file: Path

    @property
    def pid(self):
        return self.process.pid

    @property
    def log(self):
        return self.log_file.read_text(encoding="utf-8")

    async def exit(self):
        return await asyncio.wait_for(self.process.wait(), PATIENCE)

    async def kill(self):
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.exit()


async def until(condition, every=0.01):
    async with asyncio.timeout(PATIENCE):
        while not (found := condition()):  # noqa: ASYNC110  (the condition is often in another process)
            await asyncio.sleep(every)
    return found


def answer(data, status=200):
    """discord.py reads JSON only if the type is exactly this, and retries a 429 only if it came through a proxy."""
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


class StandIn:
    def __init__(self):
        self.posts = defaultdict(list)
        """What everyone sees, by channel."""
        self.threads = {}
        """Those that the bot has opened, by id."""
        self.emojis = []
        self.commands = {}
        """Those that the bot has registered, by the path that lists them."""
        self.requests = []
        """Each one's method and path."""
        self.interfere = None
        """`await interfere(request, carry_out)` answers in place of `carry_out()`, which does what Discord would."""
        self.refuse_login_with = None
        """A close code."""
        self.logins = self.resumes = 0
        self._ids = itertools.count(10**18)
        self._exchanges, self._messages, self._nonces, self._processes = {}, {}, {}, []
        self._events, self._socket, self._news = [], None, asyncio.Event()

    async def __aenter__(self):
        self._runner = web.ServerRunner(web.Server(self._handle, access_log=None), shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        for process in self._processes:
            await process.kill()
        await self._runner.cleanup()

    async def launch(self, script, *arguments, cwd, env=None):
        """`script` is absolute, or from the project's root. DISCORD_TOKEN is set for it."""
        log_file = Path(cwd) / f"process-{next(self._ids)}.log"
        inherited = {k: v for k, v in os.environ.items() if not re.match(r"(?i)umpire_|.*_proxy$", k)}
        env = {**inherited, "UMPIRE_DB": "umpire.db", "PYTHONPATH": str(ROOT), "DISCORD_TOKEN": TOKEN, **(env or {})}
        command = [sys.executable, "-c", _LAUNCHER, self.address, str(ROOT / script), *arguments]
        with log_file.open("wb") as log:
            process = await asyncio.create_subprocess_exec(*command, cwd=cwd, env=env, stdout=log, stderr=log)
        self._processes.append(Process(process, log_file))
        return self._processes[-1]

    async def start(self, script, *arguments, cwd, env=None):
        """`launch`, and wait until it has logged in."""
        logins = self.logins
        bot = await self.launch(script, *arguments, cwd=cwd, env=env)
        await until(lambda: self.logins > logins or bot.process.returncode is not None)
        assert bot.process.returncode is None, bot.log
        return bot

    def slash(self, command, /, *, channel, user, guild=GUILD, **options):
        return self._interact(2, payloads.command(command, options), guild, channel, user)

    def press(self, custom_id, /, *, channel, user, guild=GUILD, on=None):
        """Presses a button `on` a message, or else on a public one that has nothing more."""
        if on is None:
            on = Post(payloads.with_button(custom_id), {}, id=next(self._ids), channel=channel)
        return self._interact(3, {"custom_id": custom_id, "component_type": BUTTON}, guild, channel, user, on)

    def select(self, custom_id, /, *values, on, channel, user, guild=GUILD):
        data = {"custom_id": custom_id, "component_type": SELECT, "values": values}
        return self._interact(3, data, guild, channel, user, on)

    def _interact(self, kind, data, guild, channel, user, pressed=None):
        exchange = Exchange(next(self._ids), channel, pressed)
        self._exchanges[exchange.id] = exchange
        event = payloads.interaction(exchange.id, kind, data, guild, channel, user)
        self._dispatch("INTERACTION_CREATE", event | ({"message": pressed.payload} if pressed else {}))
        return exchange

    def _dispatch(self, name, data):
        self._events.append(json.dumps({"op": 0, "s": len(self._events) + 1, "t": name, "d": data}))
        self._news.set()

    async def drop(self, code=None):
        """Closes the gateway with a code, or else cuts the connection."""
        socket, transport = self._socket
        await socket.close(code=code) if code else transport.abort()

    async def _gateway(self, request):
        socket, pump = web.WebSocketResponse(compress=False), None
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        try:
            async for frame in socket:
                if frame.type is not web.WSMsgType.TEXT:
                    break
                said = frame.json()
                if said["op"] == 1:
                    await socket.send_json({"op": 11})
                elif said["op"] == 2 and self.refuse_login_with:
                    await socket.close(code=self.refuse_login_with)
                elif said["op"] in (2, 6):
                    self._socket = socket, request.transport
                    pump = asyncio.create_task(self._pump(socket, self._greet(said)))
        finally:
            if pump:
                pump.cancel()
        return socket

    def _greet(self, said):
        """Gives how many events the bot has had. After a resume it gets those that it missed."""
        if said["op"] == 6:
            self.resumes += 1
            self._dispatch("RESUMED", {})
            return said["d"]["seq"] or 0
        self.logins += 1
        self._events = []
        self._dispatch("READY", payloads.ready(f"ws://{self.address}/socket"))
        return 0

    async def _pump(self, socket, sent):
        events = self._events
        with suppress(ConnectionError):
            while True:
                while sent < len(events):
                    await socket.send_str(events[sent])
                    sent += 1
                self._news.clear()
                await self._news.wait()

    async def _handle(self, request):
        if request.path.startswith("/socket"):
            return await self._gateway(request)
        self.requests.append((request.method, request.path))
        try:
            post = await _read(request)
        except (ConnectionError, ValueError):  # the bot was killed while it sent this
            return web.Response(status=400)
        if self.interfere:
            return await self.interfere(request, lambda: self._carry_out(request, post))
        return self._carry_out(request, post)

    def _carry_out(self, request, post):
        try:
            data = self._route(request, post)
        except _Refused as refusal:
            status, code, message = refusal.args
            return answer({"code": code, "message": message}, status)
        return web.Response(status=204) if data is None else answer(data)

    def _route(self, request, post):  # noqa: C901  (a table of routes)
        match request.method, *request.path.strip("/").split("/"):
            case "POST", "interactions", number, _, "callback":
                return self._callback(self._exchanges[int(number)], post)
            case "POST", "webhooks", _, token:
                exchange = self._answered(token)
                return _note(exchange, self._create(exchange.channel, post, exchange.id))
            case "PATCH", "webhooks", _, token, "messages", which:
                exchange = self._answered(token)
                return _note(exchange, self._edit(self._of_token(exchange, which), post))
            case "DELETE", "webhooks", _, token, "messages", which:
                return self._delete(self._of_token(self._answered(token), which))
            case "POST", "channels", channel, "messages":
                key = channel, post.body.get("nonce") or next(self._ids)
                if key not in self._nonces:
                    self._nonces[key] = self._create(int(channel), post)
                return self._nonces[key].payload
            case "PATCH", "channels", channel, "messages", number:
                return self._edit(self._in_channel(channel, number), post).payload
            case "DELETE", "channels", channel, "messages", number:
                return self._delete(self._in_channel(channel, number))
            case "GET", "channels", channel, "messages":
                return [post.payload for post in self.posts[int(channel)][::-1][: int(request.query["limit"])]]
            case "GET", "channels", channel:
                return self.threads.get(int(channel)) or payloads.channel(channel, GUILD)
            case "POST", "channels", channel, "threads":
                number = next(self._ids)
                self.threads[number] = payloads.thread(number, channel, post.body["name"])
                return self.threads[number]
            case "GET", "guilds", _, "threads", "active":
                return {"threads": list(self.threads.values()), "members": []}
            case "GET", "users", "@me", "guilds":
                return []
            case "GET", "users", "@me":
                return payloads.BOT
            case "GET", *_, "applications", "@me":
                return payloads.APPLICATION
            case "GET", "gateway", "bot":
                return payloads.gateway(f"ws://{self.address}/socket")
            case "GET", "applications", *_, "commands":
                return self.commands.get(request.path, [])
            case "PUT", "applications", *_, "commands":
                self.commands[request.path] = [payloads.registered(next(self._ids), sent) for sent in post.body]
                return self.commands[request.path]
            case "GET", "applications", _, "emojis":
                return {"items": self.emojis}
            case "POST", "applications", _, "emojis":
                if any(emoji["name"] == post.body["name"] for emoji in self.emojis):
                    raise _Refused(400, 50035, "Invalid Form Body: that name is taken")
                self.emojis.append(payloads.emoji(next(self._ids), post.body["name"]))
                return self.emojis[-1]
        raise _Refused(404, 0, "404: Not Found")

    def _callback(self, exchange, post):
        if exchange.answered.is_set():
            raise _Refused(400, 40060, "Interaction has already been acknowledged.")
        kind, sent = post.body["type"], Post(post.body.get("data") or {}, post.files)
        if kind == _MESSAGE:
            exchange.original = self._create(exchange.channel, sent, exchange.id)
        elif kind == _DEFERRED_MESSAGE:
            exchange.original = self._create(exchange.channel, Post({"flags": sent.flags | LOADING}, {}), exchange.id)
        elif kind == _DEFERRED_UPDATE:
            exchange.original = exchange.pressed
        elif kind == _UPDATE:
            exchange.original = self._edit(_existing(exchange.pressed), sent)
        interaction, resource = {"id": str(exchange.id), "type": 3 if exchange.pressed else 2}, {"type": kind}
        if original := exchange.original:
            interaction["response_message_id"] = str(original.id)
            interaction["response_message_loading"] = bool(original.flags & LOADING)
            interaction["response_message_ephemeral"] = bool(original.flags & EPHEMERAL)
        if kind in (_MESSAGE, _UPDATE):
            resource["message"] = _note(exchange, original)
        exchange.latency, exchange.callback_type = time.perf_counter() - exchange.sent_at, kind
        exchange.answered.set()
        return {"interaction": interaction, "resource": resource}

    def _answered(self, token):
        exchange = self._exchanges[int(token.removeprefix("token-"))]
        if not exchange.answered.is_set():
            raise _Refused(404, 10015, "Unknown Webhook")
        return exchange

    def _of_token(self, exchange, which):
        """Finds a message among those that an interaction's token may change."""
        post = exchange.original if which == "@original" else self._messages.get(int(which))
        return _existing(post if post and (post is exchange.original or post.answers == exchange.id) else None)

    def _in_channel(self, channel, number):
        post = self._messages.get(int(number))
        return _existing(post if post and post.channel == int(channel) and not post.flags & EPHEMERAL else None)

    def _create(self, channel, post, answers=None):
        _check_form(post.body)
        post.id, post.channel, post.answers = next(self._ids), channel, answers
        self._messages[post.id] = post
        if not post.flags & EPHEMERAL:
            self.posts[channel].append(post)
        return post

    def _edit(self, post, edit):
        """Replaces the fields that an edit names. A message never stops being private, or being Components V2."""
        body = post.body | edit.body | {"flags": post.flags & ~LOADING | edit.flags & COMPONENTS_V2}
        _check_form(body)
        post.earlier.append(post.text)
        post.body = body
        post.files = edit.files if "attachments" in edit.body else post.files | edit.files
        return post

    def _delete(self, post):
        post.deleted = True
        if post in self.posts[post.channel]:
            self.posts[post.channel].remove(post)


def _existing(post):
    if post is None or post.deleted:
        raise _Refused(404, 10008, "Unknown Message")
    return post


def _note(exchange, post):
    """Counts a message as shown by an interaction, and gives its JSON."""
    (exchange.private if post.flags & EPHEMERAL else exchange.public).append(post)
    return post.payload


async def _read(request):
    if not request.content_type.startswith("multipart/"):
        return Post(json.loads(await request.content.read() or "{}"), {})
    post = Post({}, {})
    async for part in await request.multipart():
        data = b""
        while chunk := await part.read_chunk(2**16):
            data += chunk
        if part.filename:
            post.files[part.filename] = len(data)
        else:
            post.body = json.loads(data)
    return post
