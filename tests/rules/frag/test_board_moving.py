"""Maps, paths, sight and what lies on the floor."""

from itertools import product

import pytest

from rules.frag.board.level import Level, level_of
from rules.grids.paths import Routes
from rules.orders import Order
from tests.rules.frag.boards import FRAG, HARMLESS, RULES, WOUND, Table


@pytest.mark.parametrize("key", RULES.scenarios)
def test_every_map_takes_six_and_has_no_square_cut_off_or_trapped(key):
    level = level_of(RULES.scenarios[key].map)
    start = level.respawns[0]
    onward = Routes([start], lambda square: ((to, 1) for to in level.exits[square]))
    back = Routes([start], lambda square: ((to, 1) for to in level.open if square in level.exits[to]))
    assert set(onward.cost) == set(back.cost) == level.open
    assert len(level.respawns) == 6


@pytest.mark.parametrize(
    ("drawing", "reason"),
    [
        ("1.2\n..", "row 2"),
        ("1?2", "not a map character"),
        ("1a2", "two ends"),
        ("1..", "two respawn"),
        ("1>2", "no way"),
    ],
)
def test_a_faulty_map_says_what_is_wrong(drawing, reason):
    with pytest.raises(ValueError, match=reason):
        Level(drawing).check_respawns()


def test_a_move_takes_the_shortest_way_round_walls_with_no_diagonals():
    table = Table("1#.2 ....")
    assert table("move to:C1") == ["Walked"]
    assert (table.at("Ash"), table["Ash"].points) == ("C1", 4)
    assert "wall" in table.refused("move to:B1")


def test_waypoints_directions_and_landmarks():
    table = Table("1...W. .....2")
    table("move to:A2 B2 B1")
    assert table["Ash"].points == 5
    table("move to:east 1")
    assert table.at("Ash") == "C1"
    table("move to:nearest weapon", "power-up 1")
    assert table.at("Ash") == "E1"


def test_the_nearest_enemy_is_reached_by_stopping_beside_him_and_no_further_step_is_offered():
    table = Table("1.a.2 ..... ....a")
    table.state.squares["2"] = (4, 2)
    table("move to:nearest enemy")
    assert table.at("Ash") in ("D3", "E2")
    assert "beside an enemy already" in table.refused("move to:nearest enemy")
    assert "nearest enemy" not in RULES.words(table.view("Ash"), "1", Order.of("move"), "to")
    assert not [label for label in table.offered("Ash") if label.startswith(("Close on", "First sight"))]


@pytest.mark.parametrize("line", ["move Crag", "move 3", "move to:3", "move 1 3", "move towards crag"])
def test_he_goes_towards_any_fighter_by_name_or_number(line):
    table = Table("2.1...3", variant="teams")
    table(line)
    assert table.at("Ash") == "F1"


def test_a_fragged_fighter_is_no_place_to_go():
    table = Table("1.2+3")
    table("fire", FRAG)
    assert "Bolt is not on the board" in table.refused("move Bolt")


def test_too_long_a_move_is_refused_but_towards_goes_part_of_the_way():
    table = Table("1..........2")
    assert "can reach I1" in table.refused("move to:K1")
    table("move to:towards K1")
    assert (table.at("Ash"), table["Ash"].points) == ("I1", 0)


def test_of_equally_short_ways_he_takes_the_one_that_campers_cannot_see():
    for drawing, corner in (("1...2 .#.## ...##", (0, 2)), ("1.. .#. ... .## 2##", (2, 0))):
        table = Table(drawing)
        table.camp("Bolt", 1)
        table("move to:C3")
        assert corner in table.state.traces.legs[0].cells


def test_a_fighter_blocks_the_way_and_the_view():
    table = Table("1.2.3")
    assert "standing in C1" in table.refused("move to:C1")
    assert "no safe way" in table.refused("move to:D1")
    assert "cannot see Crag" in table.refused("fire target:Crag")


def test_the_shaded_squares_are_those_seen_even_past_a_fighter_who_is_himself_unseen():
    table = Table("2.... .#3.. ..... ....1")
    state = table.state
    for crag in product(range(5), range(4)):
        if crag in state.level.open - {(0, 0), (4, 3)}:
            state.squares["3"] = crag
            seen = {s for s in state.level.open if state.level.sees((0, 0), s, [crag])}
            assert state.seen_by(table["Bolt"], table["Ash"]) == seen


def test_a_door_passes_fighters_and_not_sight():
    table = Table("1+.2")
    assert "cannot see Bolt" in table.refused("fire target:Bolt")
    table("move to:B1")
    assert table("fire", HARMLESS) == ["Attacked"]


def test_a_window_passes_sight_and_not_fighters():
    table = Table("1=.2 ....")
    assert "window" in table.refused("move to:B1")
    table("fire", HARMLESS)
    assert table.events[0].shot.range == 3
    table("move to:C1")
    assert table["Ash"].points == 4


def test_a_one_way_door_is_passed_one_way():
    table = Table("1>.2 .#.. ....")
    table("move to:C1")
    assert table["Ash"].points == 6
    assert "no way west" in table.refused("move to:west")
    table("move to:A1")
    assert table["Ash"].points == 0


def test_acid_is_entered_only_on_purpose_and_is_a_2d_hit():
    table = Table("1~..2")
    assert "no safe way" in table.refused("move to:C1")
    assert table("move to:B1 C1", WOUND) == ["Walked", "Burnt", "Walked"]
    assert (table["Ash"].health, len(table.events[1].damage.damage.faces)) == (1, 2)


def test_death_in_acid_comes_before_any_camper_and_scores_nothing():
    table = Table("1~..2")
    table.camp("Bolt", 8)
    assert table("move to:B1 C1", FRAG) == ["Walked", "Burnt", "Fragged", "TurnBegan"]
    assert [fighter.frags for fighter in table.state.fighters] == [0, 0]


def test_a_jump_clears_acid_and_fighters_at_two_points_a_square():
    table = Table("1~.2.+. .......")
    assert "up to 2 squares" in table.refused("do what:jump E1")
    assert "straight" in table.refused("do what:jump B2")
    assert table("do what:jump C1") == ["Walked"]
    table("do what:jump E1")
    assert (table.at("Ash"), table["Ash"].points) == ("E1", 0)
    assert "costs 4 points" in table.refused("do what:jump C1")
    assert "no wall or door" in table.refused("do what:jump G1")


def test_a_teleport_costs_one_and_needs_its_far_end_free():
    table = Table("1a#a.2")
    table("move to:E1")
    assert ([event.how for event in table.events], table["Ash"].points) == (["moves", "teleports", "moves"], 5)
    table("move to:D1")
    table.state.squares["2"] = (1, 0)
    assert "Bolt is standing in B1" in table.refused("do what:teleport")
