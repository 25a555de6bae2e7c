from decimal import Decimal

import pytest

from rules.sidney import events
from tests.rules.sidney.streets import Street


@pytest.mark.parametrize(
    ("gang", "police", "reason"),
    [
        ("Q5:SE", "W8", "1a has no shot at 2a. Out of range: 13.4 in; a pistol reaches 12."),
        ("Q5:E", "R7", "2a is outside his arc: 1a faces east."),
        ("J7:E", "Q7", "1a cannot see 2a: a wall or a floor is in the way."),
        ("E7:E", "G7/2", "1a cannot see 2a"),
        ("D6:E", "D6/3", "1a cannot see 2a"),
    ],
)
def test_a_refused_shot_says_why(gang, police, reason):
    assert reason in Street(gang, police).refused("fire 1a 2a")


@pytest.mark.parametrize(
    ("gang", "police", "inches", "band", "cover", "from_hard_cover", "needs"),
    [
        ("Q5:E", "S5", "4", "short", "none", False, 4),
        ("Q5:E", "R6", "2.829", "short", "none", False, 4),
        ("A10:E", "D10", "6", "short", "none", False, 4),
        ("A10:E", "G10", "12", "long", "none", False, 5),
        ("F9", "F11", "4", "short", "none", True, 3),
        ("F8", "F11", "6", "short", "none", True, 3),
        ("F11", "F9", "4", "short", "hard", False, 5),
        ("F11", "F9/3", "4", "short", "hard", False, 5),
        ("T11", "T8", "6", "short", "hard", False, 5),
        ("R8", "T8", "4", "short", "none", False, 4),
        ("C11", "E11", "4", "short", "light", False, 5),
        ("D6:E", "D6/2", "2", "short", "hard", False, 5),
        ("D6/2:E", "D6", "2", "short", "none", True, 3),
    ],
)
def test_range_and_cover_are_measured(gang, police, inches, band, cover, from_hard_cover, needs):
    fired = Street(gang, police)("fire 1a 2a").shot
    assert (fired.shot.range, fired.range_band) == (Decimal(inches), band)
    assert (fired.shot.cover, fired.shot.from_hard_cover, fired.roll.needs) == (cover, from_hard_cover, needs)


def test_a_shot_that_needs_seven_is_refused():
    street = Street("F13:N", "F9")
    street.set("1a", position="F12")
    street.set("1", markers=1)
    street.set("Number 100", smoke=1)
    assert "it would need 7" in street.refused("fire 1a 2a")


def test_police_fire_at_the_nearest_that_they_can_shoot_and_soldiers_choose():
    street = Street("A10 C10 H10", "G10:W", "G11:W", turn="authorities")
    assert "police must fire at 1b, the nearest" in street.refused("fire 2a 1a")
    street("fire 2a 1")
    assert street.shots == [("2a", "1b")]
    street("fire 3a 1a")
    assert street.shots == [("3a", "1a")]


def test_the_owner_breaks_a_tie():
    street = Street("S4 S6", "V5:W", turn="authorities")
    street("fire 2a 1b")
    assert street.shots == [("2a", "1b")]


def test_with_no_target_each_takes_his_best_shot_and_nobody_is_shot_twice():
    street = Street("C11:E C10:E C12:W", "E11 E10")
    volley = street("fire who:1", "6").one(events.Volley)
    assert street.shots == [("1a", "2b"), ("1b", "2a")]
    assert volley.no_shot == "1c"


def test_a_bomber_is_screened_by_his_unit_unless_he_is_named():
    for target, hit in (("2", "2b"), ("2a", "2a")):
        street = Street("A10", "C10 D10")
        street.set("2a", bomb="yes")
        street(f"fire 1a {target}")
        assert street.shots == [("1a", hit)]


def test_those_retiring_fire_only_at_a_unit_that_shot_at_them():
    street = Street("A10:E", "E10", "D11", turn="authorities")
    street.set("1", markers=2)
    street("fire 2 1; done")
    assert "shot at them last turn: Police" in street.refused("fire 1 3")
    street("fire who:1")
    assert street.shots == [("1a", "2a")]


@pytest.mark.parametrize(("police", "covered"), [("D10 E11 F10", True), ("D10 E11 F10 G10", False)])
def test_a_unit_is_in_cover_if_half_its_survivors_are(police, covered):
    [tested] = Street("A10", police)("fire 1a 2a", "6").tests
    assert tested.test.in_cover is covered


def bomber(gang, police, *guards):
    street = Street(gang, police, *guards)
    street.set("1a", bomb="yes")
    return street


def test_the_two_nearest_with_a_shot_fire_free_at_a_bomber_and_keep_their_turn():
    street = bomber("L11:S", "M11:E J11:E I11:E H11:E", "L10:S")
    street.set("3", markers=3)
    street.set("2", markers=2)
    happened = street("fire 1a Rising Sun weapon:bomb", "2 2 4")
    assert street.shots == [("2b", "1a"), ("2c", "1a")]
    assert happened.one(events.FireStarted).building == "Rising Sun"
    assert not any(figure.fired for figure in street.state.unit("2").figures)
    assert "has moved" in street.refused("move 1a L10")


@pytest.mark.parametrize(("square", "burns"), [("L12", ["Rising Sun"]), ("L11", [])])
def test_a_bomber_who_is_hit_sets_light_to_the_door_that_he_stands_at(square, burns):
    street = bomber(f"{square}:S A18", "P11:W")
    assert street("fire 1a L13 weapon:bomb", "6").one(events.BombDropped).thrower_id == "1a"
    assert [fire.building for fire in street.state.fires] == burns


@pytest.mark.parametrize(("face", "fate", "fires"), [("5", "casualty", 1), ("4", "standing", 0)])
def test_a_bomb_at_a_figure_in_a_doorway(face, fate, fires):
    street = bomber("L11:S", "L13:S X18")
    street("fire 1a 2a weapon:bomb", face)
    assert (street.fates("2a"), len(street.state.fires)) == ([fate], fires)
    assert not street.state.figure("1a").bomb


def test_a_bomb_needs_range_and_something_to_hit():
    street = bomber("L10:S", "X18")
    assert "6 in; a petrol bomb reaches 4" in street.refused("fire 1a L13 weapon:bomb")
    assert "L11 is none" in street.refused("fire 1a L11 weapon:bomb")


def test_each_unit_tests_for_its_own_losses_when_a_volley_hits_two():
    happened = Street("M11:W R11:E", "K11 A18", "T11 X1")("fire 1", "6 6")
    assert [losses.unit for losses in happened.losses] == ["Police", "Guards"]
    assert [(tested.test.left, tested.test.of) for tested in happened.tests] == [(1, 2), (1, 2)]


@pytest.mark.parametrize("typed", ["13L", "l13.", "L-13"])
def test_a_bomb_is_thrown_at_a_loosely_typed_square(typed):
    street = bomber("L12:S A18", "P11:W")
    assert street(f"fire 1a {typed} weapon:bomb", "6").one(events.BombDropped).thrower_id == "1a"
