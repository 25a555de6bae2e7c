import hashlib
import hmac

import pytest

from referee.journal import proof
from referee.journal.dice import EntryDice, Stream, read_faces
from referee.journal.trail import Head
from rules.refusal import Misread
from tests.support.harness import opening, seeded_keys
from tests.support.waiting import said

KEY = bytes(range(32)).hex()


def dice(typed=None):
    made = EntryDice(Stream(KEY, "1234567890"), Stream("ff" * 32, "1:1234567890"), rolls=10, sealed_rolls=3)
    made.typed = read_faces(typed, ("hit", "morale")) if typed else []
    return made


def test_the_published_vector():
    stream = Stream(KEY, "1234567890")
    assert stream.draw(8, 6) == (4, 2, 3, 3, 4, 2, 1, 2)
    assert stream.draw(1, 20) == (13,)


def test_a_value_that_would_favour_low_faces_is_drawn_again():
    sides = 2**63 + 1  # so that about half of all values are unfair

    def value(index, attempt):
        return int.from_bytes(hmac.digest(b"key", f"n:{index}:{attempt}".encode(), hashlib.sha256)[:8])

    index = next(i for i in range(99) if value(i, 0) >= sides > value(i, 1))
    assert proof.faces(b"key", "n", index, 1, sides) == (value(index, 1) + 1,)


def test_typed_and_open_rolls_share_one_numbering_and_missing_faces_are_rolled():
    throws = dice("6 5").throw("hit", 4)
    assert [(t.number, t.source, t.faces) for t in throws] == [(11, "typed", (6, 5)), (12, "open", (4, 2))]


def test_labelled_faces_wait_for_their_roll():
    made = dice("morale 1")
    assert made.throw("hit")[0].source == "open"
    assert made.throw("morale")[0].faces == (1,)


def test_sealed_rolls_take_no_typed_faces_and_hide_their_number():
    made = dice("6")
    [throw] = made.throw("hit", sealed=True)
    assert (throw.number, throw.source, made.sealed_throws[0].number) == (0, "sealed", 4)
    assert (len(made.typed), made.throws, made.used_key) == (1, [], False)


def test_sealed_rolls_use_the_second_key_and_stay_in_the_secret_part():
    keys = seeded_keys(0)
    head = Head.opened(keys)
    made = head.dice("77")
    [throw] = made.throw("card", 5, 52, sealed=True)
    entry = head.append({}, {}, made, keys, withhold=False)
    assert throw.faces == Stream(head.sealed_key, "1:77").draw(5, 52)
    assert (entry.body["rolls"], entry.body["key"]) == ([], None)
    assert entry.secret["rolls"][0]["faces"] == list(throw.faces)


@pytest.mark.parametrize("typed", ["7", "0", "644", "hit", "damage 3", "-1", "", "1 " * 201])
def test_faces_that_are_none_are_refused(typed):
    with pytest.raises(Misread):
        read_faces(typed, ("hit", "morale"))


async def test_typed_faces_wait_for_a_roll_are_marked_and_spare_ones_are_dropped(solo, alice):
    await alice("referee dice", faces="1, 2, 3")
    await alice("move")
    await alice.refused("fire", target="2", range="99")
    told = (await alice("fire", who="1a-b", target="2", range="6")).public
    assert "#2 [2] typed miss" in told
    assert "not used, and dropped: 3." in told
    assert "typed" not in (await alice("fire", who="1c", target="2", range="6")).public


async def test_typed_faces_are_dropped_when_an_opponent_sits_down(server, alice, bob):
    await opening(alice)
    await alice("referee dice", faces="6 6")
    await bob("game join")
    assert said(server, "dropped: 6 6") == 1
