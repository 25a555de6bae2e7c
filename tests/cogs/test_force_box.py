"""`/roster force`: the text box, its rights, and forces that are kept for a server."""

from tests.support.harness import opening
from tests.support.waiting import game

LETTS = "Letts, 5 anarchists, pistol, 1 bomb"


def text_in(box):
    return box.result.modal["components"][0]["components"][0].get("value")


async def typed(player, text, **options):
    return await player.submit(await player.tries("roster force", **options), text)


def players(server):
    return {seat.name: seat.player and seat.player.name for seat in game(server).seats}


async def test_the_box_holds_the_forces_and_replaces_them_in_one_entry_after_a_restart(server, alice):
    await opening(alice)
    box = await alice.tries("roster force")
    assert "Anarchists:\nGang, anarchists, figures 8, pistol, bombs 2\n\nAuthorities:\nConstables," in text_in(box)
    await server.restart()
    await alice.submit(box, f"{LETTS}\nYard, 9 police, rifle")
    assert game(server).scenario.roster_names == ("Letts", "Yard")
    assert [entry["kind"] for entry in server.entries()] == ["new", "roster"]
    await alice("game start")
    assert "only before the game starts" in await alice.refused("roster force")


async def test_a_refusal_changes_nothing_and_hands_the_text_back(server, alice):
    await opening(alice)
    before = server.revisions()
    told = (await typed(alice, f"{LETTS}\nYard, 9 police, cannon", save="Ours")).private
    assert "Line 2" in told and f"{LETTS}\nYard, 9 police, cannon" in told
    assert (server.revisions(), server.sql("SELECT * FROM uploads")) == (before, [])


async def test_a_player_has_only_their_own_side(server, alice, bob, carol):
    await opening(alice)
    await bob("game join", seat="Anarchists")
    assert "Join one first" in await carol.refused("roster force")
    assert "whoever plays Authorities" in await bob.refused("roster force", side="Authorities")
    assert "Line 3" in (await typed(bob, f"{LETTS}\nAuthorities:\nYard, 9 police, rifle")).private
    box = await bob.tries("roster force")
    await bob("game leave")
    assert "whoever plays Anarchists" in (await bob.submit(box, LETTS)).private
    await bob("game join", seat="Anarchists")
    await typed(bob, LETTS)
    assert game(server).scenario.roster_names == ("Letts", "Constables", "Detectives", "Guards")


async def test_whoever_adds_a_fighter_plays_him_and_may_touch_no_other(server, alice, bob, carol):
    await opening(alice, "frag")
    await typed(bob, "Rex, 2, 2, 3")
    await typed(carol, "Rex, 2, 2, 3\nZed, 3, 3, 1")
    assert players(server) == {"Rex": "bob", "Zed": "carol"}
    assert "whoever plays Rex" in (await typed(carol, "Rex, 1, 2, 4\nZed, 3, 3, 1")).private
    assert "the order" in (await typed(server.player("dan"), "Zed, 3, 3, 1\nRex, 2, 2, 3")).private
    await typed(bob, "Max, 2, 2, 3", side="Rex")
    assert players(server) == {"Max": "bob", "Zed": "carol"}
    await typed(alice, "Zed, 3, 3, 1\nNew, 2, 2, 3")
    assert players(server) == {"Zed": "carol", "New": None}


async def test_a_box_does_not_overwrite_what_changed_while_it_was_open(server, alice, bob):
    await opening(alice, "frag")
    box = await alice.tries("roster force")
    await bob("game join")
    assert "changed while that box was open" in (await alice.submit(box, "Rex, 2, 2, 3")).private
    assert players(server) == {"Ash": "bob"}


async def test_a_saved_force_comes_back_for_its_own_side_or_another(server, alice):
    await opening(alice, "sniper")
    saved = await typed(alice, "Scouts, 3 partisans", side="Red", save="Léon: the scouts")
    assert "kept for this server as Léon: the scouts" in saved.private
    assert "Léon: the scouts: force for Sniper!" in await alice.asks("files list")
    await alice("game end")
    await opening(alice, "sniper")
    assert list(await alice.completions("roster force", "saved", "leo")) == ["Léon: the scouts"]
    assert text_in(await alice.tries("roster force", saved="leon", side="Blue")) == "Blue:\nScouts, 3 partisans"
    box = await alice.tries("roster force", saved="leon")
    await alice.submit(box, text_in(box))
    assert game(server).scenario.roster_names == ("Scouts", "Town guard")
    assert "/roster force" in await alice.asks("files download", name="leon")
    await alice.asks("files remove", name="leon")
    assert "no saved force" in await alice.refused("roster force", saved="leon")


async def test_an_unchanged_force_is_saved_with_no_entry_and_only_for_its_game(server, alice):
    await opening(alice)
    box = await alice.tries("roster force", save="x" * 40)
    assert "as they were" in (await alice.submit(box, text_in(box))).private
    assert len(server.entries()) == 1
    one_side = text_in(await alice.tries("roster force", saved="x", side="Anarchists"))
    assert one_side == text_in(box).partition("\n\n")[0]
    await alice("game end")
    await opening(alice, "frag")
    assert await alice.completions("roster force", "saved") == {}
    assert "no saved force" in await alice.refused("roster force", saved="x")
