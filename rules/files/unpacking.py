"""Unpacking a workbook, within limits.

Calamine makes room for every cell up to the farthest, and copies a text for each cell that uses it. If that is too
much it ends the process. So it is given only parts that have been measured here.
"""

import io
import re
import zlib
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from rules.files import foreign
from rules.files.decoding import LARGEST_FILE, TOO_LARGE
from rules.refusal import Refusal
from rules.text.names import letter_index

DAMAGED = "That workbook is damaged, or has a password. Open it and save it again as .xlsx, .ods or CSV."
OVERFULL = f"Unpacked, that workbook is {TOO_LARGE}. Delete the sheets, and any far-off cells, that I do not need."

_MOST_XML = 32 * LARGEST_FILE
"""Markup takes many times the room of the text that it holds."""
_MOST_TAGS = 400_000
_MOST_CELLS = LARGEST_FILE
"""In a CSV each would take a comma."""
_MOST_COPIED = 256 * LARGEST_FILE
_REFERENCE = re.compile(r"([A-Za-z]{1,3})([1-9][0-9]{0,8})")
_ODS_CELLS = ("table-cell", "covered-table-cell")

Cell = tuple[int, int]
"""Row and column, from 0."""


@dataclass
class Survey:
    """One sheet's extent, and what calamine does not tell of it."""

    height: int = 0
    width: int = 0
    valueless: set[Cell] = field(default_factory=set)
    """Formulas that failed or were never worked out. Calamine gives them as empty."""
    merged: dict[Cell, int] = field(default_factory=dict)
    """The first cell of each merged range, and how many rows it covers."""


def unpack(data: bytes) -> tuple[io.BytesIO, dict[str, Survey]]:
    """Gives a workbook with only the parts that are safe to load, and a survey of each sheet by its name."""
    surveyor, checked = _Surveyor(), io.BytesIO()
    try:
        parts = _parts(data)
        if sum(part.count(b"<") for part in parts.values()) > _MOST_TAGS:
            raise Refusal(OVERFULL)
        with ZipFile(checked, "w") as copy:
            for name, part in parts.items():
                if name != "mimetype":
                    surveyor.read(name, part)
                copy.writestr(name, part)
    except (BadZipFile, zlib.error, expat.ExpatError, EOFError, LookupError, RuntimeError, ValueError):
        raise Refusal(DAMAGED) from None
    checked.seek(0)
    return checked, surveyor.by_sheet()


def _parts(data: bytes) -> dict[str, bytes]:
    """Gives the XML of a workbook, without its pictures and macros."""
    with ZipFile(io.BytesIO(data)) as archive:
        names = archive.namelist()
        if not any(name.lower().endswith("workbook.xml") for name in names) and not _is_ods(archive):
            for name in names:
                foreign.check_name(name)
            raise Refusal("That is an archive or a document. Send the one file: .toml, .csv, .xlsx or .ods.")
        wanted = [archive.getinfo(name) for name in names if name.lower().endswith((".xml", ".rels", "mimetype"))]
        if sum(each.file_size for each in wanted) > _MOST_XML:
            raise Refusal(OVERFULL)
        return {each.filename: _part(archive, each.filename) for each in wanted if each.file_size}


def _part(archive: ZipFile, name: str) -> bytes:
    """Unpacks no more of a part than it says that it holds."""
    info = archive.getinfo(name)
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others cannot be unpacked a little at a time
        raise BadZipFile
    with archive.open(info) as part:
        return part.read(min(info.file_size, _MOST_XML))


def _is_ods(archive: ZipFile) -> bool:
    return "mimetype" in archive.namelist() and b"opendocument.spreadsheet" in _part(archive, "mimetype")


def _cell_at(reference: str) -> Cell:
    found = _REFERENCE.fullmatch(reference)
    if found is None:
        raise ValueError(reference)
    return int(found[2]) - 1, letter_index(found[1])


def _count(attributes: dict[str, str], name: str) -> int:
    return max(1, int(attributes.get(name, 1)))


def _local(name: str) -> str:
    return name.rpartition(":")[2]


class _Surveyor:
    """Follows the cells of either format through its XML, and refuses as soon as there are too many."""

    def __init__(self) -> None:
        self.surveys: dict[str, Survey] = defaultdict(Survey)
        """By the name of an .xlsx's part, or of an .ods's table."""
        self.sheet_ids: dict[str, str] = {}
        self.targets: dict[str, str] = {}
        self.part = ""
        self.survey = Survey()
        self.area = self.filled = self.longest = self.length = 0
        self.row = self.column = self.next_row = self.next_column = 0
        self.kind: str | None = None
        """The type of the .xlsx cell that is being read."""
        self.in_value = False

    def by_sheet(self) -> dict[str, Survey]:
        parts = {name: self.targets.get(sheet_id, "") for name, sheet_id in self.sheet_ids.items()}
        return self.surveys | {name: self.surveys[part] for name, part in parts.items()}

    def read(self, name: str, xml: bytes) -> None:
        self.part = name
        self._begin_sheet(PurePosixPath(name).name)
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._element
        parser.CharacterDataHandler = self._text
        parser.EntityDeclHandler = self._entity
        parser.Parse(xml, True)

    def _entity(self, *_: object) -> None:
        raise Refusal(DAMAGED)  # no spreadsheet declares one, and one can stand for any amount of text

    def _begin_sheet(self, name: str) -> None:
        self.survey = self.surveys[name]
        self.next_row = self.next_column = self.length = 0

    def _element(self, name: str, written: dict[str, str]) -> None:
        attributes = {_local(key): value for key, value in written.items()}
        self._xlsx_element(_local(name), attributes)
        self._ods_element(_local(name), attributes, is_error=written.get("calcext:value-type") == "error")

    def _xlsx_element(self, name: str, attributes: dict[str, str]) -> None:
        if name == "row":
            self._begin_row(int(attributes["r"]) - 1 if "r" in attributes else self.next_row, 1)
        elif name == "c":
            self.row, self.column = _cell_at(attributes["r"]) if "r" in attributes else (self.row, self.next_column)
            self.next_column, self.length, self.kind = self.column + 1, 0, attributes.get("t")
        elif name in ("v", "is", "f"):
            self._fill(self.row + 1, self.column + 1, 1)
            # Until a value follows. A formula for text may rightly give none.
            if (name == "f" and self.kind != "str") or self.kind == "e":
                self.survey.valueless.add((self.row, self.column))
        elif name == "si":
            self.length = 0
        elif name == "sst" and _count(attributes, "uniqueCount") > _MOST_CELLS:
            raise Refusal(OVERFULL)
        elif name == "mergeCell":
            first, _, last = attributes["ref"].partition(":")
            self.survey.merged[_cell_at(first)] = _cell_at(last or first)[0] - _cell_at(first)[0] + 1
        elif name == "sheet" and "id" in attributes:
            self.sheet_ids[attributes["name"]] = attributes["id"]
        elif name == "Relationship" and self.part.endswith("workbook.xml.rels"):
            self.targets[attributes["Id"]] = PurePosixPath(attributes["Target"]).name
        self.in_value = name == "v"

    def _ods_element(self, name: str, attributes: dict[str, str], *, is_error: bool) -> None:
        if name == "table" and self.part == "content.xml":
            self._begin_sheet(attributes.get("name", ""))
        elif name == "table-row":
            self._begin_row(self.next_row, _count(attributes, "number-rows-repeated"))
        elif name == "s":  # a run of spaces
            self._lengthen(_count(attributes, "c"))
        elif name in _ODS_CELLS:
            columns = _count(attributes, "number-columns-repeated")
            self.column, self.next_column, self.length = self.next_column, self.next_column + columns, 0
            has_value = any("value" in key for key in attributes)
            if has_value or "formula" in attributes:
                self._fill(self.next_row, self.next_column, columns * (self.next_row - self.row))
                self._lengthen(sum(map(len, attributes.values())))
                self.survey.merged[self.row, self.column] = _count(attributes, "number-rows-spanned")
            if is_error:
                self.survey.valueless.add((self.row, self.column))

    def _begin_row(self, row: int, repeats: int) -> None:
        self.row, self.next_row, self.next_column = row, row + repeats, 0

    def _text(self, text: str) -> None:
        self._lengthen(len(text))
        if self.in_value and self.kind != "e" and text.strip():
            self.survey.valueless.discard((self.row, self.column))

    def _lengthen(self, length: int) -> None:
        self.length += length
        self.longest = max(self.longest, self.length)
        self._check()

    def _fill(self, height: int, width: int, cells: int) -> None:
        survey = self.survey
        before = survey.height * survey.width
        survey.height, survey.width = max(survey.height, height), max(survey.width, width)
        self.area += survey.height * survey.width - before
        self.filled += cells
        self._check()

    def _check(self) -> None:
        if self.area > _MOST_CELLS or self.longest * max(1, self.filled) > _MOST_COPIED:
            raise Refusal(OVERFULL)
