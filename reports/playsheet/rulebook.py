"""A playsheet's own rules for `/rules`, and what its author is shown to check them by."""

from collections.abc import Iterator, Mapping
from typing import Any

from reports.card import Code, Line, Small, Strong
from reports.playsheet import status
from reports.playsheet.wording import chances
from reports.wording.dispatch import explain
from rules.playsheet import attempts, questions, terms
from rules.playsheet.phrases import key
from rules.playsheet.questions import TestQuestion
from rules.playsheet.sheet import Sheet, cells_of, sheet_of
from rules.playsheet.state import Books
from rules.playsheet.written import Counter, Playsheet
from rules.text.english import listed, quoted, sentence, signed

_MODIFIERS = {
    "modifiers": "To the roll",
    "modifiers_to_need": "To the number needed",
    "modifiers_to_dice": "To the dice",
}


def topics(setting: Playsheet | Books) -> dict[str, list[Line]]:
    sheet = sheet_of(setting.rules_text)
    rules = sheet.rules
    found = {
        "The game": list(_the_game(sheet, setting.turns)),
        "Troops": [_profile(name, line) for name, line in rules.troops.items()],
        "Weapons": [_profile(name, line) for name, line in rules.weapons.items()],
        "Counters": [_counter(name, counter) for name, counter in rules.counters.items()],
        **{sentence(name): list(_test(sheet, name)) for name in rules.tests},
    }
    return {title: lines for title, lines in found.items() if lines}


def _the_game(sheet: Sheet, turns: int) -> Iterator[Line]:
    rules = sheet.rules
    yield f"{rules.sides[0]} play first, and then {rules.sides[1]}. {status.ways_to_win(rules, turns)}"
    if rules.phases:
        order = "Both sides play each phase in turn" if rules.by_phase else "In its turn a side goes through"
        yield f"{order}: {', '.join(rules.phases)}."
    if rules.may_move:
        yield f"A figure may move only if: {rules.may_move}."
    yield f"Cover: {', '.join(rules.cover)}."
    if rules.bands:
        yield f"Range bands: {', '.join(rules.bands)}."
    yield from rules.notes


def _spelt(value: Any) -> str:
    if isinstance(value, dict):
        parts = (
            f"{name}: {f'({_spelt(part)})' if isinstance(part, dict) else _spelt(part)}" for name, part in value.items()
        )
        return "; ".join(parts)
    return " / ".join(map(_spelt, value)) if isinstance(value, list) else str(value).replace("_", " ")


def _profile(name: str, line: Mapping[str, Any]) -> Line:
    return Strong(name), f": {'; '.join(f'{_spelt(field)} {_spelt(value)}' for field, value in line.items())}"


def _counter(name: str, counter: Counter) -> Line:
    facts = {
        f"for each {counter.of}": True,
        ", then ".join(counter.states): counter.states,
        f"starts at {counter.start}": counter.start,
        f"at most {_spelt(counter.limit)}": counter.limit is not None,
        f"at its limit: {counter.at_limit}": counter.at_limit,
        f"{signed(counter.each_turn)} as its side's turn ends": counter.each_turn,
        counter.about: counter.about,
    }
    return Strong(name), f": {'; '.join(words for words, holds in facts.items() if holds)}"


def _test(sheet: Sheet, name: str) -> Iterator[Line]:
    test = sheet.test(name)
    is_rolled = test.needs is not None or test.table or test.opposed
    is_a_column = isinstance(test.needs, str) and key(test.needs) in sheet.stats
    needs = f"the {quoted(_spelt(test.needs))} of its weapon or troop type" if is_a_column else _spelt(test.needs)
    opposed = {
        "rolls": "Both sides roll, and the higher total wins.",
        "factors": "The side with more factors rolls, and adds the difference.",
    }
    facts = {
        test.about: test.about,
        f"Only if: {test.only_if}.": test.only_if,
        f"It is taken after {test.after}.": test.after,
        f"{_who_rolls(sheet, name)} {_spelt(test.roll)}.": is_rolled,
        f"Number of rolls: {_spelt(test.dice)}.": test.dice != 1,
        f"Needs {needs}.": test.needs is not None,
        opposed.get(test.opposed or "", ""): test.opposed,
        f"On a tie: {test.ties}.": test.ties,
        f"A natural {', '.join(f'{face} is {outcome}' for face, outcome in test.natural.items())}.": test.natural,
        f"The modifiers come to at most {test.cap} either way.": test.cap,
        f"Columns{f', by {test.columns_by}' if test.columns_by else ''}: {', '.join(test.columns)}": test.columns,
    }
    yield from (words for words, holds in facts.items() if holds)
    for heading, row in test.table.items():
        yield Code(heading), f" {', '.join(cells_of(row, len(test.columns)))}"
    for field, title in _MODIFIERS.items():
        if amounts := getattr(test, field):
            yield f"{title}: {', '.join(f'{words} {signed(amount)}' for words, amount in amounts.items())}."
    yield from ((Strong(outcome), f": {result or 'nothing'}") for outcome, result in test.results.items())
    if test.always:
        yield Strong("Always"), f": {test.always}"
    if stated := sheet.statements(name):
        yield Small(f"You state these, by a tap or in the with option: {', '.join(map(str, stated))}.")


def proofs(playsheet: Playsheet) -> Iterator[Line]:
    """Gives each test's odds in a typical case, and what in it the players must state."""
    sheet = sheet_of(playsheet.rules_text)
    yield Strong("Check these against your sheet")
    for name in playsheet.tests:
        if question := questions.typical(playsheet.rules_text, name):
            yield from _in_a_typical_case(question)
        else:
            yield f"{name}: I found no plain case to try."
        if stated := dict.fromkeys(term.words for term in sheet.terms(name) if term.is_stated):
            yield Small(f"The players state: {listed(stated)}.")


def _in_a_typical_case(question: TestQuestion) -> Iterator[Line]:
    attempt, own, _ = question.jobs()[0]
    yield Code(question.query.removeprefix("test ")), f": {chances(attempts.odds(attempt))}"
    yield Small(terms.in_words(attempt, own))
    modifiers = question.sheet.test(question.test).modifiers
    if attempt.or_under and modifiers:
        words, amount = next(iter(modifiers.items()))
        effect = "harder" if amount > 0 else "easier"
        yield f"⚠️ This roll must be low, so {words} {signed(amount)} makes it {effect}. If not, use modifiers_to_need."


@explain.register
def _explained(question: TestQuestion) -> Iterator[Line]:
    attempt, own, target = question.jobs()[0]
    yield Strong(f"{sentence(question.test)}: {own.unit.name}{f' against {target.unit.name}' if target else ''}")
    yield Small(terms.in_words(attempt, own))
    if question.rolls > 1:
        yield Small(f"How many of {question.rolls} rolls give {question.counted}. Use count: for another outcome.")


def _who_rolls(sheet: Sheet, name: str) -> str:
    if sheet.is_by_figure(name):
        return "Each figure rolls"
    return "Each unit rolls" if sheet.is_always_by_unit(name) else "Whoever takes it rolls"
