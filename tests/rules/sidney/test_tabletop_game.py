from tests.rules.sidney.conftest import Siege
from tests.rules.sidney.happened import working


async def test_two_players_reach_a_victory_across_a_restart(server, alice, bob):
    lobby = await alice("game new", game="sidney", mode="tabletop")
    await bob.press(lobby, "Join Authorities")
    started = await alice.press(lobby, "Start")
    siege = Siege(alice)
    assert (siege.state.round, siege.state.move_limit, siege.state.side) == (1, 12, "anarchists")
    assert list(await alice.completions("fire", "target", who="Gang"))[:3] == ["2", "3", "4"]

    fired = (await siege("fire", target="Constables", range='6"', own_cover="hard")).shots[0]
    assert (fired.shot.range, working(fired)) == (6, ("pistol", "short", [+1], 3))

    await server.restart()
    ended = await alice.press(started, "End turn")
    assert (siege.state.round, siege.state.side) == (1, "authorities")
    assert server.pinged(ended.message) == {bob.id}
    assert "out of date" in (await alice.press(started, "End turn")).private

    await bob("fire", who="4", figures=1, range="18 in")
    await bob("done")
    assert (await siege("move", to="off")).ending == ("anarchists", "three_escaped")
    assert server.sql("SELECT running FROM trails") == [(0,)]
    assert server.sql("SELECT * FROM owed_posts") == []
