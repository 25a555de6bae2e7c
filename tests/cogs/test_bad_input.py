"""A mistake gets a private message with the cause and what would work, and changes nothing."""

import logging
import re

from referee.game import steps
from tests.support.harness import opening


async def test_a_wrong_turn(duel, bob):
    assert "The Anarchists are playing now" in await bob.refused("fire", who="2", target="1", range="6")
    assert "The Anarchists are playing now" in await bob.refused("move")
    assert "waiting for Anarchists" in await bob.refused("done")


async def test_an_unknown_or_ambiguous_name(duel, alice):
    assert "Try Gang, Constables, Detectives or Guards" in await alice.refused("fire", target="Zulus", range="6")
    assert "could be Gang or Guards" in await alice.refused("fire", target="g", range="6")
    assert "that unit is 2a-f" in await alice.refused("fire", target="2z", range="6")
    assert "Try none, light" in await alice.refused("fire", target="2", range="6", cover="hedge")


async def test_a_range_that_is_too_long_missing_or_no_number(duel, alice):
    assert "Out of range: 12.5 in; a pistol reaches 12." in await alice.refused("fire", target="2", range="12.5")
    assert "such as range:10" in await alice.refused("fire", target="2")
    for typed in ("far", "-3", "nan", "1e3", "10 cm", "9" * 50):
        assert "is not a range" in await alice.refused("fire", target="2", range=typed)


async def test_ranges_are_read_as_people_write_them(solo, alice):
    for figure, (typed, read) in zip(
        "abcde", [('10"', "10"), ("10 in", "10"), ("7,5", "7.5"), ("7¼", "7.25"), ("6.004", "6.004")], strict=True
    ):
        assert f"at {read} in, long range" in (await alice("fire", who=f"1{figure}", target="4", range=typed)).public


async def test_someone_elses_figure(duel, alice):
    reason = "Only the Authorities give orders to Guards. Yours: 1 Gang."
    assert reason in await alice.refused("fire", who="4a", target="1", range="6")
    for line in ("move Guards", "move 4", "move 4a", "do Guards surrender"):
        assert reason in await alice.refused("orders", lines=line)


async def test_a_mistyped_unit_does_not_become_a_building(solo, alice):
    assert "no unit called “9”" in await alice.refused("orders", lines="move 9")


async def test_an_option_of_another_game_is_not_ignored(solo, alice):
    assert "no use for points" in await alice.refused("move", points=3)


async def test_a_button_that_is_someone_elses_pressed_twice_or_from_an_old_game(server, duel, alice, bob):
    assert "That button is for Anarchists, which alice plays" in (await bob.press(duel, "End turn")).private
    await alice("done")
    await bob("done")
    before = server.revisions()
    assert "out of date" in (await alice.press(duel, "End turn")).private
    assert server.revisions() == before
    await alice("game end")
    await alice.press(await opening(alice), "Start")
    assert "a game that is over" in (await alice.press(duel, "End turn")).private


async def test_a_command_with_no_game(alice):
    for command in ("fire", "done", "orders", "game status", "game join", "roster show", "audit log"):
        assert "/game new" in await alice.refused(command)


async def test_a_fault_is_logged_with_an_id_and_still_answered(server, solo, alice, monkeypatch, caplog):
    server.faults_expected = True
    monkeypatch.setattr(steps, "take", lambda *_: {}["inner workings"])
    answer = await alice.refused("done")
    [record] = [record for record in caplog.records if record.levelno == logging.ERROR]
    assert re.search(r"fault (\w{8})", answer)[1] in record.getMessage()
    assert record.exc_info[0] is KeyError
    assert "inner workings" not in answer
