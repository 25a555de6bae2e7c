"""Workbooks, saved as .xlsx and as .ods."""

import datetime

import pytest
from click.testing import CliRunner

from referee.scenarios import uploads
from terminal.cli import umpire
from tests.support.files import UNITS, refusal, scenario, tried
from tests.support.workbooks import cells, edited, ods, xlsx, zipped

FIRING = "weapon,from,to,needs\nrifle,0,9,2\nrifle,9,30,3\n"
either_format = pytest.mark.parametrize("save", [xlsx, ods])


@either_format
def test_each_template_reads_as_its_csv_does(save):
    for path in uploads.built_in().values():
        if path.suffix == ".csv":
            assert scenario(save({"Sheet1": path.read_text()})) == scenario(path.read_text())


@either_format
async def test_forces_and_tables_in_one_workbook_make_one_game(save, alice, tmp_path):
    header, gang, guards = UNITS.splitlines()
    sheets = {"Read me": "Our club,2024\n", "Us": f"{header}\n{gang}", "Fire": FIRING, "Them": f"{header}\n{guards}"}
    (path := tmp_path / f"club.{save.__name__}").write_bytes(save(sheets))
    opened = await alice("game new", game="sidney", mode="tabletop", file=(path.name, path.read_bytes()))
    assert "6 anarchists with pistols" in opened.public and "6 soldiers with rifles" in opened.public
    assert "5/6" in await alice.asks("odds sidney fire", weapon="rifle", range="8")
    for said in (opened.private, CliRunner().invoke(umpire, ["check", str(path)]).stdout):
        assert "Sheets ignored, with no header that I know: “Read me”." in said
    await alice("game end")
    assert "weapons rifle" in (await alice("game new", game="sidney", mode="tabletop", scenario="club")).public
    assert await (await alice.tries("files download", name="club")).files() == {path.name: path.read_bytes()}


@either_format
def test_a_table_may_stand_anywhere_among_notes(save):
    header, gang, guards = ([None, *row] for row in cells(UNITS))
    rows = [["Our forces"], [], header, [*gang, None, "painted"], guards, [None, "Total", None, 12], [None] * 7 + ["x"]]
    assert scenario(save({"Units": rows})) == scenario(UNITS)


@either_format
@pytest.mark.parametrize(
    ("sheets", "problem"),
    [
        ({"Units": UNITS, "Fire": "\n\n" + FIRING.replace("30,3", "30,7")}, "Sheet “Fire”, line 5, tables weapons"),
        ({"Us": UNITS, "Them": UNITS.replace("Gang", "Mob")}, "Sheet “Them”, line 3, units 4: there is already"),
        ({"Us": UNITS, "Them": "name,class,figures\nA,police,3"}, "Sheet “Them”, line 1: I know no sheet with"),
        ({"Us": UNITS, "Guns": "name,damage\nFlak,3"}, "“Guns” is for Frag"),
        ({"Budget": "Month,Rent\nMay,400"}, "Sheet “Budget”, line 1: I know no sheet with the headings “Month”"),
        ({"Sheet1": ""}, "nothing in"),
    ],
    ids=["a cell", "a clash", "a column", "two games", "unknown", "empty"],
)
def test_a_fault_is_named_with_its_sheet(save, sheets, problem):
    assert problem in refusal(save(sheets))


def test_numbers_and_switches_are_read_as_the_cell_holds_them():
    rows = [["name", "damage", "range counts", "adjacent only"], [88, 0.1 * 3 * 10, 1.125, True]]
    [card] = scenario(xlsx({"Guns": rows})).cards.weapons
    assert (card.name, card.damage, card.range_counts, card.adjacent_only) == ("88", 3, 1.125, True)


@pytest.mark.parametrize(
    ("value", "problem"),
    [(datetime.date(2024, 1, 10), "made it a date"), ("=1+1", "formula"), ("#DIV/0!", "formula")],
    ids=["date", "no result", "error"],
)
def test_a_cell_with_no_plain_value_is_refused_only_where_it_is_used(value, problem):
    said = refusal(xlsx({"Guns": [["name", "damage", "rounds"], ["Flak", 3, value]]}))
    assert said.startswith("Sheet “Guns”, line 2, rounds: ") and problem in said
    assert scenario(xlsx({"Guns": [["name", "damage", "cost"], ["Flak", 3, value]]})).cards.weapons[0].damage == 3


def test_a_formula_gives_its_saved_result():
    book = edited(xlsx({"Guns": [["name", "damage"], ["Flak", 3]]}), "<v>3</v>", "<f>1+2</f><v>3</v>")
    assert scenario(book).cards.weapons[0].damage == 3


def test_a_failed_formula_in_an_ods_is_not_an_empty_cell():
    failed = 'xmlns:calcext="c" office:value-type="string" office:string-value="" calcext:value-type="error"'
    book = edited(ods({"Guns": "name,damage,rounds\nFlak,3,7"}), 'office:value-type="float" office:value="7.0"', failed)
    assert "line 2, rounds: its formula" in refusal(book)


def test_a_cell_merged_downwards_counts_in_each_row():
    text = FIRING.replace("rifle,9", ",9")
    rifle = '<table:table-cell office:value-type="string"><text:p>rifle'
    for book in (
        xlsx({"Fire": text}, lambda book: book["Fire"].merge_cells("A2:A3")),
        edited(ods({"Fire": text}), rifle, rifle.replace(" ", ' table:number-rows-spanned="2" ')),
    ):
        assert scenario(book) == scenario(FIRING)


def test_a_hidden_sheet_is_listed_and_not_read():
    book = xlsx({"Units": UNITS, "Old": UNITS}, lambda book: setattr(book["Old"], "sheet_state", "hidden"))
    assert (scenario(book), tried(book).document.notes) == (scenario(UNITS), ("Hidden sheets ignored: “Old”.",))


def test_empty_cells_to_the_edge_of_the_sheet_cost_nothing():
    blanks = '<table:table-cell table:number-columns-repeated="16384"/>'
    rows = f'<table:table-row table:number-rows-repeated="1048570">{blanks}</table:table-row></table:table>'
    assert scenario(edited(ods({"Units": UNITS}), "</table:table>", rows)) == scenario(UNITS)
    assert scenario(edited(xlsx({"Units": UNITS}), '"A1:D3"', '"A1:XFD1048576"')) == scenario(UNITS)


@pytest.mark.parametrize(
    ("save", "old", "new"),
    [
        (xlsx, "</sheetData>", " " * 9_000_000 + "</sheetData>"),
        (xlsx, "</sheetData>", "<a/>" * 500_000 + "</sheetData>"),
        (xlsx, 'r="D3"', 'r="CV1000000"'),
        (xlsx, "</sheetData>", '<row r="999999"><c><v>1</v></c></row></sheetData>'),
        (
            xlsx,
            "</sheetData>",
            f"<row><c><v>{'1' * 99_999}</v></c>{'<c><v>1</v></c>' * 999}</row></sheetData>",
        ),
        (ods, "<table:table-row>", '<table:table-row table:number-rows-repeated="999999">'),
        (ods, "<table:table-cell ", '<table:table-cell table:number-columns-repeated="999999999" '),
        (ods, "Gang", '<text:s text:c="999999999"/>'),
    ],
    ids=["padding", "tags", "far cell", "far row", "long text", "rows", "columns", "spaces"],
)
def test_a_small_workbook_that_unpacks_hugely_is_refused_before_it_is_loaded(save, old, new, monkeypatch):
    monkeypatch.delattr("rules.files.workbooks.CalamineWorkbook")
    assert "Unpacked, that workbook is over 256 KB" in refusal(edited(save({"Units": UNITS}), old, new))


@either_format
def test_the_limits_of_a_csv_hold_once_unpacked(save):
    assert "over 256 KB" in refusal(save({"Units": UNITS, "Notes": ("x" * 999 + "\n") * 300}))
    assert "accents" in refusal(save({"Units": UNITS.replace("Gang", "a" + "\u0301\u0316" * 99)}))
    assert "30 sheets" in refusal(save({f"S{number}": "a" for number in range(31)}))


def test_what_is_not_a_whole_workbook_is_refused_plainly():
    book = xlsx({"Units": UNITS})
    assert "damaged" in refusal(book[:-200])
    assert "damaged" in refusal(edited(book, "</sheetData>", ""))
    assert "damaged" in refusal(edited(book, "<worksheet", '<!DOCTYPE a [<!ENTITY b "c">]><worksheet'))
    assert "an archive or a document" in refusal(zipped("word/document.xml", "<a/>"))
    assert "Save it as .xlsx" in refusal(b"\xd0\xcf\x11\xe0" + bytes(500))
