"""Frag's guided game, which leads to the camp-out shot."""

from pathlib import Path

from rules.frag import events
from rules.frag.board.state import View
from rules.grids.cells import name
from rules.lessons import Idea, Lesson
from rules.orders import Order
from rules.protocol import Decision


def _pace_about(view: View, decision: Decision) -> list[Order]:
    """Steps to a free square while he has a point left, so that any reserve will outlast him."""
    exits = view.level.exits[view.squares[decision.seat]]
    free = [square for square in exits if square not in view.squares.values()]
    if view.mover.points and free:
        return [Order.of("move", to=name(free[0]))]
    return [decision.default.order]


LESSON = Lesson(
    Path(__file__).with_name("scenarios") / "lesson.toml",
    (
        Idea(
            "You are Rookie, token 1. Each turn you roll your Speed for movement points, and a step costs 1. Step "
            "onto a W square for the chance of a weapon: `/move to:nearest weapon`",
            ('move "nearest weapon"', "done"),
            lambda event: isinstance(event, events.Walked) and event.name == "Rookie",
        ),
        Idea(
            "To hit, your Accuracy dice must add up to the range. You have two attacks a turn. Use just one: `/fire`",
            ("fire", "done"),
            lambda event: isinstance(event, events.Attacked) and event.attacker == "Rookie",
        ),
        Idea(
            "Now the trick. End your turn with points and an attack unspent, and you are camping. As soon as he is in "
            "sight with fewer points than you hold, you shoot, even if you are offline: `/done`",
            ("done",),
            lambda event: isinstance(event, events.ReserveRolled) and event.camper == "Rookie",
        ),
    ),
    "That was the camp-out shot. A d6 came off your reserve, and you fire again only while it stays greater than "
    "his points. `/camp` sets when you shoot.",
    _pace_about,
)
