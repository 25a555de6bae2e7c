"""`umpire simulate`."""

import json
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import click
from rich.progress import track

from referee.computer import deciding, simulation
from referee.computer.simulation import Outcome
from referee.scenarios.setups import filled, scenario_called
from rules.refusal import Refusal
from rules.registry import TACTICS, TITLES, ruleset_preferring
from rules.scenario import Scenario
from rules.text.names import match_word
from terminal.printing import console, one_line_errors


@click.command()
@click.argument("game", type=click.Choice(list(TITLES), case_sensitive=False))
@click.option("--scenario", "name", help="Default: the game's first.")
@click.option("--games", type=click.IntRange(1), default=100, show_default=True)
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed gives the same games.")
@click.option("--players", help="A level for each seat in order, such as veteran,random. Default: all veterans.")
@click.option("--jobs", type=click.IntRange(1), help="Processes to use. Default: one for each core.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def simulate(
    game: str, name: str | None, games: int, seed: int, players: str | None, jobs: int | None, as_json: bool
) -> None:
    """Play computer against computer on the board, and report who wins, how, and how soon."""
    rules = ruleset_preferring(game, board=True)
    with one_line_errors():
        levels = [match_word(level, deciding.levels(game), "player") for level in players.split(",")] if players else []
        scenario = filled(rules, scenario_called(rules, name), len(levels) or 4)
        levels = levels or [deciding.best_level(game)] * len(scenario.seats)
        if len(levels) != len(scenario.seats):
            raise Refusal(f"{scenario.name} has {len(scenario.seats)} seats, so give that many players.")
        scenario.check_ready()
    with ProcessPoolExecutor(jobs) as pool:
        running = pool.map(partial(simulation.play_out, game, scenario, levels), [f"{seed}:{n}" for n in range(games)])
        errors = console(stderr=True)
        outcomes = list(
            track(running, "Playing", games, console=errors, transient=True, disable=not errors.is_terminal)
        )
    wins = simulation.wins(outcomes)
    if as_json:
        report = {
            "games": games,
            "wins": {seat.id: wins[seat.id] for seat in scenario.seats},
            "draws": sum(1 for outcome in outcomes if outcome.result and not outcome.result.winners),
            "unfinished": sum(outcome.result is None for outcome in outcomes),
        }
        click.echo(json.dumps(report))
    else:
        click.echo("\n".join(_report(game, scenario, levels, outcomes)))


def _ending(scenario: Scenario, outcome: Outcome) -> str:
    if outcome.result is None:
        return "Unfinished"
    winners = [seat.name for seat in scenario.seats if seat.id in outcome.result.winners]
    return f"{' and '.join(winners) or 'Drawn'}: {outcome.result.way}"


def _report(game: str, scenario: Scenario, levels: Sequence[str], outcomes: Sequence[Outcome]) -> Iterator[str]:
    games, wins, rounds = len(outcomes), simulation.wins(outcomes), [outcome.rounds for outcome in outcomes]
    yield f"{TITLES[game]}, {scenario.name}: {games} games"
    for seat, level in zip(scenario.seats, levels, strict=True):
        low, high = simulation.interval(wins[seat.id], games)
        rate = f"{wins[seat.id] / games:.0%}, 95% interval {low:.0%} to {high:.0%}"
        yield f"  {seat.name} ({level}) won {wins[seat.id]}: {rate}"
    yield f"Rounds: median {statistics.median(rounds):g}, from {min(rounds)} to {max(rounds)}"
    ways = Counter(_ending(scenario, outcome) for outcome in outcomes)
    yield from (f"  {count:>5}  {way}" for way, count in ways.most_common())
    if game in TACTICS:
        seen = Counter(rule for outcome in outcomes for rule in outcome.printed_rules)
        yield "Games in which each printed rule came up:"
        yield from (f"  {seen[rule]:>5}  {rule}" for rule in TACTICS[game].printed_rules)
    if refused := sum(outcome.refused for outcome in outcomes):
        yield f"Orders refused, and replaced by the default: {refused}"
