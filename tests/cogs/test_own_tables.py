"""`/odds`, Roll it and `/rules` in a game with tables of its own."""

import pytest

FIRING = ("ours.csv", b"weapon,from,to,needs\nrifle,0,30,2\n")
CARDS = ("cards.csv", b"name,damage,rounds\nRail gun,6,2\n")
STRENGTHS = ("strengths.csv", b"range,R\n1-3,40\n")


@pytest.mark.parametrize("started", [False, True])
async def test_odds_and_their_roll_use_the_games_tables(server, alice, started):
    await alice("game new", game="sidney", mode="tabletop", tables=FIRING)
    if started:
        await alice("game start")
    odds = await alice.tries("odds sidney fire", weapon="rifle", range="8")
    assert "5/6" in odds.public
    await alice("game end")
    await alice.press(odds, "Roll it")
    assert server.entries()[-1]["events"][1]["roll"]["needs"] == 2
    assert "5/6" not in await alice.asks("odds sidney fire", weapon="rifle", range="8")


async def test_frags_own_cards_are_offered_and_answered(alice):
    await alice("game new", game="frag", mode="tabletop", tables=CARDS)
    assert "Rail gun" in await alice.completions("odds frag fire", "weapon")
    assert "6 dice" in await alice.asks("odds frag fire", accuracy=2, range="3", weapon="rail gun", health=2)


async def test_another_games_odds_are_not_affected(alice):
    usual = await alice.asks("odds sidney fire", weapon="rifle", range="8")
    in_reach = await alice.asks("odds sniper fire", weapon="R", range="9")
    await alice("game new", game="sniper", mode="tabletop", tables=STRENGTHS)
    assert await alice.asks("odds sidney fire", weapon="rifle", range="8") == usual
    assert await alice.asks("odds sniper fire", weapon="R", range="9") != in_reach


async def test_a_rule_comes_with_the_games_tables_and_switches(alice):
    await alice("game new", game="sidney", mode="tabletop", tables=FIRING, switches="rally:on")
    rule = await alice.asks("rules", topic="firing")
    assert "rally on" in rule
    assert "weapons rifle: to 30, needs 2" in rule
