"""`umpire simulate`."""

import json
import os
import statistics
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypeVar

import click
from rich.progress import track

from referee.campaigns import simulation as campaigns
from referee.computer import deciding, simulation
from referee.computer.simulation import Outcome
from referee.scenarios.setups import filled, scenario_called
from rules.campaigns.plan import SIDES, Plan
from rules.refusal import Refusal
from rules.registry import TACTICS, TITLES, ruleset_preferring
from rules.scenario import Scenario
from rules.text.names import match_word
from terminal.check import user_file
from terminal.printing import console, one_line_errors

T = TypeVar("T")


@click.command()
@click.argument("game", type=click.Choice(list(TITLES), case_sensitive=False))
@click.option("--scenario", "name", help="Default: the game's first.")
@click.option(
    "--campaign",
    is_flag=False,
    flag_value="",
    metavar="[KEY or FILE]",
    help="Play whole campaigns on a map: the game's own, or yours. The levels are veteran, random and still.",
)
@click.option("--games", type=click.IntRange(1), default=100, show_default=True)
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed gives the same games.")
@click.option("--players", help="A level for each seat in order, such as veteran,random. Default: the best there is.")
@click.option("--jobs", type=click.IntRange(1), help="Processes to use. Default: one for each core.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def simulate(
    game: str,
    name: str | None,
    campaign: str | None,
    games: int,
    seed: int,
    players: str | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Play computer against computer, and report who wins, how, and how soon. A playsheet is played at random."""
    seeds = [f"{seed}:{n}" for n in range(games)]
    if campaign is None:
        _simulate_games(game, name, players, seeds, jobs, as_json=as_json)
    elif name is None:
        _simulate_campaigns(game, campaign, players, seeds, jobs, as_json=as_json)
    else:
        raise click.UsageError("A campaign names its own scenarios. Give --scenario or --campaign, not both.")


def _played(play: Callable[[str], T], seeds: Sequence[str], jobs: int | None) -> list[T]:
    with ProcessPoolExecutor(jobs) as pool:
        running, errors = pool.map(play, seeds), console(stderr=True)
        return list(
            track(running, "Playing", len(seeds), console=errors, transient=True, disable=not errors.is_terminal)
        )


def _won(name: str, level: str, wins: int, games: int) -> str:
    low, high = simulation.interval(wins, games)
    return f"  {name} ({level}) won {wins}: {wins / games:.0%}, 95% interval {low:.0%} to {high:.0%}"


def _spread(counts: Sequence[int]) -> str:
    return f"median {statistics.median(counts):g}, from {min(counts)} to {max(counts)}"


def _simulate_games(
    game: str, name: str | None, players: str | None, seeds: Sequence[str], jobs: int | None, *, as_json: bool
) -> None:
    rules = ruleset_preferring(game, board=True)
    with one_line_errors():
        levels = [match_word(level, deciding.levels(game), "player") for level in players.split(",")] if players else []
        scenario = filled(rules, scenario_called(rules, name), len(levels) or 4)
        levels = levels or [deciding.best_level(game)] * len(scenario.seats)
        if len(levels) != len(scenario.seats):
            raise Refusal(f"{scenario.name} has {len(scenario.seats)} seats, so give that many players.")
        scenario.check_ready()
    outcomes = _played(partial(simulation.play_out, game, scenario, levels), seeds, jobs)
    wins = simulation.wins(outcomes)
    if as_json:
        report = {
            "games": len(outcomes),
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
        yield _won(seat.name, level, wins[seat.id], games)
    yield f"Rounds: {_spread(rounds)}"
    ways = Counter(_ending(scenario, outcome) for outcome in outcomes)
    yield from (f"  {count:>5}  {way}" for way, count in ways.most_common())
    if game in TACTICS:
        seen = Counter(rule for outcome in outcomes for rule in outcome.printed_rules)
        yield "Games in which each printed rule came up:"
        yield from (f"  {seen[rule]:>5}  {rule}" for rule in TACTICS[game].printed_rules)
    if refused := sum(outcome.refused for outcome in outcomes):
        yield f"Orders refused, and replaced by the default: {refused}"


def _simulate_campaigns(
    game: str, typed: str, players: str | None, seeds: Sequence[str], jobs: int | None, *, as_json: bool
) -> None:
    with one_line_errors():
        plan = _plan(game, typed)
        named = players.split(",") if players else [campaigns.VETERAN] * len(SIDES)
        levels = [match_word(level, campaigns.LEVELS, "player") for level in named]
        if len(levels) != len(SIDES):
            raise Refusal("A campaign has two sides, so give two players.")
    outcomes = _played(partial(campaigns.play_out, plan, levels), seeds, jobs)
    if as_json:
        wins = Counter(outcome.victory.side for outcome in outcomes)
        report = {
            "games": len(outcomes),
            "wins": {side.name: wins[number] for number, side in enumerate(plan.sides)},
            "draws": wins[None],
            "unfinished": sum(not all(battle.finished for battle in outcome.battles) for outcome in outcomes),
        }
        click.echo(json.dumps(report))
    else:
        click.echo("\n".join(_campaign_report(plan, levels, outcomes)))


def _plan(game: str, typed: str) -> Plan:
    if os.path.isfile(typed):  # noqa: PTH113  # Path.is_file raises for a name that is too long
        return campaigns.plan_from(game, user_file(Path(typed)).data, Path(typed).stem)
    return campaigns.built_in_plan(game, typed)


def _campaign_ending(plan: Plan, outcome: campaigns.Outcome) -> str:
    side = outcome.victory.side
    return "Drawn" if side is None else f"{plan.sides[side].name}: {'goal' if outcome.victory.by_goal else 'points'}"


def _campaign_report(plan: Plan, levels: Sequence[str], outcomes: Sequence[campaigns.Outcome]) -> Iterator[str]:
    wins = Counter(outcome.victory.side for outcome in outcomes)
    yield f"{TITLES[plan.game]}, {plan.name}: {len(outcomes)} campaigns"
    for number, (side, level) in enumerate(zip(plan.sides, levels, strict=True)):
        yield _won(side.name, level, wins[number], len(outcomes))
    yield f"Turns: {_spread([outcome.turns for outcome in outcomes])}"
    ways = Counter(_campaign_ending(plan, outcome) for outcome in outcomes)
    yield from (f"  {count:>5}  {way}" for way, count in ways.most_common())
    yield f"Battles in a campaign: {_spread([len(outcome.battles) for outcome in outcomes])}"
    battles = [battle for outcome in outcomes for battle in outcome.battles]
    for scenario, count in Counter(battle.scenario for battle in battles).most_common():
        won = Counter(battle.winner for battle in battles if battle.scenario == scenario)
        tally = ", ".join(f"{side.name} {won[number]}" for number, side in enumerate(plan.sides))
        yield f"  {count:>5}  {scenario}: {tally}"
    if unfinished := sum(not battle.finished for battle in battles):
        yield f"Battles unfinished, and counted as drawn: {unfinished}"
    if refused := sum(battle.refused for battle in battles):
        yield f"Orders refused, and replaced by the default: {refused}"
