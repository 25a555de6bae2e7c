"""Forces in a battle's scenario, in every game that has them."""

from itertools import product

import pytest

from referee.computer.simulation import SeededDice
from referee.game import steps
from referee.game.steps import Step
from rules.campaigns import fielding
from rules.campaigns.armies import Harm, Party
from rules.campaigns.forces import Kit, Trooper
from rules.protocol import REFEREE
from rules.registry import CARRY_OVER, ruleset
from rules.text.names import LONGEST_NAME
from tests.rules.campaigns.valley import Field, built_in

GAMES = ("sniper", "sidney")


def parties_of(field, scenario, most=None):
    return [Party(force.name, scenario.seats[force.side].id, force.kit, force.men[:most]) for force in field.forces]


def test_a_third_of_a_force_that_is_caught_resting_miss_the_battle():
    able = Field()["Able"]
    assert fielding.present(able, caught_resting=False) == able.men
    assert fielding.present(able, caught_resting=True) == able.men[:4]
    del able.men[1:]
    assert fielding.present(able, caught_resting=True) == able.men


def test_shared_names_are_numbered_for_the_battle_only():
    long = "W" * LONGEST_NAME
    men = [Trooper(name=name, weapon="R") for name in ("Tom", "tom", "Able", long, long)]
    first, second = fielding.told_apart([Party("Able", seat, Kit(weapons=()), men) for seat in ("red", "blue")])
    names = [name for party in (first, second) for name in (party.name, *(man.name for man in party.men))]
    assert names[:4] == ["Able", "Tom", "tom 2", "Able 2"]
    assert len({name.lower() for name in names}) == 12
    assert max(map(len, names)) == LONGEST_NAME
    assert men[1].name == "tom"


@pytest.mark.parametrize(("game", "mode"), list(product(GAMES, ("board", "tabletop"))))
def test_any_forces_from_one_man_to_all_can_start_on_any_battlefield_and_come_back_unchanged(game, mode):
    field, armies, board, rules = Field(built_in(game)), CARRY_OVER[game], ruleset(game, "board"), ruleset(game, mode)
    grounds = [*board.scenarios.values(), *(field.plan.scenario(key, board) for key in field.plan.scenarios)]
    for ground, attacker in product(grounds, (0, 1)):
        for parties in (parties_of(field, ground), parties_of(field, ground, 1)[::3]):
            scenario = fielding.for_the_mode(armies.take_field(ground, parties, ground.seats[attacker].id, {}), rules)
            scenario.check_ready()
            state, _ = rules.setup(rules.scenario_type.model_validate_json(scenario.model_dump_json()), SeededDice(0))
            assert rules.pending(state)
            assert scenario.roster_names == tuple(party.name for party in parties)
            for unit, party in enumerate(parties, 1):
                assert armies.fates(state, unit, party.men) == [(m.name, Harm.NONE, 0, m.weapon) for m in party.men]


@pytest.mark.parametrize(("game", "mode"), list(product(GAMES, ("board", "tabletop"))))
def test_veterans_are_marked_and_so_are_the_wounded_where_the_game_has_no_wounds(game, mode):
    field, armies, rules = Field(built_in(game)), CARRY_OVER[game], ruleset(game, mode)
    field.forces[0].men[1].kills = field.forces[3].men[0].kills = 3
    field.forces[1].men[2].wounded = True
    late = field.forces[1]  # a marker must wait for a Sidney Street unit that has yet to arrive
    late.kit = late.kit.but(details={**late.kit.details, "arrives": 3})
    ground = next(iter(ruleset(game, "board").scenarios.values()))
    parties = parties_of(field, ground)
    state, _ = rules.setup(fielding.for_the_mode(armies.take_field(ground, parties, None, {}), rules), SeededDice(0))
    for order in fielding.markers(armies, {unit: party.men for unit, party in enumerate(parties, 1)}):
        state = steps.take(rules, state, Step(seat=REFEREE, order=order), SeededDice(0)).state
    wounded = [("2c",)] if game == "sidney" else []
    assert [marker.who for marker in state.markers] == [("1b", "4a"), *wounded]


def test_a_frag_duel_can_be_played_on_the_tabletop_and_is_judged_by_frags():
    carry_over, rules = CARRY_OVER["frag"], ruleset("frag", "tabletop")
    duel = carry_over.field(ruleset("frag", "board").scenarios["foundry"], [("Ann", {}), ("Bob", {})])
    scenario = fielding.for_the_mode(duel, rules)
    state, _ = rules.setup(scenario, SeededDice(0))
    state.fighter("2").frags = 2
    assert [carry_over.standing(state, seat.id) for seat in scenario.seats] == [0, 2]
    assert [carry_over.turns_in(scenario.but(round_limit=limit)) for limit in (5, 40)] == [10, 24]
