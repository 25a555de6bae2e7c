"""A playsheet's rules with their words read: what each name stands for, and what each test asks of a player."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from rules.playsheet.effects import Effect, Vocabulary, read_effects
from rules.playsheet.phrases import Condition, Term, key, number_in, plain, read_condition, whose
from rules.playsheet.written import MOST_FIGURES, Rules, Test
from rules.refusal import Misread
from rules.text.english import quoted
from rules.text.names import match

FIRE, MELEE, MORALE = "fire", "melee", "morale"
ABOVE, BELOW = "above the last column", "below the first column"
BUILT_IN = (
    *("moved", "fired", "fought", "figures", "casualties", "in cover", "in the open", ABOVE, BELOW),
    *("under half", "under half strength", "under quarter", "under quarter strength"),
)
PLAIN_OUTCOMES = ("hit", "miss", "pass", "fail", "win", "tie", "lose", "done")
"""They need no result of their own."""

_NOT_STATS = ("weapon", "trait", "about", "range")
_COUNTED = re.compile(r"(?:([0-9]{1,3})\s*[x×]?\s+)?(.+)")


class Profile(NamedTuple):
    """A troop type or a weapon."""

    name: str
    stats: Mapping[str, Any]
    """By key."""
    traits: tuple[str, ...]
    weapons: tuple[str, ...]
    """A troop type's, as they are written."""
    ranges: tuple[Decimal, ...]
    """Where each of a weapon's bands ends. One for hand-to-hand has none."""


class Statement(NamedTuple):
    """Something that only a player can tell the books."""

    words: str
    of_target: bool
    each: bool

    def __str__(self) -> str:
        return f"target {self.words}" if self.of_target else self.words


ANY_RANGE = Decimal("Infinity")


def as_list(value: object) -> list[str]:
    """Reads a list of names, or one text with commas."""
    parts = value if isinstance(value, list) else str(value or "").split(",")
    return [str(part).strip() for part in parts if str(part).strip()]


def listed_figures(typed: str) -> list[str]:
    """Reads `1 Chief, 5 Warriors` as a word for each figure, and stops soon after there are too many."""
    counted = filter(None, map(_COUNTED.fullmatch, as_list(re.sub(r" (?:and|&|\+) (?=[0-9])", ",", typed))))
    return [found[2] for found in counted for _ in range(min(int(found[1] or 1), MOST_FIGURES + 1))]


def read_ranges(value: object) -> tuple[Decimal, ...]:
    ranges = []
    for part in as_list(value):
        if plain(part) == "any":
            ranges.append(ANY_RANGE)
        elif re.fullmatch(r"[0-9]{1,4}(\.[0-9]{1,2})?", part):
            ranges.append(Decimal(part))
        else:
            raise Misread(f'{quoted(part)} is not a range. Write 12, or where each band ends, [8, 18], or "any".')
    if ranges != sorted(set(ranges)):
        raise Misread("Each band must end beyond the one before it, such as [8, 18].")
    return tuple(ranges)


def _profile(name: str, written: Mapping[str, Any]) -> Profile:
    by_key = {key(field): value for field, value in written.items()}
    stats = {field: value for field, value in by_key.items() if field not in _NOT_STATS}
    lists = (tuple(as_list(by_key.get(field))) for field in ("trait", "weapon"))
    return Profile(name, stats, next(lists), next(lists), read_ranges(by_key.get("range")))


def leaves(value: Any) -> Iterator[Any]:
    """Gives every plain value that a choice, or a list by range band, can come to."""
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from leaves(part)
    else:
        yield value


def choices_in(value: Any) -> Iterator[str]:
    """Gives every condition that a value is chosen by."""
    if isinstance(value, dict):
        yield from value
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from choices_in(part)


def cells_of(row: Any, columns: int) -> list[str]:
    """Reads a table's row. With columns, one text is split at its spaces."""
    if isinstance(row, list):
        return [str(cell) for cell in row]
    return str(row).split() if columns else [str(row)]


class Sheet:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.troops = {key(name): _profile(name, written) for name, written in rules.troops.items()}
        self.weapons = {key(name): _profile(name, written) for name, written in rules.weapons.items()}
        self.tests = {key(name): name for name in rules.tests}
        self.counters = {key(name): name for name in rules.counters}
        self.states = {
            key(state): (name, place, state)
            for name, counter in rules.counters.items()
            for place, state in enumerate(counter.states)
        }
        profiles = [*self.troops.values(), *self.weapons.values()]
        self.stats = {stat for profile in profiles for stat in profile.stats}
        self._own_names = [*rules.sides, *rules.counters, *(state for *_, state in self.states.values())]
        self._own_names += [name for profile in profiles for name in (profile.name, *profile.traits)]
        self.condition = lru_cache(maxsize=None)(self._condition)
        self.effects = lru_cache(maxsize=None)(self._effects)
        self.cover_facts = lru_cache(maxsize=None)(self._cover_facts)
        self.statements = lru_cache(maxsize=None)(self._statements)
        self.has_a_target = lru_cache(maxsize=None)(self._has_a_target)

    @cached_property
    def known_names(self) -> list[str]:
        """Gives all that the books can know of a figure or a unit."""
        rules = self.rules
        names = [*BUILT_IN, *self._own_names, *rules.bands, *(f"{band} range" for band in rules.bands)]
        names += [words for cover in rules.cover for words in self._ways_to_say(cover)]
        written = (field for profile in (*rules.troops.values(), *rules.weapons.values()) for field in profile)
        return [*names, *(field for field in written if key(field) in self.stats)]

    @cached_property
    def known(self) -> frozenset[str]:
        return frozenset(map(key, self.known_names))

    @cached_property
    def all_cover_facts(self) -> frozenset[str]:
        return frozenset(fact for cover in self.rules.cover for fact in self.cover_facts(cover))

    def _ways_to_say(self, cover: str) -> Iterator[str]:
        taken = {*map(key, self._own_names), *map(key, self.rules.bands)}
        for part in map(str.strip, cover.split("+")):
            yield from (f"in {part} cover", f"in {part}")
            if key(part) not in taken:
                yield part

    def _cover_facts(self, cover: str) -> dict[str, int]:
        general = "in the open" if cover == self.rules.cover[0] else "in cover"
        return dict.fromkeys(map(key, [general, *self._ways_to_say(cover)]), 1)

    def _condition(self, text: str) -> Condition:
        return read_condition(text, self.known)

    def _effects(self, text: str) -> tuple[Effect, ...]:
        return read_effects(text, Vocabulary(self.counters, self.states, self.tests, self.is_a_number))

    def is_a_number(self, text: str) -> bool:
        """Says whether a phrase is a number, or names something that has one."""
        name = key(whose(text)[1])
        counts = (*self.stats, *self.counters, key("figures"), key("casualties"))
        return number_in(text) is not None or name in counts

    def test(self, name: str) -> Test:
        return self.rules.tests[name]

    def result_of(self, test: str, outcome: str) -> str:
        """Gives what an outcome does. One that has no result of its own, and is no plain outcome, says so itself."""
        results = {plain(name): result for name, result in self.test(test).results.items()}
        return results.get(plain(outcome), "" if plain(outcome) in PLAIN_OUTCOMES else outcome)

    def outcomes(self, name: str) -> list[str]:
        """Gives a test's outcomes. If it is passed or failed, those two come first."""
        test = self.test(name)
        cells = [cell for row in test.table.values() for cell in cells_of(row, len(test.columns))]
        if test.table:
            usual = cells
        elif test.opposed:
            usual = ["win", "lose"] if test.ties else ["win", "tie", "lose"]
        elif test.needs is None:
            usual = ["done"]
        else:
            is_an_attack = key(name) in (FIRE, MELEE) or {"hit", "miss"} & set(map(plain, test.results))
            usual = ["hit", "miss"] if is_an_attack else ["pass", "fail"]
        return list(dict.fromkeys([*usual, *test.natural.values()]))

    def all_effects(self, name: str) -> list[Effect]:
        texts = [self.test(name).always, *(self.result_of(name, outcome) for outcome in self.outcomes(name))]
        return [effect for text in texts for effect in self.effects(text)]

    def weapon_kind(self, name: str) -> str | None:
        return self.test(name).weapon or {FIRE: "ranged", MELEE: "close"}.get(key(name))

    def is_by_figure(self, name: str) -> bool:
        by = self.test(name).by
        return by == "figure" if by else key(name) in (FIRE, MELEE)

    def is_always_by_unit(self, name: str) -> bool:
        """Says whether the whole unit makes a test, even when it is set off on one figure."""
        test = self.test(name)
        return test.by == "unit" if test.by else bool(test.after) or key(name) == MORALE

    def is_once_a_turn(self, name: str) -> bool:
        once = self.test(name).once
        return key(name) in (FIRE, MELEE) if once is None else once

    def conditions(self, name: str) -> list[str]:
        test = self.test(name)
        chosen_by = [text for value in (test.roll, test.dice, test.needs) for text in choices_in(value)]
        naturals = [text.partition(" if ")[2] for text in test.natural]
        columns = () if test.columns_by else test.columns
        amounts = [*test.modifiers, *test.modifiers_to_need, *test.modifiers_to_dice]
        return [text for text in (*amounts, test.only_if, *chosen_by, *naturals, *columns) if text]

    def terms(self, name: str) -> list[Term]:
        return [term for text in self.conditions(name) for term in self.condition(text).terms]

    def _has_a_target(self, name: str) -> bool:
        test = self.test(name)
        values = [str(leaf) for value in (test.roll, test.dice, test.needs) for leaf in leaves(value)]
        return (
            key(name) in (FIRE, MELEE)
            or bool(test.opposed)
            or plain(test.columns_by).startswith("odds of ")
            or any(term.of_target for term in self.terms(name))
            or any(effect.on_target or whose(effect.amount)[0] for effect in self.all_effects(name))
            or any(whose(value)[0] for value in values)
        )

    @cached_property
    def after_casualties(self) -> list[str]:
        return [name for name, test in self.rules.tests.items() if test.after]

    def _statements(self, first: str) -> tuple[Statement, ...]:
        """Gives all that a player might state for a test, and for those that it can set off."""
        found: dict[tuple[str, bool], Statement] = {}
        to_visit, seen = [(first, False)], set()
        for name, swapped in to_visit:
            if (name, swapped) in seen:
                continue
            seen.add((name, swapped))
            views = (swapped, not swapped) if self.test(name).opposed else (swapped,)
            for term in filter(lambda term: term.is_stated, self.terms(name)):
                for of_target in (term.of_target != view for view in views):
                    found.setdefault((key(term.words), of_target), Statement(term.words, of_target, term.each))
            for effect in self.all_effects(name):
                for view in views if self.test(name).opposed == "factors" else (swapped,):
                    to_visit += [(test, effect.on_target != view) for test in self._set_off_by(effect)]
        return tuple(found.values())

    def _set_off_by(self, effect: Effect) -> list[str]:
        if effect.kind == "test":
            return [effect.what]
        at_limit = self.rules.counters[effect.what].at_limit if effect.kind in ("add", "set") else ""
        more = self.effects(at_limit)
        kills = any(each.kind == "casualty" for each in (effect, *more))
        return [*(each.what for each in more if each.kind == "test"), *(self.after_casualties if kills else ())]

    def test_called(self, typed: str) -> str:
        return self.tests.get(key(typed)) or match(typed, {name: name for name in self.rules.tests}, "test")

    def troop_called(self, typed: str) -> Profile:
        return self.troops.get(key(typed)) or match(typed, {p.name: p for p in self.troops.values()}, "troop type")

    def weapon_called(self, typed: str) -> Profile:
        return self.weapons.get(key(typed)) or match(typed, {p.name: p for p in self.weapons.values()}, "weapon")

    def cover_called(self, typed: str) -> str:
        """Reads a kind of cover. `none` or `no` is the first listed, and `yes` the last that is no mixture."""
        covers = self.rules.cover
        names = {name: cover for cover in covers for name in (cover, cover.replace("+", " "), f"{cover} cover")}
        fullest = next((cover for cover in reversed(covers) if "+" not in cover), covers[-1])
        general = dict.fromkeys(("none", "open", "no", "false"), covers[0]) | dict.fromkeys(("yes", "true"), fullest)
        if plain(typed) in general and plain(typed) not in map(plain, names):
            return general[plain(typed)]
        return match(typed, names, "cover")

    def figures_in(self, typed: str) -> list[Profile]:
        """Reads `1 Chief, 5 Warriors` as each figure's troop type."""
        if number_in(typed) is not None and len(self.troops) == 1:
            typed = f"{typed} {next(iter(self.rules.troops))}"
        troops = [self.troop_called(name) for name in listed_figures(typed)]
        if not 1 <= len(troops) <= MOST_FIGURES:
            example = next(iter(self.rules.troops))
            raise Misread(f'A unit has 1 to {MOST_FIGURES} figures, written like "6 {example}".')
        return troops


@lru_cache(maxsize=256)
def sheet_of(rules_text: str) -> Sheet:
    return Sheet(Rules.model_validate_json(rules_text))
