"""A lesson, played by doing on the panel just what it says."""

import pytest

from rules.registry import LESSONS
from rules.sniper.men import Condition
from tests.rules.sniper.towns import STREET, Table
from tests.support.harness import components_of, serving, text_of
from tests.support.phone import Phone
from tests.support.waiting import game

STEPS = {
    "frag": [["Move", "Go to=Weapon", "Confirm"], ["Fire"], ["End turn"]],
    "sidney": [["Ready"], ["Fire", "Confirm"], ["End turn"], ["Fire", "Confirm", "End turn"]],
    "sniper": [
        ["Who=1b", "Fire", "At=2b", "Confirm", "Hand in"],
        ["Who=1a", "More…", "Do what=Fix bayonet", "Confirm", "Hand in"],
        ["Who=1a", "More…", "Do what=Charge", "Confirm", "Hand in"],
    ],
}


async def taught(server, key):
    """Follows a lesson's ideas to its end, and gives the learner's phone."""
    learner = server.player("learner")
    await learner.asks("learn", game=key)
    phone = Phone(learner, server.channel.threads[0])
    for _ in range(16):
        if not phone.panels:
            await phone.open()
        idea, shown = game(server).lesson, phone.text
        for step in STEPS[key][idea]:
            assert step.split("=")[-1] in shown.partition("💡")[2], step
            if step in ("Fire", "Confirm") and phone.panels and step not in phone.buttons:
                continue  # he has fired this turn
            if phone.panels and not game(server).lesson_is_over:
                await (phone.pick(*step.split("=")) if "=" in step else phone.tap(step))
        if game(server).lesson_is_over:
            return phone
    pytest.fail(phone.text)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("key", STEPS)
async def test_a_lesson_stops_when_its_rule_has_paid_off(tmp_path, key, seed):
    async with serving(tmp_path / "umpire.db", seed) as server:
        phone = await taught(server, key)
        entries = len(server.entries())
        await server.env.advance_time(3600)
        last = server.posts(phone.channel)[-1]
        assert "🎓" in text_of(last) and len(server.entries()) == entries
        assert [item.label for item in components_of(last)] == ["Play a full game", "Play on"]


@pytest.mark.parametrize("seed", range(8))
async def test_the_campers_shot_has_fragged_when_the_lesson_ends(tmp_path, seed):
    async with serving(tmp_path / "umpire.db", seed) as server:
        await taught(server, "frag")
        last = [event for entry in server.entries() for event in entry["events"] if event["kind"] == "frag.attacked"][
            -1
        ]
        assert last["interrupts"] and last["damage"]["lost"] and not game(server).result


def test_a_bayonet_that_misses_does_not_end_the_lesson():
    table = Table(STREET, "A1", "B1, Z1")
    table.turn("do 1a FB")
    for face, hurt in (("6", False), ("5", True)):
        table.turn("melee 1a 2a", melee=face)
        assert (
            any(map(LESSONS["sniper"].ideas[-1].learnt, table.events))
            == hurt
            == (table["2a"].condition is not Condition.FIT)
        )


@pytest.mark.parametrize("key", STEPS)
async def test_a_full_game_follows_in_one_tap(server, key):
    phone = await taught(server, key)
    await phone.press("Play a full game")
    full = game(server)
    assert (full.id, full.started, full.lesson, full.seats[1].computer) == (2, True, None, "veteran")
    await phone.open()
    assert "💡" not in phone.text


async def test_the_closing_advice_works_and_the_learner_may_play_on(server, bob):
    phone = await taught(server, "frag")
    await phone.player("camp", channel=phone.channel, order="ask")
    assert "learner's lesson" in (await Phone(bob, phone.channel).press("Play on")).private
    await phone.press("Play on")
    assert game(server).lesson is None
    await phone.open()
    await phone.tap("Cards…")
    assert "Standing order" in phone.buttons


@pytest.mark.parametrize("label", ["Play on", "Play a full game"])
async def test_the_panel_of_a_finished_lesson_leads_on(server, label):
    phone = await taught(server, "frag")
    await phone.open()
    assert "The lesson is over" in phone.text and "Refresh" not in phone.buttons
    await phone.tap(label)
    assert not phone.panels and game(server).lesson is None
    await phone.open()
    assert "End turn" in phone.buttons
