"""Beats, collisions and long moves."""

import pytest

from tests.rules.sniper.towns import RULES, SPLIT, STREET, Script, Table


@pytest.mark.parametrize(
    ("row", "state", "end"),
    [
        ("............", {}, "K1"),
        (".%%.........", {}, "I1"),
        (".+=.........", {}, "H1"),
        ("............", {"prone": True}, "F1"),
        (".=..........", {"prone": True}, "C1"),
    ],
)
def test_ten_points_go_as_far_as_the_ground_allows(row, state, end):
    table = Table(f"{row}.. {'#' * 13}. {'.' * 14}", "A1", "A3")
    table.set("1a", **state)
    table.turn("move 1a L1")
    assert table.at("1a") == end


def test_standing_up_costs_five_and_lying_down_nothing():
    table = Table(SPLIT, "A1", "A3")
    table.turn("move 1a K1; do 1a prone")
    assert (table.at("1a"), table["1a"].prone) == ("K1", True)
    table.turn("move 1a Z1; do 1a stand")
    assert (table.at("1a"), table["1a"].prone) == ("P1", False)


def test_a_man_wounded_on_the_way_has_only_five_points():
    table = Table(STREET, "A1", "Z1")
    table.turn("move 1a K1", "camp", hit="12", effect="6")
    assert table.at("1a") == "F1"


@pytest.mark.parametrize(("blue", "ends"), [("E1", "B1 D1"), ("F1", "C1 D1")])
def test_enemies_who_meet_both_stop_and_lose_the_rest_of_the_order(blue, ends):
    table = Table("." * 12, "A1", blue)
    table.turn("move 1a L1; do 1a prone", "move 2a A1")
    assert table.at("1a", "2a") == ends
    assert [went.stopped for went in table.told("Went")] == [True, True]
    assert not table["1a"].prone


def test_a_path_through_an_unseen_man_is_accepted_and_stops_at_him():
    table = Table("...... #####. ......", "C1", "D3")
    assert table.view("red").in_sight == []
    table.turn("move 1a C3")
    assert table.at("1a") == "E3"


def test_the_fallen_block_nothing():
    table = Table("." * 12, "A1, B1", "E1, L1")
    table.turn("fire 1a 2a; move 1b G1", hit="12", effect="1")
    assert table.at("1b") == "G1"


def test_friends_pass_through_each_other_but_the_later_to_a_hex_falls_back():
    table = Table(SPLIT, "A1, C1, K1", "A3")
    table.turn("move 1a Z1")
    assert table.at("1a", "1b", "1c") == "J1 C1 K1"
    [went] = table.told("Went")
    assert (went.who, went.start, went.crowded_out_of, went.end) == ("1a", "A1", "K1", "J1")
    table.turn()
    assert table.at("1a") == "T1"


def test_friends_can_change_places():
    table = Table(SPLIT, "A1, C1", "A3")
    table.turn("move 1a C1; move 1b A1")
    assert table.at("1a", "1b") == "C1 A1"


def test_a_squad_spreads_out_the_same_way_however_often_it_is_told():
    table = Table(STREET, "A1, A2, A3", "Z1")
    table.order("red", "move 1 F2")
    first = table.state.plots
    table.order("red", "move 1 G2; move 1 F2")
    assert table.state.plots == first
    assert len({plot.route[-1] for plot in first.values()}) == 3


@pytest.mark.parametrize(
    ("scenario", "seat", "line"),
    [
        ("patrol", "red", "move 1 Square"),
        ("patrol", "blue", "move 2 objective"),
        ("block", "red", "move 1 objective"),
        ("ambush", "blue", "move 2 Bridge"),
    ],
)
def test_a_squad_sent_to_the_objective_ends_with_every_man_in_it(scenario, seat, line):
    table = Table(STREET, "A1", "Z1")
    table.state, _ = RULES.setup(RULES.scenarios[scenario].but(partisan_dice=False), Script())
    table.order(seat, line)
    ends = {plot.route[-1] for plot in table.state.plots.values()}
    assert len(ends & table.state.scenario.objective_hexes) == len(table.state.able(seat))


def test_a_long_move_goes_on_until_a_new_order():
    table = Table(SPLIT, "A1", "A3")
    table.turn("move 1a Z1")
    table.turn()
    table.turn("do 1a clear")
    assert table.at("1a") == "U1"


def test_a_long_move_forgets_the_waypoints_it_has_passed():
    table = Table(SPLIT, "A1", "A3")
    table.turn("move 1a C1 P1 A1")
    assert table.box("red") == 'do clear\nmove 1a "P1 A1"'


def test_falling_back_keeps_the_waypoints():
    table = Table(SPLIT, "A1, K1", "A3")
    table.turn("move 1a P1 B1")
    table.turn()
    assert table.at("1a") == "L1"


def test_a_long_move_ends_on_seeing_an_enemy_even_in_passing():
    table = Table(f"{'.' * 24} ####.{'#' * 19} ####.{'#' * 19}", "A1", "E3")
    table.turn("move 1a X1")
    assert [(event.audience, event.men) for event in table.told("Spotted")] == [
        (("red",), (("2a", "E3"),)),
        (("blue",), (("1a", "E1"),)),
    ]
    assert (table.at("1a"), table.state.in_sight, table.state.plots) == ("K1", [], {})
    blue = table.view("blue")
    assert (blue.hexes["1a"], blue.last_seen) == ((5, 0), {"1a": 1})
    assert table.view(None).hexes == {}
