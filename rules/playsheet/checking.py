"""Every fault in a playsheet that its words can have, each with its place in the file."""

import difflib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from rules import lookup
from rules.files.coercion import suggestion
from rules.files.problems import Path, Problem
from rules.playsheet import attempts, turns
from rules.playsheet.phrases import key, number_in, plain, read_die, read_needs, whose
from rules.playsheet.sheet import BUILT_IN, PLAIN_OUTCOMES, Sheet, cells_of, choices_in, leaves, read_ranges, sheet_of
from rules.playsheet.state import Unit
from rules.playsheet.written import Playsheet, Side, Test
from rules.refusal import Misread, Refusal
from rules.text.english import listed, quoted

LONGEST_CHAIN = 6
LONGEST_RULES = 40_000
"""Characters, once the file's comments and spacing are gone."""
_LOOKS_LIKE = 0.85


def faults(playsheet: Playsheet) -> list[Problem]:
    checker = _Checker(playsheet)
    checker.check_lines()
    if not checker.problems:  # the rest needs every name to stand for one thing
        checker.check_words(sheet_of(playsheet.rules_text))
    return checker.problems


class _Checker:
    sheet: Sheet

    def __init__(self, playsheet: Playsheet) -> None:
        self.playsheet = playsheet
        self.problems: list[Problem] = []

    def fault(self, path: Path, text: str) -> None:
        self.problems.append(Problem(path, text))

    @contextmanager
    def at(self, *path: str | int) -> Iterator[None]:
        """Notes any refusal as a fault at a place."""
        try:
            yield
        except Refusal as refusal:
            self.fault(path, str(refusal))

    def check_lines(self) -> None:
        """Checks the lines of troops and weapons, and that no name is used twice."""
        playsheet = self.playsheet
        if len(playsheet.rules_text) > LONGEST_RULES:
            self.fault((), f"its rules run to over {LONGEST_RULES:,} characters, and a playsheet is one page.")
        taken = dict.fromkeys(map(key, BUILT_IN), "something that the books know already")
        for section in ("troops", "weapons", "counters"):
            for name, line in getattr(playsheet, section).items():
                for each in (name, *getattr(line, "states", ())):
                    if key(each) in taken:
                        self.fault((section, name), f"{quoted(each)} is the name of {taken[key(each)]}. Pick another.")
                    taken[key(each)] = f"one of the {section}"
                for field, value in line.items() if isinstance(line, dict) else ():
                    with self.at(section, name, field):
                        _check_column(field, value)
        for place, name in enumerate(playsheet.tests):
            if key(name) in map(key, list(playsheet.tests)[:place]):
                self.fault(("tests", name), "there is a test of that name already.")

    def check_words(self, sheet: Sheet) -> None:
        self.sheet, playsheet = sheet, self.playsheet
        self.check_profiles()
        self.check_condition(playsheet.may_move, ("may_move",), books_only=True)
        ends = [turns.FEWER_LOSSES, turns.DRAW, *playsheet.sides]
        if key(playsheet.win.at_the_end) not in map(key, ends):
            self.fault(("win", "at_the_end"), f"that is not known here. {suggestion(playsheet.win.at_the_end, ends)}")
        if playsheet.by_phase and not playsheet.phases:
            self.fault(("by_phase",), 'that needs a list of phases, such as: phases = ["Move", "Fire"]')
        for name, counter in playsheet.counters.items():
            with self.at("counters", name, "at_limit"):
                if sheet.effects(counter.at_limit) and counter.limit is None and not counter.states:
                    raise Misread("Give the counter a limit too, such as: limit = 3")
            if counter.limit is not None:
                self.check_value(counter.limit, ("counters", name, "limit"), self.check_number)
        for name, test in playsheet.tests.items():
            self.check_test(name, test)
        if not self.problems:
            self.check_chains()
        self.check_units()

    def check_profiles(self) -> None:
        sheet = self.sheet
        for troop in sheet.troops.values():
            for weapon in troop.weapons:
                if key(weapon) not in sheet.weapons:
                    advice = suggestion(weapon, sheet.rules.weapons) if sheet.weapons else "List it under [weapons]."
                    self.fault(("troops", troop.name), f"there is no weapon called {quoted(weapon)}. {advice}")
        for weapon_profile in sheet.weapons.values():
            for value in weapon_profile.stats.values():
                if isinstance(value, list) and len(value) != len(weapon_profile.ranges):
                    counts = f"a list has {len(value)} values, and the weapon {len(weapon_profile.ranges)} range bands"
                    self.fault(("weapons", weapon_profile.name), f"{counts}. Give one for each band, or one for all.")

    def check_condition(self, text: str, path: Path, *, books_only: bool = False) -> None:
        for term in self.sheet.condition(text).terms:
            if not term.is_stated:
                continue
            known = {key(name): name for name in self.sheet.known_names}
            near = difflib.get_close_matches(key(term.words), known, 1, _LOOKS_LIKE)
            if plain(term.words).startswith("in ") and plain(term.words).endswith(" cover"):
                advice = suggestion(term.words, [f"in {cover} cover" for cover in self.playsheet.cover])
                self.fault(path, f"there is no such cover as {quoted(term.words)}. {advice}")
            elif near:
                advice = "If it is something else, for a player to state, word it differently."
                self.fault(path, f"{quoted(term.words)} is not known. Did you mean {known[near[0]]}? {advice}")
            elif books_only:
                self.fault(
                    path, f"the books cannot know {quoted(term.words)}. {suggestion(term.words, known.values())}"
                )
            elif "," in term.words or ";" in term.words:
                self.fault(path, f"a player lists what they state with commas, so {quoted(term.words)} can have none.")

    def check_modifier(self, text: str, path: Path) -> None:
        """Checks its condition, and that a column of numbers is not taken for a mere yes or no."""
        self.check_condition(text, path)
        words = whose(text)[1]
        profiles = (*self.sheet.troops.values(), *self.sheet.weapons.values())
        values = [each for profile in profiles for each in leaves(profile.stats.get(key(words), []))]
        if key(words) not in self.sheet.counters and any(number_in(each) not in (None, 0, 1) for each in values):
            any_at_all = text.replace(words, f"1+ {words}")
            self.fault(path, f'{words} is a number. Write "each {text}" to count it, or "{any_at_all}" to count once.')

    def check_value(self, value: Any, path: Path, check: Callable[[str], object]) -> None:
        """Checks all that a value can come to, through any choice and any column that it names."""
        for condition in choices_in(value):
            self.check_condition(condition, path)
        if any(not part for part in _containers(value)):
            self.fault(path, "a list or a choice needs something in it.")
        for leaf in leaves(value):
            stat = key(whose(str(leaf))[1])
            if stat not in self.sheet.stats:
                with self.at(*path):
                    check(str(leaf))
            for section, profiles in (("troops", self.sheet.troops), ("weapons", self.sheet.weapons)):
                for profile in profiles.values():
                    for each in leaves(profile.stats.get(stat, [])):
                        with self.at(section, profile.name):
                            check(str(each))

    def check_number(self, text: str) -> None:
        if not self.sheet.is_a_number(text):
            counts = [name for name in self.sheet.known_names if self.sheet.is_a_number(name)]
            raise Misread(f"{quoted(text)} is neither a number nor a column. {suggestion(text, counts)}")

    def check_needs(self, text: str) -> None:
        if plain(text) not in (attempts.AUTOMATIC, attempts.NEVER):
            needs = read_needs(text)
            self.check_number(needs.what if needs else text)

    def check_test(self, name: str, test: Test) -> None:
        path = ("tests", name)
        self.check_value(test.roll, (*path, "roll"), read_die)
        self.check_value(test.dice, (*path, "dice"), self.check_rolls)
        if test.needs is not None:
            self.check_value(test.needs, (*path, "needs"), self.check_needs)
        self.check_condition(test.only_if, (*path, "only_if"))
        for section in ("modifiers", "modifiers_to_need", "modifiers_to_dice"):
            for condition in getattr(test, section):
                self.check_modifier(condition, (*path, section, condition))
        for text in test.natural:
            with self.at(*path, "natural"):
                self.check_condition(attempts.read_natural(text)[1], (*path, "natural"))
        self.check_shape(test, path)
        self.check_table(test, path)
        self.check_results(name, test)

    def check_rolls(self, text: str) -> None:
        self.check_number(text)
        if text.isdecimal() and int(text) > attempts.MOST_ROLLS_EACH:
            raise Misread(f"A figure or unit makes at most {attempts.MOST_ROLLS_EACH} rolls at once.")

    def check_shape(self, test: Test, path: Path) -> None:
        """Finds keys that contradict each other, or that would do nothing."""
        has_needs, is_rolled = test.needs is not None, test.needs is not None or test.table or test.opposed
        clashes = {
            "needs": has_needs and (test.table or test.opposed) and "a table or an opposed roll has no number needed.",
            "opposed": test.opposed == "factors" and not test.table and "a roll on the difference needs a table.",
            "ties": test.ties
            and (test.opposed != "rolls" or test.table)
            and 'that is for opposed = "rolls", with no table.',
            "natural": test.natural and test.opposed == "rolls" and "an opposed roll has no natural faces.",
            "modifiers_to_need": test.modifiers_to_need and not has_needs and "that is for a test that has needs.",
            "columns": test.columns and not test.table and "those need a table.",
            "columns_by": test.columns_by and not test.columns and "list the columns too.",
            "modifiers": test.modifiers and not is_rolled and 'nothing is rolled. Add a line such as: needs = "4+"',
        }
        for field, clash in clashes.items():
            if isinstance(clash, str) and clash:
                self.fault((*path, field), clash)

    def check_table(self, test: Test, path: Path) -> None:
        for heading, row in test.table.items():
            if len(cells := cells_of(row, len(test.columns))) != max(1, len(test.columns)):
                counts = f"this row has {len(cells)} results, and the table has {max(1, len(test.columns))} columns."
                self.fault((*path, "table", heading), counts)
        self.check_runs(list(test.table), lambda heading: (*path, "table", heading))
        measure = plain(test.columns_by).removeprefix("odds of ")
        if not measure:
            for column in test.columns:
                self.check_condition(column, (*path, "columns"))
            return
        with self.at(*path, "columns_by"):
            self.check_number(measure)
        if measure == plain(test.columns_by):
            self.check_runs(test.columns, lambda heading: (*path, "columns"))
        for column in test.columns if measure != plain(test.columns_by) else ():
            with self.at(*path, "columns"):
                attempts.read_odds(column)

    def check_runs(self, headings: Sequence[str], path_of: Callable[[str], Path]) -> None:
        runs = []
        for heading in headings:
            with self.at(*path_of(heading)):
                runs.append(lookup.read_run(heading))
        for place, text in lookup.breaks_in(runs) if len(runs) == len(headings) else ():
            self.fault(path_of(headings[place]), text)

    def check_results(self, name: str, test: Test) -> None:
        path, outcomes = ("tests", name), self.sheet.outcomes(name)
        with self.at(*path, "always"):
            self.sheet.effects(test.always)
        for outcome, result in test.results.items():
            with self.at(*path, "results", outcome):
                self.sheet.effects(result)
            if plain(outcome) not in map(plain, outcomes):
                advice = f"Its outcomes are {listed(outcomes)}."
                if plain(outcome) == "always":
                    advice = f'Put it on a line of its own under [tests.{name}]: always = "…"'
                self.fault((*path, "results", outcome), f"the test never gives that. {advice}")
        rows = {cell: ("table", run) for run, row in test.table.items() for cell in cells_of(row, len(test.columns))}
        for outcome in outcomes:
            if plain(outcome) in (*map(plain, test.results), *PLAIN_OUTCOMES):
                continue
            try:
                self.sheet.effects(outcome)
            except Refusal:
                near = difflib.get_close_matches(outcome, [*test.results, *PLAIN_OUTCOMES], 1)
                advice = f"Did you mean {near[0]}?" if near else f"Say what it does under [tests.{name}.results]."
                self.fault((*path, *rows.get(outcome, ("natural",))), f"{quoted(outcome)} has no meaning. {advice}")

    def check_chains(self) -> None:
        """Finds tests and counters that set each other off for ever, or in too long a run."""
        sheet = self.sheet
        effects = {("tests", name): sheet.all_effects(name) for name in sheet.rules.tests}
        effects |= {
            ("counters", name): list(sheet.effects(each.at_limit)) for name, each in sheet.rules.counters.items()
        }
        kinds = {"test": "tests", "add": "counters", "set": "counters", "subtract": "counters"}
        sets_off = {
            start: {
                (kinds[each.kind], each.what)
                for each in own
                if each.kind in kinds and _may_fill(each.kind, each.amount)
            }
            for start, own in effects.items()
        }
        chains = {start: [start] for start in sets_off}
        for _ in range(2 * LONGEST_CHAIN):
            longest = {
                start: max((chains[each] for each in sorted(sets_off[start])), key=len, default=[]) for start in chains
            }
            chains = {start: [start, *longest[start]] for start in chains}
        for start, chain in chains.items():
            names = [name for _, name in chain]
            if start in chain[1:]:
                loop = listed(names[: chain.index(start, 1)])
                self.fault(
                    start, f"this sets itself off for ever, through {loop}. Put one of those steps in (brackets)."
                )
            elif len(set(chain)) == len(chain) and sum(kind == "tests" for kind, _ in chain) > LONGEST_CHAIN:
                self.fault(start, f"that is a chain of over {LONGEST_CHAIN} tests: {listed(names)}.")
        if not self.problems and (
            start_of_loop := next((s for s, c in chains.items() if len(c) > 2 * LONGEST_CHAIN), None)
        ):
            self.fault(start_of_loop, f"that sets off over {2 * LONGEST_CHAIN} tests and counters, one after another.")

    def check_units(self) -> None:
        for place, muster in enumerate(self.playsheet.units):
            if muster.side not in list(Side):
                advice = suggestion(muster.side, self.playsheet.sides)
                self.fault(("units", place, "side"), f"there is no side called {quoted(muster.side)}. {advice}")
            with self.at("units", place, "figures"):
                Unit.mustered(1, muster.but(side=Side.FIRST), self.sheet)


def _may_fill(kind: str, amount: str) -> bool:
    """Says whether an effect can bring a counter to its limit. Emptying one never does."""
    return not (kind == "set" and amount == "0") and not (kind == "subtract" and amount.isdecimal())


def _containers(value: Any) -> Iterator[Any]:
    if isinstance(value, dict | list):
        yield value
        for part in value.values() if isinstance(value, dict) else value:
            yield from _containers(part)


def _check_column(field: str, value: Any) -> None:
    parts = value if isinstance(value, list) else [value]
    if not parts and key(field) not in ("weapon", "trait"):
        raise Misread("This list needs something in it.")
    if not all(isinstance(part, int | float | str) and len(str(part)) <= 400 for part in parts):
        raise Misread("This must be a number, a few words in quotes, or a list of those.")
    if key(field) == "range":
        read_ranges(value)
