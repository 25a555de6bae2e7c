"""`/referee set` on the board, by a referee who has not looked, and so may yet take a seat."""

import pytest

from tests.rules.sniper.towns import started


@pytest.fixture
async def people(server):
    """The garrison is out of sight, with its machine gun at T7."""
    return await started(server, "block")


async def test_a_man_put_on_a_hidden_mans_hex_goes_beside_it_in_public(people):
    referee, _, _ = people
    assert "position set to S7" in (await referee("referee set", who="1a", field="position", value="T7")).public
    assert "2e is at T7" in await referee.refused("referee set", who="1b", field="position", value="T7")


@pytest.mark.parametrize("field", ["loaded", "bayonet"])
async def test_no_refusal_tells_what_a_hidden_man_holds(people, field):
    referee, _, blue = people
    await referee("referee set", who="2e", field="weapon", value="unarmed")
    assert len({await referee.refused("referee set", who=who, field=field, value="maybe") for who in ("2a", "2e")}) == 1
    assert "Correction to 2e" in (await referee("referee set", who="2e", field=field, value="yes")).public
    assert "2e T7 W · unarmed" in await blue.asks("game turn")
    await referee("referee set", who="1a", field="position", value="T6")
    assert "2e has no" in await referee.refused("referee set", who="2e", field=field, value="yes")


async def test_a_man_brought_back_does_not_share_a_hex(people):
    referee, red, _ = people
    await referee("referee set", who="1a", field="condition", value="killed")
    await referee("referee set", who="1b", field="position", value="A3")
    await referee("referee set", who="1a", field="condition", value="fit")
    panel = await red.asks("game turn")
    assert ("1b A3" in panel, "1a A3" in panel) == (True, False)


async def test_a_correction_cancels_only_the_plots_of_men_it_changes(people):
    referee, red, _ = people
    await red("orders", lines="move 1a A6; move 1b B6")
    await referee("referee set", who="1", field="broken", value="yes")
    await referee("referee set", who="1a", field="prone", value="yes")
    assert "Your plot: move 1b B6\n" in await red.asks("game turn")
