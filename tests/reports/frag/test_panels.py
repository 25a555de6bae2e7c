"""Rulings and the players' own cards on Frag's panels, through the real bot."""

from rules.frag.events import Attacked, TextPlayed
from tests.rules.frag.boards import ambush
from tests.rules.frag.journal import facts, happened, interruptions
from tests.support.phone import Phone

LAG = ("cards.csv", b"name,effect,text\nLag,text,Cancel one attack.\nSpike,text,Cancel one attack.")
AIM = ("cards.csv", b"name,effect,amount,turns\nSteady hand,accuracy,2,2")


async def test_a_waiting_player_plays_a_card_of_text_and_the_question_stays_open(server, alice, bob, carol):
    await ambush(carol, alice, bob, tables=LAG, order="ask")
    await bob("move", to="A1")
    await bob.tries("game turn")
    phone = Phone(bob)
    await phone.tap("Cards…")
    await phone.pick("Do what", "Play")
    assert "Cancel one attack." in phone.text
    await phone.tap("Confirm")
    assert facts(server, TextPlayed, "name", "text") == ("Blue", "Cancel one attack.")
    await Phone(alice).press("Shoot")
    assert interruptions(server) == [("Red", "Blue")]


async def test_a_camper_who_is_asked_plays_a_card_of_text_and_then_shoots(server, alice, bob, carol):
    await ambush(carol, alice, bob, tables=LAG, order="ask")
    await bob("move", to="A1")
    await alice.tries("game turn")
    phone = Phone(alice)
    await phone.tap("Cards…")
    await phone.pick("Do what", "Play")
    await phone.tap("Confirm")
    assert facts(server, TextPlayed, "name") == "Red"
    await phone.tap("Shoot")
    assert interruptions(server) == [("Red", "Blue")]


async def test_the_tabletop_panel_states_a_modifier_and_shows_the_cards_in_effect(server, alice):
    await alice("game new", game="frag", mode="tabletop", tables=AIM)
    for name in ("Red", "Blue"):
        await alice("roster fighter", name=name, health=3, speed=3, accuracy=1)
    await alice("game start")
    await alice("do", what="play steady hand")
    await alice.tries("game turn")
    phone = Phone(alice)
    assert "Accuracy +2 for 1 more turn" in phone.text
    assert "19 squares" not in phone.choices("Range")
    await phone.pick("Modifier", "+1")
    await phone.pick("Range", "19 squares")
    assert "To hit: a ruling +1" in phone.text and "<1% to hit" in phone.chosen("Shot")
    await phone.tap("Fire")
    assert happened(server, Attacked)[0].roll.needs == 18
    assert phone.chosen("Modifier") == "none"
