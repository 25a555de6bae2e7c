"""Frag, as Umpire's shared code knows it."""

from rules.definition import GameDefinition
from rules.forms import Form, Option
from rules.frag.board.ruleset import FragBoard
from rules.frag.campaign import FragCarryOver
from rules.frag.files import FILES
from rules.frag.lesson import LESSON
from rules.frag.questions import FireQuestion
from rules.frag.tabletop.ruleset import FragTabletop
from rules.frag.tactics import TACTICS

_FIGHTER = Form(
    "fighter",
    "Frag: add a fighter. The three scores share 7 points",
    (
        Option("name", "The fighter's name", required=True),
        Option("health", "1 to 4", int, required=True),
        Option("speed", "1 to 4", int, required=True),
        Option("accuracy", "1 to 4", int, required=True),
    ),
)

FRAG = GameDefinition(
    rulesets=(FragBoard(), FragTabletop()),
    files=FILES,
    questions=(FireQuestion,),
    roster_verbs=(_FIGHTER,),
    lesson=LESSON,
    tactics=TACTICS,
    carry_over=FragCarryOver(),
)
