"""Workbooks written by other libraries than the one that reads them."""

import csv
import io
import re
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
from odf import opendocument, table, text


def cells(sheet):
    """Gives a CSV's rows as a spreadsheet holds them, with numbers as numbers."""
    if not isinstance(sheet, str):
        return sheet
    rows = csv.reader(io.StringIO(sheet))
    return [[float(cell) if re.fullmatch(r"-?\d+(\.\d+)?", cell) else cell or None for cell in row] for row in rows]


def xlsx(sheets, change=None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in cells(rows):
            sheet.append(row)
    if change:
        change(book)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def ods(sheets):
    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(sheet := table.Table(name=name))
        for row in cells(rows):
            sheet.addElement(line := table.TableRow())
            for value in row:
                line.addElement(_ods_cell(value))
    book.write(saved := io.BytesIO())
    return saved.getvalue()


def _ods_cell(value):
    if value is None:
        return table.TableCell()
    if not isinstance(value, str):
        return table.TableCell(valuetype="float", value=value)
    cell = table.TableCell(valuetype="string")
    cell.addElement(text.P(text=value))
    return cell


def edited(data, old, new):
    """Gives a workbook with the first `old` in its XML replaced."""
    found = False
    with ZipFile(io.BytesIO(data)) as archive, ZipFile(saved := io.BytesIO(), "w", ZIP_DEFLATED) as copy:
        for name in archive.namelist():
            part = archive.read(name)
            if not found and old.encode() in part:
                found, part = True, part.replace(old.encode(), new.encode(), 1)
            copy.writestr(name, part)
    assert found
    return saved.getvalue()


def zipped(name, text):
    with ZipFile(saved := io.BytesIO(), "w") as archive:
        archive.writestr(name, text)
    return saved.getvalue()
