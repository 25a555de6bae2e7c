"""The odds of any test on a playsheet. Two made-up units go through the very code that a game uses."""

import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby
from typing import Any, Self

from rules import rulings
from rules.dice.throws import Dice
from rules.events import Event
from rules.forms import Form, Option
from rules.model import Frozen
from rules.orders import Order, Verb
from rules.playsheet import actions, attempts, calling
from rules.playsheet.actions import Take
from rules.playsheet.events import Rolled, Tested
from rules.playsheet.parties import MOVE
from rules.playsheet.phrases import key, number_in, plain
from rules.playsheet.resolving import Job, Resolution, by_the_dice
from rules.playsheet.sheet import ANY_RANGE, FIRE, MELEE, Profile, Sheet, sheet_of
from rules.playsheet.state import Figure, State, Unit, ids_of
from rules.playsheet.written import MOST_COUNT, MOST_FIGURES, Side
from rules.questions import ASKER, Hope, Question
from rules.refusal import Misread, Refusal, allowed
from rules.text.names import letters
from rules.text.numbers import distance, whole, yes_or_no
from rules.text.orders import parse_line
from rules.text.spans import Command, InDiscord

MOST_PATHS = 2000
_USUAL_SIZE = 10
_THEN = " → "
_DEEDS = {"moved": MOVE, "fired": FIRE, "fought": MELEE}
_OF_A_UNIT = ("troop", "weapon", "figures", "left", "of")
_OF_THE_TEST = ("target", "range", "cover", "own_cover", "with", "count", *rulings.OPTIONS)


class OwnRules(Frozen):
    """A playsheet's rules, as a question takes them."""

    text: str


def _tests_in(own: Frozen | None) -> list[str]:
    return list(sheet_of(own.text).rules.tests) if isinstance(own, OwnRules) else []


class _Unscripted(Exception):
    """A roll was called for whose outcome has yet to be chosen."""

    def __init__(self, chances: dict[str, Fraction]) -> None:
        self.chances = chances


class TestQuestion(Question):
    game = "playsheet"
    form = Form(
        "test",
        "Any test of this channel's playsheet",
        (
            Option("name", "The test", required=True, from_tables=_tests_in),
            Option("options", "Such as weapon:bow range:8 cover:woods with:uphill"),
        ),
    )
    rules_text: str
    test: str
    options: dict[str, str]

    @classmethod
    def topic(cls) -> str:
        return cls.form.name

    @classmethod
    def from_line(cls, options: str, tables: Any = None) -> Self:
        found = re.fullmatch(r"(?:name:\s*)?(.*?)(?:\s+(?:options:\s*)?(\w+[:=].*))?", options.strip())
        assert found
        return cls.read(Order.of("test", name=found[1].strip('"'), options=found[2]), tables)

    @classmethod
    def read(cls, order: Order, tables: OwnRules | None = None) -> Self:
        if tables is None:
            where = InDiscord("Open one in this channel with ", "Give its file with --file, or play one with ")
            raise Refusal("That is for a playsheet. ", where, Command("game new", "game:playsheet"), ".")
        sheet = sheet_of(tables.text)
        test = sheet.test_called(order.need("name", next(iter(sheet.rules.tests))))
        grammar = {"test": Verb(None, _option_names(sheet), takes_who=False)}
        typed, *more = parse_line(f"test {order.get('options') or ''}", grammar)
        if more:
            raise Misread("Ask one query at a time.")
        question = cls(rules_text=tables.text, test=test, options=typed.options)
        if question.rolls == 1 and "count" in question.options:
            raise Misread("count: is for several rolls. For one, every outcome is listed.")
        return question

    @property
    def values(self) -> tuple[object, ...]:
        return self.test, str(Order.of("", **self.options)).strip()

    @property
    def query(self) -> str:
        return " ".join(filter(None, map(str, (self.topic(), *self.values))))

    @property
    def sheet(self) -> Sheet:
        return sheet_of(self.rules_text)

    def _set_up(self) -> tuple[State, Take]:
        sheet, options = self.sheet, self.options
        has_a_target = sheet.has_a_target(self.test)
        theirs = {name.removeprefix("target_"): value for name, value in options.items() if name.startswith("target_")}
        if "target" in options:
            theirs["troop"] = options["target"]
        own, acting = _unit(sheet, Side.FIRST, options, self.test)
        enemy, opposing = _unit(sheet, Side.SECOND, theirs, self.test)
        covers = (options.get(name) for name in (("cover", "own_cover") if has_a_target else ("", "cover")))
        cover, own_cover = (sheet.cover_called(typed) if typed else None for typed in covers)
        take = Take(
            test=self.test,
            who=ids_of(acting),
            target=ids_of(opposing if sheet.test(self.test).opposed or "figures" in theirs else enemy.standing),
            weapon=own.weapon if sheet.weapon_kind(self.test) and own.weapon else None,
            range=distance(options["range"]) if "range" in options else None,
            cover=cover,
            own_cover=own_cover,
            stated=actions.read_stated(options.get("with", ""), sheet.statements(self.test), sheet),
            ruling=rulings.stated_in(Order.of("test", **options)),
        )
        state = State(rules_text=self.rules_text, turns=1, units=[own, enemy])
        calling.note_cover(state, take)
        return state, take if has_a_target else take.but(target=())

    def jobs(self) -> list[Job]:
        return calling.plan(*self._set_up()).jobs

    @property
    def rolls(self) -> int:
        return sum(job.attempt.times for job in self.jobs())

    @property
    def counted(self) -> str:
        """Gives the outcome that is counted when there are several rolls."""
        outcomes = {plain(outcome): outcome for outcome in self.sheet.outcomes(self.test)}
        typed = plain(self.options.get("count", next(iter(outcomes))))
        if typed not in outcomes:
            raise Misread(f"count: takes one of {', '.join(outcomes.values())}.")
        return outcomes[typed]

    @property
    def hope(self) -> Hope | None:
        best = self.sheet.outcomes(self.test)[0]
        if best not in ("hit", "pass", "win") or self.sheet.test(self.test).table or self.rolls > 1:
            return None
        return Hope(tuple(outcome for outcome in self.odds() if outcome.split(_THEN)[0] == best), best)

    def odds(self) -> dict[str, Fraction]:
        """Gives one roll's outcomes with all that they set off, or for several rolls the number of one outcome."""
        if self.rolls > 1:
            return self._odds_of_counts()
        found: dict[str, Fraction] = {}
        for path, chance in self._paths():
            found[_label(path)] = found.get(_label(path), Fraction(0)) + chance
        return found

    def _odds_of_counts(self) -> dict[str, Fraction]:
        chances, counted, none = [Fraction(1)], self.counted, Fraction(0)
        for job in self.jobs():
            chance = attempts.odds(job.attempt)[counted]
            for _ in range(job.attempt.times):
                chances = [
                    a * (1 - chance) + b * chance for a, b in zip([*chances, none], [none, *chances], strict=True)
                ]
        return {f"{number} {counted}": chance for number, chance in enumerate(chances)}

    def _paths(self) -> Iterator[tuple[list[tuple[str, str]], Fraction]]:
        """Plays the test out with each run of outcomes in turn."""
        scripts: list[tuple[list[str], Fraction]] = [([], Fraction(1))]
        for _ in range(MOST_PATHS):
            if not scripts:
                return
            script, chance = scripts.pop()
            try:
                yield self._play(script), chance
            except _Unscripted as more:
                # The first roll's outcomes are all listed, as a built-in game's are, even those with no chance.
                ways = [(outcome, each) for outcome, each in more.chances.items() if each or not script]
                scripts += [([*script, outcome], chance * each) for outcome, each in reversed(ways)]
        raise Refusal(f"That test can come out in over {MOST_PATHS:,} ways, which is too many to work out.")

    def _play(self, script: list[str]) -> list[tuple[str, str]]:
        state, take = self._set_up()
        path: list[tuple[str, str]] = []

        def scripted(job: Job) -> Rolled:
            if len(path) == len(script):
                raise _Unscripted(dict(attempts.odds(job.attempt)))
            path.append((job.attempt.test, script[len(path)]))
            return Rolled(figure="", outcome=path[-1][1])

        Resolution(state, scripted, tests_for_casualties=False).call(calling.plan(state, take).jobs)
        return path

    def roll(self, dice: Dice) -> Event:
        state, take = self._set_up()
        resolution = Resolution(state, by_the_dice(dice, ASKER), tests_for_casualties=False)
        resolution.call(calling.plan(state, take).jobs)
        target = state.units[1].name if take.target else ""
        changes = tuple(resolution.changes)
        return Tested(
            test=self.test, who=state.units[0].name, target=target, batches=resolution.batches, changes=changes
        )


def _label(path: list[tuple[str, str]]) -> str:
    """Spells a run of outcomes: `hit → save fail`."""
    (_, first), *rest = path
    steps = [first]
    for test, run in groupby(rest, lambda step: step[0]):
        counts = sorted(Counter(outcome for _, outcome in run).items())
        steps.append(f"{test} {' and '.join(outcome if n == 1 else f'{n} {outcome}' for outcome, n in counts)}")
    return _THEN.join(steps)


def _as_option(name: str) -> str:
    return plain(name).replace(" ", "_")


def _option_names(sheet: Sheet) -> tuple[str, ...]:
    kept = [*sheet.rules.counters, *(state for *_, state in sheet.states.values())]
    of_a_unit = [*_OF_A_UNIT, *_DEEDS, *map(_as_option, kept)]
    return tuple(dict.fromkeys([*of_a_unit, *_OF_THE_TEST, *(f"target_{name}" for name in of_a_unit)]))


def _usual_troop(sheet: Sheet, weapon: Profile | None, test: str) -> Profile:
    """Gives the first troop type that has the weapon, or one of the kind that the test needs, or else the first."""
    kind = sheet.weapon_kind(test)
    for troop in sheet.troops.values():
        carries = [sheet.weapons[key(name)] for name in troop.weapons]
        if weapon in carries or (weapon is None and any(bool(each.ranges) == (kind == "ranged") for each in carries)):
            return troop
    return next(iter(sheet.troops.values()))


def _unit(sheet: Sheet, side: Side, options: dict[str, str], test: str) -> tuple[Unit, list[Figure]]:
    """Makes a unit from a question's options, and gives it with those of it who take part."""
    weapon = sheet.weapon_called(options["weapon"]) if "weapon" in options else None
    troop = sheet.troop_called(options["troop"]) if "troop" in options else _usual_troop(sheet, weapon, test)
    taking_part, left, of = (
        whole(options[name], name, 1, 999) if name in options else 0 for name in ("figures", "left", "of")
    )
    left = left or (taking_part if not sheet.is_by_figure(test) else 0) or of or max(taking_part, _USUAL_SIZE)
    if (of and left > of) or taking_part > min(left, MOST_FIGURES):
        raise Misread(f"figures must be at most left and {MOST_FIGURES}, and left at most of.")
    number = list(Side).index(side) + 1
    figures = [Figure(id=f"{number}{letters(n)}", troop=troop.name, standing=n < left) for n in range(of or left)]
    unit = Unit(id=str(number), name=troop.name, side=side, figures=figures, weapon=weapon.name if weapon else "")
    for name, typed in options.items():
        if name in _DEEDS and yes_or_no(typed):
            for figure in figures:
                figure.done += (_DEEDS[name],)
        elif setting := _counter_set_by(sheet, name, typed):
            holders: list[Unit | Figure] = [unit, *figures]
            for holder in holders:
                holder.counters[setting[0]] = setting[1]
    return unit, unit.standing[: taking_part or (1 if sheet.is_by_figure(test) else left)]


def _counter_set_by(sheet: Sheet, option: str, typed: str) -> tuple[str, int] | None:
    if key(option) in sheet.counters and option not in (*_OF_A_UNIT, *_OF_THE_TEST):
        count = whole(typed, option, 0, MOST_COUNT) if number_in(typed) is not None else int(yes_or_no(typed))
        return sheet.counters[key(option)], count
    if key(option) in sheet.states and yes_or_no(typed):
        counter, place, _ = sheet.states[key(option)]
        return counter, place
    return None


def typical(rules_text: str, test: str) -> TestQuestion | None:
    """Gives a plain case of a test: the first troop type that can make it, at its shortest range."""
    sheet = sheet_of(rules_text)
    fresh = [{}, *({_as_option(name): count} for count in "10" for name in sheet.rules.counters)]
    for kept in fresh:
        for troop in sheet.troops.values():
            weapons = [sheet.weapons[key(name)] for name in troop.weapons] or list(sheet.weapons.values())
            options = {"troop": troop.name, **kept}
            if sheet.weapon_kind(test) == "ranged" and (ranged := [each for each in weapons if each.ranges]):
                options["weapon"] = ranged[0].name
                options |= {"range": str(ranged[0].ranges[0])} if ranged[0].ranges[0] != ANY_RANGE else {}
            question = TestQuestion(rules_text=rules_text, test=test, options=options)
            if allowed(question.jobs):
                return question
    return None
