"""A forgotten person's name in a campaign's own file."""

import sqlite3
from contextlib import closing

import pytest

from rules.campaigns.leagues import battlefield
from tests.cogs.test_playsheets import MILL
from tests.support.campaigns import SMALL, order
from tests.support.traces import forget, traces
from tests.support.waiting import battles, campaign

pytestmark = pytest.mark.usefixtures("no_pictures")

LEAGUES = {
    "sidney": """
        name = "The Zelda Cup"
        kind = "league"
        battles = ["Zelda"]
        forces = [
            { name = "Zelda Gang", class = "anarchists", figures = 3, weapon = "pistol", names = "Big Zelda" },
            { name = "Constables", class = "police", figures = 4, weapon = "rifle" },
        ]
        [scenarios.Zelda]
        about = "Zelda is cornered."
    """,
    "playsheet": MILL[1].decode().replace("Gang", "Zelda Gang").replace("Trouble at the Mill", "Zelda's Mill"),
}


@pytest.mark.parametrize("game", LEAGUES)
async def test_a_league_loses_the_name_and_plays_on(server, alice, bob, game):
    zelda = server.player("Zelda")
    await zelda("campaign new", game=game, file=("league.toml", LEAGUES[game].encode()))
    for player in (alice, bob):
        await player("campaign join")
    await forget(zelda)
    assert traces(server, zelda.id, "Zelda") == []
    await alice("campaign start")
    [(thread, battle)] = battles(server)
    assert "(removed" in battle.scenario_name
    await bob("game concede", channel=thread)
    assert campaign(server).turn == 2 and "It holds" in await bob.asks("audit verify")


async def test_a_map_campaign_loses_the_name_and_plays_on(server, alice, bob):
    zelda = server.player("Zelda")
    text = SMALL.replace("West", "Zelda's Army").replace("The Ford", "Zelda's War").replace("Cooks", "Zelda's Cooks")
    text = text.replace("value = 3,", 'value = 3, scenario = "Zelda",') + "[scenarios.Zelda]\nturn_limit = 4"
    await zelda("campaign new", game="sniper", file=("ford.toml", text.encode()))
    await alice("campaign join", side="Army")
    await bob("campaign join", side="East")
    await zelda("campaign start")
    await order(alice, "Ford", "Hold")
    await order(bob, "Ford", "Hold")
    [(thread, _)] = battles(server)
    await zelda("referee note", text="They meet.", channel=thread)
    await bob("game concede", channel=thread)
    await forget(zelda)
    assert traces(server, zelda.id, "Zelda") == []
    plan = campaign(server).plan
    assert battlefield(plan, plan.areas[2].scenario).turn_limit == 4
    assert campaign(server).turn == 2 and "It holds" in await bob.asks("audit verify")


async def test_a_campaign_keeps_the_games_own_names(server, alice):
    red = server.player("Red")
    await red("campaign new", game="sniper", scenarios="patrol")
    plan = campaign(server).plan
    await alice("campaign join")
    await forget(red)
    assert campaign(server).plan == plan


async def test_a_damaged_scenario_in_a_campaign_does_not_stop_the_forgetting(server):
    zelda = server.player("Zelda")
    await zelda("campaign new", game="sidney", file=("league.toml", LEAGUES["sidney"].encode()))
    with closing(sqlite3.connect(server.database)) as db, db:
        damaged = "json_set(record, '$.plan.scenarios.Zelda', '{Zelda Gang')"
        db.execute(f"UPDATE trails SET record = {damaged}, revision = revision + 1")
    await forget(zelda)
    assert list(campaign(server).plan.scenarios.values()) == ["{(removed) Gang"]
