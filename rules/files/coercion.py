"""Fitting loosely written data to a model: keys and words in any case, and a suggestion for each slip."""

import difflib
import re
import types
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from rules.refusal import Refusal
from rules.text.english import listed, quoted
from rules.text.names import fold

Path = tuple[str | int, ...]
Found = list[tuple[Path, str]]

DEEPEST = 12


def suggestion(typed: str, known: Iterable[str]) -> str:
    names = {fold(name): name for name in known}
    close = difflib.get_close_matches(fold(typed), names, 1)
    return f"Did you mean {names[close[0]]}?" if close else f"Use {listed(names.values(), 'or')}."


def spellings(name: str) -> tuple[str, ...]:
    return name, name.replace("armour", "armor").replace("defence", "defense")


def depth(value: object) -> int:
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return 1 + max(map(depth, parts), default=0)


def conform(value: Any, kind: Any, path: Path, found: Found) -> Any:
    """`value` as `kind` would have it spelt. What cannot be mended is left for pydantic to refuse."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Annotated, Union, types.UnionType):
        return conform(value, arguments[0], path, found)
    if isinstance(value, dict) and isinstance(kind, type) and issubclass(kind, BaseModel):
        return _fields(value, kind, path, found)
    if isinstance(value, dict) and origin is dict:
        keys = [conform(key, arguments[0], (*path, key), found) for key in value]
        if len(set(keys)) < len(keys):
            found.append((path, "the same key is given twice."))
        return {
            key: conform(item, arguments[1], (*path, key), found)
            for key, item in zip(keys, value.values(), strict=True)
        }
    if isinstance(value, list) and origin is tuple:
        return [conform(item, arguments[0], (*path, index), found) for index, item in enumerate(value)]
    if isinstance(value, str) and origin is tuple and arguments[0] is str:
        return [value]
    if origin is Literal and isinstance(value, str):
        return next((word for word in arguments if fold(value) in map(fold, (*spellings(word), f"{word}s"))), value)
    return _scalar(value, kind, path, found)


def _fields(value: dict[str, Any], model: type[BaseModel], path: Path, found: Found) -> dict[str, Any]:
    fields = {field.alias or name: field for name, field in model.model_fields.items() if name != "yours"}
    by_fold = {fold(spelling): name for name in fields for spelling in spellings(name)}
    conformed: dict[str, Any] = {}
    for key, item in value.items():
        if (name := by_fold.get(fold(key))) is None:
            found.append(((*path, key), f"there is no such key here. {suggestion(key, fields)}"))
        elif name in conformed:
            found.append(((*path, key), "this key is given twice."))
        else:
            conformed[name] = conform(item, fields[name].annotation, (*path, name), found)
    return conformed


def _scalar(value: Any, kind: Any, path: Path, found: Found) -> Any:
    if isinstance(kind, type) and issubclass(kind, Enum) and isinstance(value, str | int):
        try:
            return kind.read(str(value)) if hasattr(kind, "read") else kind(fold(str(value)))
        except (Refusal, ValueError):
            return value
    if kind is str and type(value) is int:
        return str(value)
    if kind is str and isinstance(value, list) and all(isinstance(part, str) for part in value):
        return ("\n" if path[-1:] == ("map",) else ", ").join(value)
    if kind is bool and isinstance(value, str):
        return value.strip().lower()
    if kind not in (int, Fraction) or type(value) is int:
        return value
    text = unicodedata.normalize("NFKC", str(value)).strip().replace("−", "-").replace("⁄", "/")
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,20})?e[-+]?0?[0-9]", text, re.IGNORECASE):
        text = f"{Decimal(text).normalize():f}"
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", text):
        found.append((path, f"{quoted(text)} could be in thousands or a decimal. Write it with no separator."))
    elif number := re.fullmatch(r"([-+]?[0-9]{1,9})(?:[.,]([0-9]{1,20})|/([1-9][0-9]{0,3}))?", text):
        exact = Fraction(f"{number[1]}.{number[2] or 0}") / int(number[3] or 1)
        # A spreadsheet writes a third as 0.3333333.
        return exact.limit_denominator(100) if kind is Fraction else int(exact) if exact.denominator == 1 else text
    else:
        found.append((path, f"{quoted(text)} is not a number."))
    return 1
