"""Sniper!'s guided game, which leads to the bayonet."""

from pathlib import Path

from rules.events import Event
from rules.lessons import Idea, Lesson
from rules.sniper import events
from rules.sniper.harm import Harm
from rules.sniper.missions import Deed


def _is_a_bayonet_wound(event: Event) -> bool:
    return isinstance(event, events.BlowStruck) and event.struck.blow.blade and event.struck.harm is not Harm.NONE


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
            "The bayonet is fixed. Of a man's 10 points a hex costs 1 and a blow 5. Pick **1a**, press **More…**, "
            "pick a **Charge**, **Confirm** and **Hand in**. If he misses, charge again.",
            ("melee 1a 2a; done", "melee 1a 2; done", "done"),
            _is_a_bayonet_wound,
        ),
    ),
    "That was the bayonet. It takes 1 off the die, where low is good, which doubles a rifle's chance to kill.",
)
