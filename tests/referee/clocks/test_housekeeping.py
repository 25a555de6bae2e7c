"""What Discord does to a game that waits."""

import pytest

from referee.clocks.record import PauseReason
from tests.support.harness import opening
from tests.support.waiting import archive, asked_to_reopen, game, hours_left, said, wait


def attempts(server):
    return sum(call.method == "POST" and call.path.endswith("/messages") for call in server.env.http_requests)


async def test_an_archived_thread_is_reopened_even_after_a_restart(server, alice):
    thread = await server.thread("siege")
    await alice.press(await opening(alice, pace="async", channel=thread), "Start")
    archive(server, thread)
    await server.restart()
    await wait(server, 25)
    assert said(server, "Time ran out for", thread) == 1
    assert asked_to_reopen(server, thread)


@pytest.mark.parametrize(
    ("status", "code", "why"),
    [
        (403, 50001, "View Channel"),
        (403, 50013, "permission to send"),
        (400, 50083, "archived"),
        (403, 160005, "locked"),
        (403, 0, "will not let me post"),
        (400, 50008, "will not let me post"),
    ],
)
async def test_when_shut_out_it_pauses_stops_trying_and_tells_whoever_acts_next(
    server, timed, alice, status, code, why
):
    server.env.inject_error("POST", "/channels/*/messages", status=status, code=code, times=None)
    await wait(server, 120)
    assert attempts(server) == 1
    answer = await alice("done")
    assert why in answer.public and "The game resumes" in answer.public
    assert (hours_left(server), server.sql("SELECT * FROM owed_posts")) == (24, [])


async def test_a_passing_outage_pauses_nothing_and_loses_no_post(server, timed):
    server.env.inject_error("POST", "/channels/*/messages", status=503)
    await wait(server, 25)
    assert (said(server, "A reminder"), said(server, "Time ran out for"), game(server).clock.paused) == (1, 1, None)


async def test_a_deleted_channel_pauses_its_game_and_keeps_it(server, timed):
    server.env.backend.delete_channel(server.channel.id)
    await wait(server, 120)
    assert game(server).clock.paused.reason is PauseReason.CHANNEL_DELETED
    assert (attempts(server), server.sql("SELECT * FROM owed_posts")) == (0, [])


async def test_a_channel_deleted_unseen_is_noticed_at_the_next_post(server, timed):
    server.env.inject_error("POST", "/channels/*/messages", status=404, code=10003, times=None)
    await wait(server, 120)
    assert game(server).clock.paused.reason is PauseReason.CHANNEL_DELETED
    assert (attempts(server), server.sql("SELECT * FROM owed_posts")) == (1, [])


async def test_a_deleted_card_is_replaced_by_the_status(server, timed, alice):
    server.env.backend.delete_message(server.channel.id, timed.message.id)
    await server.env.settle()
    asked = await alice.press(await alice.tries("game status"), "End turn")
    await alice.press(asked, "End turn anyway")
    assert said(server, "Authorities to play") == 1
