async def test_every_field_can_be_corrected(siege):
    for who, field, value, shown in [
        ("2", "figures", 3, "Constables: 3 of 6"),
        ("2", "figures", 5, "Constables: 5 of 6"),
        ("2", "markers", 2, "5 of 6, retiring"),
        ("3a", "fate", "captured", "1 captured"),
        ("1a", "moved", "yes", "1a moved"),
        ("1b", "fired", "yes", "1b fired"),
        ("1c", "bomb", "yes", "petrol bomb 1c,1g-h"),
        ("4", "cover", "hard", "in hard cover"),
        ("4a", "building", "Brewery", "4a in Brewery"),
        ("4a", "floor", 3, "4a in Brewery, floor 3"),
        ("brewery", "smoke", 4, "Brewery: smoke 4 of 5"),
        ("game", "move", 7, "Move 7 of 12"),
    ]:
        await siege.set(who, **{field: value})
        assert shown in await siege.status()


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
    assert siege.last.buttons == ["End turn"]


async def test_smoke_on_a_mistyped_building_is_refused_and_starts_no_fire(siege):
    await siege("move", who="1", to="Number 100")
    for name in ("Numbr 100", "Number 10", "1"):
        assert "Try Number 100." in await siege.refused("referee set", who=name, field="smoke", value="2")
    assert "Number 100" in await siege.player.completions("referee set", "who", field="smoke")


async def test_a_figure_set_outside_is_no_longer_upstairs(siege):
    await siege.set("1a", building="Brewery", floor=3)
    await siege.set("1a", building="outside")
    assert "Gang 1a moved to Yard" in await siege("move", who="1a", to="Yard")


async def test_a_fire_goes_on_growing_after_the_move_is_set_back(siege):
    await siege.set("game", move=7)
    await siege.set("1", building="Brewery")
    await siege.set("Brewery", smoke=2)
    await siege.set("game", move=3)
    assert "smoke 3 of 5" in await siege.pass_turns(2)
