"""The shots that one kind of weapon has at many targets, from anywhere."""

from collections.abc import Iterable, Mapping

from rules.rulings import Ruling
from rules.sidney.board.aiming import Arms
from rules.sidney.board.memory import POSITIONS
from rules.sidney.board.street import Spot, Street
from rules.sidney.computer.ground import Field, best_of, shots_at

_BLOCK = 4
"""The side of a block, in squares."""


@POSITIONS.remembered
def _best_at_any(street: Street, aims: tuple[tuple[Arms, Spot], ...], burning: frozenset[str]) -> Field:
    return best_of(shots_at(street, arms, spot, burning) for arms, spot in aims)


class Targets:
    """Spots to shoot at, in blocks of the map.

    A casualty then changes the sums of one block only, and a firer passes over the blocks that he cannot hit.
    """

    def __init__(
        self,
        street: Street,
        arms: Arms,
        spots: Iterable[Spot],
        burning: frozenset[str],
        markers: Mapping[Spot, tuple[Ruling, ...]],
    ) -> None:
        arms_at = {spot: arms.under(markers.get(spot, ())) for spot in spots}
        self._fields = {spot: shots_at(street, ruled, spot, burning) for spot, ruled in arms_at.items()}
        self._chances: dict[Spot, Field] = {}
        self._ranks = {spot: rank for rank, spot in enumerate(self._fields)}
        blocks: dict[tuple[int, int], list[Spot]] = {}
        for x, y, floor in sorted(self._fields):
            blocks.setdefault((x // _BLOCK, y // _BLOCK), []).append((x, y, floor))
        self._blocks = [
            (_best_at_any(street, tuple((arms_at[spot], spot) for spot in block), burning), block)
            for block in blocks.values()
        ]
        self.best = best_of(field for field, _ in self._blocks)
        """From each square, the best chance of hitting any of them."""

    def chances(self, firer: Spot) -> Field:
        """Gives the chance of hitting each that can be hit from `firer`, in the order that they were given."""
        if firer not in self.best:
            return {}
        if firer not in self._chances:
            self._chances[firer] = self._look_from(firer)
        return self._chances[firer]

    def _look_from(self, firer: Spot) -> Field:
        found = []
        for best, block in self._blocks:
            if firer in best:
                found += [spot for spot in block if firer in self._fields[spot]]
        found.sort(key=self._ranks.__getitem__)
        return {spot: self._fields[spot][firer] for spot in found}
