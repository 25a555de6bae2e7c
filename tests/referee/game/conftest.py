import pytest

from tests.support.harness import opening


@pytest.fixture
def referee(server):
    return server.player("ref")


@pytest.fixture
async def table(referee, alice, bob):
    """Sidney Street's tabletop with a neutral referee. Alice has the Anarchists and Bob the Authorities."""
    await opening(referee)
    await alice("game join", seat="Anarchists")
    await bob("game join", seat="Authorities")
    await referee("game start")


@pytest.fixture
async def teams(referee, alice, bob, carol):
    """The same, but Carol has the Guards, as Bob's team-mate."""
    await opening(referee)
    await alice("game join", seat="Anarchists")
    await bob("game join", seat="Authorities")
    await carol("game join", seat="Authorities")
    await referee("game start")
