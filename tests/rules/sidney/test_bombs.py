import pytest

from rules.sidney import events
from rules.sidney.events import Answer
from rules.sidney.tabletop.state import WhoIsInside
from tests.rules.sidney.conftest import Siege
from tests.rules.sidney.happened import ids

BOMB = {"weapon": "bomb", "range": "4"}


async def set_alight(siege, building="Rising Sun"):
    await siege("fire", building=building, **BOMB)
    return await siege("done", dice="6")


async def test_a_bomb_is_used_once_and_replaces_the_move_and_the_shot(siege):
    await siege("move", who="1g")
    assert "takes both his move and his shot" in await siege.refused("fire", who="1g", target="2", **BOMB)
    assert (await siege("fire", target="2", **BOMB)).one(events.BombLit).thrower_id == "1h"
    await siege("done", dice="1")
    assert "has moved" in await siege.refused("move", who="1h")
    assert "has fired" in await siege.refused("fire", who="1h", target="2", range="4")
    await siege.pass_turns(2)
    assert "1h has no bomb. Bombers: 1g." in await siege.refused("fire", who="1h", target="2", **BOMB)


async def test_bombs_are_thrown_one_at_a_time(siege):
    assert "one at a time" in await siege.refused("fire", target="2", figures=2, **BOMB)


async def test_a_bomb_opens_a_decision_for_the_enemy(server, duel, alice, bob):
    assert "only at a man who lights a bomb" in await bob.refused("interrupt", who="2", range="6")
    lit = await alice("fire", target="2", **BOMB)
    assert server.pinged(lit.message) == {bob.id}
    assert "Authorities must answer first" in await alice.refused("move")
    assert "are the enemy's" in await alice.refused("interrupt", range="6")
    fired = (await Siege(bob).record(bob.press(lit, "Pass"))).one(events.BombThrown).fired
    assert (fired.firer, fired.target) == ("1h", "2a")


async def test_two_enemies_each_take_one_free_shot_before_the_throw(siege):
    await siege("fire", target="2", **BOMB)
    await siege("interrupt", who="2a", range="6", dice="1")
    assert siege.state.question.shots_left == 1
    assert "one free shot" in await siege.refused("interrupt", who="2a", range="6")
    happened = await siege("interrupt", who="4", range="6", dice="1 1")
    assert happened.one(events.Volley).free
    assert (happened.firers, happened.targets, happened.hit) == (["4a", "1h"], ["1h", "2a"], [])
    assert happened.one(events.BombThrown).aimed_at.figure == "2a"
    await siege("done")
    assert (await siege("fire", who="2a", range="6")).firers == ["2a"]


async def test_police_who_moved_and_troops_retiring_have_a_free_shot_but_not_routers(siege):
    await siege("orders", lines="done; move 2; done")
    await siege.set("3", markers=3)
    await siege.set("4", markers=2)
    await siege("fire", target="2", **BOMB)
    assert "routers have none" in await siege.refused("interrupt", who="3", range="6")
    for who in ("2a", "4c"):
        volley = (await siege("interrupt", who=who, range="6", dice="1")).one(events.Volley)
        assert (volley.free, volley.shots[0].firer) == (True, who)


async def test_with_nobody_to_take_a_free_shot_the_bomb_is_thrown_at_once(siege):
    await siege.set("2,3,4", markers=3)
    assert (await siege("fire", target="2", dice="4", **BOMB)).one(events.BombThrown).fired.roll.succeeded


async def test_a_hit_on_the_thrower_burns_the_building_that_he_is_in(siege):
    await siege.set("1", building="Number 100")
    await siege("fire", target="2", **BOMB)
    happened = await siege("interrupt", who="2", range="6", dice="6 6")
    assert [(tested.test.left, tested.test.of) for tested in happened.tests] == [(7, 8)]
    assert happened.one(events.FireStarted).building == "Number 100"
    assert not happened.of(events.BombThrown)


@pytest.mark.parametrize("building", ["Rising Sun", "100 Sidney St", """Joe's "Bar"; No: 2"""])
async def test_a_thrower_hit_at_a_door_or_window_burns_that_building(siege, building):
    await siege("fire", building=building, **BOMB)
    await siege("interrupt", who="2", range="6", dice="6 6")
    assert (await siege.press(f"At {building}")).one(events.FireStarted).building == building


async def test_a_thrower_hit_in_the_open_burns_nothing(siege):
    await siege("fire", building="Rising Sun", **BOMB)
    await siege("interrupt", who="2", range="6", dice="6 6")
    assert (await siege.press("In the open")).one(events.Answered).answer is Answer.FELL_IN_THE_OPEN
    assert siege.smoke == {}


@pytest.mark.parametrize(("face", "hit"), [("4", True), ("3", False)])
async def test_a_hit_removes_the_figure_and_burns_his_building_and_a_miss_does_nothing(siege, face, hit):
    await siege.set("2", building="Rising Sun")
    await siege("fire", target="2", **BOMB)
    await siege("done", dice=face)
    assert siege.left("2") == (5 if hit else 6)
    assert siege.smoke == ({"Rising Sun": 1} if hit else {})


async def test_when_a_building_catches_fire_the_bot_asks_who_is_inside(siege):
    await set_alight(siege)
    assert siege.state.question == WhoIsInside(building="Rising Sun", sides=["anarchists", "authorities"])
    assert not any(figure.building for figure in siege.state.all_standing())
    await siege.press("Constables inside")
    await siege("do", what="not inside", who="2e-f")
    await siege("do", what="inside", who="4a")
    answered = (await siege.press("Nobody else")).one(events.Answered)
    assert (answered.answer, answered.building) == (Answer.ALL_INSIDE, "Rising Sun")
    assert answered.ids == (*ids(2, "abcd"), "4a")
    assert siege.last.buttons == ["My turn", "End turn"]


async def test_each_side_says_which_of_its_own_figures_are_inside(siege, bob, carol):
    await set_alight(siege)
    await bob("game join", seat="Anarchists")
    await carol("game join", seat="Authorities")
    assert "Only the Authorities give orders" in await bob.refused("do", what="inside", who="2")
    await bob("done")
    assert "Authorities must answer first" in await bob.refused("move")
    await carol("done")
    assert (siege.state.question, siege.state.side) == (None, "anarchists")


@pytest.mark.parametrize(("cover", "in_smoke", "needs"), [("light", "obscured", 5), ("hard", "hard+obscured", 6)])
async def test_those_inside_are_obscured_which_adds_to_hard_cover_and_not_to_light(siege, cover, in_smoke, needs):
    await siege.set("2", building="Rising Sun")
    await set_alight(siege)
    await siege("done")
    fired = (await siege("fire", who="1a", target="2", range="6", cover=cover)).shot
    assert (fired.shot.cover, fired.roll.needs) == (in_smoke, needs)


async def test_nobody_may_enter_a_burning_building(siege):
    await set_alight(siege)
    await siege("done")
    assert "Rising Sun is on fire, and nobody may enter" in await siege.refused("move", who="1a", to="rising-sun")


async def test_a_bomb_in_move_3_makes_5_smoke_when_move_7_ends_and_all_must_leave_in_move_8(siege):
    await siege.pass_turns(4)
    await siege.set("2", building="Rising Sun")
    await siege.set("2f", floor=3)
    await set_alight(siege)
    await siege("done")
    warning = (await siege("done")).one(events.SmokeWarning)
    assert (warning.ids, warning.building, warning.turns_left) == (ids(2, "abcdef"), "Rising Sun", 6)
    for move, smoke in ((4, 1), (5, 2), (6, 3), (7, 4)):
        await siege("done")
        assert siege.state.round == move
        assert siege.smoke == {"Rising Sun": smoke}
        warning = (await siege("done")).one(events.SmokeWarning)
        assert warning.turns_left == 9 - move
        assert warning.start_down == ("2f" if move >= 6 else "")
    _, thickened, began = await siege("done")
    assert (thickened.smoke, began.move) == (5, 8)
    assert (await siege("done")).one(events.SmokeWarning).turns_left == 1
    await siege("move", who="2a-d", to="outside")
    happened = await siege("done")
    assert (happened.one(events.Overcome).building, happened.losses[0].figures) == ("Rising Sun", ("2e", "2f"))
    assert [(tested.test.left, tested.test.of) for tested in happened.tests] == [(5, 6), (4, 6)]


async def test_burn_is_suggested_when_a_bomber_has_fallen(siege):
    await siege("fire", target="2", weapon="bomb", range="4")
    await siege("interrupt", who="2a", range="4", dice="6")
    assert any(word.startswith("burn") for word in await siege.player.completions("do", "what"))
    assert "Name the building" in await siege.refused("do", what="burn")


@pytest.mark.parametrize(
    ("move", "words"), [(3, "by move 8"), (7, "by move 12"), (8, "ends before the fire drives anyone out")]
)
async def test_every_card_about_a_fire_gives_the_same_deadline(siege, move, words):
    await siege.set("game", move=move)
    await siege.set("2", building="Pub")
    await siege("fire", who="1", weapon="bomb", range="4", building="Pub")
    await siege("done", dice="6")
    assert words in siege.last.public
    await siege.pass_turns(2)
    assert words in siege.last.public
    for _ in range(2):
        await siege.pass_turns(2)
        assert words in siege.last.public
        assert words in await siege.status()
