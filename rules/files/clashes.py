"""Pinning on one row a fault that lies between rows, such as a name that is used twice."""

import copy
from collections.abc import Iterable
from functools import reduce
from operator import getitem
from typing import Any

from pydantic import BaseModel, ValidationError

from rules.files.messages import explained
from rules.files.problems import Path, Problem

_MOST_ROWS = 100
"""No list takes more."""


def pinned(model: type[BaseModel], data: dict[str, Any], lists: Iterable[Path]) -> list[Problem]:
    """Empties each of `lists` in the data and puts its rows back one at a time, to see which the whole refuses."""
    trial = copy.deepcopy(data)
    rows = {path: list(_at(trial, path)) for path in lists if _holds_rows(trial, path)}
    for path in rows:
        _at(trial, path).clear()
    if any(not problem.path for problem in _problems(model, trial)):
        return []  # it is refused with no rows too, so the fault is none of theirs
    clashes = []
    for path, its_rows in rows.items():
        kept = _at(trial, path)
        for index, row in enumerate(its_rows[:_MOST_ROWS]):
            kept.append(row)
            problems = _problems(model, trial)
            between = [problem for problem in problems if is_above(problem.path, path)]
            clashes += [Problem((*path, index), problem.text) for problem in between]
            if between or any(is_above(path, problem.path) for problem in problems):
                kept.pop()
    return clashes


def is_above(outer: Path, inner: Path) -> bool:
    return len(outer) < len(inner) and inner[: len(outer)] == outer


def _at(data: Any, path: Path) -> Any:
    return reduce(getitem, path, data)


def _holds_rows(data: dict[str, Any], path: Path) -> bool:
    try:
        return all(isinstance(row, dict) for row in _at(data, path))
    except KeyError:
        return False


def _problems(model: type[BaseModel], data: dict[str, Any]) -> list[Problem]:
    try:
        model.model_validate(data)
    except ValidationError as error:
        return list(explained(error))
    return []
