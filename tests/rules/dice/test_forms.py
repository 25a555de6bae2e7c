"""Dice as wargamers and other bots' users write them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.computer.simulation import SeededDice
from reports.card import plain
from reports.wording.dispatch import told
from rules.dice import distributions, notation
from rules.dice.requests import reading, roll_request
from rules.events import Event
from rules.refusal import Misread
from tests.rules.dice.test_odds import Scripted


@pytest.mark.parametrize(
    ("typed", "read_as", "faces", "value"),
    [
        ("6d6 4+ reroll 1s", "6d6>=4 reroll 1s", "112456 15", 4),
        ("6d6 4+ reroll misses", "6d6>=4 reroll misses", "123456 442", 5),
        ("10d6 hit on 3+", "10d6>=3", "1122334456", 6),
        ("10d6 3+ then 4+", "10d6>=3 then 4+", "1122334456 123446", 3),
        ("10d6 3+ save 5+", "10d6>=3 save 5+", "1122334456 123456", 4),
        ("2d6 3+ save 5+", "2d6>=3 save 5+", "12", 0),
        ("2d6ro=1", "2d6ro=1", "14 1", 5),
        ("4d6ro<3", "4d6ro<3", "1234 26", 15),
        ("4d6 r2", "4d6ro<=2", "1234 26", 15),
        ("4d6ro2", "4d6ro=2", "1234 6", 14),
        ("3d6 t4", "3d6>=4", "345", 2),
        ("4d6 e6", "4d6!", "1236 6 2", 20),
        ("3d6 e", "3d6!", "126 3", 12),
        ("2d6 exploding", "2d6!", "16 3", 10),
        ("4d10!>=8", "4d10!>=8", "178a a 9", 4),
        ("3d6!kh1", "3d6!kh1", "656 14", 10),
        ("10d6mi2", "10d6min2", "1111111116", 24),
        ("2d6min3", "2d6min3", "15", 8),
        ("2d6ma4", "2d6max4", "15", 5),
        ("4d6 drop lowest reroll ones and twos", "4d6ro<=2kh3", "1234 16", 13),
        ("6d6>=5", "6d6>=5", "123456", 2),
        ("2d6 1+", "2d6>=1", "12", 2),
        ("1d20+2 adv", "2d20kh1+2", "39", 11),
        ("d20+d4 with disadvantage", "2d20kl1+1d4", "39 2", 5),
        ("4dF", "4dF", "1111", -4),
        ("4df", "4dF", "3332", 3),
        ("d666", "1d666", "352", 352),
        ("2w6", "2d6", "35", 8),
        ("2к6", "2d6", "35", 8),
        ("2d6 ー1", "2d6-1", "35", 7),
        ("2d6 х 10", "2d6*10", "35", 80),
        ("٢d٦ ﹢ ١", "2d6+1", "35", 9),
    ],
)
def test_what_the_dice_come_to(typed, read_as, faces, value):
    [request] = notation.read(typed)
    script = [int(face, 16) for face in faces.replace(" ", "")]
    [total] = roll_request(request, Scripted([*script, 1])).totals
    thrown = [face for handful in total.handfuls for throw in handful.throws for face in throw.faces]
    assert (str(request), request.comment, total.value, total.passed, thrown) == (read_as, "", value, None, script)


@pytest.mark.parametrize(
    ("typed", "passing", "failing"),
    [
        ("2d6+1>=8", [3, 4], [3, 3]),
        ("2d6 vs 7", [3, 4], [3, 3]),
        ("2d6>=7", [3, 4], [3, 3]),
        ("2d6 8+", [4, 4], [3, 4]),
        ("3d6<=12", [4, 4, 4], [4, 4, 5]),
        ("3d6 vs 12 or less", [4, 4, 4], [4, 4, 5]),
        ("2dF>=0", [1, 3], [1, 2]),
    ],
)
def test_a_total_against_a_number(typed, passing, failing):
    [request] = notation.read(typed)
    assert [roll_request(request, Scripted(faces)).totals[0].passed for faces in (passing, failing)] == [True, False]


@pytest.mark.parametrize(
    ("typed", "read_as", "comment"),
    [
        ("6 4d6", "6#4d6", ""),
        ("(Attack) 1d20+5", "1d20+5", "Attack"),
        ("1d10[cold]+2d6", "1d10+2d6", "1d10 [cold]"),
        ("1d10[cold]+2d6[fire] ow", "1d10+2d6", "1d10 [cold], 2d6 [fire], ow"),
        ("1d10 [cold]", "1d10", "[cold]"),
        ("6d6[fire]>=5", "6d6>=5", "6d6 [fire]"),
        ("4d6 ! Hello", "4d6", "Hello"),
        ("4d6! Hello", "4d6!", "Hello"),
        ("4d6 ! + 2", "4d6!+2", ""),
        ("2d6 # hit; then run", "2d6", "hit; then run"),
        ("2d6 # hit; 3d8 # harm", "2d6; 3d8", "hit"),
        ("d20 # at <@123456789012345678>", "1d20", "at <@123456789012345678>"),
        ("6d6 4+ save", "6d6>=4", "save"),
        ("2d6 хорошо", "2d6", "хорошо"),
        ("2d6 モンスター1", "2d6", "モンスター1"),
        ("d20 vs 2nd platoon", "1d20", "vs 2nd platoon"),
        ("10d6 3+ to hit, 4+ to wound, 5+ save", "10d6>=3 then 4+ save 5+", ""),
        ("10d6 3+ to hit 4+ to wound 5+ to save", "10d6>=3 then 4+ save 5+", ""),
        ("10d6 to hit 3+ to wound 4+ to save 5+ bolters", "10d6>=3 then 4+ save 5+", "bolters"),
        ("10d6 3+ to hit then 4+ save 5+", "10d6>=3 then 4+ save 5+", ""),
        (
            "10d6 hitting on 3s rerolling ones, wounding on 4s re-roll failed wounds",
            "10d6>=3 reroll 1s then 4+ reroll misses",
            "",
        ),
    ],
)
def test_which_words_are_a_comment(typed, read_as, comment):
    requests = notation.read(typed)
    assert (reading(requests), requests[0].comment) == (read_as, comment)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("4d6 ie", "looks like dice"),
        ("4d10 c f1 t8", "looks like dice"),
        ("1d20 adv1", "looks like dice"),
        ("4d6rr1", "looks like dice"),
        ("4d6!!", "already have"),
        ("4d6 ! kh3", "looks like dice"),
        ("3d6 e damage", "looks like dice"),
        ("2d6 十 1", "looks like dice"),
        ("2d6 и 3к6", "looks like dice"),
        ("6d6 bolters 4+", "looks like dice"),
        ("6d6 4+ reroll hits", "looks like dice"),
        ("2d6 hits on 3 goblins", "looks like dice"),
        ("2d6 minimum 3", "looks like dice"),
        ("+d20", "d20 adv"),
        ("-d20", "d20 dis"),
        ("3d6 adv", "for one die"),
        ("6d6 reroll misses", "needs a number"),
        ("2d6>=7 reroll misses", "may pass or fail"),
        ("4d6 reroll 1s until gone", "only once"),
        ("4d6 reroll 1s and 3s", "one face"),
        ("4d6 r6", "not for all"),
        ("4d6 e1", "from 2 to 6"),
        ("2d6min7", "for each die"),
        ("4d6kh3kl1", "already have"),
        ("4d6!kh3>=4", "not both"),
        ("2d6>=7+1", "comes last"),
        ("10d6 save 5+", "follows another roll"),
        ("10d6 3+ then 4+ -1", "any of the rolls"),
        ("10d6 3+ then 4+ reroll 1s to hit", "any of the rolls"),
        ("10d6 3+ then 4+ reroll failed hits", "straight after its roll"),
        ("10d6 3+" + " then 4+" * 5, "at most 5 rolls"),
        ("600d6 3+ then 4+", "1,200 dice"),
        ("2d6 # hit; 1d6+", "1d6+▸"),
    ],
)
def test_what_is_refused(typed, reason):
    with pytest.raises(Misread) as refusal:
        notation.read(typed)
    assert reason in str(refusal.value)


def test_a_chain_shows_each_throw_and_what_came_through():
    [request] = notation.read("4d6 3+ reroll 1s save 5+")
    lines = told([Event.load(roll_request(request, Scripted([1, 2, 3, 6, 4, 5, 1, 2])).stored())])
    assert [plain(line) for line in lines[:-1]] == [
        "🎲 2 on 4d6>=3 reroll 1s save 5+",
        "4d6 3+: #1 [1 2 3 6]",
        "Reroll 1s: #1 [4] → 3 passed",
        "Save 5+: #1 [5 1 2] → 2 unsaved",
    ]


def test_a_roll_stored_by_the_first_release_still_shows():
    throw = {"number": 1, "source": "open", "purpose": "roll", "sides": 6, "faces": [3, 4]}
    total = {"value": 0, "handfuls": [{"reading": "2d6>=7", "throws": [throw], "value": 0}]}
    stored = {"kind": "dice_rolled", "reading": "2d6>=7", "totals": [total], "comment": "", "notes": []}
    event = Event.load(stored)
    assert [plain(line) for line in told([event])] == ["🎲 0 on 2d6>=7", "#1 [3 4]"]
    assert event.stored() == stored


def spelt(*choices):
    """Picks a rule or none, and gives its reading with one of the ways to type it."""
    return st.sampled_from([("", ""), *((rule, typed) for rule, *ways in choices for typed in ways)])


@given(
    reroll=spelt(("ro=1", " ro1", " r1", " reroll 1s", " Re-roll ones"), ("ro<=2", " r2", " rerolling 1s and 2s")),
    explode=spelt(("!", "!", " e6"), ("e5", " e5", " E5")),
    limit=spelt(("min2", " mi2", " min2"), ("max5", " ma5")),
    keep=spelt(("kh3", " kh3", " k3", " drop lowest"), ("kl1", " kl1", " keep worst one")),
    adding=spelt(("+2", "+2", " ＋ 2"), ("-1", " − 1", " ー1"), ("*2", " x2", " х 2")),
    test=spelt((" vs 9", " vs 9", " VS. 9+"), (" vs <=9", " vs 9 or less", " vs ≤9")),
    comment=spelt(("for glory", " for glory", " # for glory"), ("t4; 3+", " # t4; 3+")),
    order=st.permutations(range(4)),
)
def test_rules_read_alike_in_any_order_and_spelling(reroll, explode, limit, keep, adding, test, comment, order):
    rules = [reroll, explode, limit, keep]
    [request] = notation.read("4d6" + "".join(part[1] for part in [*(rules[n] for n in order), adding, test, comment]))
    assert str(request) == "4d6" + "".join(part[0] for part in [*rules, adding, test])
    assert request.comment == comment[0]
    assert roll_request(request, SeededDice(0)).totals[0].value in distributions.chances(request.expression)


RULES = "4+|>=5|t4|vs 7|r2|ro<3|rr1|reroll 1s|reroll misses|e6|ie6|min2|kh1|adv|adv2|then 4+|save 5+|hit on 3+|+1|х2"


@given(st.sampled_from(["d20", "4d6", "4d6 fire", "2d6+1", "4dF"]), st.lists(st.sampled_from(RULES.split("|"))))
def test_a_rule_is_read_or_refused_and_never_a_comment(dice, rules):
    # After a comment has begun, a letter and a digit may be a square on a map.
    if "fire" in dice:
        rules = [rule for rule in rules if rule not in ("t4", "r2", "e6", "min2", "vs 7")]
    try:
        [request] = notation.read(" ".join([dice, *rules[:4]]))
    except Misread as refusal:
        assert "▸" in str(refusal)  # noqa: PT017
        return
    assert request.comment in ("", "fire")
    [again] = notation.read(str(request))
    assert (again.expression, again.test) == (request.expression, request.test)
