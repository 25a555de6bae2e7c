"""The computer's orders on a campaign map. It sees only what any player does."""

from collections.abc import Callable, Sequence

from rules.campaigns.forces import Force
from rules.campaigns.plan import Plan
from rules.campaigns.theatre import HOLD, REST, Intent, Theatre, side_of


def choose(
    plan: Plan,
    theatre: Theatre,
    forces: Sequence[Force],
    own: Sequence[int],
    allies: dict[int, Intent],
    turn: int,
    chance: Callable[[], float],
) -> dict[int, Intent]:
    """Gives an order for each force in `own`, all of one side. `allies` has the orders that its other forces have."""
    intents = {}
    for force in own:
        side = side_of(plan, force)
        open_ground = [area for area in plan.ways_on(theatre.places[force], side) if theatre.holders[area] != side]
        ways = open_ground or plan.ways_on(theatre.places[force], side)
        if forces[force].needs_rest:
            intents[force] = REST
        else:
            intents[force] = Intent(to=max(ways, key=lambda area: plan.areas[area].value + chance())) if ways else HOLD
    return intents
