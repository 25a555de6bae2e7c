"""A game of Sniper! in a line or two."""

import pytest

from reports.sniper.summary import headline, how_to_win, news, score
from rules.registry import RULESETS
from rules.sniper import events
from rules.sniper.men import Condition
from tests.reports.sniper.test_brief import GAMES
from tests.rules.sniper.towns import RULES, SPLIT, STREET, Table
from tests.support.contract import play_at_random


def told(table, seat):
    return news([event for event in table.events if event.audience is None], table.view(None), seat)


def test_how_to_win_follows_the_scenarios_own_numbers():
    ambush = RULES.scenarios["ambush"].but(turn_limit=5)
    assert how_to_win(ambush) == "Crew must get 2 men to the objective by turn 5. Partisans must prevent it."
    assert "a man to the objective, with no enemy on it, by turn 10" in how_to_win(RULES.scenarios["block"])
    assert "turn 20" in how_to_win(RULESETS["sniper", "tabletop"].scenarios["tabletop"])


def test_each_side_is_given_its_own_goal():
    table = Table(STREET, "H1, H2", "Z1", goal="reach", needed=2)
    assert [headline(table.view(seat), seat) for seat in ("red", "blue", None)] == [
        "Turn 1 of 20 · Get 2 men to the objective",
        "Turn 1 of 20 · Keep the enemy off the objective",
        "Turn 1 of 20 · Red must reach the objective",
    ]


def test_the_score_counts_no_hidden_man_on_the_objective():
    table = Table(SPLIT, "A1, B1", "H3")
    assert score(table.view("red"), "red") == "You: 2 of 2 · Blue: 1 of 1 · Objective: 1–0 seen"
    assert score(table.view("blue"), "blue") == "You: 1 of 1 · Red: 2 of 2"
    assert score(table.view(None), "red") == "You: 2 of 2 · Blue: 1 of 1"


def test_the_news_puts_the_seats_own_losses_first():
    table = Table(STREET, "A1, A2, A3", "H1, H2, H3")
    table.turn("fire 1a 2a", "fire 2b 1b", hit="12 12", effect="6 1")
    assert told(table, "red") == "1b was killed, and you wounded 2a. 2 left against 3."
    assert told(table, "blue") == "2a was wounded, and you killed 1b. 3 left against 2."


def test_the_news_of_a_quiet_turn_and_of_the_last():
    table = Table(STREET, "A1", "H1")
    table.turn()
    assert told(table, "red") == "Nobody was hurt in turn 1. 1 man against 1."
    table.turn("fire")
    assert told(table, "red") == "Every shot missed. 1 man against 1."
    table.turn("fire", hit="12", effect="1")
    assert (told(table, "red"), told(table, "blue")) == ("You killed 2a. You won.", "2a was killed. You lost.")


def test_the_news_counts_men_who_are_too_many_to_name():
    table = Table(STREET, *(", ".join(f"{column}{row}" for column in "ABCDEFGHIJKL") for row in (1, 3)))
    hurt = [events.Harmed(who=man.id, condition=Condition.WOUNDED) for man in table.state.everyone]
    assert news(hurt, table.view(None), "red") == "12 of your men were hit, and you hit 12 enemies. 12 men against 12."


@pytest.mark.parametrize(("mode", "scenario"), GAMES)
def test_every_position_is_summed_up_in_a_phones_line(mode, scenario):
    rules = RULESETS["sniper", mode]
    for _, happened, state in play_at_random(rules, rules.scenarios[scenario], seed=1, check_every=10_000):
        public = [event for event in happened if event.audience is None]
        for seat in ("red", "blue", "referee", None):
            view = rules.view(state, seat)
            assert 0 < len(headline(view, seat)) <= 52
            assert 0 < len(score(view, seat)) <= 58
        for seat in ("red", "blue"):
            assert 0 < len(news(public, rules.view(state, None), seat)) <= 120
