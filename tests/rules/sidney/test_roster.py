import pytest

from tests.support.harness import opening


def unit(**changes):
    return {"name": "Fusiliers", "side": "authorities", "class": "2", "figures": 6, "weapon": "rifle", **changes}


@pytest.fixture(autouse=True)
async def lobby(alice):
    return await opening(alice)


async def test_units_are_added_replaced_armed_and_removed_before_the_start(alice):
    await alice("roster unit", **unit())
    assert "is now 9 soldiers" in (await alice("roster unit", **unit(figures=9))).public
    await alice("roster give", who="fus", item="sniper rifle")
    await alice("roster give", who="5", item="bomb")
    await alice("roster remove", who="Constables")
    await alice("game start")
    shown = await alice.asks("roster show")
    assert "4 Fusiliers: 9 of 9\n\u2003marksman rifle 4b-i · sniper rifle 4a · petrol bomb 4i" in shown
    assert "Constables" not in shown
    assert "forces are set" in await alice.refused("roster remove", who="1")
    assert "forces are set" in await alice.refused("roster give", who="1", item="bomb")


async def test_the_whole_force_has_at_most_four_snipers(alice):
    assert "that makes 5 snipers" in (await alice.refused("roster unit", **unit(snipers=3))).lower()
    assert "2 snipers" in (await alice("roster unit", **unit(snipers=2))).public


async def test_a_unit_that_the_rules_do_not_allow_is_refused(alice):
    for changes, reason in [
        ({"class": "police", "snipers": 1}, "Only soldiers may be snipers"),
        ({"class": "police", "weapon": "marksman"}, "Only soldiers shoot as marksmen"),
        ({"side": "anarchists"}, "fight for the Authorities"),
        ({"figures": 0}, "greater than or equal to 1"),
        ({"figures": 101}, "less than or equal to 100"),
        ({"bombs": 7}, "too few figures"),
        ({"weapon": "bomb"}, "Use bombs:"),
        ({"name": "3a"}, "mistaken for an id"),
        ({"name": "x" * 41}, "at most 40 characters"),
        ({"name": "gang"}, "The other side has a unit"),
    ]:
        assert reason in await alice.refused("roster unit", **unit(**changes))


async def test_a_side_needs_a_unit_to_start(alice):
    await alice("roster remove", who="Gang")
    assert "The Anarchists have no unit" in await alice.refused("game start")


async def test_a_player_changes_only_their_own_forces(bob):
    await bob("game join", seat="Authorities")
    assert "whoever plays Anarchists" in await bob.refused("roster remove", who="Gang")
    assert "Guards is removed" in (await bob("roster remove", who="Guards")).public
