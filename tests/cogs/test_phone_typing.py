"""Names, order lines and squares as they come from a phone."""

import pytest

from rules.grids.cells import name
from rules.registry import RULESETS
from tests.support.harness import board_game, opening, verified
from tests.support.phone import Phone
from tests.support.traces import forget, traces
from tests.support.waiting import game

ANARCHISTS = {"side": "anarchists", "class": "anarchists", "figures": 2, "weapon": "rifle"}
STATS = {"health": 2, "speed": 2, "accuracy": 3}


async def with_units(player, *names):
    await opening(player)
    for each in names:
        await player("roster unit", name=each, **ANARCHISTS)
    await player("game start")


def last_order(server):
    return server.entries()[-1]["action"]["steps"][-1]["order"]["options"]


async def frag_table(player, *names):
    """Gives the fighter who moves first, and then the others."""
    await opening(player, "frag")
    for each in names:
        await player("roster fighter", name=each, **STATS)
        await player("roster give", who=each, item="sniper rifle")
    await player("game start")
    mover = game(player.server).state.mover.name
    return [mover, *(each for each in names if each != mover)]


@pytest.mark.parametrize(
    ("unit", "typed"),
    [("O'Brien's men", "O’Brien’s men"), ("St. John", "St John"), ("The Old Crew", "Crew."), ("D’Arcy", "darcy")],
)
async def test_a_unit_is_found_whatever_its_punctuation(alice, unit, typed):
    await with_units(alice, unit)
    assert f"{unit} moved" in (await alice("move", who=typed)).public
    assert await verified(alice)


@pytest.mark.parametrize("line", ["move St John the pub", "Move St John to:the pub."])
async def test_a_line_may_begin_with_a_name_that_lacks_its_punctuation(alice, line):
    await with_units(alice, "St. John")
    assert "St. John moved to the pub" in (await alice("orders", lines=line)).public
    assert await verified(alice)


@pytest.mark.parametrize("mode", ["tabletop", "board"])
async def test_an_id_with_a_full_stop_is_no_place(server, alice, mode):
    await alice("game new", game="sidney", mode=mode)
    for seat in ("Anarchists", "Authorities"):
        await alice("game join", seat=seat)
    await alice("game start")
    bare, stopped = [(await alice.tries("orders", lines=line)).text for line in ("move 9", "Move 9.")]
    assert "There is no" in bare and "There is no" in stopped


async def test_any_word_names_a_fighter_if_no_other_fits(alice):
    await opening(alice, "frag")
    await alice("roster fighter", name="Fierce Frank", **STATS)
    assert "Fierce Frank" in (await alice("roster give", who="Frank", item="carbine")).text
    await alice("roster fighter", name="Mild Frank", **STATS)
    assert "could be Fierce Frank or Mild Frank" in await alice.refused("roster remove", who="Frank")
    assert "Did you mean Fierce Frank?" in await alice.refused("roster remove", who="Feirce Frank")


@pytest.mark.parametrize("names", [("ガス", "カス"), ("कुल", "कल"), ("ป่า", "ปา"), ("Бой", "Бои")])
async def test_names_that_differ_by_a_mark_are_two_names(alice, names):
    await with_units(alice, *names)
    for each in names:
        assert f"{each} moved" in (await alice("move", who=each)).public
    assert await verified(alice)


async def test_such_names_are_two_fighters_and_two_squads(server, alice):
    await frag_table(alice, "ガス", "カス")
    assert [fighter.name for fighter in game(server).state.fighters] == ["ガス", "カス"]
    await alice("game end")
    await opening(alice, "sniper")
    for each in ("ガス", "カス"):
        await alice("roster squad", name=each, side="red", kind="regular", men=2)
    await alice("roster remove", who="カス")
    assert game(server).scenario.squads[-1].name == "ガス"


async def test_an_apostrophe_does_not_end_a_quotation(server, alice, solo):
    await alice("orders", lines="move 1 ‘Léon’s café’")
    assert game(server).state.buildings == ["Léon’s café"]


async def test_full_stops_and_capitals_do_no_harm(server, alice, solo):
    shot = await alice("orders", lines="fire 1 2 range:10. cover:hard.")
    assert "10 in" in shot.public and "hard cover" in shot.public.lower()
    await alice("orders", lines="Done.")
    assert game(server).state.side == "authorities"
    assert await verified(alice)


@pytest.mark.parametrize("line", ["fire {target} head shot", "Fire {firer} {target} head shot"])
@pytest.mark.parametrize("names", [("Bolt", "Ash"), ("Fierce Frank", "Mild Bill")])
async def test_a_lines_words_are_parted_so_that_they_make_sense(server, alice, names, line):
    firer, target = await frag_table(alice, *names)
    await alice("orders", lines=line.format(firer=firer, target=target) + " range:4")
    assert (last_order(server)["target"], last_order(server)["weapon"]) == (target, "head shot")
    assert await verified(alice)


async def test_named_options_are_never_parted_anew(alice):
    _, target = await frag_table(alice, "Bolt", "Ash")
    await alice.refused("fire", who=target, target="head shot", range="4")


@pytest.mark.parametrize("typed", ["E3-E4", "E3 -> E4", "E3 to E4.", "3E 4E", "E-3, E-4", "3E", "E-3"])
async def test_squares_are_read_as_people_write_them(server, alice, typed):
    rows = ["1.....", "......", "......", "......", ".....2"]
    scenario = f"game = 'frag'\nname = 'Hall'\nmap = '''\n{chr(10).join(rows)}\n'''"
    await alice("game new", game="frag", file=("hall.toml", scenario.encode()))
    for seat in ("Ash", "Bolt"):
        await alice("game join", seat=seat)
    await alice("game start")
    mover = game(server).state.mover
    await alice("referee set", who=mover.id, field="position", value="E2")
    await alice("move", to=typed)
    assert name(game(server).state.squares[mover.id]) == ("E4" if "4" in typed else "E3")
    assert "Or name a square" in await alice.refused("move", to="the moon")
    assert await verified(alice)


async def test_a_slip_in_a_buildings_name_is_asked_about(server, alice, solo):
    await alice("move", who="1a", to="Rising Sun")
    for typed in ("Risng Sun", "the Sun"):
        assert "Did you mean Rising Sun?" in await alice.refused("move", who="1b", to=typed)
    await alice("move", who="1b", to="Rising sun.")
    await alice("move", who="1c", to="Rising Son (new)")
    await alice("move", who="1d", to="Number 10")
    await alice("move", who="1e", to="Number 100")
    assert game(server).state.buildings == ["Rising Sun", "Rising Son", "Number 10", "Number 100"]
    assert await verified(alice)


async def test_a_game_that_made_a_building_by_a_slip_still_replays(server, alice, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setitem(RULESETS, ("sidney", "tabletop"), RULESETS["sidney", "tabletop"].as_of(2))
        await with_units(alice)
        await alice("move", who="1a", to="Rising Sun")
        await alice("move", who="1b", to="Risng Sun")
    assert await verified(alice)


async def test_a_name_given_by_one_of_its_words_can_be_forgotten(server, alice):
    zelda = server.player("Zelda")
    await opening(alice)
    await alice("roster unit", name="Friends of Zelda", **ANARCHISTS)
    await zelda("game join", seat="Anarchists")
    await alice("game start")
    await zelda("move", who="Zelda.")
    await forget(zelda)
    assert traces(server, "Zelda") == []
    assert await verified(alice)


async def test_cards_follow_a_change_of_nickname(server, alice, bob, duel):
    server.env.backend.edit_member(server.guild.id, bob.id, {"nick": "Churchill"})
    assert "Churchill" in await bob.asks("game status")
    await bob("roll", dice="d6")
    seen_by_others = await alice.asks("game status")
    assert "Churchill" in seen_by_others and "bob" not in seen_by_others
    await forget(bob)
    assert traces(server, "Churchill") == []


@pytest.mark.parametrize("line", ["Fire 1 at 2, range:10.", "fire Gang on the Constables range:10"])
async def test_a_line_may_say_fire_at(alice, solo, line):
    assert "Gang fired on Constables" in (await alice("orders", lines=line)).public
    assert await verified(alice)


@pytest.mark.parametrize("title", ["frag", "sidney", "sniper"])
async def test_the_board_zooms_to_a_loosely_typed_square(alice, title):
    await board_game(alice, None, title)

    async def seen(around):
        return await (await alice.tries("game board", around=around)).files()

    exact = await seen("K12")
    assert exact and exact == await seen("12K") == await seen("k-12.")
    assert await seen("All.") == await seen("all") != exact


async def test_a_names_case_is_kept_on_the_panel(alice):
    await with_units(alice, "de Vries")
    await alice("game join", seat="Anarchists")
    phone = Phone(alice)
    await phone.open()
    assert {"All of de Vries", "de Vries 5a"} <= set(phone.choices("Who"))


async def test_hours_may_be_wide_and_days_may_be_nights(alice):
    assert "22:00 to 08:00" in await alice.asks("game notify", quiet="２２-８")
    assert "3 days a turn" in (await opening(alice, pace="3 nights")).public
