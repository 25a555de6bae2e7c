"""`/privacy`: nothing of the person is left, and everyone else plays on."""

import sqlite3
from contextlib import closing

import pytest

from referee.game.people import UMPIRE
from referee.journal.verify import verify
from referee.privacy import redaction
from storage import purging
from tests.support.harness import Player, exported, opening, serving
from tests.support.traces import forget, traces
from tests.support.waiting import battles, campaign, game, quiet_from, said, wait

pytestmark = pytest.mark.usefixtures("no_pictures")


async def test_show_and_an_unconfirmed_forget_say_what_is_kept_and_change_nothing(server, duel, bob, carol):
    await bob.asks("game notify", pings=False)
    for command, options in [("show", {}), ("forget", {}), ("forget", {"confirm": "yes"})]:
        told = await bob.refused(f"privacy {command}", **options)
        assert "1 game (1 running)" in told and "names there: bob." in told and "quiet hours" in told
        assert "nothing about you" in await carol.refused(f"privacy {command}", **options)
    assert traces(server, bob.id) == [bob.id]


async def test_show_gives_the_hosts_policy(tmp_path, monkeypatch):
    monkeypatch.setenv("UMPIRE_PRIVACY_URL", "https://example.org/our_policy")
    monkeypatch.setenv("UMPIRE_FORGET_AFTER_DAYS", "30")
    async with serving(tmp_path / "umpire.db") as server:
        told = await server.player("ann").refused("privacy show")
    assert "https://example.org/our_policy" in told and "30 days" in told


async def test_nothing_is_left_on_any_server_under_any_name(server, bob):
    zelda = server.player("Zelda Quux")
    await zelda.asks("game notify", **quiet_from(server, 2, 4))
    await zelda.asks("files upload", file=("mine.toml", b'game = "sidney"\nabout = "my hometown"'))
    await bob.asks("files upload", file=("his.toml", b'game = "sidney"'))
    await zelda("roll", dice="d20 # my birthday")
    await zelda("roll", dice="d8 # my address", secret=True)
    await zelda.press((await zelda("roll", dice="d6 # my diagnosis", secret=True)).parts[0][0], "Show and prove")
    await bob("roll", dice=f"d4 # against zelda quux, <@{zelda.id}>")
    lobby = await opening(zelda, pace="async")
    await bob.press(lobby, "Join Authorities")
    await zelda("game start")
    await zelda("referee note", text="my holiday")
    await zelda("done")
    await bob("done")
    await zelda("referee dice", faces="6 6")
    server.sql("INSERT INTO owed_posts (channel_id, trail_id, n, pings) VALUES (1, 2, 1, ?)", f"5 {zelda.id} 6")
    abroad = server.env.create_guild()
    channel = abroad.create_text_channel("abroad")
    await Player(server, abroad.add_member(zelda.actor.user, nick='Zoë "Z" Ω'))("roll", dice="d6", channel=channel)
    hers = [zelda.id, "Zelda", "Zoë", "Tokyo", *(f"my {it}" for it in ("hometown", "birthday", "address", "diagnosis"))]
    hers.append("my holiday")
    assert traces(server, *hers) == hers

    await forget(zelda)
    assert traces(server, *hers) == []
    assert server.sql("SELECT owner FROM uploads") == [(str(bob.id),)]
    assert server.sql("SELECT pings FROM owed_posts") == [("5 6",)]
    assert (said(server, "Someone was removed"), len(channel.history())) == (2, 2)
    for number in ("1", "2"):
        assert "A person was removed from entries 1" in await bob.asks("audit verify", game=number)
        assert "Former player" in await bob.asks("audit log", game=number)
    assert "nothing about you" in await zelda.asks("privacy forget", confirm="forget me")


async def test_their_seat_is_offered_and_the_game_replays_to_its_end(server, duel, alice, bob, carol):
    await alice("fire", who="1", target="2", range="6")
    await alice("done")
    await bob("fire", who="2", target="1", range="6")
    before = await exported(alice)
    await forget(bob)
    seat = game(server).seats[1]
    assert seat.offered and not seat.player.is_member
    await carol("game join", seat="Authorities")
    await carol("done")
    await carol("game concede")
    after = await exported(alice)
    verdict = verify(after)
    assert (verdict.redacted, verdict.removals, verdict.not_replayed) == ((2, 6), (7,), None)
    assert verdict.proved >= verify(before).proved > 0
    assert [entry["hash"] for entry in after["entries"][:6]] == [entry["hash"] for entry in before["entries"]]
    assert after["format"] == 1 and "redacted" not in before


async def test_a_stand_in_misses_turns_without_a_fault_or_a_ping(server, alice, bob, caplog):
    await bob.press(await opening(alice, pace="async"), "Join Anarchists")
    await alice("game start")
    await forget(bob)
    posted = len(server.posts())
    await wait(server, 25)
    assert game(server).seats[0].misses == 1
    assert not any(bob.id in server.pinged(post) for post in server.posts()[posted:])
    assert not [record for record in caplog.records if record.exc_info]


async def test_a_player_becomes_referee_but_gets_no_other_seat(server, duel, alice, bob):
    await alice("referee pause")
    await forget(alice)
    now = game(server)
    assert now.referee.id == str(bob.id) and now.seats_of(now.referee) == ("authorities",) and now.seats[0].offered
    await bob("referee resume")
    await bob("game end")


@pytest.mark.parametrize("started", [False, True])
async def test_with_nobody_left_the_next_to_sit_down_is_referee(server, alice, carol, started):
    await alice.press(await opening(alice), "Join Anarchists")
    if started:
        await alice("game start")
    await forget(alice)
    await carol("game join")
    assert game(server).seats[0].player.id == str(carol.id)
    await carol("game end")


async def test_a_request_that_waits_for_them_lapses(server, duel, alice, bob):
    await alice("referee dice", faces="6")
    assert game(server).proposal
    await forget(bob)
    assert game(server).proposal is None


async def test_a_finished_game_is_not_reported_again_nor_made_the_latest(server, duel, alice, bob):
    await bob("game concede")
    await opening(alice, "frag")
    await alice("game end")
    posted = len(server.posts())
    await forget(bob)
    assert len(server.posts()) == posted + 1
    assert (await exported(alice))["game"] == "frag"
    assert "The rules were replayed" in await alice.asks("audit verify", game="1")


@pytest.mark.parametrize("name", ["frag", "sniper"])
async def test_a_campaign_goes_on_without_its_organiser(server, name):
    people = [server.player(name) for name in ("Zelda", "Yorick", "Xavier", "Wanda")]
    zelda, yorick = people[:2]
    lobby = await zelda("campaign new", game=name, turns=3)
    for person in people:
        await person.press(lobby, "Join")
    await zelda("campaign start")
    by_id = {str(person.id): person for person in people}
    for thread, battle in battles(server):
        if name == "sniper" and battle.referee.id == str(zelda.id):
            await zelda("referee set", who="1a", field="condition", value="wounded", channel=thread)
        loser = next(player for player in battle.players if player.name != "Zelda")
        await by_id[loser.id]("game concede", channel=thread)
    [refereed] = [thread for thread, battle in battles(server) if battle.referee.id == str(zelda.id)]
    await zelda("referee pause", channel=refereed)

    await forget(zelda)
    assert traces(server, zelda.id, "Zelda") == []
    assert campaign(server).organiser.id == str(yorick.id)
    [(thread, battle)] = battles(server)  # her own is forfeit
    assert battle.clock.paused is None and battle.referee.name in (UMPIRE.name, "Yorick")
    await by_id[battle.players[0].id]("game concede", channel=thread)
    assert "The rules were replayed" in await yorick.asks("audit verify", channel=thread)
    [(_, last_battle)] = battles(server)
    assert all(player.is_member for player in last_battle.players)
    await yorick("campaign end")
    assert "It holds" in await yorick.asks("audit verify")


async def test_a_campaign_ends_when_too_few_are_left(server, alice, bob):
    lobby = await alice("campaign new", game="sidney", length="2 days")
    for person in (alice, bob):
        await person.press(lobby, "Join")
    await alice("campaign start")
    await forget(bob)
    await wait(server, 49)
    assert campaign(server).over and campaign(server).turn == 1
    await alice.press(await alice("campaign new", game="sidney"), "Join")
    await forget(alice)
    assert campaign(server).over and campaign(server).entrants == []


async def test_a_failure_spoils_no_other_record_and_a_second_try_finishes(server, alice, monkeypatch):
    await alice("roll", dice="d6")
    await opening(alice)
    eraser_for = redaction._eraser_for

    def failing(stored, *more):
        if stored.row.id == 1:
            raise MemoryError
        return eraser_for(stored, *more)

    with monkeypatch.context() as patch:
        patch.setattr(redaction, "_eraser_for", failing)
        assert "still in 1 record" in await alice.asks("privacy forget", confirm="forget me")
    assert game(server).referee.is_forgotten
    await forget(alice)
    assert traces(server, alice.id, "alice") == []
    assert [entry["kind"] for entry in server.entries()].count("removal") == 2


@pytest.mark.parametrize(
    "damage", ["record = substr(record, 2)", "head = '{'", "record = json_remove(record, '$.mode')"]
)
async def test_a_damaged_game_loses_them_too(server, duel, alice, damage):
    server.sql(f"UPDATE trails SET {damage}, revision = revision + 1")
    await forget(alice)
    assert traces(server, alice.id, "alice") == []


async def test_a_large_file_is_rebuilt_within_the_hour(server, solo, alice, monkeypatch):
    monkeypatch.setattr(purging, "QUICK_TO_REBUILD", 0)
    assert "last scraps" in (await forget(alice)).private
    assert server.sql("SELECT * FROM purge_owed") == [(1,)]
    await server.restart()
    await wait(server, 1)
    assert server.sql("SELECT * FROM purge_owed") == traces(server, alice.id, "alice") == []


async def test_a_backup_in_progress_delays_the_purge_and_the_answer_says_so(server, solo, alice):
    with closing(sqlite3.connect(server.database, isolation_level=None)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM entries").fetchall()
        await alice.tries("privacy forget", confirm="forget me")
        assert traces(server, alice.id) == [alice.id]
        assert server.sql("SELECT * FROM purge_owed") == [(1,)]
    await wait(server, 1)
    assert traces(server, alice.id, "alice") == []


async def test_forgetting_a_server_leaves_nothing_in_the_log(server, duel, alice):
    answer = await server.player("admin", manages=True)("server forget", confirm="delete everything")
    assert traces(server, alice.id, "alice") == []
    assert "Backups" in answer.public
