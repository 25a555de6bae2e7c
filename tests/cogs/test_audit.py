import re

import pytest
import simcord

from tests.support.harness import opening


async def test_a_long_log_is_paged_in_both_directions(solo, alice):
    for _ in range(10):
        await alice("done")
    newest = await alice.tries("audit log")
    earlier = await alice.press(newest, "Earlier")
    assert re.findall(r"Entry (\d+) ·", earlier.private + newest.private) == [str(n) for n in range(1, 13)]
    assert (newest.buttons, earlier.buttons) == (["Earlier"], ["Later"])
    assert (await alice.press(earlier, "Later")).private == newest.private


async def test_a_roll_is_shown_with_its_working_and_its_proof(server, solo, alice):
    await alice("referee dice", faces="1")
    await alice("fire", target="2", range="6", cover="light")
    entry, shown = server.entries()[-1], await alice.asks("audit roll", number=3)
    for part in ("light cover −1", "Needed 5 or more, a chance of 33%", "die 1 of", entry["key"], entry["nonce"]):
        assert part in shown
    assert "no proof" in await alice.asks("audit roll", number=1)
    assert "#1 [1] typed for hit" in await alice.asks("audit log")
    for number in (0, 99, 2**53 - 1):
        assert f"no roll #{number}" in await alice.refused("audit roll", number=number)


async def test_old_games_stay_readable_but_only_in_their_own_channel(server, solo, alice):
    await alice("game end")
    await opening(alice)
    assert list(await alice.completions("audit log", "game")) == ["2", "1"]
    assert "The game is ended" in await alice.asks("audit log", game="1")
    elsewhere = server.guild.create_text_channel("elsewhere")
    assert "no game number 1" in await alice.refused("audit log", game="1", channel=elsewhere)


async def test_a_roll_names_its_record_and_offers_another_with_the_same_number(alice):
    await alice("roll", dice="d20")
    await alice("game new", game="sidney", mode="tabletop")
    await alice("game start")
    assert "Loose rolls, entry 1" in await alice.asks("audit roll", number=1)
    await alice("fire", target="2", range="6")
    card = await alice.tries("audit roll", number=1)
    assert "The Siege of Sidney Street, entry 3" in card.text
    assert "Roll #1: roll" in (await alice.press(card, "#1 in Loose rolls")).private


@pytest.mark.parametrize(
    ("kind", "event"), [("fire", "frag.attacked"), ("move", "frag.walked"), ("interrupt", "frag.reserve_rolled")]
)
async def test_secret_orders_are_found_by_what_they_were_seen_to_do(server, alice, kind, event):
    await alice("learn", game="frag")
    [(channel_id,)] = server.sql("SELECT channel_id FROM trails")
    server.channel = simcord.ChannelHandle(server.env, server.guild, server.env.backend.get_channel(channel_id))
    for _ in range(3):
        await alice.press(server.posts()[-1], "Do it for me")
    wanted = [entry["n"] for entry in server.entries() if event in [told["kind"] for told in entry["events"]]]
    found = re.findall(r"Entry (\d+) ·", await alice.asks("audit log", kind=kind))
    assert [int(n) for n in found] == wanted != []
