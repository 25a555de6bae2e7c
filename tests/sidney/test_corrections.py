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
