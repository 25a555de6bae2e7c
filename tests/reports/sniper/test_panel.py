"""What Sniper!'s panels say and offer."""

from reports.card import plain
from reports.panel.picks import Picks
from reports.panel.screen import Screen
from reports.sniper import board_panel
from rules.protocol import Sender
from rules.sniper.board.town import Town
from tests.rules.sniper.towns import RULES, SPLIT, STREET, Table, started
from tests.support.harness import text_of
from tests.support.phone import Phone

FIELD = " ".join(["." * 30] * 30)


def page(table, seat="red", **picks):
    decision = RULES.pending(table.state)[0]
    screen = Screen(RULES, table.view(seat), Sender(seat, (seat,)), decision, Picks(**picks), seat)
    board_panel.fill(screen, screen.view)
    return screen


def said(screen):
    return [plain(line) for line in screen.lines]


def options(screen):
    return [option.label for option in screen.menus[0].options]


def ranks(*columns):
    return ", ".join(f"{column}{row}" for column in columns for row in range(1, 31))


def test_the_first_page_says_why_a_long_move_stopped_and_only_to_its_side():
    table = Table(STREET, "A1", "AH1")
    assert "goes on until he sights an enemy" in said(page(table, page="move"))[0]
    table.turn("move 1a Z1")
    assert "1a: halted, enemy sighted" in said(page(table))
    assert not table.view("blue").halted and not table.view(None).halted
    table.turn()
    assert "1a: no order" in said(page(table))


def test_the_first_page_says_where_a_far_objective_is():
    assert "Objective: U1, 20 hexes east" in said(page(Table(SPLIT, "A1", "A3", objective="U1-U1")))
    assert said(page(Table(SPLIT, "A1", "A3", objective="C1-C1"))) == ["1a: no order"]


def test_each_of_sixty_enemies_can_be_fired_at_or_charged():
    table = Table(FIELD, ranks("A", "B"), ranks("E", "F"))
    assert len(options(page(table, page="fire", who="1"))) == 61
    assert len([label for label in options(page(table, page="more", who="1")) if "Charge" in label]) == 60


def test_a_large_groups_pins_trace_few_routes_and_lie_where_a_man_will_stop(monkeypatch):
    table = Table(FIELD, ranks("A", "B"), "AD1", objective="U10-Z20")
    traced, path = [], Town.path
    monkeypatch.setattr(Town, "path", lambda *asked: traced.append(asked) or path(*asked))
    screen = page(table, page="move", who="1")
    assert len(traced) < 30
    for option, pin in zip(screen.menus[0].options, screen.focus.overlays.pins, strict=True):
        plans = page(table, **option.picks._asdict()).focus.overlays.plans
        assert pin in [plan.token.cell for plan in plans]


async def test_the_partisans_are_sent_to_the_panel(server):
    await started(server, "ambush")
    assert "Press My turn or use" in text_of(server.posts()[-1])


async def tabletop(alice, bob):
    lobby = await alice("game new", game="sniper", mode="tabletop")
    for player, label in zip((alice, bob), lobby.buttons, strict=False):
        await player.press(lobby, label)
    await alice("game start")
    phone = Phone(alice)
    await phone.open()
    await phone.pick("Who", "all of")
    return phone


async def test_men_who_have_fired_are_offered_no_mission_and_their_panic_checks_come_first(server, alice, bob):
    phone = await tabletop(alice, bob)
    await phone.tap("Fire")
    await phone.pick("Range", "1 to 10")
    await phone.tap("Confirm")
    assert not {"Move", "Fire", "Strike"} & set(phone.buttons)
    assert "panic" in text_of(phone.card_with("Working")).splitlines()[0]


async def test_men_who_have_moved_may_only_go_on_or_strike(server, alice, bob):
    phone = await tabletop(alice, bob)
    await phone.tap("Move")
    assert "Leave Spend empty unless he will strike" in phone.text
    await phone.tap("Confirm")
    assert {"Move", "Fire", "Strike"} & set(phone.buttons) == {"Move", "Strike"}
    assert "may move further, or strike" in phone.text
    assert "panic" in text_of(phone.card_with("Working")).splitlines()[0]
