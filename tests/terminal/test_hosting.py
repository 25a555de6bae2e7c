"""Backups, the doctor, command sync, forgetting a server, and the wait between restarts."""

import asyncio
import json
import os
import shutil
import sqlite3
import subprocess
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import discord
import pytest
from click.testing import CliRunner

from cogs.runtime import command_sync
from cogs.runtime.client import PERMISSIONS
from cogs.server import forget_server
from referee.draft import Call
from referee.game.people import UMPIRE
from storage import schema
from storage.database import prepare
from storage.exclusive import hold
from terminal.cli import umpire
from tests.support.harness import opening

LAST_ID = "SELECT seq FROM sqlite_sequence WHERE name = 'trails'"
ROOT = Path(__file__).parents[2]
OLD = ROOT / "tests/fixtures/0.1/umpire.sqlite"
TOKEN = "MTIzNA.not.real"  # of application 1234


def sql(path, query):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(query).fetchall()


def run(*arguments, status=0, typed=None):
    result = CliRunner().invoke(umpire, [*map(str, arguments)], input=typed, catch_exceptions=False)
    assert result.exit_code == status, result.output
    assert TOKEN not in result.output
    return result


@pytest.fixture
def database(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("UMPIRE_DB", str(path := tmp_path / "umpire.db"))
    for name in ("DISCORD_TOKEN", "UMPIRE_GUILD"):
        monkeypatch.delenv(name, raising=False)
    shutil.copy(OLD, path)
    path.chmod(0o600)
    return path


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    (tmp_path / "next.sql").write_text("CREATE TABLE novelties (name TEXT);")
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, tmp_path / "next.sql"])


def test_an_upgrade_first_backs_up_and_nothing_else_does(database, next_release):
    [(version,)], entries = sql(database, "PRAGMA user_version"), sql(database, "SELECT * FROM entries")
    prepare(database)
    prepare(database)
    prepare(database.with_name("new.db"))
    [kept] = database.parent.glob("*-schema-*")
    assert sql(kept, "PRAGMA user_version") == [(version,)] != sql(database, "PRAGMA user_version")
    assert sql(kept, "SELECT * FROM entries") == entries


async def test_a_backup_of_a_running_bot_is_whole_private_and_never_overwritten(server, solo, tmp_path, monkeypatch):
    monkeypatch.setenv("UMPIRE_DB", str(server.database))
    run("backup", copy := tmp_path / "copy.db")
    assert sql(copy, "SELECT * FROM entries") == server.sql("SELECT * FROM entries") != []
    assert copy.stat().st_mode & 0o777 == 0o600
    assert "exists already" in run("backup", server.database, status=1).output


def test_a_restore_keeps_the_old_database_and_reuses_no_game_id(database):
    [(last,)], games = sql(database, LAST_ID), sql(database, "SELECT * FROM trails")
    saved = run("backup", "-").stdout_bytes
    sql(database, "UPDATE sqlite_sequence SET seq = seq + 5")
    sql(database, "DELETE FROM trails")
    with hold(database):
        assert "another Umpire is running" in run("restore", "-", typed=saved, status=1).output
    run("restore", "-", typed=saved)
    [kept] = database.parent.glob("*-before-restore-*.db")
    assert (sql(database, "SELECT * FROM trails"), sql(kept, "SELECT * FROM trails")) == (games, [])
    assert sql(database, LAST_ID) == [(last + 5,)]


def test_a_ruined_database_is_diagnosed_and_can_be_replaced(database):
    run("backup")
    database.write_bytes(b"ruined" * 1000)
    assert "FIX  Cannot use the database" in run("doctor", status=1).output
    run("restore", *database.parent.glob("umpire-backup-*.db"))
    assert "is sound" in run("doctor", status=1).output
    assert next(database.parent.glob("*-before-restore-*.db")).read_bytes() == b"ruined" * 1000


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda path: path.unlink(), "No such file"),
        (lambda path: path.write_bytes(b""), "it is empty"),
        (lambda path: path.write_bytes(path.read_bytes()[:20000]), "malformed"),
        (lambda path: sql(path, "PRAGMA application_id = 7"), "another program"),
        (lambda path: sql(path, f"PRAGMA user_version = {len(schema.MIGRATIONS) + 1}"), "newer Umpire"),
        (lambda path: sql(path, "DROP TABLE owed_posts"), "lacks owed_posts"),
        (lambda path: sql(path, "DELETE FROM trails"), "belong to no game"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(database, spoil, reason):
    spoil(Path(shutil.copyfile(OLD, "bad.db")))
    assert reason in run("restore", "bad.db", status=1).output
    assert database.read_bytes() == OLD.read_bytes()


class Portal(BaseHTTPRequestHandler):
    def do_GET(self):
        user = {"id": "1234", "username": "Umpire", "discriminator": "0", "avatar": None}
        flags = dict.fromkeys(("description", "icon", "bot_public", "bot_require_code_grant", "verify_key"), "")
        grants = {"Good": PERMISSIONS.value, "Admin": 8, "Mean": PERMISSIONS.value & ~(1024 | 32768)}
        answer = {
            "/users/@me": user,
            "/oauth2/applications/@me": {"id": "1234", "name": "Umpire", "owner": user, **flags},
            "/users/@me/guilds": [{"id": "1", "name": name, "permissions": str(p)} for name, p in grants.items()],
        }[self.path.partition("?")[0]]
        self.send_response(200 if self.headers["Authorization"] == f"Bot {TOKEN}" else 401)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())


def test_the_doctor_says_what_discord_lacks_and_does_without_it(database, next_release, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Portal) as portal:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{portal.server_port}")
        threading.Thread(target=portal.serve_forever, args=(0.01,), daemon=True).start()
        assert "FIX  DISCORD_TOKEN is not set" in run("doctor", status=1).output
        monkeypatch.setenv("DISCORD_TOKEN", "wrong")
        assert "Discord refused" in run("doctor", status=1).output
        monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
        monkeypatch.setenv("UMPIRE_GUILD", "99")
        mean, absent = (line for line in run("doctor", status=1).output.splitlines() if line.startswith("FIX"))
        portal.shutdown()
    assert "'Mean' (1) does not grant View Channel, Attach Files." in mean
    assert "not in server 99" in absent
    unreachable = run("doctor", status=1).output
    assert "Cannot reach Discord" in unreachable
    for output in (unreachable, run("doctor", "--offline").output):
        assert "client_id=1234&" in output and "The next start backs it up" in output
    assert database.read_bytes() == OLD.read_bytes()


async def sync(server, home=None):
    with server.env._bot_scope():
        await command_sync.sync(server.env.bot, home)
    return {place for place, commands in server.env.backend.commands.items() if commands}


async def test_commands_are_sent_only_when_discords_differ(server):
    backend = server.env.backend
    first = backend.commands[None]
    await server.restart()
    assert backend.commands[None] is first
    first["roll", 1]["options"][0]["description"] = "As an older release had it"
    await sync(server)
    assert "older release" not in str(backend.commands[None])
    backend.commands.clear()
    assert await sync(server) == {None}


async def test_moving_the_commands_leaves_no_doubles(server):
    other = server.env.create_guild()
    for home in (server.guild.id, other.id, None):
        assert await sync(server, home) == {home}


async def test_forgetting_needs_manage_server_and_the_typed_words(server, solo, alice):
    admin = server.player("admin", manages=True)
    for typed in ({}, {"confirm": "yes"}):
        assert "games: 1 (1 running)" in await admin.refused("server forget", **typed)
    server.env.backend.commands[None]["server", 1]["default_member_permissions"] = None
    assert "Manage Server" in await alice.refused("server forget", confirm="delete everything")


async def test_forgetting_takes_running_games_and_owed_posts_and_spares_other_servers(server, alice):
    admin, guild = server.player("admin", manages=True), server.guild.id
    await alice.press(lobby := await opening(alice, pace="live"), "Start")
    server.sql("INSERT INTO owed_posts (channel_id, trail_id, n, pings) SELECT channel_id, id, 1, '' FROM trails")
    for owner in (guild, 7):
        server.sql("INSERT INTO uploads VALUES (?, 'k', 'n', 'frag', 'scenario', '1', 'f', x'00')", owner)
    columns = "id, kind, guild_id, channel_id, running, revision, head"
    server.sql(f"INSERT INTO trails ({columns}) VALUES (0, 'loose', 7, 7, 1, 1, '')")
    assert "admin had me delete" in (await admin("server forget", confirm="Delete everything")).public
    assert server.sql("SELECT guild_id FROM trails UNION ALL SELECT guild_id FROM uploads") == [(7,), (7,)]
    for table in ("entries", "owed_posts", "snapshots"):
        assert server.sql(f"SELECT * FROM {table}") == []
    posted = len(server.posts())
    await server.env.advance_time(3600)
    assert len(server.posts()) == posted
    assert "is over" in (await alice.press(lobby, "Start")).private
    assert "Entry 1 " in (await opening(alice)).public


async def test_forgetting_waits_for_a_command_in_hand(server, solo):
    client, started, go_on = server.env.bot, asyncio.Event(), asyncio.Event()

    async def slow(draft):
        started.set()
        await go_on.wait()

    playing = asyncio.create_task(client.play.change(Call(server.guild.id, server.channel.id, UMPIRE), slow))
    await started.wait()
    forgetting = asyncio.create_task(forget_server(client, server.guild.id))
    for _ in range(5):  # the reader answers in order, so by now it waits for the lock, or has asked to delete
        await client.play.db.read("SELECT 1")
    go_on.set()
    await asyncio.gather(playing, forgetting)
    assert server.revisions() == []


def test_the_host_can_forget_a_server_while_the_bot_is_stopped(database):
    [(guild,)] = sql(database, "SELECT DISTINCT guild_id FROM trails")
    assert "nothing stored" in run("forget", 5).output
    run("forget", guild, typed="n\n", status=1)
    with hold(database):
        assert "another Umpire is running" in run("forget", guild, "--yes", status=1).output
    assert b"alice" in database.read_bytes()
    run("forget", guild, typed="y\n")
    assert b"alice" not in database.read_bytes()


def test_restarts_wait_longer_and_longer_and_pass_on_the_exit_status(tmp_path):
    (tmp_path / "sleep").write_text('#!/bin/sh\necho "$1"\n')
    (tmp_path / "sleep").chmod(0o755)

    def wait(record):
        command = ["sh", ROOT / "deploy/backoff.sh", record, "sh", "-c", "exit 2"]
        env = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
        done = subprocess.run(command, env=env, capture_output=True, check=False)
        assert done.returncode == 2
        return int(done.stdout or 0)

    assert [wait(tmp_path / "starts") for _ in range(11)] == [0, 0, 0, 10, 20, 40, 80, 160, 300, 300, 300]
    os.utime(tmp_path / "starts", (0, 0))
    assert wait(tmp_path / "starts") == 0
    assert wait(tmp_path / "nowhere/starts") == 300
