"""The computer's orders on a campaign map. It sees only what any player does."""

from collections.abc import Callable, Iterator, Sequence

from rules.campaigns.forces import Force
from rules.campaigns.plan import Plan
from rules.campaigns.prospects import Prospects
from rules.campaigns.theatre import HOLD, REST, Intent, Theatre, side_of

_MOST_PASSES = 3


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
    if not own:
        return {}
    side = side_of(plan, own[0])
    prospects = Prospects(plan, theatre, forces, side, turn, chance)
    options = {force: list(_options(plan, theatre, forces[force], force)) for force in own}

    def worth(intents: dict[int, Intent]) -> float:
        return prospects.worth(allies | intents)

    # Changing one order at a time never finds an attack that needs two forces, so it starts from each such attack.
    starts = (
        {force: Intent(to=area) if Intent(to=area) in options[force] else HOLD for force in own}
        for area in range(len(plan.areas))
    )
    return max((_improved(start, options, worth) for start in starts), key=worth)


def _options(plan: Plan, theatre: Theatre, force: Force, number: int) -> Iterator[Intent]:
    yield HOLD
    if force.needs_rest:
        yield REST
    for area in plan.ways_on(theatre.places[number], side_of(plan, number)):
        yield Intent(to=area)


def _improved(
    intents: dict[int, Intent], options: dict[int, list[Intent]], worth: Callable[[dict[int, Intent]], float]
) -> dict[int, Intent]:
    """Gives each force in turn its best order, until none changes."""
    for _ in range(_MOST_PASSES):
        before = intents
        for force, orders in options.items():
            intents = max([intents | {force: order} for order in orders], key=worth)
        if intents == before:
            break
    return intents
