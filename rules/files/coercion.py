"""Fitting loosely written data to a model: keys and words in any case, and a suggestion for each slip."""

import difflib
import re
import types
import unicodedata
from collections.abc import Iterable, Sized
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from itertools import islice
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from rules.files.problems import MOST_PROBLEMS, Path, Problem
from rules.refusal import Refusal
from rules.text.english import listed, quoted
from rules.text.names import fold

DEEPEST = 12
_MOST_COMPARED = 100
_LONGEST_COMPARED = 60

_SCIENTIFIC = re.compile(r"[0-9]{1,9}(\.[0-9]{1,20})?e[-+]?0?[0-9]", re.IGNORECASE)
_THOUSANDS_OR_DECIMAL = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_NUMBER = re.compile(r"(?P<whole>[-+]?[0-9]{1,9})(?:[.,](?P<decimals>[0-9]{1,20})|/(?P<over>[1-9][0-9]{0,3}))?")
_STAND_IN = 1
"""Takes the place of a number that cannot be read, so that the rest of the file can still be checked."""


def suggestion(typed: str, known: Iterable[str], earlier: Sized = ()) -> str:
    """Offers the nearest of the known names, or else all of them. After many `earlier` problems nobody will see it."""
    if len(earlier) > MOST_PROBLEMS:
        return ""
    names = {fold(name[:_LONGEST_COMPARED]): name for name in islice(known, _MOST_COMPARED)}
    if close := difflib.get_close_matches(fold(typed[:_LONGEST_COMPARED]), names, 1):
        return f"Did you mean {names[close[0]]}?"
    return f"Use {listed(names.values(), 'or')}."


def spellings(name: str) -> tuple[str, ...]:
    """Gives a name in its British and American spellings."""
    return name, name.replace("armour", "armor").replace("defence", "defense")


def key_like(name: str, table: Iterable[str]) -> str | None:
    """Finds `name` among a table's keys, however it was written."""
    return next((key for key in table if fold(key) == fold(name)), None)


def depth(value: object) -> int:
    """Counts how deep lists and tables nest in `value`."""
    if isinstance(value, dict):
        return 1 + max(map(depth, value.values()), default=0)
    if isinstance(value, list):
        return 1 + max(map(depth, value), default=0)
    return 1


def conform(value: Any, kind: Any, path: Path, problems: list[Problem]) -> Any:
    """Respells `value` as the type `kind` would have it. What cannot be mended is left for pydantic to refuse."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Annotated, Union, types.UnionType):
        return conform(value, arguments[0], path, problems)
    if isinstance(value, dict) and isinstance(kind, type) and issubclass(kind, BaseModel):
        return _fields(value, kind, path, problems)
    if isinstance(value, dict) and origin is dict:
        return _table(value, arguments[0], arguments[1], path, problems)
    if isinstance(value, list) and origin is tuple:
        return [conform(item, arguments[0], (*path, index), problems) for index, item in enumerate(value)]
    if isinstance(value, str) and origin is tuple and arguments[0] is str:
        return [value]
    if isinstance(value, str) and origin is Literal:
        return _one_of(value, arguments)
    return _scalar(value, kind, path, problems)


def _fields(value: dict[str, Any], model: type[BaseModel], path: Path, problems: list[Problem]) -> dict[str, Any]:
    fields = {field.alias or name: field for name, field in model.model_fields.items() if name != "yours"}
    by_fold = {fold(spelling): name for name in fields for spelling in spellings(name)}
    conformed: dict[str, Any] = {}
    for key, item in value.items():
        name = by_fold.get(fold(key))
        if name is None:
            problems.append(Problem((*path, key), f"there is no such key here. {suggestion(key, fields, problems)}"))
        elif name in conformed:
            problems.append(Problem((*path, key), "this key is given twice."))
        else:
            conformed[name] = conform(item, fields[name].annotation, (*path, name), problems)
    return conformed


def _table(value: dict[str, Any], key_kind: Any, item_kind: Any, path: Path, problems: list[Problem]) -> dict[Any, Any]:
    keys = [conform(key, key_kind, (*path, key), problems) for key in value]
    seen = set()
    for written, key in zip(value, keys, strict=True):
        if key in seen:
            problems.append(Problem((*path, written), f"this is {key} again, spelt another way."))
        seen.add(key)
    return {
        key: conform(item, item_kind, (*path, key), problems) for key, item in zip(keys, value.values(), strict=True)
    }


def _one_of(value: str, words: Iterable[str]) -> str:
    for word in words:
        if fold(value) in map(fold, (*spellings(word), f"{word}s")):
            return word
    return value


def _scalar(value: Any, kind: Any, path: Path, problems: list[Problem]) -> Any:
    if isinstance(kind, type) and issubclass(kind, Enum) and isinstance(value, str | int):
        try:
            return kind.read(str(value)) if hasattr(kind, "read") else kind(fold(str(value)))
        except (Refusal, ValueError):
            return value
    if kind is str and type(value) is int:
        return str(value)
    if kind is str and isinstance(value, list) and all(isinstance(part, str) for part in value):
        separator = "\n" if path[-1:] == ("map",) else ", "
        return separator.join(value)
    if kind is bool and isinstance(value, str):
        return value.strip().lower()
    if kind in (int, Fraction) and type(value) is not int:
        return _number(value, kind, path, problems)
    return value


def _number(value: Any, kind: type, path: Path, problems: list[Problem]) -> Any:
    text = unicodedata.normalize("NFKC", str(value)).strip().replace("−", "-").replace("⁄", "/")
    if _SCIENTIFIC.fullmatch(text):
        text = f"{Decimal(text).normalize():f}"
    if _THOUSANDS_OR_DECIMAL.fullmatch(text):
        advice = f"{quoted(text)} could be in thousands or a decimal. Write it with no separator."
        problems.append(Problem(path, advice, unread=True))
        return _STAND_IN
    number = _NUMBER.fullmatch(text)
    if number is None:
        problems.append(Problem(path, f"{quoted(text)} is not a number.", unread=True))
        return _STAND_IN
    exact = Fraction(f"{number['whole']}.{number['decimals'] or 0}") / int(number["over"] or 1)
    if kind is Fraction:
        return exact.limit_denominator(100)  # a spreadsheet writes a third as 0.3333333
    return int(exact) if exact.denominator == 1 else text
