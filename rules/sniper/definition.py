"""Sniper!, as Umpire's shared code knows it."""

from rules.definition import GameDefinition
from rules.forms import Form, Option
from rules.sniper.board.ruleset import SniperBoard
from rules.sniper.campaign import SniperArmies
from rules.sniper.files import FILES
from rules.sniper.lesson import LESSON
from rules.sniper.questions import FireQuestion, MeleeQuestion
from rules.sniper.tabletop.ruleset import SniperTabletop
from rules.sniper.tactics import TACTICS

_SQUAD = Form(
    "squad",
    "Sniper!: add a squad, or before the game replace the one with that name",
    (
        Option("name", "The squad's name", required=True),
        Option("side", "Its side", required=True, names_a_seat=True),
        Option("kind", "regular, partisan or crew", required=True, values=("regular", "partisan", "crew")),
        Option("men", "How many men", int, required=True),
        Option("weapons", "Such as: 6 R, 2 MP, MG, unarmed"),
    ),
)

SNIPER = GameDefinition(
    rulesets=(SniperBoard(), SniperTabletop()),
    other_names=("Sniper!",),
    files=FILES,
    questions=(FireQuestion, MeleeQuestion),
    roster_verbs=(_SQUAD,),
    lesson=LESSON,
    tactics=TACTICS,
    carry_over=SniperArmies(),
)
