from tests.support.harness import opening


async def test_seats_are_taken_and_given_up(alice, bob, carol):
    await opening(alice)
    assert "Anarchists: played by bob" in (await bob("game join")).private
    assert "You play Anarchists already" in await bob.refused("game join")
    assert "You play for Anarchists already" in await bob.refused("game join", seat="anar")
    assert "You have not joined" in await carol.refused("game leave")
    await carol("game join")
    assert "Anarchists is free" in (await bob("game leave")).private


async def test_a_seat_can_change_hands_during_a_game(duel, alice, bob, carol):
    await alice("done")
    await bob("game leave")
    await carol("game join", seat="Authorities")
    assert "You have no seat" in await bob.refused("move", who="2")
    assert "Constables moved" in (await carol("move", who="2")).public


async def test_only_the_referee_or_a_player_starts_the_game_and_only_once(alice, bob):
    lobby = await opening(alice)
    assert "has not started" in await alice.refused("done")
    assert "Press Join first" in await bob.refused("game start")
    await bob("game join")
    await bob("game start")
    assert "started already" in (await alice.press(lobby, "Start")).private


async def test_only_the_referee_or_a_server_manager_ends_a_game(server, duel, bob):
    assert "Only the referee, alice, or a member with Manage Server" in await bob.refused("game end")
    await server.player("dora", manages=True)("game end")
    assert "ended with no winner" in await bob.asks("game status")
    assert "No game is running" in await bob.refused("done")


async def test_a_player_concedes_only_their_own_side(duel, bob, carol):
    assert "Only a player" in await carol.refused("game concede")
    assert "You do not play Anarchists" in await bob.refused("game concede", seat="Anarchists")
    assert "Victory for the Anarchists" in (await bob("game concede")).public


async def test_whoever_holds_both_sides_must_say_which_concedes(solo, alice):
    assert "Anarchists or Authorities" in await alice.refused("game concede")


async def test_referee_commands_are_the_referees_alone(duel, bob):
    assert "Only the referee" in await bob.refused("referee dice", faces="6")
    assert "Only the referee" in await bob.refused("referee set", who="1", field="figures", value="0")
    assert "Only the referee" in await bob.refused("referee act", orders="done")
    assert "Only the Anarchists give orders" in await bob.refused("morale", who="1")


async def test_a_referee_act_is_posted_and_journalled(server, duel, alice):
    await alice("done")
    told = (await alice("referee act", orders="move 2")).public
    assert "By the referee, alice, for Authorities" in told
    assert server.entries()[-1]["kind"] == "referee"


async def test_typing_dice_against_an_opponent_needs_consent(duel, alice, carol):
    assert "needs the consent of bob" in (await alice("referee dice", faces="6")).public
    await carol("game join")
    assert "Typed dice" in (await alice("referee dice", faces="6")).public
    assert "You hold no seat" in await alice.refused("move", who="1")


async def test_a_ready_made_fighter_can_be_named_as_a_seat(alice):
    await alice("game new", game="frag")
    assert "Dart: played by alice" in (await alice("game join", seat="dart")).private
    assert "Echo: played by the veteran" in (await alice("game computer", seat="Echo")).private
    assert "alice plays Dart already" in await alice.refused("game join", seat="Dart")


async def test_a_fighter_has_one_player(alice, bob, carol):
    await opening(alice, "frag")
    await bob("game join", seat="Ash")
    assert "bob plays Ash already" in await carol.refused("game join", seat="Ash")
