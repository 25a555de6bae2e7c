"""A playable scenario from a built-in one and the files laid over it, or every problem that was found."""

import copy
import re
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, ValidationError

from rules.files.coercion import Found, Path, conform, suggestion
from rules.files.decoding import Problems
from rules.files.documents import Document
from rules.files.messages import faults
from rules.protocol import AnyRuleset
from rules.refusal import Refusal
from rules.registry import RULESETS, TITLES
from rules.scenario import Scenario, checked
from rules.sidney.forces import Class
from rules.text.english import sentence
from rules.text.names import LONGEST_NAME, fold, match_word

_FORCES = ("units", "squads")


def _check_is(document: Document, rules: AnyRuleset, kind: str) -> None:
    if document.game not in (None, rules.game):
        raise Refusal(f"That file is for {TITLES[document.game or '']}, not {rules.title}.")
    if document.kind != kind:
        raise Refusal(
            f"That file holds {'a scenario: use file:' if kind == 'tables' else 'tables: use tables:'} for it."
        )


def _tables_field(scenario: type[Scenario]) -> str:
    return "cards" if "cards" in scenario.model_fields else "tables"


def _validated(model: type[BaseModel], data: dict[str, Any], found: Found, path: Path = ()) -> Any:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        unread = [place for place, problem in found if problem.startswith("“")]
        for inner, problem in faults(error):
            place = (*path, *inner)
            if not any(other[: len(place)] == place for other in unread):  # it may only follow from an unread number
                found.append((place, problem))
    return None


def _raise_any(document: Document, found: Found) -> None:
    if found:
        raise Problems(f"{document.where(path)}: {problem}" if path else sentence(problem) for path, problem in found)


def _band_problems(bands: Any, path: Path) -> Iterator[tuple[Path, str]]:
    """Takes out each band's `from`, which is only there to be checked against the `to` before it."""
    if not (isinstance(bands, list) and all(isinstance(band, dict) for band in bands)):
        return
    starts = [next((band.pop(key) for key in list(band) if fold(key) == "from"), None) for band in bands]
    last: int | None = 0
    for index, (band, written) in enumerate(zip(bands, starts, strict=True)):
        to = next((value for key, value in band.items() if fold(key) == "to"), None)
        unread = Found()
        start = None if written is None else conform(written, int, (*path, index, "from"), unread)
        end = None if to is None else conform(to, int, (*path, index, "to"), unread)
        if unread:  # so nothing can be said of the bands beyond it
            yield from unread
            return
        if last is None:
            yield (*path, index), "the band before it has no end, so the two overlap."
        elif isinstance(start, int) and start not in (last, last + 1):
            fault = "leaves a gap" if start > last else "overlaps the band before"
            yield (*path, index), f"it starts at {start}, which {fault}. Start it at {last + 1}."
        elif isinstance(start, int) and start == last and index and path[-2] == "strength":
            yield (*path, index), f"range {start} is in two bands. Start this one at {last + 1}."
        elif isinstance(end, int) and end <= last:
            yield (*path, index), f"it ends at {end}, and the band before it at {last}. List bands from near to far."
        last = end if isinstance(end, int) or end is None else last


def _laid_over(base: BaseModel, written: Any, path: Path, found: Found) -> Any:
    """Each table, and each weapon's column, replaces its namesake. The rest stay."""
    if not isinstance(written, dict):
        found.append((path, "this must be a table."))
        return base
    for key, table in written.items():
        for weapon, bands in table.items() if fold(key) in ("weapons", "strength") and isinstance(table, dict) else ():
            found += _band_problems(bands, (*path, key, weapon))
    data, yours = base.model_dump(by_alias=True), []
    for name, table in conform(written, type(base), path, found).items():
        merges = isinstance(table, dict) and isinstance(data[name], dict) and name != "pistol"
        data[name] = {**data[name], **table} if merges else table
        yours += [f"{name} {part}" for part in table] if merges else [name]
    return _validated(type(base), {**data, "yours": (*data["yours"], *yours)}, found, path) or base


def with_tables(rules: AnyRuleset, scenario: Scenario, document: Document) -> Scenario:
    _check_is(document, rules, "tables")
    field, found = _tables_field(type(scenario)), Found()
    tables = _laid_over(getattr(scenario, field), copy.deepcopy(document.data), (), found)
    _raise_any(document, found)
    return checked(type(scenario), **{**dict(scenario), field: tables})


def with_scenario(rules: AnyRuleset, base: Scenario, document: Document, name: str) -> Scenario:
    """A file with a map stands alone. One without changes `base`: its forces, its switches, its tables."""
    _check_is(document, rules, "scenario")
    model, found = rules.scenario_type, Found()
    field, board = _tables_field(model), RULESETS[rules.game, "board"].scenario_type
    written = copy.deepcopy(document.data)
    if isinstance(switches := written.pop(document.key("switches") or "switches", {}), dict):
        found += [
            (("switches", key), f"there is no such switch. {suggestion(key, model.switches)}")
            for key in switches
            if fold(key) not in map(fold, model.switches)
        ]
        found += [(("switches", key), "this switch is set twice.") for key in switches if key in written]
        written |= {key: value for key, value in switches.items() if fold(key) in map(fold, model.switches)}
    else:
        found.append((("switches",), "this must be a table, such as [switches]."))
    tables = _laid_over(getattr(base, field), written.pop(document.key(field) or field, {}), (field,), found)
    _take_out_sides(written, found)
    data = {key: value for key, value in conform(written, board, (), found).items() if key in model.model_fields}
    _match_deployment(data, found)
    under = {} if "map" in data else dict(base)
    if data.keys() & _FORCES and "map" not in data:
        under["about"] = base.about if rules.mode == "board" else ""
    scenario = _validated(model, {**under, "name": name[:LONGEST_NAME], **data, field: tables}, found)
    _raise_any(document, found)
    if scenario.seats and not rules.recruits(scenario):
        scenario.check_ready()
    assert isinstance(scenario, Scenario)
    return scenario


def _take_out_sides(written: dict[str, Any], found: Found) -> None:
    """A Sidney Street unit's side follows from its class, but a sheet may well have the column."""
    units = next((value for key, value in written.items() if fold(key) == "units" and isinstance(value, list)), [])
    for index, unit in enumerate(unit for unit in units if isinstance(unit, dict)):
        side = next((unit.pop(key) for key in list(unit) if fold(key) == "side"), None)
        kind = conform(next((value for key, value in unit.items() if fold(key) == "class"), ""), Class, (), [])
        if side and isinstance(kind, Class) and fold(str(side)) != kind.side:
            found.append((("units", index, "side"), f"the {kind} fight for the {kind.side}."))


def _match_deployment(data: dict[str, Any], found: Found) -> None:
    forces = [
        unit for key in _FORCES if isinstance(data.get(key), list) for unit in data[key] if isinstance(unit, dict)
    ]
    names = {fold(str(unit.get("name"))): " ".join(str(unit.get("name")).split()) for unit in forces}
    if names and isinstance(deployment := data.get("deployment"), dict):
        for key in [key for key in deployment if fold(key) not in names]:
            found.append((("deployment", key), f"no unit has that name. {suggestion(key, names.values())}"))
        data["deployment"] = {names.get(fold(key), key): value for key, value in deployment.items()}


def with_switches(scenario: Scenario, typed: str) -> Scenario:
    """`fog:off, turn_limit:8`."""
    pairs = list(re.finditer(r"\s*([^\W\d][\w -]*?)(?:\s*[:=]\s*|\s+(?=(?:on|off|\d+)\b))([^\s,;]+)[\s,;]*", typed))
    if "".join(pair[0] for pair in pairs) != typed:
        raise Refusal(f"Write switches as name:value, with commas between. There are: {', '.join(scenario.switches)}.")
    changes = {match_word(pair[1], scenario.switches, "switch"): pair[2].lower() for pair in pairs}
    if len(changes) < len(pairs):
        raise Refusal("One of those switches is set twice.")
    found = Found()
    changed: Scenario = _validated(type(scenario), {**dict(scenario), **changes}, found)
    if found:
        raise Problems(sentence(": ".join([*map(str, path), problem])) for path, problem in found)
    return changed
