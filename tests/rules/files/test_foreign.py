"""Other programs' files."""

import pytest
from click.testing import CliRunner

from terminal.cli import umpire
from tests.support.files import UNITS, refusal, scenario, tried
from tests.support.workbooks import zipped

ROSTER = '<?xml version="1.0"?>\n<roster name="Boyz"\n  battleScribeVersion="2.03"/>'
TILED = "That is a Tiled map"
VTT = "That is a Universal VTT map"
BATTLESCRIBE = "That is a BattleScribe file"


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        ('<?xml version="1.0"?>\n<map version="1.10" tiledversion="1.10.2" width="2">\n1,2,\n2,1\n</map>', TILED),
        ('{ "layers":[\n{"data":[1, 2], "name":"Walls", "type":"tilelayer"}],\n"tilewidth":32}', TILED),
        ("-1,4,4,-1\n" * 5, TILED),
        ('{"format":0.3,"resolution":{"pixels_per_grid":256},"line_of_sight":[]}', VTT),
        (ROSTER, BATTLESCRIBE),
        (zipped("Boyz.ros", ROSTER), BATTLESCRIBE),
        ("++ Patrol [5 PL, 90pts] ++\nBoyz [90pts]: Choppa, Slugga\nCreated with BattleScribe", BATTLESCRIBE),
        ('[\n{"name": "Gang", "figures": 6}\n]', "That is JSON or XML"),
    ],
    ids=["tmx", "tmj", "tile layer", "uvtt", "ros", "rosz", "roster as text", "other JSON"],
)
def test_it_is_known_by_what_it_holds(content, advice):
    said = refusal(content)
    assert said.startswith(advice) and "/files download name:" in said


@pytest.mark.parametrize(
    ("name", "advice"),
    [("Inn.DD2VTT", VTT), ("town.tmx", TILED), ("orks.catz", BATTLESCRIBE), ("town.json", "such as Tiled's")],
)
async def test_one_over_the_size_limit_gets_the_same_advice(name, advice, alice, tmp_path):
    (path := tmp_path / name).write_bytes(b"x" * 300_000)
    assert advice in await alice.refused("files upload", file=(name, path.read_bytes()))
    assert advice in CliRunner().invoke(umpire, ["check", str(path)]).stderr


def test_a_file_of_our_own_is_read_whatever_it_is_called_or_mentions():
    assert tried("From BattleScribe\n" + UNITS, "mine.cat").setup.scenario == scenario(UNITS)
    assert "Put text in quotes" in refusal("name = From BattleScribe")
