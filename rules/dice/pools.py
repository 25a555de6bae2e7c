"""A pool of like dice and the rules on it: how it reads, and what it can come to."""

from dataclasses import dataclass

from rules.dice.comparisons import Comparison
from rules.dice.kinds import Die

MOST_EXPLOSIONS = 10
"""How often one die may explode."""


@dataclass(slots=True)
class Stage:
    """A further roll, of one die for each that came through the roll before."""

    needs: Comparison
    is_save: bool = False
    """The dice that fail a save are those that come through it."""
    reroll: Comparison | None = None

    def __str__(self) -> str:
        return f"{self.heading} reroll {rerolled(self.reroll, self.needs)}" if self.reroll else self.heading

    @property
    def heading(self) -> str:
        return f"{'save' if self.is_save else 'then'} {self.needs.brief}"

    def lets_through(self, value: int) -> bool:
        return self.needs.met_by(value) != self.is_save


def rerolled(reroll: Comparison, needs: Comparison | None) -> str:
    """Names the dice that are rolled again, as they would be typed after `reroll`."""
    if needs and reroll == needs.opposite:
        return "misses"
    return f"{reroll.target}s" if reroll.sign == "=" else str(reroll)


@dataclass(slots=True)
class Pool:
    """Like dice. Their rules apply in the order of these fields, however they were typed."""

    count: int
    die: Die
    reroll: Comparison | None = None
    """The dice that are rolled again, once. The second face stands."""
    explodes: int | None = None
    """The least face that earns another die."""
    minimum: int | None = None
    maximum: int | None = None
    keep: tuple[str, int] | None = None
    """`kh` or `kl`, and how many."""
    counts: Comparison | None = None
    stages: tuple[Stage, ...] = ()

    def __str__(self) -> str:
        text = f"{self.count}d{self.die.name}"
        if self.reroll and not self.counts:
            text += f"ro{self.reroll}"
        if self.explodes:
            text += "!" if self.explodes == self.die.highest else f"e{self.explodes}"
        if self.minimum:
            text += f"min{self.minimum}"
        if self.maximum:
            text += f"max{self.maximum}"
        if self.keep:
            text += f"{self.keep[0]}{self.keep[1]}"
        if self.counts:
            text += str(self.counts)
            if self.reroll:
                text += f" reroll {rerolled(self.reroll, self.counts)}"
            text += "".join(f" {stage}" for stage in self.stages)
        return text

    @property
    def is_plain(self) -> bool:
        """Says whether it is only ordinary dice, added up."""
        return not (
            self.keep or self.counts or self.reroll or self.explodes or self.minimum or self.maximum or self.die.note
        )

    @property
    def note(self) -> str:
        """Says what its rules do, in the order that they do it."""
        said = [self.die.note] if self.die.note else []
        if self.reroll:
            said.append(f"rolls each die of {self.reroll.words} again once")
        if self.explodes:
            faces = str(self.explodes) if self.explodes == self.die.highest else f"{self.explodes} or more"
            how = "as an extra die" if self.counts else "and adds it"
            said.append(f"rolls each {faces} again {how}, up to {MOST_EXPLOSIONS} times a die")
        if self.minimum:
            said.append(f"takes each die as at least {self.minimum}")
        if self.maximum:
            said.append(f"takes each die as at most {self.maximum}")
        if self.keep:
            said.append(f"keeps the {'highest' if self.keep[0] == 'kh' else 'lowest'} {self.keep[1]}")
        if self.counts:
            said.append(f"counts the dice that show {self.counts.words}")
        for stage in self.stages:
            again = f" (re-rolling {rerolled(stage.reroll, stage.needs)})" if stage.reroll else ""
            said.append(f"rolls those for {'failed saves of ' if stage.is_save else ''}{stage.needs.brief}{again}")
        return f"{self.count}d{self.die.name} {', then '.join(said)}"

    def limited(self, value: int) -> int:
        """Holds one face to the minimum and the maximum."""
        if self.minimum and value < self.minimum:
            return self.minimum
        return self.maximum if self.maximum and value > self.maximum else value

    @property
    def bounds(self) -> tuple[int, int]:
        """Gives numbers that its value is never under, and never over."""
        kept = self.keep[1] if self.keep else self.count
        most_faces = kept * (MOST_EXPLOSIONS + 1) if self.explodes else kept
        if self.counts:
            return 0, most_faces
        return kept * (self.minimum or self.die.lowest), most_faces * (self.maximum or self.die.highest)
