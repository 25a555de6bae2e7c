import pytest

from rules.sidney import events
from tests.rules.sidney.happened import modifiers
from tests.rules.sidney.streets import Street

WINDOWS = "D9 F9 H9 I7 H5 F5 C7 H8"


def on_floor(floor, squares=WINDOWS):
    return " ".join(f"{square}/{floor}" for square in squares.split())


def test_those_inside_are_obscured_and_others_go_round():
    street = Street("F11", "F9")
    street.set("Number 100", smoke=1)
    fired = street("fire 1a 2a").shot
    assert (fired.shot.cover, modifiers(fired), fired.roll.needs) == ("hard+obscured", [-1, -1], 6)
    assert "nobody may enter" in street.refused("move 1a Number 100")
    street("move 1a F3")
    assert street.state.figure("1a").building is None
    street("done; done; move 1a F3; done; done; move 1a F3")
    assert street.at("1a") == "F3"


def test_whoever_stays_is_lost_after_his_turn_in_the_fifth_move_after():
    street = Street("F7 A18", "X1")
    street.set("Number 100", smoke=1)
    assert street("done; done; done; done").of(events.SmokeWarning)[-1].turns_left == 4
    warning = street("done; done; " * 3).of(events.SmokeWarning)[-1]
    assert (warning.building, warning.turns_left) == ("Number 100", 1)
    assert (street.state.round, street.fates("1a")) == (6, ["standing"])
    overcome = street("done").one(events.Overcome)
    assert (overcome.building, overcome.losses[0].figures) == ("Number 100", ("1a",))


@pytest.mark.parametrize("order", ["outside", "down"])
@pytest.mark.parametrize(("unit", "floor", "markers"), [(1, 2, 0), (1, 4, 0), (1, 3, 1), (2, 2, 0), (2, 3, 1)])
def test_a_full_house_gets_out_if_each_starts_only_when_the_warning_names_him(unit, floor, markers, order):
    units = [on_floor(floor), "B2"] if unit == 1 else ["B2", on_floor(floor)]
    street = Street(*units, turn="authorities" if unit == 1 else "anarchists")
    street.set("Number 100", smoke=1)
    street.set(str(unit), markers=markers)
    going = set()
    for _ in range(6):
        for warning in street("done").of(events.SmokeWarning):
            if warning.start_down:
                going |= set(street.state.pick(warning.start_down))
        inside = [f for f in street.state.figures(sorted(going)) if f.building and f.standing]
        upstairs, below = ([f.id for f in inside if (f.floor > 1) == up] for up in (True, False))
        for who, to in ((below, "outside"), (upstairs, order)):
            if who:
                street(f"move {','.join(who)} {to}")
        street("done")
    assert street.fates(str(unit)) == ["standing"] * 8
    assert not any(figure.building for figure in street.state.unit(str(unit)).figures)


def test_the_suppressed_may_approach_the_enemy_to_leave_a_fire():
    street = Street("F7", "F12")
    street.set("1", markers=1)
    street.set("Number 100", smoke=2)
    street("move 1a F10")
    assert street.at("1a") == "F10"


@pytest.mark.parametrize(("move", "turns_left", "may_stay"), [(7, [5], []), (8, [], ["Number 100"])])
def test_nobody_is_told_to_leave_a_fire_that_the_game_will_not_outlast(move, turns_left, may_stay):
    street = Street("F7", "X1")
    street.set("game", move=move)
    street.set("Number 100", smoke=1)
    happened = street("done; done")
    assert [warning.turns_left for warning in happened.of(events.SmokeWarning)] == turns_left
    assert [event.building for event in happened.of(events.MayStay)] == may_stay
