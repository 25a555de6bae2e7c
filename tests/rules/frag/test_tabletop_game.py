import pytest

KILL = "hit 6 6 6 damage 6 6 6 6 6 6 6 6 defence 1 1 1 1"


@pytest.fixture
async def duel(alice):
    await alice("game new", game="frag", mode="tabletop")
    await alice("roster fighter", name="Red", health=2, speed=2, accuracy=3)
    await alice("roster fighter", name="Blue", health=2, speed=3, accuracy=2)
    await alice("roster give", who="Red", item="sniper")
    await alice("game start")
    return alice


async def test_ready_made_fighters_play_to_three_frags_across_a_restart(server, alice, bob, carol):
    lobby = await carol("game new", game="frag", mode="tabletop")
    assert "at least two fighters" in (await carol.press(lobby, "Start")).private
    await alice.press(lobby, "Ash 2/2/3")
    assert "no longer" in (await bob.press(lobby, "Ash 2/2/3")).private
    await bob.press(lobby, "Join")
    await bob.press(lobby, "Start")
    for player in (alice, bob):
        await player("camp", order="hold")
    for frags in ("1 frag", "2 frags"):
        await carol("referee dice", faces=KILL)
        fragged = await alice("fire", range="3")
        assert f"Ash has {frags}" in fragged.public
        await server.restart()
        respawned = await alice.press(fragged, "End turn")
        assert "Bolt respawns" in respawned.public
        await bob.press(respawned, "End turn")
    await carol("referee dice", faces=KILL)
    assert "Victory for Ash: first to 3 frags" in (await alice("fire", range="3")).public


@pytest.mark.parametrize(("scores", "reason"), [((3, 3, 3), "add up to 9"), ((5, 1, 1), "less than or equal to 4")])
async def test_the_scores_share_seven_points(alice, scores, reason):
    await alice("game new", game="frag", mode="tabletop")
    options = dict(zip(("health", "speed", "accuracy"), scores, strict=True))
    assert reason in await alice.refused("roster fighter", name="Red", **options)


async def test_both_sniper_shots_share_four_rounds_hit_or_miss(duel):
    await duel("referee set", who="Red", field="attacks", value="5")
    for left, weapon, needs in ((3, "sniper", 6), (2, "head shot", 16), (1, "sniper rifle", 6), (0, "HEADSHOT", 16)):
        await duel("referee dice", faces="1 1 1")
        card = (await duel("fire", weapon=weapon, range="16")).public
        assert f"needs {needs} on 3d6" in card
        assert f"Sniper rifle: {left} round" in card
    assert "out of ammunition" in await duel.refused("fire", weapon="sniper", range="16")


async def test_attacks_are_half_of_accuracy_rounded_up(duel):
    for _ in range(2):
        await duel("referee dice", faces="1 1 1")
        await duel("fire", weapon="pistol", range="9")
    assert "no attack left" in await duel.refused("fire", range="9")
    assert "1 attack left" in (await duel("done")).public


async def test_defence_is_current_health_and_armour(duel):
    await duel("roster give", who="Blue", item="armor")
    await duel("referee set", who="Blue", field="health", value="1")
    await duel("referee dice", faces="6 6 6 3 4 4 4")
    card = (await duel("fire", weapon="pistol", range="2")).public
    assert "Defence, Health 1 + armour 1" in card
    assert "7 ÷ 8, rounded down: 0 Health lost" in card


async def test_the_fragged_drop_weapons_and_blood_and_lose_gadgets(duel):
    await duel("roster give", who="Blue", item="Rail gun", damage=6, ammo=2)
    await duel("roster give", who="Blue", item="armour")
    await duel("referee dice", faces=KILL)
    assert "Dropped: Rail gun" in (await duel("fire", weapon="pistol", range="2")).public
    assert "Red picks up the Rail gun" in (await duel("do", what="pick up")).public
    assert "only 2 weapons" in await duel.refused("roster give", who="Red", item="carbine")
    assert "full Health" in await duel.refused("do", what="blood")
    await duel("referee set", who="Red", field="health", value="1")
    assert "Health 2" in (await duel("do", what="take blood")).public
    await duel("referee set", who="Red", field="health", value="1")
    assert "no blood" in await duel.refused("do", what="blood")
    await duel("done")
    assert "armour" not in await duel.asks("game status")


async def test_dying_in_acid_scores_nothing_and_ends_the_turn(duel):
    await duel("referee dice", faces="6 6 1 1")
    card = (await duel("do", what="acid")).public
    assert "Nobody scores" in card
    assert "Blue rolls" in card


async def test_gadgets(duel):
    await duel("referee set", who="Red", field="points", value="2")
    await duel("referee dice", faces="5")
    assert "7 points" in (await duel("do", what="stim")).public
    assert "to hit with the Sniper rifle" in (await duel("do", what="play scope on sniper")).public
    await duel("referee dice", faces="1 1 1 1")
    assert "on 4d6" in (await duel("fire", weapon="sniper", range="30")).public
    assert "has 4 rounds" in (await duel("do", what="ammo box")).public
    await duel("referee dice", faces="4")
    assert "draws a card" in (await duel("do", what="power-up")).public


async def test_melee_takes_the_power_saw(duel):
    assert "takes a power saw" in await duel.refused("melee", target="Blue")
    await duel("roster give", who="Red", item="power saw")
    assert "Damage, 8d" in (await duel("melee", target="Blue")).public


async def test_after_forty_rounds_the_most_frags_wins(duel):
    await duel("referee set", who="Blue", field="frags", value="1")
    ended = await duel("orders", lines="done;" * 80)
    assert "Victory for Blue: the most frags" in ended.public


@pytest.mark.parametrize(
    ("variant", "field", "winners"), [("last man standing", "deaths", "Ash"), ("teams", "frags", "Ash and Crag")]
)
async def test_variants(alice, variant, field, winners):
    lobby = await alice("game new", game="frag", mode="tabletop", variant=variant)
    scores = {label.split()[1] for label in lobby.buttons if "/" in label}
    assert (len(scores) == 1) == (variant == "last man standing")
    for label in (*[label for label in lobby.buttons if "/" in label][:3], "Start"):
        await alice.press(lobby, label)
    if variant == "teams":
        assert "team-mate" in await alice.refused("fire", target="Crag", range="2")
        await alice("referee set", who="Crag", field=field, value="2")
    else:
        await alice("game concede", seat="Crag")
        await alice("referee set", who="Bolt", field=field, value="1")
    await alice("referee dice", faces=KILL)
    assert f"Victory for {winners}:" in (await alice("fire", target="Bolt", range="2")).public


@pytest.mark.parametrize("line", ["move 2", "move 1 2", "move Red 2", "move 1 points:2", "move Red points:2"])
async def test_a_move_line_may_name_the_fighter(duel, line):
    assert "Red moves: 2 points spent" in (await duel("orders", lines=line)).public


async def test_a_jump_is_a_move(duel):
    assert "2 for each square jumped" in await duel.refused("do", what="jump 2")
