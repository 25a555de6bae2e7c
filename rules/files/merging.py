"""A playable scenario from a built-in one and the files laid over it, or every problem that was found."""

import copy
import re
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, ValidationError

from rules.files import clashes, maps
from rules.files.bands import check_bands
from rules.files.coercion import conform, key_like, suggestion
from rules.files.documents import Document, Kind
from rules.files.format import FileFormat
from rules.files.messages import explained
from rules.files.problems import MOST_PROBLEMS, Path, Problem, Problems
from rules.protocol import AnyRuleset
from rules.refusal import Refusal
from rules.registry import GAMES, TITLES, ruleset_preferring
from rules.scenario import Scenario, revised
from rules.text.english import sentence
from rules.text.names import LONGEST_NAME, fold, match_word
from rules.text.spans import Command, InDiscord

_SWITCH = re.compile(r"\s*([^\W\d][\w -]*?)(?:\s*[:=]\s*|\s+(?=(?:on|off|\d+)\b))([^\s,;]+)[\s,;]*")


def with_tables(rules: AnyRuleset, scenario: Scenario, document: Document) -> Scenario:
    """Lays a file of tables over a scenario's own."""
    _check_is(document, rules, "tables")
    files = _format_of(rules)
    if files.tables_key is None:
        raise Refusal(f"{rules.title} has no tables that a file can replace.")
    written = _upgraded(rules, {files.tables_key: copy.deepcopy(document.data)}, document.format)
    problems: list[Problem] = []
    tables = _laid_over(files, getattr(scenario, files.tables_key), written[files.tables_key], (), problems, document)
    refuse_any(document, problems)
    return revised(scenario, **{files.tables_key: tables})


def with_scenario(rules: AnyRuleset, base: Scenario, document: Document, name: str) -> Scenario:
    """Makes a scenario from a file. One with a map, or its own rules, stands alone. Any other changes `base`."""
    _check_is(document, rules, "scenario")
    files = _format_of(rules)
    problems: list[Problem] = []
    written = _with_switches_lifted(rules, document, problems)
    tables = {}
    if key := files.tables_key:
        written_tables = written.pop(key_like(key, written) or key, {})
        tables[key] = _laid_over(files, getattr(base, key), written_tables, (key,), problems, document)
    problems += maps.redraw(written, files, document)
    if files.prepare:
        problems += files.prepare(written)
    # A file with a map can be played on the tabletop too, which has no use for some of its keys.
    fullest = ruleset_preferring(rules.game, board=True).scenario_type
    conformed = conform(written, fullest, (), problems)
    data = {key: value for key, value in conformed.items() if key in rules.scenario_type.model_fields}
    _match_deployment(files, data, problems)
    inherited = {} if files.stands_alone_with in data else dict(base)
    if files.forces_key in data and not rules.has_board:  # the built-in words are about the built-in forces
        inherited["about"] = ""
    fields = {**inherited, "name": name[:LONGEST_NAME], **data, **tables}
    scenario: Scenario = _validated_by_row(rules.scenario_type, fields, problems, (), document.row_lists)
    if scenario and files.check:
        problems += files.check(scenario)
    refuse_any(document, problems)
    if scenario.seats and not rules.recruits(scenario):
        scenario.check_ready()
    return scenario


def with_switches(scenario: Scenario, typed: str) -> Scenario:
    """Sets the switches in a line such as `fog:off, turn_limit:8`."""
    pairs = list(_SWITCH.finditer(typed))
    if "".join(pair[0] for pair in pairs) != typed:
        raise Refusal(f"Write switches as name:value, with commas between. There are: {', '.join(scenario.switches)}.")
    changes = {match_word(pair[1], scenario.switches, "switch"): pair[2].lower() for pair in pairs}
    if len(changes) < len(pairs):
        raise Refusal("One of those switches is set twice.")
    problems: list[Problem] = []
    changed: Scenario = validated(type(scenario), {**dict(scenario), **changes}, problems)
    if problems:
        raise Problems(sentence(": ".join([*map(str, problem.path), problem.text])) for problem in problems)
    return changed


def _format_of(rules: AnyRuleset) -> FileFormat:
    return GAMES[rules.game].files if rules.game in GAMES else FileFormat()


def _check_is(document: Document, rules: AnyRuleset, kind: Kind) -> None:
    if document.game and document.game != rules.game:
        raise Refusal(f"That file is for {TITLES[document.game]}, not {rules.title}.")
    if document.kind == "campaign":
        raise Refusal("That file holds a campaign: ", Command("campaign new", "file:"), " opens it.")
    if document.kind == "scenario" and kind == "tables":
        raise Refusal("That file holds a scenario: use ", InDiscord("file:", "--file"), " for it.")
    if document.kind == "tables" and kind == "scenario":
        raise Refusal("That file holds tables: use ", InDiscord("tables:", "--tables"), " for it.")


def _upgraded(rules: AnyRuleset, written: dict[str, Any], written_format: int) -> dict[str, Any]:
    """Brings a file's data up to the newest format."""
    newest = rules.scenario_type.newest_format()
    if written_format > newest:
        raise Refusal(f"This Umpire reads files of format = {newest} at most. The file may be from a newer one.")
    if written_format == newest:
        return written
    # People write a key in any case and with spaces, but an upgrade looks for it by its exact name.
    exact = {re.sub(r"[\s-]+", "_", key.strip().lower()): value for key, value in written.items()}
    upgraded: dict[str, Any] = rules.scenario_type.upgraded(exact, written_format)
    return upgraded


def _with_switches_lifted(rules: AnyRuleset, document: Document, problems: list[Problem]) -> dict[str, Any]:
    """Gives a file's data in the newest format, with the keys of its `[switches]` among the others."""
    written = copy.deepcopy(document.data)
    switches = written.pop(key_like("switches", written) or "switches", {})
    if not isinstance(switches, dict):
        problems.append(Problem(("switches",), "this must be a table, such as [switches]."))
        switches = {}
    known = rules.scenario_type.switches
    outside = _upgraded(rules, written, document.format)
    together = _upgraded(rules, written | switches, document.format)
    for key in [key for key in together if key not in outside or key in switches]:
        if fold(key) not in map(fold, known):
            problems.append(Problem(("switches", key), f"there is no such switch. {suggestion(key, known, problems)}"))
            del together[key]
        if key in outside:
            problems.append(Problem(("switches", key), "this switch is set twice."))
    return outside | together


def _laid_over(
    files: FileFormat, base: BaseModel, written: Any, path: Path, problems: list[Problem], document: Document
) -> Any:
    """Replaces each table, or each weapon's column of one, by its namesake in the file. The rest stay."""
    if not isinstance(written, dict):
        problems.append(Problem(path, "this must be a table."))
        return base
    for key, table in written.items():
        if fold(key) in (*files.measured_bands, *files.counted_bands) and isinstance(table, dict):
            for weapon, bands in table.items():
                problems += check_bands(bands, (*path, key, weapon), may_share_ends=fold(key) in files.measured_bands)
    data = base.model_dump(by_alias=True)
    yours = list(data["yours"])
    for name, table in conform(written, type(base), path, problems).items():
        if isinstance(table, dict) and isinstance(data[name], dict) and name not in files.whole_tables:
            data[name] = {**data[name], **table}
            yours += [f"{name} {column}" for column in table]
        else:
            data[name] = table
            yours.append(name)
    return _validated_by_row(type(base), {**data, "yours": yours}, problems, path, document.row_lists) or base


def _match_deployment(files: FileFormat, data: dict[str, Any], problems: list[Problem]) -> None:
    """Respells the keys of `deployment` as the names of the units that they mean."""
    units, deployment = data.get(files.forces_key or ""), data.get("deployment")
    if not (isinstance(units, list) and isinstance(deployment, dict)):
        return
    written_names = [str(unit.get("name")) for unit in units if isinstance(unit, dict)]
    names = {fold(name): " ".join(name.split()) for name in written_names}
    for key in deployment:
        if names and fold(key) not in names:
            advice = suggestion(key, names.values(), problems)
            problems.append(Problem(("deployment", key), f"no unit has that name. {advice}"))
    data["deployment"] = {names.get(fold(key), key): value for key, value in deployment.items()}


def validated(model: type[BaseModel], data: dict[str, Any], problems: list[Problem], path: Path = ()) -> Any:
    """Makes `model` from `data`, or gives None and adds to `problems`."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        unread = [problem.path for problem in problems if problem.unread]
        holding_unread = {other[:length] for other in unread for length in range(len(other) + 1)}
        for problem in explained(error):
            place = (*path, *problem.path)
            if place not in holding_unread:
                problems.append(Problem(place, problem.text))
    return None


def _validated_by_row(
    model: type[BaseModel], data: dict[str, Any], problems: list[Problem], path: Path, row_lists: Sequence[Path]
) -> Any:
    """Does as `validated` does, but gives a fault that lies between a spreadsheet's rows to the row that brings it."""
    earlier = len(problems)
    made = validated(model, data, problems, path)
    lists = [rows[len(path) :] for rows in row_lists if clashes.is_above(path, rows)]
    if made is None and lists:
        pinned = [Problem((*path, *clash.path), clash.text) for clash in clashes.pinned(model, data, lists)]
        unread = [problem.path for problem in problems if problem.unread]
        problems[earlier:] = [
            problem
            for problem in problems[earlier:]
            if not any(clashes.is_above(problem.path, clash.path[:-1]) for clash in pinned)
        ]
        problems += [clash for clash in pinned if not any(clashes.is_above(clash.path, place) for place in unread)]
    return made


def refuse_any(document: Document, problems: list[Problem]) -> None:
    lines = []
    for path, text in dict.fromkeys((problem.path, problem.text) for problem in problems):
        if not path and not document.within:
            lines.append(sentence(text))
        elif len(lines) < MOST_PROBLEMS:
            lines.append(f"{document.where(path)}: {text}")
        else:  # it is only counted, and finding its line would mean searching the file again
            lines.append(f"{len(lines) + 1}: {text}")
    if lines:
        raise Problems(lines)
