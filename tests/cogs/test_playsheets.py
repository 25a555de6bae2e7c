"""Playsheets, through the bot."""

import random
import re
from pathlib import Path

import pytest

from referee.scenarios import loading
from referee.scenarios.loading import UserFile
from rules.text.orders import parse_line
from tests.cogs.test_own_map import green, is_green
from tests.referee.campaigns.test_leagues import gather
from tests.rules.playsheet.sheets import RULES
from tests.support.campaigns import order
from tests.support.contract import offered
from tests.support.harness import exported, verified
from tests.support.phone import Phone
from tests.support.waiting import battles, campaign, game, said

MANUAL = (Path(__file__).parents[2] / "docs/playsheets.md").read_text()
MILL = ("mill.toml", re.search(r"(?s)```toml\n(.*?)```", MANUAL)[1].encode())


async def start(alice, bob, **options):
    await alice("game new", game="playsheet", **options)
    await alice("game join")
    await bob("game join")
    return await alice("game start")


@pytest.fixture
async def mill(alice, bob, carol):
    """Carol is a neutral referee."""
    await carol("game new", game="playsheet", file=MILL)
    await alice("game join")
    await bob("game join")
    assert "Trouble at the Mill begins" in (await carol("game start")).public


def fix(referee, faces):
    return referee("referee dice", faces=faces)


@pytest.mark.parametrize("scenario", RULES.scenarios)
async def test_each_built_in_sheet_is_played_to_a_result(server, alice, bob, scenario, no_pictures):
    await start(alice, bob, scenario=scenario)
    chance = random.Random(1)
    while pending := game(server).pending:
        seat = pending[0].seat
        chosen = chance.choice(offered(RULES, game(server).state, seat))
        await (alice if seat == "first" else bob)("orders", lines=str(chosen))
    state = game(server).state
    assert state.result and state.left("first") + state.left("second") < sum(len(u.figures) for u in state.units)
    assert await verified(alice)


async def test_one_is_played_by_taps_on_an_uploaded_map(server, alice, bob):
    await alice("game new", game="playsheet", scenario="airlocks")
    await alice("game join")
    await bob("game join")
    await alice("game table", image=green(), squares="12x9", scale="2in")
    assert await is_green((await alice("game start")).message)
    phones = {"first": Phone(alice), "second": Phone(bob)}
    for phone, squares in zip(phones.values(), (("B3", "B7"), ("K3", "K7")), strict=True):
        await phone.player.tries("game turn")
        for square in squares:
            await phone.pick("Column", square[0])
            await phone.pick("Row", square)
            await phone.tap("Confirm")
    assert len(game(server).state.own_map.standing) == 21
    while pending := game(server).pending:
        phone = phones[pending[0].seat]
        await phone.open()
        if game(server).state.round == 1 and "Move" in phone.buttons:
            await phone.tap("Move")
            await phone.pick("Column", "D" if phone.player is alice else "I")
            await phone.pick("Row", "3")
            await phone.tap("Confirm")
        for unit in game(server).state.units_of(pending[0].seat):
            if game(server).pending:
                await phone.pick("Who", unit.name)
                await phone.tap("Fire")
                assert "as measured" in phone.chosen("Range")
                await phone.tap("Confirm" if "Confirm" in phone.buttons else "Back")
        if game(server).pending:
            await phone.tap("End turn")
            for label in phone.buttons if phone.panels else ():
                if label.endswith("anyway"):
                    await phone.tap(label)
    state = game(server).state
    assert state.result and len(state.own_map.standing) == state.left("first") + state.left("second") < 21
    assert await verified(alice)


async def test_an_unstated_range_is_measured_and_hand_to_hand_needs_none(server, alice, bob):
    await start(alice, bob, file=MILL)
    await alice("game table", image=green(), squares="12x9", scale="2in")
    await alice("move", who="1a", to="A1")
    await bob("move", who="2a", to="E1")
    assert "needing 6+" in (await alice("fire", who="1a", target="2a")).public
    assert "fought" in (await alice("melee", who="1b", target="2b")).public
    assert "Too far" in (await alice("move", who="1a", to="A5")).public


async def test_the_books_apply_what_they_know_and_a_player_states_the_rest(server, mill, alice, carol):
    await alice("move", who="1b")
    await fix(carol, "5")
    shot = await alice("fire", who="1b", target="2", range="6", cover="hard", **{"with": "Sun behind."})
    assert all(words in shot.public.lower() for words in ("moved", "target in hard cover", "sun behind"))
    assert game(server).state.figure("2f").counters == {"wounds": 1}
    assert "apply it by themselves" in await alice.refused("fire", who="1c", range="6", **{"with": "moved"})
    assert list(await alice.completions("fire", "with", who="1c")) == ["sun behind"]


async def test_a_casualty_sets_off_its_test_and_an_undo_takes_it_all_back(server, mill, alice, bob, carol):
    await fix(carol, "6 6 1")
    shot = await alice("fire", who="1a-b", target="2", range="3")
    assert "Deputies lost 2f" in shot.public and "shaken" in shot.public
    await bob.press(await alice("game undo"), "Agree")
    assert game(server).state.left("second") == 6 and not game(server).state.unit("2").counters
    await bob("game concede")
    assert await verified(alice)


async def test_rulings_rosters_and_teams_work_on_a_playsheet(server, alice, bob, carol):
    dave = server.player("dave")
    await carol("game new", game="playsheet", file=MILL)
    await carol("roster troops", name="Lookouts", side="Outlaws", figures="2 Gunmen", names="Kid, Slim")
    await alice("game join", seat="Outlaws")
    await dave("game join", seat="Outlaws", units="Lookouts")
    await bob("game join", seat="Posse")
    await carol("game start")
    assert "dave" in await alice.refused("fire", who="Slim", range="3")
    await carol("referee mark", who="Slim", label="dazzled", modifier="-2", on="fire")
    assert "Dazzled −2" in (await dave("fire", who="Slim", range="3")).public
    await carol("referee set", who="2", field="counter", value="shaken")
    await carol("referee rule", who="1a", fate="killed")
    await carol("roster troops", name="Sheriff", side="Posse", figures="1 Boss")
    state = game(server).state
    assert (state.unit("2").counters, state.left("first"), state.unit("4").name) == ({"nerve": 1}, 6, "Sheriff")
    await carol("referee winner", seat="Posse")
    assert await verified(carol)
    assert "sun behind" in str(await exported(carol))


async def test_rules_and_odds_come_from_the_file(server, mill, alice):
    assert "sun behind" in (await alice.tries("rules", topic="fire")).text
    odds = await alice.tries("odds test", name="fire", options="weapon:pistol range:9 with:sun behind")
    assert "33.3%" in odds.text
    assert "Gunman fired on" in (await alice.press(odds, "Roll it")).text


async def test_an_upload_shows_each_tests_odds(server):
    checked = await server.player("mod", manages=True).tries("files upload", file=MILL)
    assert "hit 50%, miss 50%" in checked.text and "The players state: sun behind" in checked.text


def test_every_example_in_the_manual_is_sound():
    whole, choice, table = re.findall(r"(?s)```toml\n(.*?)```", MANUAL)
    with_bands = whole.replace("turns = 6", 'bands = ["short", "long"]').replace('needs = "to_hit"\n', "")
    without_fire = (
        re.sub(r"(?s)\[tests.fire].*?\n\n", "", whole).replace("to_hit", "power").replace('["4+", "6+"]', "2")
    )
    for text in (whole, with_bands + choice, without_fire + table):
        assert loading.try_out(UserFile("a.toml", text.encode())).state.left("first") == 5


@pytest.mark.parametrize("name", ["sidney", "sniper", "frag"])
async def test_other_games_refuse_a_playsheets_options(server, alice, name):
    await alice("game new", game=name, mode="board")
    await alice("game join")
    await alice("game computer")
    await alice("game start")
    for line in ("fire 1a 2a with:luck", "do reload with:luck", "do reload range:3", "melee 1a 2a weapon:axe"):
        assert await alice.refused("orders", lines=line)


def test_a_shortened_option_keeps_its_first_meaning():
    assert parse_line("melee w:1a t:2a") == parse_line("melee who:1a target:2a")
    assert parse_line("fire wh:1a wi:fog why:so") == parse_line("fire who:1a with:fog why:so")


async def test_a_league_plays_its_own_sheet_on_the_tabletop(server, alice, bob, no_pictures):
    assert "tabletop only" in await alice.refused("campaign new", game="playsheet", mode="board")
    await gather(alice, [alice, bob], "playsheet", file=MILL, turns=1)
    await alice("campaign start")
    [(thread, battle)] = battles(server)
    assert (battle.title, battle.mode) == ("Trouble at the Mill", "tabletop")
    await bob("game concede", channel=thread)
    await server.env.settle()
    assert campaign(server).over and said(server, "alice")


ON_A_MAP = b"""game = "playsheet"
turns = 3
sides = [{ name = "Raiders", home = "Shore" }, { name = "Villagers", home = "Hall" }]
forces = [
    { name = "Crew", side = "Raiders", area = "Dunes", figures = "1 Chief, 3 Warriors" },
    { name = "Kin", side = "Villagers", area = "Byre", figures = "4 Farmers" },
]
areas = [
    { name = "Shore", links = ["Dunes", "Marsh"] },
    { name = "Dunes", links = ["Ford"] },
    { name = "Ford", links = ["Byre"] },
    { name = "Byre", links = ["Hall"] },
    { name = "Marsh", links = ["Hall"] },
    { name = "Hall" },
]
"""


async def test_on_a_map_losses_carry_over_and_a_side_with_no_player_forfeits(server, alice, bob, carol, no_pictures):
    await carol("campaign new", game="playsheet", file=("raid.toml", ON_A_MAP))
    assert "cannot see a table" in await carol.refused("campaign computer")
    await alice("campaign join", side="Raiders")
    await bob("campaign join", side="Villagers")
    await carol("campaign start")
    await order(alice, "Ford")
    await order(bob, "Ford")
    [(thread, battle)] = battles(server)
    assert [len(unit.figures) for unit in battle.state.units] == [4, 4]
    await carol("referee rule", who="2b-d", fate="killed", channel=thread)
    await server.env.settle()
    kin = campaign(server).forces[1]
    assert len(kin.men) - len(kin.wounded) < 4
    await bob("campaign leave")
    while not campaign(server).over:
        phone = await order(alice)
        await phone.tap(next((area for area in ("Hall", "Byre") if area in phone.buttons), "Hold"))
        await server.env.settle()
    assert [each.verdict.code for each in campaign(server).battles][:2] == ["broke", "forfeit"]
