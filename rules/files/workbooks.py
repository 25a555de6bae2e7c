"""The sheets of an .xlsx or .ods workbook, as text."""

from typing import NamedTuple

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from rules.files.decoding import LARGEST_FILE, MOST_ACCENTS, accents_piled_up, normalised
from rules.files.grids import Grid, Line, Unreadable
from rules.files.unpacking import DAMAGED, OVERFULL, Survey, unpack
from rules.refusal import Refusal

_MOST_SHEETS = 30
_A_DATE = Unreadable("the spreadsheet made it a date or a time. Format the cell as text, and type it again.")
_NO_VALUE = Unreadable("its formula has failed, or was saved with no result. Type the value in.")


class Workbook(NamedTuple):
    grids: list[Grid]
    hidden: list[str]
    """The names of the sheets that are hidden, and so not read."""


def read_workbook(data: bytes) -> Workbook:
    """Reads each sheet that has anything in it."""
    checked, surveys = unpack(data)
    workbook = Workbook([], [])
    size = 0
    try:
        book = CalamineWorkbook.from_filelike(checked)
        if len(book.sheets_metadata) > _MOST_SHEETS:
            raise Refusal(f"That workbook has over {_MOST_SHEETS} sheets. Delete those that I do not need.")
        for sheet in book.sheets_metadata:
            if sheet.visible != SheetVisibleEnum.Visible:
                workbook.hidden.append(sheet.name)
            elif sheet.typ == SheetTypeEnum.WorkSheet:
                values = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
                lines = _lines([list(map(_as_text, row)) for row in values], surveys.get(sheet.name, Survey()))
                size += sum(len(cell) + 1 for line in lines for cell in line.cells if cell)
                if size > LARGEST_FILE:
                    raise Refusal(OVERFULL)
                if lines:
                    workbook.grids.append(Grid(_normalised(lines), sheet.name))
    except CalamineError:
        raise Refusal(DAMAGED) from None
    return workbook


def _as_text(value: object) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        text = f"{value:.15g}"  # as many digits as a spreadsheet shows
        # Typed in a CSV, 1.125 could be in thousands. Here it is known not to be.
        return f"{text}0" if len(text.partition(".")[2]) == 3 else text
    return _A_DATE


def _lines(rows: list[list[str]], survey: Survey) -> list[Line]:
    """Numbers the rows that are not empty. A cell that is merged down several counts in each."""
    rows += [[] for _ in range(survey.height - len(rows))]
    for cells in rows:
        cells.extend([""] * (survey.width - len(cells)))
    for row, column in survey.valueless:
        rows[row][column] = _NO_VALUE
    lines = [Line(number, cells) for number, cells in enumerate(rows, 1) if any(cells)]
    for (row, column), height in survey.merged.items():
        if row < survey.height and column < survey.width and rows[row][column]:
            for below in range(row + 1, min(row + height, len(rows))):
                if rows[below][column]:
                    break
                rows[below][column] = rows[row][column]
    return lines


def _normalised(lines: list[Line]) -> list[Line]:
    if accents_piled_up(" ".join(cell for line in lines for cell in line.cells)):
        raise Refusal(f"A letter in that workbook has over {MOST_ACCENTS} accents. Take them off.")
    return [
        Line(line.number, [cell if isinstance(cell, Unreadable) else normalised(cell) for cell in line.cells])
        for line in lines
    ]
