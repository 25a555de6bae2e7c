"""What people type into a game: names in mid-game, reasons, labels, cards, whispers and plots."""

import pytest

from tests.cogs.test_force_box import typed
from tests.support.harness import opening, verified
from tests.support.traces import forget, traces
from tests.support.waiting import game

POLICE = {"side": "authorities", "class": "police", "figures": 3, "weapon": "rifle"}


@pytest.fixture
def zelda(server):
    return server.player("Zelda")


async def forget_leaving_none_of(player, *words):
    assert traces(player.server, *words) == list(words)
    await forget(player)
    assert traces(player.server, *words) == []


async def agrees(player):
    asking = next(post for post in reversed(player.server.posts()) if post.components)
    await player.press(asking, "Agree")


async def test_figures_named_in_the_lobby_and_in_mid_game(server, alice, zelda):
    await opening(alice)
    await zelda("game join", seat="Anarchists")
    await zelda("roster name", who="1", names="Zelda the First")
    await zelda("roster name", who="1", names="Fritz, Zelda")
    await alice("game join", seat="Authorities")
    await alice("game leave")
    await alice("game start")
    await zelda("fire", who="zel", target="2", range="6")
    await zelda("roster name", who="zel", names="Old  Zelda")
    await zelda("roster name", who="old", names="Joseph")
    await alice("roster unit", name="Friends of Zelda", **POLICE)
    await agrees(zelda)
    await alice("roster name", who="frie", names="Tom, -, Zelda Jr")
    await alice("referee rule", who="zelda j", fate="killed")
    await agrees(zelda)
    await alice("roster unit", name="Never Zelda", **POLICE)
    await forget_leaving_none_of(zelda, "zel")
    assert [figure.name for figure in game(server).state.units[0].figures[:2]] == ["Fritz", "Joseph"]
    assert await verified(alice)


@pytest.mark.parametrize("mode", ["tabletop", "board"])
async def test_a_side_its_team_mates_and_its_men(server, alice, bob, carol, zelda, mode):
    await alice("game new", game="sniper", mode=mode)
    await zelda("game join", seat="Red")
    await bob("game join", seat="Red")
    await carol("game join", seat="Blue")
    await alice("roster clear", side="Red")
    await alice("roster squad", name="Rifles", side="Red Zelda", kind="regular", men=4)
    await zelda("roster name", who="Rifles", names="Zelda, Ivan")
    await alice("game start")
    await alice("roster squad", name="Zelda's Own", side="red z", kind="regular", men=2)
    await alice("roster name", who="zelda's", names="Oleg; Zelda II")
    await alice("referee mark", who="zelda ii", label="dug in")
    await zelda("do", who="Zelda", what="prone")
    await zelda("do", who="Zelda", what="stand" if mode == "tabletop" else "clear")
    await zelda("done")
    await alice("referee winner", seat="Red Zelda")
    await forget_leaving_none_of(zelda, "zel")
    assert game(server).result.winners == ("red",)
    assert await verified(alice)


async def test_a_referees_own_words_go_and_their_rulings_hold(server, alice, bob, zelda):
    await opening(zelda)
    await alice("game join", seat="Anarchists")
    await bob("game join", seat="Authorities")
    await zelda("game start")
    await zelda("referee mark", who="2", label="my  hedge", modifier="-1", on="fired at")
    await zelda("referee mark", who="2", label="my wall", modifier="+2", on="fired at")
    await alice("fire", who="1a", target="2", range="6", modifier="+1", why="her own words")
    await zelda("referee unmark", who="2", label="My Hedge")
    await zelda("fire", who="1b", target="2", range="6", modifier="-1", why="my fog")
    await alice("game correct", range="5", entry=server.entries()[-3]["n"])
    await zelda("referee whisper", seat="Anarchists", text="my secret")
    await zelda("referee winner", seat="Anarchists", why="my verdict" + ", at length" * 9)
    before = [(marker.who, marker.amount) for marker in game(server).state.markers]
    await forget_leaving_none_of(zelda, "hedge", "my wall", "my fog", "my secret", "my verdict")
    assert traces(server, "her own words") == ["her own words"]
    assert [(marker.who, marker.amount) for marker in game(server).state.markers] == before
    assert await verified(alice)


async def test_a_players_words_go_and_so_does_their_name_in_others(server, alice, bob, zelda):
    await opening(alice)
    await zelda("game join", seat="Anarchists")
    await bob("game join", seat="Authorities")
    await alice("game start")
    await alice("referee mark", who="1", label="Zelda left the table, and so is on watch", modifier="+1", on="fire")
    await zelda("fire", who="1a", target="2", range="6", modifier="+1", why="my luck")
    await zelda("fire", who="1b", target="2", range="6", modifier="+1", why="forgotten")
    await alice("referee whisper", seat="Authorities", text="Beware of Zelda")
    await zelda("game plot", text="my plan")
    await bob("game plot", text="Rush Zelda")
    await zelda("game plot", text="my next plan")
    await forget_leaving_none_of(zelda, "zelda", "my luck", "my plan", "my next plan")
    assert traces(server, "Beware of (removed)", "Rush (removed)") == ["Beware of (removed)", "Rush (removed)"]
    await forget(bob)
    await alice("referee rewind")
    assert await verified(alice)


async def test_a_ruling_is_its_askers_and_not_whoever_agreed(server, bob, zelda):
    await opening(zelda)
    await bob("game join", seat="Authorities")
    await zelda("game start")
    await zelda("referee mark", who="2", label="my hedge")
    await agrees(bob)
    await forget(bob)
    await forget_leaving_none_of(zelda, "my hedge")


async def test_frags_cards_and_late_fighters(server, alice, zelda):
    await opening(alice, "frag")
    await zelda("game join", seat="Ash")
    await zelda("game join", seat="Bolt")
    await alice("game start")
    await alice("roster fighter", name="Zelda", health=2, speed=2, accuracy=3)
    await zelda("do", what="card my  lag spike")
    await alice("do", what="card Zelda loses a turn")
    await alice("do", what="card Her own words")
    await forget_leaving_none_of(zelda, "zelda", "lag spike")
    assert traces(server, "Her own words") == ["Her own words"]
    assert await verified(alice)


async def test_a_reason_in_a_secret_order_goes(server, alice, bob, zelda):
    await zelda("game new", game="sniper")
    await alice("game join")
    await bob("game join")
    await zelda("game start")
    await zelda("referee view")
    await zelda("referee set", who="2a", field="position", value="D1")
    await zelda("referee act", seat="Red", orders='fire 1b 2a modifier:1 why:"my hunch"')
    await alice("do", who="1a", what="prone")
    await forget_leaving_none_of(zelda, "my hunch")
    await alice("done")
    await bob("done")
    assert await verified(alice)


async def test_a_label_goes_from_the_reason_why_a_man_did_not_fire(server, alice, zelda):
    await opening(zelda, "sniper")
    await zelda("game start")
    await zelda("referee mark", who="1a", label="my fog", modifier="-9", on="fire")
    assert "my fog" in (await zelda("fire", who="1a-b", target="2a", range="5")).text
    await forget_leaving_none_of(zelda, "my fog")
    assert await verified(alice)


async def test_a_saved_force_goes(server, alice, zelda):
    await opening(alice)
    await zelda("game join", seat="Anarchists")
    await typed(zelda, "Zelda's Letts, 5 anarchists, pistol", save="my force")
    await forget_leaving_none_of(zelda, "zelda", "my force")
