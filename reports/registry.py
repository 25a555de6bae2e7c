"""How each game is shown."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import reports.sidney.wording
import reports.wording  # noqa: F401  (each registers its events with `tell`)
from reports.card import Line
from reports.sidney import status as sidney


@dataclass(frozen=True)
class Presentation:
    colour: int
    roster: Callable[[Any, str], Iterable[Line]]
    """A seat's forces in a scenario."""
    situation: Callable[[Any], Iterable[Line]]
    forces: Callable[[Any, str], Iterable[Line]]
    """A seat's forces in a view."""
    roster_help: str
    orders_help: Mapping[str, tuple[str, ...]]
    """By mode. The first line is shown when a game starts."""


PRESENTATIONS = {
    "sidney": Presentation(
        0xC0392B,
        sidney.roster,
        sidney.situation,
        sidney.forces,
        "Change the forces with `/roster unit` and `/roster remove`.",
        {
            "tabletop": (
                "`/fire who:1 target:2 range:6` shoots. Add `cover:` and `own_cover:` when they change.",
                "`/move who:1a-d to:Rising Sun` notes a move. `to:` is a building, `up`, `down`, `outside`, "
                "or `off` to escape.",
                "`/fire weapon:bomb range:4 building:Rising Sun` lights a bomb, and `/interrupt` shoots the bomber.",
                "`/do what:surrender` gives figures up. `/done` ends your turn.",
            )
        },
    ),
}
