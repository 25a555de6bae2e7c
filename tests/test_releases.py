"""Whatever a release stored or offered still works. The fixtures are never regenerated."""

import json
import shutil

import pytest

from referee.journal.verify import read_export, verify
from tests.record_release import FIXTURES, command_tree, world
from tests.support.harness import serving

RELEASES = sorted(path.name for path in FIXTURES.iterdir() if path.is_dir())
GAMES = [(name, game) for name in RELEASES for game in json.loads((FIXTURES / name / "games.json").read_text())]


@pytest.mark.parametrize(("release", "game"), GAMES, ids=[f"{r}-{g['channel']}" for r, g in GAMES])
async def test_a_saved_game_opens_and_plays_on_by_its_old_button(release, game, tmp_path):
    shutil.copy(FIXTURES / release / "umpire.sqlite", tmp_path / "umpire.db")
    async with serving(tmp_path / "umpire.db") as server:
        people, channels = world(server)
        server.env.backend.advance_clock(1)  # or simcord would give out the interaction ids that it did then
        server.channel, player = channels[game["channel"]], people[game["waiting_for"]]
        assert f"Entry {game['entries']}" in await player.asks("audit log")
        assert game["scenario"] in await player.asks("game status")
        assert f"Entry {game['entries'] + 1} " in (await player.press_id(game["button"])).public
        await people["alice"]("game end")
        assert "It holds" in await player.asks("audit verify")


@pytest.mark.parametrize("release", RELEASES)
async def test_a_saved_campaign_plays_on_and_a_saved_upload_still_makes_a_game(release, tmp_path):
    shutil.copy(FIXTURES / release / "umpire.sqlite", tmp_path / "umpire.db")
    async with serving(tmp_path / "umpire.db") as server:
        people, channels = world(server)
        server.env.backend.advance_clock(1)  # or simcord would give out the interaction ids that it did then
        server.channel = channels["upload"]
        assert "The yard" in (await people["bob"]("game new", game="frag", scenario="The yard")).public
        server.channel = channels["campaign"]
        assert "turn 1 of 2" in await people["bob"].asks("campaign status")
        await server.env.advance_time(4 * 3600)
        assert "turn 2 of 2" in await people["bob"].asks("campaign status")


@pytest.mark.parametrize("release", RELEASES)
def test_a_saved_export_still_holds(release):
    assert verify(read_export((FIXTURES / release / "export.json").read_bytes())).proved > 0


def check_kept(old, new, path=""):
    """Commands and options may be added, but none removed, retyped, narrowed or newly required."""
    now = {item["name"]: item for item in new}
    for was in old:
        item, where = now.get(was["name"]), f"{path} {was['name']}"
        assert item, f"{where} is gone"
        assert item["type"] == was["type"], where
        assert was.get("required") or not item.get("required"), where
        if item.get("choices"):
            assert {c["value"] for c in item["choices"]} >= {c["value"] for c in was["choices"]}, where
        check_kept(was.get("options", []), item.get("options", []), where)
    assert not any(item.get("required") for name, item in now.items() if all(name != was["name"] for was in old)), path


@pytest.mark.parametrize("release", RELEASES)
async def test_every_released_command_is_still_there(server, release):
    check_kept(json.loads((FIXTURES / release / "commands.json").read_text()), command_tree(server.env.bot))
