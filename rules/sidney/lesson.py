"""Sidney Street's guided game, which leads to the morale marker."""

from pathlib import Path

from rules.events import Event
from rules.lessons import Idea, Lesson
from rules.sidney import events
from rules.sidney.forces import Side


def _shows_a_marker(event: Event) -> bool:
    if not isinstance(event, events.Volley):
        return False
    return any(losses.markers_after for losses in event.losses if losses.tests)


LESSON = Lesson(
    Path(__file__).with_name("scenarios") / "lesson.toml",
    (
        Idea(
            "You are the Gang, the round tokens. A door or window is hard cover: +1 to your shots and −1 to theirs. "
            "Your men are well placed, so keep them there: `/done`",
            ("done",),
            lambda event: isinstance(event, events.TurnBegan),
        ),
        Idea(
            "Each figure rolls one die. A pistol hits on 4+ out to 6 inches, which is three squares, and a hit removes "
            "a man. Orders go to whole units: `/fire who:1`",
            ("fire 1", "done"),
            lambda event: isinstance(event, events.Volley),
        ),
        Idea(
            "Each figure moves once and fires once a turn, and you have fired. End your turn: `/done`",
            ("done",),
            lambda event: isinstance(event, events.TurnBegan) and event.side is Side.AUTHORITIES,
        ),
        Idea(
            "Every casualty made the police test their morale. In the open they fail on a 1, and more often once "
            "half are down. Keep firing until they do: `/fire who:1`, then `/done`",
            ("fire 1", "move 1 face:enemy", "done"),
            _shows_a_marker,
        ),
    ),
    "That was a morale marker. One suppresses a unit, two make it retire, and three rout it, so you can break a "
    "force that you could never shoot down.",
)
