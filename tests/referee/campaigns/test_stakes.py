"""Nobody gains by organising, by managing the server, or by coming and going."""

import pytest

from referee.game.people import UMPIRE
from tests.referee.campaigns.test_endings import league, verdict
from tests.support.campaigns import commanders, on_the_small_map, order
from tests.support.traces import forget, traces
from tests.support.waiting import battles, campaign, game, wait

pytestmark = pytest.mark.usefixtures("no_pictures")


@pytest.fixture
def admin(server):
    return server.player("admin", manages=True)


@pytest.fixture
async def allys_battle(server, admin, alice, bob):
    """Gives the thread in which Alice fights Bob. The admin organises, and is on her side."""
    await on_the_small_map(admin, [alice, admin], [bob])
    await order(alice, "Ford")
    await order(admin, "Hold")
    await order(bob, "Ford", "Hold")
    return battles(server)[0][0]


@pytest.fixture
async def refereed(server, alice, bob, carol):
    """Gives the thread in which Alice fights Bob, with Carol as its referee."""
    await on_the_small_map(carol, [alice], [bob])
    await order(alice, "Ford", "Hold")
    await order(bob, "Ford", "Hold")
    return battles(server)[0][0]


async def test_an_ally_with_power_cannot_stop_referee_or_empty_a_battle(allys_battle, admin, bob, carol):
    assert "no player may stop it" in await admin.refused("game end", channel=allys_battle)
    for referee in (admin, carol):
        refusal = await admin.refused("referee replace", seat="referee", player=referee.actor, channel=allys_battle)
        assert "admin has a stake" in refusal
    assert "must wait until it is over" in await admin.refused("campaign remove", player=bob.actor)
    asked = await admin("referee replace", seat="East", player=carol.actor, channel=allys_battle)
    assert "Agree" in asked.buttons


async def test_nobody_takes_an_enemys_seat_in_order_to_lose(allys_battle, admin, bob):
    await bob("game leave", channel=allys_battle)
    for command, options in (("game join", {}), ("referee replace", {"seat": "East", "player": admin.actor})):
        assert "on the other side" in await admin.refused(command, channel=allys_battle, **options)


async def test_a_seat_that_was_left_first_still_goes_to_the_successor(server, refereed, bob):
    await bob("game leave", channel=refereed)
    await bob("campaign leave")
    assert game(server).seats[1].computer


async def test_a_referee_who_takes_a_side_loses_the_job_and_his_pause_ends(server, refereed, carol):
    dave = server.player("dave")
    await carol("referee replace", seat="referee", player=dave.actor, channel=refereed)
    await dave("referee pause", channel=refereed)
    await dave("campaign join", side="West")
    assert (game(server).referee.name, game(server).clock.paused) == ("carol", None)
    await carol("campaign join", side="East")
    assert game(server).referee == UMPIRE


async def test_a_referee_cannot_resume_a_battle_in_a_paused_campaign(refereed, carol):
    await carol("referee pause", channel=refereed)
    await carol("campaign pause")
    assert "The campaign is paused" in await carol.refused("referee resume", channel=refereed)


async def test_a_playing_organiser_can_report_only_a_defeat_against_the_computer(server, allys_battle, admin, bob):
    await bob("campaign leave")
    assert "only a defeat" in await admin.refused("campaign result", battle="1", winner="West")
    await admin("campaign result", battle="1", winner="East")
    assert verdict(server).winner == 1


async def test_neither_a_leaver_nor_a_latecomer_can_give_a_battle_away(server, allys_battle, admin, alice, carol):
    await carol("campaign join", side="East")
    reported = await alice("campaign result", battle="1", winner="West")
    assert "other side to answer" in (await carol.press(reported, "Agree")).private
    await alice("campaign leave")
    for person, winner in ((carol, "West"), (alice, "East")):
        assert "no command" in await person.refused("campaign result", battle="1", winner=winner)


async def test_a_playing_organiser_cannot_seat_a_friend_among_the_enemys_orders(alice, bob, carol):
    await on_the_small_map(alice, [alice], [bob])
    await order(bob, "Ford", "Hold")
    assert "wait for the march" in await alice.refused("campaign replace", player=bob.actor, successor=carol.actor)


async def test_a_playing_organiser_cannot_start_his_battle_afresh_at_a_table(server, alice, bob):
    thread, first, _ = await league(server, alice, [alice, bob], "frag")
    await first("done", channel=thread)
    assert "you have a stake" in await alice.refused("campaign tabletop", battle="1")


async def test_a_playing_organiser_can_move_his_battle_to_a_table_before_it_begins(server, alice, bob):
    await league(server, alice, [alice, bob])
    await alice("campaign tabletop", battle="1")
    assert game(server).mode == "tabletop"


async def test_a_removed_player_stays_out_until_he_is_let_back(server, refereed, bob, carol):
    await carol("campaign remove", player=bob.actor)
    assert "You were removed" in await bob.refused("campaign join")
    await carol("campaign replace", player=bob.actor, successor=bob.actor)
    assert [entrant.person.name for entrant in campaign(server).team(1)] == ["bob"]


async def test_someone_replaced_before_the_start_can_join_either_side(server, alice, bob, carol):
    await carol("campaign new", game="sniper", kind="map")
    await alice("campaign join")
    await carol("campaign replace", player=alice.actor, successor=bob.actor)
    await alice("campaign join")
    assert commanders(server) == ["bob"] * 3 + ["alice"] * 3


async def test_a_holiday_is_no_delay_in_an_untimed_battle_either(server, alice, bob):
    thread, first, _ = await league(server, alice, [alice, bob], "frag", length="2 hours", pace="untimed")
    await first("game away", time="2 days", channel=thread)
    await wait(server, 49)
    await first("done", channel=thread)
    await wait(server, 1.1)
    assert verdict(server).code == "level"


async def test_an_extension_does_not_turn_an_even_share_of_the_time_into_delay(server, alice, bob):
    thread, first, _ = await league(server, alice, [alice, bob], "frag", length="10 hours", pace="untimed")
    await alice("campaign extend", time="10 hours")
    await wait(server, 11)
    await first("done", channel=thread)
    await wait(server, 10)
    assert verdict(server).code == "level"


async def test_nobody_misses_a_turn_or_is_blamed_while_a_table_waits_for_its_evening(server, alice, bob):
    await league(server, alice, [alice, bob], mode="tabletop", length="5 days", turns=1)
    await wait(server, 5 * 24 + 1)
    assert (verdict(server).code, [seat.missed_in_all for seat in game(server).seats]) == ("level", [0, 0])


async def test_a_number_means_that_battle_though_a_player_has_it_for_a_name(server, alice, carol):
    thread, *_ = await league(server, carol, [alice, server.player("1")], "frag")
    await alice("game concede", channel=thread)
    await carol("campaign result", battle="1", winner="alice")
    assert [battle.verdict is not None for battle in campaign(server).battles] == [True, False]


async def test_forgetting_a_referee_takes_his_reason_from_the_map_too(server, refereed, carol):
    await carol("referee winner", seat="West", why="zebras came", channel=refereed)
    await forget(carol)
    assert traces(server, "zebras") == []


async def test_forgetting_a_player_leaves_the_words_of_an_organisers_ruling(server, alice, bob, carol):
    await league(server, carol, [alice, bob], "frag")
    await carol("campaign result", battle="1", winner="alice")
    await forget(bob)
    assert verdict(server).way == "by the organiser's ruling"
