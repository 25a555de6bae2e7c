async def exchange_shots(siege):
    await siege("orders", lines="fire 1a 2 range:6; done; fire 2a 1 range:6; done", dice="1 1")


async def test_a_move_is_the_anarchists_turn_and_then_the_authorities(siege):
    assert "Move 1 of 12: the Authorities' turn" in await siege("done")
    assert "Move 2 of 12: the Anarchists' turn" in await siege("done")


async def test_anarchists_win_with_no_enemy_left_and_prisoners_and_routers_count_as_removed(siege):
    await siege.set("3", markers=3)
    await siege("orders", lines="done; do 3 left the table; do 4 surrender; done")
    told = await siege("fire", range="6", dice="6 6 6 6 6 6")
    assert "Victory for the Anarchists: no enemy left" in told
    assert siege.last.buttons == []


async def test_troops_still_to_arrive_do_not_count_as_removed(siege):
    await siege.set("4", fate="still to arrive")
    assert "Victory" not in await siege.set("2,3", figures=0)
    assert "Reinforcements: Guards" in await siege("done")


async def test_nobody_escapes_until_both_sides_have_fired(siege):
    assert "the Anarchists have not" in await siege.refused("move", to="off")
    await siege("fire", who="1a", target="2", range="6", dice="1")
    assert "the Authorities have not" in await siege.refused("do", what="escape")
    await siege("done")
    assert "Only anarchists escape" in await siege.refused("move", who="4", to="off")


async def test_escapees_add_up_to_a_victory_at_three(siege):
    await exchange_shots(siege)
    assert "2 away, of the 3 needed" in await siege("move", who="1a-b", to="off")
    await siege.pass_turns(2)
    assert "Victory for the Anarchists: three escaped" in await siege("move", who="1c", to="off")


async def test_escapees_cause_no_test_and_do_not_lower_their_units_strength(siege):
    await exchange_shots(siege)
    assert "Morale" not in await siege("move", who="1a-b", to="off")
    await siege("done")
    assert "Morale, 7 of 8 left" in await siege("fire", who="2a", range="6", dice="6 6")


async def test_routing_off_the_table_is_a_loss_and_not_an_escape(siege):
    await exchange_shots(siege)
    await siege.set("1", markers=3)
    told = await siege("move", to="off")
    assert "a loss, not an escape" in told
    assert "Victory for the Authorities" in told


async def test_anarchists_win_by_holding_out_until_move_12_ends(siege):
    await siege.set("1", figures=1)
    assert "Victory" not in await siege.pass_turns(23)
    assert "Victory for the Anarchists: held out" in await siege("done")


async def test_authorities_win_when_every_anarchist_is_dead_or_a_prisoner(siege):
    await siege("orders", lines="do 1a-f surrender; done")
    told = await siege("fire", who="4", range="6", dice="6 6")
    assert "Victory for the Authorities: every anarchist dead or a prisoner" in told
    assert "Over, won by Authorities" in await siege.status()


async def test_one_or_two_escaped_and_the_rest_lost_is_a_draw(siege):
    await exchange_shots(siege)
    await siege("move", who="1a-b", to="off")
    assert "A draw" in await siege("do", what="surrender")


async def test_the_authorities_win_if_both_sides_are_wiped_out_together(siege):
    assert "Victory for the Authorities" in await siege.set("1,2,3,4", figures=0)
