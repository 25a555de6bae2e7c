"""The Siege of Sidney Street, as Umpire's shared code knows it."""

from rules.definition import GameDefinition
from rules.forms import Form, Option
from rules.sidney.board.ruleset import SidneyBoard
from rules.sidney.campaign import SidneyArmies
from rules.sidney.files import FILES
from rules.sidney.lesson import LESSON
from rules.sidney.questions import FireQuestion, MoraleQuestion
from rules.sidney.tabletop.ruleset import SidneyTabletop
from rules.sidney.tactics import TACTICS

_UNIT = Form(
    "unit",
    "Sidney Street: add a unit, or replace the one with that name",
    (
        Option("name", "The unit's name", required=True),
        Option("side", "anarchists or authorities", required=True, values=("anarchists", "authorities")),
        Option(
            "class", "1 anarchists, 2 soldiers, 3 police", required=True, values=("anarchists", "soldiers", "police")
        ),
        Option("figures", "How many figures", int, required=True),
        Option(
            "weapon", "rifle or pistol, or a mix such as 4 rifle, 4 pistol", required=True, values=("rifle", "pistol")
        ),
        Option("snipers", "How many of the soldiers are snipers: at most four in the whole force", int),
        Option("bombs", "How many carry a petrol bomb", int),
        Option("names", "The figures' own names, with commas between"),
    ),
)

SIDNEY = GameDefinition(
    rulesets=(SidneyBoard(), SidneyTabletop()),
    other_names=("Sidney Street", "Siege of Sidney Street"),
    files=FILES,
    questions=(FireQuestion, MoraleQuestion),
    roster_verbs=(_UNIT,),
    lesson=LESSON,
    tactics=TACTICS,
    carry_over=SidneyArmies(),
)
