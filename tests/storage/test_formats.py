import json
import sqlite3
import zlib
from contextlib import closing

import pytest
from pydantic import ValidationError

from rules.model import Versioned
from rules.sidney import forces
from rules.sidney.tabletop.state import State
from storage.database import prepare
from storage.schema import Unusable


class Third(Versioned):
    upgrades = (lambda old: {"men": old["figures"]}, lambda old: {"men": old["men"], "fit": old["men"]})
    men: int
    fit: int


@pytest.mark.parametrize("stored", ['{"format": 1, "figures": 5}', '{"format": 2, "men": 5}', '{"men": 5, "fit": 5}'])
def test_each_older_format_is_upgraded_in_order(stored):
    assert Third.model_validate_json(stored).model_dump() == {"format": 3, "men": 5, "fit": 5}


def test_a_newer_format_is_not_guessed_at():
    with pytest.raises(ValidationError, match="reads up to 3"):
        Third.model_validate_json('{"format": 4, "men": 5, "fit": 5}')


async def test_a_running_game_is_upgraded_as_it_is_loaded(server, solo, alice, monkeypatch):
    monkeypatch.setattr(State, "upgrades", (*State.upgrades, lambda old: {**old, "move_limit": old["move_limit"] + 1}))
    await alice("done")
    assert "Move 2 of 13" in (await alice("done")).public
    assert (
        json.loads(zlib.decompress(server.sql("SELECT state FROM trails")[0][0]))["format"] == len(State.upgrades) + 1
    )


@pytest.mark.parametrize(
    ("ours", "statement", "reason"),
    [(True, "PRAGMA user_version = 999", "a newer Umpire"), (False, "CREATE TABLE cats (name)", "another program")],
)
def test_a_database_that_could_be_damaged_is_left_alone(tmp_path, ours, statement, reason):
    path = tmp_path / "umpire.db"
    if ours:
        prepare(path)
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(statement)
    before = path.read_bytes()
    with pytest.raises(Unusable, match=reason):
        prepare(path)
    assert path.read_bytes() == before


def test_a_copy_of_a_state_shares_no_set():
    class Seen(Versioned):
        squares: set[str]

    first = Seen(squares={"A1"})
    first.model_copy(deep=True).squares.add("B2")
    assert first.squares == {"A1"}


def rename_the_limit(old):
    new = dict(old)
    if "moves" in new:
        new["move_limit"] = new.pop("moves")
    return new


@pytest.mark.parametrize(
    "text", ["format = 1\nmoves = 7", "Moves = 7", "[switches]\nmoves = 7", "format = 2\nmove_limit = 7"]
)
async def test_an_upload_is_upgraded_as_it_is_read(server, alice, monkeypatch, text):
    monkeypatch.setattr(forces.Scenario, "upgrades", (rename_the_limit,))
    await alice.asks("files upload", file=("short.toml", f'game = "sidney"\n{text}'.encode()))
    await alice("game new", game="sidney", mode="tabletop", scenario="short")
    await alice("game start")
    assert server.entries()[-1]["action"]["scenario"]["move_limit"] == 7


async def test_a_file_from_a_newer_umpire_is_refused(alice):
    assert "format = 1 at most" in await alice.refused("files upload", file=("new.toml", b'game = "frag"\nformat = 2'))
