"""Panic, fire, blows and victory on the board."""

import pytest

from reports.card import Board
from reports.pictures.boards import as_picture
from reports.sniper.scene import pieces
from rules.sniper.men import Condition
from tests.rules.sniper.towns import STREET, STUNNING, Script, Table

HOUSE = "...#...... ...=...... ...#......"


def test_panic_loses_the_order_and_only_its_own_side_is_told():
    table = Table(STREET, "A1, A3", "Z1")
    table.turn("move 1a C1; move 1b C3", panic="12 13")
    assert table.at("1a", "1b") == "A1 C3"
    assert [event.audience for event in table.told("PanicChecked")] == [("red",)]


def test_a_broken_squad_panics_on_two_more():
    table = Table(STREET, "A1, A3", "H1")
    table.turn(blue="fire 2a 1a", hit="12", effect="1")
    table.turn("move 1b C3", panic="23")
    assert table.at("1b") == "A3"


@pytest.mark.parametrize(("order", "checks"), [("", 0), ("camp face:E", 0), ("camp face:SE", 1), ("do 1a prone", 1)])
def test_keeping_watch_needs_no_panic_check_and_survives_lying_down(order, checks):
    table = Table(STREET, "A1", "Z1")
    table.turn("camp face:E")
    table.turn(order)
    assert (len(table.told("PanicChecked")), table["1a"].watching) == (checks, True)


def test_direct_fire_is_all_at_once():
    table = Table(STREET, "A1", "H1")
    table.turn("fire", "fire", hit="12 12", effect="1 1")
    assert table.state.result.winners == ()


@pytest.mark.parametrize(("panic", "defence"), [("66 66", "moving"), ("66 11", "open")])
def test_a_target_about_to_move_counts_as_moving(panic, defence):
    table = Table(STREET, "A1", "H1")
    table.turn("fire", "move 2a Z1", panic=panic)
    assert [(e.fired.shot.range, e.fired.shot.defence) for e in table.told("ShotFired")] == [(7, defence)]


@pytest.mark.parametrize(
    ("watch", "shots"),
    [("face:E", [("1a", "2b", 20)]), ("face:E range:12", [("1a", "2a", 12)]), ("face:E range:5", []), ("face:W", [])],
)
def test_a_watcher_fires_once_at_the_first_to_move_in_his_arc_and_range(watch, shots):
    table = Table("." * 16 + "%.....", "A1", "R1, V1")
    table.turn(f"camp {watch}", "move 2a K1; move 2b S1")
    assert table.shots == shots


def test_a_machine_gun_that_rolls_a_double_takes_two_turns_to_reload():
    table = Table(STREET, "A1 MG", "Z1")
    table.turn("fire", hit="66")
    table.turn("do 1a reload")
    assert "empty" in table.refused("red", "fire")
    table.turn("do 1a reload")
    table.turn("fire")
    assert table.shots == [("1a", "2a", 25)]


def test_a_window_is_cover_and_a_man_lying_under_it_is_blind_and_hidden():
    table = Table(HOUSE, "C2", "J2")
    table.turn("fire; do 1a prone", "fire")
    assert [event.fired.shot.defence for event in table.told("ShotFired")] == ["open", "opening"]
    assert all("can see no enemy" in table.refused(side, "fire") for side in ("red", "blue"))
    table.turn("do 1a stand")
    table.turn("fire; do 1a prone")
    blue = table.view("blue")
    assert (blue.last_seen, blue.man("1a").prone) == ({"1a": 3}, False)


def test_a_man_in_sight_shows_only_what_can_be_seen():
    table = Table(STREET, "A1 MG", "Z1")
    table.turn("camp range:4")
    table.set("1a", kills=2)
    for view in (table.view("blue"), table.view(None)):
        man = view.man("1a")
        assert (man.gun.weapon, man.watching, man.kills, man.spare, man.stowed) == ("MG", False, 0, None, [])
        assert view.limits == {}


def test_the_channel_gets_a_new_picture_when_a_man_in_sight_lies_down():
    table = Table(STREET, "A1", "Z1")
    before = pieces(table.view(None))
    table.turn("do 1a prone")
    assert pieces(table.view(None)) != before


def test_a_blow_may_follow_a_move_of_five():
    assert "can spare 5" in Table(STREET, "A1", "H1").refused("red", "melee 1a 2a")
    table = Table(STREET, "A1", "G1")
    table.turn("melee 1a 2a", melee="4")
    assert (table.at("1a"), table["2a"].wounded) == ("F1", True)


def test_a_blow_at_a_man_who_has_left_is_lost():
    table = Table(STREET, "A1", "B1")
    table.turn("melee 1a 2a", "move 2a E1")
    assert table.told("BlowStruck") == []
    assert [(event.ids, event.audience) for event in table.told("Skipped")] == [(("1a",), ("red",))]


def test_two_men_close_on_one_enemy_from_different_hexes():
    table = Table(STREET, "A2, B2", "E2")
    table.turn("melee 1 2a")
    assert [event.attacker for event in table.told("BlowStruck")] == ["1a", "1b"]


def test_blows_land_all_at_once_and_an_empty_town_can_be_drawn():
    table = Table(STREET, "A1", "B1")
    table.turn("melee 1a 2a", "melee 2a 1a", melee="1 1")
    assert table.state.result.winners == ()
    assert as_picture(Board("sniper", table.view(None))).data.startswith(b"\x89PNG")


def test_a_stun_lasts_one_turn():
    table = Table(STREET, "A1 unarmed", "B1")
    table.turn("melee 1a 2a", melee="3")
    assert "stunned" in table.refused("blue", "fire")
    table.turn()
    table.turn(blue="fire")
    assert table.shots == [("2a", "1a", 1)]


def test_a_stun_from_an_owners_fire_table_costs_the_next_turn():
    table = Table(STREET, "A1", "H1", tables=STUNNING)
    table.turn("fire", hit="12", effect="6")
    assert "stunned" in table.refused("blue", "fire")
    table.turn()
    table.turn(blue="fire")
    assert table.shots == [("2a", "1a", 7)]


def test_a_deed_may_name_its_weapon_and_passes_over_men_with_another():
    table = Table(STREET, "A1 MP, A2, A3 MG", "Z1")
    assert "holds his rifle, and no machine pistol" in table.refused("red", "do 1b drop MP")
    table.turn("do 1 drop MP; do 1c draw HG")
    assert [man.gun and man.gun.weapon for man in table.state.men_of("red")] == [None, "R", "HG"]
    assert "carries his machine gun, and no rifle" in table.refused("red", "do 1c draw rifle")
    table.turn("do 1a pick up the machine pistol; do 1c draw his MG")
    table.turn("fire 1c 2a", hit="66")
    table.order("red", "do 1c reload MG")
    assert (table["1a"].gun.weapon, table.box("red")) == ("MP", "do clear\ndo 1c reload")


def test_a_camp_line_may_give_its_facing_bare():
    table = Table(STREET, "A1", "Z1")
    table.turn("camp 1a SW")
    assert (table["1a"].watching, table.state.facings["1a"]) == (True, "SW")


def test_fb_and_pb_take_the_whole_turn_and_are_lost_to_panic():
    table = Table(STREET, "A1", "Z1")
    table.turn("do 1a FB", panic="11")
    assert not table["1a"].gun.bayonet
    table.turn("move 1a C1; do 1a FB")
    assert (table["1a"].gun.bayonet, table.at("1a")) == (True, "A1")
    table.turn("do 1a PB")
    assert not table["1a"].gun.bayonet


def test_fb_comes_too_late_for_a_man_who_falls_that_turn():
    table = Table(STREET, "A1, A3", "B1")
    table.turn("do 1a FB", "melee 2a 1a", melee="2")
    assert [dropped.gun.bayonet for dropped in table.state.dropped] == [False]


def test_a_dropped_rifle_keeps_its_bayonet_for_whoever_picks_it_up():
    table = Table(STREET, "B1, A1 unarmed", "Z1")
    table.turn("do 1a FB")
    table.turn("move 1a D1; do 1a drop; move 1b B1")
    table.turn("do 1b pick up")
    assert (table["1a"].gun, table["1b"].gun.bayonet) == (None, True)


@pytest.mark.parametrize(
    ("goal", "red", "blue", "winner", "code", "turns"),
    [
        ("hold", "", "", "blue", "ahead_at_limit", 2),
        ("hold", "move 1a F1", "", "red", "held_objective", 2),
        ("hold", "move 1a F1", "move 2a G1", "blue", "ahead_at_limit", 2),
        ("clear", "move 1a F1", "", "red", "cleared_objective", 1),
        ("clear", "move 1a F1", "move 2a G1", "blue", "denied_objective", 2),
        ("reach", "move 1a F1", "move 2a G1", "red", "reached_objective", 1),
        ("reach", "", "", "blue", "denied_objective", 2),
    ],
)
def test_each_goal_names_a_winner(goal, red, blue, winner, code, turns):
    table = Table(STREET, "A1", "L1", goal=goal, objective="F1-G1", turn_limit=2)
    table.turn(red, blue)
    if not table.state.result:
        table.turn()
    assert (table.state.result.winners, table.state.round) == ((winner,), turns)
    assert table.state.result.code == code


def test_a_recorded_game_in_which_each_printed_rule_decides_something():
    red, blue = "A1 MG, AD2, AD3 unarmed, AE1 unarmed", "X1, AE2, AE3, AF1"
    table = Table(STREET, red, blue, "partisan", Script(blades="2", tools="1"), objective="A1-A3")
    table.order("red", "give 1b blade; give 1d blade; give 1c tool")
    assert "Too few tools" in table.refused("red", "give 1d tool")  # 32.7
    table.order("red", "done")
    assert "has no tool" in table.refused("red", "do 1d FB tool")
    assert "only an unarmed man" in table.refused("blue", "do 2a FB tool")  # 19.4
    assert "cannot fix a bayonet" in table.refused("red", "do 1a FB")  # 19.3
    table.turn("do 1a draw pistol; do 1b FB; do 1c FB tool; do 1d FB")

    # Bare, the rifle's 2 would only incapacitate, the 3 only stun, and the blade's 1 not kill.
    table.turn("fire 1a 2a; do 1a prone; melee 1b 2b; melee 1c 2c; melee 1d 2d", hit="24", melee="2 3 1")
    assert [man.condition for man in table.state.men_of("blue")] == ["fit", "killed", "incapacitated", "killed"]
    [shot] = table.told("ShotFired")
    assert (shot.fired.shot.range, shot.fired.strength, shot.fired.roll.needs) == (23, 4, 5)  # 12.3

    assert "reaches 22 hexes, not 23" in table.refused("red", "fire 1a 2a")
    table.turn("move 1a B1")
    table.turn("fire 1a 2a", "fire 2a 1a", hit="66 12", effect="6")
    assert table.shots[0] == ("1a", "2a", 22)
    assert "reaches 10 hexes, not 22" in table.refused("red", "fire 1a 2a")
    table.turn(blue="move 2a N1")
    table.turn(blue="move 2a C1")
    table.turn(blue="move 2a C1")
    table.turn("melee 1a 2a", melee="1")  # the pistol's -1 makes it a kill
    assert (table["2a"].condition, table.state.result.winners) == (Condition.KILLED, ("red",))
