"""Modifiers and markers on the dice, and rulings on men."""

from fractions import Fraction

import pytest

from reports.card import plain
from reports.sniper.plots import plots_in_words
from reports.wording.dispatch import explain
from rules.odds import read_query
from rules.orders import Order
from rules.protocol import REFEREE
from rules.refusal import Refusal
from rules.sniper.computer.player import veteran
from rules.sniper.tables import Weapon
from tests.rules.sniper.games import on_the_board, on_the_tabletop
from tests.rules.sniper.journal import skirmish
from tests.rules.sniper.towns import SPLIT
from tests.support.phone import Phone

both_modes = pytest.mark.parametrize("begin", [on_the_tabletop, on_the_board])


def test_a_minus_makes_a_shot_harder_and_leaves_its_panic_check_alone():
    game, line = on_the_tabletop(), "fire 1a 2a range:5 modifier:-1 why:barricade"
    assert game.chance("red", line) == Fraction(21, 36)
    said = game.give("red", line, hit="44", panic="22")
    assert "1a fires on 2a: a miss" in said
    assert "Hits on 8 or less; barricade −1, so 7 or less." in said
    assert "Panic, 1a, on 3 or less:" in said


def test_a_plus_helps_a_blow_and_cannot_take_the_die_off_the_table():
    game = on_the_tabletop()
    assert game.chance("red", "melee 1a 2a modifier:+1") == Fraction(5, 6)
    assert "uphill +1 (−1 to the die)" in game.give("red", "melee 1a 2a modifier:+1 why:uphill", melee="5")
    assert game.state.blows[0].harm == "wounded"
    assert "counts as 0: killed" in game.give("red", "melee 1b 2a modifier:+9", melee="1")
    assert "counts as 6: no effect" in game.give("red", "melee 1c 2a modifier:-2", melee="6")


def test_a_plus_steadies_a_man():
    said = on_the_tabletop().give("red", "morale 1a modifier:+1 why:sergeant", panic="12")
    assert "on 2 or less (sergeant +1)" in said
    assert "Nobody panics" in said


@pytest.mark.parametrize(
    ("begin", "line", "reason"),
    [
        (on_the_tabletop, "fire 1a 2a range:5 modifier:-7 why:smoke", "With smoke −7, that shot needs 1 or less"),
        (on_the_tabletop, "melee 1a 2a modifier:-4", "can do no harm"),
        (on_the_tabletop, "morale 1a modifier:-9", "no roll would keep 1a"),
        (on_the_board, "fire 1a 2a modifier:-7", "cannot hit"),
        (on_the_board, "melee 1a 2a modifier:-4", "can do no harm"),
    ],
)
def test_a_roll_that_a_ruling_makes_impossible_is_refused(begin, line, reason):
    assert reason in begin().refused("red", line)


@both_modes
def test_markers_bear_on_a_watchers_shot_and_on_the_panic_check_of_a_mission(begin):
    game = begin()
    game.mark("1a", "scope", 2, "fire")
    game.mark("2a", "smoke", -1, "fired at")
    game.mark("2b", "wall", -3, "fired at")
    game.mark("2a", "shelled", -1, "morale")
    assert all(game.view(viewer).markers == game.state.markers for viewer in ("red", "blue", None))
    if game.rules.has_board:
        said = game.turn("camp 1a", "move 2a E1")
    else:
        game.give("red", "camp 1a")
        said = game.give("blue", "move 2a") + game.give("red", "interrupt 1a range:5")
    assert "Hits on 7 or less; scope +2, smoke −1, so 8 or less." in said
    assert "Panic, 2a, on 4 or less (shelled −1)" in said


def test_a_ruling_is_plotted_with_the_mission_and_survives_the_box_and_an_undo():
    game = on_the_board()
    earlier = game.state
    game.mark("1b", "sabre", 1, "melee")
    said = game.give("red", 'fire 1a 2a modifier:-2 why:"smoke; thick"; melee 1b 2b modifier:1; do 1a prone')
    assert "fire at 2a (smoke; thick −2)" in said
    assert plots_in_words(game.view("red"), "red")["1b"].endswith("strike at 2b (a ruling +1)")
    assert game.chance("red", "fire 1a 2a modifier:-2") == Fraction(15, 36)
    plots, box = game.state.plots, "\n".join(map(str, game.rules.plotted(game.view("red"), "red")))
    game.give("red", "fire 1a 2a")
    assert game.state.plots["1a"].ruling is None
    game.give("red", box)
    assert game.state.plots == game.rules.rewound(earlier, game.state).plots == plots
    said = game.turn(melee="6")
    assert "smoke; thick −2, so 6 or less" in said
    assert "counts as 4: wounded" in said


def test_the_veteran_weighs_markers_and_gives_no_order_that_one_forbids():
    game = on_the_board(red="A2", blue="G1, G3")

    def orders():
        return veteran(game.view("red"), game.rules.pending(game.state)[0])

    first = orders()[0].get("target")
    game.mark(first, "smoke", -3, "fired at")
    assert orders()[0].get("target") == ({"2a", "2b"} - {first}).pop()

    game = on_the_board(red="A2", blue="B2")
    game.mark("1a", "blinded", -9, "fire")
    game.mark("1a", "bound", -9, "melee")
    assert not {order.verb for order in orders()} & {"fire", "melee"}


@pytest.mark.parametrize(
    ("query", "outcome", "chance", "words"),
    [
        ("fire weapon:R range:5 modifier:-1 why:low wall", "miss", Fraction(15, 36), "low wall −1, so 7"),
        ("melee weapon:R bayonet:yes modifier:-2", "none", Fraction(1, 2), "fixed bayonet −1, a ruling −2"),
    ],
)
def test_odds_take_a_ruling(query, outcome, chance, words):
    question = read_query(f"sniper {query}")
    assert question.odds()[outcome] == chance
    assert words in " ".join(map(plain, explain(question)))
    assert read_query(question.query) == question


async def test_the_tabletop_panel_states_a_modifier(server, alice):
    await skirmish(alice)
    phone = Phone(alice)
    await phone.open()
    await phone.pick("Who", "1a")
    await phone.tap("Strike")
    await phone.pick("Modifier", "−1")
    assert "50% to hurt" in phone.text
    await phone.tap("Back")
    await phone.tap("Fire")
    await phone.pick("Range", "1 to 10")
    assert "72% to hit" in phone.text
    await phone.pick("Modifier", "−1")
    assert "58% to hit" in phone.text
    await phone.tap("Confirm")
    assert server.entries()[-1]["action"]["steps"][0]["order"]["options"]["modifier"] == "-1"


@both_modes
def test_a_man_killed_by_ruling_drops_his_gun_and_takes_it_back_when_restored(begin):
    game = begin()
    assert "By ruling, 2a is killed" in game.referee("rule", who="2a", fate="killed")
    assert (game["2a"].gun, len(game.state.dropped)) == (None, 1)
    assert "killed already" in game.refused(REFEREE, Order.of("rule", who="2a", fate="wounded"))
    game.referee("rule", who="2a", fate="restored")
    assert (game["2a"].condition, game["2a"].weapon, game.state.dropped) == ("fit", Weapon.R, [])


@both_modes
def test_wounds_by_ruling_add_up_and_break_a_squad_and_the_last_man_down_ends_the_game(begin):
    game = begin()
    most = "2a-b" if game.rules.has_board else "2a-c"
    assert "broken" not in game.referee("rule", who=most, fate="wounded")
    said = game.referee("rule", who=most, fate="wounded")
    assert "2a is incapacitated" in said
    assert "Squad broken" in said
    assert "No longer broken" in game.referee("rule", who="2a", fate="restored")
    assert "Victory for Red" in game.referee("rule", who="2", fate="killed")
    assert list(game.rules.figures_in_play(game.state, "red")) == list(game.state.squad("1").man_ids)
    assert not game.rules.figures_in_play(game.state, "blue")


@both_modes
@pytest.mark.parametrize(
    "order",
    [
        Order.of("rule", who="2a", fate="killed"),
        Order.of("name", who="1a", names="Ivan"),
        Order.of("squad", name="More", side="red", men=2),
    ],
)
def test_only_the_referee_rules_on_men_or_changes_the_roster(begin, order):
    with pytest.raises(Refusal, match="Only the referee"):
        begin().give("red", order)


def test_a_restored_man_is_spared_a_hit_that_had_yet_to_land():
    game = on_the_tabletop()
    game.give("red", "fire 1a 2a range:5", hit="11", effect="1")
    game.referee("rule", who="2a", fate="restored")
    game.turn()
    assert game["2a"].able


def test_a_ruling_shows_where_a_hidden_man_fell_but_not_where_one_was_wounded():
    game = on_the_board(SPLIT, "A1", "A3, B3, C3")
    game.turn(blue="move 2a H3; move 2b J3")
    game.give("blue", "move 2a K3")
    game.referee("rule", who="2a", fate="killed")
    game.referee("rule", who="2b", fate="wounded")
    assert game.view(None).hexes == {"2a": (7, 2)}
    assert game.view("red").hexes["2b"] == (1, 2)
    assert game.state.plots == {}


def test_a_ruling_that_leaves_the_attacker_too_few_men_ends_the_game():
    game = on_the_board(goal="reach", needed=3, objective="Z1-Z3")
    assert "Victory for Blue" in game.referee("rule", who="1a", fate="killed")
