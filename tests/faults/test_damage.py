"""One corrupt game stops nothing but itself."""

import pytest

from tests.support.harness import opening
from tests.support.waiting import battles, said, wait

DAMAGE = {
    "state": "state = x'00ff'",
    "record": "record = substr(record, 1, length(record) - 5)",
    "head": "head = CAST(x'ff' || head AS TEXT)",
    "chairs": "record = json_set(record, '$.seats', json('[]'))",
}


def corrupt(server, number, damage):
    server.faults_expected = True
    server.sql(f"UPDATE trails SET revision = revision + 1, {DAMAGE[damage]} WHERE id = ?", number)


@pytest.mark.parametrize("damage", DAMAGE)
async def test_the_others_go_on_and_its_channel_can_be_freed(server, alice, bob, damage):
    other = await server.thread("sound")
    for channel in (server.channel, other):
        await alice.press(await opening(alice, pace="live", channel=channel), "Start")
    corrupt(server, 1, damage)
    server.sql("INSERT INTO owed_posts (channel_id, trail_id, n, pings) VALUES (?, 1, 2, '')", server.channel.id)

    await server.restart(downtime=60)
    await wait(server, 0.1)
    assert said(server, "Time ran out for", other) == 1
    assert "Entry" in (await alice("done", channel=other)).public
    assert f"<#{other.id}>" in await alice.asks("game list")
    assert "/game end" in await alice.refused("done")
    assert "Manage Server" in await bob.refused("game end")

    kept = server.sql("SELECT CAST(head AS BLOB), record, state FROM trails WHERE id = 1")
    assert "set game 1 aside" in (await server.player("admin", manages=True)("game end")).public
    assert server.sql("SELECT CAST(head AS BLOB), record, state FROM trails WHERE id = 1") == kept
    assert "No game is running" in await alice.refused("game status")
    await alice.press(await opening(alice), "Start")
    assert "A damaged game" in (await alice.completions("audit log", "game"))["1"]


async def test_its_referee_can_free_the_channel_while_the_record_names_them(server, solo, alice):
    corrupt(server, 1, "state")
    assert "aside" in (await alice("game end")).public


async def test_a_campaign_fights_a_damaged_battle_again(server, alice, bob):
    lobby = await alice("campaign new", game="sidney")
    for player in (alice, bob):
        await player.press(lobby, "Join")
    await alice.press(lobby, "Start")
    [(thread, first)] = battles(server)
    corrupt(server, first.id, "state")
    await server.player("admin", manages=True)("game end", channel=thread)
    await server.restart()
    [(same, second)] = battles(server)
    assert (same.id, second.started) == (thread.id, True)
    await alice("game concede", channel=thread)
    assert [battle.id > second.id for _, battle in battles(server)] == [True]


@pytest.mark.parametrize("damage", ["record", "head"])
async def test_a_damaged_campaign_can_be_set_aside_and_its_battle_played_out(server, alice, bob, damage):
    lobby = await alice("campaign new", game="sidney")
    for player in (alice, bob):
        await player.press(lobby, "Join")
    await alice.press(lobby, "Start")
    [(thread, _)] = battles(server)
    corrupt(server, 1, damage)
    assert "/campaign end" in await alice.refused("campaign join")
    assert "Manage Server" in await bob.refused("campaign end")
    assert "set campaign 1 aside" in (await server.player("admin", manages=True)("campaign end")).public
    assert "concede" in (await alice("game concede", channel=thread)).public
    await alice("campaign new", game="frag")
