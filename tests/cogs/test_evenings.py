"""Whole evenings at a club: four players and a neutral referee."""

import random

from referee.journal.verify import verify
from tests.cogs.test_photos import picture
from tests.support import waiting
from tests.support.harness import exported, opening
from tests.support.phone import Phone, all_known_to, play_a_turn


async def sidney_street_on_a_table(server):
    """Plays it to a named winner, and gives the referee."""
    referee, ann, abe, bob, bea = map(server.player, ("ref", "ann", "abe", "bob", "bea"))
    await opening(referee)
    for player, side in ((ann, "Anarchists"), (abe, "Anarchists"), (bob, "Authorities"), (bea, "Authorities")):
        await player("game join", seat=side)
    await ann("roster name", who="Gang", names="Fritz, Joseph")
    await referee("game start")
    await referee("referee note", text="The street at dawn", image=picture())
    await referee("referee mark", who="Gang", label="barricade", modifier="-1", on="fired at")

    await referee("referee dice", faces="hit 4")
    assert "no hits" in (await ann("fire", who="Fritz", target="2a", range="9", cover="open")).public
    await referee("referee dice", faces="morale 6")
    asked = await ann("game correct", range="4")
    await bob.press(asked, "Agree")
    corrected = (await Phone(bea).press("Agree")).public
    assert "[4] kept hit" in corrected and "Typed faces not used" in corrected
    assert not waiting.game(server).state.figure("2a").standing
    await ann("done")
    await referee("referee dice", faces="6")
    await abe("fire", who="1h", target="3a", weapon="bomb", range="3", cover="open")
    for player in (bob, bea):  # neither takes his free shot
        await player("done")
    assert waiting.said(server, "it burst (3a fell)")
    await abe("done")

    shot = await bea("fire", who="4a", target="1b", range="8", cover="open", modifier="+1", why="rested rifle")
    assert "Barricade −1, rested rifle +1, so 4+" in shot.public
    assert "+1 for rested rifle: stated by bea" in shot.public
    await referee("referee dice", faces="1 1 1 1")
    assert "Constables routing" in (await referee("referee rule", who="2b-e", fate="killed")).public
    await referee("roster unit", name="Artillery", side="Authorities", figures=4, weapon="rifle", **{"class": "2"})
    await bob("game assign", units="Artillery", player=bea.actor)
    await bea("move", who="Artillery")
    await bob("game photo", image=picture(80), caption="The guns come up")
    await referee("referee winner", seat="Authorities", why="the guns have arrived")
    return referee


async def test_four_play_sidney_street_on_a_table_to_a_named_winner(server):
    referee = await sidney_street_on_a_table(server)
    assert waiting.game(server).result.winners == ("authorities",)
    assert all(
        words in waiting.last(server) for words in ("Fritz (1a)", "The guns come up", "(1) Authorities (bob and bea)")
    )
    assert verify(await exported(referee)).not_replayed is None


async def test_two_a_side_play_sniper_from_a_secret_deployment(server):
    referee, red, rose, blue, bell = map(server.player, ("ref", "red", "rose", "blue", "bell"))
    lobby = await referee("game new", game="sniper", mode="board", scenario="block")
    for player, side in ((red, "Red"), (rose, "Red"), (blue, "Blue"), (bell, "Blue")):
        await player("game join", seat=side)
    await referee.press(lobby, "Secret set-up: off")
    await referee("game start")
    await blue("move", who="2a", to="K5")
    await bell("move", who="2e", to="P11")
    assert "K5" in await all_known_to(bell)
    assert "K5" not in await all_known_to(red)
    seats = {"red": red, "red_2": rose, "blue": blue, "blue_2": bell}
    for player in seats.values():
        await player("done")
    await referee("referee place", who="2e", to="Q11")
    await referee("referee whisper", seat="Red", text="You hear horses")
    for player in (red, rose):
        await player("move", who="1", to="Post office")
    chance = random.Random(0)
    while pending := waiting.game(server).pending:
        await play_a_turn(Phone(seats[pending[-1].seat]), chance, orders=1)
    record = await exported(referee)
    assert waiting.game(server).result.winners
    assert "You hear horses" in str(record)
    assert verify(record).not_replayed is None
