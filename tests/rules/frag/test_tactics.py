"""The veteran, in set positions and in whole games."""

import pytest

from referee.computer import simulation
from referee.scenarios import setups
from rules.frag.tactics import TACTICS
from tests.rules.frag.boards import RULES, Table

CORRIDOR = "1.......2"
CORNER = "1....... #######. #######. 2......."


def suggested(table):
    [decision] = RULES.pending(table.state)
    return [str(order) for order in TACTICS.players["veteran"](RULES.view(table.state, decision.seat), decision)]


def games(levels, count, scenario="foundry"):
    filled = setups.filled(RULES, RULES.scenarios[scenario], len(levels))
    return [simulation.play_out("frag", filled, levels, f"tactics {number}") for number in range(count)]


@pytest.mark.parametrize(("distance", "weapon"), [(4, '"head shot"'), (17, '"Sniper rifle"')])
def test_he_takes_a_head_shot_only_when_it_is_better(distance, weapon):
    table = Table("1" + "." * (distance - 1) + "2")
    table.arm("Ash", "sniper rifle")
    table.set("Ash", points=0)
    assert suggested(table) == [f"fire Bolt weapon:{weapon}"]


def test_he_gives_every_order_up_to_the_next_die_and_leaves_the_view_alone():
    table = Table(CORRIDOR)
    table.state.hands["1"] = ["Medkit", "Power saw"]
    table.set("Ash", health=1)
    before = table.state.model_dump()
    lines = suggested(table)
    assert lines == ['do "play Medkit"', "move H1", 'do "play Power saw"', 'fire Bolt weapon:"Power saw"']
    assert table.state.model_dump() == before
    assert [table(line)[0] for line in lines] == ["CardPlayed", "Walked", "CardPlayed", "Attacked"]


def test_he_camps_a_corridor_that_the_enemy_must_come_down():
    table = Table(CORNER)
    table.state.hands["1"] = ["Autocannon"]
    table.state.squares["2"] = (5, 3)
    table.set("Ash", points=4)
    lines = suggested(table)
    assert lines[-3:] == ['do "play Autocannon"', "camp fire min_chance:60", "done"]
    for line in lines:
        table(line, "movement 3 4" if line == "done" else None)
    table("move towards C1")
    assert table.shooters[0] == "Ash"


def test_he_fires_before_his_points_fall_below_a_reserve():
    table = Table("1...........2")
    table.arm("Bolt", "autocannon")
    table.arm("Ash", "carbine")
    assert suggested(table)[0] != "move C1"
    table.camp("Bolt", 6, attacks=2)
    assert suggested(table)[0] == "move C1"
    for line in suggested(table):
        table(line)
    assert table.shooters == ["Ash"]


def test_he_goes_round_a_camper_to_fetch_a_weapon():
    table = Table("1.....W .#=###. .#.###. .#2###. .#+###. .......")
    table.arm("Bolt", "autocannon")
    table.set("Ash", points=16, attacks=0)
    assert suggested(table) == ["move G1"]
    table.camp("Bolt", 18, attacks=2)
    [line] = suggested(table)
    table(line)
    assert (table.at("Ash"), table.shooters) == ("G1", [])


def test_he_refills_an_empty_weapon_or_drops_it():
    table = Table(CORRIDOR)
    table.arm("Ash", "autocannon")
    table["Ash"].weapons[1].ammo = 0
    assert suggested(table)[0] == 'do "drop Autocannon"'
    table.state.hands["1"] = ["Ammo box"]
    assert suggested(table)[0] == 'do "play Ammo box on Autocannon"'


def test_he_spends_a_stim_only_to_get_somewhere():
    table = Table("1....2")
    table.state.hands["1"] = ["Stim", "Power saw"]
    assert 'do "play Stim"' not in suggested(table)
    table.set("Ash", points=2)
    assert suggested(table) == ['do "play Stim"']


@pytest.mark.parametrize(("length", "answer"), [(5, "interrupt weapon:Pistol"), (15, "do wait")])
def test_when_asked_he_takes_a_fair_chance_and_waits_out_a_poor_one(length, answer):
    table = Table("1" + "." * length + "2")
    table.camp("Bolt", 12, "order:ask")
    table("move B1")
    assert suggested(table) == [answer]
    table(answer)
    assert table.shooters == (["Bolt"] if length == 5 else [])


@pytest.mark.parametrize("levels", [("veteran", "random"), ("random", "veteran")])
def test_he_beats_a_random_player(levels):
    assert simulation.wins(games(levels, 10))[str(levels.index("veteran") + 1)] >= 9


def test_veterans_finish_by_frags_and_use_every_printed_rule():
    outcomes = games(["veteran"] * 4, 20, "reactor")
    assert {(outcome.result.code, outcome.refused) for outcome in outcomes} == {("enough_frags", 0)}
    assert {rule for outcome in outcomes for rule in outcome.printed_rules} == set(TACTICS.printed_rules)
