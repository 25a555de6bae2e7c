import pytest

from referee.scenarios.setups import filled
from rules.registry import RULESETS
from rules.text.orders import parse
from terminal.commands import roster_verbs
from tests.support.contract import check_contract

CASES = [(*key, name) for key, rules in RULESETS.items() for name in rules.scenarios]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("game", "mode", "name"), CASES)
def test_random_play_keeps_the_contract(game, mode, name, seed):
    rules = RULESETS[game, mode]
    scenario = filled(rules, rules.scenarios[name], seats=2 + seed)
    if (game, mode) == ("sniper", "tabletop") and seed:
        more = "squad Band side:red kind:partisan men:3 weapons:R,unarmed; squad Crew side:blue kind:crew men:3"
        for order in parse(more, roster_verbs()):
            scenario = rules.enlist(scenario, order).scenario
    check_contract(rules, scenario, seed)
