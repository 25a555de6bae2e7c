"""What an undo takes back, what it says, and what is shown afterwards."""

from referee import queries
from referee.journal.verify import verify
from reports.pictures import animation
from reports.registry import PRESENTATIONS
from reports.sidney.scene import pieces
from tests.support.harness import board_game, exported


async def running(server):
    return await queries.running_game(server.env.bot.play.db, server.channel.id)


async def plots(server):
    return (await running(server)).state.plots


def kinds(server):
    return [event["kind"] for event in server.entries()[-1]["events"]]


async def test_in_sniper_it_takes_back_my_last_change_of_plot_and_tells_nobody(server, alice, bob):
    await board_game(alice, bob, "sniper")
    await alice("done")
    await bob("done")
    await alice("move", who="1a", to="objective")
    first = await plots(server)
    await alice("camp", who="1a-b")
    await bob("done")  # an entry, which takes the changes so far into the journal
    entries = len(server.entries())
    answer = await alice("game undo")
    assert (await plots(server), answer.public, len(server.entries())) == (first, "", entries)
    assert "watch" in answer.private and "`" not in answer.private
    await alice("game undo")
    assert await plots(server) == {}
    await alice("done")
    await alice("game end")
    assert verify(await exported(alice)).not_replayed is None


async def test_a_hand_in_is_taken_back_before_the_plot_is(server, alice, bob):
    await board_game(alice, bob, "sniper")
    await alice("camp", who="1a")
    await alice("done")
    await alice("game undo")
    assert ("undone" in kinds(server), list(await plots(server))) == (True, ["1a"])
    await alice("game undo")
    assert await plots(server) == {}


async def test_a_request_says_what_it_would_take_back(alice, bob):
    await board_game(alice, bob, "sniper")
    await alice("done")
    await bob("done")
    asked = await alice("game undo")
    assert "• Red's “Hand in”\n• Blue's “Hand in”, with all that closed round 1" in asked.public
    assert "all that closed round 1" in (await bob.press(asked, "Agree")).public


async def test_an_undo_names_the_computers_turn_that_goes_with_it(alice):
    await board_game(alice, None, "sidney", scenario="raid")
    await alice("done")  # which keeps the deployment
    await alice("done")
    assert "The computer's turn for Authorities" in (await alice("game undo")).public


async def test_what_was_taken_back_is_in_no_news_replay_or_report(server, alice, bob):
    await board_game(alice, bob, "sidney", scenario="raid")
    await alice("done")
    await bob("done")
    await alice("move", who="1a", to="outside")
    moved = pieces((await running(server)).view(None))
    await alice("referee note", text="Was that wise?")
    await alice("game undo")
    game, db = await running(server), server.env.bot.play.db
    assert "sidney.marched" not in [event.kind for event in await queries.news_for(db, game, "authorities")]
    entries = await queries.entries(db, await queries.trail(db, server.channel.id))
    shown = [pieces(moment.view) for moment in animation.moments(game, PRESENTATIONS["sidney"].scenery, entries)]
    assert moved not in shown
    assert shown[-1] == pieces(game.view(None))


async def test_a_playing_referee_needs_consent_to_test_the_enemys_morale(server, alice, bob):
    await board_game(alice, bob, "sidney", scenario="raid")
    await alice("done")
    await bob("done")
    asked = await alice("morale", who="2")
    assert (kinds(server), server.entries()[-1]["rolls"]) == (["consent_asked"], [])
    await alice.refused("orders", lines="morale 2; morale 2")
    await alice.refused("referee act", orders="morale 2")
    await bob.press(asked, "Agree")
    assert "sidney.morale_called" in kinds(server)


async def test_a_playing_referee_needs_consent_to_make_a_friend_referee(server, alice, bob, carol):
    await board_game(alice, bob, "sniper")
    asked = await alice("referee replace", seat="referee", player=carol.actor)
    await carol.refused("referee view")
    await bob.press(asked, "Agree")
    assert (await running(server)).referee.name == "carol"


async def test_nobody_hands_an_opponents_seat_to_the_random_computer(alice, bob):
    await board_game(alice, bob, "sniper")
    await bob("game leave")
    await alice.refused("game computer", level="random")
    await alice("game computer")
