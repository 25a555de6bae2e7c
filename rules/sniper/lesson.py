"""Sniper!'s guided game, which leads to the bayonet."""

from pathlib import Path

from rules.lessons import Idea, Lesson
from rules.sniper import events
from rules.sniper.missions import Deed

LESSON = Lesson(
    Path(__file__).with_name("scenarios") / "lesson.toml",
    (
        Idea(
            "You are Red. Both sides plot, or give orders in secret, and then all happens at once. Under **Who** pick "
            "**1b**, press **Fire**, pick **2b** under **At**, and **Confirm**. Then **Hand in**.",
            ("fire 1b 2b; done", "fire 1b; done", "done"),
            lambda event: isinstance(event, events.ShotFired),
        ),
        Idea(
            "Each man has one mission, or job, a turn, and may panic and lose it. Fixing a bayonet takes the whole "
            "turn. Pick **1a**, press **More…**, pick **Fix bayonet**, **Confirm** and **Hand in**.",
            ("do 1a FB; done", "done"),
            lambda event: isinstance(event, events.DeedDone) and event.deed is Deed.FB,
        ),
        Idea(
            "A man has 10 points a turn. A hex costs 1 and a blow 5, so he can run 5 hexes and strike. Pick **1a**, "
            "press **More…**, pick a **Charge**, **Confirm** and **Hand in**.",
            ("melee 1a 2a; done", "melee 1a 2; done", "done"),
            lambda event: isinstance(event, events.BlowStruck) and event.struck.blow.blade,
        ),
    ),
    "That was the bayonet. It takes 1 off the die, where low is good, which doubles a rifle's chance to kill.",
)
