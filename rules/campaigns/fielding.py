"""Putting forces into a battle's scenario."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count, cycle, islice
from typing import Any, TypeVar

from rules.campaigns.armies import Armies, Party
from rules.campaigns.forces import Force, Trooper
from rules.files.coercion import key_like
from rules.orders import Order
from rules.protocol import AnyRuleset
from rules.scenario import Scenario
from rules.text.names import LONGEST_NAME, fold, letters

Place = TypeVar("Place")

VETERAN = "veteran (house rule)"
WOUNDED = "wounded (house rule)"


def present(force: Force, *, caught_resting: bool) -> list[Trooper]:
    """Gives the men who fight. Of a force that is caught resting, the last third miss the battle."""
    return force.men[: len(force.men) - len(force.men) // 3] if caught_resting else force.men


def told_apart(parties: Sequence[Party]) -> list[Party]:
    """Numbers any name that two forces or men share, since orders go by names."""
    taken: set[str] = set()

    def own(name: str) -> str:
        numbered = (f"{name[: LONGEST_NAME - 3]} {number}" for number in count(2))
        if fold(name) in taken:
            name = next(other for other in numbered if fold(other) not in taken)
        taken.add(fold(name))
        return name

    return [
        party._replace(name=own(party.name), men=[man.model_copy(update={"name": own(man.name)}) for man in party.men])
        for party in parties
    ]


def with_stand_ins(written: dict[str, Any], key: str, stand_ins: list[dict[str, Any]]) -> dict[str, Any]:
    """Gives a written scenario units under `key`, if it has a map and none of its own."""
    return {**written, key: stand_ins} if key_like("map", written) and not key_like(key, written) else written


def starting_places(
    parties: Sequence[Party], seat: str, ground: Mapping[str, Sequence[Place]]
) -> Iterator[tuple[Party, list[Place]]]:
    """Gives a place for each man of a seat's parties, from where the scenario's own units start.

    A party takes its namesake's places, or else the next of all, and round again when they run out.
    """
    in_turn = cycle(chain.from_iterable(ground.values()))
    for party in parties:
        if party.seat == seat:
            places = cycle(ground[party.name]) if party.name in ground else in_turn
            yield party, list(islice(places, len(party.men)))


def for_the_mode(scenario: Scenario, rules: AnyRuleset) -> Scenario:
    """Gives a board's scenario as some rules play it. The tabletop has no use for a map, or for words about one."""
    if rules.has_board:
        return scenario
    fields = {name: value for name, value in scenario if name in rules.scenario_type.model_fields}
    on_a_table: Scenario = rules.scenario_type.model_validate({**fields, "about": ""})
    return on_a_table


def markers(armies: Armies, men_by_unit: Mapping[int, Sequence[Trooper]]) -> Iterator[Order]:
    """Gives the referee's orders that mark a battle's veterans, and its wounded if the game has no rule for them."""
    men = {f"{unit}{letters(index)}": man for unit, own in men_by_unit.items() for index, man in enumerate(own)}
    if veterans := [who for who, man in men.items() if man.is_veteran]:
        yield Order.of("mark", who=",".join(veterans), label=VETERAN, modifier="+1", on="fire")
    if wounded := [who for who, man in men.items() if man.wounded and not armies.has_wounds]:
        yield Order.of("mark", who=",".join(wounded), label=WOUNDED, modifier="-1", on="fire")
