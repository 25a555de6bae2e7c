"""However a file is saved or spoilt, it is read rightly or refused clearly."""

import csv
import io
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.refusal import Refusal
from tests.support.files import UNITS, scenario, tried
from tests.support.workbooks import edited, ods, xlsx

NAMES = ["Gang", "Léon’s men", "Heavy Armor", 'The "Boys"', "Smith, Jones; Co", "Отряд Б", "突击队", "mcDuff", "½ Co"]
HEADINGS = {
    "name": ["name", "Unit", "UNIT NAME"],
    "class": ["Class", "Type"],
    "figures": ["figures", "Models", "Qty"],
    "weapon": ["Weapons", "Armed with"],
    "bombs": ["bombs", "Grenades"],
    "points": ["Points", "Cost", "Notes", "Painted?"],
}
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@st.composite
def forces(draw):
    names = draw(st.lists(st.sampled_from(NAMES), min_size=2, max_size=4, unique=True))
    return [
        {
            "name": name,
            "class": draw(st.sampled_from(["police", "soldiers"])) if index else "anarchists",
            "figures": draw(st.integers(2, 12)),
            "weapon": draw(st.sampled_from(["rifle", "pistol"])),
            "bombs": draw(st.integers(0, 2)),
            "points": draw(st.integers(0, 99)),
        }
        for index, name in enumerate(names)
    ]


def saved(draw, units):
    """Gives the units as someone might save them, and the line of the last."""
    columns = draw(st.permutations(list(HEADINGS)))
    rows = draw(st.sampled_from([[], [["Our forces"]], [["Club night", "May"], []]])).copy()
    rows.append([draw(st.sampled_from(HEADINGS[column])) for column in columns])
    for unit in units:
        rows += [[]] * draw(st.integers(0, 1)) + [[unit[column] for column in columns]]
    if save := draw(st.sampled_from([None, None, xlsx, ods])):
        return save({"Forces": rows}), len(rows)
    delimiter, end = draw(st.sampled_from(",;\t")), draw(st.sampled_from(["\n", "\r\n", "\r"]))
    csv.writer(out := io.StringIO(), delimiter=delimiter, lineterminator=end).writerows(rows)
    text = out.getvalue()
    able = [encoding for encoding in ENCODINGS if text.encode(encoding, "replace").decode(encoding) == text]
    return text.encode(draw(st.sampled_from(able))), len(rows)


@settings(max_examples=120)
@given(units=forces(), data=st.data())
def test_a_sheet_gives_its_units_however_it_is_saved(units, data):
    read = scenario(saved(data.draw, units)[0]).units
    assert [(unit.name, unit.kind, unit.figures, unit.weapon, unit.bombs) for unit in read] == [
        tuple(unit.values())[:5] for unit in units
    ]


@settings(max_examples=60)
@given(units=forces(), data=st.data())
def test_a_wrong_cell_is_refused_with_its_line_however_it_is_saved(units, data):
    faults = [("name", units[0]["name"]), ("class", "orks"), ("figures", "1,250"), ("weapon", "laser"), ("bombs", -1)]
    units[-1].update([data.draw(st.sampled_from(faults))])
    content, line = saved(data.draw, units)
    assert re.fullmatch(rf"(Line|Sheet “Forces”, line) {line}, [^\n]+", outcome(content))


def outcome(content):
    try:
        return tried(content).setup.scenario
    except Refusal as refusal:
        return str(refusal)


@settings(max_examples=150)
@given(indents=st.lists(st.integers(0, 2), min_size=3, max_size=3), has_blanks=st.booleans())
def test_a_map_keeps_its_columns_or_is_refused(indents, has_blanks):
    rows = [" " * indent + row for indent, row in zip(indents, ["1...", "....", "2..."], strict=True)]
    read = outcome("legend = { ' ' = 'wall' }\n" * has_blanks + "map = '''\n" + "\n".join(rows) + "\n'''")
    if len(set(indents)) > 1 and not has_blanks:
        assert "indented" in read
    else:
        first, _, last = read.map.split()
        assert first.index("1") - last.index("2") == indents[0] - indents[2]


BOOKS = [xlsx({"Units": UNITS}), ods({"Units": UNITS})]


@settings(max_examples=100)
@given(book=st.sampled_from(BOOKS), place=st.integers(4, 1400), byte=st.binary(max_size=1))
def test_a_damaged_workbook_is_never_misread(book, place, byte):
    place = place * len(book) // 1401 + 4
    read = outcome(book[:place] + byte + book[place + 1 :])
    assert isinstance(read, str) or read == scenario(UNITS)


@settings(max_examples=60)
@given(
    spot=st.sampled_from(['r="B2"', 'r="2"', 't="n"', 'ref="A1:D3"', 'name="Units"', 'r:id="rId1"', 'state="visible"']),
    value=st.sampled_from(["", "0", "-1", "A0", "D3:A1", "ZZZZ9", "99999999999", "s", "b", "e", "é"]),
)
def test_a_workbook_with_odd_markup_is_read_or_refused(spot, value):
    read = outcome(edited(BOOKS[0], spot, re.sub('".*"', f'"{value}"', spot)))
    assert isinstance(read, str) or read == scenario(UNITS)
