"""Sidney Street in a campaign. The forces start afresh: only the sides change."""

from collections.abc import Sequence

from rules.carry_over import CarryOver, Kept
from rules.sidney.forces import Scenario


class SidneyCarryOver(CarryOver):
    def field(self, scenario: Scenario, players: Sequence[tuple[str, Kept]]) -> Scenario:
        return scenario

    def describe(self, kept: Kept) -> list[str]:
        return ["The forces are the scenario's in every battle. Opponents swap sides when they meet again."]
