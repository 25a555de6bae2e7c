"""Sidney Street on the board, through the real bot."""

import re

import pytest
from click.testing import CliRunner

from terminal.cli import umpire
from tests.rules.sidney.conftest import Siege
from tests.support.harness import components_of, opening, text_of


@pytest.fixture
async def deploying(alice):
    lobby = await alice("game new", game="sidney")
    for side in ("Anarchists", "Authorities"):
        lobby = await alice.press(lobby, f"Join {side}")
    await alice.press(lobby, "Start")
    return Siege(alice)


@pytest.fixture
async def board(deploying):
    await deploying("done")
    return deploying


def menus(panel):
    return {item.placeholder: item.options for item in components_of(panel.message) if hasattr(item, "options")}


async def test_the_anarchists_win_by_holding_out_and_the_record_replays(board, alice):
    await board("orders", lines="fire who:1; move 1c-e up; done; move 3 enemy; fire who:2")
    assert "held out to the last move" in await board.pass_turns(23)
    verdict = await alice.asks("audit verify")
    assert "It holds" in verdict
    assert "The rules were replayed from the start" in verdict


async def test_the_anarchists_win_when_no_enemy_is_left_even_to_come(board):
    await board.set("3", figures=0)
    await board.set("2b-f", fate="casualty")
    assert "Victory" not in await board("fire", who="1a", dice="6")
    await board.pass_turns(5)
    assert "Victory for the Anarchists: no enemy left" in await board("do", what="surrender", who="4")


async def test_the_authorities_win_when_the_last_anarchist_falls(board):
    await board.set("1b-h", fate="casualty")
    await board("done")
    assert "Victory for the Authorities: every anarchist dead" in await board("fire", who="2b", dice="6")


@pytest.mark.parametrize(("who", "outcome"), [("1c-e", "Anarchists: three escaped"), ("1c-d", "too few escaped")])
async def test_three_escapes_win_and_two_draw(board, who, outcome):
    await board("orders", lines="fire who:1a; done; fire who:2b; done", dice="1 1")
    for figure, square in (("1c", "W11"), ("1d", "W12"), ("1e", "V11")):
        await board.set(figure, position=square)
    assert outcome in await board("orders", lines=f"move {who} off; do 1 surrender")


async def test_a_turn_takes_one_orders(server, board):
    await board("done")
    entries = len(server.entries())
    told = await board("orders", lines="fire who:2; move 3a-d Yard; move 3e-f cover face:S; done")
    assert told.index("Constables") < told.index("Detectives 3a-d moved") < told.index("Move 2 of 12")
    assert len(server.entries()) == entries + 1


async def test_two_players_deploy_and_play_with_a_tap_for_each_unit(server, alice, bob):
    lobby = await alice("game new", game="sidney")
    await bob.press(lobby, "Join Authorities")
    await alice.press(lobby, "Start")
    panel = await bob.choose(await bob.tries("game turn"), "Deploy Detectives…", "move 3 Carts")
    await bob.press(panel, "Ready")
    await alice("done")
    await alice("done")
    panel = await bob.press(server.posts()[-1], "My turn")
    volley = menus(panel)["Fire…"][0]
    assert re.fullmatch(r"Constables at Gang: \d fire, [\d.]+ hits expected", volley.label)
    panel = await bob.choose(panel, "Fire…", volley.value)
    panel = await bob.choose(panel, "Move Detectives…", "move 3 enemy")
    await bob.press(panel, "End turn")
    told = [text_of(post) for post in server.posts()[-3:]]
    for post, part in zip(told, ("on Gang", "moved towards the enemy", "Move 2 of 12"), strict=True):
        assert part in post


async def test_a_measured_shot_has_the_same_working_as_a_stated_one(board, alice):
    measured = await board("fire", who="1a", target="2b", dice="6 3")
    await alice("game end")
    await alice.press(await opening(alice), "Start")
    stated = await board("fire", who="1a", target="2b", range="8", cover="hard", own_cover="hard", dice="6 3")
    working = re.search(r"1a: Pistol at 8 in.*passes", measured, re.DOTALL)
    assert working[0] in stated


async def test_a_side_deploys_in_its_own_zone_as_often_as_it_likes(deploying):
    assert "deploy within C5-I9" in await deploying.refused("move", who="1", to="Carts")
    assert "until both sides have deployed" in await deploying.refused("fire", who="1")
    assert "Gang 1c-h deployed down" in await deploying("move", who="1", to="down")
    assert "1a F7/4 N" in await deploying("move", who="1a", to="F7/4", face="N")
    await deploying("done")
    assert "moved down a floor" in await deploying("move", who="1a", to="down")


async def test_up_to_four_soldiers_are_picked_as_snipers_while_deploying(deploying):
    assert "Only soldiers" in await deploying.refused("do", what="snipers", who="2a")
    assert "may have 4" in await deploying.refused("do", what="snipers", who="4a-e")
    await deploying("do", what="snipers", who="4e-f")
    assert "marksman rifle 4a-d · sniper rifle 4e-f" in await deploying.status()
    await deploying("done")
    assert "while deploying" in await deploying.refused("do", what="snipers", who="4a")


async def test_the_guards_come_on_in_move_three_around_whoever_is_in_the_way(board):
    await board.set("1a", position="X10")
    await board.pass_turns(3)
    assert "will not arrive until move 3" in await board.refused("move", who="4", to="Carts")
    told = await board.pass_turns(2)
    assert "Guards came on" in told
    assert len(set(re.findall(r"4[a-f] ([V-X]\d+) ", told)) - {"X10"}) == 6
    assert "Guards moved" in await board("move", who="4", to="Carts")


async def test_a_corrected_facing_is_shown(board):
    assert "facing set to NE" in await board.set("1a", facing="northeast")
    assert "1a D9 NE" in await board.status()


async def test_places_are_suggested(board, alice):
    assert "Rising Sun" in await alice.completions("move", "to", "ris", who="1")


async def test_the_picture_changes_with_a_figure_on_any_floor_and_with_fire(board, alice):
    pictures = set()
    for who, change in [("1c", {"position": f"F7/{floor}"}) for floor in range(1, 5)] + [
        ("1c", {"facing": "N"}),
        ("1", {"markers": 1}),
        ("Number 100", {"smoke": 2}),
    ]:
        await board.set(who, **change)
        pictures |= set((await (await alice.tries("game board")).files()).values())
    assert len(pictures) == 7


@pytest.mark.parametrize(
    ("scenario", "lines", "parts"),
    [
        ("siege", "", ["##1a##+ ##1b##", "Upstairs: 1c D9/2", "Facing: N 2"]),
        ("siege", "/referee set who:Number 100 field:smoke value:2\n", ["^^^^^^", "smoke 2 of 5"]),
        ("raid", "fire who:1\n" + "done\n" * 10, ["Victory for the Anarchists: held out"]),
    ],
)
def test_the_terminal_plays_on_a_text_board(tmp_path, scenario, lines, parts):
    words = ["play", "sidney", "--scenario", scenario, "--db", str(tmp_path / "play.db")]
    result = CliRunner().invoke(umpire, words, input=f"done\n{lines}board\n", catch_exceptions=False)
    assert (result.exit_code, result.stderr) == (0, "")
    for part in parts:
        assert part in result.stdout


async def test_snipers_are_picked_with_a_tap(server, alice, bob):
    lobby = await alice("game new", game="sidney")
    await bob.press(lobby, "Join Authorities")
    await alice.press(lobby, "Start")
    assert not await alice.completions("do", "what")
    assert list(await bob.completions("do", "what")) == ["snipers"]
    assert set(await bob.completions("do", "who", what="snipers")) == {"4a", "4a-b", "4a-c", "4a-d"}
    assert "Name up to 4 soldiers" in await bob.refused("do", what="snipers")
    await bob.choose(await bob.tries("game turn"), "Pick snipers…", "do 4a-d snipers")
    assert "marksman rifle 4e-f · sniper rifle 4a-d" in await bob.asks("game status")


async def test_a_unit_still_to_arrive_can_be_corrected(board):
    await board.set("4", figures=3)
    await board.set("4", figures=4)
    assert "Guards: 0 of 6" in await board.status()
    await board.pass_turns(5)
    assert "Guards: 4 of 6" in await board.status()


async def test_a_direction_is_no_place_to_look_around(board):
    assert "Name a unit, a square or a place" in await board.refused("game board", around="up")
