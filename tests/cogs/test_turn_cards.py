"""What a tapped turn leaves in the channel."""

import re

import discord
import pytest
from simcord.backend.models import Overwrite

from cogs.runtime import outbox
from tests.rules.frag.boards import ambush
from tests.support.harness import board_game, components_of, opening, text_of
from tests.support.phone import Phone
from tests.support.waiting import game, said, wait

WOUND = "hit 6 6 6 damage 3 3 defence 6"


@pytest.fixture
async def moved(server, alice, bob, carol):
    """Blue has tapped a move into sight of Red, and the turn's card is up."""
    await ambush(carol, alice, bob, order="hold")
    phone = Phone(bob)
    await phone.open()
    await phone.tap("Move")
    await phone.go_to("A1")
    await phone.tap("Confirm")
    return phone


def edited(server):
    paths = [call.path for call in server.env.http_requests if call.method == "PATCH"]
    return {int(path.rpartition("/")[2]) for path in paths if path.startswith("/channels/")}


async def test_the_card_grows_and_the_hand_over_is_never_edited(server, moved, alice):
    card = server.posts()[-1]
    await moved.tap("Fire")
    await moved.tap("End turn")
    grown, hand_over = server.posts()[-2:]
    assert grown.id == card.id and text_of(grown).startswith(text_of(card).splitlines()[0])
    assert re.search(r"Blue \w+ Red.* #\d+ \[\d \d \d\]", text_of(grown))
    [(head,)] = server.sql("SELECT head ->> 'last_hash' FROM trails")
    assert head[:32] in text_of(hand_over)
    assert (len(hand_over.attachments), [item.label for item in components_of(hand_over)]) == (1, ["My turn"])
    phone = Phone(alice)
    await phone.open()
    await phone.tap("End turn")
    assert card.id in edited(server) and hand_over.id not in edited(server)


async def test_the_ping_says_whose_move_it_is_and_what_happened(server, moved, alice, carol):
    await carol("referee dice", faces=WOUND)
    await moved.tap("Fire")
    await moved.tap("End turn")
    hand_over = server.posts()[-1]
    assert server.pinged(hand_over) == {alice.id}
    assert re.fullmatch(rf"<@{alice.id}>, your move in Frag: Blue fragged you\. .*1–0.*", hand_over.content)


async def test_a_name_in_a_ping_stays_text(server, alice, bob):
    await alice("game new", game="frag", mode="tabletop")
    await alice("roster fighter", name="@everyone", health=2, speed=2, accuracy=3)
    await bob("game join", seat="Ash")
    await alice("game start")
    await bob("camp", order="hold")
    await alice("orders", lines="fire range:1; done")
    ping = server.posts()[-1]
    assert "everyone" in ping.content
    assert (server.pinged(ping), ping.mention_everyone) == ({bob.id}, False)


async def test_working_shows_the_modifiers_in_private(server, moved, alice):
    await moved.tap("Fire")
    assert not said(server, "Pistol at range")
    working = await Phone(alice).press("Working")
    assert "Pistol at range 6: needs 6" in working.private and not working.public


async def test_a_deleted_card_is_posted_anew_with_all_that_was_on_it(server, moved):
    server.env.backend.delete_message(server.channel.id, server.posts()[-1].id)
    await server.env.settle()
    await moved.tap("Fire")
    await moved.tap("End turn")
    assert said(server, "Blue moves") == 1
    assert re.search(r"Blue moves.*Blue \w+ Red.*Blue camps", text_of(server.posts()[-2]), re.DOTALL)


async def test_a_card_that_has_gone_cold_is_left_and_a_new_one_begun(server, moved):
    await wait(server, 1)
    await moved.tap("Fire")
    earlier, later = map(text_of, server.posts()[-2:])
    assert "Blue moves" in earlier and "Blue moves" not in later and "Red" in later


async def test_a_typed_order_has_its_own_card_and_taps_then_begin_another(server, moved, bob):
    assert "Pistol at range" not in (await bob("move", to="B1")).public
    await moved.open()
    await moved.tap("Fire")
    assert ["Up to entry" in text_of(post) for post in server.posts()[-3:]] == [True, False, True]


@pytest.mark.parametrize("failing", ["PATCH", "POST"])
async def test_what_an_outage_kept_back_is_posted_once_after_a_restart(server, moved, alice, monkeypatch, failing):
    monkeypatch.setattr(outbox, "_FIRST_RETRY", 600)
    before = len(server.posts())
    server.env.inject_error(failing, "/channels/*/messages*", status=503)
    await moved.tap("End turn")
    assert "Discord would not take its card" in moved.text
    await server.restart()
    await server.restart()
    card, hand_over = server.posts()[before - 1 :]
    assert "Blue moves" in text_of(card) and "Blue camps" in text_of(card)
    assert server.pinged(hand_over) == {alice.id}
    assert server.sql("SELECT * FROM owed_posts") == []


async def test_a_card_that_arrived_just_before_a_crash_is_found_and_goes_on_growing(server, moved):
    n, before = len(server.entries()), len(server.posts())
    server.sql("DELETE FROM live_cards")
    server.sql(
        "INSERT INTO owed_posts (channel_id, trail_id, n, pings, since) VALUES (?, 1, ?, '', ?)",
        server.channel.id,
        n,
        n,
    )
    await server.restart()
    await moved.tap("Fire")
    assert len(server.posts()) == before and "Red" in text_of(server.posts()[-1])


async def test_a_turn_and_the_computers_come_to_three_messages_and_one_picture(server, alice):
    await board_game(alice, None, "sidney")
    await alice("done")
    phone, before = Phone(alice), len(server.posts())
    await phone.open()
    for label in ("Fire", "Confirm", "End turn"):
        await phone.tap(label)
    new = server.posts()[before:]
    assert [len(post.attachments) for post in new] == [0, 0, 1]
    assert new[-1].content.startswith(f"<@{alice.id}>, your move in Sidney Street: ")


async def hundreds(alice):
    """Opens the panel at a table where three units of a hundred face one."""
    await opening(alice)
    for name in ("Gang", "Mob", "Crowd"):
        await alice(
            "roster unit", name=name, side="anarchists", figures=100, weapon="pistol", **{"class": "anarchists"}
        )
    await alice("roster unit", name="Line", side="authorities", figures=100, weapon="rifle", **{"class": "soldiers"})
    await alice("game start")
    phone = Phone(alice)
    await phone.open()
    return phone


async def volley(phone, name):
    await phone.pick("Who", f"of {name}")
    await phone.tap("Fire")
    await phone.pick("At", "Line")
    await phone.pick("Range", "over")
    await phone.pick("Target is", "in light cover")
    await phone.tap("Confirm")


def rolls_shown(server):
    return sorted(int(number) for post in server.posts() for number in re.findall(r"#(\d+) \[", text_of(post)))


def rolls_made(server):
    return [roll["number"] for entry in server.entries() for roll in entry["rolls"]]


async def test_a_volley_too_long_for_one_message_loses_no_roll(server, alice):
    phone = await hundreds(alice)
    for name in ("Gang", "Mob", "Crowd"):
        await volley(phone, name)
    assert rolls_shown(server) == rolls_made(server)
    assert len(rolls_made(server)) > 300


async def test_where_umpire_may_not_post_the_card_still_grows_by_a_token(server, alice, bob, carol):
    await ambush(carol, alice, bob, order="hold")
    deny = discord.Permissions(view_channel=True).value
    server.env.backend.set_overwrite(server.channel.id, Overwrite(server.env.backend.bot_user.id, 1, 0, deny))
    await server.env.settle()
    phone, before = Phone(bob), len(server.posts())
    await phone.open()
    await phone.tap("Move")
    await phone.go_to("A1")
    for label in ("Confirm", "Fire", "End turn"):
        await phone.tap(label)
    assert (len(server.posts()) - before, game(server).clock.paused) == (2, None)


async def test_a_campers_ping_is_a_timed_question_and_the_mover_hears_that_the_turn_goes_on(server, alice, bob, carol):
    await ambush(carol, alice, bob, order="ask")
    await bob("move", to="A1")
    asked = f"<@{alice.id}>, a question for you in Frag, with 10 minutes to answer: Do you shoot Blue at A1? "
    assert server.posts()[-1].content.startswith(asked)
    await Phone(alice).press("Let them go")
    goes_on = f"<@{bob.id}>, your turn in Frag goes on, after the question to Red. No frags yet."
    assert server.posts()[-1].content == goes_on
    await bob("done")
    assert server.posts()[-1].content.startswith(f"<@{alice.id}>, your move in Frag: ")


@pytest.mark.parametrize("noted", [0, 1])
async def test_a_card_of_several_messages_is_found_whole_after_a_crash(server, alice, noted):
    phone = await hundreds(alice)
    await volley(phone, "Gang")
    await volley(phone, "Mob")
    [(since, messages)] = server.sql("SELECT since, messages FROM live_cards ORDER BY since DESC LIMIT 1")
    assert len(messages.split()) > 1
    server.sql("UPDATE live_cards SET messages = ? WHERE since = ?", " ".join(messages.split()[:noted]), since)
    server.sql(
        "INSERT INTO owed_posts (channel_id, trail_id, n, pings, since) VALUES (?, 1, ?, '', ?)",
        server.channel.id,
        len(server.entries()),
        since,
    )
    await server.restart()
    await volley(phone, "Crowd")
    assert rolls_shown(server) == rolls_made(server)
