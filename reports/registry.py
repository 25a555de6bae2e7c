"""How each game is shown."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import reports.cards.campaigns
import reports.frag.wording
import reports.sidney.wording
import reports.sniper.wording
import reports.wording.referee
import reports.wording.rolls  # noqa: F401  (each registers its events with `tell`)
from reports.card import Illustration, Line
from reports.frag import picture as frag_picture
from reports.frag import status as frag
from reports.sidney import picture as sidney_picture
from reports.sidney import status as sidney
from reports.sniper import picture as sniper_picture
from reports.sniper import status as sniper
from reports.wording.dispatch import Strike
from rules.events import Event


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
    illustrate: Callable[[Any, str | None], Illustration]
    """A view of the board, zoomed in around a place if one is named."""
    strikes: Callable[[Event], Iterable[Strike]]
    secrets: Callable[[Any], Iterable[Line]] = lambda _: ()
    """What only a view's own seat knows."""
    whole_board: str | None = None
    """What `illustrate` must be told to show it all."""


PRESENTATIONS = {
    "frag": Presentation(
        0x8E44AD,
        frag.roster,
        frag.situation,
        frag.forces,
        "Make your own with `/roster fighter`, and hand out weapons with `/roster give`.",
        {
            "tabletop": (
                "`/move points:3` spends points, and `/fire target:2 range:6` attacks.",
                "End your turn with a point and an attack unused, and you are camping: `/interrupt range:6` "
                "shoots in someone else's turn. `/camp order:hold` stops me asking.",
                "`/roster give` puts a weapon in play. `/do` plays a gadget, tries a power-up, or picks things up.",
            ),
            "board": (
                "Press **My turn** to play by tapping, or use `/move to:K7` and `/fire`.",
                "`/move` also takes waypoints, `nearest weapon`, a fighter's name or `north 3`.",
                "End your turn with a point and an attack unused, and you are camping. Your secret standing order "
                "shoots for you: `/camp` changes it.",
                "`/do` plays a card or jumps. `/game board around:K7` zooms in.",
            ),
        },
        frag_picture.illustrate,
        frag.strikes,
        frag.secrets,
    ),
    "sniper": Presentation(
        0x2E8B57,
        sniper.roster,
        sniper.situation,
        sniper.forces,
        "Change the forces with `/roster squad` and `/roster remove`.",
        {
            "tabletop": (
                "`/fire who:1a target:2a range:10` shoots. Add `cover:` for moving, prone, rubble or opening.",
                "`/move who:1a points:4`, `/melee who:1a target:2a`. `/camp` watches, for `/interrupt` when an "
                "enemy moves.",
                "`/do` takes `FB`, `FB tool`, `PB`, `reload`, `draw pistol`, `prone`, `stand up` and more.",
                "Each man has one mission a turn. The turn ends when both sides are `/done`.",
            ),
            "board": (
                "Press **My turn** for your own map and report. Plot in secret, then hand in with `/done`.",
                "`/move who:1a-c to:K7`, `/fire who:1`, `/melee who:1a target:2a`, and `/camp` to watch.",
                "`/do` takes `FB`, `FB tool`, `PB`, `reload`, `draw pistol`, `prone`, `stand up`, `drop` and `clear`.",
                "`/game board around:all` shows the whole town.",
            ),
        },
        sniper_picture.illustrate,
        sniper.strikes,
        sniper.secrets,
        "all",
    ),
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
            ),
            "board": (
                "Press **My turn** to play by tapping, or use `/move who:1 to:Rising Sun` and `/fire who:1`.",
                "`to:` is a square (`K7`, or `K7/2` upstairs), a place, `up`, `down`, `outside`, `cover`, `enemy`, "
                "or `off` to escape. `face:` turns.",
                "`/fire` with no target takes each figure's best shot. `/fire weapon:bomb target:Rising Sun` throws.",
                "While deploying, `/do what:snipers who:4a-d` picks the snipers.",
            ),
        },
        sidney_picture.illustrate,
        sidney.strikes,
    ),
}
