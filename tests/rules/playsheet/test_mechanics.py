"""The mechanics that clubs' own sheets use, each restated as a playsheet, with chances worked out by hand."""

from fractions import Fraction

import pytest

from rules.refusal import Refusal
from tests.rules.playsheet.sheets import Table, file_of

DESERT = """
[weapons]
rifle = { range = 24, to_hit = "5+", shots = 1 }
old_rifle = { range = 24, to_hit = "6+", shots = 1 }
field_gun = { range = "any", to_hit = "5+", shots = 4 }

[troops]
Regular = { weapons = "rifle", traits = "Egyptian", charge_roll = "2d6+4" }
Lancer = { traits = "Egyptian", charge_roll = "d6+4" }
Tribesman = { traits = "Mahdist", charge_roll = "2d6" }
Irregular = { weapons = "old_rifle", traits = "Mahdist", charge_roll = "2d6" }
Crew = { weapons = "field_gun", charge_roll = "2d6" }

[tests.fire]
only_if = "not Mahdist or not moved"
dice = "shots"
needs = "to_hit"
modifiers = { "close order" = 1, "target close order" = 1 }
results = { hit = "(the sheet does not say what a hit does)" }

[tests.bombard]
by = "unit"
weapon = "ranged"
only_if = "2+ figures"
dice = "shots"
needs = "to_hit"

[tests.melee]
opposed = "rolls"
modifiers = { Mahdist = 1, officer = 1, "defending an obstacle" = 1, "Egyptian and not close order" = -1 }
results = { win = "target casualty", lose = "casualty", tie = "(part the figures by an inch)" }

[tests.charge]
roll = "charge_roll"
needs = "figures or less"
results = { fail = "(the unit halts)" }
"""


def test_a_roll_under_the_figures_left_with_dice_by_troop_type():
    table = Table(file_of(DESERT, "10 Regular", "8 Tribesmen"))
    assert table.chance("charge troop:Tribesman left:8") == Fraction(13, 18)
    assert table.chance("charge troop:Regular left:10") == Fraction(5, 12)
    assert table.chance("charge troop:Lancer left:7") == Fraction(1, 2)
    assert "The unit halts" in table.give("do 1 charge", 3, 4)


def test_stated_modifiers_for_either_side_and_dice_by_weapon():
    table = Table(file_of(DESERT, "2 Crew", "8 Tribesmen"))
    assert table.chance("fire troop:Regular range:20 with:close order, target close order") == Fraction(2, 3)
    assert table.chance("fire troop:Irregular range:20") == Fraction(1, 6)
    assert table.chance("bombard troop:Crew left:2", "4 pass") == Fraction(1, 81)
    with pytest.raises(Refusal, match=r"only if: 2\+ figures"):
        table.odds("bombard troop:Crew left:1")
    with pytest.raises(Refusal, match="only if"):
        table.odds("fire troop:Irregular range:5 moved:yes")


def test_an_opposed_roll_with_a_tie_in_words():
    table = Table(file_of(DESERT, "1 Regular", "2 Tribesmen"))
    assert table.odds("melee troop:Regular target:Tribesman") == {
        "win": Fraction(6, 36),
        "tie": Fraction(4, 36),
        "lose": Fraction(26, 36),
    }
    assert "Part the figures" in table.give("melee 1a 2 with:close order, officer", 3, 3)


PIRATES = """
[weapons]
knife = { needs = "5+", damage = 1 }
thrown_knife = { range = 6, needs = "5+", damage = 1 }
sword = { needs = "4+", damage = 2 }
musket = { range = 12, needs = "3+", damage = 2 }
swivel = { range = 5, needs = "automatic", damage = 0 }

[troops]
Pirate = { weapons = "musket, swivel, sword", attacks = 1 }
Mate = { weapons = "sword, knife", attacks = 2 }

[counters]
wounds = { limit = 3, at_limit = "casualty" }
loaded = { start = 1, limit = 1 }
drinks = { limit = 6, at_limit = "casualty" }

[tests.fire]
only_if = "loaded"
needs = "needs"
modifiers = { "3+ drinks" = -1 }
results = { hit = "target +damage wounds" }
always = "not loaded"

[tests.melee]
dice = "attacks"
needs = "needs"
results = { hit = "target +damage wounds" }

[tests.reload]
by = "figure"
only_if = "not moved"
always = "loaded"

[tests.barrel]
by = "figure"
needs = "3 or less"
results = { fail = "+1 drinks" }
"""


def test_damage_by_weapon_against_three_hits():
    table = Table(file_of(PIRATES, "2 Pirates, 1 Mate", "2 Pirates"))
    assert table.chance("fire weapon:musket range:10 figures:2", "2 hit") == Fraction(4, 9)
    table.give("fire 1a 2 range:10", 3)
    assert (table.left("2"), table.count("2b", "wounds")) == (2, 2)
    table.give("fire 1b 2 range:10", 6)
    assert table.left("2") == 1
    table.give("melee 1c 2 weapon:knife", 5, 4)
    assert table.count("2a", "wounds") == 1


def test_loading_an_automatic_hit_and_a_counter_with_a_threshold():
    table = Table(file_of(PIRATES, "2 Pirates", "2 Pirates"))
    assert table.odds("fire weapon:swivel range:5") == {"hit": 1, "miss": 0}
    assert [table.chance(f"fire weapon:musket range:5 drinks:{n}") for n in (2, 3)] == [Fraction(2, 3), Fraction(1, 2)]
    table.give("fire 1a 2 range:10; done", 1)
    table.give("done", seat="second")
    with pytest.raises(Refusal, match="only if: loaded"):
        table.give("fire 1a 2 range:10")
    table.give("do 1a reload; fire 1a 2 range:10", 1)
    table.give("; ".join(["do 1b barrel"] * 6), *[4] * 6)
    assert table.left("1") == 1


PLASTIC = """
[troops]
Soldier = { shots = 1 }
Sniper = { shots = 2, traits = "specialist" }
Gunner = { shots = 4, traits = "specialist" }

[tests.fire]
only_if = "not Sniper or not moved"
dice = "shots"
needs = "4+"
natural = { 1 = "miss" }
results = { hit = "target casualty" }

[tests.fire.modifiers_to_need]
"target downhill" = -1
specialist = -1
"not moved" = -1
"target uphill" = 1
"target in cover" = 1
"target specialist" = 1
"""


def test_modifiers_to_the_number_needed_and_a_seven_that_is_forbidden():
    table = Table(file_of(PLASTIC, "1 Sniper, 2 Soldiers", "4 Soldiers"))
    assert table.chance("fire troop:Sniper with:downhill", "2 hit") == Fraction(5, 6) ** 2
    with pytest.raises(Refusal, match=r"cannot hit.*so 7\+"):
        table.odds("fire troop:Soldier moved:yes target:Gunner cover:yes with:uphill")
    table.give("fire 1 2", 2, 1, 3, 2)
    assert table.left("2") == 2


def test_a_seven_that_still_hits_on_a_six():
    table = Table(file_of(PLASTIC.replace('{ 1 = "miss" }', '{ 6 = "hit" }'), "1 Soldier", "1 Soldier"))
    assert table.chance("fire troop:Soldier moved:yes target:Gunner cover:yes with:uphill") == Fraction(1, 6)


MUSKETS = """
cover = ["open", "soft", "hard"]
may_move = "not fired and not cowering"

[weapons]
musket = { range = [4, 8, 16], die = "d6", to_hit = ["2+", "4+", "5+"], loading = 1 }
rifle = { range = [4, 10, 20, 30], die = "d10", to_hit = ["2+", "4+", "5+", "7+"], loading = 2 }
sword = {}
bayonet = {}

[troops]
Line = { weapons = "musket, bayonet" }
Rifleman = { weapons = "rifle, sword", traits = "crack shot" }
Recruit = { weapons = "rifle" }

[counters]
wounds = {}
endurance = { start = 4, limit = 4 }
to_load = {}
cowering = { limit = 2, each_turn = -1 }

[tests.fire]
only_if = "no to_load"
roll = "die"
needs = "to_hit"
natural = { 1 = "miss" }
results = { hit = "target +1 wounds", miss = "(roll again for a man within an inch)" }
always = "+loading to_load"

[tests.fire.modifiers]
"crack shot" = 1
"weapon rested" = 1
"each wound" = -1
"no endurance" = -1
"target in soft cover" = -2
"target in hard cover" = -3

[tests.melee]
opposed = "rolls"
roll = "d10"
modifiers = { sword = 3, bayonet = 2, "no endurance" = -1, "each wound" = -1 }
results = { win = "target +1 wounds, target cowering", lose = "+1 wounds, +2 cowering" }
always = "both -1 endurance"

[tests.load]
by = "figure"
once = true
always = "-1 to_load"
"""


def test_a_die_by_weapon_bands_and_a_modifier_for_each_wound():
    table = Table(file_of(MUSKETS, "1 Rifleman", "1 Line"))
    assert table.chance("fire troop:Recruit range:15 cover:hard") == Fraction(3, 10)
    assert table.chance("fire troop:Line range:8") == Fraction(1, 2)
    assert table.chance("fire troop:Recruit range:4 wounds:2 endurance:0") == Fraction(6, 10)
    assert table.chance("fire troop:Rifleman range:2 with:weapon rested") == Fraction(9, 10)
    table.give("fire 1 2 range:30", 7)
    assert (table.count("1a", "to_load"), table.count("2a", "wounds")) == (2, 1)


def test_an_opposed_d10_with_counters_for_both_that_wear_off():
    table = Table(file_of(MUSKETS, "1 Rifleman", "1 Line"))
    assert list(table.odds("melee troop:Rifleman target:Line").values()) == [
        Fraction(55, 100),
        Fraction(9, 100),
        Fraction(36, 100),
    ]
    table.give("melee 1 2; done", 5, 5)
    assert (table.count("1a", "endurance"), table.count("2a", "endurance"), table.count("2a", "wounds")) == (3, 3, 1)
    with pytest.raises(Refusal, match="cannot move now"):
        table.give("move 2", seat="second")
    table.give("done", seat="second")
    table.give("move 2", seat="second")


PLAINS = """
cover = ["open", "soft", "hard"]
bands = ["close", "effective", "long"]

[weapons]
carbine = { range = [12, 24, 30], shots = 1 }
cannon = { range = [60, 120, 150], shots = 1 }
Gatling = { range = [36, 60, 70], shots = 12 }

[troops]
Trooper = { weapons = "carbine" }

[counters]
jammed = { limit = 2, each_turn = -1 }

[tests.fire]
only_if = "not jammed"
roll = "d10 from 0"
dice = "shots"
natural = { "0 if cannon" = "double", "9 if Gatling" = "jam" }
results = { hit = "target casualty", double = "target 2 casualties", jam = "+2 jammed" }

[tests.fire.needs]
close = { "target in hard cover" = "3-", "target in soft cover" = "4-", otherwise = "5-" }
effective = { "target in hard cover" = "2-", "target in soft cover" = "3-", otherwise = "4-" }
long = { "target in hard cover" = "1-", "target in soft cover" = "2-", otherwise = "3-" }

[tests.morale]
roll = "d10 from 0"
needs = "under figures"
results = { fail = "(it turns and runs)" }
"""


def test_a_die_read_from_nought_by_band_and_cover_with_natural_faces():
    table = Table(file_of(PLAINS, "1 Trooper", "4 Troopers"))
    assert table.chance("fire range:12") == Fraction(6, 10)
    assert table.chance("fire range:30 cover:hard") == Fraction(2, 10)
    assert table.chance("fire range:30 cover:hard modifier:+1") == Fraction(3, 10)
    assert table.chance("fire weapon:cannon range:10", "double") == Fraction(1, 10)
    assert 1 - table.chance("fire weapon:Gatling range:10 count:jam", "0 jam") == 1 - Fraction(9, 10) ** 12
    assert table.chance("morale left:4") == Fraction(4, 10)
    table.give("fire 1 2 range:30 cover:hard", 10)
    assert table.left("2") == 3


BRIGADES = """
[troops]
Guard = { grade = 3, traits = "class A" }
Militia = { grade = 1, traits = "class C" }
Line = { grade = 2 }

[counters]
order = { of = "unit", states = ["formed", "disordered", "shaken", "routing"] }

[tests.fire]
by = "unit"
needs = "6+"
modifiers = { "each grade" = 1, shaken = -2, disordered = -1, "each casualty" = -1, "enemy in town or wood" = -1 }
results = { hit = "target casualty" }

[tests.melee]
by = "unit"
opposed = "factors"
roll = "2d6"
modifiers = { "line against column" = 2, "class A" = 1, "class C" = -1, shaken = -2, "each casualty" = -1 }
table = { "2-3" = "disaster", "4-5" = "repulse", "6-7" = "even", "8-9" = "success", "10+" = "triumph" }

[tests.melee.results]
disaster = "3 casualties, routing, target casualty"
repulse = "2 casualties, shaken, target casualty, (retires 4 inches)"
even = "both casualty, both disordered"
success = "casualty, target 2 casualties, target shaken, (the loser retires 4 inches)"
triumph = "casualty, target 3 casualties, target routing"

[tests.morale]
after = "any casualty"
only_if = "not routing"
modifiers = { "class A" = 1, "general attached" = 1, shaken = -1, "each casualty" = -1 }
table = { "3+" = "pass", "1-2" = "shaken", "0 or less" = "routing" }

[tests.rally]
always = "-1 order"
"""


def test_one_roll_on_the_difference_with_results_for_both_sides():
    table = Table(file_of(BRIGADES, "8 Militia", "8 Guards"))
    for query in ("melee troop:Guard target:Militia", "melee troop:Line target:Line with:target line against column"):
        assert [36 * chance for chance in table.odds(query).values()] == [0, 3, 7, 11, 15]
    table.give("melee 1 2", 4, 4, 6)  # the Guards have the factors, so it is their roll, and then their morale
    assert (table.left("1"), table.count("1", "order"), table.left("2"), table.count("2", "order")) == (5, 3, 7, 0)


def test_a_test_with_three_outcomes_and_a_ladder_that_is_climbed():
    table = Table(file_of(BRIGADES, "8 Guards", "8 Line"))
    assert table.odds("morale troop:Line left:6 of:8") == {
        "pass": Fraction(1, 3),
        "shaken": Fraction(1, 3),
        "routing": Fraction(1, 3),
    }
    assert table.chance("fire troop:Guard with:in town or wood") == Fraction(1, 2)
    assert "Theirs lost 2h; Theirs shaken" in table.give("fire 1 2", 3, 3)
    assert "Theirs disordered" in table.give("do 2 rally", seat="second")


TRENCHES = """
[troops]
Corps = { strength = 3 }

[counters]
demoralised = { of = "unit", limit = 1 }

[tests.melee]
by = "unit"
columns_by = "odds of strength"
columns = ["1-1", "2-1", "3-1", "4-1", "5-1", "6-1"]
cap = 3

[tests.melee.modifiers]
fort = -2
entrenched = -1
"target demoralised" = 1
"each tank" = 1
"above the last column" = 1
"below the first column" = -1

[tests.melee.table]
0 = "AE AA AA AD BD BD"
1 = "AA AA AD BD BD DD"
2 = "AD AD BD BD DD DX"
3 = "BD BD BD DD DX DE"
4 = "BD BD DD DX DE DE"
5 = "DD DD DX DE DE DE"
6 = "DX DX DE DE DE DE"

[tests.melee.results]
AE = "destroyed"
AA = "(attacker attrition)"
AD = "demoralised"
BD = "both demoralised"
DD = "target demoralised"
DX = "(exchange)"
DE = "target destroyed"
"""


@pytest.mark.parametrize(
    ("options", "sixths"),
    [
        ("left:5 target_left:2", {"AA": 1, "AD": 1, "BD": 2, "DD": 1, "DX": 1}),
        ("left:1 target_left:1 with:fort, entrenched", {"AE": 3, "AA": 1, "AD": 1, "BD": 1}),
        ("left:3 target_left:1 with:9 tanks", {"DD": 1, "DX": 1, "DE": 4}),
        ("left:7 target_left:1", {"DX": 1, "DE": 5}),
        ("left:1 target_left:2", {"AE": 1, "AA": 1, "AD": 1, "BD": 2, "DD": 1}),
    ],
)
def test_odds_columns_with_a_cap_and_rows_that_take_all_beyond_them(options, sixths):
    odds = Table(file_of(TRENCHES, "5 Corps", "2 Corps")).odds(f"melee {options}")
    assert {outcome: 6 * chance for outcome, chance in odds.items() if chance} == sixths


CHAINS = """
[weapons]
axe = { blows = 1, damage = 2 }
[troops]
Knight = { weapons = "axe", save = "3+" }
[counters]
wounds = { limit = 4, at_limit = "casualty" }
[tests.melee]
needs = "4+"
dice = "blows"
modifiers_to_dice = { charging = 1, "each wound" = -1 }
results = { hit = "target tests save" }
[tests.save]
needs = "save"
modifiers = { "shield raised" = 1 }
results = { fail = "+enemy damage wounds" }
[tests.duel]
by = "figure"
opposed = "rolls"
ties = "roll again"
modifiers = { "each wound" = -1 }
"""


def test_a_hit_then_a_save_then_damage_and_modifiers_to_the_dice():
    table = Table(file_of(CHAINS, "1 Knight", "2 Knights"))
    assert table.odds("melee") == {
        "hit → save pass": Fraction(1, 3),
        "hit → save fail": Fraction(1, 6),
        "miss": Fraction(1, 2),
    }
    assert table.chance("melee with:shield raised", "hit → save fail") == Fraction(1, 12)
    with pytest.raises(Refusal, match="no dice"):
        table.odds("melee wounds:1")
    table.give("melee 1 2 with:charging", 4, 5, 1, 2)
    assert table.left("2") == 1


def test_ties_rolled_again():
    table = Table(file_of(CHAINS, "1 Knight", "1 Knight"))
    assert table.odds("duel target_wounds:1") == {"win": Fraction(21, 31), "lose": Fraction(10, 31)}
    assert "#1 [3] v #1 [3] #1 [2] v #1 [5] lose" in table.give("do 1 duel", 3, 3, 2, 5)


CLUB = """
bands = ["too close", "far"]
[weapons]
mortar = { range = [6, 48] }
[troops]
Man = { weapons = "mortar" }
Ace = { weapons = "mortar" }
[counters]
pins = {}
down = { limit = 1 }
[tests.fire]
only_if = "not too close"
needs = "4+"
modifiers = { "per pin (max 2)" = -1, "each spotter (max 1)" = 1 }
results = { hit = "test damage", miss = "test second try" }
[tests."second try"]
only_if = "Ace"
needs = "4+"
results = { hit = "test damage" }
[tests.damage]
roll = "d3"
table = { 1 = "target +1 pins", 2 = "target +2 pins", 3 = "target +3 pins, target (goes to ground)" }
[tests.morale]
needs = "4+"
modifiers = { "enemy within 6 in" = -1 }
results = { fail = "down" }
"""


def test_the_manuals_ways_to_say_other_things():
    table = Table(file_of(CLUB, "1 Ace and 2 Men", "3 Men"))
    assert table.chance("fire troop:Ace range:9", "miss → second try miss") == Fraction(1, 4)
    assert table.chance("fire range:9 pins:5", "miss") == Fraction(5, 6)
    assert table.chance("fire range:9 with:3 spotters", "miss") == Fraction(1, 3)
    with pytest.raises(Refusal, match="not too close"):
        table.odds("fire range:6")
    assert "Target goes to ground" in table.give("fire 1a 2 range:9", 4, 3)
    assert table.state.figure("2c").counters == {"pins": 3}


def test_any_enemy_is_no_target_and_a_units_result_marks_all_its_figures():
    table = Table(file_of(CLUB, "3 Men", "3 Men"))
    assert "against" not in table.give("morale 1 with:enemy within 6 in", 4)
    assert [figure.counters for figure in table.state.unit("1").figures] == [{"down": 1}] * 3
