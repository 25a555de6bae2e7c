import pytest

import bot
from tests.support.harness import opening


@pytest.fixture(autouse=True)
def seldom_housekeeping(monkeypatch):
    """Every half hour, a month of it would be most of the work."""
    monkeypatch.setattr(bot, "_HOUSEKEEPING_SECONDS", 86400 + 7)


@pytest.fixture
async def timed(alice, bob, carol):
    """Sidney Street at a day a turn. Alice is to move, against Bob, and Carol is a neutral referee."""
    lobby = await opening(carol, pace="async")
    await alice.press(lobby, "Join Anarchists")
    await bob.press(lobby, "Join Authorities")
    return await carol.press(lobby, "Start")
