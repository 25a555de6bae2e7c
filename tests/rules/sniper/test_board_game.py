"""Sniper! on the board, through the real bot."""

import asyncio
from functools import partial

import pytest

from referee.draft import Call
from referee.game.orders import give_orders
from referee.game.people import Person
from rules.grids.cells import name
from rules.sniper.events import HandedIn, KitRolled, PanicChecked, ShotFired, TurnBegan, Went
from rules.sniper.men import Item
from rules.text.orders import parse
from tests.rules.sniper.journal import of_kind, one, recorded, state_of
from tests.rules.sniper.towns import RULES, started
from tests.support.harness import components_of, exported
from tests.support.phone import Phone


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
    assert any(shot.audience is None for shot in of_kind(recorded(server), ShotFired))
    verdict = await referee.asks("audit verify")
    assert verdict.startswith("It holds")
    assert "replay" in verdict


async def test_a_turn_limit_is_called_a_difference_only_if_the_scenario_does_not_state_it(server):
    referee, _, _ = await started(server, "ambush")
    assert "Differs" not in await referee.asks("game status")
    ambush = RULES.scenarios["ambush"]
    assert ambush.but(turn_limit=5).differences_from(ambush).switches == {"turn_limit": 5}


async def test_the_channel_shows_only_who_has_handed_in(server):
    _, red, _ = await started(server, "patrol")
    plotted = await red("move", who="1a", to="J6")
    assert (plotted.public, "1a: to J6" in plotted.private) == ("", True)
    handed_in = (await red("done")).public
    assert one(recorded(server), HandedIn) == HandedIn(name="Red")
    assert handed_in
    assert "J6" not in handed_in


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
    assert ("1c: fix the bayonet" in before, "1c: fix the bayonet" in await red.asks("game turn")) == (True, False)


async def test_a_turn_is_plotted_and_handed_in_by_taps(server):
    _, red, blue = await started(server, "patrol")
    for player in (red, blue):
        phone = Phone(player)
        await phone.open()
        await phone.tap("Move")
        await phone.pick("Go to", "The objective")
        await phone.tap("Confirm")
        await phone.tap("Hand in")
    events = recorded(server)
    assert of_kind(events, TurnBegan)[-1] == TurnBegan(turn=2, of=10)
    told_to = {(went.who[0], went.audience) for went in of_kind(events, Went) if went.end != went.start}
    assert told_to == {("1", ("red",)), ("2", ("blue",))}


async def test_partisans_share_out_in_secret(server):
    _, partisans, crew = await started(server, "ambush")
    kit = one(recorded(server), KitRolled)
    assert (kit.squad, kit.audience) == ("Forest band", ("red",))
    assert "must first share out" in await crew.refused("move", to="Bridge")
    assert "Only partisans" in await crew.refused("roster give", who="2a", item="tool")
    assert not (await partisans("roster give", who="1a", item="tool")).public
    await partisans("done")
    state = state_of(server, RULES)
    assert Item.TOOL in RULES.view(state, "red").man("1a").stowed
    assert not any(man.stowed for man in RULES.view(state, "blue").men_of("red"))
    assert "kit_" not in str(await exported(crew))


async def test_only_a_referee_with_no_side_may_look(server):
    referee, red, blue = await started(server, "patrol")
    await red("move", who="1a", to="J6")
    await blue("move", who="2a", to="Z9")
    assert "Only the referee" in await red.refused("referee view")
    everything = await referee("referee view")
    assert ("1a to J6" in everything.private, "2a to Z9" in everything.private) == (True, True)
    assert everything.public
    assert "J6" not in everything.public
    one_side = await referee.asks("referee view", seat="Red")
    assert ("1a to J6" in one_side, "Z9" in one_side) == (True, False)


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


async def test_plots_and_hand_ins_that_arrive_at_the_same_instant_are_all_kept(server):
    referee, red, blue = await started(server, "patrol")

    def send(player, line):
        call = Call(server.guild.id, server.channel.id, Person(id=str(player.id), name="someone"))
        return server.env.bot.play.change(call, partial(give_orders, parse(line)))

    await asyncio.gather(send(red, "move 1a A6"), send(blue, "move 2a AH9"))
    await asyncio.gather(send(red, "done"), send(blue, "done"))
    state = state_of(server, RULES)
    assert state.round == 2
    checks = dict(check.rolls[0] for check in of_kind(recorded(server), PanicChecked))
    for who, goal in (("1a", "A6"), ("2a", "AH9")):
        assert (name(state.hexes[who]) == goal) == checks[who].succeeded
    assert (await referee.asks("audit verify")).startswith("It holds")


async def test_a_squad_that_the_scenario_does_not_place_starts_at_the_same_end_in_a_replay(alice, bob):
    await alice("game new", game="sniper", scenario="patrol")
    await alice("game join")
    await alice("roster squad", name="Mine", side="red", kind="regular", men=3)
    await alice("roster remove", who="Red patrol")
    await bob("game join")
    await alice("game start")
    await alice("move", to="objective")
    await alice("done")
    await bob("done")
    await alice("game concede")
    assert "replay.gif" in await (await alice.tries("game replay")).files()
