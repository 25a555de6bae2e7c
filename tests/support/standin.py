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
from tests.support.payloads import EPHEMERAL, GUILD

ROOT = Path(__file__).parents[2]
TOKEN = "the-stand-ins.false.token"
PATIENCE = 90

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


@dataclass
class Post:
    body: dict
    files: dict[str, int]
    """Their sizes, by name."""
    answers: int | None = None
    """The interaction that it answers."""

    @property
    def text(self):
        parts = [self.body.get("content")]
        for embed in self.body.get("embeds") or ():
            parts += [embed.get("description"), embed.get("footer", {}).get("text")]
        return "\n".join(filter(None, parts))

    @property
    def buttons(self):
        """Their ids, by label."""
        rows = self.body.get("components") or ()
        return {item["label"]: item["custom_id"] for row in rows for item in row["components"] if "label" in item}

    def button(self, label):
        return self.buttons[label]


@dataclass(eq=False)
class Exchange:
    """One interaction. Await it for its callback; follow-ups may come later."""

    id: int
    channel: int
    sent_at: float = field(default_factory=time.perf_counter)
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    latency: float | None = None
    callback_type: int | None = None
    public: list[Post] = field(default_factory=list)
    private: list[Post] = field(default_factory=list)

    @property
    def post(self):
        return (self.public or self.private)[-1]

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
        self.requests = []
        """Each one's method and path."""
        self.interfere = None
        """`await interfere(request, carry_out)` answers in place of `carry_out()`, which does what Discord would."""
        self.refuse_login_with = None
        """A close code."""
        self.logins = self.resumes = 0
        self._ids = itertools.count(10**18)
        self._exchanges, self._nonces, self._processes = {}, {}, []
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

    def press(self, custom_id, /, *, channel, user, guild=GUILD):
        card = payloads.message(next(self._ids), channel, payloads.with_button(custom_id))
        return self._interact(3, {"custom_id": custom_id, "component_type": 2}, guild, channel, user, message=card)

    def _interact(self, kind, data, guild, channel, user, **more):
        exchange = Exchange(next(self._ids), channel)
        self._exchanges[exchange.id] = exchange
        self._dispatch("INTERACTION_CREATE", payloads.interaction(exchange.id, kind, data, guild, channel, user) | more)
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

    def _carry_out(self, request, post):  # noqa: C901  (a table of routes)
        match request.method, *request.path.strip("/").split("/"):
            case "POST", "interactions", number, _, "callback":
                return self._callback(self._exchanges[int(number)], post)
            case "POST" | "PATCH", "webhooks", _, token, *original:
                exchange = self._exchanges[int(token.removeprefix("token-"))]
                if not exchange.answered.is_set():
                    return answer({"code": 10015, "message": "Unknown Webhook"}, 404)
                return answer(self._show(exchange, post, private=bool(original)))
            case "POST", "channels", channel, "messages":
                key = channel, post.body.get("nonce") or next(self._ids)
                if key not in self._nonces:
                    self.posts[int(channel)].append(post)
                    self._nonces[key] = next(self._ids)
                return answer(payloads.message(self._nonces[key], channel, post.body))
            case "GET", "channels", channel, "messages":
                latest = self.posts[int(channel)][::-1][: int(request.query["limit"])]
                return answer([payloads.message(next(self._ids), channel, post.body, post.answers) for post in latest])
            case "GET", "channels", channel:
                return answer(self.threads.get(int(channel)) or payloads.channel(channel, GUILD))
            case "POST", "channels", channel, "threads":
                number = next(self._ids)
                self.threads[number] = payloads.thread(number, channel, post.body["name"])
                return answer(self.threads[number])
            case "GET", "guilds", _, "threads", "active":
                return answer({"threads": list(self.threads.values()), "members": []})
            case "GET", "users", "@me", "guilds":
                return answer([])
            case "GET", "users", "@me":
                return answer(payloads.BOT)
            case "GET", *_, "applications", "@me":
                return answer(payloads.APPLICATION)
            case "GET", "gateway", "bot":
                return answer(payloads.gateway(f"ws://{self.address}/socket"))
            case "PUT" | "GET", "applications", *_, "commands":
                return answer([])
        return answer({"code": 0, "message": "404: Not Found"}, 404)

    def _callback(self, exchange, post):
        if exchange.answered.is_set():
            return answer({"code": 40060, "message": "Interaction has already been acknowledged."}, 400)
        exchange.latency, exchange.callback_type = time.perf_counter() - exchange.sent_at, post.body["type"]
        resource = {"type": exchange.callback_type}
        if exchange.callback_type in (4, 7):
            shown = Post(post.body["data"], post.files)
            resource["message"] = self._show(exchange, shown, private=exchange.callback_type == 7)
        exchange.answered.set()
        return answer({"interaction": {"id": exchange.id}, "resource": resource})

    def _show(self, exchange, post, *, private):
        if private or (post.body.get("flags") or 0) & EPHEMERAL:
            exchange.private.append(post)
        else:
            post.answers = exchange.id
            exchange.public.append(post)
            self.posts[exchange.channel].append(post)
        return payloads.message(next(self._ids), exchange.channel, post.body)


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
