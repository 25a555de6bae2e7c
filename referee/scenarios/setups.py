"""A game's set-up, and the built-in scenarios that one starts from."""

from dataclasses import dataclass, field

from rules.protocol import AnyRuleset
from rules.scenario import Differences, Scenario
from rules.text.names import match


@dataclass(frozen=True)
class Setup:
    """All that is chosen before a game opens."""

    rules: AnyRuleset
    scenario: Scenario
    differences: Differences = field(default_factory=Differences)


def scenario_called(rules: AnyRuleset, typed: str | None) -> Scenario:
    """Finds a built-in scenario by its key or its name, or with None gives the default."""
    scenarios: dict[str, Scenario] = dict(rules.scenarios)
    if not typed:
        return next(iter(scenarios.values()))
    names = [(name, scenario) for key, scenario in scenarios.items() for name in (key, scenario.name)]
    return match(typed, names, "scenario")


def filled(rules: AnyRuleset, scenario: Scenario, seats: int) -> Scenario:
    """Adds ready-made seats up to a number, in a game that has them."""
    while len(scenario.seats) < seats and (recruits := rules.recruits(scenario)):
        scenario = rules.enlist(scenario, recruits[0].order).scenario
    return scenario
