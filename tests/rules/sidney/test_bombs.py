import pytest

BOMB = {"weapon": "bomb", "range": "4"}


async def set_alight(siege, building="Rising Sun"):
    await siege("fire", building=building, **BOMB)
    return await siege("done", dice="6")


async def test_a_bomb_is_used_once_and_replaces_the_move_and_the_shot(siege):
    await siege("move", who="1g")
    assert "takes both his move and his shot" in await siege.refused("fire", who="1g", target="2", **BOMB)
    assert "Gang 1h lights a petrol bomb" in await siege("fire", target="2", **BOMB)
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
    assert "Gang 1h throws at Constables 2a" in (await bob.press(lit, "Pass")).public


async def test_two_enemies_each_take_one_free_shot_before_the_throw(siege):
    await siege("fire", target="2", **BOMB)
    assert "1 free shot at the bomber" in await siege("interrupt", who="2a", range="6", dice="1")
    assert "one free shot" in await siege.refused("interrupt", who="2a", range="6")
    told = await siege("interrupt", who="4", range="6", dice="1 1")
    assert "Free shot: Guards 4a fires on Gang 1h: no hits" in told
    assert "throws at Constables 2a: a miss" in told
    await siege("done")
    assert "Constables 2a fires" in await siege("fire", who="2a", range="6")


async def test_police_who_moved_and_troops_retiring_have_a_free_shot_but_not_routers(siege):
    await siege("orders", lines="done; move 2; done")
    await siege.set("3", markers=3)
    await siege.set("4", markers=2)
    await siege("fire", target="2", **BOMB)
    assert "routers have none" in await siege.refused("interrupt", who="3", range="6")
    assert "Free shot: Constables 2a" in await siege("interrupt", who="2a", range="6", dice="1")
    assert "Free shot: Guards 4c" in await siege("interrupt", who="4c", range="6", dice="1")


async def test_with_nobody_to_take_a_free_shot_the_bomb_is_thrown_at_once(siege):
    await siege.set("2,3,4", markers=3)
    assert "it bursts" in await siege("fire", target="2", dice="4", **BOMB)


async def test_a_hit_on_the_thrower_burns_the_building_that_he_is_in(siege):
    await siege.set("1", building="Number 100")
    await siege("fire", target="2", **BOMB)
    told = await siege("interrupt", who="2", range="6", dice="6 6")
    assert "Morale, 7 of 8 left" in told
    assert "Number 100 is on fire" in told
    assert "throws" not in told


@pytest.mark.parametrize("building", ["Rising Sun", "100 Sidney St", """Joe's "Bar"; No: 2"""])
async def test_a_thrower_hit_at_a_door_or_window_burns_that_building(siege, building):
    await siege("fire", building=building, **BOMB)
    await siege("interrupt", who="2", range="6", dice="6 6")
    assert f"{building} is on fire" in await siege.press(f"At {building}")


async def test_a_thrower_hit_in_the_open_burns_nothing(siege):
    await siege("fire", building="Rising Sun", **BOMB)
    await siege("interrupt", who="2", range="6", dice="6 6")
    assert "nothing catches fire" in await siege.press("In the open")
    assert "🔥" not in await siege.status()


@pytest.mark.parametrize(("face", "hit"), [("4", True), ("3", False)])
async def test_a_hit_removes_the_figure_and_burns_his_building_and_a_miss_does_nothing(siege, face, hit):
    await siege.set("2", building="Rising Sun")
    await siege("fire", target="2", **BOMB)
    await siege("done", dice=face)
    status = await siege.status()
    assert ("Constables: 5 of 6" in status) is hit
    assert ("Rising Sun: smoke 1 of 5" in status) is hit


async def test_when_a_building_catches_fire_the_bot_asks_who_is_inside(siege):
    assert "Who is inside Rising Sun? So far: nobody." in await set_alight(siege)
    await siege.press("Constables inside")
    await siege("do", what="not inside", who="2e-f")
    await siege("do", what="inside", who="4a")
    assert "everyone inside Rising Sun: Constables 2a-d, Guards 4a." in await siege.press("Nobody else")
    assert siege.last.buttons == ["End turn"]


async def test_each_side_says_which_of_its_own_figures_are_inside(siege, bob, carol):
    await set_alight(siege)
    await bob("game join", seat="Anarchists")
    await carol("game join", seat="Authorities")
    assert "belongs to the Authorities" in await bob.refused("do", what="inside", who="2")
    await bob("done")
    assert "Authorities must answer first" in await bob.refused("move")
    assert "Still to act: Gang." in (await carol("done")).public


@pytest.mark.parametrize(
    ("cover", "working"), [("light", "Obscured −1, so 5+."), ("hard", "Hard cover −1, obscured −1, so 6.")]
)
async def test_those_inside_are_obscured_which_adds_to_hard_cover_and_not_to_light(siege, cover, working):
    await siege.set("2", building="Rising Sun")
    await set_alight(siege)
    await siege("done")
    assert working in await siege("fire", who="1a", target="2", range="6", cover=cover)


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
    assert "Constables must leave Rising Sun within 6 turns" in await siege("done")
    for move, smoke in ((4, 1), (5, 2), (6, 3), (7, 4)):
        await siege("done")
        status = await siege.status()
        assert f"Move {move} of 12" in status
        assert f"smoke {smoke} of 5" in status
        warning = await siege("done")
        assert f"within {9 - move} turns" in warning
        assert ("Must start down now: 2f." in warning) is (move >= 6)
    assert "smoke 5 of 5.\nMove 8 of 12" in await siege("done")
    assert "must leave Rising Sun this turn" in await siege("done")
    await siege("move", who="2a-d", to="outside")
    told = await siege("done")
    assert "Lost in the fire at Rising Sun: Constables 2e-f" in told
    assert "Morale, 4 of 6 left" in told


async def test_burn_is_suggested_when_a_bomber_has_fallen(siege):
    await siege("fire", target="2", weapon="bomb", range="4")
    await siege("interrupt", who="2a", range="4", dice="6")
    assert any(word.startswith("burn") for word in await siege.player.completions("do", "what"))
    assert "Name the building" in await siege.refused("do", what="burn")
