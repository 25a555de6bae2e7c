"""The mark of a removal lets nothing else through, and is never silent."""

import copy
import sqlite3

import pytest

from referee.journal import proof
from referee.journal.verify import Broken, verify
from tests.support.harness import exported
from tests.support.traces import forget


@pytest.fixture
async def export(duel, alice, bob):
    """Bob is removed from entries 2 and 6 by entry 7. Entries 4 and 6 roll."""
    await alice("fire", who="1", target="2", range="6")
    await alice("done")
    await bob("fire", who="2", target="1", range="6")
    await forget(bob)
    return await exported(alice)


def broken_at(export):
    with pytest.raises(Broken) as broken:
        verify(export)
    return broken.value.n


def rehash(export, n):
    body = {name: value for name, value in export["entries"][n - 1].items() if name != "hash"}
    export["entries"][n - 1]["hash"] = proof.entry_hash(export["entries"][n - 2]["hash"], proof.canonical(body))


def leaves(stored):
    """Gives each value of some JSON as its container and its key."""
    for key, part in stored.items() if isinstance(stored, dict) else enumerate(stored):
        if isinstance(part, dict | list):
            yield from leaves(part)
        else:
            yield stored, key


async def test_no_value_in_a_rewritten_entry_or_a_removal_can_be_changed(export):
    assert verify(export).redacted == (2, 6)
    for container, key in leaves([export["entries"][5], export["entries"][6], export["redacted"]["entries"]]):
        was = container[key]
        container[key] = was % 6 + 1 if type(was) is int else f"{was}0"
        assert broken_at(export) in (1, 2, 6, 7), key
        container[key] = was


async def test_an_entry_before_a_rewritten_one_is_still_held_by_the_chain(export):
    export["entries"][4]["at"] += 1
    rehash(export, 5)
    assert broken_at(export) == 6


async def test_the_mark_can_be_neither_hidden_nor_borrowed(export):
    hidden, borrowed, cut = (copy.deepcopy(export) for _ in range(3))
    del hidden["redacted"]
    borrowed["redacted"]["entries"].append(4)
    cut["entries"].pop()
    assert [broken_at(forged) for forged in (hidden, borrowed, cut)] == [2, 4, 2]


async def test_a_removal_cannot_answer_for_itself(export):
    export["entries"][6]["action"]["rewrote"].append([7, "0" * 64])
    assert broken_at(export) == 7


async def test_a_second_removal_holds_with_the_first(export, server, alice, carol):
    await forget(alice)
    verdict = verify(await exported(carol))
    assert (verdict.redacted, verdict.removals) == ((1, 2, 3, 4, 5, 6), (7, 8))
    assert len({entry["action"]["by"]["id"] for entry in server.entries()[:6]}) == 2


async def test_an_entry_that_did_not_hold_before_does_not_hold_after(server, duel, alice, bob):
    server.sql("UPDATE entries SET body = json_set(body, '$.at', 5), redactions = 1 WHERE n = 2")
    await forget(bob)
    assert broken_at(await exported(alice)) == 2


@pytest.mark.parametrize("change", ["body = '{}'", "hash = '', redactions = 1", "n = n + 9, redactions = 1"])
async def test_the_journal_is_otherwise_still_append_only(server, solo, change):
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        server.sql(f"UPDATE entries SET {change}")
