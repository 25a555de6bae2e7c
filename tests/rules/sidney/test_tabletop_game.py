async def test_two_players_reach_a_victory_across_a_restart(server, alice, bob):
    lobby = await alice("game new", game="sidney", mode="tabletop")
    await bob.press(lobby, "Join Authorities")
    started = await alice.press(lobby, "Start")
    assert "Move 1 of 12: the Anarchists' turn" in started.public
    assert list(await alice.completions("fire", "target", who="Gang"))[:3] == ["2", "3", "4"]

    volley = await alice("fire", target="Constables", range='6"', own_cover="hard")
    assert "Pistols at 6 in, short range: 4+. Firing from hard cover +1, so 3+." in volley.public

    await server.restart()
    ended = await alice.press(started, "End turn")
    assert "Move 1 of 12: the Authorities' turn" in ended.public
    assert server.pinged(ended.message) == {bob.id}
    assert "out of date" in (await alice.press(started, "End turn")).private

    await bob("fire", who="4", figures=1, range="18 in")
    await bob("done")
    won = await alice("move", to="off")
    assert "Victory for the Anarchists: three escaped" in won.public
    assert server.sql("SELECT running FROM trails") == [(0,)]
    assert server.sql("SELECT * FROM owed_posts") == []
