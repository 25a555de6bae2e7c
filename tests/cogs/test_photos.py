"""Photos, from the command to the battle report and to being forgotten."""

import hashlib
import io

import discord
import pytest
from PIL import Image

from cogs.runtime import outbox
from cogs.runtime.client import PERMISSIONS
from referee.journal.verify import verify
from referee.photos import album
from storage import backups
from tests.support.harness import exported, opening, text_of
from tests.support.traces import forget, raw_bytes, traces


def picture(width=64):
    file = io.BytesIO()
    Image.effect_mandelbrot((width, 48), (-2, -1, 1, 1), width).save(file, "PNG")
    return "IMG_0001.png", file.getvalue()


def kept(server):
    return [data for (data,) in server.sql("SELECT data FROM photos ORDER BY trail_id, n")]


def pixels_of(copy):
    """The end of a JPEG, since all of them begin alike."""
    return copy[-60:]


async def test_a_photo_is_posted_and_its_entry_records_the_copy(server, duel, bob):
    answer = await bob("game photo", image=picture(), caption="The *Rising* Sun")
    assert "Photo from bob: The *Rising* Sun" in answer.public
    assert list((await answer.files()).values()) == kept(server)
    [event] = server.entries()[-1]["events"]
    assert event["sha256"] == hashlib.sha256(kept(server)[0]).hexdigest()
    assert "Photo from bob" in await bob.asks("audit log")


async def test_the_board_of_a_real_table_is_its_latest_photo(server, duel, alice, bob, carol):
    assert "/game photo" in await carol.refused("game board")
    await bob("game photo", image=picture(), caption="Setting out")
    await alice("referee note", text="The barricade counts as hard cover", image=picture(80))
    shown = await carol.tries("game board")
    assert "From alice, move 1 (entry 5): The barricade counts as hard cover" in shown.private
    assert list((await shown.files()).values()) == kept(server)[1:]


async def test_a_card_that_is_owed_after_a_restart_has_its_photo(server, duel, bob, monkeypatch):
    monkeypatch.setattr(outbox, "_FIRST_RETRY", 600)
    server.env.inject_error("POST", "/interactions/*/callback", status=503)
    assert not (await bob("game photo", image=picture())).public
    await server.restart()
    assert [await file.read() for file in server.posts()[-1].attachments] == kept(server) != []


async def test_a_copy_that_was_altered_is_not_shown(server, duel, bob):
    await bob("game photo", image=picture())
    server.sql("UPDATE photos SET data = ?", picture(80)[1])
    shown = await bob.tries("game board")
    assert "has been altered" in shown.private and not await shown.files()


async def test_the_report_has_eight_from_the_first_to_the_last_and_the_game_replays(server, duel, alice, bob):
    for number in range(11):
        await bob("game photo", image=picture(60 + number), caption=f"Number {number}")
    await bob("game concede")
    report = server.posts()[-1]
    shown = [await file.read() for file in report.attachments]
    assert "Photos: 8 of the 11" in text_of(report) and "Number 10" in text_of(report)
    assert (len(set(shown)), shown[0], shown[-1]) == (8, kept(server)[0], kept(server)[-1])
    assert verify(await exported(alice)).not_replayed is None
    assert "is over" in await bob.refused("game photo", image=picture())


async def test_refusals_keep_nothing_and_hand_a_note_back(server, duel, alice, bob, carol):
    assert "referee or a player" in await carol.refused("game photo", image=picture())
    assert "Only the referee" in await bob.refused("referee note", text="Mine", image=picture())
    told = await alice.refused("referee note", text="A long ruling", image=("table.png", b"plain text"))
    assert "not a picture" in told and "A long ruling" in told
    assert kept(server) == []


async def test_a_game_and_a_server_keep_only_so_many(server, duel, alice, monkeypatch):
    monkeypatch.setattr(album, "MOST_IN_A_GAME", 2)
    monkeypatch.setattr(album, "MOST_ON_A_SERVER", 3)
    for _ in range(2):
        await alice("game photo", image=picture())
    assert "A game keeps 2" in await alice.refused("game photo", image=picture())
    await alice("game end")
    await opening(alice)
    await alice("game photo", image=picture(80))
    assert "/files prune" in await alice.refused("game photo", image=picture())
    manager = server.player("manager", manages=True)
    assert "Manage Server" in await alice.refused("files prune", confirm="delete photos")
    assert "3 photos, 2 of them" in await manager.refused("files prune")
    running = kept(server)[2:]
    await manager.asks("files prune", confirm="delete photos")
    assert kept(server) == running
    await alice("game photo", image=picture())


async def test_without_attach_files_it_is_kept_and_the_reason_given(server, duel, bob):
    server.grant(PERMISSIONS & ~discord.Permissions(attach_files=True))
    assert "Attach Files" in (await bob("game photo", image=picture())).private
    assert "Attach Files" in await bob.asks("game board")
    assert len(kept(server)) == 1


@pytest.mark.parametrize("command", [("game photo", "caption"), ("referee note", "text")], ids=["photo", "note"])
async def test_forgetting_a_person_leaves_no_scrap_of_their_photos(server, duel, alice, bob, command):
    await bob("game photo", image=picture(), caption="alice is winning")
    await alice(command[0], image=picture(80), **{command[1]: "my kitchen"})
    his, hers = kept(server)
    words = ["my kitchen", hashlib.sha256(hers).hexdigest(), alice.id]
    assert traces(server, *words) == words and pixels_of(hers) in raw_bytes(server.database)
    told = await alice.asks("privacy show")
    assert "1 photo, with your id" in told and "uploaded" not in told
    await forget(alice)
    assert traces(server, *words) == [] and pixels_of(hers) not in raw_bytes(server.database)
    shown = await bob.tries("game board")
    assert "(removed) is winning" in shown.private and list((await shown.files()).values()) == [his]
    assert "It holds" in await bob.asks("audit verify")


async def test_a_backup_has_the_photos_and_forgetting_the_server_does_not(server, duel, bob, tmp_path):
    await bob("game photo", image=picture())
    [copy] = kept(server)
    backups.back_up(server.database, tmp_path / "backup.db")
    assert pixels_of(copy) in raw_bytes(tmp_path / "backup.db")
    manager = server.player("manager", manages=True)
    assert "photos: 1" in await manager.asks("server forget", confirm="delete everything")
    assert pixels_of(copy) not in raw_bytes(server.database)
