import pytest

from cogs.ui.labels import SEPARATOR
from tests.support.harness import board_game, opening


async def test_only_my_figures_that_can_still_act_are_offered(duel, alice, bob, carol):
    await alice("move", who="1a-f")
    assert list(await alice.completions("move", "who")) == ["1", "1g", "1h"]
    assert await bob.completions("move", "who") == {}
    assert await carol.completions("fire", "who") == {}


async def test_targets_come_with_the_chance_to_hit(solo, alice):
    assert (await alice.completions("fire", "target", "const", who="1a", range="7"))["2"] == (
        "2\u2002·\u2002Constables, 6 left · 33% to hit"
    )


async def test_a_target_out_of_range_or_gone_is_not_offered(solo, alice):
    assert await alice.completions("fire", "target", who="1", range="13") == {}
    await alice("referee set", who="2", field="figures", value="0")
    assert {target[0] for target in await alice.completions("fire", "target")} == {"3", "4"}


async def test_places_weapons_and_cover_are_offered(solo, alice):
    await alice("move", who="1a", to="Rising Sun")
    assert list(await alice.completions("move", "to")) == ["up", "outside", "Rising Sun"]
    assert set(await alice.completions("fire", "weapon")) == {"pistol", "bomb"}
    assert list(await alice.completions("fire", "cover", "har")) == ["hard", "hard+obscured"]


async def test_the_lobby_offers_free_seats_and_the_roster(alice, bob):
    assert await alice.completions("fire", "who") == {}
    await opening(alice)
    await bob("game join")
    assert list(await alice.completions("game join", "seat")) == ["Authorities", "Anarchists"]  # free, then to share
    assert list(await alice.completions("roster remove", "who", "det")) == ["Detectives"]
    assert "bomb" in await alice.completions("roster give", "item")
    assert "markers" in await alice.completions("referee set", "field")
    assert await alice.completions("fire", "who") == {}


async def test_a_label_sent_in_place_of_its_value_does_the_same(server, alice):
    scenarios = await alice.completions("game new", "scenario", game="sidney", mode="tabletop")
    await opening(alice, scenario=scenarios["tabletop"])
    await alice("game start")
    who = (await alice.completions("fire", "who"))["1a"]
    target = (await alice.completions("fire", "target", who=who, range="7"))["2"]
    assert "33% to hit" in target
    await alice("fire", who=who, target=target, range="7")
    assert server.entries()[-1]["action"]["steps"][0]["order"]["options"] == {"who": "1a", "target": "2", "range": "7"}
    for command, option in (("audit log", "game"), ("rules", "topic")):
        for value, label in list((await alice.completions(command, option)).items())[:3]:
            assert label != value
            assert await alice.asks(command, **{option: label}) == await alice.asks(command, **{option: value})


async def test_a_users_own_text_keeps_what_looks_like_a_separator(solo, alice):
    assert "Fish · Chips" in (await alice("move", to="Fish · Chips")).public
    assert "after" in (await alice("referee note", text=f"before{SEPARATOR}after")).public


@pytest.mark.parametrize("mode", ["board", "tabletop"])
async def test_an_actions_code_is_offered_with_its_meaning(alice, bob, mode):
    await board_game(alice, bob, "sniper", mode=mode)
    assert "Fix bayonet" in (await alice.completions("do", "what", "bayonet"))["FB"]
