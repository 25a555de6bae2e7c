"""The goal, the score and the news for a ping."""

import pytest

from reports.sidney.summary import headline, how_to_win, news, score
from rules.scenario import revised
from rules.sidney.forces import Side
from tests.rules.sidney.streets import RAID, RULES, SIEGE, Street, Table, TypedDice
from tests.support.contract import play_at_random

BOTH_FIRE = "fire 1a 2 range:6; done; fire 2a 1 range:6; done"


def test_how_to_win_covers_both_sides_and_offers_no_escape_without_an_exit():
    assert how_to_win(RAID) == (
        "The Anarchists win by holding out for 5 moves or getting 3 men away; "
        "the Authorities, by killing or capturing them all."
    )
    assert "away" not in how_to_win(revised(RAID, map=RAID.map.replace("E", ".")))


@pytest.mark.parametrize(
    ("lines", "seat", "line"),
    [
        ("done", "anarchists", "Move 1 of 12 · Hold out, or get 3 away (0 so far)"),
        ("done", "authorities", "Move 1 of 12 · Stop every anarchist (8 left)"),
        (f"{BOTH_FIRE}; move 1a off", "anarchists", "Move 2 of 12 · Hold out, or get 3 away (1 so far)"),
        (f"{BOTH_FIRE}; move 1a off", "authorities", "Move 2 of 12 · Stop the rest to draw (7 left)"),
        (f"{BOTH_FIRE}; move 1a off", None, "Move 2 of 12 · 1 of 3 anarchists away"),
        ("do 1a-f surrender", "anarchists", "Move 1 of 12 · Hold out to the end"),
        ("do 1 surrender", "authorities", "Ended in move 1 · You won"),
        ("do 1 surrender", "anarchists", "Ended in move 1 · The Authorities won"),
    ],
)
def test_the_headline_gives_the_move_and_the_seats_goal(lines, seat, line):
    table = Table()
    table(lines)
    assert headline(table.state, seat) == line


def test_while_deploying_the_score_counts_reinforcements_apart():
    state, events = RULES.setup(SIEGE, TypedDice(""))
    assert headline(state, "authorities") == "Setting up · Stop every anarchist (8 left)"
    assert score(state, "authorities") == "You: 12 of 12, 6 to come · Anarchists: 8 of 8"
    assert news(events, state, "anarchists").startswith("Place your men")


@pytest.mark.parametrize(
    ("lines", "faces", "told"),
    [
        ("fire 1a-b 2 range:6", "6 6 1", "You lost 2 of Constables, who are suppressed. You have 18 left against 8."),
        ("fire 1 2 range:6", "6 6 6 6 6 6", "You lost the last of Constables. You have 14 left against 8."),
        ("fire 1a 2 range:6; fire 1b 3 range:6", "6 6 6", "You lost 2 men. You have 18 left against 8."),
        ("do 1a surrender", "", "They lost 1 of Gang. You have 20 left against 7."),
        ("fire 1 2 range:6; done", "", "They fired and missed. You have 20 left against 8."),
        ("move 1; done", "", "They moved. You have 20 left against 8."),
        ("done", "", "Move 1 of 12. You have 20 left against 8."),
        ("fire 1 2 weapon:bomb range:4", "", "A bomb is lit, and you may shoot the thrower."),
        ("fire 1 weapon:bomb range:4 building:Pub; done", "6", "Pub caught fire."),
        (f"{BOTH_FIRE}; move 1a off", "", "1 anarchist away, of the 3 needed."),
        ("do 1 surrender", "", "You won: every anarchist dead or a prisoner."),
    ],
)
def test_the_news_leads_with_what_matters_to_the_seat(lines, faces, told):
    table = Table()
    happened = table(lines, faces)
    assert news(happened, table.state, "authorities").startswith(told)


def test_the_news_warns_only_those_who_are_in_the_fire():
    street = Street("F7", "X18", turn="authorities")
    street.set("Number 100", smoke=2)
    happened = street("done")
    assert news(happened, street.state, "anarchists").startswith("Get out of Number 100 by move 4.")
    assert "Get out" not in news(happened, street.state, "authorities")


@pytest.mark.parametrize(("rules", "name"), [(RULES, "siege"), (Table.rules, "tabletop")])
def test_every_line_fits_a_phone_throughout_a_game_with_the_longest_names(rules, name):
    scenario = rules.scenarios[name]
    scenario = revised(scenario, units=[unit.but(name=unit.name.ljust(40, "x")) for unit in scenario.units])
    so_far = []
    for _, events, state in play_at_random(rules, scenario, seed=1, check_every=1000):
        so_far = [*so_far, *events][-12:]
        view = rules.view(state, None)
        for seat in (*Side, None):
            assert len(headline(view, seat)) <= 50
            assert len(score(view, seat)) <= 53
        assert all(0 < len(news(so_far, view, seat)) <= 120 for seat in Side)
