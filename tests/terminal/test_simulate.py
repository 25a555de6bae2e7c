"""`umpire simulate --campaign`."""

import json

import pytest
from click.testing import CliRunner

from referee.campaigns.simulation import Simulation
from rules.campaigns.theatre import REST, Intent
from terminal.cli import umpire
from tests.rules.campaigns.valley import VALLEY, plan_of


def simulate(*words):
    return CliRunner().invoke(umpire, ["simulate", *words, "--jobs", "1"])


def test_campaigns_are_seeded_and_the_report_counts_their_battles():
    first, second = (simulate("sidney", "--campaign", "--games", "2").stdout for _ in range(2))
    assert first == second
    assert first.startswith("The Siege of Sidney Street, A Winter in Stepney: 2 campaigns\n  Anarchists (veteran) won ")
    assert "The street market: Anarchists " in first


@pytest.mark.parametrize(("players", "wins"), [("still,veteran", [0, 2]), ("veteran,still", [2, 0])])
def test_sitting_still_loses_a_campaign_from_a_file(tmp_path, players, wins):
    (tmp_path / "valley.toml").write_text(VALLEY)
    result = simulate(
        "sniper", "--campaign", str(tmp_path / "valley.toml"), "--games", "2", "--players", players, "--json"
    )
    report = {"games": 2, "wins": dict(zip(("West", "East"), wins, strict=True)), "draws": 0, "unfinished": 0}
    assert json.loads(result.stdout) == report


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("frag --campaign", "no campaigns on a map"),
        ("playsheet --campaign", "no built-in campaign"),
        ("sniper --campaign stepney", "Try varnau"),
        ("sniper --campaign --players veteran", "two players"),
        ("sidney --campaign --players hider,veteran", "Try veteran, random or still"),
        ("sniper --campaign --scenario block", "not both"),
        ("sniper --campaign league.toml", "That is a league"),
        ("sidney --campaign league.toml", "That file is for Sniper!"),
        ("sniper --campaign battle.toml", "holds no campaign"),
    ],
)
def test_what_cannot_be_simulated_is_refused_in_words(tmp_path, monkeypatch, words, said):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "league.toml").write_text('game = "sniper"\nkind = "league"')
    (tmp_path / "battle.toml").write_text("turn_limit = 3")
    result = simulate(*words.split())
    assert result.exit_code
    assert said in result.output


def test_only_a_force_that_is_left_alone_gets_its_rest():
    simulation = Simulation(plan_of(VALLEY), ("still", "still"), "rest")
    able, baker = simulation.forces[:2]
    simulation.theatre.places[1:3] = mill, _ = 1, 3
    del able.men[3:], baker.men[3:]
    simulation.orders = lambda side, turn: {2: Intent(to=mill)} if side else {0: REST, 1: REST}
    simulation.play_turn(1)
    assert (len(able.men), len(baker.men), len(simulation.battles)) == (6, 3, 1)
    assert sum(man.battles for man in (*baker.men, *baker.fallen)) == 2
