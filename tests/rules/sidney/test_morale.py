import pytest


async def test_a_unit_tests_for_each_casualty_counting_that_loss(siege):
    told = await siege("fire", who="1a-d", target="2", range="6", dice="hit 6 6 6 6 morale 2 2 2 2")
    assert [line for line in told.splitlines() if line.startswith("Morale")] == [
        "Morale, 5 of 6 left: needs 2+",
        "Morale, 4 of 6 left: needs 2+",
        "Morale, 3 of 6 left: needs 2+",
        "Morale, 2 of 6 left: under half strength −1, needs 3+",
    ]
    assert "4 hits; Constables suppressed" in told


async def test_each_failure_adds_a_marker_and_retiring_means_two_or_more(siege):
    told = await siege("fire", who="1a-d", target="4", range="6", dice="hit 6 6 6 6 morale 1 1 2 2")
    assert "Guards routing" in told
    assert told.count("retiring −1, needs 3+") == 2
    assert "4 markers" not in told


async def test_a_unit_that_is_wiped_out_takes_no_test(siege):
    told = await siege("fire", target="2", range="6", dice="6 6 6 6 6 6")
    assert "Constables wiped out" in told
    assert "Morale" not in told


@pytest.mark.parametrize(("cover", "steadied"), [("light", True), ("hard", True), ("obscured", False)])
async def test_only_light_and_hard_cover_count_for_morale(siege, cover, steadied):
    told = await siege("fire", who="1a", target="2", range="6", cover=cover, dice="6 1")
    assert ("in cover +1, cannot fail" in told) is steadied
    assert ("Constables suppressed" in told) is not steadied


async def test_the_referee_may_call_a_test(siege):
    assert "Morale test for Guards: failed, now suppressed" in await siege("morale", who="Guards", dice="1")


async def test_suppressed_is_minus_one_to_shoot_may_not_advance_and_never_rallies(siege):
    await siege.set("1", markers=1)
    await siege.pass_turns(4)
    assert "Suppressed −1, so 5+." in await siege("fire", target="2", range="6")
    assert "may not end nearer its nearest enemy" in await siege("move")


async def test_retiring_fires_only_at_a_unit_that_shot_at_it_in_the_enemys_last_turn(siege):
    await siege.set("1", markers=2)
    await siege("orders", lines="done; fire 2a 1 range:6; done", dice="1")
    assert "shot at it last turn: Constables" in await siege.refused("fire", target="4", range="6")
    assert "Suppressed −1, so 5+." in await siege("fire", who="1a", target="2", range="6", dice="1")
    await siege.pass_turns(2)
    assert "shot at it last turn: nobody" in await siege.refused("fire", target="2", range="6")


async def test_retiring_must_move_away(siege):
    await siege.set("1", markers=2)
    assert "must take it away from the enemy" in await siege("move", who="1a-d")
    assert "Retiring, and did not move: Gang 1e-h" in await siege("done")


async def test_a_router_does_not_fire_and_is_asked_each_turn(siege):
    await siege.set("2", markers=3)
    assert "Constables is routing" in await siege("done")
    assert siege.last.buttons == ["Constables: left the table", "Constables: surrender", "Constables: still running"]
    assert "does not fire" in await siege.refused("fire", who="2", range="6")
    assert "Still to act: Detectives and Guards." in await siege.press("Constables: still running")
    assert "What became of it?" in await siege.pass_turns(2)
    assert "Constables is still running" in await siege("done")


@pytest.mark.parametrize(("answer", "fate"), [("surrender", "6 captured"), ("left the table", "6 fled")])
async def test_a_router_surrenders_or_leaves_the_table(siege, answer, fate):
    await siege.set("2", markers=3)
    await siege("done")
    assert "Morale" not in await siege.press(f"Constables: {answer}")
    assert fate in await siege.status()


async def test_only_routers_run_off_the_table(siege):
    assert "Only routers" in await siege.refused("do", what="left the table")
