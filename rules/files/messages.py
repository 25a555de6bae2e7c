"""Pydantic's findings in the words of someone who writes scenarios, not programs."""

import re
from collections.abc import Iterator

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules.files.coercion import suggestion
from rules.files.problems import Problem
from rules.text.english import quoted

_WORDS = {
    "missing": "this is missing",
    "greater_than": "{typed} is too low. It must be over {gt}",
    "greater_than_equal": "{typed} is too low. The least is {ge}",
    "less_than_equal": "{typed} is too high. The most is {le}",
    "too_short": "this needs at least {min_length}",
    "too_long": "this has {actual_length}, and the most is {max_length}",
    "string_too_long": "this is over {max_length} characters",
    "string_type": 'this must be text in quotes, "like this"',
    "tuple_type": "this must be a list in [square brackets]",
    **dict.fromkeys(("int_parsing", "int_type", "int_from_float"), "{typed} is not a whole number"),
    **dict.fromkeys(("bool_parsing", "bool_type"), "{typed} is neither on nor off"),
    **dict.fromkeys(("dict_type", "model_type"), "this must be a table, such as {{ key = value }}"),
}


def explained(error: ValidationError) -> Iterator[Problem]:
    """Gives each of pydantic's findings as a problem. One of Umpire's own checks may give several, a line each."""
    for finding in error.errors():
        if finding["type"] == "too_short" and len(finding["input"]) >= finding["ctx"]["min_length"]:
            continue  # pydantic counts only the items that passed, and the others have findings of their own
        place = tuple(part for part in finding["loc"] if part != "[key]")
        for line in _message(finding).splitlines():
            yield Problem(place, line if line.endswith((".", "?")) else f"{line}.")


def _message(finding: ErrorDetails) -> str:
    typed, context = str(finding["input"]), finding.get("ctx", {})
    if finding["type"] in ("enum", "literal_error"):
        known = re.findall(r"'([^']+)'", context["expected"])  # pydantic gives them only as quoted text
        return f"{quoted(typed)} is not known here. {suggestion(typed, known)}"
    if finding["type"] in _WORDS:
        return _WORDS[finding["type"]].format(typed=quoted(typed), **context)
    return str(context.get("error", finding["msg"]))
