"""A league's forces and battlefields."""

from rules.campaigns.armies import Armies
from rules.campaigns.forces import Force
from rules.campaigns.plan import Establishment, Plan
from rules.campaigns.upkeep import Upkeep
from rules.registry import CARRY_OVER, ruleset_preferring
from rules.scenario import Scenario
from rules.text.names import LONGEST_NAME


def scenario_key(plan: Plan, turn: int) -> str:
    return plan.battles[(turn - 1) % len(plan.battles)] if plan.battles else ""


def battlefield(plan: Plan, key: str) -> Scenario:
    """Gives one of a plan's scenarios, or with no key its game's default."""
    rules = ruleset_preferring(plan.game, board=True)
    return plan.scenario(key, rules) if key else next(iter(rules.scenarios.values()))


def own_force(plan: Plan, player: str, forces: list[Force]) -> Force | None:
    """Raises a player's force and adds it to `forces`, in a game where one force can take either seat.

    The plan's forces are handed out in turn. With none, each is like the first unit of the first scenario.
    """
    armies = CARRY_OVER[plan.game]
    if not isinstance(armies, Armies) or not armies.takes_either_seat:
        return None
    if plan.forces:
        pattern = plan.forces[len(forces) % len(plan.forces)]
    else:
        first_unit = armies.musters(battlefield(plan, scenario_key(plan, 1)))[0]
        pattern = Establishment(name="patrol", kit=armies.kit_of(first_unit))
    if len(forces) >= len(plan.forces):  # it is a copy, so its names are not its own
        name = f"{player[: LONGEST_NAME // 2]}'s {pattern.name}"[:LONGEST_NAME].strip()
        pattern = pattern.but(name=name, kit=pattern.kit.but(names=()))
    return Upkeep(armies, forces).raise_force(pattern)
