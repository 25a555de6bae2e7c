"""The veteran, in set positions and over whole games."""

import pytest

from referee.computer.simulation import play_out
from rules.sniper.computer.player import veteran
from rules.sniper.men import Condition, Gun, Item
from rules.sniper.tables import Weapon
from tests.rules.sniper.towns import RULES, SPLIT, STREET, Script, Table


def plan(table, seat="red"):
    """His lines, without the `done` that must end them."""
    decision = next(decision for decision in RULES.pending(table.state) if decision.seat == seat)
    *lines, last = map(str, veteran(table.view(seat), decision))
    assert last == "done"
    return lines


def play(table, **throws):
    table.turn("; ".join(plan(table)), **throws)


def holding(drawing, red, blue, **options):
    """Red must keep a man on A1."""
    return Table(drawing, red, blue, goal="clear", attacker="blue", **options)


def test_he_fires_at_the_easier_target_and_then_lies_down():
    table = holding(STREET, "A1", "P1, R3")
    table.set("2a", prone=True)
    assert plan(table) == ["fire 1a 2b", "do 1a prone"]


def test_he_watches_the_way_that_an_unseen_enemy_must_come():
    table = holding("#....... ######.# #.......", "B1 AR", "B3", objective="B1-B1")
    table.state.facings["1a"] = "W"
    table.turn("; ".join(plan(table)), "move 2a G1")
    assert [shot[:2] for shot in table.shots] == [("1a", "2a")]


def test_of_the_objective_hexes_he_picks_the_one_with_cover():
    table = Table("." * 34 + " ...%" + "." * 30, "A1 unarmed", "AH1 MG", goal="reach", objective="C1-D2")
    play(table)
    assert table.at("1a") == "D2"


def test_he_leaves_a_good_shot_to_be_on_the_objective_at_the_turn_limit():
    table = Table(STREET, "H1", "R1", turn_limit=1)
    play(table)
    assert table.state.result.winners == ("red",)
    assert table.at("1a") == "A1"


@pytest.mark.parametrize(("enemy", "deed"), [("J1", 'do 1a "draw pistol"'), ("AH1", "do 1a reload")])
def test_he_draws_the_pistol_only_if_it_would_reach(enemy, deed):
    table = holding(STREET, "A1 MG", enemy)
    table.set("1a", gun=Gun(weapon=Weapon.MG, reloading=2))
    assert plan(table)[0] == deed


def test_he_fixes_his_bayonet_out_of_sight_before_storming():
    table = Table(SPLIT, "Z1", "Z3", goal="clear", objective="Z3-Z3")
    assert plan(table)[0] == "do 1a FB"


def test_he_goes_round_an_enemy_in_his_way():
    table = Table(STREET, "A2 unarmed", "C2 unarmed", goal="reach", objective="G2-G2", turn_limit=1)
    play(table)
    assert table.at("1a") == "G2"


def test_unarmed_partisans_get_a_tool_or_else_a_blade_and_take_it_out():
    table = holding(SPLIT, "C1, A1 unarmed, B1 unarmed", "A3", kind="partisan", dice=Script(blades="1", tools="1"))
    table.order("red", "; ".join([*plan(table), "done"]))
    assert [table[who].stowed for who in ("1a", "1b", "1c")] == [[], [Item.TOOL], [Item.KNIFE]]
    table.state.scenario = table.scenario.but(objective="A1-C1")
    play(table)
    assert [table[who].holding for who in ("1b", "1c")] == [Item.TOOL, Item.KNIFE]


def test_his_lines_replace_what_a_person_had_plotted():
    fresh, begun = (Table(STREET, "H1, H2", "AH1") for _ in range(2))
    begun.order("red", "do 1a drop; move 1b Z3")
    for table in (fresh, begun):
        table.order("red", "; ".join(plan(table)))
    assert fresh.state.plots
    assert begun.state.plots == fresh.state.plots


@pytest.mark.parametrize("scenario", RULES.scenarios)
def test_veterans_finish_a_game_with_no_order_refused(scenario):
    outcome = play_out("sniper", RULES.scenarios[scenario], ["veteran", "veteran"], "1")
    assert outcome.result
    assert outcome.refused == 0


def test_the_last_man_of_a_squad_is_offered_only_orders_that_he_can_take():
    table = Table(".%........", "B1, C1", "J1", objective="I1-I1", places={"Yard": "A1"})
    table.set("1b", condition=Condition.KILLED)
    offered = [str(offer.order) for offer in RULES.offers(table.view("red"), "red")]
    assert "move 1a Yard" in offered
    assert "move 1 Yard" not in offered  # a squad makes for the cover beside its goal, and he is in it
