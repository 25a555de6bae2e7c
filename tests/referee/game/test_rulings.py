import pytest

from tests.support import waiting
from tests.support.harness import opening, text_of, verified
from tests.support.phone import Phone

SHOT = {"who": "1a", "target": "2a", "range": "4", "cover": "open"}


def faces(entry):
    return [throw["faces"] for throw in entry["rolls"]]


async def test_a_marker_is_listed_until_it_expires(server, table, referee, alice, bob):
    placed = await referee("referee mark", who="Gang", label="barricade", modifier="-1", on="fired at", turns=1)
    assert "barricade, −1 to shots at them" in placed.public
    assert "barricade" in await bob.asks("game status")
    await alice("done")
    assert "Marker expired: barricade" in (await bob("done")).public
    assert "barricade" not in await bob.asks("game status")
    assert await verified(alice)


async def test_a_marker_comes_off_some_figures_and_stays_on_the_rest(server, table, referee):
    await referee("referee mark", who="1a-c", label="pinned")
    await referee("referee unmark", who="1b", label="Pinned")
    assert [marker.who for marker in waiting.game(server).state.markers] == [("1a", "1c")]
    assert "There: pinned" in await referee.refused("referee unmark", who="1a", label="smoke")


@pytest.mark.parametrize("who", ["1", "1a"])
async def test_a_marker_comes_off_the_dead_too(server, table, referee, who):
    await referee("referee mark", who=who, label="pinned")
    await referee("referee rule", who="1a", fate="killed")
    await referee("referee unmark", who=who, label="pinned")
    assert waiting.game(server).state.markers == ()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"modifier": "-1"}, "both modifier: and on:"),
        ({"modifier": "lots", "on": "fire"}, "whole number from"),
        ({"turns": 0}, "turns"),
    ],
)
async def test_a_bad_marker_is_refused_with_its_cause(table, referee, options, cause):
    assert cause in await referee.refused("referee mark", who="1", label="smoke", **options)


RULINGS = [
    ("referee mark", {"who": "1", "label": "smoke"}),
    ("referee winner", {"seat": "Anarchists"}),
]


@pytest.mark.parametrize(("command", "options"), RULINGS)
async def test_only_the_referee_rules(table, alice, command, options):
    assert "referee" in await alice.refused(command, **options)


@pytest.mark.parametrize(("command", "options"), RULINGS)
async def test_a_playing_referee_needs_consent_even_at_a_real_table(server, duel, alice, bob, command, options):
    before = waiting.game(server).state
    asked = await alice(command, **options)
    assert waiting.game(server).state == before
    await bob.press(asked, "Agree")
    assert waiting.game(server).state != before
    assert await verified(alice)


@pytest.mark.parametrize(("typed", "winners"), [("authorities", ("authorities",)), ("draw", ())])
async def test_the_referee_names_a_winner(server, table, referee, typed, winners):
    assert "they held the street" in (await referee("referee winner", seat=typed, why="they held the street")).public
    assert waiting.game(server).result.winners == winners
    assert await verified(referee)


async def test_an_end_is_taken_back_until_another_game_opens(server, table, referee, alice, bob):
    await alice("fire", **SHOT)
    ended = await referee("game end")
    assert "Only the referee" in (await bob.press(ended, "Take back the end")).private
    assert "The game goes on" in (await referee.press(ended, "Take back the end")).public
    await alice("done")
    await referee("game end")
    await referee("referee resume")
    await bob("done")
    ended = await referee("game end")
    assert await verified(referee)
    await opening(alice)
    assert "Another game has been opened" in (await referee.press(ended, "Take back the end")).private


async def test_a_game_with_secrets_reopens_only_if_all_agree_and_under_a_new_key(server, referee, alice, bob):
    await referee("game new", game="sniper", mode="board")
    for player in (alice, bob):
        await player("game join")
    await referee("game start")
    for player in (alice, bob):
        await player("done")
    await referee("game end")
    asked = await referee("referee resume")
    await alice.press(asked, "Agree")
    assert not waiting.game(server).pending
    await Phone(bob).press("Agree")
    await alice("orders", lines="move 1 Square; done")
    await bob("orders", lines="move 2 Square; done")
    await referee("game end")
    assert await verified(referee)


async def test_a_result_is_not_taken_back(table, referee, alice):
    await alice("game concede")
    assert "ended with no result" in await referee.refused("referee resume")


async def test_a_correction_that_changes_nothing_keeps_the_dice_and_needs_no_consent(server, table, alice):
    await alice("fire", **SHOT)
    first = server.entries()[-1]
    corrected = await alice("game correct", range="4.5")
    assert "is corrected by alice: range 4.5" in corrected.public
    assert faces(server.entries()[-1]) == faces(first) != []
    assert await verified(alice)


async def test_a_correction_that_changes_the_result_needs_consent(server, table, referee, alice, bob):
    await referee("referee dice", faces="4 1 1")
    assert "hit" in (await alice("fire", **SHOT)).public.lower()
    hit = waiting.game(server).state
    asked = await alice("game correct", cover="hard")
    assert waiting.game(server).state == hit
    await bob.press(asked, "Agree")
    assert waiting.game(server).state != hit
    assert faces(server.entries()[-1])[0] == [4]
    assert await verified(alice)


async def test_a_correction_that_cannot_be_made_says_why(table, alice, bob):
    assert "no recent shot" in await alice.refused("game correct", range="5")
    await alice("fire", **SHOT)
    assert "Say what it should have been" in await alice.refused("game correct")
    assert "stated already" in await alice.refused("game correct", range="4")
    assert "To take the shot back instead" in await alice.refused("game correct", range="90")
    assert "no recent shot" in await bob.refused("game correct", range="5")


async def test_a_whisper_reaches_one_side_and_the_export_only_at_the_end(server, teams, referee, alice, bob, carol):
    sent = await referee("referee whisper", seat="Authorities", text="The back door is *open*")
    assert "A whisper for Authorities" in sent.public
    card = Phone(bob).card_with("Read it")
    assert server.pinged(card) == {bob.id, carol.id}
    for player in (bob, carol, referee):
        assert "The back door is *open*" in (await player.press(card, "Read it")).private
    assert "not for you" in (await alice.press(card, "Read it")).private
    assert "back door" not in await everything_shown_to(server, alice)
    await referee("game end")
    assert "back door" in await everything_shown_to(server, alice)
    assert await verified(alice)


async def everything_shown_to(server, player):
    files = await (await player.tries("audit export")).files()
    shown = [await player.asks(command) for command in ("audit log", "game status", "game turn")]
    return "\n".join([*shown, *map(text_of, server.posts()), *(data.decode() for data in files.values())])


async def test_a_playing_referee_cannot_whisper(duel, alice):
    assert "only a neutral referee" in await alice.refused("referee whisper", seat="Authorities", text="Boo")


async def test_plots_stay_sealed_until_all_are_in(server, teams, alice, bob, carol):
    await alice("game plot", text="Run for the yard")
    await alice("game plot", text="Hold the stairs")
    assert "Still to come: Authorities 2" in (await bob("game plot", text="Storm the door")).public
    assert "stairs" not in await everything_shown_to(server, carol)
    await server.restart()
    revealed = (await carol("game plot", text="Cover the roof")).public
    assert all(plot in revealed for plot in ("Hold the stairs", "Storm the door", "Cover the roof"))
    assert "yard" not in revealed
    assert await verified(alice)


async def test_forgetting_takes_a_persons_whispers_and_plots(server, table, referee, alice, bob):
    await referee("referee whisper", seat="Anarchists", text="Psst, the cellar")
    await alice("game plot", text="Hold the stairs")
    await bob("game plot", text="Storm the door")
    await referee("game end")
    for person in (referee, alice):
        await person("privacy forget", confirm="forget me")
    stored = str(server.sql("SELECT * FROM entries"))
    assert "Storm the door" in stored and "stairs" not in stored and "cellar" not in stored
