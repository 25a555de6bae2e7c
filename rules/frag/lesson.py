"""Frag's guided game, which leads to the camp-out shot."""

from itertools import cycle, islice
from pathlib import Path

from rules.events import Event
from rules.frag import events
from rules.frag.board.state import View
from rules.grids.cells import name
from rules.lessons import Idea, Lesson
from rules.orders import Order
from rules.protocol import Decision


def _pace_about(view: View, decision: Decision) -> list[Order]:
    """Spends every point in walking to and fro, so that any reserve will outlast him."""
    exits = view.level.exits[view.squares[decision.seat]]
    free = [square for square in exits if square not in view.squares.values()]
    if view.mover.points and free:
        to_and_fro = cycle((free[0], view.squares[decision.seat]))
        return [Order.of("move", to=" ".join(map(name, islice(to_and_fro, view.mover.points))))]
    return [decision.default.order]


def _is_a_campers_wound(event: Event) -> bool:
    if not isinstance(event, events.Attacked) or event.interrupts is None:
        return False
    return event.attacker == "Rookie" and event.damage is not None and event.damage.lost > 0


LESSON = Lesson(
    Path(__file__).with_name("scenarios") / "lesson.toml",
    (
        Idea(
            "You are Rookie. You roll for movement points each turn, and a step costs 1. A gun on the floor may give "
            "you a weapon card. Press **Move**, pick **Weapon** under **Go to**, and **Confirm**.",
            ('move "nearest weapon"', "done"),
            lambda event: isinstance(event, events.Walked) and event.name == "Rookie",
        ),
        Idea(
            "To hit, your dice must add up to the range. Enough damage frags, or kills, the target. You have two "
            "attacks a turn, but use just one: press **Fire**.",
            ("fire", "done"),
            lambda event: isinstance(event, events.Attacked) and event.attacker == "Rookie",
        ),
        Idea(
            "Now the trick. End your turn with points and an attack unspent, and you are camping: you shoot as soon "
            "as an enemy is in sight with fewer points than you kept. Press **End turn**, until you frag Plodder.",
            ("done",),
            _is_a_campers_wound,
        ),
    ),
    "That was the camp-out shot: you fired in Plodder's turn, and would have even while offline. It cost a die of the "
    "points that you kept. On your panel, **Standing order** sets when you shoot.",
    _pace_about,
)
