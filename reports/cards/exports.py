"""An export as files, and the verdict on one."""

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from referee.journal.entry import Entry, Json, merged_events
from referee.journal.export import export as export_of
from referee.journal.verify import Verdict
from referee.queries import Trail
from reports.card import Card, Code, File, Line, Small, Strong, marked
from reports.wording.dispatch import working
from rules.dice.rolls import Roll
from rules.dice.throws import Throw
from rules.events import rolls_in
from rules.text.english import counted, listed
from rules.text.spans import InDiscord

_COLUMNS = "entry void time turn by roll source purpose sides faces total modifiers needs chance outcome".split()  # noqa: SIM905
# A spreadsheet may split on a semicolon or tab instead, so a formula can begin after one too.
_FORMULA = re.compile(r"(^|[;,\t\r\n])(?=[\s\"']*[=+\-@＝＋－＠])")


def inert(cell: object) -> str:
    """Makes a cell that no spreadsheet will run as a formula."""
    return _FORMULA.sub(r"\1'", "" if cell is None else str(cell))


def _rows(export: Json) -> Iterator[list[object]]:
    """Gives a row for each throw, under `_COLUMNS`."""
    voided = {n for entry in export["entries"] for n in entry["action"].get("voids", ())}
    for entry in export["entries"]:
        secret = export["secrets"].get(str(entry["n"]), {})
        rolls = list(rolls_in(merged_events(entry, secret, None)))
        unmatched = [(throw, roll) for roll in rolls for throw in roll.throws]
        about_entry = [
            entry["n"],
            "void" if entry["n"] in voided else "",
            datetime.fromtimestamp(entry["at"], UTC).isoformat(),
            entry["round"],
            entry["action"]["by"]["name"],
        ]
        for stored in (*entry["rolls"], *secret.get("rolls", ())):
            throw = Throw.model_validate(stored)
            yield [*about_entry, *_about_throw(throw), *_about_roll(_take_roll_of(throw, unmatched))]


def _take_roll_of(throw: Throw, unmatched: list[tuple[Throw, Roll]]) -> Roll | None:
    """Finds the roll that a throw was part of, and takes that part off the list."""
    as_in_events = throw.but(number=0) if throw.source == "sealed" else throw
    for index, (part, roll) in enumerate(unmatched):
        if part == as_in_events:
            del unmatched[index]
            return roll
    return None


def _about_throw(throw: Throw) -> list[object]:
    number = f"s{throw.number}" if throw.source == "sealed" else throw.number
    faces = " ".join(map(str, throw.faces))
    return [number, throw.source, throw.purpose, throw.sides or None, faces, sum(throw.faces) or None]


def _about_roll(roll: Roll | None) -> list[object]:
    if roll is None:
        return [None, None, None, None]
    needs = None if roll.needs is None else f"{roll.needs} or {'less' if roll.or_under else 'more'}"
    chance = f"{float(roll.chance):.4f}" if roll.chance else roll.chance  # a spreadsheet takes 1/3 for a date
    return [working(roll.modifiers), needs, chance, roll.outcome]


def rolls_csv(export: Json) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    for row in _rows(export):
        writer.writerow(map(inert, row))
    return text.getvalue().encode("utf-8-sig")  # Excel reads UTF-8 only after a byte-order mark


def exported(trail: Trail, entries: Sequence[Entry]) -> Card:
    return export_card(trail.title, trail.row.id, export_of(trail, entries))


def export_card(title: str, number: int, export: Json) -> Card:
    name = f"umpire-{export['game'] or 'rolls'}-{number}"
    lines: list[Line] = [
        Strong(f"{title}: {counted(len(export['entries']), 'entry', 'entries')}"),
        marked(
            "Check the .json file with `/audit verify`, or anywhere with `umpire verify`. The .csv lists the rolls."
        ),
    ]
    if export["game"] and not export["sealed_key"]:
        lines.append(Small("The game is still on, so these hold only what everyone may see."))
    if "redacted" in export:
        lines.append(f"A person was removed from {_numbered(export['redacted']['entries'])}, at their own request.")
    files = [
        File.fitted(f"{name}.json", json.dumps(export, ensure_ascii=False, indent=1).encode()),
        File.fitted(f"{name}.csv", rolls_csv(export)),
    ]
    return Card(lines, files=files)


def _numbered(numbers: Sequence[int]) -> str:
    """Spells rising entry numbers as `entries 1 to 4, 7 and 9`."""
    runs: list[list[int]] = []
    for n in numbers:
        if runs and runs[-1][-1] == n - 1:
            runs[-1].append(n)
        else:
            runs.append([n])
    spelt = listed(f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"entry {spelt}" if len(numbers) == 1 else f"entries {spelt}"


def _about_removals(verdict: Verdict) -> list[Line]:
    return [
        (Strong("A person was removed"), f" from {_numbered(verdict.redacted)}."),
        "Their id and names, their comments, notes and photos, and the names of figures called after them are gone.",
        "Those entries no longer match the hashes that were posted, so I cannot check that nothing else in them "
        "changed then, such as who acted, when, the orders or the nonce. Their dice were still proved, and every other "
        "entry was checked in full.",
        f"They are unchanged since the removal, which is on record in {_numbered(verdict.removals)}. "
        "Trust that only if its card is in the channel.",
    ]


def verdict_card(verdict: Verdict) -> Card:
    lines: list[Line] = [
        Strong(f"It holds: {counted(verdict.entries, 'entry', 'entries')}, {counted(verdict.proved, 'roll')} proved"),
        "The commitments, the faces, the numbering and the hash chain all check.",
    ]
    if verdict.not_replayed:
        lines.append(f"Checked the dice only: {verdict.not_replayed}.")
    else:
        lines.append("The rules were replayed from the start, and gave every outcome again.")
    if verdict.redacted:
        lines += _about_removals(verdict)
    if verdict.typed:
        lines.append(f"Typed in by the referee, so not provable: {counted(verdict.typed, 'roll')}.")
    if verdict.withheld:
        lines.append(f"Secret, and not shown: {counted(verdict.withheld, 'roll')}.")
    lines += [
        (f"Last hash, of entry {verdict.entries}: ", Code(verdict.last_hash)),
        Small(
            "The last card",
            InDiscord(" in the channel"),
            " shows how that hash begins. If it differs, this is not the whole record.",
        ),
    ]
    return Card(lines, 0x2E8B57)
