"""How often each side of a Sniper! scenario wins between veterans, with the secret set-up on.

`python -m benchmarks.secret_setup SCENARIO GAMES`
"""

import statistics
import sys

from referee.computer.simulation import interval, play_out, wins
from rules.registry import ruleset
from rules.scenario import revised


def main(scenario_name: str, games: int) -> None:
    """Prints each side's wins, on the seeds of `umpire simulate --seed 1`."""
    scenario = revised(ruleset("sniper", "board").scenarios[scenario_name], secret_setup=True)
    outcomes = [play_out("sniper", scenario, ["veteran", "veteran"], f"1:{number}") for number in range(games)]
    won = wins(outcomes)
    for seat in scenario.seats:
        low, high = interval(won[seat.id], games)
        count = won[seat.id]
        print(f"{seat.name} won {count} of {games}: {count / games:.1%}, 95% interval {low:.1%} to {high:.1%}")
    unfinished = sum(outcome.result is None for outcome in outcomes)
    print(f"Drawn: {games - won.total() - unfinished}. Unfinished: {unfinished}")
    print(f"Median rounds: {statistics.median(outcome.rounds for outcome in outcomes):g}")
    print(f"Orders refused: {sum(outcome.refused for outcome in outcomes)}")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
