"""A force as text: what is spelt reads back, and what people type is understood or refused by its line."""

import pytest

from referee.scenarios.forces.replacing import replaced
from referee.scenarios.forces.roster import Roster
from referee.scenarios.forces.spelling import spell
from referee.scenarios.setups import filled
from rules.orders import Order
from rules.refusal import Refusal
from rules.registry import RULESETS, ruleset


def tabletop(game):
    rules = ruleset(game, "tabletop")
    return rules, next(iter(rules.scenarios.values()))


def respelt(game, text, seat=None):
    rules, scenario = tabletop(game)
    return spell(Roster.of(rules), replaced(rules, scenario, text, seat).scenario, seat)


@pytest.mark.parametrize("rules", RULESETS.values(), ids=lambda rules: f"{rules.game}-{rules.mode}")
def test_every_built_in_force_can_be_made_again_from_its_text(rules):
    roster = Roster.of(rules)
    for scenario in (filled(rules, each, seats=4) for each in rules.scenarios.values()):
        assert replaced(rules, roster.with_units(scenario, []), spell(roster, scenario), None).scenario == scenario


@pytest.mark.parametrize(
    "line",
    [
        "Guards, soldiers, figures 8, rifle, snipers 2, arrives 3",
        "Guards: 8 Soldiers, rifles, 2 snipers, Arrives: 3. ",
        "- Guards; rifle; soldier; 8; arrives=3; sniper 2;",
        "1. “Guards”,\u00a0class 2, 8 figures, weapon: rifle, 2 snipers, arrives 3",
        "Guards\tsoldiers\t8\trifle\tsnipers 2\tarrives 3\t\t",
        "# Saturday\n\nAUTHORITIES\nGuards，soldiers，８，rifle，snipers：2，arrives 3",
    ],
)
def test_a_line_can_be_typed_in_many_ways(line):
    assert respelt("sidney", line, "authorities") == (
        "Authorities:\nGuards, soldiers, figures 8, rifle, snipers 2, arrives 3"
    )


def test_a_list_of_weapons_keeps_its_commas_and_a_heading_renames_a_side():
    typed = 'Germans:\n"1st, rear", 4 partisans, 2 R, machine pistol, unarmed\nBlue\nPicket, 2 men'
    assert respelt("sniper", typed) == (
        "Germans:\n“1st, rear”, partisan, men 4, 2 R, MP, unarmed\n\nBlue:\nPicket, regular, men 2, 2 R"
    )


def test_a_fighter_takes_bare_numbers_and_what_he_carries():
    assert respelt("frag", "Zed, 3, 2, 2, with carbine, armour 1") == (
        "Zed, health 3, speed 2, accuracy 2, armour 1, with Carbine"
    )


def test_a_line_that_is_left_alone_keeps_what_it_cannot_say():
    rules, scenario = tabletop("frag")
    armed = rules.enlist(filled(rules, scenario, 2), Order.of("give", who="Ash", item="Railgun 9", damage=9)).scenario
    new, events = replaced(rules, armed, spell(Roster.of(rules), armed).replace("Bolt", "Zed"), None)
    assert new.fighters[0] == armed.fighters[0]
    assert [(event.who, event.code) for event in events] == [("Bolt", "removed"), ("Zed", "added")]


def test_the_other_side_keeps_its_numbers():
    rules, scenario = tabletop("sidney")
    new, _ = replaced(rules, scenario, "Letts, 5 anarchists, pistol", "anarchists")
    assert new.roster_names == ("Letts", *scenario.roster_names[1:])


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("Letts 5 anarchists pistol", "with commas between"),
        ("Letts, anarchists, pistol", "needs figures"),
        ("Letts, 5 anarchists", "needs weapon"),
        ("Letts, 5 anarchists, sword", "sword"),
        ("Letts, 5 anarchists, pistol, 2", "Say what"),
        ("Letts, 5 anarchists, pistol, bmobs 2", "bmobs"),
        ("Letts, 5 anarchists, pistol, bombs 1, bombs 2", "twice"),
        ("Letts, 500 anarchists, pistol", "100"),
        ("first, 5 anarchists, pistol", "Line 1 has that name"),
        ("Guards, 5 anarchists, pistol", "Someone else's"),
        ("Yard, 5 police, pistol, side: authorities", "only for Anarchists"),
        ("Letts:", "no lines under it"),
    ],
)
def test_a_fault_names_its_line(line, reason):
    with pytest.raises(Refusal, match=rf"changed.\nLine 3, .*: .*{reason}"):
        respelt("sidney", f"First, 2 anarchists, rifle\n\n{line}", "anarchists")


def test_every_fault_is_given_up_to_ten():
    with pytest.raises(Refusal, match=r"(?s)Line 1,.*Line 10,.*And 2 more"):
        respelt("frag", "\n".join(f"Fighter {letter}, 4, 4, 4" for letter in "abcdefghijkl"))
