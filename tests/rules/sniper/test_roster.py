"""Named men, reinforcements, and an empty roster."""

import pytest

from referee.computer.simulation import SeededDice
from reports.card import plain
from reports.sniper import status
from reports.wording.dispatch import briefly
from rules.files.documents import read_document
from rules.files.merging import with_scenario
from rules.orders import Order
from rules.protocol import REFEREE
from rules.refusal import Refusal
from rules.sniper.computer.player import veteran
from rules.sniper.forces import Veteran
from tests.rules.sniper.games import Game, on_the_board, on_the_tabletop
from tests.rules.sniper.journal import TABLETOP
from tests.rules.sniper.towns import RULES, SPLIT

both_modes = pytest.mark.parametrize("begin", [on_the_tabletop, on_the_board])
PATROLS = TABLETOP.scenarios["tabletop"]


def enlisted(*orders, rules=TABLETOP, scenario=PATROLS):
    for order in orders:
        scenario = rules.enlist(scenario, order).scenario
    return scenario


def name(who, names):
    return Order.of("name", who=who, names=names)


def test_men_named_in_the_lobby_take_the_field_by_those_names():
    scenario = enlisted(name("1", "Ivan, , Oleg"), name("Oleg", "Olga"), Order.of("give", who="ivan", item="MG"))
    assert "Ivan (1a), Olga (1c)" in " ".join(map(plain, status.roster(scenario, "red")))
    state, _ = TABLETOP.setup(scenario, SeededDice(0))
    assert (state.own_names(), state.man("1a").weapon) == ({"1a": "Ivan", "1c": "Olga"}, "MG")


@pytest.mark.parametrize(
    ("who", "names", "reason"),
    [
        ("1b-c", "A, B, C", "3 names for 2 men"),
        ("2a", "IVAN", "already a man or a squad"),
        ("2", "Hans, hans", "already a man or a squad"),
        ("2a", "Town guard", "already a man or a squad"),
        ("2a", "1b", "mistaken for an id"),
        ("2a", "x" * 41, "at most 40"),
        ("2a", ", ,", "at least one name"),
    ],
)
def test_names_that_will_not_do(who, names, reason):
    with pytest.raises(Refusal, match=reason):
        enlisted(name("1a", "Ivan"), name(who, names))
    game = on_the_tabletop()
    game.give(REFEREE, name("1a", "Ivan"))
    assert reason in game.refused(REFEREE, name(who, names))


@pytest.mark.parametrize(
    "text",
    [
        'squads = [{name="A", side="red", men=3, names="Ivan, Oleg"}, {name="B", side="blue", men=1}]',
        'squads = [{name="A", side="red", men=3, names=["Ivan", "Oleg"]}, {name="B", side="blue", men=1}]',
        'name,side,men,names\nA,red,3,"Ivan, Oleg"\nB,blue,1,',
    ],
)
def test_a_file_names_men(text):
    scenario = with_scenario(TABLETOP, PATROLS, read_document(text.encode()), "Mine")
    assert scenario.own_names == {"1a": "Ivan", "1b": "Oleg"}


def test_a_sheet_may_still_head_its_squads_with_names():
    scenario = with_scenario(TABLETOP, PATROLS, read_document(b"names,side,men\nA,red,3\nB,blue,1"), "Mine")
    assert ([squad.name for squad in scenario.squads], scenario.own_names) == (["A", "B"], {})


@both_modes
def test_a_name_stands_for_an_id_and_is_shown_with_it(begin):
    game = begin()
    assert game.referee("name", who="1a-b", names="Ivan, Old Oleg") == "1a-b named Ivan, Old Oleg."
    game.referee("name", who="2a", names="Hans")
    assert game.state.pick("old, 2b, 1a Ivan") == ("1b", "2b", "1a")
    if game.rules.has_board:
        game.give("red", "move Old Oleg Hans")
        assert game.state.plots["1b"].route
        said = game.turn("fire ivan hans", hit="11", effect="1")
    else:
        assert "Old Oleg (1b) and 1c moved" in game.give("red", "move who:'Old Oleg,1c'")
        said = game.give("red", "fire ivan hans range:5", hit="11", effect="1")
    assert "Ivan (1a) fires on Hans (2a): killed" in said
    assert "Ivan (1a) kills Hans (2a)" in " ".join(map(plain, briefly(game.events)))
    assert "1a Ivan" in " ".join(map(plain, status.forces(game.view("blue"), "red")))
    assert game.rules.figures_called(game.view(REFEREE), "Ivan")[0] == ("1a",)


def test_a_name_on_both_sides_of_a_campaign_is_ones_own_man_or_as_a_target_the_enemys():
    men = tuple(Veteran(name=name) for name in ("Abbot", "Brandt", "Rourke"))
    scenario = PATROLS.but(squads=tuple(squad.but(veterans=men) for squad in PATROLS.squads))
    game = Game(TABLETOP, TABLETOP.setup(scenario, SeededDice(0))[0])
    assert "Abbot (2a) fires on Brandt (1b)" in game.give("blue", "fire Abbot Brandt range:5")
    assert game.state.pick("R") == game.state.squad("1").man_ids  # and not Rourke, as it read before men had names


def test_clearing_the_roster_empties_one_side_or_both_and_the_game_cannot_start():
    for rules in (TABLETOP, RULES):
        usual = next(iter(rules.scenarios.values()))
        cleared, _, seat = rules.enlist(usual, Order.of("clear", side="blue"))
        assert (cleared.squads, seat) == (usual.squads[:1], "blue")
        with pytest.raises(Refusal, match="There is no squad for Blue"):
            cleared.check_ready()
        cleared, _, seat = rules.enlist(usual, Order.of("clear"))
        assert (cleared.squads, seat) == ((), REFEREE)
        squads = [Order.of("squad", name=f"New {side}", side=side, men=2) for side in ("blue", "red")]
        state, _ = rules.setup(enlisted(*squads, rules=rules, scenario=cleared), SeededDice(0))
        assert len(state.everyone) == 4


@both_modes
def test_reinforcements_take_the_next_number_and_can_act_at_once(begin):
    game = begin(bayonets=False)
    said = game.referee("squad", name="Relief", side="red", men=2, weapons="MG", names="Ivan")
    assert "Relief joined Red as 3a-b: 2 regulars" in said
    assert game["3b"].stowed == ["tool"]
    assert [unit.id for unit in game.rules.units(game.view("red"), "red")] == ["1", "3"]
    game.give("red", "camp Ivan")
    assert "new name" in game.refused(REFEREE, Order.of("squad", name="relief", side="blue", men=1))
    assert "no side called" in game.refused(REFEREE, Order.of("squad", name="X", side="green", men=1))


@both_modes
def test_partisans_who_join_have_their_kit_shared_out_for_them(begin):
    game = begin()
    game.give(REFEREE, Order.of("squad", name="Band", side="blue", kind="partisan", men=3), blades="2", tools="1")
    assert [man.stowed for man in game.state.squad("3").men] == [["bayonet", "tool"], ["bayonet"], []]
    assert {event.audience for event in game.events[1:3]} == {("blue",) if game.rules.has_board else None}
    assert [decision.key for decision in game.rules.pending(game.state)] == ["t1", "t1"]


@pytest.mark.parametrize("secret_setup", [False, True])
def test_reinforcements_come_on_unseen_by_their_start_or_in_their_zone(secret_setup):
    zones = {"red": ["A1-F1"], "blue": ["K3-P3"]}
    game = on_the_board(SPLIT, "A1", "A3", zones=zones, secret_setup=secret_setup, dice=SeededDice(0))
    game.turn()
    game.referee("squad", name="Relief", side="blue", men=2)
    cells = {game.state.hexes[who] for who in ("2a", "3a", "3b")}
    assert len(cells) == 3
    assert cells <= (game.state.scenario.zone("blue") if secret_setup else {(0, 2), (1, 2), (2, 2)})
    assert [event.audience for event in game.events] == [None, ("blue",)]
    assert "3a" not in game.view("red").hexes
    for order in veteran(game.view("red"), game.rules.pending(game.state)[0]):
        game.give("red", order)


def test_the_map_limits_reinforcements_and_taking_them_back_takes_their_plots():
    game = on_the_board()
    assert "at most 51 men" in game.refused(REFEREE, Order.of("squad", name="Horde", side="red", men=60))
    earlier = game.state
    game.referee("squad", name="Relief", side="red", men=1)
    game.give("red", "camp 3a; camp 1a")
    game.give("blue", "fire 2a 3a")
    assert list(game.rules.rewound(earlier, game.state).plots) == ["1a"]
