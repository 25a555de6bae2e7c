"""Sidney Street's panels, by taps through the real bot."""

import pytest

from reports.panel.picks import Picks
from reports.panel.screen import Screen
from reports.sidney import board_panel
from rules.grids.cells import name
from rules.protocol import Sender
from rules.scenario import revised
from rules.sidney import events
from tests.rules.sidney.conftest import Siege
from tests.rules.sidney.streets import RULES, SIEGE, TypedDice
from tests.support.harness import opening, text_of
from tests.support.phone import Phone


async def start(player, mode):
    """Starts a game with one player on both sides, and plays to the Gang's first turn."""
    if mode == "tabletop":
        await player.press(await opening(player), "Start")
        return Siege(player)
    lobby = await player("game new", game="sidney")
    for side in ("Anarchists", "Authorities"):
        lobby = await player.press(lobby, f"Join {side}")
    await player.press(lobby, "Start")
    await player("done")
    return Siege(player)


async def opened(player):
    await player.tries("game turn")
    return Phone(player)


async def test_any_soldiers_still_to_arrive_can_be_ticked_as_snipers(alice, bob):
    lobby = await alice("game new", game="sidney")
    await bob.press(lobby, "Join Authorities")
    await alice.press(lobby, "Start")
    phone = await opened(bob)
    await phone.pick("Who", "Guards 4c")
    assert "Place" not in phone.buttons
    await phone.pick("Who", "Several…")
    await phone.tick("2a", "4c", "4f")
    await phone.tap("Done")
    await phone.tap("Place")
    await phone.pick("Go to", "Carts")
    await phone.tap("Confirm")
    await phone.tap("More…")
    await phone.pick("Do what", "Snipers")
    await phone.tap("Confirm")
    assert [figure.id for figure in Siege(bob).figures("4") if figure.weapon == "sniper"] == ["4c", "4f"]
    await phone.tap("Ready")
    await alice("done")
    await alice("done")
    assert not [label for label in (await opened(bob)).choices("Who") if "Guards" in label]


@pytest.mark.parametrize("mode", ["board", "tabletop"])
async def test_the_first_page_says_when_to_leave_a_burning_building(alice, mode):
    siege = await start(alice, mode)
    if mode == "tabletop":
        await siege.set("1", building="Number 100")
    assert "🔥" not in (await opened(alice)).text
    await siege.set("Number 100", smoke=1)
    await siege.pass_turns(2)
    assert "Gang must leave Number 100 by move 6" in text_of(siege.last.message)
    assert "Gang must leave Number 100 by move 6" in (await opened(alice)).text


async def test_each_of_two_units_of_sixty_can_be_aimed_at_on_the_tabletop(alice):
    await opening(alice)
    for unit in ("Constables", "Detectives"):
        await alice("roster unit", name=unit, side="authorities", figures=60, weapon="rifle", **{"class": "police"})
    await alice("game start")
    siege, phone = Siege(alice), await opened(alice)
    await phone.tap("Fire")
    for unit in siege.state.units_of("authorities"):
        await phone.pick("At", unit.name)
        assert {f"{unit.name} {figure.id}" for figure in unit.figures} <= phone.choices("At").keys()
    await phone.pick("At", "Detectives")
    await phone.pick("At", "Detectives 3bh")
    await phone.pick("Range", "up to 6 in")
    assert set((await siege.record(phone.tap("Confirm"))).targets) == {"3bh"}


async def test_the_board_offers_fire_and_a_bomb_only_with_a_target(alice):
    siege = await start(alice, "board")
    phone = await opened(alice)
    await phone.pick("Who", "Gang 1g")
    assert "Fire" not in phone.buttons
    await phone.pick("Who", "All of Gang")
    await phone.tap("Fire")
    assert not phone.choices("With")
    await siege.set("1g", position="F11", facing="S")
    phone = await opened(alice)
    await phone.tap("Fire")
    await phone.pick("With", "a petrol bomb")
    assert "Confirm" in phone.buttons


@pytest.mark.parametrize("mode", ["board", "tabletop"])
async def test_a_surrender_that_would_end_the_game_says_so(alice, mode):
    siege = await start(alice, mode)

    async def surrender(who):
        phone = await opened(alice)
        await phone.pick("Who", who)
        await phone.tap("More…")
        await phone.pick("Do what", "Surrender")
        return phone

    assert "game" not in (await surrender("Gang 1a")).chosen("Do what")
    assert "would lose the game" in (await surrender("of Gang")).text
    await siege.set("1a", fate="escaped")
    phone = await surrender("of Gang")
    assert "would end the game in a draw" in phone.text
    assert (await siege.record(phone.tap("Confirm"))).ending == ("too_few_escaped",)


@pytest.mark.parametrize(("markers", "duty"), [(1, "may not move nearer"), (2, "must move away"), (3, "must run")])
async def test_the_tabletop_says_what_a_shaken_unit_must_do(solo, alice, markers, duty):
    await Siege(alice).set("1", markers=markers)
    phone = await opened(alice)
    assert duty in phone.text
    assert ("Fire" in phone.buttons) == (markers == 1)
    await phone.tap("Move")
    assert duty in phone.text


async def test_a_retiring_unit_is_offered_only_those_who_shot_at_it(solo, alice):
    siege = Siege(alice)
    await siege("done")
    await siege("fire", who="3a", range="6", dice="1")
    await siege("done")
    await siege.set("1", markers=2)
    phone = await opened(alice)
    await phone.tap("Fire")
    await phone.pick("Range", "up to 6 in")
    assert "Confirm" in phone.buttons
    await phone.pick("With", "a petrol bomb")
    assert {label.split()[0] for label in phone.choices("At")} == {"Detectives"}


async def test_a_bomb_and_its_questions_are_answered_by_taps(solo, alice):
    siege, phone = Siege(alice), Phone(alice)
    await siege.set("2", markers=3)
    await alice("fire", target="2", weapon="bomb", range="4")
    await alice("referee dice", faces="6 6")
    await phone.open()
    assert phone.chosen("Who") == "all of Detectives"
    await phone.pick("Range", "up to 6 in")
    await phone.tap("Shoot")
    await phone.open()
    await phone.pick("At", "Building 1")
    assert (await siege.record(phone.tap("Confirm"))).one(events.FireStarted).building == "Building 1"


async def test_each_question_about_a_bomb_says_how_to_tap_and_how_to_type(solo, alice):
    siege = Siege(alice)
    for line, dice, tap, command in [
        ("fire target:2 weapon:bomb range:4", None, "Press My turn to shoot", "/interrupt"),
        ("interrupt who:2 range:6", "6 6", "Press My turn to pick the building", "what:burn"),
        ('do what:"burn Rising Sun"', None, "press My turn", "what:inside"),
    ]:
        await siege("orders", lines=line, dice=dice)
        assert tap in text_of(siege.last.message)
        assert command in text_of(siege.last.message)
        assert "My turn" in siege.last.buttons


def test_each_of_sixty_in_sight_can_be_aimed_at_on_the_board():
    in_his_arc = [(x, y) for x in range(1, 10) for y in range(-x, x + 1) if x * x + y * y <= 81]
    squares = [name((3 + x, 8 + y)) for x, y in in_his_arc[:60]]
    units = [
        {"name": "Gang", "class": "anarchists", "weapon": "rifle", "figures": 1},
        {"name": "Police", "class": "police", "weapon": "rifle", "figures": 60},
    ]
    starts = {"Gang": "D9", "Police": " ".join(squares)}
    open_ground = revised(SIEGE, map="\n".join(["." * 24] * 18), buildings=[], units=units, deployment=starts)
    state, _ = RULES.setup(open_ground, TypedDice(""))
    state.deploying, state.facings["1a"] = [], "E"
    seat = "anarchists"
    screen = Screen(RULES, RULES.view(state, None), Sender(seat, ()), RULES.pending(state)[0], Picks("fire"), seat)
    board_panel.fill(screen, screen.view)
    assert len([option for option in screen.menus[-1].options if option.label.startswith("Police 2")]) == 60
