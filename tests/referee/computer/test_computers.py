import io
import json
import re

import pytest
from click.testing import CliRunner
from PIL import Image

from terminal.cli import umpire
from tests.support.harness import components_of, opening, text_of


def last_with(server, label, channel=None):
    posts = server.posts(channel)
    return next(post for post in reversed(posts) if any(getattr(c, "label", "") == label for c in components_of(post)))


def running(server):
    return server.sql("SELECT running FROM trails") == [(1,)]


@pytest.mark.parametrize(("game", "scenario"), [("frag", "airlock"), ("sidney", "raid"), ("sniper", "ambush")])
async def test_one_person_plays_the_computer_to_the_end_on_suggestions(server, alice, game, scenario):
    lobby = await alice("game new", game=game, scenario=scenario)
    await alice.press(lobby, "Add the computer")
    await alice.press(lobby, "Start")
    for _ in range(400):
        if not running(server):
            break
        suggestion = await alice.press(await alice.tries("game turn"), "Suggest")
        before = server.revisions()
        sent = await alice.press(suggestion, "Confirm")
        assert server.revisions() != before, sent.text
    report = server.posts()[-1]
    assert "Battle report" in text_of(report)
    assert "Each figure's record" in text_of(report)
    assert Image.open(io.BytesIO(await report.attachments[0].read())).n_frames > 1
    assert "rules were replayed" in await alice.asks("audit verify")
    assert any(entry["kind"] == "computer" for entry in server.entries())


async def test_a_computers_turn_is_a_card_and_a_hand_over_and_its_suggestion_can_be_edited(server, alice):
    await alice("game new", game="sidney", scenario="raid")
    await alice("game computer", seat="Authorities", level="random")
    await alice("game start")
    await alice("done")
    box = await alice.press(await alice.press(await alice.tries("game turn"), "Suggest"), "Edit")
    assert "value" in json.dumps(box.result.modal)
    posted = len(server.posts())
    await alice.submit(box, "done")
    mine, theirs, hand_over = server.posts()[posted:]
    assert "Move 2 of" in text_of(theirs)
    assert [server.pinged(post) for post in (mine, theirs, hand_over)] == [set(), set(), {alice.id}]
    assert "comes once a game" in await alice.refused("game replay")
    await alice("game end")
    assert "Ended with no winner" in (await alice.tries("game replay")).public


async def test_the_veteran_stands_in_for_a_missed_turn(server, alice, bob):
    await alice("game new", game="sidney", scenario="raid", pace="live")
    for player in (alice, bob):
        await player("game join")
    await alice("game computer", stand_in=True)
    await alice("game start")
    for player in (alice, bob):
        await player("done")
    await server.env.advance_time(301)
    missed = next(entry for entry in server.entries() if entry["kind"] == "deadline")
    assert missed["events"][0]["stand_in"]
    assert len(missed["action"]["steps"]) > 1


async def test_the_computer_needs_a_board_and_a_seat_that_is_not_someone_elses(server, alice, bob):
    await opening(alice)
    assert "cannot see your table" in await alice.refused("game computer")
    await alice("game end")
    await alice("game new", game="sniper")
    await bob("game join", seat="Blue")
    assert "bob plays Blue" in await alice.refused("game computer", seat="Blue")


@pytest.mark.parametrize(
    ("game", "rule"), [("frag", "camp-out shot"), ("sidney", "morale marker"), ("sniper", "bayonet")]
)
async def test_a_guided_game_reaches_its_signature_rule_by_one_button(server, alice, game, rule):
    assert "guided game is in" in await alice.asks("learn", game=game)
    [thread] = server.channel.threads
    assert not server.posts(thread)[0].components
    assert sum("💡" in text_of(post) for post in server.posts(thread)) == 1
    for _ in range(12):
        if any(re.search(f"🎓 .*{rule}", text_of(post)) for post in server.posts(thread)):
            return
        await alice.press(last_with(server, "Do it for me", thread), "Do it for me")
    pytest.fail(text_of(server.posts(thread)[-1]))


async def test_a_guided_game_is_played_in_place_when_discord_refuses_its_thread(server, alice):
    server.env.inject_error("POST", "/channels/*/threads", status=400, code=160006)
    await alice("learn")
    assert (await alice.press(last_with(server, "Do it for me"), "Do it for me")).public


async def test_a_guided_game_over_the_limit_leaves_no_thread_behind(server, alice, monkeypatch):
    monkeypatch.setattr("referee.play.MOST_GAMES_EACH", 1)
    await alice("game new", game="frag")
    assert "games running" in await alice.refused("learn")
    assert not server.channel.threads


def test_simulate_is_seeded_and_gives_seats_in_play_order():
    words = ["simulate", "frag", "--scenario", "airlock", "--games", "3", "--players", "random,veteran", "--json"]
    first, second = (json.loads(CliRunner().invoke(umpire, words).stdout) for _ in range(2))
    assert first == second
    assert list(first["wins"]) == ["1", "2"]
    assert sum(first["wins"].values()) + first["draws"] == first["games"] == 3


def test_the_terminal_plays_against_the_computer(tmp_path):
    words = ["play", "frag", "--against", "veteran", "--db", str(tmp_path / "play.db")]
    result = CliRunner().invoke(umpire, words, input="suggest\nmove Bolt\ndone\n")
    assert "The veteran would do this next" in result.stdout
    assert "someone else's" not in result.output
    assert "Ash moves" in result.stdout or "no nearer" in result.output
    assert "Round 2" in result.stdout
