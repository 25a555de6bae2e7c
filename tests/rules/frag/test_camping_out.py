"""The published example and the rulings around it, through slash commands."""

import pytest

from rules.frag.events import (
    Attacked,
    ChoosesAnew,
    Fragged,
    HeldUp,
    ReserveRolled,
    Stopped,
    TurnBegan,
    TurnEnded,
)
from tests.rules.frag.journal import facts, happened, interruptions
from tests.support.harness import components_of

WOUND = "6 6 6 3 3 2 3"  # a hit, and 6 against 5
MISS = "hit 1 1 1"


async def example(referee, red=None, blue=None, accuracy=3):
    """Red holds 12 points. Blue rolled 8, and has stepped once."""
    await referee("game new", game="frag", mode="tabletop")
    await (red or referee)("roster fighter", name="Red", health=1, speed=3, accuracy=accuracy)
    await (blue or referee)("roster fighter", name="Blue", health=2, speed=2, accuracy=3)
    await referee("referee dice", faces="6 4 4")
    await referee("game start")
    assert facts(referee.server, TurnBegan, "name", "roll.total") == ("Red", 14)
    await (red or referee)("move", points=2)
    await referee("referee dice", faces="5 3")
    await (red or referee)("done")
    assert facts(referee.server, TurnEnded, "reserve", "attacks") == (12, 2)
    assert facts(referee.server, TurnBegan, "name", "roll.total") == ("Blue", 8)
    await (blue or referee)("move", points=1)


async def shoot(referee, faces, camper=None, **options):
    await referee("referee dice", faces=faces)
    return await (camper or referee)("interrupt", **{"who": "Red", "weapon": "pistol", "range": "6", **options})


async def test_on_a_three_he_fires_again_and_frags_him(server, alice):
    await example(alice)
    await shoot(alice, f"{WOUND} 3")
    assert interruptions(server) == [("Red", "Blue")]
    assert facts(server, Attacked, "shot.health", "damage.lost") == (2, 1)
    assert facts(server, ReserveRolled, "reserve", "points", "attacks") == (9, 7, 1)
    await shoot(alice, "6 6 6 4 4 3 1")
    assert interruptions(server) == [("Red", "Blue")]
    assert facts(server, Fragged, "name", "by", "frags") == ("Blue", "Red", 1)
    assert facts(server, ReserveRolled, "reserve") == 8
    assert facts(server, TurnBegan, "round", "name") == (2, "Red")


async def test_on_a_four_he_may_fire_again(server, alice):
    await example(alice)
    first = await shoot(alice, f"{WOUND} 4")
    assert facts(server, ReserveRolled, "reserve") == 8
    await alice.press(first, "Fire again")
    assert facts(server, Attacked, "attacker", "target", "interrupts") == ("Red", "Blue", (8, 7))
    assert "out of date" in (await alice.press(first, "Fire again")).private


@pytest.mark.parametrize(("d6", "reserve"), [(5, 7), (6, 6)])
async def test_on_a_five_or_six_the_mover_goes_on(server, alice, d6, reserve):
    await example(alice)
    await shoot(alice, f"{WOUND} {d6}")
    assert facts(server, ReserveRolled, "reserve", "points") == (reserve, 7)
    await alice("move", points=6)
    assert "each turn only once" in await alice.refused("interrupt", who="Red", range="3")


async def test_a_third_shot_takes_a_third_attack(server, alice):
    await example(alice)
    await shoot(alice, f"{WOUND} 3")
    await shoot(alice, f"{MISS} reserve 1")
    assert facts(server, ReserveRolled, "reserve", "points", "attacks") == (8, 7, 0)
    assert "an attack left" in await alice.refused("interrupt", who="Red", range="6")


async def test_with_a_third_attack_he_could_fire_a_third_time(server, alice):
    await example(alice)
    await alice("referee set", who="Red", field="attacks", value="3")
    await shoot(alice, f"{WOUND} 3")
    await shoot(alice, f"{MISS} reserve 1")
    assert facts(server, ReserveRolled, "reserve", "points", "attacks") == (8, 7, 1)
    await shoot(alice, f"{MISS} reserve 1")
    assert facts(server, Attacked, "attacker", "interrupts") == ("Red", (8, 7))


async def test_an_equal_reserve_is_not_greater(alice):
    await example(alice)
    await alice("referee set", who="Red", field="reserve", value="7")
    assert "reserve of 7 is not greater than Blue's 7" in await alice.refused("interrupt", range="6")


async def test_nothing_carries_over_into_the_campers_own_turn(server, alice):
    await example(alice)
    await alice("referee dice", faces="1 1 1")
    await alice("done")
    assert facts(server, TurnBegan, "name", "roll.total", "attacks") == ("Red", 3, 2)
    await alice("done")
    assert facts(server, TurnEnded, "name", "reserve", "attacks") == ("Red", 3, 2)


async def test_nobody_camps_before_his_first_turn(alice):
    await alice("game new", game="frag", mode="tabletop")
    for name in ("Red", "Blue"):
        await alice("roster fighter", name=name, health=2, speed=2, accuracy=3)
    await alice("game start")
    assert "left over from the camper's own turn" in await alice.refused("interrupt", who="Blue", range="2")


async def test_after_says_where_he_was_seen_and_the_rest_goes_back(server, alice):
    await example(alice)
    await alice("move", points=6)
    assert "at most that" in await alice.refused("interrupt", who="Red", range="6", after=7)
    await shoot(alice, f"{MISS} reserve 6", after=2)
    assert facts(server, Stopped, "after", "left") == (2, 5)
    assert facts(server, Attacked, "interrupts") == (12, 5)


async def test_an_attack_waits_for_another_persons_camper(server, alice, bob, carol):
    await example(carol, red=alice, blue=bob)
    held = await bob("fire", range="5")
    assert happened(server) == [HeldUp(name="Blue", about_to="attack")]
    assert held.buttons == ["My turn", "Shoot", "Can't see them"]
    assert server.pinged(held.message) == {alice.id}
    assert "Red must first say" in await bob.refused("move", points=1)
    assert "That button is for Red" in (await bob.press(held, "Can't see them")).private
    await alice.press(held, "Can't see them")
    assert facts(server, Attacked, "attacker", "target", "interrupts") == ("Blue", "Red", None)


async def test_a_released_shoot_button_asks_for_the_range_and_a_survivor_chooses_anew(server, alice, bob, carol):
    await example(carol, red=alice, blue=bob)
    held = await bob("done")
    await carol("referee dice", faces=f"{MISS} reserve 1")
    shoot = next(item for item in components_of(held.message) if item.label == "Shoot")
    box = await alice.press_id(shoot.custom_id.replace("u1:say:", "u1:ask:range:"))  # as release 0.1 posted it
    await server.restart()
    shot = await alice.submit(box, "6")
    assert interruptions(server) == [("Red", "Blue")]
    assert facts(server, Attacked, "shot.range", "damage") == (6, None)
    assert "Red must first say" in await bob.refused("move", points=1)
    await alice.press(shot, "Stop shooting")
    assert facts(server, ChoosesAnew, "name", "about_to") == ("Blue", "end_turn")
    await bob("done")
    assert facts(server, TurnBegan, "round") == 2


async def test_hold_is_secret_and_skips_the_question(server, alice, bob, carol):
    await example(carol, red=alice, blue=bob)
    entries = server.entries()
    held = await alice("camp", order="hold")
    assert (held.public, server.entries()) == ("", entries)
    await bob("fire", range="5")
    assert facts(server, Attacked, "attacker", "target", "interrupts") == ("Blue", "Red", None)
    assert "hold" not in str([entry["action"] for entry in server.entries()])
    assert "cannot fire for you" in await alice.refused("camp", order="fire")


async def test_the_greatest_reserve_goes_first_and_what_is_left_serves_later(server, alice, bob, carol):
    dave = server.player("dave")
    await dave("game new", game="frag", mode="tabletop")
    for player, name in ((alice, "Low"), (bob, "High"), (carol, "Mover")):
        await player("roster fighter", name=name, health=2, speed=2, accuracy=3)
    for faces, player, command in (("4 4", dave, "game start"), ("6 6", alice, "done")):
        await dave("referee dice", faces=faces)
        await player(command)
    await dave("referee dice", faces="1 1")
    await bob("done")
    await shoot(dave, "hit 1 1 1 1 1 1 reserve 6 6", camper=alice, who="Low")
    assert facts(server, HeldUp, "name", "about_to", "target") == ("Low", "shoot", "Mover")
    await bob("orders", lines="interrupt range:6; done")
    assert interruptions(server) == [("High", "Mover"), ("Low", "Mover")]
    high = happened(server, ReserveRolled)[0]
    assert (high.camper, high.reserve, high.attacks) == ("High", 6, 1)
