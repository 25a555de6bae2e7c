"""What the computer expects of a campaign turn. Everything is weighed in points, as areas score them."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from math import prod
from statistics import mean
from typing import NamedTuple

from rules.campaigns.fielding import present
from rules.campaigns.forces import Force, Trooper
from rules.campaigns.plan import SIDES, Plan
from rules.campaigns.theatre import HOLD, Intent, Theatre, side_of
from rules.campaigns.upkeep import replacements

_GOAL = 40
_TURNS_HELD = 2
"""How long an area is expected to stay with whoever has it after this turn."""
_FORCE = 2.0
"""What a whole force is worth for each turn that it has left to fight, up to `_TURNS_HELD`."""
_BEATEN_LOSE = 0.4
_DEFENDERS_EDGE = 1.2
_NUMBERS_TELL = 3
"""The power of their strengths to which two sides' chances are in proportion."""
_WOUNDED = 0.6
_PULL = 0.6
"""The share of an area's value that being next to it is worth."""


class _Outlook(NamedTuple):
    """How an area may end the turn."""

    ours: float
    theirs: float
    casualties: float
    """The enemy's expected losses less our own, in forces."""


class Prospects:
    """One side's guess at the enemy's orders, by which it weighs its own. `chance` makes each guess different."""

    def __init__(
        self, plan: Plan, theatre: Theatre, forces: Sequence[Force], side: int, turn: int, chance: Callable[[], float]
    ) -> None:
        self._plan, self._theatre, self._forces, self._side = plan, theatre, forces, side
        self._turns_after = min(plan.turns - turn, _TURNS_HELD)
        self._friends = [force for force in range(len(forces)) if side_of(plan, force) == side]
        self._usual_size = [mean(len(force.kit.weapons) for force in plan.forces if force.side == n) for n in SIDES]
        self._values = [area.value * (0.6 + 0.8 * chance()) for area in plan.areas]
        self._enemy_strengths = self._guess_at_the_enemy(chance)
        self._outlook = cache(self._work_out_outlook)
        self._part = cache(self._work_out_part)

    def worth(self, intents: Mapping[int, Intent]) -> float:
        """Weighs the side's orders. A force with none holds."""
        strengths = [0.0] * len(self._plan.areas)
        worth = 0.0
        for force in self._friends:
            intent = intents.get(force, HOLD)
            area = self._theatre.places[force] if intent.to is None else intent.to
            strength, later = self._part(force, area, intent.rests)
            strengths[area] += strength
            worth += later
        outlooks = [self._outlook(area, strength) for area, strength in enumerate(strengths)]
        for value, outlook in zip(self._values, outlooks, strict=True):
            worth += value * (outlook.ours - outlook.theirs) * max(1, self._turns_after)
            worth += outlook.casualties * _FORCE * self._turns_after
        if goal := self._plan.sides[self._side].goal:
            worth += _GOAL * prod(outlooks[area].ours for area in goal)
        if goal := self._plan.sides[1 - self._side].goal:
            worth -= _GOAL * prod(outlooks[area].theirs for area in goal)
        return worth

    def _strength(self, men: Sequence[Trooper], side: int) -> float:
        """Counts men in their own side's usual forces, since ten constables may be no stronger than five anarchists."""
        return sum(_WOUNDED if man.wounded else 1 for man in men) / self._usual_size[side]

    def _guess_at_the_enemy(self, chance: Callable[[], float]) -> list[dict[float, float]]:
        """Gives for each area the chance of each strength that the enemy may have there."""
        plan, enemy = self._plan, 1 - self._side
        guesses: list[dict[float, float]] = [{0.0: 1.0} for _ in plan.areas]
        for force, place in enumerate(self._theatre.places):
            if force in self._friends:
                continue
            strength = self._strength(self._forces[force].men, enemy)
            draws = {area: self._draw(area, place) * (0.5 + chance()) for area in (place, *plan.ways_on(place, enemy))}
            for area, draw in draws.items():
                guesses[area] = _perhaps_with(guesses[area], strength, draw / sum(draws.values()))
        return guesses

    def _draw(self, area: int, place: int) -> float:
        """Says how much an area draws an enemy force that is in `place`."""
        is_safe_behind = area != place and self._theatre.holders[area] == 1 - self._side
        return (0.5 + self._plan.areas[area].value) * (0.4 if is_safe_behind else 1)

    def _work_out_outlook(self, area: int, strength: float) -> _Outlook:
        holder = self._theatre.holders[area]
        edge = 1 if holder is None else _DEFENDERS_EDGE if holder == self._side else 1 / _DEFENDERS_EDGE
        ours = theirs = casualties = 0.0
        for enemy, likelihood in self._enemy_strengths[area].items():
            if strength or enemy:
                wins = 1 / (1 + (enemy / (strength * edge)) ** _NUMBERS_TELL) if strength else 0
                ours += likelihood * wins
                theirs += likelihood * (1 - wins)
                casualties += likelihood * _BEATEN_LOSE * (wins * enemy - (1 - wins) * strength)
            elif holder == self._side:
                ours += likelihood
            elif holder is not None:
                theirs += likelihood
        return _Outlook(ours, theirs, casualties)

    def _work_out_part(self, number: int, area: int, rests: bool) -> tuple[float, float]:
        """Gives a force's strength in an area this turn, and what being there, or resting, is worth in later ones."""
        force = self._forces[number]
        later = self._pull(area) if self._turns_after else 0
        if rests:
            at_home = area == self._plan.sides[self._side].home
            rested = (len(force.men) + replacements(force, at_home=at_home)) / self._usual_size[self._side]
            undisturbed = self._enemy_strengths[area].get(0.0, 0)
            later += (rested - self._strength(force.men, self._side)) * undisturbed * _FORCE * self._turns_after
        return self._strength(present(force, caught_resting=rests), self._side), later

    def _pull(self, area: int) -> float:
        """Weighs how near an area is to ground that is yet to be taken."""
        distances = self._plan.distances(area, self._side)
        wanted = [other for other in distances if self._theatre.holders[other] != self._side]
        return _PULL * max((self._values[other] / max(1, distances[other]) for other in wanted), default=0)


def _perhaps_with(chances: Mapping[float, float], strength: float, likelihood: float) -> dict[float, float]:
    """Adds a force that may or may not come to the chances of each strength."""
    added: dict[float, float] = defaultdict(float)
    for total, chance in chances.items():
        added[total] += chance * (1 - likelihood)
        added[total + strength] += chance * likelihood
    return added
