"""Whatever a release stored or offered still works. The fixtures are never regenerated."""

import json
import math
import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from referee.clocks.record import Pause, PauseReason
from referee.game.record import Game
from referee.journal.entry import merged_events
from referee.journal.verify import read_export, verify
from reports import button_ids
from reports.wording.dispatch import told
from rules.events import Event
from tests.cogs.test_own_map import is_green
from tests.record_release import FIXTURES, command_tree, world
from tests.support.harness import serving
from tests.support.phone import Phone
from tests.support.waiting import said

RELEASES = sorted(path.name for path in FIXTURES.iterdir() if path.is_dir())
EXPORTS = sorted([*FIXTURES.glob("*/export.json"), *FIXTURES.glob("*/battles/*")])
RELEASED_IDS = [
    *("u1:new:frag:board", "u1:learn:sniper", "u1:lobby:1:start:", "u1:lobby:1:recruit:Ash", "u1:campaign:2:join"),
    *("u1:order:1:red:t1.2:0:fire 1 2 range:6", "u1:ask:range:1:2:q3:4:interrupt", "u1:menu:1:red:any:7:3"),
    *("u1:menus:1:red", "u1:panel:1", "u1:orders:1", "u1:suggest:1:red", "u1:send:1:red:t1:0", "u1:edit:1"),
    *("u1:lesson:1:0", "u1:consent:1:9:yes", "u1:log:1:8::0:", "u1:log:1:8:42:3:fire", "u1:show:1:3"),
    "u1:roll:sidney fire weapon:rifle range:8",
    *(each for path in sorted(FIXTURES.glob("*/buttons.json")) for each in json.loads(path.read_text())),
]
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
        answer = await player.press_id(game["button"])
        if answer.public:
            assert f"Entry {game['entries'] + 1} " in answer.public
        else:  # since 0.2, a button that would waste a turn asks first
            assert release != "0.1"
            phone = Phone(player)
            await phone.tap(next(label for label in phone.buttons if label.endswith("anyway")))
            assert f"Entry {game['entries'] + 1}" in await player.asks("audit log")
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
        roster = await people["bob"].asks("campaign roster")
        assert roster.count("Brandt, " if release == "0.1" else "6 of 6") == 2


@pytest.mark.parametrize("release", RELEASES[1:])  # the first had neither
async def test_a_saved_map_campaign_keeps_its_secret_orders_and_a_saved_map_its_tokens(release, tmp_path):
    shutil.copy(FIXTURES / release / "umpire.sqlite", tmp_path / "umpire.db")
    async with serving(tmp_path / "umpire.db") as server:
        people, channels = world(server)
        server.env.backend.advance_clock(1)  # or simcord would give out the interaction ids that it did then
        board = await people["bob"].tries("game board", channel=channels["playsheet-tabletop"])
        assert await is_green(board.message)
        server.channel = channels["map-campaign"]
        await server.env.advance_time(3 * 24 * 3600)
        assert said(server, "Scouts marched to Ford")


@pytest.mark.parametrize("path", EXPORTS, ids=lambda path: str(path.relative_to(FIXTURES)))
def test_a_saved_export_still_holds_and_replays_in_full(path):
    verdict = verify(read_export(path.read_bytes()))
    assert verdict.proved > 0
    assert verdict.not_replayed is None


@pytest.mark.parametrize("path", EXPORTS, ids=lambda path: str(path.relative_to(FIXTURES)))
def test_every_saved_event_can_still_be_told(path):
    export = read_export(path.read_bytes())
    for body in export["entries"]:
        events = map(Event.load, merged_events(body, export["secrets"][str(body["n"])], None))
        assert told(events), body["n"]


def test_a_released_record_keeps_its_pause_and_its_differences():
    stored = json.loads(released_record())
    stored["paused"] = {"since": 5, "why": "the referee paused it"}
    stored["differences"] = ["fog off", "turn_limit 8", "your tables for panic crew, strength R and melee"]
    game = Game.model_validate(stored)
    assert game.clock.paused == Pause(since=5, reason=PauseReason.REFEREE)
    assert game.differences.switches == {"fog": False, "turn_limit": 8}
    assert game.differences.tables == ("panic crew", "strength R", "melee")
    assert [seat.player.name for seat in game.seats] == ["alice", "bob"]
    assert game.interests.took_part == stored["took_part"] != []


def released_record():
    with closing(sqlite3.connect(f"{(FIXTURES / '0.1/umpire.sqlite').as_uri()}?immutable=1", uri=True)) as connection:
        return connection.execute("SELECT record FROM trails WHERE id = 1").fetchone()[0]


@pytest.mark.parametrize("release", RELEASES)
async def test_saved_games_are_still_found_by_their_players(release, tmp_path):
    shutil.copy(FIXTURES / release / "umpire.sqlite", tmp_path / "umpire.db")
    async with serving(tmp_path / "umpire.db") as server:
        people, _ = world(server)
        running = server.sql("SELECT channel_id FROM trails WHERE kind = 'game' AND running")
        listed = re.findall(r"<#(\d+)>", await people["bob"].asks("game list"))
        assert sorted(map(int, listed)) == sorted(channel for (channel,) in running)


def check_not_narrowed(was, item, where):
    for least in ("min_value", "min_length"):
        assert item.get(least, -math.inf) <= was.get(least, -math.inf), where
    for most in ("max_value", "max_length"):
        assert item.get(most, math.inf) >= was.get(most, math.inf), where
    if item.get("choices"):
        assert was.get("choices"), where
        assert {c["value"] for c in item["choices"]} >= {c["value"] for c in was["choices"]}, where


def check_kept(old, new, path=""):
    """Commands and options may be added, but none removed, retyped, narrowed or newly required."""
    now = {item["name"]: item for item in new}
    for was in old:
        item, where = now.get(was["name"]), f"{path} {was['name']}"
        assert item, f"{where} is gone"
        assert item["type"] == was["type"], where
        assert was.get("required") or not item.get("required"), where
        check_not_narrowed(was, item, where)
        check_kept(was.get("options", []), item.get("options", []), where)
    assert not any(item.get("required") for name, item in now.items() if all(name != was["name"] for was in old)), path


@pytest.mark.parametrize("release", RELEASES)
async def test_every_released_command_is_still_there(server, release):
    check_kept(json.loads((FIXTURES / release / "commands.json").read_text()), command_tree(server.env.bot))


@pytest.mark.parametrize(
    "narrowing", [{"max_length": 20}, {"min_length": 2}, {"choices": [{"value": "1"}]}, {"required": True}, {"type": 4}]
)
def test_a_narrowed_option_would_be_noticed(narrowing):
    option = {"name": "who", "type": 3, "min_length": 1, "max_length": 200}
    check_kept([option], [option])
    with pytest.raises(AssertionError):
        check_kept([option], [option | narrowing])


@pytest.mark.parametrize("text", RELEASED_IDS)
def test_every_released_form_of_button_id_is_read_and_written_back(text):
    assert str(button_ids.parse(text)) == text
