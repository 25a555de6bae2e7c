"""Campaign files, and what is said of their faults."""

import random
import re
from itertools import combinations

import pytest

from rules.campaigns.plan import Plan
from rules.refusal import Refusal
from rules.registry import CARRY_OVER, ruleset
from tests.rules.campaigns.valley import VALLEY, built_in, plan_of

LANE = """
[scenarios.lane]
goal = "hold"
attacker = "red"
objective = "E1-F2"
deployment = { red = "A1", Blue = "L5" }
map = '''
............
............
............
............
............
'''
"""
ON_THE_LANE = VALLEY.replace('"block"', '"lane"') + LANE
STEPNEY = CARRY_OVER["sidney"].campaign_files[0].read_text(encoding="utf-8")


def faults(text, game="sniper"):
    with pytest.raises(Refusal) as refusal:
        plan_of(text, game)
    return str(refusal.value).splitlines()


def line_with(text, words):
    return text[: text.index(words)].count("\n") + 1


def test_links_run_both_ways_and_forces_start_at_home():
    plan = plan_of(VALLEY)
    assert [plan.areas[link].name for link in plan.areas[3].links] == ["Mill", "Farm", "Fort"]
    assert [force.area for force in plan.forces] == [0, 0, 5, 5]
    assert (plan.name, list(plan.scenarios)) == ("Test", ["patrol", "block"])
    assert Plan.model_validate_json(plan.model_dump_json()) == plan


def test_a_battlefield_needs_no_forces_and_a_built_in_one_can_be_changed():
    tables = "[tables.panic]\nregular = 2\n"
    plan = plan_of(f"{ON_THE_LANE}[scenarios.Patrol]\nturn_limit = 6\n{tables}")
    patrol, lane = (plan.scenario(key, ruleset("sniper", "board")) for key in plan.scenarios)
    assert (patrol.name, patrol.turn_limit, lane.name) == ("Patrol clash", 6, "lane")
    assert patrol.tables.panic["regular"] == lane.tables.panic["regular"] == 2


@pytest.mark.parametrize(
    ("game", "text", "battles"),
    [
        ("sniper", 'battles = ["block", "The wreck"]\n[[forces]]\nname = "Able"\nmen = 4', ("block", "ambush")),
        ("sidney", 'kind = "league"', ("siege",)),
        ("frag", 'battles = "airlock"', ("airlock",)),
    ],
)
def test_a_league_has_a_list_of_battles_and_no_map(game, text, battles):
    plan = plan_of(text, game)
    assert (plan.battles, plan.has_map) == (battles, False)


@pytest.mark.parametrize(
    ("old", "new", "on", "said"),
    [
        ("turns = 3", "trns = 3", "", "Did you mean turns?"),
        ("turns = 3", "turns = 300", "", "30"),
        ("turns = 3", 'turns = "soon"', "", "is not a number"),
        ("turns = 3", 'battles = ["patrol"]', "", "that is for a league"),
        ('home = "Fort"', 'home = "Frot"', "", "Did you mean Fort?"),
        ('home = "Fort"', 'home = "Fort"\nholds = "Camp"', 'name = "Camp"', "both sides start with Camp"),
        ('goal = ["Mill", "Farm"]', 'goal = ["Camp"]', "", "cannot be a goal"),
        ('goal = ["Mill", "Farm"]', 'goal = ["Fort"]', "", "would win at once"),
        ('name = "Wood"', 'name = "FARM"', "", "another is called"),
        ('links = ["Mill", "Farm"]', 'links = ["Mill", "Fram"]', "", "Did you mean Farm?"),
        ('name = "Wood"', 'name = "Wood"\n[[areas]]\nname = "Isle"', 'name = "Isle"', "no links lead"),
        ('name = "Wood"', 'name = "Wood"\nat = [5, 5]', 'name = "Camp"', "give every area its at"),
        ("value = 3", "at = [5, 500]", "", "100"),
        ("value = 3", 'scenery = "moon"', "", "woods"),
        ('scenario = "lane"', 'scenario = "blok"', "", "Did you mean block?"),
        ('name = "Yoke"', 'name = "able"', "", "another is called"),
        ('name = "Yoke"\nside = "East"', 'name = "Yoke"\nside = "Eats"', 'side = "Eats"', "Did you mean East?"),
        ('name = "Baker"\nside = "West"', 'name = "Baker"', '[[forces]]\nname = "Baker"', "say whose it is"),
        (
            'side = "West"\nmen = 6\n\n[[forces]]\nname = "B',
            'side = "West"\n[[forces]]\nname = "B',
            "[[forces]]",
            "men",
        ),
        ('name = "Able"', 'name = "Able"\nweapons = "7 R"', "[[forces]]", "7 weapons for 6 men"),
        ("men = 6\n\n[scen", "men = 21\n\n[scen", '[[forces]]\nname = "Yoke"', "at most 20 men"),
        ("men = 6\n\n[scen", "men = 20\n\n[scen", "[scenarios.lane]", "too small"),
        ('side = "East"', 'side = "West"', '[[sides]]\nname = "East"', "a side needs 1 to 6"),
        ("[scenarios.lane]", '[[story]]\nturn = 4\ntext = "Late."\n[scenarios.lane]', "turn = 4", "only 3 turns"),
        ('goal = "hold"', 'gaol = "hold"\ngoal = "hold"', "gaol", "Did you mean goal?"),
        ("Blue =", "Bleu =", "deployment", "Did you mean blue?"),
        ("[scenarios.lane]", "[scenarios.spare]\nfgo = true\n[scenarios.lane]", "fgo", "no such key"),
        ("[scenarios.lane]", "[tables]\npanick = 1\n[scenarios.lane]", "panick", "Did you mean panic?"),
    ],
)
def test_a_fault_is_given_with_its_line(old, new, on, said):
    assert old in ON_THE_LANE
    text = ON_THE_LANE.replace(old, new)
    first = faults(text)[0]
    assert first.startswith(f"Line {line_with(text, on or new)}, ")
    assert said in first


def test_faults_in_the_map_and_in_a_battlefield_are_given_together():
    assert len(faults(ON_THE_LANE.replace('home = "Fort"', 'home = "Frot"').replace('"A1"', '"Z9"'))) == 2


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('class = "police"', 'class = "anarchists"', "the second side fights as the Authorities"),
        ("figures = 4", "figures = 9", "too small"),
        ("at = [62, 6]", "at = [94, 10]", "another area is drawn there"),
    ],
)
def test_faults_of_a_sidney_street_campaign(old, new, said):
    assert re.match(rf"Line \d+, .*{said}", faults(STEPNEY.replace(old, new), "sidney")[0])


def test_a_map_needs_two_sides_enough_areas_and_a_game_with_forces():
    assert [fault.split(": ")[0] for fault in faults('kind = "map"')] == ["Sides", "Areas"]
    assert "no campaigns on a map" in faults(VALLEY.replace('game = "sniper"', ""), "frag")[0]


ABSURD = (
    "-1",
    "0",
    "1e99",
    "nan",
    "true",
    '""',
    '"3a"',
    "[]",
    "[[]]",
    "[1, 'x']",
    "{}",
    "{ a = 1 }",
    "[{}]",
    "1910-12-16",
)


@pytest.mark.parametrize(("game", "text"), [("sniper", ON_THE_LANE), ("sidney", STEPNEY)], ids=["sniper", "sidney"])
def test_any_value_anywhere_is_read_or_refused(game, text):
    lines, chooser, refused = text.split("\n"), random.Random(0), 0
    assignments = [number for number, line in enumerate(lines) if re.match(r"\w+ = ", line)]
    for _ in range(200):
        number, changed = chooser.choice(assignments), lines.copy()
        changed[number] = f"{lines[number].split()[0]} = {chooser.choice(ABSURD)}"
        try:
            plan_of("\n".join(changed), game)
        except Refusal:
            refused += 1
    assert refused > 100


@pytest.mark.parametrize("key", ["sides", "areas", "forces", "story", "battles", "scenarios", "tables", "scenarios.x"])
def test_a_list_or_table_of_the_wrong_type_is_refused(key):
    for value in ("7", "[[1]]", "{ a = 1 }", "[{ a = 1 }]", "1910-12-16"):
        assert faults(f'kind = "league"\n{key} = {value}')[0].startswith("Line 2, ")


def _crosses(first, second):
    def sides_of(line, points):
        (x, y), (to_x, to_y) = line
        return [(to_x - x) * (py - y) - (to_y - y) * (px - x) for px, py in points]

    return all(a * b < 0 for a, b in (sides_of(first, second), sides_of(second, first)))


@pytest.mark.parametrize("game", ["sniper", "sidney"])
def test_a_built_in_campaign_has_short_battles_and_no_links_that_cross(game):
    plan, rules = built_in(game), ruleset(game, "board")
    links = [(area.at, plan.areas[link].at) for area in plan.areas for link in area.links]
    assert not any(_crosses(*pair) for pair in combinations(links, 2))
    limit = "turn_limit" if game == "sniper" else "move_limit"
    assert max(getattr(plan.scenario(key, rules), limit) for key in plan.scenarios) <= 8
    assert all(plan.story_for(turn) for turn in range(1, plan.turns + 1))
