"""Sniper! on the board, through the real bot."""

import asyncio
import re
from functools import partial

import pytest

from referee.draft import Call
from referee.game.orders import give_orders
from referee.game.record import Person
from rules.text.orders import parse
from tests.rules.sniper.towns import RULES, started
from tests.support.harness import components_of, exported, text_of


def running(server):
    return server.sql("SELECT running FROM trails") == [(1,)]


def menus(panel):
    return {item.placeholder: item.options for item in components_of(panel.message) if hasattr(item, "options")}


@pytest.mark.parametrize("scenario", RULES.scenarios)
async def test_each_scenario_is_played_to_its_end_and_replays(server, scenario):
    referee, red, blue = await started(server, scenario)
    if scenario == "ambush":
        await red("done")
    for turn in range(RULES.scenarios[scenario].turn_limit):
        posts = len(server.posts())
        # simcord runs one command at a time, so the two plots are interleaved.
        for line in ("move to:objective", "fire figures:3"):
            for player in (red, blue):
                await player.tries("orders", lines=line)
        assert len(server.posts()) == posts
        if turn == 1:
            await blue("done")
            await server.restart()
            assert "handed in" in await blue.refused("move", to="objective")
            await red("done")
        else:
            await red("done")
            await blue("done")
        if not running(server):
            break
    assert not running(server)
    assert any(" fires on " in text_of(post) for post in server.posts())
    verdict = await referee.asks("audit verify")
    assert verdict.startswith("It holds")
    assert "replay" in verdict


async def test_a_turn_limit_is_called_a_difference_only_if_the_scenario_does_not_state_it(server):
    referee, _, _ = await started(server, "ambush")
    assert "Differs" not in await referee.asks("game status")
    assert RULES.scenarios["ambush"].but(turn_limit=5).differences == ["turn_limit 5"]


async def test_the_channel_shows_only_who_has_handed_in(server):
    _, red, _ = await started(server, "patrol")
    plotted = await red("move", who="1a", to="J6")
    assert (plotted.public, "Plotted: move 1a J6" in plotted.private) == ("", True)
    handed_in = (await red("done")).public
    assert ("Handed in: Red" in handed_in, "J6" in handed_in) == (True, False)


async def test_the_box_holds_the_plot_and_takes_it_back(server):
    _, red, _ = await started(server, "patrol")
    await red("orders", lines="move 1a J6 Q7 face:E; do 1a prone; camp 1b range:9; do 1c FB; do 1f draw pistol")
    before = await red.asks("game turn")
    box = await red.tries("orders")
    text = box.result.modal["components"][0]["components"][0]["value"]
    assert text.splitlines()[:3] == ["do clear", 'move 1a "J6 Q7" face:E', "do 1a prone"]
    await red.submit(box, text)
    assert await red.asks("game turn") == before
    await red.submit(await red.tries("orders"), text.replace("do 1c FB\n", ""))
    assert ("do 1c FB" in before, "do 1c FB" in await red.asks("game turn")) == (True, False)


async def test_a_turn_is_plotted_and_handed_in_by_taps(server):
    _, red, blue = await started(server, "patrol")
    for player in (red, blue):
        panel = await player.tries("game turn")
        title, options = next(menu for menu in menus(panel).items() if menu[0].startswith("Order all"))
        await player.choose(panel, title, next(o.value for o in options if o.label.startswith("Move to Square")))
        panel = await player.tries("game turn")
        assert "Your plot: move" in panel.private
        await player.press(panel, "Hand in")
    assert "Turn 2 of 10" in text_of(server.posts()[-1])
    report = await red.asks("game turn")
    assert re.search(r"1\w moves from", report)
    assert not re.search(r"2\w moves from", report)


async def test_partisans_share_out_in_secret(server):
    _, partisans, crew = await started(server, "ambush")
    assert re.search(r"To share out: Forest band \d blades? and \d tools?", await partisans.asks("game turn"))
    assert "must first share out" in await crew.refused("move", to="Bridge")
    assert "Only partisans" in await crew.refused("roster give", who="2a", item="tool")
    assert "Tools to 1a" in (await partisans("roster give", who="1a", item="tool")).private
    await partisans("done")
    assert re.search(r"1a .*carries .*tool", await partisans.asks("game turn"))
    seen = [*map(text_of, server.posts()), *[await crew.asks(c) for c in ("game turn", "game status", "audit log")]]
    assert not re.search(r"\d (blade|tool)|(Blades|Tools) to|\b1\w .*carries", "\n".join(seen))
    assert "kit_" not in str(await exported(crew))


async def test_only_a_referee_with_no_side_may_look(server):
    referee, red, blue = await started(server, "patrol")
    await red("move", who="1a", to="J6")
    await blue("move", who="2a", to="Z9")
    assert "Only the referee" in await red.refused("referee view")
    everything = await referee("referee view")
    assert ("1a J6" in everything.private, "2a Z9" in everything.private) == (True, True)
    assert everything.public
    assert "J6" not in everything.public
    one_side = await referee.asks("referee view", seat="Red")
    assert ("1a J6" in one_side, "Z9" in one_side) == (True, False)


async def test_a_referee_who_plays_may_not_look(alice, bob):
    lobby = await alice("game new", game="sniper", mode="board")
    await alice.press(lobby, "Join Red")
    await bob.press(lobby, "Join Blue")
    await alice("game start")
    assert "never see" in await alice.refused("referee view")


@pytest.mark.parametrize("ending", ["game concede", "game end"])
async def test_all_is_revealed_at_the_end(server, ending):
    referee, red, blue = await started(server, "block")
    onlooker = server.player("onlooker")
    await red("done")
    await blue("orders", lines="move 2d T6; done")
    assert "T6" not in await onlooker.asks("game status") + str(await exported(onlooker))
    asked = await (red if "concede" in ending else referee).tries(ending)
    if running(server):
        await (red if "concede" in ending else referee).press(asked, asked.buttons[0])
    assert "T6" in str(await exported(onlooker))
    for person in (onlooker, red):
        assert "T6" in await person.asks("game status")


@pytest.mark.parametrize(
    ("topic", "words"), [("sniper the board", "ten beats"), ("sniper fog", "seen in passing"), ("FB", "Rule 19.3")]
)
async def test_the_rules_cover_the_board(alice, topic, words):
    assert words in await alice.asks("rules", topic=topic)


async def test_plots_and_hand_ins_that_arrive_at_the_same_instant_are_all_kept(server):
    referee, red, blue = await started(server, "patrol")

    def send(player, line):
        call = Call(server.guild.id, server.channel.id, Person(id=str(player.id), name="someone"))
        return server.env.bot.play.change(call, partial(give_orders, parse(line)))

    await asyncio.gather(send(red, "move 1a A6"), send(blue, "move 2a AH9"))
    await asyncio.gather(send(red, "done"), send(blue, "done"))
    everything = await referee.asks("referee view")
    assert "Turn 2 of 10" in everything
    for player, man, goal in ((red, "1a", "A6"), (blue, "2a", "AH9")):
        assert f"{man} {goal}" in everything or f"{man} panics" in await player.asks("game turn")
    assert (await referee.asks("audit verify")).startswith("It holds")
