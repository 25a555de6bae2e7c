"""Each player's rolls against what the odds expected."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from statistics import NormalDist

from referee.game.record import Game, Stage
from referee.journal.trail import Entry, merged_events
from rules.events import rolls_in

_EXACT_UP_TO = 1000
_ENOUGH_FACES = 30
"""Five expected of each, below which the chi-squared test is not to be trusted."""


@dataclass
class Luck:
    name: str
    chances: list[float] = field(default_factory=list)
    """Of each roll that could succeed or fail."""
    successes: int = 0
    faces: Counter[int] = field(default_factory=Counter)
    """Of d6 only."""

    @property
    def expected(self) -> float:
        return sum(self.chances)

    @property
    def surprises(self) -> dict[str, float]:
        """For each test that there are enough rolls for, how often fair dice stray at least this far."""
        tests = {"results": two_sided_tail(self.chances, self.successes)} if self.chances else {}
        if self.faces.total() >= _ENOUGH_FACES:
            tests["faces"] = unevenness([self.faces[face] for face in range(1, 7)])
        return tests


def tally(game: Game | None, entries: Iterable[Entry]) -> list[Luck]:
    """Typed dice are nobody's luck with ours, and sealed ones count only once the game is over."""
    over = game is not None and game.stage is Stage.OVER
    seats = {c.id: f"{c.name} ({c.player.name})" if c.player else c.name for c in game.chairs} if game else {}
    found: dict[str, Luck] = {}
    for entry in entries:
        by, loose = entry.body["action"]["by"], entry.body["kind"] == "roll"
        events = merged_events(entry.body, entry.secret if over and not loose else {}, None)
        if loose and entry.throws:
            luck = found.setdefault(f"user {by['id']}", Luck(f"{by['name']}, loose rolls" if game else by["name"]))
            luck.faces.update(f for t in entry.throws if t.sides == 6 and t.source == "open" for f in t.faces)
        for roll in rolls_in(events):
            if any(throw.source == "typed" for throw in roll.throws):
                continue
            if not loose:
                luck = found.setdefault(roll.seat, Luck(seats.get(roll.seat, roll.seat)))
                luck.faces.update(face for throw in roll.throws if throw.sides == 6 for face in throw.faces)
            if roll.chance is not None and 0 < roll.chance < 1:
                luck.chances.append(float(roll.chance))
                luck.successes += roll.succeeded
    return [luck for luck in found.values() if luck.chances or luck.faces]


def two_sided_tail(chances: Sequence[float], successes: int) -> float:
    if len(chances) > _EXACT_UP_TO:
        spread = math.sqrt(sum(chance * (1 - chance) for chance in chances))
        return min(1.0, 2 * NormalDist(0, spread).cdf(0.5 - abs(successes - sum(chances))))
    exactly = [1.0]
    for chance in chances:
        exactly = [a * (1 - chance) + b * chance for a, b in zip([*exactly, 0], [0, *exactly], strict=True)]
    return min(1.0, 2 * sum(exactly[: successes + 1]), 2 * sum(exactly[successes:]))


def unevenness(counts: Sequence[int]) -> float:
    """The chi-squared test of six faces, whose five degrees of freedom give it a closed form."""
    expected = sum(counts) / 6
    x = sum((count - expected) ** 2 / expected for count in counts)
    return math.erfc(math.sqrt(x / 2)) + math.sqrt(2 * x / math.pi) * math.exp(-x / 2) * (1 + x / 3)
