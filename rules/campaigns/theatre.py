"""The map in play: who is where, what secret orders come to, and who holds what."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Self

from rules.campaigns.events import AreaStory, AreaTaken, FellBack, March
from rules.campaigns.forces import Force
from rules.campaigns.plan import SIDES, Plan
from rules.events import Event
from rules.model import Frozen, Mutable


class Intent(Frozen):
    """A force's order for a turn. As it is, it says to hold."""

    to: int | None = None
    rests: bool = False


HOLD = Intent()
REST = Intent(rests=True)


class Theatre(Mutable):
    holders: list[int | None]
    """By area."""
    places: list[int]
    """By force."""
    origins: list[int]
    """Where each force began its latest move, or its place if it stood still."""
    points: list[int] = [0, 0]
    told: list[int] = []
    """The areas whose stories have been told."""

    @classmethod
    def at_the_start(cls, plan: Plan) -> Self:
        holders: list[int | None] = [None] * len(plan.areas)
        for number, side in enumerate(plan.sides):
            for area in (side.home, *side.holds):
                holders[area] = number
        places = [force.area or 0 for force in plan.forces]
        for force, place in zip(plan.forces, places, strict=True):
            holders[place] = force.side
        return cls(holders=holders, places=places, origins=places.copy())

    def forces_in(self, area: int) -> list[int]:
        return [force for force, place in enumerate(self.places) if place == area]

    def has_moved(self, force: int) -> bool:
        return self.origins[force] != self.places[force]

    def income(self, plan: Plan, side: int) -> int:
        """Gives the points that a side would score if the turn ended now."""
        return sum(area.value for area, holder in zip(plan.areas, self.holders, strict=True) if holder == side)


class Clash(Frozen):
    area: int
    forces: tuple[int, ...]
    attacker: int | None
    """The side that marched on the other, unless both marched on ground that was nobody's."""


class Victory(Frozen):
    side: int | None
    """None is a draw."""
    by_goal: bool = False


def side_of(plan: Plan, force: int) -> int:
    side = plan.forces[force].side
    assert side is not None
    return side


def march(plan: Plan, theatre: Theatre, forces: Sequence[Force], intents: Mapping[int, Intent]) -> list[March]:
    """Moves every force at once. A force with no order holds."""
    theatre.origins = theatre.places.copy()
    marches = []
    for number, force in enumerate(forces):
        intent, here = intents.get(number, HOLD), theatre.origins[number]
        stopped = intent.to is not None and _is_turned_back(plan, theatre, forces, intents, number)
        if intent.to is not None and not stopped:
            theatre.places[number] = intent.to
        marches.append(
            March(
                force=number,
                unit=force.name,
                side=side_of(plan, number),
                order="move" if intent.to is not None else "rest" if intent.rests else "hold",
                area=plan.areas[here if intent.to is None else intent.to].name,
                met_on_the_road=stopped,
            )
        )
    return marches


def _is_turned_back(
    plan: Plan, theatre: Theatre, forces: Sequence[Force], intents: Mapping[int, Intent], force: int
) -> bool:
    """Says whether enemies come the other way and push on, to fight where this force started.

    The more numerous push on, or else those who are making for the more valuable area, or else for the first listed.
    """
    here, there, side = theatre.origins[force], intents[force].to, side_of(plan, force)
    assert there is not None

    def weight(start: int, end: int, whose: int) -> tuple[int, int, int]:
        going = [n for n, intent in intents.items() if (theatre.origins[n], intent.to) == (start, end)]
        return sum(len(forces[n].men) for n in going if side_of(plan, n) == whose), plan.areas[end].value, -end

    return weight(there, here, 1 - side) > weight(here, there, side)


def clashes(plan: Plan, theatre: Theatre) -> Iterator[Clash]:
    """Gives a battle for each area that has both sides in it."""
    for area, holder in enumerate(theatre.holders):
        there = theatre.forces_in(area)
        if len({side_of(plan, force) for force in there}) == len(SIDES):
            forces = tuple(sorted(there, key=lambda force: side_of(plan, force)))
            yield Clash(area=area, forces=forces, attacker=None if holder is None else 1 - holder)


def stories(plan: Plan, theatre: Theatre) -> Iterator[AreaStory]:
    """Tells the story of each area that a force has just entered for the first time."""
    for force, place in enumerate(theatre.places):
        area = plan.areas[place]
        if theatre.has_moved(force) and area.text and place not in theatre.told:
            theatre.told.append(place)
            yield AreaStory(area=area.name, text=area.text)


def settle(
    plan: Plan, theatre: Theatre, forces: Sequence[Force], results: Iterable[tuple[Clash, int | None]]
) -> list[Event]:
    """Ends a turn, given each battle's winner: areas change hands, the beaten fall back, and both sides score."""
    beaten = [force for clash, winner in results for force in _driven_off(plan, clash, winner)]
    events: list[Event] = []
    for force, place in enumerate(theatre.places):
        side, holder = side_of(plan, force), theatre.holders[place]
        if force not in beaten and holder != side:
            theatre.holders[place] = side
            area, name = plan.areas[place].name, plan.sides[side].name
            events.append(AreaTaken(area=area, side=side, side_name=name, from_the_enemy=holder is not None))
    for force in beaten:
        theatre.places[force] = _refuge(plan, theatre, force)
        events.append(FellBack(unit=forces[force].name, area=plan.areas[theatre.places[force]].name))
    for side in SIDES:
        theatre.points[side] += theatre.income(plan, side)
    return events


def _driven_off(plan: Plan, clash: Clash, winner: int | None) -> list[int]:
    """Gives the losers. After a draw they are the attackers, or everyone if the ground was nobody's."""
    if winner is None and clash.attacker is not None:
        winner = 1 - clash.attacker
    return [force for force in clash.forces if side_of(plan, force) != winner]


def _refuge(plan: Plan, theatre: Theatre, force: int) -> int:
    """Gives where a beaten force came from if its side still holds that, or else the nearest area that it does."""
    side, origin = side_of(plan, force), theatre.origins[force]
    from_here, from_home = plan.distances(theatre.places[force], side), plan.distances(plan.sides[side].home, side)
    own = [area for area in from_here if theatre.holders[area] == side]
    return origin if origin in own else min(own, key=lambda area: (from_here[area], from_home[area]))


def victory(plan: Plan, theatre: Theatre, turn: int) -> Victory | None:
    """Says who has won as a turn ends, if anyone has. If both have their goals, points decide."""
    reached = [n for n, side in enumerate(plan.sides) if side.goal and all(theatre.holders[a] == n for a in side.goal)]
    if len(reached) == 1:
        return Victory(side=reached[0], by_goal=True)
    if not reached and turn < plan.turns:
        return None
    first, second = ((theatre.points[side], theatre.income(plan, side)) for side in SIDES)
    return Victory(side=None if first == second else 0 if first > second else 1)
