from types import NoneType, UnionType
from typing import Union, get_args, get_origin

import pytest
from pydantic import BaseModel

from referee.scenarios.setups import filled
from rules.events import Event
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


def models_in(kind, seen):
    if isinstance(kind, type) and issubclass(kind, BaseModel) and kind not in seen:
        seen.add(kind)
        for field in kind.model_fields.values():
            models_in(field.annotation, seen)
    for part in get_args(kind):
        models_in(part, seen)
    return seen


def test_a_field_of_an_event_that_can_be_none_has_that_default():
    """An event is stored without its Nones, so it could not be loaded otherwise."""
    models = models_in(tuple[*Event.kinds.values()], set())
    can_be_none = {
        f"{model.__name__}.{name}": field.default
        for model in models
        for name, field in model.model_fields.items()
        if get_origin(field.annotation) in (Union, UnionType) and NoneType in get_args(field.annotation)
    }
    assert "Verdict.winner" in can_be_none
    assert [name for name, default in can_be_none.items() if default is not None] == []
