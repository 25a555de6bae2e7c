"""Telling an event's facts from its wording, so that a replay still matches after any sentence is rewritten.

Every field of an event is a fact unless its type says otherwise. Facts are ids, numbers, names and codes.
A model may name properties to be compared too, in `derived_facts`.
"""

from functools import cache
from typing import Annotated, TypeVar, get_args

from pydantic import BaseModel

T = TypeVar("T")


class _Shown:
    pass


class _Added:
    pass


Wording = Annotated[str, _Shown]
"""English, kept as it was said at the time. It is only ever shown: nothing may compare it or act on it."""

Added = Annotated[T, _Added]
"""A fact that a released Umpire did not record, and so is checked only in the events that have it."""


def same_facts(recorded: object, replayed: object) -> bool:
    """Compares what a journal holds with what the rules give now, at any depth."""
    if isinstance(recorded, BaseModel):
        return type(replayed) is type(recorded) and all(
            same_facts(getattr(recorded, name), getattr(replayed, name)) for name in _facts_of(recorded)
        )
    if isinstance(recorded, list | tuple) and isinstance(replayed, list | tuple):
        return len(recorded) == len(replayed) and all(map(same_facts, recorded, replayed))
    return recorded == replayed


def _facts_of(recorded: BaseModel) -> list[str]:
    model = type(recorded)
    never_recorded = _fields_marked(model, _Added) - recorded.model_fields_set
    ignored = _fields_marked(model, _Shown) | never_recorded
    return [*(name for name in model.model_fields if name not in ignored), *getattr(model, "derived_facts", ())]


@cache
def _fields_marked(model: type[BaseModel], mark: type) -> frozenset[str]:
    return frozenset(
        name for name, field in model.model_fields.items() if mark in field.metadata or _holds(field.annotation, mark)
    )


def _holds(annotation: object, mark: type) -> bool:
    """Looks inside a type such as `tuple[Wording, ...]` or `Wording | None`."""
    return any(part is mark or _holds(part, mark) for part in get_args(annotation))
