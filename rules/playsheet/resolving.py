"""Carrying out a test: its rolls, their results, and the tests that those set off."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from rules.dice.rolls import Roll
from rules.dice.throws import Dice
from rules.playsheet import attempts, terms
from rules.playsheet.attempts import Attempt, Hand
from rules.playsheet.effects import Effect
from rules.playsheet.events import Batch, Change, Rolled
from rules.playsheet.parties import Party, Situation
from rules.playsheet.phrases import key
from rules.playsheet.sheet import FIRE, MELEE, MORALE
from rules.playsheet.state import Books, Figure, Unit, ids_of
from rules.playsheet.written import MOST_COUNT
from rules.refusal import Refusal

MOST_ROLLS = 400
"""For one order."""
MOST_TIES = 20
PURPOSES = (FIRE, MELEE, MORALE, "test")


class Job(NamedTuple):
    """A test that is to be rolled."""

    attempt: Attempt
    own: Party
    target: Party | None


Decide = Callable[[Job], Rolled]


class _Waiting(NamedTuple):
    test: str
    own: Party
    target: Party | None
    after_a_casualty: bool


class Resolution:
    """One order's rolls and changes. `decide` gives each roll's outcome, by the dice or for the odds."""

    def __init__(self, books: Books, decide: Decide, *, tests_for_casualties: bool = True) -> None:
        self.changes: list[Change] = []
        self._books, self._sheet, self._decide = books, books.sheet, decide
        self._tests_for_casualties = tests_for_casualties
        self._after_a_casualty = False
        """What is being rolled follows from one. Its own casualties call for no test, or none might be left."""
        self._made: list[tuple[Job, list[Figure], Rolled, bool]] = []
        self._waiting: deque[_Waiting] = deque()
        self._tested: set[tuple[str, str]] = set()

    def call(self, jobs: Iterable[Job]) -> None:
        """Makes the rolls that a player asked for, and then all that they set off."""
        for job in jobs:
            self._roll(job, is_called=True)
        self.finish()

    def finish(self) -> None:
        while self._waiting:
            test, own, target, self._after_a_casualty = self._waiting.popleft()
            if len(self._made) >= MOST_ROLLS:
                self.say(f"that is {MOST_ROLLS} rolls, so the rest are left to the referee")
                return
            if not own.standing or not Situation(own, target).count(self._sheet.test(test).only_if):
                continue
            try:
                attempt, swapped = attempts.prepare(test, own, target)
            except Refusal as refusal:
                self.say(f"{test} is left to the referee. {refusal}")
                continue
            self._roll(Job(attempt, target, own) if swapped and target else Job(attempt, own, target), is_called=False)

    def say(self, words: str) -> None:
        self.changes.append(Change(kind="words", text=words))

    def _roll(self, job: Job, *, is_called: bool) -> None:
        test, members = job.attempt.test, job.own.members
        for _ in range(job.attempt.times):
            rolled = self._decide(job)
            self._made.append((job, members, rolled, is_called))
            self.apply(self._sheet.result_of(test, rolled.outcome), job.own, job.target)
        self.apply(self._sheet.test(test).always, job.own, job.target)

    def apply(self, result: str, own: Party, target: Party | None) -> None:
        for effect in self._sheet.effects(result):
            party, other = (target, own) if effect.on_target else (own, target)
            try:
                if effect.kind == "words":
                    self.say(effect.what)
                elif party and party.standing:
                    amount = (
                        int(effect.amount)
                        if effect.amount.isdecimal()
                        else Situation(own, target).number(effect.amount)
                    )
                    self._take(effect, amount, party, other)
            except Refusal as refusal:
                self.say(f"a result is left to the referee. {refusal}")

    def _take(self, effect: Effect, amount: int, party: Party, other: Party | None) -> None:
        if effect.kind == "test":
            self._waiting.append(
                _Waiting(effect.what, self._as_it_tests(effect.what, party), other, self._after_a_casualty)
            )
        elif effect.kind == "casualty":
            for figure in party.standing[: max(0, amount)]:
                self.fell(figure, party, other)
        elif effect.kind == "destroyed":
            self.changes.append(Change(kind="destroyed", ids=ids_of(party.unit.standing), name=party.unit.name))
            for figure in party.unit.standing:
                figure.standing = False
        elif effect.kind == "set" and party.as_one and self._sheet.rules.counters[effect.what].of == "figure":
            for figure in party.standing:
                self.set_counter(effect.what, amount, replace(party, figures=[figure]), other)
        else:
            now = self._books.count(self._holder(effect.what, party), effect.what)
            count = {"add": now + amount, "subtract": now - amount, "set": amount}[effect.kind]
            self.set_counter(effect.what, count, party, other)

    def _as_it_tests(self, test: str, party: Party) -> Party:
        """Gives a party as it takes a test that was set off: its whole unit, if the test says that a unit makes it."""
        if self._sheet.is_always_by_unit(test):
            return replace(party, figures=party.unit.standing[::-1], as_one=True)
        return replace(party, figures=party.figures[:1]) if party.is_paired else party

    def fell(self, figure: Figure, party: Party, other: Party | None) -> None:
        by = other.members[0] if other else None
        self.changes.append(Change(kind="casualty", ids=(figure.id,), name=party.unit.name, by=by.id if by else None))
        figure.standing = False
        if by:
            by.kills += 1
        for test in self._sheet.after_casualties if self._tests_for_casualties and not self._after_a_casualty else ():
            each = self._sheet.test(test).after == "each casualty"
            if each or (test, party.unit.id) not in self._tested:
                self._tested.add((test, party.unit.id))
                left = len(party.unit.standing) if each else None
                unit = replace(party, figures=party.unit.figures[::-1], as_one=True, weapon=None, left=left)
                self._waiting.append(_Waiting(test, unit, other, True))

    def _holder(self, counter: str, party: Party) -> Figure | Unit:
        return party.unit if self._sheet.rules.counters[counter].of == "unit" else party.standing[0]

    def set_counter(self, name: str, count: int, party: Party, other: Party | None) -> None:
        counter, holder = self._sheet.rules.counters[name], self._holder(name, party)
        limit = len(counter.states) - 1 if counter.states else MOST_COUNT
        if counter.limit is not None:
            limit = Situation(replace(party, as_one=isinstance(holder, Unit), weapon=None), None).number(counter.limit)
        count = max(0, min(count, limit, MOST_COUNT))
        if count == self._books.count(holder, name):
            return
        holder.counters[name] = count
        figures = party.unit.standing if isinstance(holder, Unit) else [holder]
        called = holder.name if isinstance(holder, Unit) else party.unit.called(figures)
        text = terms.counter_in_words(name, counter, count)
        self.changes.append(
            Change(kind="counter", ids=ids_of(figures), name=called, counter=name, count=count, text=text)
        )
        if count == limit:
            self.apply(counter.at_limit, replace(party, figures=figures[::-1]), other)

    @property
    def batches(self) -> tuple[Batch, ...]:
        batches = []
        fallen = {each for change in self.changes if change.kind in ("casualty", "destroyed") for each in change.ids}
        for (attempt, unit, is_called), run in groupby(
            self._made, lambda made: (made[0].attempt, made[0].own.unit, made[3])
        ):
            made = list(run)
            figures = list({figure.id: figure for _, members, _, _ in made for figure in members}.values())
            own = made[0][0].own
            at_first = sum(figure.standing or figure.id in fallen for figure in unit.figures)
            is_everyone = len(figures) > 1 and (own.as_one or len(figures) == at_first)
            batch = Batch(
                test=attempt.test,
                name=unit.name if is_everyone else unit.some(figures),
                terms=terms.in_words(attempt, own),
                rolled=tuple(rolled for _, _, rolled, _ in made),
                is_opposed=attempt.against is not None,
                is_called=is_called,
            )
            batches.append(batch)
        return tuple(batches)


def by_the_dice(dice: Dice, seat: str | None = None) -> Decide:
    """Decides by rolling. Each roll is put down to its own side, unless a `seat` is given."""

    def decide(job: Job) -> Rolled:
        attempt, own, target = job
        made = Rolled(
            figure=own.members[0].id, at=target.members[0].id if target else None, outcome=attempt.certain or ""
        )
        if attempt.certain:
            return made
        rolls: list[Roll] = []
        for _ in range(MOST_TIES):
            rolls.append(_throw(attempt, attempt.hand, seat or own.unit.side, dice))
            read, other = attempt.hand.die.reads(rolls[-1].faces), 0
            if attempt.against:
                rolls.append(_throw(attempt, attempt.against, seat or own.unit.side.enemy, dice))
                other = attempt.against.die.reads(rolls[-1].faces)
            if (outcome := attempt.outcome(read, other)) != "roll again":
                break
        else:
            outcome = "tie"
        rolls[0] = rolls[0].but(outcome=outcome, **(_as_a_check(attempt) or {"result": outcome}))
        total = read + attempt.hand.adds - (other + attempt.against.adds if attempt.against else 0)
        return made.but(outcome=outcome, rolls=tuple(rolls), total=total if attempt.rows or attempt.against else None)

    return decide


def _throw(attempt: Attempt, hand: Hand, seat: str, dice: Dice) -> Roll:
    purpose = key(attempt.test) if key(attempt.test) in PURPOSES else "test"
    throws = tuple(dice.throw(purpose, hand.die.number, hand.die.sides))
    return Roll(throws=throws, seat=str(seat), rule=attempt.test, modifiers=hand.modifiers)


def _as_a_check(attempt: Attempt) -> dict[str, object]:
    """Gives a roll's number and chance, for counting luck, if its faces alone say whether it succeeded."""
    if attempt.needs is None or attempt.hand.die.from_zero:
        return {}
    reads = [read for read, _ in attempt.hand.die.ways()]
    passing = [read for read in reads if attempt.outcome(read) == attempt.outcomes[0]]
    if not passing or passing != (reads[: len(passing)] if attempt.or_under else reads[-len(passing) :]):
        return {}
    needs = passing[-1] if attempt.or_under else passing[0]
    return {"needs": needs, "or_under": attempt.or_under, "chance": attempts.odds(attempt)[attempt.outcomes[0]]}
