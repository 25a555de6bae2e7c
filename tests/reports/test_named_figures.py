"""Figures' own names on the panel and in the battle report, in both games that have them."""

import pytest

from tests.support.harness import text_of
from tests.support.phone import Phone


async def start(player, game, mode):
    """Starts a game in which the referee plays both sides."""
    lobby = await player("game new", game=game, mode=mode)
    if mode == "board":
        for label in [label for label in lobby.buttons if label.startswith("Join")]:
            lobby = await player.press(lobby, label)
    await player("game start")


@pytest.mark.parametrize("mode", ["board", "tabletop"])
@pytest.mark.parametrize("game", ["sidney", "sniper"])
async def test_the_who_menu_shows_a_figures_name(alice, game, mode):
    await start(alice, game, mode)
    await alice("roster name", who="1a", names="Fritz")
    await alice.tries("game turn")
    phone = Phone(alice)
    await phone.pick("Who", "Fritz (1a)")
    assert phone.chosen("Who") == "Fritz (1a)"
    await phone.pick("Who", "Several…")
    assert list(phone.choices("Tick who"))[:2] == ["Fritz (1a)", "1b"]


@pytest.mark.parametrize(
    ("game", "misses", "next_turn", "loser"),
    [("sidney", "1", "done; done", "Anarchists"), ("sniper", "6 6 6", "done", "Red")],
)
async def test_a_figure_named_in_mid_game_has_one_record(server, alice, game, misses, next_turn, loser):
    await start(alice, game, "tabletop")
    await alice("referee dice", faces=misses)
    await alice("fire", who="1a", target="2a", range="6")
    await alice("orders", lines=next_turn)
    await alice("roster name", who="1a", names="Fritz")
    await alice("referee dice", faces=misses)
    await alice("fire", who="1a", target="2a", range="6")
    await alice("game concede", seat=loser)
    report = next(text for text in map(text_of, server.posts()) if "Battle report" in text)
    assert [line for line in report.splitlines() if "1a" in line] == ["Fritz (1a): 0 of 2 attacks hit, 0 down"]
