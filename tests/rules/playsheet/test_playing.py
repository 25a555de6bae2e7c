"""Playing the built-in playsheets."""

from referee.scenarios.loading import UserFile
from tests.rules.playsheet.sheets import RULES, Table


def built_in(name):
    [path] = [path for path in RULES.scenario_files if path.stem == name]
    return Table(UserFile(path.name, b'game = "playsheet"\n' + path.read_bytes()))


def test_each_figure_adds_his_own_weapons_firepower():
    table = built_in("airlocks")
    near, far = table.give("fire 1 3 range:10", 1, 1), table.give("fire 2 3 range:15", 1, 1)
    assert "Repeater and carbine at 10 in" in near and "column 12+ (power 12)" in near
    assert "column 4-7 (power 7)" in far


def test_those_who_cannot_join_a_units_fire_are_passed_over():
    table = built_in("airlocks")
    table.give("fire 1a 3 range:3", 1, 1)
    rest = table.give("fire 1 3 range:3", 1, 1)
    assert "(power 8)" in rest and "Could not take part: 1a" in rest
    table.state.figure("2a").troop = "Drone"
    assert "Could not take part: 2a" in table.give("fire 2 3 range:15", 1, 1)


def test_an_assault_shows_how_its_odds_were_reckoned():
    assert "column 1-2 (brawn 10 to 12)" in built_in("airlocks").give("melee 1 4", 6)
