"""An export as files, and the verdict on one."""

import csv
import io
import json
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from referee.journal.trail import merged_events
from referee.journal.verify import Verdict
from reports.card import Card, Code, File, Line, Small, Strong, marked
from reports.wording.dispatch import working
from rules.events import rolls_in
from rules.text.english import counted

_COLUMNS = "entry void time turn by roll source purpose sides faces total modifiers needs chance outcome".split()  # noqa: SIM905
# A spreadsheet may split on a semicolon or tab instead, so a formula can begin after one too.
_FORMULA = re.compile(r"(^|[;,\t\r\n])(?=[\s\"']*[=+\-@＝＋－＠])")


def inert(cell: object) -> str:
    return _FORMULA.sub(r"\1'", "" if cell is None else str(cell))


def _rows(export: dict[str, Any]) -> Iterator[list[object]]:
    voided = {n for entry in export["entries"] for n in entry["action"].get("voids", ())}
    for entry in export["entries"]:
        secret = export["secrets"].get(str(entry["n"]), {})
        workings = [(throw, roll) for roll in rolls_in(merged_events(entry, secret, None)) for throw in roll.throws]
        when = datetime.fromtimestamp(entry["at"], UTC).isoformat()
        for throw in (*entry["rolls"], *secret.get("rolls", ())):
            sealed = throw["source"] == "sealed"
            mine = (0 if sealed else throw["number"], throw["purpose"], tuple(throw["faces"]))
            pair = next((pair for pair in workings if (pair[0].number, pair[0].purpose, pair[0].faces) == mine), None)
            row = [
                entry["n"],
                "void" * (entry["n"] in voided),
                when,
                entry["round"],
                entry["action"]["by"]["name"],
                f"{'s' * sealed}{throw['number']}",
            ]
            row += [throw["source"], throw["purpose"], throw["sides"] or None, " ".join(map(str, throw["faces"]))]
            row.append(sum(throw["faces"]) or None)
            if pair is None:
                yield [*row, None, None, None, None]
                continue
            workings.remove(pair)
            roll = pair[1]
            needs = None if roll.needs is None else f"{roll.needs} or {'less' if roll.or_under else 'more'}"
            # As a fraction, a spreadsheet would take the chance for a date.
            yield [*row, working(roll.modifiers), needs, roll.chance and f"{float(roll.chance):.4f}", roll.outcome]


def rolls_csv(export: dict[str, Any]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_COLUMNS, *([inert(cell) for cell in row] for row in _rows(export))])
    return text.getvalue().encode("utf-8-sig")  # Excel reads UTF-8 only after a byte-order mark


def export_card(title: str, number: int, export: dict[str, Any]) -> Card:
    name = f"umpire-{export['game'] or 'rolls'}-{number}"
    lines: list[Line] = [
        Strong(f"{title}: {counted(len(export['entries']), 'entry', 'entries')}"),
        marked(
            "Check the .json file with `/audit verify`, or anywhere with `umpire verify`. The .csv lists the rolls."
        ),
    ]
    if export["game"] and not export["sealed_key"]:
        lines.append(Small("The game is still on, so these hold only what everyone may see."))
    files = [
        File.fitted(f"{name}.json", json.dumps(export, ensure_ascii=False, indent=1).encode()),
        File.fitted(f"{name}.csv", rolls_csv(export)),
    ]
    return Card(lines, files=files)


def verdict_card(verdict: Verdict) -> Card:
    lines: list[Line] = [
        Strong(f"It holds: {counted(verdict.entries, 'entry', 'entries')}, {counted(verdict.proved, 'roll')} proved"),
        "The commitments, the faces, the numbering and the hash chain all check.",
        f"Checked the dice only: {verdict.not_replayed}."
        if verdict.not_replayed
        else "The rules were replayed from the start, and gave every outcome again.",
    ]
    if verdict.typed:
        lines.append(f"Typed in by the referee, so not provable: {counted(verdict.typed, 'roll')}.")
    if verdict.withheld:
        lines.append(f"Secret, and not shown: {counted(verdict.withheld, 'roll')}.")
    lines += [
        (f"Last hash, of entry {verdict.entries}: ", Code(verdict.last_hash)),
        Small("The last card in the channel shows how that hash begins. If it differs, this is not the whole record."),
    ]
    return Card(lines, 0x2E8B57)
