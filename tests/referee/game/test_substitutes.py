"""Substitutes, who may do what, and finding one's way back into a game."""

import pytest

from tests.rules.frag.boards import ambush
from tests.support.harness import opening
from tests.support.phone import all_known_to
from tests.support.waiting import game, hours_left, last, said, wait


async def test_after_three_misses_a_stranger_may_take_the_seat_but_not_the_opponent(server, timed, alice, bob):
    for _ in range(3):
        assert not said(server, "open to a substitute")
        await wait(server, 24.1)
        offer = server.posts()[-1]
        await bob("done")
    assert "open to a substitute" in offer.embeds[0].description
    assert "cannot be the substitute" in (await bob.press(offer, "Take over Anarchists")).private
    await wait(server, 10)
    dave = server.player("dave")
    await dave.press(offer, "Take over Anarchists")
    assert hours_left(server) == 24
    assert "no seat" in await alice.refused("done")
    await dave("done")


async def test_a_newcomer_gets_a_fresh_clock_and_one_who_rejoins_does_not(server, timed, alice):
    await wait(server, 10)
    await alice("game leave")
    await alice("game join")
    assert hours_left(server) == 14
    await alice("game leave")
    await server.player("dave")("game join")
    assert hours_left(server) == 24


async def test_a_player_who_left_the_server_is_replaced_at_his_first_miss(server, timed, alice):
    server.env.backend.remove_member(server.guild.id, alice.id)
    await wait(server, 25)
    assert "has left the server" in last(server)


async def test_a_seats_secrets_go_with_it(server, alice, bob, carol):
    await ambush(carol, alice, bob)
    [card, *_] = game(server).state.hands["1"]
    dave = server.player("dave")
    await carol("referee replace", seat="Red", player=dave.actor)
    assert card in await dave.asks("game turn")
    assert "no seat" in await alice.refused("game turn")
    assert "has seen the secrets" in await carol.refused("referee replace", seat="Blue", player=alice.actor)


async def test_a_referee_who_has_looked_can_take_no_seat(server, alice, bob, carol):
    await ambush(carol, alice, bob)
    assert game(server).state.hands["1"][0] in (await carol("referee view")).private
    await alice("game leave")
    assert "has seen the secrets" in await carol.refused("game join")


async def test_manage_server_shows_no_secrets(server, alice, bob, carol):
    await ambush(carol, alice, bob)
    admin = server.player("admin", manages=True)
    await admin("referee replace", seat="referee", player=admin.actor)
    assert "nobody's secrets" in await admin.refused("referee view")
    assert "needs the consent of alice" in (await admin("referee replace", seat="Red", player=admin.actor)).public


async def test_only_the_referee_may_referee(timed, alice, carol):
    for command, options in {
        "referee dice": {"faces": "6"},
        "referee act": {"orders": "done"},
        "referee set": {"who": "1", "field": "figures", "value": "1"},
        "referee replace": {"seat": "referee", "player": alice.actor},
        "referee note": {"text": "Hello"},
        "game clock": {"time": "live"},
        **{f"referee {verb}": {} for verb in ("view", "rewind", "pause", "resume")},
    }.items():
        assert "Only the referee, carol" in await alice.refused(command, **options)
    assert "Cover is soft" in (await carol("referee note", text="Cover is soft")).public


@pytest.mark.usefixtures("timed")
async def test_my_games_are_listed_with_those_that_wait_for_me_first(server, bob):
    thread = await server.thread("second")
    await bob.press(await opening(bob, channel=thread), "Start")
    _, first, second = (await bob.asks("game list")).splitlines()
    assert f"<#{thread.id}>" in first and "your turn" in first
    assert f"<#{server.channel.id}>" in second and "waiting for Anarchists" in second


async def test_my_panel_tells_what_happened_since_i_last_acted(alice, bob, carol):
    await ambush(carol, alice, bob, order="hold")
    await bob("move", to="A1")
    panel = await all_known_to(alice)
    assert "Since you last acted" in panel
    assert "Blue moves" in panel and "Red moves" not in panel
