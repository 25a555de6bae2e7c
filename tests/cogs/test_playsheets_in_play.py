"""What a playsheet's players meet around the tests themselves: the panel's corners, the force box and forgetting."""

import pytest

from tests.cogs.test_playsheets import MILL, start
from tests.support.harness import exported, verified
from tests.support.phone import Phone
from tests.support.waiting import game, said, wait


def mill_with(*changes):
    text = MILL[1].decode()
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return "mill.toml", text.encode()


async def force_box(player):
    shown = await player.tries("roster force")
    return shown, shown.result.modal["components"][0]["components"][0]["value"]


async def test_the_force_box_takes_back_what_it_shows(server, alice):
    await alice("game new", game="playsheet", file=MILL)
    shown, text = await force_box(alice)
    await alice.submit(shown, f"{text}\nLaw, Boss, 3 Gunmen, weapon: knife, names: Wyatt, Doc")
    units = game(server).scenario.units
    assert [(unit.figures, unit.weapon) for unit in units] == [
        ("1 Boss, 4 Gunmen", ""),
        ("6 Gunmen", ""),
        ("Boss, 3 Gunmen", "knife"),
    ]
    shown, text = await force_box(alice)
    await alice.submit(shown, text.replace("6 Gunmen", "7 Gunmen"))
    assert game(server).scenario.units == (units[0], units[1].but(figures="7 Gunmen"), units[2])


async def test_the_force_box_takes_a_bare_number_if_there_is_one_troop_type(server, alice):
    await alice("game new", game="playsheet", file=mill_with(("Boss = ", "# "), ("1 Boss, 4 Gunmen", "5")))
    shown, text = await force_box(alice)
    await alice.submit(shown, text.replace("Gang, 5", "Gang, 8"))
    assert game(server).scenario.units[0].figures == "8"


async def test_a_ping_names_the_sheet_and_a_clock_passes_the_turn(server, alice, bob):
    await start(alice, bob, file=MILL, pace="async")
    await alice("done")
    assert said(server, "your move in Trouble at the Mill")
    while game(server).state.round == 1:
        await wait(server, 24)
    assert await verified(alice)


async def test_a_tables_outcomes_are_kept_apart_from_their_chances(alice, bob, no_pictures):
    await start(alice, bob, scenario="airlocks")
    phone = Phone(alice)
    await phone.open()
    await phone.tap("Fire")
    await phone.pick("Range", "up to 10")
    assert "S: 17% · 1: 25% · 1S: 31%" in phone.text


async def test_the_panel_owns_up_to_modifiers_that_it_has_no_room_for(alice, bob, no_pictures):
    many = ", ".join(f'"omen {first}{second}" = 1' for first in "abc" for second in "bcdefghij")
    await start(alice, bob, file=mill_with(('"sun behind" = 1', many)))
    phone = Phone(alice)
    await phone.open()
    await phone.tap("Fire")
    assert "no room for 2 more modifiers" in phone.text


async def test_covers_and_weapons_are_tapped(server, alice, bob, no_pictures):
    await start(alice, bob, file=mill_with(("knife = { edge = 1 }", 'knife = { range = 2, to_hit = "2+", edge = 1 }')))
    phone = Phone(alice)
    await phone.open()
    await phone.tap("Move")
    await phone.pick("Ending in", "soft")
    await phone.tap("Confirm")
    assert "(at most 6 in), ending in soft" in phone.text
    await phone.tap("Fire")
    await phone.pick("Weapon", "knife")
    await phone.pick("Range", "up to 2")
    await phone.pick("Target in", "hard")
    assert "4 rolls, on average: hit 50%" in phone.text
    await phone.tap("Confirm")
    assert game(server).state.figure("2a").cover == "hard"


@pytest.mark.parametrize("named", [("Gang", "Trouble at the Mill"), ("Gang", "Boss"), ("Outlaws",), ("pistol",)])
async def test_a_game_still_verifies_when_its_names_were_a_forgotten_players(server, bob, named, no_pictures):
    zelda = server.player("Zelda")
    await start(zelda, bob, file=mill_with(*((name, "Zelda") for name in named)))
    await zelda("fire", who="1", target="2", range="3")
    await zelda("roster troops", name="Late", side="Posse", figures="1 Zelda" if "Boss" in named else "1 Boss")
    await zelda("privacy forget", confirm="forget me")
    await bob("fire", who="2", target="1", range="3")
    assert await verified(bob)
    if "Trouble at the Mill" in named:
        assert "Zelda" not in str(await exported(bob))


async def test_the_rules_say_where_a_number_needed_comes_from(alice):
    await alice("game new", game="playsheet")
    fire = await alice.asks("rules", topic="fire")
    assert "Needs the “to hit” of its weapon or troop type" in fire and "A natural 6 is hit" in fire


async def test_real_dice_of_any_kind_can_be_typed(alice, bob, carol):
    await carol("game new", game="playsheet", scenario="powder")
    await alice("game join")
    await bob("game join")
    await carol("game start")
    assert "name any other die first" in await carol.refused("referee dice", faces="10")
    assert "not a face of a d10" in await carol.refused("referee dice", faces="d10 11")
    assert "for its d10s and d6s" in (await carol("referee dice", faces="fire D10 0 2d6 3")).public
    assert "fire d10 [10] fire d6 [3]" in await alice.asks("game status")
    assert "[10] typed square hit" in (await alice("fire", who="2a", target="3", range="3")).public
    assert await verified(alice)
