"""Umpire's dice beside d20's, and its odds beside icepool's."""

import random
import time

import d20
import icepool

from benchmarks.timing import Row, best_of
from referee.journal.trail import Head, fresh_key
from rules.dice import notation
from rules.dice.requests import roll_request
from rules.odds import read_query

ROUNDS = 20
"""Many short ones, so that some escape whatever else the machine is doing."""
FORMS = ("{a}d{s}+{n}", "{a}d{s}kh1-{n}", "({a}d{s}+{n})*2", "1d20+{n}+{a}d{s}")


def fresh_expressions(count: int, chooser: random.Random) -> list[str]:
    """No two alike, so that no parser's cache helps."""
    return [
        FORMS[i % len(FORMS)].format(
            a=chooser.randint(1, 6), s=chooser.choice((4, 6, 8, 12)), n=chooser.randrange(10**6)
        )
        for i in range(count)
    ]


def rows() -> list[Row]:
    chooser, head = random.Random(1), Head.opened(fresh_key)

    batches = iter([fresh_expressions(1000, chooser) for _ in range(2 * ROUNDS)])

    def ours() -> None:
        for nonce, text in enumerate(next(batches)):
            roll_request(notation.read(text)[0], head.dice(str(nonce)))

    def theirs() -> None:
        for text in next(batches):
            d20.roll(text)

    def their_odds() -> None:
        # A new die each time, since icepool keeps the sums of one that it has seen.
        (100 @ icepool.Die(range(1, 7))).probabilities()

    # By the wall clock, a busy machine interrupts the slower job more often, which flatters the faster.
    rolling = best_of(ROUNDS, ours, theirs, clock=time.process_time)
    odds = best_of(5, lambda: read_query("dice 100d6").odds(), their_odds, clock=time.process_time)
    return [
        Row("Parsing and rolling with proof, rate against d20's", rolling[1] / rolling[0], at_least=2),
        Row("The odds of 100d6, speed against icepool's", odds[1] / odds[0], at_least=10),
    ]
