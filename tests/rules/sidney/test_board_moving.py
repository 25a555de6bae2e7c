import pytest

from rules.scenario import revised
from rules.sidney import events
from rules.sidney.events import March
from tests.rules.sidney.streets import RULES, SIEGE, Street, TypedDice


@pytest.mark.parametrize(("to", "ends"), [("G10", "G10"), ("H10", "G10"), ("X10", "G10")])
def test_twelve_inches_is_six_squares_and_a_longer_move_goes_part_of_the_way(to, ends):
    street = Street("A10", "X18")
    assert street(f"move 1a {to}").one(events.Marched).short == ("" if to == ends else "1a")
    assert street.at("1a") == ends


def test_police_go_eight_inches_and_a_diagonal_counts_its_true_length():
    street = Street("A18", "Q10 X8", turn="authorities")
    street("move 2a X10; move 2b U5")
    assert street.at("2a") == "U10"
    assert street.at("2b") in ("V5", "U6")


def test_a_unit_takes_the_windows_and_faces_the_enemy():
    street = Street("L10", "L17 K17 M17", "H14 H15 H16", turn="authorities")
    street("move 3 Rising Sun")
    assert {street.state.street.mark(street.state.spots[f"3{c}"]) for c in "abc"} <= set("=+")
    assert {figure.building for figure in street.state.unit("3").figures} == {"Rising Sun"}
    street("fire 3")
    assert street.shots


def test_a_unit_goes_into_the_nearest_cover():
    street = Street("M10 M12", "X18")
    street("move 1 cover")
    assert street.state.spots_of(street.state.unit("1").figures) <= street.state.street.sheltered


def test_those_who_fall_short_are_recorded():
    marched = Street("F11 R10", "X18")("move 1 Number 100").one(events.Marched)
    assert (marched.how, marched.to, marched.short) == (March.MOVED, "Number 100", "1b")


def test_a_facing_may_be_ordered_and_turning_is_a_move():
    street = Street("A10 A11:N", "F11")
    assert street("move 1a C10 face:northwest").one(events.Marched).ends == (("1a", "C10 NW"),)
    marched = street("move 1b face:enemy").one(events.Marched)
    assert (marched.how, marched.ends) == (March.TURNED, (("1b", "A11 E"),))
    assert "1b has moved" in street.refused("move 1b B11")


def test_a_pointless_order_costs_no_move():
    street = Street("A10:E", "F10")
    assert "facing that way already" in street.refused("move 1a face:E")
    assert "there already" in street.refused("move 1a A10")
    assert "it is a wall" in street.refused("move 1a C5")
    assert "top floor is 4" in street.refused("move 1a Number 100/5")


def test_a_building_is_entered_by_an_opening_and_one_held_by_an_enemy_is_gone_round():
    street = Street("L17", "L16")
    street("move 1a L15")
    assert street.state.figure("1a").building is None
    street("done; done; move 1a L15")
    assert street.at("1a") == "L15"
    street = Street("L17 L16", "X18")
    street("move 1a L15")
    assert street.at("1a") == "L15"


def test_a_change_of_floor_is_the_whole_move():
    street = Street("E7 F10", "X18")
    street("move 1 Number 100/4")
    assert [figure.floor for figure in street.state.unit("1").figures] == [2, 1]


def test_an_enemy_on_the_landing_holds_the_stairs():
    street = Street("F7", "D6/2")
    marched = street("move 1a up").one(events.Marched)
    assert (marched.how, marched.to, marched.short) == (March.MOVED, "up", "1a")
    assert street.state.figure("1a").floor == 1


def test_nobody_steps_out_of_an_upper_window():
    street = Street("F9/2", "X18")
    street("move 1a F10")
    assert street.state.figure("1a").building == "Number 100"


def test_police_move_or_fire_and_others_do_both():
    street = Street("A10", "E10 F10", "G10", turn="authorities")
    street("move 2a D10; fire 2b 1; move 3a G11; fire 3a 1")
    assert "move or fire" in street.refused("fire 2a 1")
    assert "move or fire" in street.refused("move 2b F11")


def test_the_suppressed_do_not_advance_but_may_go_back():
    street = Street("F10", "M10")
    street.set("1", markers=1)
    assert "may not end nearer" in street.refused("move 1 L10")
    street("move 1a B10")
    assert street.at("1a") == "B10"


def test_those_retiring_who_were_not_moved_are_moved_away_as_the_turn_ends():
    street = Street("M10 M11", "H10")
    street.set("1", markers=2)
    street("move 1a O10")
    marched = street("done").one(events.Marched)
    assert (list(dict(marched.ends)), marched.how) == (["1b"], March.RETIRED)
    assert street.at("1a") == "O10"
    assert street.state.spots["1b"][0] > 16


def test_routers_are_moved_as_their_turn_begins_and_take_no_orders():
    street = Street("H10", "L10", "A18")
    street.set("2", markers=3)
    marched = street("done").one(events.Marched)
    assert (list(dict(marched.ends)), marched.how) == (["2a"], March.ROUTED)
    assert street.at("2a") == "P10"
    assert "routing" in street.refused("move 2 A10")
    assert "routing" in street.refused("fire 2 1")


def test_a_cornered_router_surrenders():
    street = Street("L16/2", "L15/2", turn="authorities")
    street.set("1", markers=3)
    happened = street("done")
    assert happened.one(events.Surrendered).ids == ("1a",)
    assert happened.ending == ("authorities", "no_anarchist_left")


def test_routing_off_the_table_is_no_escape():
    street = Street("X18 W18 X17", "T18", turn="authorities")
    street.set("1", markers=3)
    street("done")
    assert "fled" in street.fates("1")
    assert "escaped" not in street.fates("1")


def test_escape_waits_for_both_sides_to_fire_and_needs_an_exit():
    street = Street("V11 M10", "Q10")
    assert "both sides have fired" in street.refused("move 1 off")
    street("fire 1; done; fire 2; done; move 1 off")
    assert street.fates("1") == ["escaped", "standing"]


def test_a_figure_brought_back_does_not_push_out_whoever_stands_where_he_fell():
    street = Street("A10 A11", "F10")
    street.set("1a", fate="casualty")
    street.set("2a", position="a10")
    assert (street.at("2a"), street.state.facings["2a"]) == ("A10", "W")
    assert street.set("1a", fate="standing").one(events.Marched).how is March.CAME_ON
    assert street.at("2a") == "A10" != street.at("1a")


@pytest.mark.parametrize(
    ("to", "ends"), [("R10", "Q6"), ("J5 J10 R10", "J9"), ("K5, N5", "N5"), ("J5>R5", "N5"), ("J10 J5", "J9")]
)
def test_waypoints_choose_the_way_round_and_their_distance_counts(to, ends):
    street = Street("L5", "X18")
    street(f'move 1a "{to}"')
    assert street.at("1a") == ends


def test_every_waypoint_must_be_a_square_to_stand_on():
    assert "Nobody can stand at K7" in Street("L5", "X18").refused('move 1a "K7 K10"')


@pytest.mark.parametrize(("way", "squares"), [("outside", "G3 F6"), ("cover", "E4 F3")])
def test_whoever_is_outside_or_in_cover_already_stays_and_keeps_his_move(way, squares):
    street = Street(squares, "L2")
    street(f"move 1 {way}")
    assert street.at("1a") == squares.split()[0]
    assert [figure.moved for figure in street.state.unit("1").figures] == [False, True]


@pytest.mark.parametrize("markers", [1, 2])
def test_a_unit_with_a_marker_cannot_be_sent_towards_the_enemy(markers):
    street = Street("M11", "X11")
    street.set("1", markers=markers)
    assert "may not advance" in street.refused("move 1 enemy")


def test_arrivals_find_room_when_all_the_ground_that_they_can_reach_is_burning():
    hall = {"name": "Hall", "area": "A1-E3"}
    zones = {"anarchists": ["A1-E3"], "authorities": ["A1-E3"]}
    units = [{"name": kind, "class": kind, "figures": 1, "weapon": "pistol"} for kind in ("anarchists", "police")]
    units[1]["arrives"] = 2
    street = Street("F7", "X1")
    scenario = revised(
        SIEGE, map="#####\n#...#\n#####", buildings=[hall], places={}, zones=zones, deployment={}, units=units
    )
    street.state, _ = RULES.setup(scenario, TypedDice(""))
    street.state.deploying = []
    street.set("Hall", smoke=1)
    street("done; done; done")
    assert (street.at("1a"), street.at("2a")) == ("B2", "C2")


def test_turning_a_unit_on_the_spot_searches_no_map(monkeypatch):
    street = Street("B17:S C17:S D17:S", "K17")
    monkeypatch.delattr(type(street.state.street), "distances_to")
    assert street("move 1 face:enemy").one(events.Marched).how is March.TURNED
