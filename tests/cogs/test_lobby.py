"""The lobby's one card, and going from one game to the next."""

import pytest

from tests.support.harness import board_game, components_of, opening, text_of
from tests.support.phone import Phone
from tests.support.waiting import game


def labels(message):
    return [item.label for item in components_of(message)]


def sitting(server):
    return {seat.name: seat.player and seat.player.name for seat in game(server).seats}


async def test_setting_up_forces_redraws_one_card(server, alice, bob):
    await opening(alice)
    unit = {"name": "Fusiliers", "side": "authorities", "class": "soldiers", "weapon": "rifle"}
    assert "Fusiliers joined" in (await alice("roster unit", figures=5, **unit)).private
    await alice("roster remove", who="Detectives")
    await bob("game join")
    [card] = server.posts()
    assert "Fusiliers: 5 soldiers" in text_of(card) and "Anarchists: bob" in text_of(card)
    assert "Detectives" not in text_of(card)


async def test_the_commitments_stay_in_the_channel_and_are_not_touched_once_play_begins(server, alice, bob):
    lobby = await opening(alice)
    await bob.press(lobby, "Join Authorities")
    before = server.posts()[0]
    await alice("game start")
    await alice("game join")
    opened = next(event for event in server.entries()[0]["events"] if event["kind"] == "trail_opened")
    assert opened["commitment"] in text_of(before) and opened["sealed_commitment"] in text_of(before)
    assert text_of(server.posts()[0]) == text_of(before)


async def test_the_next_useful_button_comes_first(server, alice, bob):
    lobby = await alice("game new", game="frag")
    assert "3 frags" in lobby.public and "shoots twice, and from afar" in lobby.public
    assert lobby.buttons[0] == "Ash"
    await alice.press(lobby, "Ash")
    assert labels(server.posts()[0])[0] == "Add the computer"
    await bob.press(lobby, "Bolt")
    [card] = server.posts()
    assert (labels(card)[0], labels(card)[-1]) == ("Start", "Leave")


async def test_another_fighter_is_a_swap_and_leaving_puts_one_back(server, alice, bob):
    lobby = await alice("game new", game="frag")
    await alice.press(lobby, "Ash")
    await bob.press(lobby, "Bolt")
    await alice.press(lobby, "Crag")
    assert sitting(server) == {"Bolt": "bob", "Crag": "alice"}
    await Phone(bob).press("Leave")
    assert sitting(server) == {"Crag": "alice"}
    assert "Bolt" in labels(server.posts()[0])


async def test_a_swap_loses_no_fighter_that_a_player_made(server, alice, bob):
    lobby = await alice("game new", game="frag")
    await bob("roster fighter", name="Mine", health=1, speed=3, accuracy=3)
    await bob.press(lobby, "Ash")
    assert sitting(server) == {"Mine": None, "Ash": "bob"}


async def test_leave_frees_a_side(server, alice, bob):
    await bob.press(await opening(alice), "Join Anarchists")
    assert "not joined" in (await Phone(alice).press("Leave")).private
    await Phone(bob).press("Leave")
    assert sitting(server) == {"Anarchists": None, "Authorities": None}


async def test_play_again_swaps_sides_and_keeps_the_forces_and_switches(server, alice, bob, carol):
    await board_game(alice, bob, "sidney", scenario="raid", switches="rally:on", pace="async")
    await alice("game concede")
    assert "for those who played" in (await Phone(carol).press("Play again")).private
    await Phone(bob).press("Play again")
    again = game(server)
    assert sitting(server) == {"Anarchists": "bob", "Authorities": "alice"}
    assert (again.id, again.started, again.scenario.rally, again.clock.pace) == (2, False, True, 86400)
    assert "already" in (await Phone(alice).press("Play again")).private


@pytest.mark.parametrize("key", ["frag", "sniper"])
async def test_play_again_against_the_computer_starts_at_once(server, alice, key):
    await board_game(alice, None, key)
    await alice("game concede")
    await Phone(alice).press("Play again")
    assert (game(server).started, list(sitting(server).values())) == (True, ["the veteran computer", "alice"])
