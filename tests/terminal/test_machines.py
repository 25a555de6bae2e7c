"""What a host's machine may lack."""

import sqlite3
import ssl
import subprocess
from pathlib import Path
from unittest.mock import Mock

import aiohttp
import discord
import pytest
from click.testing import CliRunner

from storage.database import Database
from terminal.cli import umpire


@pytest.fixture(autouse=True)
def no_certificates(tmp_path, monkeypatch):
    """No test here gets further than logging in, which fails before any connection is made."""

    async def login(client, token):
        raise aiohttp.ClientConnectorCertificateError(Mock(), ssl.SSLCertVerificationError("no local issuer"))

    monkeypatch.setattr(discord.Client, "login", login)
    for untouched in ("gc.freeze", "gc.set_threshold", "discord.utils.setup_logging"):
        monkeypatch.setattr(untouched, Mock())
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("UMPIRE_DB", str(tmp_path / "umpire.db"))
    monkeypatch.setenv("DISCORD_TOKEN", "MTIzNA.not.real")


def run(*arguments):
    result = CliRunner().invoke(umpire, arguments, catch_exceptions=False)
    return result.exit_code, result.output


@pytest.mark.parametrize("command", ["run", "doctor"])
def test_missing_certificates_get_their_own_advice(command):
    status, output = run(command)
    assert status == 1 and "ca-certificates" in output and "network" not in output


@pytest.mark.parametrize(("command", "status"), [("run", 2), ("doctor", 1), ("play", 1)])
def test_an_old_sqlite_is_named(command, status, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 36, 0))
    exited, output = run(command)
    assert exited == status and "SQLite 3.37 or later" in output


@pytest.mark.parametrize(("setting", "value"), [("UMPIRE_FORGET_AFTER_DAYS", "0"), ("UMPIRE_PRIVACY_URL", "ask me")])
def test_a_wrong_privacy_setting_stops_the_start(setting, value, monkeypatch):
    monkeypatch.setenv(setting, value)
    status, output = run("run")
    assert status == 2 and setting in output


async def test_writes_are_synced_through_the_drives_cache(tmp_path):
    db = await Database.open(tmp_path / "umpire.db")
    async with db.sole_writer() as writer:
        settings = [await writer.execute_fetchall(f"PRAGMA {name}") for name in ("fullfsync", "synchronous")]
    await db.close()
    assert settings == [[(1,)], [(2,)]]


def test_a_windows_checkout_keeps_unix_line_ends(tmp_path):
    root = Path(__file__).parents[2]
    if not (root / ".git").exists():
        pytest.skip("not a clone")
    checkout = ["git", "-c", "core.autocrlf=true", "checkout-index", f"--prefix={tmp_path}/", "deploy/backoff.sh"]
    subprocess.run(checkout, cwd=root, check=True)
    assert b"\r" not in (tmp_path / "deploy/backoff.sh").read_bytes()
