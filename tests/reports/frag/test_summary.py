"""Frag in a line or two, and its events on the turn's card."""

import re

import pytest

from reports.card import plain
from reports.frag import summary
from reports.wording.dispatch import briefly
from rules.scenario import revised
from tests.rules.frag.boards import FRAG, HARMLESS, RULES, WOUND, Table

MISS = "hit 1 1 1"


def news(table, who):
    return summary.news(table.events, RULES.view(table.state, None), table[who].id)


def brief_lines(table):
    """Gives the latest order's brief lines, without the numbers of their rolls."""
    return [re.sub(r"#\d+ | typed", "", plain(line)) for line in briefly(table.events)]


@pytest.mark.parametrize(
    ("variant", "how", "goal"),
    [
        ("deathmatch", "Each kill scores a frag. The first fighter to 3 frags wins.", "First to 3 frags wins"),
        ("teams", "Each kill scores a frag. The first team to 3 frags wins.", "First team to 3 frags wins"),
        ("last man standing", "Be the last one standing. Everyone has 2 lives.", "Last one standing wins"),
    ],
)
def test_each_variant_says_how_to_win(variant, how, goal):
    assert summary.how_to_win(revised(RULES.scenarios["foundry"], variant=variant)) == how
    assert summary.headline(Table("1+2", variant=variant).view("Ash"), "1") == f"Round 1 of 40 · {goal}"


@pytest.mark.parametrize(
    ("variant", "seat", "line"),
    [
        ("deathmatch", "2", "Frags: You 0 · Crag 2 · Ash 1"),
        ("deathmatch", None, "Frags: Crag 2 · Ash 1 · Bolt 0"),
        ("teams", "2", "Frags: Your team 0 · Team A 3"),
        ("last man standing", "1", "Lives: You 2 · Crag 2 · Bolt 1"),
    ],
)
def test_the_score_gives_the_viewer_and_then_the_leaders(variant, seat, line):
    table = Table("1+2+3", variant=variant)
    table.set("Ash", frags=1)
    table.set("Bolt", deaths=1)
    table.set("Crag", frags=2)
    assert summary.score(RULES.view(table.state, seat), seat) == line


def test_long_names_leave_room_for_the_viewer_and_the_leader():
    table = Table("1+2+3+4")
    table.set("Dart", frags=2)
    for fighter in table.state.fighters:
        fighter.profile = fighter.profile.but(name=fighter.name * 10)
    assert summary.score(table.state, "1") == "Frags: You 0 · DartDartDartDar… 2 · 2 more"


@pytest.mark.parametrize(
    ("faces", "who", "line"),
    [
        (MISS, "Bolt", "Ash missed you. No frags yet."),
        (HARMLESS, "Bolt", "Ash hit you, but did no harm. No frags yet."),
        (WOUND, "Bolt", "Ash wounded you. No frags yet."),
        (FRAG, "Bolt", "Ash fragged you. Ash leads you 1–0."),
        (FRAG, "Ash", "You fragged Bolt. You lead 1–0."),
        (FRAG, "Crag", "Ash fragged Bolt. Ash leads you 1–0."),
    ],
)
def test_news_tells_a_shot_from_the_seats_side(faces, who, line):
    table = Table("1....2+3")
    table("fire", faces)
    assert news(table, who) == line


def test_news_prefers_the_seats_own_wound_to_anothers_fall():
    table = Table("2.1.3")
    table("fire target:Bolt", WOUND)
    earlier = table.events
    table("fire target:Crag", FRAG)
    table.events = [*earlier, *table.events]
    assert news(table, "Bolt") == "Ash wounded you. Ash leads you 1–0."


@pytest.mark.parametrize(
    ("variant", "frags", "deaths", "line"),
    [
        ("deathmatch", 2, 0, "Ash fragged you. Ash won."),
        ("teams", 1, 0, "Ash fragged you. Team A leads your team 2–0."),
        ("teams", 2, 0, "Ash fragged you. Team A won."),
        ("last man standing", 0, 0, "Ash fragged you. 2 others share the lead with 2 lives."),
        ("last man standing", 0, 1, "Ash put you out of the game. Level at 2 lives each."),
    ],
)
def test_news_gives_the_standing_in_each_variant(variant, frags, deaths, line):
    table = Table("1.2+3", variant=variant)
    table.set("Ash", frags=frags)
    table.set("Bolt", deaths=deaths)
    table("fire", FRAG)
    assert news(table, "Bolt") == line


def test_news_of_a_quiet_turn_warns_of_a_camper():
    table = Table("1+2")
    table("done")
    assert news(table, "Bolt") == "Ash is camping, ready to shoot. No frags yet."


def test_news_tells_a_camper_who_is_asked_what_the_mover_is_doing():
    table = Table("1....2")
    table.camp("Bolt", 12, "order:ask")
    table("fire")
    assert news(table, "Bolt") == "Ash is about to attack. No frags yet."


@pytest.mark.parametrize(
    ("faces", "lines"),
    [
        (MISS, ["Ash misses Bolt [1 1 1]"]),
        (HARMLESS, ["Ash hits Bolt (no wound) hit [6 6 6], damage [1 1], defence [6 6]"]),
        (WOUND, ["Ash wounds Bolt (Health 1 left) hit [6 6 6], damage [3 3], defence [2 3]"]),
        (FRAG, ["Ash frags Bolt hit [6 6 6], damage [6 6], defence [1 1]", "💀 Bolt falls (Ash has 1 frag)"]),
    ],
)
def test_a_brief_attack_leads_with_its_outcome(faces, lines):
    table = Table("1....2")
    table("fire", faces)
    assert brief_lines(table) == lines


def test_an_interrupted_move_is_told_briefly_without_coordinates():
    table = Table("1......2")
    table.camp("Bolt", 12)
    table("move to:C1", f"{MISS} reserve 3")
    assert brief_lines(table) == [
        "Ash moves 1 square (7 points left)",
        "Bolt misses Ash (camper's shot) [1 1 1]",
        "Bolt's reserve drops to 9 [3]",
        "Ash stops, and may choose again",
    ]


def test_a_brief_jump_counts_squares_and_not_points():
    table = Table("1~.+2")
    table("do what:jump C1")
    assert brief_lines(table) == ["Ash jumps 2 squares (4 points left)"]
