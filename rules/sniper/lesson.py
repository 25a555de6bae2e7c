"""Sniper!'s guided game, which leads to the bayonet."""

from pathlib import Path

from rules.lessons import Idea, Lesson
from rules.sniper import events
from rules.sniper.missions import Deed

LESSON = Lesson(
    Path(__file__).with_name("scenarios") / "lesson.toml",
    (
        Idea(
            "You are Red. Both sides plot in secret, and then everything happens at once. Give one man a target, and "
            "hand in: `/fire who:1b target:2b`, then `/done`",
            ("fire 1b 2b; done", "fire 1b; done", "done"),
            lambda event: isinstance(event, events.ShotFired),
        ),
        Idea(
            "Each man has one mission a turn, and may panic and lose it. `FB` fixes a bayonet, and takes the whole "
            "turn: `/do who:1a what:FB`, then `/done`",
            ("do 1a FB; done", "done"),
            lambda event: isinstance(event, events.DeedDone) and event.deed is Deed.FB,
        ),
        Idea(
            "A blow costs 5 of a man's 10 points, so he can run 5 hexes first. Charge: `/melee who:1a target:2a`, "
            "then `/done`",
            ("melee 1a 2a; done", "melee 1a 2; done", "done"),
            lambda event: isinstance(event, events.BlowStruck) and event.struck.blow.blade,
        ),
    ),
    "That was the bayonet. It takes 1 off the die, where low is good, which doubles a rifle's chance to kill.",
)
