"""How often each of Frag's ready-made fighters wins between veterans, when who plays and who sits where are drawn.

`python -m benchmarks.fighters SCENARIO FIGHTERS GAMES`
"""

import random
import sys
from collections import Counter

from referee.computer.simulation import interval, play_out
from rules.registry import ruleset


def main(scenario_name: str, fighters: int, games: int) -> None:
    """Prints each fighter's share of the games that they played in."""
    rules = ruleset("frag", "board")
    empty = rules.scenarios[scenario_name]
    chooser = random.Random(1)
    played: Counter[str] = Counter()
    won: Counter[str] = Counter()
    for number in range(games):
        scenario = empty
        for recruit in chooser.sample(rules.recruits(empty), fighters):
            scenario = rules.enlist(scenario, recruit.order).scenario
        result = play_out("frag", scenario, ["veteran"] * fighters, f"1:{number}").result
        played.update(seat.name for seat in scenario.seats)
        won.update(seat.name for seat in scenario.seats if result and seat.id in result.winners)
    for name, count in sorted(played.items()):
        low, high = interval(won[name], count)
        print(f"{name} won {won[name]} of {count}: {won[name] / count:.1%}, 95% interval {low:.1%} to {high:.1%}")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
