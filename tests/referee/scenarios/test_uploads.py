"""The names of a server's uploads."""

import pytest


def scenario(name, game="frag"):
    return "arena.toml", f"game = '{game}'\nname = '{name}'\nmap = '''\n1...\n....\n....\n...2\n'''".encode()


@pytest.mark.parametrize("names", [("ガス", "カス"), ("カス", "ガス")])
async def test_names_that_differ_by_a_mark_are_two_uploads(server, alice, names):
    for name in names:
        assert f"as {name}." in await alice.asks("files upload", file=scenario(name))
    assert server.sql("SELECT key FROM uploads WHERE name = ?", names[0]) == [("カス",)]  # as a release keyed it
    for name in names:
        assert "in place of the old one" in await alice.asks("files upload", file=scenario(name))
        [data] = (await (await alice.tries("files download", name=name)).files()).values()
        assert data == scenario(name)[1]
        assert name in (await alice("game new", game="frag", scenario=name)).public
        await alice("game end")
    await alice.tries("files remove", name=names[1])
    assert server.sql("SELECT name FROM uploads") == [(names[0],)]


async def test_an_accent_makes_no_second_upload(alice):
    await alice.asks("files upload", file=scenario("Café"))
    assert "in place of the old one" in await alice.asks("files upload", file=scenario("cafe"))


async def test_a_files_game_may_end_in_a_full_stop(alice):
    text = "game = 'sidney.'\nname = 'Raid two'\nmove_limit = 8"
    assert "Sidney Street" in await alice.asks("files upload", file=("raid.toml", text.encode()))
    assert "no problems" in await alice.asks("files upload", file=scenario("Hall", "Frag."))
