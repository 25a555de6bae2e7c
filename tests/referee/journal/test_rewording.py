"""A replay compares facts, so no rewording makes an honest record look forged."""

import json
import subprocess
import sys

import pytest

from referee.journal.verify import read_export
from rules.registry import RULESETS
from tests.record_release import FIXTURES
from tests.support.random_games import random_game
from tests.support.reworded import ROOT


def way_on_record(record):
    return next(e["result"]["way"] for entry in record["entries"] for e in entry["events"] if e["kind"] == "game_won")


@pytest.mark.parametrize(("game", "mode"), RULESETS)
def test_released_exports_and_new_games_replay_when_every_sentence_is_changed(game, mode, tmp_path):
    rules, paths = RULESETS[game, mode], sorted(FIXTURES.glob(f"*/battles/{game}-{mode}.json.gz"))
    for name, scenario in rules.scenarios.items():
        paths.append(tmp_path / f"{name}.json")
        paths[-1].write_text(json.dumps(random_game(rules, scenario, seed=0)))
    command = [sys.executable, "-m", "tests.support.reworded", *paths]
    replayed = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert replayed.returncode == 0, replayed.stderr
    for path, way in zip(paths, json.loads(replayed.stdout), strict=True):
        assert way != way_on_record(read_export(path.read_bytes())), "nothing was reworded"
