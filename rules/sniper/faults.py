"""Refusing a table for several faults at once, each at its own key."""

from collections.abc import Iterable
from typing import Any

from pydantic import ValidationError, ValidatorFunctionWrapHandler
from pydantic_core import InitErrorDetails

from rules.files.messages import explained
from rules.files.problems import Problem


def raise_any(problems: Iterable[Problem]) -> None:
    """Fails a validator if there are problems. A plain `ValueError` could name only the table's own line."""
    if errors := _as_errors(problems):
        raise ValidationError.from_exception_data("table", errors)


def validated_with(problems: Iterable[Problem], validate: ValidatorFunctionWrapHandler, written: Any) -> Any:
    """Validates a value, and fails with both pydantic's findings and `problems` if there are any of either."""
    errors = _as_errors(problems)
    if not errors:
        return validate(written)
    try:
        validate(written)
    except ValidationError as error:
        errors += _as_errors(explained(error))
    raise ValidationError.from_exception_data("table", errors)


def _as_errors(problems: Iterable[Problem]) -> list[InitErrorDetails]:
    return [
        InitErrorDetails(type="value_error", loc=problem.path, input=None, ctx={"error": ValueError(problem.text)})
        for problem in problems
    ]
