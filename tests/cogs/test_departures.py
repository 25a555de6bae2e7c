"""Being removed from a server, and added back."""

import pytest
from simcord.backend import serializers

from referee.clocks.record import PauseReason
from tests.support.harness import opening, serving
from tests.support.traces import traces
from tests.support.waiting import DAY, campaign, game, now, wait


async def start_playing(server):
    """Starts a campaign with one timed battle."""
    ann, ben = server.player("annabel"), server.player("benedict")
    lobby = await ann("campaign new", game="sidney", length="2 days")
    for player in (ann, ben):
        await player.press(lobby, "Join")
    await ann("campaign start")


async def remove(server):
    """Gives what adds the bot back, which simcord cannot do itself."""
    backend = server.env.backend
    guild, channels, messages = backend.get_guild(server.guild.id), dict(backend.channels), dict(backend.messages)
    backend.remove_guild(guild.id)

    async def add_back():
        backend.guilds[guild.id] = guild
        backend.channels.update(channels)
        backend.messages.update(messages)
        backend.emit("GUILD_CREATE", serializers.guild_create_payload(backend, guild))
        await server.env.settle()

    return add_back


pytestmark = pytest.mark.usefixtures("no_pictures")


@pytest.fixture
async def forgetful(tmp_path, monkeypatch):
    monkeypatch.setenv("UMPIRE_FORGET_AFTER_DAYS", "3")
    async with serving(tmp_path / "umpire.db") as server:
        await start_playing(server)
        yield server


async def test_removal_pauses_games_holds_campaigns_and_by_default_deletes_nothing(server):
    await start_playing(server)
    add_back = await remove(server)
    await server.env.settle()
    assert game(server).clock.paused.reason is PauseReason.REMOVED
    entries = server.entries()
    await server.restart(downtime=400 * DAY)
    await wait(server, 72)
    assert server.entries() == entries
    await add_back()
    assert (campaign(server).turn, campaign(server).deadline - now(server)) == (1, pytest.approx(2 * DAY, abs=5))


async def test_the_next_order_resumes_a_game(server, alice):
    await alice.press(await opening(alice, pace="async"), "Start")
    add_back = await remove(server)
    await wait(server, 48)
    await add_back()
    await alice("done")
    assert game(server).clock.paused is None
    assert [seat.misses for seat in game(server).seats] == [0, 0]


async def test_a_removal_while_the_bot_was_down_is_noticed(server):
    await start_playing(server)
    del server.env.backend.guilds[server.guild.id]
    await server.restart(downtime=DAY)
    await wait(server, 0.1)
    assert game(server).clock.paused.reason is PauseReason.REMOVED
    assert campaign(server).deadline is None


async def test_an_outage_of_the_server_is_no_removal(forgetful):
    forgetful.env.backend.emit("GUILD_DELETE", {"id": str(forgetful.guild.id), "unavailable": True})
    await wait(forgetful, 2)
    assert game(forgetful).clock.paused is None
    assert forgetful.sql("SELECT * FROM departures") == []


async def test_the_data_goes_after_the_hosts_days_once_discord_confirms_it(forgetful):
    await remove(forgetful)
    await wait(forgetful, 71)
    assert traces(forgetful, "annabel") == ["annabel"]
    forgetful.env.inject_error("GET", "/guilds/*", status=403, code=0, times=2)
    await wait(forgetful, 2.5)
    assert traces(forgetful, "annabel") == ["annabel"]
    await wait(forgetful, 2)
    assert traces(forgetful, "annabel") == forgetful.revisions() == forgetful.sql("SELECT * FROM departures") == []


async def test_being_added_back_starts_the_count_afresh(forgetful):
    add_back = await remove(forgetful)
    await wait(forgetful, 48)
    await add_back()
    await remove(forgetful)
    await wait(forgetful, 48)
    assert traces(forgetful, "annabel") == ["annabel"]
