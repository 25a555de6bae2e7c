import discord

from cogs.runtime.client import PERMISSIONS
from reports.cards import rulebook
from rules.registry import TITLES
from tests.support.harness import opening, text_of


async def test_help_says_what_comes_next_at_each_stage(alice, bob):
    assert "/game new" in await alice.asks("help")
    await opening(alice)
    assert "press Start" in await alice.asks("help")
    await alice("game start")
    referees, onlookers = await alice.asks("help"), await bob.asks("help")
    assert "/fire" in referees
    assert "/referee dice" in referees
    assert "You have no seat" in onlookers
    assert "/referee dice" not in onlookers


async def test_a_rule_is_found_by_title_or_by_a_word_and_gives_its_standing(solo, alice):
    morale = await alice.asks("rules", topic="MORALE")
    for part in ("Sidney Street: Morale", "Printed: from the published rules", "House: Umpire's own", "cannot fail"):
        assert part in morale
    assert "Burning buildings" in await alice.asks("rules", topic="smoke")
    assert "Petrol bombs" in await alice.asks("rules")
    assert "no rule called" in await alice.refused("rules", topic="zeppelins")
    assert next(iter(await alice.completions("rules", "topic", "fir"))) == "sidney firing"


def test_every_topic_that_is_offered_can_be_found():
    topics = rulebook.topics(None)
    assert {topic.game for topic in topics} == set(TITLES)
    assert [rulebook.find(topic.key, "sidney") for topic in topics] == topics


async def test_a_new_server_is_welcomed_once_with_start_buttons(server, alice):
    for _ in range(2):
        with server.env._bot_scope():
            server.env.bot.dispatch("guild_join", server.env.bot.get_guild(server.guild.id))
        await server.env.settle()
    [welcome] = server.posts()
    assert "/game new" in text_of(welcome)
    assert "Start" in (await alice.press(welcome, TITLES["sidney"])).buttons


async def test_a_new_game_names_the_permissions_that_are_missing_and_plays_in_plain_text(server, alice):
    server.grant(PERMISSIONS & ~discord.Permissions(embed_links=True, attach_files=True))
    lobby = await opening(alice)
    assert "I lack: Embed Links and Attach Files." in lobby.private
    started = await alice.press(lobby, "Start")
    assert not started.message.embeds
    assert "Entry 2 · " in started.message.content


async def test_the_invites_permissions_are_enough(alice):
    assert PERMISSIONS.value == 309237763072
    assert not (await opening(alice)).private
