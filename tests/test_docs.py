"""The docs' commands and examples against the real bot."""

import re
from pathlib import Path

import pytest
from discord import app_commands

from rules.registry import RULESETS
from tests.support import waiting

DOCS = Path(__file__).parents[1] / "docs"
PAGE = (DOCS / "commands.md").read_text(encoding="utf-8")


async def test_every_command_has_a_row_of_its_own(server):
    commands = [c for c in server.env.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
    assert [c.qualified_name for c in commands if not re.search(rf"(?m)^\| `/{c.qualified_name}[ `]", PAGE)] == []


@pytest.mark.parametrize("rules", RULESETS.values(), ids=lambda rules: f"{rules.game}-{rules.mode}")
def test_every_field_of_referee_set_is_listed(rules):
    table = PAGE.partition("### Fields")[2].partition("\n## ")[0]
    assert [field for field in rules.fields if f"`{field}`" not in table] == []


async def test_the_example_game_reaches_its_result(server):
    people = {name: server.player(name) for name in ("Ann", "Bob")}
    *play, (name, check, _) = re.findall(r"(?m)^\| (Ann|Bob) \| `/([a-z ]+?)((?: \w+:\S+)*)` \|", PAGE)
    for player, command, options in play:
        await people[player](command, **dict(option.split(":") for option in options.split()))
    [won] = [event for event in server.entries()[-1]["events"] if event["kind"] == "game_won"]
    assert won["result"]["winners"] == ["anarchists"]
    assert "The rules were replayed" in await people[name].asks(check)


async def test_the_referees_evening_reaches_its_result(server):
    people = {name: server.player(name) for name in ("You", "Ann", "Abe", "Bob", "Bea")}
    page = (DOCS / "refereeing.md").read_text(encoding="utf-8")
    for player, command, typed in re.findall(rf"(?m)^\| ({'|'.join(people)}) \| `/([a-z ]+?)( \w+:.*?)?` \|", page):
        options = dict(re.findall(r"(\w+):(.+?)(?= \w+:|$)", typed))
        if "figures" in options:
            options["figures"] = int(options["figures"])
        await people[player](command, **options)
    assert waiting.game(server).result.winners == ("authorities",)


async def test_the_example_campaign_starts(server, alice):
    [example] = re.findall(r"```toml\n(.*?)```", (DOCS / "campaigns.md").read_text(encoding="utf-8"), re.DOTALL)
    await alice.press(
        await alice("campaign new", game="sniper", file=("ford.toml", example.encode())), "Add the computer"
    )
    assert "Nobody has slept" in (await alice("campaign start")).public
