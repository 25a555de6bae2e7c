from reports import button_ids as ids


async def test_a_whole_turn_from_the_text_box_is_one_entry_even_after_a_restart(server, duel, alice):
    box = await alice.tries("orders")
    await server.restart()
    told = (await alice.submit(box, 'move 1a-d "Rising Sun"\nfire 1 2 range:10 cover:hard\ndone')).public
    assert told.index("moved to Rising Sun") < told.index("fired on Constables") < told.index("Authorities to play")
    assert len(server.entries()) == 4
    assert len(server.entries()[-1]["action"]["steps"]) == 3


async def test_all_lines_are_read_before_any_runs_and_come_back_to_be_copied(server, duel, alice):
    before = server.revisions()
    answer = await alice.submit(await alice.tries("orders"), "move 1\nfire 1 Zulus range:6")
    assert "Line 2" in answer.private
    assert answer.private.endswith("to copy:\nmove 1\nfire 1 Zulus range:6")
    assert server.revisions() == before


async def test_a_slip_in_the_next_sides_orders_is_found_too(solo, alice):
    assert "Nothing was done" in await alice.refused("orders", lines="done; fire 4 1 range:far")


async def test_orders_stop_at_the_first_that_has_become_illegal(duel, alice):
    answer = await alice("orders", lines="move 1a; move 1a up; done")
    assert "Gang 1a moved" in answer.public
    assert "1a has moved this turn" in answer.private
    assert answer.private.endswith("not carried out:\nmove 1a up\ndone")


async def test_orders_stop_when_one_opens_someone_elses_decision(duel, alice):
    answer = await alice("orders", lines="fire 1 2 weapon:bomb range:4; done")
    assert answer.private.endswith("waiting for Authorities.\nThese orders were not carried out:\ndone")


async def test_orders_stop_when_the_game_is_won(solo, alice):
    assert "The game is over" in (await alice("orders", lines="do 1 surrender; done")).private


async def test_a_text_box_belongs_to_the_game_that_it_was_opened_for(solo, alice):
    box = await alice.tries("orders")
    await alice("game end")
    await alice("game new", game="sidney", mode="tabletop")
    await alice("game start")
    assert "a game that is over" in (await alice.submit(box, "done")).private


async def test_each_text_box_has_an_id_of_its_own_and_a_released_id_is_still_read(solo, alice):
    shown = [(await alice.tries("orders")).result.modal["custom_id"] for _ in range(2)]
    assert shown[0] != shown[1]
    assert {ids.parse_box(text) for text in (*shown, "u1:orders:1")} == {ids.OrdersBox(game_id=1)}


def test_a_text_box_whose_id_is_nearly_full_still_fits():
    box = ids.AskFirst(game_id=1, seat="a", key="t1", acted=0, option="range", line="x" * 75)
    assert len(ids.fresh_box_id(box)) == ids.LONGEST
    assert ids.parse_box(ids.fresh_box_id(box)) == box
