"""Playsheets, as Umpire's shared code knows them."""

from rules.definition import GameDefinition
from rules.files.format import FileFormat
from rules.forms import Form, Option
from rules.playsheet import checking
from rules.playsheet.campaign import PlaysheetArmies
from rules.playsheet.questions import TestQuestion
from rules.playsheet.roster import TROOPS
from rules.playsheet.ruleset import PlaysheetTabletop

_TROOPS = Form(
    TROOPS,
    "Playsheet: add a unit, or before the game replace the one with that name",
    (
        Option("name", "The unit's name", required=True),
        Option("side", "Its side", required=True, names_a_seat=True),
        Option("figures", "How many of each troop type, such as 1 Chief, 5 Warriors", required=True, has_commas=True),
        Option("weapon", "A weapon that they all carry, besides their own"),
        Option("names", "The figures' own names, with commas between"),
    ),
)

PLAYSHEET = GameDefinition(
    rulesets=(PlaysheetTabletop(),),
    other_names=("playsheets",),
    files=FileFormat(
        scenario_keys=("tests", "troops", "phases", "counters"), stands_alone_with="tests", check=checking.faults
    ),
    questions=(TestQuestion,),
    roster_verbs=(_TROOPS,),
    carry_over=PlaysheetArmies(),
)
