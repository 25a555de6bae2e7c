"""Undo, and consent."""

import pytest

from tests.rules.frag.boards import ambush
from tests.support.waiting import game, hours_left, said, wait


async def on_the_board(name, referee, opponent):
    await referee("game new", game=name)
    await referee("game join")
    await opponent("game join")
    await referee("game start")


async def test_actions_without_dice_are_taken_back_freely(server, timed, alice):
    start = game(server).state
    await alice("move", to="the door")
    await alice("done")
    for _ in range(2):
        assert "Taken back" in (await alice("game undo")).public
    assert game(server).state == start
    assert "nothing" in await alice.refused("game undo")


async def test_a_roll_is_voided_only_by_consent_and_stays_on_record(server, timed, alice, bob, carol):
    start = game(server).state
    await alice("fire", target="2", range="6")
    rolled = server.entries()[-1]
    await bob.press(await alice("game undo"), "Refuse")
    asked = await alice("game undo")
    assert "asked already" in await alice.refused("game undo")
    for other in (alice, carol):
        assert "waiting for bob" in (await other.press(asked, "Agree")).private
    assert game(server).state != start
    await bob.press(asked, "Agree")
    assert game(server).state == start
    assert f"Entry {rolled['n']} (void)" in await bob.asks("audit log")
    await alice("fire", target="2", range="6")
    assert rolled in server.entries()
    assert server.entries()[-1]["key"] != rolled["key"]


async def test_a_request_lapses_when_play_moves_on(timed, alice, bob):
    await alice("fire", target="2", range="6")
    asked = await alice("game undo")
    await alice("done")
    assert "lapsed" in (await bob.press(asked, "Agree")).private


async def test_walking_past_a_camper_who_held_fire_needs_consent(alice, bob, carol):
    await ambush(carol, alice, bob, order="hold")
    await bob("move", to="A1")
    assert "needs the consent of alice" in (await bob("game undo")).public
    assert "Taken back" in (await carol("referee rewind")).public


async def test_an_undo_does_not_wind_up_the_clock(server, timed, alice):
    await wait(server, 20)
    await alice("done")
    await alice("game undo")
    assert hours_left(server) == 4
    await wait(server, 5)
    assert (said(server, "A reminder"), said(server, "Time ran out for")) == (1, 1)


async def test_a_playing_referee_does_not_become_neutral_by_giving_his_seat_away(duel, alice, carol):
    await alice("fire", target="2", range="6")
    await alice("referee replace", seat="anarchists", player=carol.actor)
    assert "needs the consent" in (await alice("referee rewind")).public


async def test_a_correction_that_the_rules_refuse_is_refused_before_consent_is_asked(alice, bob):
    await on_the_board("sidney", alice, bob)
    assert "ZZ99" in (await alice.refused("referee set", who="1a", field="position", value="ZZ99")).upper()


async def test_under_fog_it_is_refused_after_consent_and_with_no_reason(server, alice, bob):
    await on_the_board("sniper", alice, bob)
    start = game(server).state
    answer = await bob.press(await alice("referee set", who="1", field="position", value="B2"), "Agree")
    assert "the rules do not allow" in answer.public
    assert (answer.private, game(server).proposal, game(server).state) == ("", None, start)


async def test_an_agreed_correction_cannot_be_taken_back_alone(server, alice, bob):
    await on_the_board("sniper", alice, bob)
    await bob.press(await alice("referee set", who="1a", field="condition", value="wounded"), "Agree")
    assert "needs the consent of alice" in (await bob("game undo")).public


@pytest.mark.parametrize(("command", "option"), [("orders", "lines"), ("referee act", "orders")])
async def test_order_lines_are_no_way_round_consent(alice, bob, command, option):
    await on_the_board("sidney", alice, bob)
    assert await alice.refused(command, **{option: "set who:2a field:fate value:casualty"})
