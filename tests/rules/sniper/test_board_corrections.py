"""`/referee set` on the board, by a referee who has not looked, and so may yet take a seat."""

import pytest

from rules.events import Corrected
from rules.grids.cells import name
from tests.rules.sniper.journal import events_of, one, state_of
from tests.rules.sniper.towns import RULES, started


@pytest.fixture
async def people(server):
    """The garrison is out of sight, with its machine gun at T7."""
    return await started(server, "block")


async def test_a_man_put_on_a_hidden_mans_hex_goes_beside_it_in_public(server, people):
    referee, _, _ = people
    corrected = one(await events_of(server, referee("referee set", who="1a", field="position", value="T7")), Corrected)
    assert (corrected.ids, corrected.field, corrected.value, corrected.audience) == (("1a",), "position", "S7", None)
    assert "2e is at T7" in await referee.refused("referee set", who="1b", field="position", value="T7")


@pytest.mark.parametrize("field", ["loaded", "bayonet"])
async def test_no_refusal_tells_what_a_hidden_man_holds(server, people, field):
    referee, _, _ = people
    await referee("referee set", who="2e", field="weapon", value="unarmed")
    assert len({await referee.refused("referee set", who=who, field=field, value="maybe") for who in ("2a", "2e")}) == 1
    corrected = one(await events_of(server, referee("referee set", who="2e", field=field, value="yes")), Corrected)
    assert (corrected.ids, corrected.audience) == (("2e",), None)
    state = state_of(server, RULES)
    assert (name(state.hexes["2e"]), state.facings["2e"], state.man("2e").gun) == ("T7", "W", None)
    await referee("referee set", who="1a", field="position", value="T6")
    assert "2e has no" in await referee.refused("referee set", who="2e", field=field, value="yes")


async def test_a_man_brought_back_does_not_share_a_hex(server, people):
    referee, _, _ = people
    await referee("referee set", who="1a", field="condition", value="killed")
    await referee("referee set", who="1b", field="position", value="A3")
    await referee("referee set", who="1a", field="condition", value="fit")
    hexes = state_of(server, RULES).hexes
    assert name(hexes["1b"]) == "A3"
    assert name(hexes["1a"]) != "A3"


async def test_a_correction_cancels_only_the_plots_of_men_it_changes(server, people):
    referee, red, _ = people
    await red("orders", lines="move 1a A6; move 1b B6")
    await referee("referee set", who="1", field="broken", value="yes")
    await referee("referee set", who="1a", field="prone", value="yes")
    plots = state_of(server, RULES).plots
    assert {who: name(plot.route[-1]) for who, plot in plots.items()} == {"1b": "B6"}
