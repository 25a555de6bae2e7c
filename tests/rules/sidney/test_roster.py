import pytest

from rules.events import RosterChanged
from tests.rules.sidney.conftest import Siege
from tests.support.harness import opening


def unit(**changes):
    return {"name": "Fusiliers", "side": "authorities", "class": "2", "figures": 6, "weapon": "rifle", **changes}


@pytest.fixture(autouse=True)
async def lobby(alice):
    return await opening(alice)


async def test_units_are_added_replaced_armed_and_removed_before_the_start(alice):
    siege = Siege(alice)
    assert (await siege("roster unit", **unit())).one(RosterChanged).code == "added"
    assert (await siege("roster unit", **unit(figures=9))).one(RosterChanged).code == "changed"
    assert (await siege("roster give", who="fus", item="sniper rifle")).one(RosterChanged).code == "changed"
    await alice("roster give", who="5", item="bomb")
    await alice("roster remove", who="Constables")
    await alice("game start")
    assert [unit.name for unit in siege.state.units] == ["Gang", "Detectives", "Guards", "Fusiliers"]
    fusiliers = siege.state.unit("4").standing
    assert [figure.weapon for figure in fusiliers] == ["sniper"] + ["marksman"] * 8
    assert [figure.id for figure in fusiliers if figure.bomb] == ["4i"]
    assert "forces are set" in await alice.refused("roster remove", who="1")
    assert "forces are set" in await alice.refused("roster give", who="1", item="bomb")


async def test_the_whole_force_has_at_most_four_snipers(alice):
    assert "that makes 5 snipers" in (await alice.refused("roster unit", **unit(snipers=3))).lower()
    await alice("roster unit", **unit(snipers=2))
    await alice("game start")
    assert [figure.id for figure in Siege(alice).figures("5") if figure.weapon == "sniper"] == ["5a", "5b"]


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
    changed = (await Siege(bob)("roster remove", who="Guards")).one(RosterChanged)
    assert (changed.who, changed.code) == ("Guards", "removed")
