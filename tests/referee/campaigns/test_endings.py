"""Results, deadlines, holidays and pauses: a thread and its campaign agree, and delay never pays."""

import pytest

from tests.cogs.test_photos import picture
from tests.referee.campaigns.test_leagues import gather, table
from tests.support.campaigns import held_by, on_the_small_map, order, places
from tests.support.phone import Phone
from tests.support.waiting import DAY, HOUR, battles, campaign, game, now, said, wait

pytestmark = pytest.mark.usefixtures("no_pictures")


async def league(server, organiser, players, name="sidney", **options):
    """Starts it, and gives its first thread with the players in seat order."""
    await organiser.press(await gather(organiser, players, name, **options), "Start")
    thread, battle = battles(server)[0]
    return thread, *sorted(players, key=lambda player: str(player.id) != battle.players[0].id)


@pytest.fixture
async def at_the_ford(server, alice, bob, carol):
    """Gives the thread in which Alice and Bob fight, with Carol as the organiser."""
    await on_the_small_map(carol, [alice], [bob])
    await order(alice, "Ford", "Hold")
    await order(bob, "Ford", "Hold")
    return battles(server)[0][0]


def verdict(server):
    return campaign(server).battles[0].verdict


async def test_a_siege_at_the_default_pace_finishes_in_the_default_length(server, alice, bob):
    thread, *_ = await league(server, alice, [alice, bob], turns=1)
    while battles(server):
        await wait(server, 23.9)
        awaited = game(server).player_of(game(server).pending[0].seat)
        await {"alice": alice, "bob": bob}[awaited.name]("done", channel=thread)
    assert verdict(server).code == "held_out"


async def test_an_unfinished_battle_goes_by_the_position_in_thread_and_campaign_alike(server, alice, bob, carol):
    thread, *_ = await league(server, carol, [alice, bob], "sniper", length="2 days", pace="untimed")
    await carol("referee rule", who="2a", fate="killed", channel=thread)
    await wait(server, 49)
    assert (verdict(server).winner, verdict(server).code) == (0, "ahead")
    assert "won by Red: unfinished, and ahead on the field" in await alice.asks("game status", channel=thread)
    assert "The rules were replayed" in await alice.asks("audit verify", channel=thread)


async def test_whoever_holds_a_battle_up_loses_it_though_he_is_ahead(server, alice, bob, carol):
    thread, _, blue = await league(server, carol, [alice, bob], "sniper", length="2 days", pace="untimed")
    await carol("referee rule", who="2a", fate="killed", channel=thread)
    await blue("done", channel=thread)
    await server.restart(downtime=3 * DAY)
    await wait(server, 49)
    assert (verdict(server).winner, verdict(server).code) == (1, "held_up")


async def test_no_player_can_stop_his_own_battle_to_have_it_judged(server, bob, carol):
    admin = server.player("admin", manages=True)
    thread, *_ = await league(server, carol, [admin, bob])
    assert "no player may stop it" in await admin.refused("game end", channel=thread)
    await carol("game end", channel=thread)
    assert verdict(server).code == "level" and said(server, "counts this as a draw", thread)


async def test_a_holiday_has_an_allowance_moves_the_deadline_and_lasts_into_the_next_battle(server, alice, bob):
    thread, first, second = await league(server, alice, [alice, bob], "frag", length="3 days")
    assert "you have 14 days left" in await first.refused("game away", time="60 days", channel=thread)
    await first("game away", time="10 days", channel=thread)
    assert campaign(server).deadline - now(server) == pytest.approx(13 * DAY, abs=60)
    await wait(server, 4 * 24)
    assert game(server).seats[0].misses == 0
    await second("game concede", channel=thread)
    [seat] = [seat for seat in game(server).seats if seat.player.id == str(first.id)]
    assert seat.away_until - now(server) == pytest.approx(6 * DAY, abs=60)
    await first("game away", time="back")
    assert campaign(server).entrant(str(first.id)).holiday_taken == pytest.approx(4 * DAY, abs=60)
    assert campaign(server).deadline - now(server) == pytest.approx(3 * DAY, abs=60)
    assert not any(seat.away_until for seat in game(server).seats)


async def test_a_holiday_counts_as_no_delay(server, alice, bob):
    thread, first, _ = await league(server, alice, [alice, bob], "frag", length="2 hours")
    await first("game away", time="10 days", channel=thread)
    await wait(server, 10 * 24 + 1)
    await first("done", channel=thread)
    await wait(server, 1.1)
    assert verdict(server).code == "level"


async def test_a_pause_stops_the_battles_too_and_an_extension_moves_the_deadline(server, at_the_ford, alice, carol):
    left = campaign(server).deadline - now(server)
    assert "Only its organiser" in await alice.refused("campaign pause")
    await carol("campaign pause")
    assert "The campaign is paused" in await alice.refused("done", channel=at_the_ford)
    panel = (await alice.tries("game turn", channel=at_the_ford)).text
    assert "its campaign is paused" in panel and "next order resumes it" not in panel
    assert "The campaign is paused" in await carol.refused("referee resume", channel=at_the_ford)
    await wait(server, 30 * 24)
    await server.restart(downtime=DAY)
    await carol("campaign resume", channel=at_the_ford)
    await carol("campaign extend", time="2 days")
    assert campaign(server).deadline - now(server) == pytest.approx(left + 2 * DAY, abs=60)
    assert game(server).clock.deadlines[0].at - now(server) == pytest.approx(24 * HOUR, abs=60)
    await alice("done", channel=at_the_ford)


async def test_a_players_report_needs_the_other_side(server, at_the_ford, alice, bob):
    assert "Only its players" in await server.player("dave").refused("campaign result", battle="1", winner="West")
    reported = await alice("campaign result", battle="Ford", winner="alice")
    assert "other side to answer" in (await alice.press(reported, "Agree")).private
    await bob.press(reported, "Refuse")
    assert verdict(server) is None and "lapsed" in (await bob.press(reported, "Agree")).private
    await alice("campaign result", battle="1", winner="draw")
    await bob("campaign result", battle="battle 1", winner="Draw")
    assert (verdict(server).winner, verdict(server).code) == (None, "agreed")
    assert "drawn: by agreement" in await bob.asks("game status", channel=at_the_ford)
    assert (places(server)["Scouts"], places(server)["Guard"]) == ("Orchard", "Quarry")


async def test_a_playing_organiser_needs_agreement_like_anyone(server, alice, bob):
    await league(server, alice, [alice, bob])
    await alice("campaign result", battle="1", winner="alice")
    assert verdict(server) is None
    await Phone(bob).press("Agree")
    assert table(server) == [("alice", 3), ("bob", 0)]


async def test_a_correction_redraws_the_map_until_the_next_march(server, at_the_ford, alice, bob, carol):
    await alice("game concede", channel=at_the_ford)
    await order(bob, "Orchard")
    await carol("campaign result", battle="1", winner="West")
    after = campaign(server)
    assert (after.turn, after.theatre.points, after.intents) == (2, [4, 1], {})
    assert "Ford" in held_by(server, 0) and places(server)["Guard"] == "Quarry"
    assert said(server, "now counts this as victory for West", at_the_ford)
    await wait(server, 49)
    assert "its result stands" in await carol.refused("campaign result", battle="1", winner="East")


async def test_a_tabletop_campaign_keeps_the_books_with_the_real_forces(server, alice, bob, carol):
    await on_the_small_map(carol, [alice], [bob], mode="tabletop")
    await order(alice, "Ford", "Hold")
    await order(bob, "Ford", "Hold")
    [(thread, battle)] = battles(server)
    assert (battle.mode, [squad.name for squad in battle.state.squads]) == ("tabletop", ["Scouts", "Guard"])
    await carol("referee rule", who="2d", fate="killed", channel=thread)
    await carol("referee winner", seat="West", channel=thread)
    assert "Ford" in held_by(server, 0) and len(campaign(server).forces[2].fallen) == 1


async def test_a_story_post_keeps_its_picture(server, at_the_ford, alice, carol):
    assert "Only its organiser" in await alice.refused("campaign note", text="We won", image=picture())
    assert "Snow *falls*" in await carol.refused("campaign note", text="Snow *falls*", image=("a.png", b"no picture"))
    posted = await carol("campaign note", text="Snow *falls*", image=picture())
    assert "Snow *falls*" in posted.public and len(await posted.files()) == 1
