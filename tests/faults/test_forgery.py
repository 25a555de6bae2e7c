"""An id or a game's number reaches nothing outside its channel, and no other seat."""

import re

import pytest

from cogs import buttons
from tests.rules.sniper.towns import started
from tests.support.harness import Player, components_of, opening

ELSEWHERE = [
    "u1:say:1:anarchists:t1:0:done",
    "u1:see:1:0:0:status",
    "u1:do:1:0:abcdef:",
    "u1:working:1:1:9",
    "u1:again:1",
    "u1:taught:1:full",
    "u1:lobby:1:start:",
    "u1:lobby:1:join:authorities",
    "u1:lobby:1:computer:",
    "u1:order:1:anarchists:t1:0:done",
    "u1:panel:1",
    "u1:log:1:3::0:",
    "u1:show:1:3",
    "u1:consent:1:3:yes",
    "u1:campaign:1:join",
    "u1:campaign:1:start",
    "u1:lesson:1:0",
    "u1:suggest:1:anarchists",
    "u1:send:1:anarchists:t1:0",
]


def away(server, person, where):
    """Moves the harness to another channel, or to one on another server, and the same user with it."""
    if where == "channel":
        server.channel = server.guild.create_text_channel("elsewhere")
        return person
    server.guild = server.env.create_guild()
    server.channel = server.guild.create_text_channel("abroad")
    return Player(server, server.guild.add_member(person.actor.user))


@pytest.mark.parametrize("where", ["channel", "server"])
async def test_a_games_own_referee_cannot_reach_it_from_elsewhere(server, solo, alice, where):
    assert "u1:say:1:anarchists:t1:0:done" in [item.custom_id for item in components_of(solo.message)]
    await alice("roll", dice="d20", secret=True)
    alice = away(server, alice, where)
    await server.env.settle()
    for has_own_game in (False, True):
        if has_own_game:
            await opening(alice, "frag")
        before = server.revisions()
        for custom_id in ELSEWHERE:
            answer = await alice.press_id(custom_id)
            assert answer.private and not answer.public, custom_id
            assert not re.search("Sidney|Gang|Constables|d20", answer.private), custom_id
        assert server.revisions() == before
        for command in ("log", "export", "verify", "luck"):
            assert "no game number 1" in await alice.refused(f"audit {command}", game="1")
        assert "1" not in await alice.completions("audit log", "game")
    assert (await alice.asks("game list")).count("Sidney") == (where == "channel")


async def test_an_id_opens_no_other_seat(server):
    referee, red, blue = await started(server, "block")
    await blue("orders", lines="move 2d T5 face:W")
    await blue("roll", dice="d20", secret=True)
    panel = await blue.tries("game turn")
    assert "T5" in panel.text
    ids = [item.custom_id for item in components_of(panel.message)]
    seat, done = "blue", "u1:order:1:blue:t1:0:done"
    forged = [done, done.replace(":done", ":move 2d T6"), f"u1:suggest:1:{seat}", f"u1:show:1:{len(server.entries())}"]
    forged += [done.replace("order", "say"), *(custom_id for custom_id in ids if ":pick:" not in custom_id)]
    assert any(":do:" in custom_id for custom_id in forged) and any(":see:" in custom_id for custom_id in forged)
    before = server.revisions()
    for person in (red, referee, server.player("admin", manages=True)):
        for custom_id in (*forged, "u1:panel:1"):
            answer = await person.press_id(custom_id)
            assert not answer.public and "T5" not in answer.private, custom_id
            assert custom_id not in forged or not answer.message.components, custom_id
        assert "T5" not in await person.refused("game turn", seat=seat)
    assert server.revisions() == before
    await blue.press_id(done)
    assert server.revisions() != before


async def test_the_status_shows_a_player_his_own_men_and_nobody_elses(server):
    referee, red, blue = await started(server, "block")
    for command in ("game status", "roster show"):
        for person, hidden in ((referee, "12"), (red, "2"), (blue, "1")):
            assert set(re.findall(r"(\d)[a-z] (?:unseen|last seen)", await person.asks(command))) == set(hidden)


async def test_a_released_menu_or_text_box_opens_no_other_seat(server):
    referee, red, blue = await started(server, "block")
    await blue("orders", lines="move 2d T5 face:W")
    decision = "1:blue:t1:0"
    menu = f"u1:menu:{decision}:0"
    before = server.revisions()
    for person in (red, referee):
        answers = [
            await person.choose_id(menu, "move 2d T6"),
            await person.choose_id(f"u1:menus:1:{decision.split(':')[1]}", "0"),
            await person.submit(await person.press_id(f"u1:ask:to:{decision}:move 2d"), "T6"),
            await person.press_id("u1:edit:1:blue"),
            await person.press_id(f"u1:send:{decision}"),
        ]
        for answer in answers:
            assert answer.private and not answer.public and "T5" not in answer.private
    edited = await red.submit(await red.press_id("u1:edit:1"), "move 2d T6")
    assert edited.private and not edited.public and "T5" not in edited.private
    assert server.revisions() == before
    await blue.choose_id(menu, "move 2d T6")
    assert server.revisions() != before


@pytest.mark.parametrize("form", ["u1:lobby:{}:start:", "u1:log:{}:1::0:", "u1:show:{}:1", "u1:campaign:{}:join"])
async def test_a_number_too_big_for_the_database_is_a_plain_refusal(server, solo, alice, form):
    custom_id = form.format(10**30)
    assert buttons.Component.__discord_ui_compiled_template__.fullmatch(custom_id)
    answer = await alice.press_id(custom_id)
    assert answer.private and not answer.public
