from tests.support.harness import opening


async def test_only_my_figures_that_can_still_act_are_offered(duel, alice, bob, carol):
    await alice("move", who="1a-f")
    assert list(await alice.completions("move", "who")) == ["1", "1g", "1h"]
    assert await bob.completions("move", "who") == {}
    assert await carol.completions("fire", "who") == {}


async def test_targets_come_with_the_chance_to_hit(solo, alice):
    assert (await alice.completions("fire", "target", "const", who="1a", range="7"))["2"] == (
        "2 Constables, 6 left · 33% to hit"
    )


async def test_a_target_out_of_range_or_gone_is_not_offered(solo, alice):
    assert await alice.completions("fire", "target", who="1", range="13") == {}
    await alice("referee set", who="2", field="figures", value="0")
    assert {target[0] for target in await alice.completions("fire", "target")} == {"3", "4"}


async def test_places_weapons_and_cover_are_offered(solo, alice):
    await alice("move", who="1a", to="Rising Sun")
    assert list(await alice.completions("move", "to")) == ["up", "outside", "Rising Sun"]
    assert set(await alice.completions("fire", "weapon")) == {"pistol", "bomb"}
    assert list(await alice.completions("fire", "cover", "har")) == ["hard", "hard+obscured"]


async def test_the_lobby_offers_free_seats_and_the_roster(alice, bob):
    assert await alice.completions("fire", "who") == {}
    await opening(alice)
    await bob("game join")
    assert list(await alice.completions("game join", "seat")) == ["Authorities"]
    assert list(await alice.completions("roster remove", "who", "det")) == ["Detectives"]
    assert "bomb" in await alice.completions("roster give", "item")
    assert "markers" in await alice.completions("referee set", "field")
    assert await alice.completions("fire", "who") == {}
