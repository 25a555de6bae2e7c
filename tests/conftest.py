import pytest
from hypothesis import HealthCheck, settings

import bot
from cogs.ui import replies
from tests.support.harness import opening, serving
from tests.support.workers import no_picture

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """A busy machine must not turn an answer into a deferred one."""
    monkeypatch.setattr(replies, "_PATIENCE", 15)


@pytest.fixture(autouse=True)
def seldom_heartbeat(monkeypatch):
    """Twice a minute, it would be most of the work wherever days pass."""
    monkeypatch.setattr(bot, "_HEARTBEAT_SECONDS", 86400 + 11)


@pytest.fixture
async def server(tmp_path):
    async with serving(tmp_path / "umpire.db") as server:
        yield server


@pytest.fixture
def alice(server):
    return server.player("alice")


@pytest.fixture
def bob(server):
    return server.player("bob")


@pytest.fixture
def carol(server):
    return server.player("carol")


@pytest.fixture
async def solo(alice):
    """Sidney Street, just started, with Alice as the referee and both sides. Gives its first card."""
    return await alice.press(await opening(alice), "Start")


@pytest.fixture
async def duel(alice, bob):
    """The same, but Bob plays the Authorities."""
    lobby = await opening(alice)
    await bob.press(lobby, "Join Authorities")
    return await alice.press(lobby, "Start")


@pytest.fixture
def no_pictures(monkeypatch):
    """Drawing would be most of the work where many turns pass."""
    monkeypatch.setattr("reports.pictures.boards.as_picture", no_picture)
