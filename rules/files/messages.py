"""Pydantic's findings in the words of someone who writes scenarios, not programs."""

import re
from collections.abc import Iterator

from pydantic import ValidationError

from rules.files.coercion import Path, suggestion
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


def faults(error: ValidationError) -> Iterator[tuple[Path, str]]:
    for problem in error.errors():
        typed, limits = str(problem["input"]), problem.get("ctx", {})
        if problem["type"] in ("enum", "literal_error"):
            known = re.findall(r"'([^']+)'", limits["expected"])
            message = f"{quoted(typed)} is not known here. {suggestion(typed, known)}"
        elif words := _WORDS.get(problem["type"]):
            message = words.format(typed=quoted(typed), **limits)
        else:
            message = problem["msg"].removeprefix("Value error, ")
        place = tuple(part for part in problem["loc"] if part != "[key]")
        yield from ((place, line if line[-1] in ".?" else f"{line}.") for line in message.splitlines())
