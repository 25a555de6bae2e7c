"""A map as its file draws it: rows that must line up, and characters of its own."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from rules.files.coercion import key_like, suggestion
from rules.files.documents import Document
from rules.files.format import FileFormat
from rules.files.problems import Problem
from rules.grids.cells import LARGEST_MAP
from rules.text.english import counted, quoted
from rules.text.names import fold

_BLANK = " "
_EMOJI_STYLE = "\ufe0f"
"""A phone puts this unseen after some emoji."""


def redraw(written: dict[str, Any], files: FileFormat, document: Document) -> list[Problem]:
    """Takes a scenario's `legend` out, and redraws its map in the game's characters. Gives any problems."""
    marks = files.map_marks
    legend_key = key_like("legend", written) if marks else None
    written_legend = written.pop(legend_key) if legend_key else {}
    key = key_like("map", written)
    if key is None:
        return [Problem(("legend",), "there is no map for it to explain.")] if legend_key else []
    text = written[key]
    if isinstance(text, list) and all(isinstance(row, str) for row in text):
        text = "\n".join(text)
    if not isinstance(text, str):
        return []
    problems: list[Problem] = []
    legend = _read_legend(written_legend, marks, problems)
    rows = (text.replace(_EMOJI_STYLE, "") if legend else text).split("\n")
    if _BLANK in legend:
        rows = _in_place(rows)
    elif not document.kept:  # release 0.1 kept such maps, and servers have played on them as it read them
        problems += _uneven(rows, document.text, staggered=files.staggered_maps)
    if legend:
        written[key] = "\n".join(rows).translate(str.maketrans(legend))
    if marks and not problems:
        problems += _undeclared(written[key] if legend else text, marks)
    return problems


def _read_legend(written: object, marks: Mapping[str, str], problems: list[Problem]) -> dict[str, str]:
    """Reads lines such as `X = "wall"`, `X = "#"` or `wall = "X"`, and gives the game's mark for each character."""
    if not isinstance(written, dict):
        problems.append(Problem(("legend",), 'this must be a table, such as { X = "wall" }.'))
        return {}
    by_word = {fold(word): mark for word, mark in marks.items()}
    by_mark = {mark.swapcase(): mark for mark in marks.values()} | {mark: mark for mark in marks.values()}
    legend: dict[str, str] = {}
    for key, value in written.items():
        path, characters, meaning = ("legend", key), key.replace(_EMOJI_STYLE, ""), str(value)
        if fold(key) in by_word and isinstance(value, str):
            characters, meaning = value.replace(_EMOJI_STYLE, ""), key
        elif len(characters) != 1:
            problems.append(Problem(path, 'a key here is one character of the map, as in X = "wall".'))
            continue
        mark = by_mark.get(meaning) or by_word.get(fold(meaning))
        if mark is None:
            advice = suggestion(meaning, marks, problems)
            problems.append(Problem(path, f"{quoted(meaning)} is nothing on this game's maps. {advice}"))
            mark = next(iter(marks.values()))  # so that the character is not reported again
        for character in characters:
            if legend.setdefault(character, mark) != mark:
                problems.append(Problem(path, f"{quoted(character)} is given two meanings."))
    # A map is read in any case, so with W as a wall, w must not stay a weapon.
    other_case = {own.swapcase(): mark for own, mark in legend.items() if len(own.swapcase()) == 1}
    return {own: mark for own, mark in other_case.items() if own not in marks.values()} | legend


def _in_place(rows: list[str]) -> list[str]:
    """Makes a rectangle of rows in which blanks count. The indent of the closing quotes is the margin."""
    margin = rows.pop() if len(rows) > 1 and not rows[-1].strip() else ""
    if all(row.startswith(margin) for row in rows if row):
        rows = [row.removeprefix(margin) for row in rows]
    width = min(max(map(len, rows)), LARGEST_MAP + 1)
    return [row.ljust(width) for row in rows[: LARGEST_MAP + 1]]


def _uneven(rows: list[str], source: str, *, staggered: bool) -> Iterator[Problem]:
    """Finds a row that is indented unlike the rest, and so would slide sideways as the indents are taken off."""
    drawn = [row.expandtabs(4) for row in rows if row.strip()]
    indents = {number: len(row) - len(row.lstrip()) for number, row in enumerate(drawn, 1)}
    if drawn and any(f"{quotes}{rows[0]}\n" in source for quotes in ("'''", '"""')) and rows[0].strip():
        del indents[1]  # it follows the opening quotes, so it has no indent of its own
    if staggered and len({indent - (number % 2 == 0) for number, indent in indents.items()}) == 1:
        return
    if len(set(indents.values())) > 1:
        usual = Counter(indents.values()).most_common(1)[0][0]
        odd, like_most = (next(n for n in indents if (indents[n] == usual) == wanted) for wanted in (False, True))
        yield Problem(
            ("map",),
            f"row {odd} is indented by {counted(indents[odd], 'space')} and row {like_most} by {usual}. Line the rows "
            'up, or keep them in place by saying what a blank is: legend = { " " = "wall" }',
        )


def _undeclared(text: str, marks: Mapping[str, str]) -> Iterator[Problem]:
    """Points to the legend if the map has strange characters. The game itself says where they are."""
    known = {spelling for mark in marks.values() for spelling in (mark, mark.swapcase())}
    if strange := next((c for c in text if c not in known and c.isprintable() and c != _BLANK), None):
        example = f'legend = {{ "{strange}" = "{next(iter(marks))}" }}'
        yield Problem(("map",), f"to draw with characters of your own, say what each is: {example}")
