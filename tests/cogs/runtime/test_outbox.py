"""Every entry reaches its channel, in order, whatever Discord does."""

import asyncio
import re

import pytest

from cogs.runtime import outbox
from cogs.ui import replies
from referee.play import Play
from reports.card import Card
from tests.rules.sniper.towns import started
from tests.support.harness import opening, text_of
from tests.support.waiting import game, said, wait

DEFERRED, DEFERRED_UPDATE = 5, 6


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
    await alice.press(lobby, "Ash")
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
    assert posted(server) == [2, 3]  # the lobby is one card
    await server.restart()
    await server.restart()
    assert posted(server) == [2, 3, 4]
    assert server.pinged(server.posts()[-1]) == {bob.id}
    assert "Move 1" in (await bob.press(server.posts()[-1], "My turn")).private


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
    monkeypatch.setattr(replies, "_MORE_PATIENCE", 0)
    monkeypatch.setattr(Play, "change", dawdle)


async def test_a_slow_command_is_acknowledged_privately_and_its_card_is_still_public(slow, alice):
    answer = await alice("done")
    assert answer.private == "Done."
    assert "Authorities to play" in answer.public


async def test_a_slow_refusal_stays_private(server, slow, alice):
    answer = await alice.tries("fire", target="2", range="99")
    assert [call.json["type"] for call in server.env.http_requests if call.path.endswith("/callback")][-1] == DEFERRED
    assert "Out of range" in answer.private
    assert not answer.public


def callbacks(server):
    return [call for call in server.env.http_requests if call.path.endswith("/callback")]


async def test_a_slow_press_on_a_public_card_leaves_no_stray_message(server, solo, slow, alice):
    answer = await alice.press_id("u1:order:1:anarchists:t1:0:done")
    assert (callbacks(server)[-1].json["type"], answer.private, posted(server)) == (DEFERRED_UPDATE, "", [1, 2, 3])


@pytest.mark.parametrize("late", [False, True])
async def test_a_private_panel_is_edited_in_place_even_when_its_answer_is_late(server, monkeypatch, late):
    _, _, blue = await started(server, "block")
    panel = await blue.tries("game turn")
    before = {message.id: text_of(message) for message in server.channel.history(viewer=blue.actor)}
    if late:
        monkeypatch.setattr(replies, "_PATIENCE", 0)
        monkeypatch.setattr(replies, "_MORE_PATIENCE", 0)
    await blue.press(panel, "Move")
    after = {message.id: text_of(message) for message in server.channel.history(viewer=blue.actor)}
    assert after.keys() == before.keys()
    assert [number for number in after if after[number] != before[number]] == [panel.message.id]


async def test_an_upload_is_never_a_private_answers_first_response(server, solo, alice):
    assert len(await (await alice.tries("audit export")).files()) == 2
    assert callbacks(server)[-1].json["type"] == DEFERRED


@pytest.mark.parametrize(("status", "code"), [(400, 240000), (403, 240000), (413, 40005), (413, 0), (400, 50006)])
async def test_an_error_that_can_never_succeed_holds_up_nothing(server, alice, status, code):
    await alice.press(await opening(alice, pace="live"), "Start")
    server.env.inject_error("POST", "/channels/*/messages", status=status, code=code)
    await wait(server, 0.09)
    assert (posted(server), said(server, "Discord blocked its card")) == ([1, 2, 3, 4], 1)
    assert game(server).clock.paused is None


async def test_a_card_whose_picture_is_too_large_comes_without_it(server, alice):
    lobby = await alice("game new", game="sidney")
    await alice("game join")
    await alice("game computer")
    fail_next_answer(server, 413, 40005)
    first = await alice.press(lobby, "Start")
    assert "too large" in first.public and "My turn" in first.buttons


async def test_a_report_is_owed_like_a_card_and_comes_once_before_the_next_game(server, duel, alice, no_retry):
    server.env.inject_error("POST", "/channels/*/messages", status=503, times=2)
    await alice("game concede")
    await server.restart()
    assert said(server, "Battle report") == 0
    await opening(alice)
    server.sql("INSERT INTO owed_posts (channel_id, trail_id, n, pings) VALUES (?, 1, 0, '')", server.channel.id)
    await server.restart()
    assert ["Battle report" in text_of(post) for post in server.posts()] == [False] * 3 + [True, False]
    assert server.sql("SELECT * FROM owed_posts") == []


async def test_another_card_sent_by_an_interactions_token_is_not_taken_for_its_own(server, solo, alice, no_retry):
    fail_next_answer(server, 503)
    await alice("done")
    server.env.inject_error("POST", "/channels/*/messages", status=403, code=50001)
    with server.env._bot_scope():
        await server.env.bot.outbox.tell(server.channel.id, Card(["Something else"], footer="Its own footer"))
    assert said(server, "Something else") == 1
    await server.restart()
    assert posted(server) == [1, 2, 3]
