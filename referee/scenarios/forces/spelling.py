"""A force as the lines that `reading.py` reads."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from referee.scenarios.forces.reading import NAMES, WITH, reads_as_a_name, reads_without_a_label
from referee.scenarios.forces.roster import Roster, Unit
from rules.scenario import Scenario


def spell(roster: Roster, scenario: Scenario, seat_id: str | None = None) -> str:
    """Spells one seat's force, or with None everyone's."""
    blocks = []
    for seat, units in roster.by_seat(scenario).items():
        if seat_id in (None, seat.id):
            heading = [f"{seat.name}:"] if roster.side_option else []
            blocks.append("\n".join([*heading, *(line_for(roster, scenario, unit) for unit in units)]))
    return ("\n\n" if roster.side_option else "\n").join(blocks)


def line_for(roster: Roster, scenario: Scenario, unit: Unit) -> str:
    name = unit.name if reads_as_a_name(unit.name) else f"“{unit.name}”"
    return ", ".join([name, *_parts(roster, scenario, unit)])


def _parts(roster: Roster, scenario: Scenario, unit: Unit) -> Iterator[str]:
    fields = unit.model_dump(mode="json", by_alias=True)
    unusual = unit.model_dump(mode="json", by_alias=True, exclude_defaults=True)
    for option in roster.options:
        if option.name == NAMES or option.name not in (fields if option.required else unusual):
            continue
        value = fields[option.name]
        if option.kind is int:
            yield f"{option.name} {value}"
        elif option in roster.unlabelled and reads_without_a_label(roster, _text(value)):
            yield _text(value)
        else:
            yield f"{option.name}: {_text(value)}"
    carried = [item for part in fields.values() if isinstance(part, list) for item in part if isinstance(item, dict)]
    if items := [item["name"] for item in carried if item.get("name") in scenario.items]:
        yield f"{WITH} {', '.join(items)}"
    if any(names := fields.get(NAMES) or ()):
        yield f"{NAMES}: {', '.join(name or '' for name in names).rstrip(', ')}"


def _text(value: Any) -> str:
    """Spells a list by its runs, as in `6 R, 2 MP, MG`."""
    if not isinstance(value, list):
        return str(value)
    runs = [(len(list(run)), item or "unarmed") for item, run in groupby(value)]
    return ", ".join(f"{count} {item}" if count > 1 else str(item) for count, item in runs)
