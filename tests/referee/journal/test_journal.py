import asyncio
import hashlib
import hmac
import json
import sqlite3
from functools import partial

import pytest

from referee.draft import Call
from referee.game import lobby
from referee.game import orders as turns
from referee.game.people import Person
from referee.play import Play
from referee.scenarios.setups import Setup, scenario_called
from rules.refusal import Refusal
from rules.registry import RULESETS
from rules.text.orders import parse
from storage.database import Database
from storage.trails import TrailKind
from tests.support.harness import opening


def sha256(data):
    return hashlib.sha256(data).hexdigest()


async def test_a_stranger_can_check_every_hash_key_and_face(server, alice):
    opened = await opening(alice)
    await alice("game start")
    await alice("fire", target="2", range="12")
    await server.restart()
    last = await alice("orders", lines="done; fire 4 1 range:18")

    previous = promised = server.entries()[0]["events"][-1]["commitment"]
    assert promised in opened.public
    numbers = []
    for text, stored_hash, secret in server.sql("SELECT body, hash, secret FROM entries ORDER BY n"):
        entry = json.loads(text, parse_float=pytest.fail)
        assert text == json.dumps(entry, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        assert stored_hash == sha256((previous + text).encode())
        assert entry["secret_hash"] == sha256(secret.encode())
        previous = stored_hash
        if entry["rolls"]:
            key = bytes.fromhex(entry["key"])
            assert sha256(key) == promised != entry["next"]
            promised = entry["next"]
            for i, face in enumerate(face for roll in entry["rolls"] for face in roll["faces"]):
                assert (
                    face == int.from_bytes(hmac.digest(key, f"{entry['nonce']}:{i}:0".encode(), "sha256")[:8]) % 6 + 1
                )
            numbers += [roll["number"] for roll in entry["rolls"]]
    assert numbers == list(range(1, max(len(numbers), 16) + 1))
    assert f"Entry 4 · {previous[:32]}" in last.public


async def test_unused_keys_are_in_no_entry(server, solo, alice):
    await alice("fire", target="2", range="6")
    head = json.loads(server.sql("SELECT head FROM trails")[0][0])
    journal = json.dumps(server.entries())
    assert head["key"] not in journal
    assert head["sealed_key"] not in journal


@pytest.mark.parametrize("statement", ["UPDATE entries SET body = '{}'", "DELETE FROM entries WHERE n = 2"])
async def test_the_journal_is_append_only(server, solo, statement):
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        server.sql(statement)


async def test_a_state_is_saved_only_over_the_revision_that_was_loaded(server, solo):
    with pytest.raises(sqlite3.IntegrityError, match="changed since it was loaded"):
        server.sql("UPDATE trails SET revision = revision")


async def test_a_command_is_saved_whole_or_not_at_all(server, solo, alice):
    server.faults_expected = True
    server.sql("ALTER TABLE owed_posts RENAME TO mislaid")
    assert "nothing was rolled or changed" in await alice.refused("fire", target="2", range="6")
    assert len(server.entries()) == 2
    server.sql("ALTER TABLE mislaid RENAME TO owed_posts")
    assert "#1 [" in (await alice("fire", target="2", range="6")).public


@pytest.fixture
async def give(tmp_path):
    """Orders straight to the referee, since Discord's interaction ids cannot be chosen."""
    play, rules = Play(await Database.open(tmp_path / "umpire.db")), RULESETS["sidney", "tabletop"]
    call = partial(Call, 1, 1, Person(id="1", name="alice"))
    await play.change(
        call(), partial(lobby.new_game, Setup(rules, scenario_called(rules, None)), None), opens=TrailKind.GAME
    )
    await play.change(call(), lobby.start)
    yield lambda line, interaction: play.change(call(interaction), partial(turns.give_orders, parse(line)))
    await play.db.close()


async def test_a_repeated_interaction_rolls_nothing(give):
    first = await give("fire 1 2 figures:1 range:6", "500")
    with pytest.raises(Refusal, match="done already"):
        await give("fire 1 2 figures:1 range:6", "500")
    second = await give("fire 1 2 figures:1 range:6", "501")
    assert first.entry.body["nonce"] == "500"
    assert second.entry.n == first.entry.n + 1
    assert second.entry.throws[0].number == first.entry.throws[-1].number + 1


async def test_without_an_interaction_the_nonce_is_the_hash_before(give):
    first, second = await give("move 1", None), await give("done", None)
    assert second.entry.body["nonce"] == first.entry.row.hash


async def test_commands_that_arrive_together_take_turns(give):
    results = await asyncio.gather(*(give("move 1", str(n)) for n in range(5)), return_exceptions=True)
    assert [isinstance(result, Refusal) for result in results] == [False, True, True, True, True]
