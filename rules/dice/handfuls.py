"""Rolling a pool, and the record of what it threw."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.dice.comparisons import Comparison
from rules.dice.pools import MOST_EXPLOSIONS, Pool, rerolled
from rules.dice.throws import Dice, Throw, faces_of
from rules.facts import Wording

_MOST_LISTED = 10


@dataclass(slots=True)
class Step:
    """One line of a pool's working."""

    what: Wording
    throws: int
    """How many of the handful's throws it made. They follow those of the steps before."""
    gives: Wording = ""
    """What the dice so far come to, where a roll is over."""


@dataclass(slots=True)
class Handful:
    """What one `Pool` threw."""

    reading: str
    throws: tuple[Throw, ...]
    value: int
    steps: tuple[Step, ...] | None = None
    """The working, unless one throw tells it all."""


def roll_pool(pool: Pool, dice: Dice) -> Handful:
    if pool.reroll or pool.explodes or pool.minimum or pool.maximum or pool.stages or pool.die.note:
        return _Working(pool, dice).handful()
    throws = dice.throw("roll", pool.count, pool.die.sides)
    faces = faces_of(throws)
    value = _value(pool, _kept(pool, faces)) if pool.keep or pool.counts else sum(faces)
    return Handful(str(pool), tuple(throws), value)


def _kept(pool: Pool, values: Sequence[int]) -> Sequence[int]:
    return sorted(values, reverse=pool.keep[0] == "kh")[: pool.keep[1]] if pool.keep else values


def _value(pool: Pool, values: Sequence[int]) -> int:
    return sum(map(pool.counts.met_by, values)) if pool.counts else sum(values)


class _Working:
    """Rolls a pool step by step."""

    def __init__(self, pool: Pool, dice: Dice) -> None:
        self.pool, self.dice = pool, dice
        self.throws: list[Throw] = []
        self.steps: list[Step] = []

    def handful(self) -> Handful:
        pool = self.pool
        heading = f"{pool.count}d{pool.die.name}"
        if pool.counts:
            heading += f" {pool.counts.brief}"
        values = _kept(pool, self.exploded(self.rolled(heading, pool.count, pool.reroll, pool.counts)))
        value = _value(pool, values)
        if pool.counts:
            self.steps[-1].gives = f"{value} passed" + (f" of the {len(values)} kept" if pool.keep else "")
        elif 1 < len(values) <= _MOST_LISTED:
            self.steps[-1].gives = f"{' + '.join(map(str, values)).replace('+ -', '− ')} = {value}"
        else:
            self.steps[-1].gives = str(value)
        for stage in pool.stages:
            if not value:
                break
            value = sum(map(stage.lets_through, self.rolled(stage.heading, value, stage.reroll, stage.needs)))
            self.steps[-1].gives = f"{value} {'unsaved' if stage.is_save else 'passed'}"
        return Handful(str(pool), tuple(self.throws), value, tuple(self.steps))

    def thrown(self, what: str, count: int) -> Sequence[int]:
        die = self.pool.die
        throws = self.dice.throw("roll", count * die.parts, die.sides)
        self.throws += throws
        self.steps.append(Step(what, len(throws)))
        return die.read(faces_of(throws))

    def rolled(self, what: str, count: int, reroll: Comparison | None, needs: Comparison | None) -> Sequence[int]:
        """Throws some dice, and throws again those that are to be re-rolled. Each keeps its place."""
        values = self.thrown(what, count)
        if reroll and (again := sum(map(reroll.met_by, values))):
            fresh = iter(self.thrown(f"reroll {rerolled(reroll, needs)}", again))
            return [next(fresh) if reroll.met_by(value) else value for value in values]
        return values

    def exploded(self, values: Sequence[int]) -> list[int]:
        """Gives what each die is worth. An extra die is added to the one that earned it, unless dice are counted."""
        pool = self.pool
        runs = live = [[value] for value in values]
        for _ in range(MOST_EXPLOSIONS):
            live = [run for run in live if pool.explodes and run[-1] >= pool.explodes]
            if not live:
                break
            for run, value in zip(live, self.thrown("explodes", len(live)), strict=True):
                run.append(value)
        if pool.counts:
            return [pool.limited(value) for run in runs for value in run]
        return [sum(map(pool.limited, run)) for run in runs]
