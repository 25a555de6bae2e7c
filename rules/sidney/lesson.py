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
            "You are the Gang, the round tokens. A door or window is hard cover: it adds 1 to your shots and takes 1 "
            "from theirs. Your men are well placed, so press **Ready**.",
            ("done",),
            lambda event: isinstance(event, events.TurnBegan),
        ),
        Idea(
            "Each man rolls one die. A pistol hits on 4 or more within three squares, and a hit removes a man. Press "
            "**Fire** to see the shots drawn, and then **Confirm**.",
            ("fire 1", "done"),
            lambda event: isinstance(event, events.Volley),
        ),
        Idea(
            "Each man may move once and fire once a turn, and yours have fired. Press **End turn**.",
            ("done",),
            lambda event: isinstance(event, events.TurnBegan) and event.side is Side.AUTHORITIES,
        ),
        Idea(
            "Each man lost makes a unit test its morale, or nerve, with a die. The more it has lost, the likelier it "
            "is to fail. Keep on until the police do: **Fire**, **Confirm**, **End turn**.",
            ("fire 1", "move 1 face:enemy", "done"),
            _shows_a_marker,
        ),
    ),
    "The police failed, and took a morale marker. With one a unit is suppressed and may not advance, with two it "
    "backs away, and with three it runs. So you can break a force that you could never shoot down.",
)
