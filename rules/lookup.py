"""A printed table's rows or columns, each a run of numbers: `2-3`, `10+`, `0 or less`."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rules.refusal import Misread
from rules.text.english import quoted

_NUMBER = "[-+]?[0-9]{1,4}"
_RUN = re.compile(
    rf"""(?P<only>{_NUMBER})
       | (?P<low>{_NUMBER}) \s* (?:-|to) \s* (?P<high>{_NUMBER})
       | (?P<up>{_NUMBER}) \s* (?:\+|or\ more|or\ over)
       | (?P<down>{_NUMBER}) \s* (?:-|or\ less|or\ under)""",
    re.VERBOSE,
)


class Run(NamedTuple):
    low: int
    high: int


def read_run(typed: str) -> Run:
    """Reads a heading. An open end needs no keeping, since the first and last runs take all that is beyond them."""
    found = _RUN.fullmatch(re.sub("[−–—]", "-", unicodedata.normalize("NFKC", typed)).strip().lower())
    if found is None:
        raise Misread(f"{quoted(typed)} is not a number or a run of them. Write 4, 2-3, 10+ or 0 or less.")
    one = found["only"] or found["up"] or found["down"]
    ends = int(one or found["low"]), int(one or found["high"])
    return Run(min(ends), max(ends))


def breaks_in(runs: Sequence[Run]) -> Iterator[tuple[int, str]]:
    """Gives the place of each run that leaves a gap below it or overlaps another, and says how to mend it."""
    for (_, below), (place, run) in pairwise(sorted(enumerate(runs), key=lambda each: each[1])):
        if run.low > below.high + 1:
            missing = _spelt(Run(below.high + 1, run.low - 1))
            yield place, f"nothing covers {missing}. Add it, or start this at {below.high + 1}."
        elif run.low <= below.high:
            yield place, f"{run.low} is covered twice. Start this at {below.high + 1}."


def _spelt(run: Run) -> str:
    return str(run.low) if run.low == run.high else f"{run.low} to {run.high}"


def place_in(runs: Sequence[Run], number: int) -> int:
    """Gives the place of the run that holds a number, or else of the nearest."""
    return min(range(len(runs)), key=lambda place: max(runs[place].low - number, number - runs[place].high, 0))
