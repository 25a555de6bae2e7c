"""The real process, with Discord's address replaced by one on the loopback that the test owns."""

import logging
import os
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from tests.support.harness import serving

LAUNCHER = """
import sys, discord.http
discord.http.Route.BASE = f"http://127.0.0.1:{sys.argv.pop()}"
from terminal.cli import umpire
umpire()
"""


class Unauthorized(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(401)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(b'{"message": "401: Unauthorized", "code": 0}')


def start(folder, port, database="umpire.db"):
    env = {"DISCORD_TOKEN": "not-a-token", "UMPIRE_DB": database, "PYTHONPATH": str(Path(__file__).parents[3])}
    command = [sys.executable, "-c", LAUNCHER, str(port)]
    done = subprocess.run(command, cwd=folder, env={**os.environ, **env}, capture_output=True, text=True, check=False)
    [line] = done.stderr.splitlines()
    assert "not-a-token" not in line
    return done.returncode, line


@pytest.fixture
def deaf_port():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


def test_a_wrong_token_is_one_line(tmp_path):
    with HTTPServer(("127.0.0.1", 0), Unauthorized) as stand_in:
        threading.Thread(target=stand_in.handle_request, daemon=True).start()
        status, line = start(tmp_path, stand_in.server_port)
    assert status == 2
    assert line.startswith("Discord refused DISCORD_TOKEN")


def test_no_network_is_one_line(tmp_path, deaf_port):
    status, line = start(tmp_path, deaf_port)
    assert status == 1
    assert line.startswith("Cannot reach Discord")


def test_an_unwritable_database_is_one_line(tmp_path, deaf_port):
    (tmp_path / "file").touch()
    status, line = start(tmp_path, deaf_port, "file/umpire.db")
    assert status == 1
    assert line.startswith("Cannot use the database")


async def test_the_invite_link_is_logged(tmp_path, caplog):
    with caplog.at_level(logging.INFO, "umpire"):
        async with serving(tmp_path / "umpire.db"):
            assert "permissions=309237763072" in caplog.text
