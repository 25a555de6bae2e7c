"""Mixed weapons, reinforcements, and clearing the roster."""

import pytest

from reports.card import plain
from reports.registry import PRESENTATIONS
from reports.wording.dispatch import told
from rules.orders import Order
from rules.protocol import REFEREE
from rules.refusal import Refusal
from rules.sidney.events import Marched
from rules.sidney.roster import new_unit
from tests.rules.sidney.streets import RULES, SIEGE, Street, Table, TypedDice


def unit(kind="soldiers", **changes):
    return {"name": "Fusiliers", "class": kind, "figures": 4, "weapon": "rifle", **changes}


def enlisted(*orders):
    scenario = SIEGE
    for order in orders:
        scenario = RULES.enlist(scenario, order).scenario
    return scenario


def set_out(scenario):
    return RULES.setup(scenario, TypedDice(""))[0]


@pytest.mark.parametrize(
    ("options", "weapons"),
    [
        (unit("police", weapon="1 pistol, 3 rifles"), "pistol rifle rifle rifle"),
        (unit("anarchists", weapon="2x Rifle and 2 revolvers"), "rifle rifle pistol pistol"),
        (unit(weapon="pistol, 2 rifle 1 sniper"), "pistol marksman marksman sniper"),
        (unit(weapon="2 pistol, 2 rifle", snipers=1), "pistol pistol sniper marksman"),
        (unit(weapon="pistol", snipers=1), "sniper pistol pistol pistol"),
        (unit(weapon="sniper rifles", snipers=1), "sniper sniper sniper sniper"),
        (unit(weapon="marksman"), "marksman marksman marksman marksman"),
    ],
)
def test_figures_are_armed_in_the_order_of_the_list(options, weapons):
    assert new_unit(Order.of("unit", **options)).weapons == weapons.split()


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (unit(weapon="2 rifle, 1 pistol"), "3 weapons for 4 figures"),
        (unit(weapon="999 rifle"), "999 weapons for 4 figures"),
        (unit(weapon="3 rifle, 1 bomb"), "Use bombs:"),
        (unit(weapon="3 rifle, 1 cannon"), "no weapon called “cannon”"),
        (unit(weapon=","), "one weapon for all"),
        (unit("police", weapon="3 rifle, 1 sniper"), "Only soldiers may be snipers"),
        (unit("anarchists", weapon="3 pistol, 1 marksman"), "Only soldiers shoot as marksmen"),
        (unit(weapon="2 sniper, 2 rifle", snipers=1), "list 2 snipers"),
        (unit(weapon="3 sniper, 1 rifle"), "makes 5 snipers"),
    ],
)
def test_a_list_that_the_rules_do_not_allow_is_refused(options, reason):
    with pytest.raises(Refusal, match=reason):
        enlisted(Order.of("unit", **options))


def test_giving_to_a_mixed_unit_keeps_its_snipers():
    mixed = Order.of("unit", **unit(weapon="2 pistol, sniper, rifle"))
    assert enlisted(mixed).units[-1].summary == "4 soldiers with 2 pistols and 2 rifles, 1 sniper"
    for item, weapons in {"sniper": "pistol pistol sniper sniper", "pistol": "sniper pistol pistol pistol"}.items():
        assert enlisted(mixed, Order.of("give", who="Fusiliers", item=item)).units[-1].weapons == weapons.split()


def test_reinforcements_on_the_tabletop_act_at_once_each_with_his_own_weapon():
    table = Table()
    happened = table.referee("unit", **unit("anarchists", name="Letts", weapon="2 pistol, 2 rifle"))
    assert plain(told(happened)[0]).startswith("Reinforcements for the Anarchists: Letts, 4 anarchists with 2 pistols")
    assert PRESENTATIONS["sidney"].summary.news(happened, table.state, "authorities").startswith("Letts arrived.")
    assert table("fire Letts 2 range:15").firers == ["5c", "5d"]


def test_reinforcements_on_the_board_come_on_in_their_zone_whatever_their_name():
    street = Street("C12", "K12")
    street.state.scenario = street.state.scenario.but(deployment={"Fusiliers": "K13"})
    happened = street.referee("unit", **unit("anarchists"))
    assert [figure for figure, _ in happened.one(Marched).ends] == ["3a", "3b", "3c", "3d"]
    assert street.state.spots_of(street.state.unit("3").standing) <= SIEGE.zone("anarchists")
    assert street("move 3 outside").one(Marched).who == "Fusiliers"


def test_reinforcements_keep_to_the_limits():
    table = Table()
    table.set("4a-b", fate="casualty")
    for options, reason in [
        (unit(name="GANG"), "already a unit or figure called “GANG”"),
        (unit(snipers=3), "makes 5 snipers"),
        (unit(arrives=13), "by move 12"),
    ]:
        with pytest.raises(Refusal, match=reason):
            table.referee("unit", **options)
    for number in range(20):
        table.referee("unit", **unit(name=f"Section {number}"))
    with pytest.raises(Refusal, match="at most 24 units"):
        table.referee("unit", **unit())


def test_reinforcements_overflow_their_zone_but_not_the_board():
    street = Street("C12", "K12")
    for name in ("Letts", "Poles"):
        street.referee("unit", **unit("anarchists", name=name, figures=100))
    assert len(street.state.occupied) == 202
    with pytest.raises(Refusal, match="at most 300 figures, and that makes 301"):
        street.referee("unit", **unit(figures=99))


def test_clearing_empties_one_side_or_both_and_then_no_game_can_start():
    one = RULES.enlist(SIEGE, Order.of("clear", side="auth"))
    assert (one.scenario.roster_names, one.seat) == (("Gang",), "authorities")
    with pytest.raises(Refusal, match="The Authorities have no unit"):
        one.scenario.check_ready()
    both = RULES.enlist(SIEGE, Order.of("clear"))
    assert (both.scenario.units, both.seat) == ((), REFEREE)
    with pytest.raises(Refusal, match="no side called"):
        enlisted(Order.of("clear", side="red"))


@pytest.mark.parametrize("first", [[], [Order.of("clear", side="anarchists")]])
def test_a_unit_that_is_replaced_or_added_again_keeps_its_squares(first):
    state = set_out(enlisted(*first, Order.of("unit", **unit("anarchists", name="GANG"))))
    assert state.spots_of(state.standing("anarchists")) == set(SIEGE.spots(SIEGE.deployment["Gang"], "Gang")[:4])


def test_a_name_that_changes_sides_does_not_start_among_the_enemy():
    swapped = [Order.of("unit", **unit("police", name="Gang")), Order.of("unit", **unit("anarchists", name="Guards"))]
    state = set_out(enlisted(Order.of("clear"), *swapped))
    for side in ("anarchists", "authorities"):
        assert state.spots_of(state.standing(side)) <= SIEGE.zone(side)
