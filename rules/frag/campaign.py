"""Frag in a campaign: a winner gains a stat point."""

from collections.abc import Sequence

from rules.carry_over import CarriedOver, CarryOver, Kept
from rules.dice.throws import Dice
from rules.events import Event
from rules.frag.forces import Profile, Scenario
from rules.frag.state import Arena
from rules.refusal import allowed
from rules.scenario import checked, revised
from rules.text.names import LONGEST_NAME, fold

_FIRST = {"health": 2, "speed": 2, "accuracy": 3}
_MOST = 4


def _stats(kept: Kept) -> dict[str, int]:
    return {stat: kept.get(stat, first) for stat, first in _FIRST.items()}


class FragCarryOver(CarryOver):
    choices = tuple(_FIRST)

    def field(self, scenario: Scenario, players: Sequence[tuple[str, Kept]]) -> Scenario:
        fighters: list[Profile] = []
        for number, (player, kept) in enumerate(players, 1):
            name = player[:LONGEST_NAME]
            usable = allowed(lambda name: checked(Profile, name=name, **_FIRST), name)
            unique = all(fold(name) != fold(other.name) for other in fighters)
            fighters.append(checked(Profile, name=name if usable and unique else f"Fighter {number}", **_stats(kept)))
        return revised(scenario, fighters=fighters)

    def after(self, state: Arena, seat: str, player: str, kept: Kept, dice: Dice) -> tuple[Kept, list[Event]]:
        stats = _stats(kept)
        room = [stat for stat in stats if stats[stat] < _MOST]
        if not (state.result and seat in state.result.winners and room):
            return kept, []
        stat = kept["choice"] if kept.get("choice") in room else min(room, key=stats.__getitem__)
        return {**kept, stat: stats[stat] + 1}, [
            CarriedOver(player=player, change=f"{stat.title()} rises to {stats[stat] + 1}")
        ]

    def describe(self, kept: Kept) -> list[str]:
        stats = ", ".join(f"{stat.title()} {value}" for stat, value in _stats(kept).items())
        return [f"{stats}. A win raises {kept.get('choice', 'the lowest')}, to at most {_MOST}."]
