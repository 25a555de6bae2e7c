"""Odds as a small bar chart, with their working."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise

from reports.card import Card, Code, File, Line, Small, Strong
from reports.cards import buttons
from reports.frag import wording as frag_wording
from reports.sidney import wording as sidney_wording
from reports.sniper import wording as sniper_wording
from reports.wording.dispatch import working
from rules.dice.distributions import chance_of_total
from rules.dice.expressions import Expression, Pool
from rules.frag import firing as frag_firing
from rules.frag import questions as frag
from rules.odds import DiceQuestion, query_of
from rules.questions import Question
from rules.refusal import Refusal
from rules.sidney import firing as sidney_firing
from rules.sidney import morale
from rules.sidney import questions as sidney
from rules.sniper import firing as sniper_firing
from rules.sniper import melee
from rules.sniper import questions as sniper
from rules.sniper.tables import house_tables
from rules.text.english import percent

_BAR = 10
_MOST_ROWS = 26
_LONGEST_FRACTION = 25
_FITS_A_PHONE = 10


def _as_a_total(pool: Expression) -> Iterator[Line]:
    """Whoever asks for 2d6>=7 almost surely means the total."""
    if isinstance(pool, Pool) and pool.counts and pool.counts[1] > pool.sides:
        with suppress(Refusal):  # too many totals to work out, though the counts are not
            yield "Added up, they come to ", Strong(f"{pool.wanted}: {percent(chance_of_total(pool), 1)}"), "."


def _working(question: Question) -> Iterator[Line]:
    match question:
        case DiceQuestion():
            yield Strong(f"Odds of {question.reading}")
            yield from (Small(f"{note}.") for note in question.request.notes)
            yield from _as_a_total(question.request.expression)
        case sidney.FireQuestion(shot=shot):
            tables = sidney_firing.printed_tables()
            yield Strong("Sidney Street: one figure's shot")
            check, band = sidney_firing.to_hit(shot, tables), sidney_firing.band_name(shot, tables)
            yield sidney_wording.to_hit_working(shot, band, check.modifiers, check.needs)
        case sidney.MoraleQuestion(test=test):
            yield Strong("Sidney Street: a morale test")
            yield sidney_wording.morale_working(test, morale.to_pass(test).modifiers, morale.to_pass(test).needs)
        case frag.FireQuestion(shot=shot):
            yield Strong("Frag: Health lost to one attack")
            yield frag_wording.to_hit_working(shot, frag_firing.to_hit(shot).needs)
            yield f"Then {shot.damage_dice}d ÷ {shot.health + shot.armour}d of defence, rounded down."
        case sniper.FireQuestion(shot=shot):
            house = house_tables()
            yield Strong("Sniper!: one man's shot")
            strength, needs = house.strength_at(shot.weapon, shot.range), sniper_firing.to_hit(shot, house).needs
            yield sniper_wording.to_hit_working(shot, strength, house.defence[shot.defence], needs)
        case sniper.MeleeQuestion(blow=blow):
            yield Strong("Sniper!: one blow")
            yield ", ".join(filter(None, [sniper_wording.column_working(blow), working(melee.modifiers(blow))])) + "."


def _banded(odds: Mapping[str, Fraction]) -> dict[str, Fraction]:
    """Many totals as a few runs, with each tail that is too thin to see as one."""
    totals, chances = list(odds), list(odds.values())
    likely = [index for index, chance in enumerate(chances) if chance >= max(chances) / 500]
    width = -(-(likely[-1] + 1 - likely[0]) // (_MOST_ROWS - 8))
    edges = sorted({0, *range(likely[0], likely[-1] + 1, width), likely[-1] + 1, len(totals)})
    return {
        totals[a] if b - a == 1 else f"{totals[a]} to {totals[b - 1]}": sum(chances[a:b], Fraction())
        for a, b in pairwise(edges)
    }


def chart(odds: Mapping[str, Fraction], *, fractions: bool) -> Iterator[Line]:
    width, most = max(map(len, odds)), max(odds.values())
    beside = fractions and all(len(str(chance)) <= _FITS_A_PHONE for chance in odds.values())
    for outcome, chance in odds.items():
        bar = "█" * round(_BAR * chance / most) or ("▏" if chance else "")
        row = Code(f"{outcome:>{width}} {bar:<{_BAR}} {percent(chance, 1):>6}")
        yield (row, f" {chance}") if beside else row
    if fractions and not beside:
        yield from (f"{outcome}: {chance}" for outcome, chance in odds.items())


def odds_card(question: Question, odds: Mapping[str, Fraction], *, attach: bool = True) -> Card:
    card = Card(list(_working(question)), 0x4C78A8)
    short = len(odds) <= _MOST_ROWS and all(len(str(chance)) <= _LONGEST_FRACTION for chance in odds.values())
    card.lines += chart(odds if len(odds) <= _MOST_ROWS else _banded(odds), fractions=short)
    if isinstance(question, DiceQuestion):
        card.lines.append(f"Average {float(sum(int(total) * chance for total, chance in odds.items())):,.2f}.")
    if not short and not attach:
        card.lines.append(Small("--json gives every exact fraction."))
    elif not short:
        card.lines.append(Small("The attached file has every exact fraction."))
        exact = "".join(f"{outcome}\t{chance}\n" for outcome, chance in odds.items())
        card.files.append(File.fitted("odds.txt", exact.encode()))
    if button := buttons.roll_it(query_of(question)):
        card.buttons.append(button)
    elif attach:
        card.lines.append(Small("That is too long for a button. Roll it with /roll."))
    return card
