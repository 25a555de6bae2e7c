import itertools
from collections import Counter
from fractions import Fraction

import icepool
import pytest
from icepool import d

from rules.dice.throws import Throw
from rules.odds import read_query
from rules.refusal import Refusal


def again(*faces):
    return d(6).reroll(faces, depth=1)


def exploding_successes(sides, explodes, needs, depth=10):
    extra = exploding_successes(sides, explodes, needs, depth - 1) if depth else 0
    return d(sides).map(lambda face: int(face >= needs) + (extra if face >= explodes else 0))


def lost(damage, defence, health):
    return ((damage @ d(6)) // (defence @ d(6))).clip(0, health)


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("3d", 3 @ d(6)),
        ("40d6", 40 @ d(6)),
        ("d%", d(100)),
        ("2d66", 2 @ (d(6) * 10 + d(6))),
        ("D20+5+D6", d(20) + 5 + d(6)),
        ("(1d8+4)*2", (d(8) + 4) * 2),
        ("8d/3d", (8 @ d(6)) // (3 @ d(6))),
        ("-d6/2", -d(6) // 2),
        ("4d6kh3", d(6).highest(4, 3)),
        ("9d10kl4", d(10).lowest(9, 4)),
        ("2d20kl1-2", d(20).lowest(2, 1) - 2),
        ("6d6>=5", 6 @ (d(6) >= 5)),
        ("6d6<3", 6 @ (d(6) < 3)),
        ("3d6!", 3 @ d(6).explode(depth=10)),
        ("6d6 4+ reroll 1s", 6 @ (again(1) >= 4)),
        ("6d6 4+ reroll misses", 6 @ (again(1, 2, 3) >= 4)),
        ("10d6 hit on 3+", 10 @ (d(6) >= 3)),
        ("10d6 3+ then 4+", (10 @ (d(6) >= 3)) @ (d(6) >= 4)),
        ("10d6 3+ save 5+", (10 @ (d(6) >= 3)) @ (d(6) < 5)),
        (
            "40d6 3+ reroll 1s wound 4+ reroll misses save 5+ reroll 1s fnp 6+",
            (((40 @ (again(1) >= 3)) @ (again(1, 2, 3) >= 4)) @ (again(1) < 5)) @ (d(6) < 6),
        ),
        ("3d6! 4+ then 5+", (3 @ exploding_successes(6, 6, 4)) @ (d(6) >= 5)),
        ("4d6kh2 4+ save 3+", d(6).pool(4).highest(2).keep_outcomes([4, 5, 6]).size() @ (d(6) < 3)),
        ("2d6ro=1", 2 @ again(1)),
        ("4d6ro<3", 4 @ again(1, 2)),
        ("4d6 r2", 4 @ again(1, 2)),
        ("4d6 reroll 1s drop lowest", again(1).highest(4, 3)),
        ("2d10e9", 2 @ d(10).explode([9, 10], depth=10)),
        ("3d6!kh2", d(6).explode(depth=10).highest(3, 2)),
        ("2d6ro1!", 2 @ again(1).map({6: 6 + d(6).explode(depth=9)})),
        ("4d10!>=8", 4 @ exploding_successes(10, 10, 8)),
        ("3d10e8>=9", 3 @ exploding_successes(10, 8, 9)),
        ("10d6mi2", 10 @ d(6).clip(2, 6)),
        ("4d6ro1min3max5kl2", again(1).clip(3, 5).lowest(4, 2)),
        ("1d20+2 adv", d(20).highest(2, 1) + 2),
        ("4dF", 4 @ icepool.Die([-1, 0, 1])),
        ("d666", d(6) * 100 + d(6) * 10 + d(6)),
    ],
)
def test_dice_odds_equal_icepools(text, die):
    theirs = {str(int(total)): Fraction(ways, die.denominator()) for total, ways in die.items()}
    assert read_query(f"dice {text}").odds() == theirs


@pytest.mark.parametrize(
    ("text", "passes"),
    [
        ("2d6+1>=8", 2 @ d(6) + 1 >= 8),
        ("2d6 vs 5", 2 @ d(6) >= 5),
        ("2d6>=7", 2 @ d(6) >= 7),
        ("3d6<=12", 3 @ d(6) <= 12),
        ("2d6=7", 2 @ d(6) == 7),
        ("2d6>=13", 2 @ d(6) >= 13),
        ("d20+5 vs 15 dis", d(20).lowest(2, 1) + 5 >= 15),
        ("6d6 4+ vs 3", 6 @ (d(6) >= 4) >= 3),
    ],
)
def test_a_tests_odds_equal_icepools(text, passes):
    assert read_query(text).odds() == {"pass": passes.probability(True), "fail": passes.probability(False)}


def test_frag_odds_equal_icepools():
    die = icepool.map(lambda hit, harm: str(harm) if hit >= 9 else "miss", 4 @ d(6), lost(3, 4, 3))
    theirs = {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items()}
    assert read_query("frag fire accuracy:3 range:9 weapon:carbine health:3 armour:yes").odds() == theirs


class Scripted:
    def __init__(self, faces):
        self.faces = iter(faces)

    def throw(self, purpose, count=1, sides=6, *, sealed=False):
        faces = tuple(itertools.islice(self.faces, count))
        return [Throw(number=1, source="open", purpose=purpose, sides=sides, faces=faces)]


OUTCOMES = {
    "sidney": lambda event: event.roll.outcome,
    "frag": lambda event: str(event.damage.lost) if event.damage else "miss",
    "sniper fire": lambda event: event.fired.harm if event.fired.effect else "miss",
    "sniper melee": lambda event: event.struck.harm,
    "dice": lambda event: str(event.totals[0].value),
}


@pytest.mark.parametrize(
    ("query", "dice"),
    [
        ("sidney fire weapon:rifle range:8 cover:hard", 1),
        ("sidney fire weapon:sniper range:20 own_cover:hard suppressed:yes", 1),
        ("sidney morale left:1 of:5 retiring:yes", 1),
        ("sidney morale left:2 of:4 cover:light", 1),
        ("frag fire accuracy:1 range:3 weapon:pistol health:2", 5),
        ("sniper fire weapon:HG range:22 firer:prone", 3),
        ("sniper fire weapon:MG range:15 cover:opening", 3),
        ("sniper melee weapon:R bayonet:yes", 1),
        ("sniper melee weapon:tool", 1),
        ("dice 4d6kh3-1", 4),
        ("dice 2d6ro<3min2kl1", 4),
        ("dice 2d6 3+ reroll 6s", 4),
        ("dice 2d6 3+ save 5+", 4),
        ("dice 1d6 3+ reroll 1s then 4+ reroll misses save 5+", 5),
        ("dice 3d6kh2max5>=4", 3),
        ("dice d666", 3),
    ],
)
def test_the_odds_are_what_the_roll_gives_over_all_faces(query, dice):
    question = read_query(query)
    outcome = next(reader for start, reader in OUTCOMES.items() if query.startswith(start))
    seen = Counter(outcome(question.roll(Scripted(faces))) for faces in itertools.product(range(1, 7), repeat=dice))
    assert {name: p for name, p in question.odds().items() if p} == {n: Fraction(c, 6**dice) for n, c in seen.items()}
    assert read_query(question.query) == question


@pytest.mark.parametrize(
    "query",
    [
        "dice 1000d1000",
        "dice 200d100kh100",
        "dice 1000d1000000>=4",
        "dice 1000d10!>=8",
        "dice 200d999983>=9 reroll 1s then 9+ reroll 1s then 9+ reroll 1s",
        "frag fire accuracy:2 range:7 weapon:pistol health:2 armour:-1",
        "dice 2#d6",
        "sidney fire weapon:rifle range:18.1",
        "sniper melee",
        "chess",
    ],
)
def test_what_has_no_odds_is_refused(query):
    with pytest.raises(Refusal):
        read_query(query).odds()


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ('dice dice:"2d6 + 1"', "dice 2d6+1"),
        ('dice "6d6 4+"', "dice 6d6>=4"),
        ("dice Dice=3d", "dice 3d6"),
        ('sniper melee weapon:"entrenching tool"', "sniper melee weapon:tool"),
        ("sniper melee weapon:none", "sniper melee weapon:unarmed"),
    ],
)
def test_other_spellings_of_a_query(typed, plain):
    assert read_query(typed) == read_query(plain)
