from rules.events import Corrected
from rules.sidney import events
from rules.sidney.morale import Markers
from rules.sidney.state import Fate


async def test_every_field_can_be_corrected(siege):
    for who, field, value, read, expected in [
        ("2", "figures", 3, lambda state: len(state.unit("2").standing), 3),
        ("2", "figures", 5, lambda state: len(state.unit("2").standing), 5),
        ("2", "markers", 2, lambda state: state.unit("2").markers, Markers.RETIRING),
        ("3a", "fate", "captured", lambda state: state.figure("3a").fate, Fate.CAPTURED),
        ("1a", "moved", "yes", lambda state: state.figure("1a").moved, True),
        ("1b", "fired", "yes", lambda state: state.figure("1b").fired, True),
        ("1c", "bomb", "yes", lambda state: state.figure("1c").bomb, True),
        ("4", "cover", "hard", lambda state: state.cover["4h"], "hard"),
        ("4a", "building", "Brewery", lambda state: state.figure("4a").building, "Brewery"),
        ("4a", "floor", 3, lambda state: state.figure("4a").floor, 3),
        ("brewery", "smoke", 4, lambda state: state.fire_in("Brewery").smoke, 4),
        ("game", "move", 7, lambda state: state.round, 7),
    ]:
        corrected = (await siege.set(who, **{field: value})).one(Corrected)
        assert read(siege.state) == expected
        assert corrected.ids == (() if field in ("smoke", "move") else siege.state.pick(who))


async def test_a_value_that_makes_no_sense_is_refused(siege):
    for field, value, reason in [
        ("figures", "9", "from 0 to 8"),
        ("markers", "4", "from 0 to 3"),
        ("colour", "red", "no field called"),
        ("building", "x" * 41, "at most 40 characters"),
    ]:
        assert reason in await siege.refused("referee set", who="1", field=field, value=value)


async def test_removing_a_bomber_closes_the_free_shots(siege):
    await siege("fire", target="2", weapon="bomb", range="4")
    await siege.set("1h", fate="casualty")
    assert siege.state.question is None
    assert siege.last.buttons == ["My turn", "End turn"]


async def test_smoke_on_a_mistyped_building_is_refused_and_starts_no_fire(siege):
    await siege("move", who="1", to="Number 100")
    for name in ("Numbr 100", "Number 10", "1"):
        assert "Try Number 100." in await siege.refused("referee set", who=name, field="smoke", value="2")
    assert "Number 100" in await siege.player.completions("referee set", "who", field="smoke")


async def test_a_figure_set_outside_is_no_longer_upstairs(siege):
    await siege.set("1a", building="Brewery", floor=3)
    await siege.set("1a", building="outside")
    moved = (await siege("move", who="1a", to="Yard")).one(events.Moved)
    assert (moved.ids, moved.to) == (("1a",), "Yard")


async def test_a_fire_goes_on_growing_after_the_move_is_set_back(siege):
    await siege.set("game", move=7)
    await siege.set("1", building="Brewery")
    await siege.set("Brewery", smoke=2)
    await siege.set("game", move=3)
    assert (await siege.pass_turns(2)).one(events.SmokeThickened).smoke == 3
