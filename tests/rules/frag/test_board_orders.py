"""Standing orders, and the moments at which they are consulted."""

import pytest

from tests.rules.frag.boards import FRAG, HARMLESS, Table

CROSSING = "1.... ##.## ##.## ##2##"
"""Bolt sees only C1 of the top row."""
HALL = "1..... .....2"


def test_the_mover_is_stopped_at_the_first_square_where_the_reserve_is_greater():
    table = Table("1.......2")
    table.camp("Bolt", 6)
    assert table("move to:G1", HARMLESS) == ["Walked", "Attacked", "ReserveRolled", "ChoosesAnew"]
    assert (table.at("Ash"), table["Ash"].points) == ("D1", 5)


def test_one_interruption_a_turn_and_the_reserve_left_serves_against_the_next_mover():
    table = Table("1..3 .2..")
    table.camp("Crag", 20, "order:fire shots:1", attacks=2)
    table("move to:B1", f"{HARMLESS} reserve 2")
    assert (table.shooters, table["Crag"].points) == (["Crag"], 18)
    assert table("move to:A1") == ["Walked"]
    table.set("Ash", points=0)
    assert table("done", HARMLESS) == ["TurnEnded", "TurnBegan", "Attacked", "ReserveRolled"]


@pytest.mark.parametrize("order", ["fire", "done"])
def test_a_camper_shoots_before_an_attack_or_a_turns_end_and_the_mover_chooses_anew(order):
    table = Table(HALL)
    table.camp("Bolt", 9)
    assert table(order, HARMLESS) == ["Attacked", "ReserveRolled", "ChoosesAnew"]
    assert (table.shooters, table.state.mover.name, table["Ash"].attacks) == (["Bolt"], "Ash", 2)


def test_the_shot_comes_before_the_pick_up():
    for faces, found in ((HARMLESS, True), (FRAG, False)):
        table = Table("1W..2")
        table.camp("Bolt", 8)
        kinds = table("move to:B1", faces)
        assert (kinds[1], "PowerUp" in kinds) == ("Attacked", found)


@pytest.mark.parametrize(("crag", "order"), [(10, ["Crag", "Crag", "Bolt"]), (9, ["Bolt", "Crag", "Crag"])])
def test_the_greatest_reserve_is_first_ties_go_in_turn_order_and_each_finishes(crag, order):
    table = Table("2.1..3")
    table.camp("Bolt", 9)
    table.camp("Crag", crag, attacks=2)
    table("move to:D1", f"{HARMLESS} {HARMLESS} {HARMLESS} reserve 1 1 1")
    assert table.shooters == order


def test_a_frag_spares_the_later_campers_their_shots_and_can_win_the_game():
    table = Table("2.1..3")
    table.camp("Bolt", 10)
    table.camp("Crag", 9)
    table.set("Bolt", frags=2)
    table("move to:D1", FRAG)
    assert (table.shooters, table.state.result.winners, table["Ash"].points) == (["Bolt"], ("2",), 0)


def test_nobody_camps_on_a_team_mate():
    table = Table("1..3+2", variant="teams")
    table.camp("Crag", 20)
    assert table("move to:B1") == ["Walked"]


def test_the_default_order_waits_for_an_even_chance():
    table = Table("1.............2")
    table.camp("Bolt", 20)
    table("move to:H1", HARMLESS)
    assert table.events[1].shot.range == 11


@pytest.mark.parametrize(
    ("order", "why"),
    [
        ("order:hold", "held"),
        ("min_chance:100", "poor_chance"),
        ("target:Crag", "other_target"),
        ("order:ask target:Crag", "other_target"),
        ("weapon:carbine", "unusable_weapon"),
    ],
)
def test_an_order_that_does_not_fire_tells_only_its_owner_why(order, why):
    table = Table("1......2+3")
    table.camp("Bolt", 20, order)
    assert table("move to:B1") == ["Walked"]
    assert [note.code for note in table.view("Bolt").notes] == [why]
    assert table.view("Ash").notes == []


def test_an_order_names_its_weapon():
    table = Table(HALL)
    table.arm("Bolt", "Sniper rifle")
    table.camp("Bolt", 9, "weapon:head shot")
    table("move to:B1")
    assert table.events[1].shot.damage_dice == 8


def test_passing_does_not_use_up_the_interruption():
    table = Table(HALL)
    table.camp("Bolt", 9, "order:ask")
    table("move to:D1")
    assert "Bolt must first say" in table.refused("move to:A1", by="Ash")
    assert table("done") == ["Passed", "Walked", "HeldUp"]
    table("interrupt", HARMLESS)
    assert (table.shooters, table.at("Ash"), table.state.asked) == (["Bolt"], "C1", None)


def test_waiting_fires_as_he_is_about_to_leave_sight():
    table = Table("1+...+. ##...## ###2###")
    table.camp("Bolt", 20, "order:ask")
    table("move to:G1")
    asked_at = table.at("Ash")
    assert table("do what:wait", HARMLESS) == ["Passed", "Walked", "Attacked", "ReserveRolled", "ChoosesAnew"]
    assert (asked_at, table.at("Ash")) == ("B1", "F1")


@pytest.mark.parametrize("order", ["fire", "done"])
def test_waiting_fires_as_he_attacks_or_ends_his_turn(order):
    table = Table(HALL)
    table.camp("Bolt", 9, "order:ask")
    table("move to:C1")
    assert table("do what:wait") == ["Passed", "Walked"]
    table(order, HARMLESS)
    assert table.shooters == ["Bolt"]


def test_a_last_chance_that_cannot_be_taken_does_not_hold_the_mover():
    table = Table(CROSSING)
    table.camp("Bolt", 9, "order:ask weapon:carbine")
    table("move to:E1")
    assert table("do what:wait") == ["Passed", "Walked"]
    assert table.at("Ash") == "E1"


def test_one_campers_answer_is_told_before_the_next_camper_shoots():
    table = Table("2.1..3")
    table.camp("Bolt", 10, "order:ask")
    table.camp("Crag", 9)
    table("move to:D1")
    assert table("do what:let him go", HARMLESS) == ["Passed", "Attacked", "ReserveRolled"]


def test_the_move_goes_on_if_the_camper_concedes_instead_of_answering():
    table = Table("1...2+3")
    table.camp("Bolt", 9, "order:ask")
    table("move to:D1")
    table("concede", by="Bolt")
    assert (table.at("Ash"), table.state.asked) == ("D1", None)
