"""Every entry reaches its channel, in order, whatever Discord does."""

import asyncio
import re

import pytest

from cogs.runtime import outbox
from cogs.ui import replies
from referee.play import Play
from tests.support.harness import text_of

DEFERRED = 5


def posted(server):
    return [int(n) for post in server.posts() for n in re.findall(r"Entry (\d+) · ", text_of(post))]


def fail_next_answer(server, status, code=0):
    server.env.inject_error("POST", "/interactions/*/callback", status=status, code=code)


@pytest.fixture
def no_retry(monkeypatch):
    monkeypatch.setattr(outbox, "_FIRST_RETRY", 600)


async def test_a_card_that_could_not_be_sent_is_tried_again_ever_more_slowly(server, solo, alice, monkeypatch):
    monkeypatch.setattr(outbox, "_FIRST_RETRY", 60)
    fail_next_answer(server, 503)
    server.env.inject_error("POST", "/channels/*/messages", status=503, times=2)
    await alice("done")
    await server.env.advance_time(60 + 120 + 200)
    assert posted(server) == [1, 2]
    await server.env.advance_time(60)
    assert posted(server) == [1, 2, 3]


async def test_a_card_that_arrived_just_before_a_crash_is_not_posted_again(server, solo):
    server.sql("INSERT INTO owed_posts (channel_id, trail_id, n, pings) VALUES (?, 1, 2, '')", server.channel.id)
    await server.restart()
    assert (posted(server), server.sql("SELECT * FROM owed_posts")) == ([1, 2], [])


async def test_a_picture_that_cannot_be_drawn_does_not_hold_up_the_rest(server, alice, monkeypatch):
    monkeypatch.setattr("reports.pictures.boards.png", lambda picture: 1 / 0)
    lobby = await alice("game new", game="frag")
    await alice.press(lobby, "Join")
    await alice.press(lobby, "Add the computer")
    assert "could not show it" in (await alice.press(lobby, "Start")).public
    assert server.sql("SELECT * FROM owed_posts") == []


async def test_a_card_that_could_not_be_sent_goes_out_before_the_next(server, solo, alice, no_retry):
    fail_next_answer(server, 503)
    assert "done and saved" in (await alice("fire", target="2", range="6")).private
    assert posted(server) == [1, 2]
    await alice("done")
    assert posted(server) == [1, 2, 3, 4]
    assert server.sql("SELECT * FROM owed_posts") == []


async def test_an_owed_card_goes_out_once_after_a_restart_with_its_ping_and_buttons(server, duel, alice, bob, no_retry):
    fail_next_answer(server, 503)
    await alice("done")
    assert posted(server) == [1, 2, 3]
    await server.restart()
    await server.restart()
    assert posted(server) == [1, 2, 3, 4]
    assert server.pinged(server.posts()[-1]) == {bob.id}
    assert "Move 2" in (await bob.press(server.posts()[-1], "End turn")).public


async def test_when_it_is_too_late_to_answer_the_card_is_posted_in_the_channel(server, solo, alice):
    fail_next_answer(server, 404, 10062)
    await alice.actor.slash(server.channel, "done")
    assert posted(server) == [1, 2, 3]


async def test_a_card_that_automod_blocks_does_not_hold_up_the_rest(server, solo, alice):
    fail_next_answer(server, 400, 200000)
    blocked = await alice("move", to="Rude Arms")
    assert "Discord blocked its card" in blocked.public
    assert "Rude Arms" not in blocked.public + (await alice("done")).public
    assert posted(server) == [1, 2, 3, 4]


@pytest.fixture
def slow(solo, monkeypatch):
    change = Play.change

    async def dawdle(*args, **options):
        await asyncio.sleep(0.05)
        return await change(*args, **options)

    monkeypatch.setattr(replies, "_PATIENCE", 0)
    monkeypatch.setattr(Play, "change", dawdle)


async def test_a_slow_command_is_acknowledged_privately_and_its_card_is_still_public(slow, alice):
    answer = await alice("done")
    assert answer.private == "Done."
    assert "Authorities' turn" in answer.public


async def test_a_slow_refusal_stays_private(server, slow, alice):
    answer = await alice.tries("fire", target="2", range="99")
    assert [call.json["type"] for call in server.env.http_requests if call.path.endswith("/callback")][-1] == DEFERRED
    assert "Out of range" in answer.private
    assert not answer.public
