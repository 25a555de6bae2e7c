"""Discord refuses the whole command tree for one breach, and simcord does not check."""

import re

from rules.orders import VERBS


def parts(command):
    yield command
    for option in command.get("options", []):
        yield from parts(option)


async def test_the_command_tree_is_within_discords_limits(server):
    tree = server.env.bot.tree
    commands = [command.to_dict(tree) for command in tree.get_commands()]
    assert 0 < len(commands) <= 100
    for command in commands:
        size = 0
        for part in parts(command):
            options, choices = part.get("options", []), part.get("choices", [])
            assert re.fullmatch(r"[a-z0-9_-]{1,32}", part["name"])
            assert 1 < len(part["description"]) <= 100, part["name"]
            assert max(len(options), len(choices)) <= 25
            required = [bool(option.get("required")) for option in options]
            assert required == sorted(required, reverse=True)
            size += len(part["name"] + part["description"]) + sum(len(f"{c['name']}{c['value']}") for c in choices)
        assert size <= 8000


async def test_slash_commands_and_order_lines_take_the_same_options(server):
    commands = {c.qualified_name.removeprefix("roster "): c for c in server.env.bot.tree.walk_commands()}
    for name, verb in VERBS.items():
        assert {option.display_name for option in commands[name].parameters} == set(verb.options), name


async def test_no_privileged_intent_is_asked_for(server):
    intents = server.env.bot.intents
    assert not (intents.members or intents.presences or intents.message_content)
