from rules.sidney import events
from tests.rules.sidney.happened import ids


async def exchange_shots(siege):
    await siege("orders", lines="fire 1a 2 range:6; done; fire 2a 1 range:6; done", dice="1 1")


async def test_a_move_is_the_anarchists_turn_and_then_the_authorities(siege):
    assert (await siege("done"))[-1] == events.TurnBegan(move=1, of=12, side="authorities")
    assert (await siege("done"))[-1] == events.TurnBegan(move=2, of=12, side="anarchists")


async def test_anarchists_win_with_no_enemy_left_and_prisoners_and_routers_count_as_removed(siege):
    await siege.set("3", markers=3)
    await siege("orders", lines="done; do 3 left the table; do 4 surrender; done")
    happened = await siege("fire", range="6", dice="6 6 6 6 6 6")
    assert happened.ending == ("anarchists", "no_enemy_left")
    assert siege.last.buttons == ["Play again"]


async def test_troops_still_to_arrive_do_not_count_as_removed(siege):
    await siege.set("4", fate="still to arrive")
    assert (await siege.set("2,3", figures=0)).ending is None
    assert (await siege("done")).one(events.Arrived).unit == "Guards"


async def test_nobody_escapes_until_both_sides_have_fired(siege):
    assert "the Anarchists have not" in await siege.refused("move", to="off")
    await siege("fire", who="1a", target="2", range="6", dice="1")
    assert "the Authorities have not" in await siege.refused("do", what="escape")
    await siege("done")
    assert "Only anarchists escape" in await siege.refused("move", who="4", to="off")


async def test_escapees_add_up_to_a_victory_at_three(siege):
    await exchange_shots(siege)
    assert (await siege("move", who="1a-b", to="off")).one(events.Escaped).in_all == 2
    await siege.pass_turns(2)
    assert (await siege("move", who="1c", to="off")).ending == ("anarchists", "three_escaped")


async def test_escapees_cause_no_test_and_do_not_lower_their_units_strength(siege):
    await exchange_shots(siege)
    assert (await siege("move", who="1a-b", to="off")).tests == []
    await siege("done")
    [tested] = (await siege("fire", who="2a", range="6", dice="6 6")).tests
    assert (tested.test.left, tested.test.of) == (7, 8)


async def test_routing_off_the_table_is_a_loss_and_not_an_escape(siege):
    await exchange_shots(siege)
    await siege.set("1", markers=3)
    happened = await siege("move", to="off")
    assert happened.one(events.Fled).ids == ids(1, "abcdefgh")
    assert happened.ending == ("authorities", "no_anarchist_left")


async def test_anarchists_win_by_holding_out_until_move_12_ends(siege):
    await siege.set("1", figures=1)
    assert (await siege.pass_turns(23)).ending is None
    assert (await siege("done")).ending == ("anarchists", "held_out")


async def test_authorities_win_when_every_anarchist_is_dead_or_a_prisoner(siege):
    await siege("orders", lines="do 1a-f surrender; done")
    happened = await siege("fire", who="4", range="6", dice="6 6")
    assert happened.ending == ("authorities", "no_anarchist_left")
    assert siege.state.result.winners == ("authorities",)


async def test_one_or_two_escaped_and_the_rest_lost_is_a_draw(siege):
    await exchange_shots(siege)
    await siege("move", who="1a-b", to="off")
    assert (await siege("do", what="surrender")).ending == ("too_few_escaped",)


async def test_the_authorities_win_if_both_sides_are_wiped_out_together(siege):
    assert (await siege.set("1,2,3,4", figures=0)).ending == ("authorities", "no_anarchist_left")
