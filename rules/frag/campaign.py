"""Frag in a campaign: a winner gains a stat point."""

from collections.abc import Sequence
from fractions import Fraction

from rules.carry_over import CarriedOver, CarryOver, Kept
from rules.dice.throws import Dice
from rules.events import Event
from rules.frag.forces import LAST_MAN_STANDING, Profile, Scenario
from rules.frag.state import Arena
from rules.refusal import allowed
from rules.scenario import checked, revised
from rules.text.names import LONGEST_NAME, fold

_STARTING_STATS = {"health": 2, "speed": 2, "accuracy": 3}
_HIGHEST_STAT = 4
_ROUNDS_A_FRAG = 4


class FragCarryOver(CarryOver):
    choices = tuple(_STARTING_STATS)
    ahead = "has more frags"

    def field(self, scenario: Scenario, players: Sequence[tuple[str, Kept]]) -> Scenario:
        """Gives each player one fighter, named after him if that name will do."""
        fighters: list[Profile] = []
        for number, (player, kept) in enumerate(players, 1):
            name = player[:LONGEST_NAME]
            taken = any(fold(name) == fold(other.name) for other in fighters)
            if taken or not allowed(_check_name, name):
                name = f"Fighter {number}"
            fighters.append(checked(Profile, name=name, **_stats(kept)))
        return revised(scenario, fighters=fighters)

    def after(self, state: Arena, seat: str, player: str, kept: Kept, dice: Dice) -> tuple[Kept, list[Event]]:
        """Raises one of a winner's stats: the one that he chose if it can rise, or else his lowest."""
        stats = _stats(kept)
        can_rise = [stat for stat, value in stats.items() if value < _HIGHEST_STAT]
        won = state.result is not None and seat in state.result.winners
        if not won or not can_rise:
            return kept, []
        stat = kept.get("choice", "")
        if stat not in can_rise:
            stat = min(can_rise, key=lambda stat: stats[stat])
        value = stats[stat] + 1
        raised = CarriedOver(player=player, change=f"{stat.title()} rises to {value}", code=f"{stat}_raised")
        return {**kept, stat: value}, [raised]

    def describe(self, kept: Kept) -> list[str]:
        stats = ", ".join(f"{stat.title()} {value}" for stat, value in _stats(kept).items())
        return [f"{stats}. A win raises {kept.get('choice', 'the lowest')}, to at most {_HIGHEST_STAT}."]

    def standing(self, state: Arena, seat: str) -> Fraction:
        return Fraction(state.frags_of(state.fighter(seat).side))

    def turns_in(self, scenario: Scenario) -> int:
        """Gives the turns of a long duel. Few come anywhere near the round limit."""
        frags = scenario.lives if scenario.variant == LAST_MAN_STANDING else scenario.frags_to_win
        return 2 * min(scenario.round_limit, _ROUNDS_A_FRAG * frags)


def _stats(kept: Kept) -> dict[str, int]:
    return {stat: kept.get(stat, starting) for stat, starting in _STARTING_STATS.items()}


def _check_name(name: str) -> None:
    checked(Profile, name=name, **_STARTING_STATS)
