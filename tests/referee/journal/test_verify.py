import asyncio
import copy
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from referee.journal import proof
from referee.journal.verify import Broken, read_export, verify
from reports.cards.exports import rolls_csv
from rules.refusal import Refusal
from terminal.cli import umpire
from tests.support.harness import exported, opening, serving


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    """A game of Frag with open, typed and secret rolls and a secret order, exported midway and at its end."""

    async def play():
        async with serving(tmp_path_factory.mktemp("verify") / "umpire.db") as server:
            zoe = server.player("Zoë")
            lobby = await opening(zoe, "frag")
            for label in ("Ash", "Add an empty seat", "Start"):
                await zoe.press(lobby, label)
            await zoe("camp", who="Bolt", order="hold")
            await zoe("referee dice", faces="6")
            await zoe("fire", range="3")
            secret = await zoe("roll", dice="2d6", secret=True)
            await zoe("roll", dice="4d6kh3", secret=True)
            await zoe.press(secret, "Show and prove")
            await zoe("orders", lines="done; move points:1; done")
            midway, [(head,)] = await exported(zoe), server.sql("SELECT head FROM trails")
            await zoe("game concede", seat="Ash")
            return {"midway": midway, "head": json.loads(head), "end": await exported(zoe)}

    return asyncio.run(play())


def rehashed(export):
    """As a careful forger would leave it."""
    last = export["commitment"]
    for entry in export["entries"]:
        del entry["hash"]
        last = entry["hash"] = proof.entry_hash(last, proof.canonical(entry))
    return export


def test_a_finished_game_is_replayed_and_a_running_one_is_not(game):
    finished, running = verify(game["end"]), verify(game["midway"])
    assert (finished.not_replayed, finished.typed, finished.withheld) == (None, 1, 1)
    assert "once the game is over" in running.not_replayed


def test_a_mid_game_export_holds_no_secret_and_no_unused_key(game):
    text = json.dumps(game["midway"])
    for secret in (game["head"]["key"], game["head"]["sealed_key"], '"hold"', "4d6kh3"):
        assert secret not in text
    assert '"hold"' in json.dumps(game["end"])


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(part, (*path, key))
    else:
        yield path


@given(data=st.data())
def test_changing_any_one_value_names_its_entry(game, data):
    export = copy.deepcopy(game["end"])
    index, *path, last = data.draw(st.sampled_from(list(leaves(export["entries"]))))
    holder = export["entries"][index]
    for key in path:
        holder = holder[key]
    old = holder[last]
    holder[last] = data.draw(st.sampled_from([old + 1 if isinstance(old, int) else f"{old}0", [], "x"]))
    with pytest.raises(Broken) as broken:
        verify(export)
    assert broken.value.n == index + 1


@given(data=st.data(), swap=st.booleans())
def test_removing_or_swapping_entries_names_the_first_out_of_place(game, data, swap):
    export = copy.deepcopy(game["end"])
    entries = export["entries"]
    index = data.draw(st.integers(0, len(entries) - 2))
    moved = entries.pop(index)
    if swap:
        entries.insert(data.draw(st.integers(index + 1, len(entries))), moved)
    with pytest.raises(Broken) as broken:
        verify(export)
    assert broken.value.n == index + 1


def forge_face(entry):
    faces = next(roll for roll in entry["rolls"] if roll["source"] == "open")["faces"]
    faces[0] = faces[0] % 6 + 1


@pytest.mark.parametrize(
    ("forge", "reason"),
    [
        (forge_face, "other faces"),
        (lambda entry: entry.update(key="00" * 32), "not the one committed to"),
        (lambda entry: entry["rolls"][0].update(number=99), "stands where"),
        (lambda entry: entry["events"][0]["roll"].update(outcome="critical"), "another outcome"),
    ],
)
def test_a_forgery_fails_even_with_every_hash_made_again(game, forge, reason):
    export = copy.deepcopy(game["end"])
    entry = next(entry for entry in export["entries"] if entry["events"][0]["kind"] == "frag.attacked")
    forge(entry)
    with pytest.raises(Broken, match=f"Entry {entry['n']} .*{reason}"):
        verify(rehashed(export))


@pytest.mark.parametrize("stripped", [{"sealed_key": None}, {"sealed_key": None, "secrets": {}}])
def test_a_finished_game_cannot_pass_for_a_running_one(game, stripped):
    with pytest.raises(Broken):
        verify({**game["end"], **stripped})


@pytest.mark.parametrize("when", ["midway", "end"])
def test_a_secret_planted_where_none_is_checked_fails(game, when):
    export = game[when]
    n = [entry["n"] for entry in export["entries"] if any(roll["source"] == "secret" for roll in entry["rolls"])][-1]
    with pytest.raises(Broken, match=f"Entry {n} .*unproved"):
        verify({**export, "secrets": {**export["secrets"], str(n): {"withheld": {"rolls": [{"faces": [6, 6]}]}}}})


def test_the_csv_is_told_from_the_json(game):
    with pytest.raises(Refusal, match=r"Check the \.json"):
        read_export(rolls_csv(game["end"]))


def test_under_another_rules_version_only_the_dice_are_checked(game):
    export = copy.deepcopy(game["end"])
    for entry in export["entries"]:
        entry["rules_version"] = 0
    assert "another version" in verify(rehashed(export)).not_replayed


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_export_saved_again_by_an_editor_still_holds(game, encoding, tmp_path):
    text = json.dumps(
        dict(reversed(game["end"].items())), indent="\t", sort_keys=encoding == "utf-8", ensure_ascii=False
    )
    (path := tmp_path / "export.json").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    result = CliRunner().invoke(umpire, ["verify", str(path)])
    assert result.exit_code == 0
    assert game["end"]["entries"][-1]["hash"] in result.stdout


def test_a_cut_off_tail_shows_in_the_last_hash(game):
    cut = {**game["end"], "entries": game["end"]["entries"][:-1]}
    assert verify(cut).last_hash == game["end"]["entries"][-2]["hash"]


@pytest.mark.parametrize(
    "data", [b"", b"[]", b"entry,roll", b'{"format":2,"entries":[1]}', b'{"a":1,"a":2}', b"[" * 10**5]
)
def test_what_is_not_an_export_is_refused(data):
    with pytest.raises(Refusal):
        read_export(data)


def test_the_docs_check_by_hand_works():
    page = (Path(__file__).parents[3] / "docs/dice.md").read_text(encoding="utf-8")
    script = re.search(r"```sh\n(KEY=.*?)```", page, re.DOTALL)[1]
    output = subprocess.run([shutil.which("bash"), "-ec", script], capture_output=True, text=True, check=True).stdout
    assert proof.commitment(bytes(range(32)).hex()) in output
    assert output.split()[-8:] == list("42334212")
