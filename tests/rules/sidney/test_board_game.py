"""Sidney Street on the board, through the real bot."""

import pytest

from rules.events import Corrected
from rules.sidney import events
from rules.sidney.events import March
from tests.rules.sidney.conftest import Siege
from tests.rules.sidney.happened import ids
from tests.support.harness import components_of, opening, verified
from tests.support.phone import Phone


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
    assert (await board.pass_turns(23)).ending == ("anarchists", "held_out")
    verdict = await alice.asks("audit verify")
    assert "It holds" in verdict
    assert "The rules were replayed from the start" in verdict


async def test_the_anarchists_win_when_no_enemy_is_left_even_to_come(board):
    await board.set("3", figures=0)
    await board.set("2b-f", fate="casualty")
    assert (await board("fire", who="1a", dice="6")).ending is None
    await board.pass_turns(5)
    assert (await board("do", what="surrender", who="4")).ending == ("anarchists", "no_enemy_left")


async def test_the_authorities_win_when_the_last_anarchist_falls(board):
    await board.set("1b-h", fate="casualty")
    await board("done")
    assert (await board("fire", who="2b", dice="6")).ending == ("authorities", "no_anarchist_left")


@pytest.mark.parametrize(("who", "ending"), [("1c-e", ("anarchists", "three_escaped")), ("1c-d", ("too_few_escaped",))])
async def test_three_escapes_win_and_two_draw(board, who, ending):
    await board("orders", lines="fire who:1a; done; fire who:2b; done", dice="1 1")
    for figure, square in (("1c", "W11"), ("1d", "W12"), ("1e", "V11")):
        await board.set(figure, position=square)
    assert (await board("orders", lines=f"move {who} off; do 1 surrender")).ending == ending


async def test_a_turn_takes_one_orders(server, board):
    await board("done")
    entries = len(server.entries())
    volley, to_the_yard, to_cover, _, began = await board(
        "orders", lines="fire who:2; move 3a-d Yard; move 3e-f cover face:S; done"
    )
    assert {fired.firer[0] for fired in volley.shots} == {"2"}
    assert (tuple(dict(to_the_yard.ends)), to_the_yard.how) == (ids(3, "abcd"), March.MOVED)
    assert {end.split()[1] for _, end in to_cover.ends} == {"S"}
    assert began.move == 2
    assert len(server.entries()) == entries + 1


async def test_two_players_deploy_and_play_with_a_tap_for_each_unit(server, alice, bob):
    lobby = await alice("game new", game="sidney")
    await bob.press(lobby, "Join Authorities")
    await alice.press(lobby, "Start")
    phone = Phone(bob)
    await phone.open()
    await phone.pick("Who", "All of Detectives")
    await phone.tap("Place")
    await phone.pick("Go to", "Carts")
    await phone.tap("Confirm")
    await phone.tap("Ready")
    await alice("done")
    await alice("done")
    await phone.open()
    await phone.pick("Who", "all of Constables")
    await phone.tap("Fire")
    await phone.tap("Confirm")
    await phone.pick("Who", "of Detectives")
    await phone.tap("Move")
    await phone.pick("Go to", "Towards the enemy")
    await phone.tap("Confirm")
    await phone.tap("End turn")
    fired, marched, ended = (entry["events"] for entry in server.entries()[-3:])
    assert {shot["target"][0] for shot in fired[0]["shots"]} == {"1"}
    assert (marched[0]["how"], marched[0]["to"]) == ("moved", "enemy")
    assert ended[-1]["move"] == 2


async def test_a_measured_shot_has_the_same_working_as_a_stated_one(board, alice):
    measured = await board("fire", who="1a", target="2b", dice="6 3")
    await alice("game end")
    await alice.press(await opening(alice), "Start")
    await board.set("2", cover="hard")
    stated = await board("fire", who="1a", target="2b", range="8", cover="hard", own_cover="hard", dice="6 3")
    assert measured.shot.shot.range == 8
    assert [tested.roll.succeeded for tested in measured.tests] == [True]
    assert (measured.shots, measured.tests) == (stated.shots, stated.tests)


async def test_a_side_deploys_in_its_own_zone_as_often_as_it_likes(deploying):
    assert "deploy within C5-I9" in await deploying.refused("move", who="1", to="Carts")
    assert "until both sides have deployed" in await deploying.refused("fire", who="1")
    marched = (await deploying("move", who="1", to="down")).one(events.Marched)
    assert (tuple(dict(marched.ends)), marched.how, marched.to) == (ids(1, "cdefgh"), March.DEPLOYED, "down")
    marched = (await deploying("move", who="1a", to="F7/4", face="N")).one(events.Marched)
    assert marched.ends == (("1a", "F7/4 N"),)
    await deploying("done")
    marched = (await deploying("move", who="1a", to="down")).one(events.Marched)
    assert (marched.how, marched.to, marched.short) == (March.MOVED, "down", "")


async def test_up_to_four_soldiers_are_picked_as_snipers_while_deploying(deploying):
    assert "Only soldiers" in await deploying.refused("do", what="snipers", who="2a")
    assert "may have 4" in await deploying.refused("do", what="snipers", who="4a-e")
    await deploying("do", what="snipers", who="4e-f")
    assert [figure.weapon for figure in deploying.figures("4")] == ["marksman"] * 4 + ["sniper"] * 2
    await deploying("done")
    assert "while deploying" in await deploying.refused("do", what="snipers", who="4a")


async def test_the_guards_come_on_in_move_three_around_whoever_is_in_the_way(board):
    await board.set("1a", position="X10")
    await board.pass_turns(3)
    assert "will not arrive until move 3" in await board.refused("move", who="4", to="Carts")
    marched = (await board.pass_turns(2)).one(events.Marched)
    assert (tuple(dict(marched.ends)), marched.how) == (ids(4, "abcdef"), March.CAME_ON)
    squares = {end.split()[0] for _, end in marched.ends}
    assert len({square for square in squares if square[0] in "VWX"} - {"X10"}) == 6
    marched = (await board("move", who="4", to="Carts")).one(events.Marched)
    assert (tuple(dict(marched.ends)), marched.how) == (ids(4, "abcdef"), March.MOVED)


async def test_a_facing_can_be_corrected(board):
    corrected = (await board.set("1a", facing="northeast")).one(Corrected)
    assert (corrected.ids, corrected.field, corrected.value) == (("1a",), "facing", "NE")
    assert (board.state.spots["1a"], board.state.facings["1a"]) == ((3, 8, 1), "NE")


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


async def test_snipers_are_picked_with_a_tap(server, alice, bob):
    lobby = await alice("game new", game="sidney")
    await bob.press(lobby, "Join Authorities")
    await alice.press(lobby, "Start")
    assert not await alice.completions("do", "what")
    assert list(await bob.completions("do", "what")) == ["snipers"]
    assert set(await bob.completions("do", "who", what="snipers")) == {"4a", "4a-b", "4a-c", "4a-d"}
    assert "Name up to 4 soldiers" in await bob.refused("do", what="snipers")
    phone = Phone(bob)
    await phone.open()
    await phone.tap("More…")
    await phone.pick("Do what", "Snipers: 4a-d")
    await phone.tap("Confirm")
    assert [figure.weapon for figure in Siege(bob).figures("4")] == ["sniper"] * 4 + ["marksman"] * 2


async def test_a_unit_still_to_arrive_can_be_corrected(board):
    await board.set("4", figures=3)
    await board.set("4", figures=4)
    assert board.left("4") == 0
    await board.pass_turns(5)
    assert board.left("4") == 4


async def test_a_direction_is_no_place_to_look_around(board):
    assert "Name a unit, a square or a place" in await board.refused("game board", around="up")


@pytest.mark.parametrize("typed", ["11W", "w11.", "W-11"])
async def test_a_position_may_be_loosely_typed(board, alice, typed):
    await board.set("1c", position=typed)
    assert board.state.spots["1c"] == (22, 10, 1)
    assert await verified(alice)
