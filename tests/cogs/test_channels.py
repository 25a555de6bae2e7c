from tests.support.harness import opening, text_of


async def test_a_channel_has_one_running_game(solo, bob):
    assert "start yours in a thread" in await bob.refused("game new", game="sidney", mode="tabletop")


async def test_each_thread_and_forum_post_has_its_own_game(server, solo, alice, bob):
    forum = server.guild.create_forum_channel("battles")
    for place in (await server.thread("side table"), await server.thread("a post", forum)):
        assert "No game is running" in await bob.refused("done", channel=place)
        lobby = await opening(bob, channel=place)
        assert not lobby.private
        await bob.press(lobby, "Start")
        await bob("done", channel=place)
        assert "Move 1 of 12: Authorities to play" in text_of(server.posts(place)[-1])
    assert "Gang moved" in (await alice("move")).public
    assert len(server.posts()) == 3
