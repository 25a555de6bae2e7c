"""Sniper!'s results table, defences and movement costs from the sheets of a workbook."""

import datetime

import pytest
from click.testing import CliRunner

from rules.sniper.tables import house_tables
from terminal.cli import umpire
from tests.rules.sniper.test_own_tables import DEFENCES, EXAMPLE, MOVEMENT, RESULTS
from tests.support.files import UNITS, refusal, scenario, tried
from tests.support.harness import opening, verified
from tests.support.workbooks import cells, edited, ods, xlsx

ALL_THREE = {"Fire": RESULTS, "Cover": DEFENCES, "Moving": MOVEMENT}
SQUADS = "name,side,men\nA,red,2\nB,blue,3\n"
either_format = pytest.mark.parametrize("save", [xlsx, ods])


def template(name):
    return CliRunner().invoke(umpire, ["template", "sniper", name]).stdout


@either_format
@pytest.mark.parametrize("more", [{}, {"Squads": SQUADS}], ids=["alone", "with forces"])
def test_one_workbook_holds_all_three_tables(save, more):
    ours, toml = scenario(save(ALL_THREE | more)).tables, scenario(EXAMPLE).tables
    assert ours.fire == scenario(RESULTS).tables.fire != house_tables().fire
    assert (ours.defence, ours.movement) == (toml.defence, toml.movement)


async def test_a_game_is_played_on_a_workbooks_tables(alice):
    await opening(alice, "sniper", tables=("ours.xlsx", xlsx(ALL_THREE)))
    await alice("game start")
    card = (await alice("fire", who="1a", target="2a", range="5", cover="sandbags")).public
    assert "÷ 5 sandbags = 3. 2d6 on the 1 to 4 column of your results table" in card
    assert await verified(alice)


@either_format
def test_headings_may_be_numbers(save):
    results = scenario(save({"Fire": "d4,0,1,2+\n1,-,W,K\n2,,,W\n3+\n"})).tables.fire.results
    assert (results.columns, list(results.table)) == (("0", "1", "2+"), ["1", "2", "3+"])
    assert results.table["1"] == ("none", "wounded", "killed")


@either_format
def test_a_results_table_may_stand_anywhere_among_notes(save):
    header, *rows = ([None, *row] for row in cells(RESULTS))
    book = save({"Fire": [["Our table"], [None, "2d6", "Strength"], [*header, "notes"], *rows, [None, "# K kills"]]})
    assert scenario(book) == scenario(RESULTS)
    assert len(tried(book).document.notes) == 2


@either_format
def test_a_note_about_dice_is_no_results_table(save):
    assert scenario(save({"Units": UNITS, "Bring": "Dice,12\nTape,2\n"})) == scenario(UNITS)


def test_a_hand_to_hand_table_is_not_taken_for_results():
    text = template("hand-to-hand")
    assert scenario(text.replace("roll", "d6")) == scenario(text)
    assert "hand-to-hand, which also needs machine pistol and other" in refusal("roll,rifle\n0,killed\n")


@either_format
@pytest.mark.parametrize(
    ("sheets", "faults"),
    [
        ({"Fire": "\n" + RESULTS.replace("5 to", "6 to").replace(",I", ",X")}, ["“Fire”, line 2:", "“Fire”, line 4:"]),
        ({"Cover": DEFENCES + "prnoe,2", "Moving": MOVEMENT + "door,0"}, ["“Cover”, line 5,", "“Moving”, line 5,"]),
        ({"Fire": RESULTS + "9+,K", "Cover": DEFENCES + "hedge,"}, ["“Fire”, line 6:", "“Cover”, line 5:"]),
        ({"Squads": SQUADS, "Moving": MOVEMENT + "window,13"}, ["“Moving”, line 5,"]),
        ({"More": "cover,divisor\nSandbags,4"}, ["“More”, line 2: “Sandbags” is on sheet “Cover”, line 3 too"]),
        ({"Again": RESULTS}, ["“Again”, line 1: an earlier sheet has this table too"]),
    ],
    ids=["results", "values", "rows", "with forces", "a name twice", "a table twice"],
)
def test_each_fault_has_its_sheet_and_line(save, sheets, faults):
    lines = refusal(save(ALL_THREE | sheets)).splitlines()
    assert len(lines) == len(faults), lines
    assert all(line.startswith(f"Sheet {fault}") for line, fault in zip(lines, faults, strict=True)), lines


def test_a_heading_that_became_a_date_is_named():
    date = datetime.date(2024, 1, 4)
    top, side = sorted(refusal(xlsx({"Cover": DEFENCES, "Fire": [["2d6", date], [date, "K"]]})).splitlines())
    assert top.startswith("Sheet “Fire”, line 1, column 2: the spreadsheet made it a date")
    assert side.startswith("Sheet “Fire”, line 2, column 1: the spreadsheet made it a date")
    as_date = 'office:value-type="date" office:date-value="2024-01-04"'
    book = edited(ods({"Fire": "2d6,7\n2+,K"}), 'office:value-type="float" office:value="7.0"', as_date)
    assert refusal(book) == top


def test_sheets_of_hits_and_of_results_are_refused_together():
    said = refusal(xlsx({"Fire": RESULTS, "Hits": template("hits")}))
    assert said.startswith("Sheet “Hits”, line 1,") and "Keep one or the other" in said


def test_a_fault_in_a_cost_that_is_left_out_has_the_headers_line():
    assert refusal(xlsx({"Moving": "movement,cost\npoints,4"})).startswith("Sheet “Moving”, line 1, movement standing")


def test_a_huge_results_table_is_refused_for_its_size():
    text = "2d6," + ",".join(map(str, range(9000))) + "".join(f"\n{roll}" for roll in range(9000))
    assert refusal(text) == "Line 1: this has 9000 headings, and the most is 30. Join some."


def test_the_templates_hold_the_built_in_figures():
    tables = scenario(xlsx({name: template(name) for name in ("results", "defences", "movement")})).tables
    assert (tables.defence, tables.movement) == (house_tables().defence, house_tables().movement)
    assert tables.fire == scenario(RESULTS).tables.fire
