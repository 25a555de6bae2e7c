"""Each player's rolls against what the odds expected."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from statistics import NormalDist

from referee.game.record import Game, Seat, Stage
from referee.journal.entry import Entry, EntryKind, merged_events
from rules.dice.rolls import Roll
from rules.dice.throws import Throw
from rules.events import rolls_in
from rules.text.english import listed

_NOT_LUCK = ("typed", "kept")
"""Real dice are nobody's luck with ours, and kept ones were counted when they were rolled."""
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

    def count_faces(self, throws: Iterable[Throw]) -> None:
        for throw in throws:
            if throw.sides == 6:
                self.faces.update(throw.faces)

    def count_result(self, roll: Roll) -> None:
        if roll.chance is not None and 0 < roll.chance < 1:
            self.chances.append(float(roll.chance))
            if roll.succeeded:
                self.successes += 1

    @property
    def expected(self) -> float:
        return sum(self.chances)

    @property
    def surprises(self) -> dict[str, float]:
        """Gives, for each test that there are enough rolls for, how often fair dice stray at least this far."""
        tests = {"results": two_sided_tail(self.chances, self.successes)} if self.chances else {}
        if self.faces.total() >= _ENOUGH_FACES:
            tests["faces"] = unevenness([self.faces[face] for face in range(1, 7)])
        return tests


def tally(game: Game | None, entries: Iterable[Entry]) -> list[Luck]:
    """Adds up each side's rolls, and each person's free ones. Sealed rolls count only once the game is over."""
    over = game is not None and game.stage is Stage.OVER
    names = {side.id: _with_its_players(game, side) for side in game.sides} if game else {}
    found: dict[str, Luck] = {}
    for entry in entries:
        if entry.kind is not EntryKind.ROLL:
            for roll in rolls_in(merged_events(entry.body, entry.secret if over else {}, None)):
                if not any(throw.source in _NOT_LUCK for throw in roll.throws):
                    luck = found.setdefault(roll.seat, Luck(names.get(roll.seat, roll.seat)))
                    luck.count_faces(roll.throws)
                    luck.count_result(roll)
        elif entry.throws:
            name = f"{entry.by.name}, loose rolls" if game else entry.by.name
            luck = found.setdefault(entry.by.audience, Luck(name))
            luck.count_faces(entry.throws)
            for roll in entry.rolls():
                luck.count_result(roll)
    return [luck for luck in found.values() if luck.chances or luck.faces]


def _with_its_players(game: Game, side: Seat) -> str:
    players = dict.fromkeys(seat.player.name for seat in game.team(side.id) if seat.player)
    return f"{side.name} ({listed(players)})" if players else side.name


def two_sided_tail(chances: Sequence[float], successes: int) -> float:
    """Gives how often rolls with these chances succeed at least this much more, or less, than expected."""
    if len(chances) > _EXACT_UP_TO:
        spread = math.sqrt(sum(chance * (1 - chance) for chance in chances))
        return min(1.0, 2 * NormalDist(0, spread).cdf(0.5 - abs(successes - sum(chances))))
    exactly = [1.0]
    for chance in chances:
        if_it_fails, if_it_succeeds = [*exactly, 0], [0, *exactly]
        exactly = [a * (1 - chance) + b * chance for a, b in zip(if_it_fails, if_it_succeeds, strict=True)]
    return min(1.0, 2 * sum(exactly[: successes + 1]), 2 * sum(exactly[successes:]))


def unevenness(counts: Sequence[int]) -> float:
    """Makes the chi-squared test of six faces, whose five degrees of freedom give it a closed form."""
    expected = sum(counts) / 6
    x = sum((count - expected) ** 2 / expected for count in counts)
    return math.erfc(math.sqrt(x / 2)) + math.sqrt(2 * x / math.pi) * math.exp(-x / 2) * (1 + x / 3)
