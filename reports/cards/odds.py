"""Odds as a small bar chart, with their working."""

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import pairwise

import reports.registry  # noqa: F401  (each game registers its questions with `explain`)
from reports.card import Card, Code, File, Line, Small, Strong
from reports.cards import buttons
from reports.wording.dispatch import explain
from rules.odds import DiceQuestion
from rules.questions import Hope, Question
from rules.text.english import percent, sentence
from rules.text.spans import Command

_BAR = 10
_MOST_ROWS = 26
_MOST_BANDS = 18
_LONGEST_FRACTION = 25
_FITS_A_PHONE = 10


@explain.register
def _dice(question: DiceQuestion) -> Iterator[Line]:
    yield Strong(f"Odds of {question.reading}")
    yield from (Small(f"{sentence(note)}.") for note in question.request.notes)


def _banded(odds: Mapping[str, Fraction]) -> dict[str, Fraction]:
    """Gathers many totals into a few runs, with each tail that is too thin to see as one."""
    totals, chances = list(odds), list(odds.values())
    visible = max(chances) / 500
    likely = [index for index, chance in enumerate(chances) if chance >= visible]
    first, end = likely[0], likely[-1] + 1
    width = math.ceil((end - first) / _MOST_BANDS)
    bands = {}
    for start, stop in pairwise(sorted({0, *range(first, end, width), end, len(totals)})):
        label = totals[start] if stop - start == 1 else f"{totals[start]} to {totals[stop - 1]}"
        bands[label] = sum(chances[start:stop], Fraction())
    return bands


def chart(odds: Mapping[str, Fraction], hope: Hope | None, *, fractions: bool) -> Iterator[Line]:
    """Draws a bar for each outcome, solid if it is hoped for. Exact fractions go beside if they fit a phone."""
    width, most = max(map(len, odds)), max(odds.values())
    beside = fractions and all(len(str(chance)) <= _FITS_A_PHONE for chance in odds.values())
    for outcome, chance in odds.items():
        bar = ("░" if hope and outcome not in hope.outcomes else "█") * round(_BAR * chance / most)
        if chance and not bar:
            bar = "▏"
        row = Code(f"{outcome:>{width}} {bar:<{_BAR}} {percent(chance, 1):>6}")
        yield (row, f" {chance}") if beside else row
    if fractions and not beside:
        yield from (f"{outcome}: {chance}" for outcome, chance in odds.items())


def _in_short(odds: Mapping[str, Fraction], hope: Hope) -> Line:
    """Gives the chance that matters, after the chance to hit if that is another."""
    hoped = Strong(
        f"{percent(sum((odds[outcome] for outcome in hope.outcomes if outcome in odds), Fraction()), 1)} to {hope.to}"
    )
    if "miss" in odds and hope.to != "hit":
        return f"{percent(1 - odds['miss'], 1)} to hit, and ", hoped, "."
    return hoped, "."


def answered(question: Question, tables_of: int | None = None) -> Card:
    """Works out a question's odds and shows them. `tables_of` is the game whose own tables it was read with."""
    card = odds_card(question, question.odds())
    if tables_of:
        card.lines.append(Small("On this game's own tables."))
    button = buttons.roll_it(question.query, tables_of)
    if button.fits:
        card.buttons.append(button)
    else:
        card.lines.append(Small("That is too long for a button. Roll it with ", Command("roll"), "."))
    return card


def odds_card(question: Question, odds: Mapping[str, Fraction], *, attach: bool = True) -> Card:
    """Shows a question's odds. Without `attach` it is for a terminal, which has no files."""
    card = Card(list(explain(question)), 0x4C78A8)
    few = len(odds) <= _MOST_ROWS
    exact = few and all(len(str(chance)) <= _LONGEST_FRACTION for chance in odds.values())
    if question.hope:
        card.lines.insert(1, _in_short(odds, question.hope))
    card.lines += chart(odds if few else _banded(odds), question.hope if few else None, fractions=exact)
    if isinstance(question, DiceQuestion) and not question.request.test:
        average = math.fsum(int(total) * float(chance) for total, chance in odds.items())
        card.lines.append(f"Average {round(average, 2) + 0.0:,.2f}.")  # adding 0.0 turns -0.0 into 0.0
    if not exact and attach:
        card.lines.append(Small("The attached file has every exact fraction."))
        table = "".join(f"{outcome}\t{chance}\n" for outcome, chance in odds.items())
        card.files.append(File.fitted("odds.txt", table.encode()))
    elif not exact:
        card.lines.append(Small("--json gives every exact fraction."))
    return card
