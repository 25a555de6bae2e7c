"""The kinds of data that the rules are written in."""

import copy
from collections.abc import Callable
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import cache
from types import NoneType
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, model_validator


class Mutable(BaseModel):
    """A part of a state. It changes only on the copy that `Ruleset.apply` makes."""

    model_config = ConfigDict(extra="forbid", validate_by_name=True, defer_build=True)

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        """Copies all that can change, and shares the rest.

        Every order copies a state, and `copy.deepcopy` takes several times as long over the same data.
        """
        state = self.__getstate__()
        state["__dict__"] = _copied(state["__dict__"])
        state["__pydantic_fields_set__"] = set(state["__pydantic_fields_set__"])
        clone = self.__new__(type(self))
        clone.__setstate__(state)
        return clone


class Frozen(Mutable):
    """A value that never changes, so copies of a state share it."""

    model_config = ConfigDict(frozen=True)

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        return self

    def but(self, **changes: Any) -> Self:
        """Gives a copy with some fields changed."""
        return self.model_copy(update=changes)


@cache
def _is_shared(kind: type) -> bool:
    """Says whether copies can share such a value. A tuple in a state must hold only values that never change."""
    return issubclass(kind, (str, int, float, NoneType, tuple, frozenset, Enum, Decimal, Fraction, Frozen))


def _copied(value: Any) -> Any:
    if type(value) is list:
        return [item if _is_shared(item.__class__) else _copied(item) for item in value]
    if type(value) is dict:
        return {key: item if _is_shared(item.__class__) else _copied(item) for key, item in value.items()}
    if isinstance(value, Mutable):
        return value.__deepcopy__()
    return copy.deepcopy(value)


Upgrade = Callable[[dict[str, Any]], dict[str, Any]]


class Versioned(Mutable):
    """Something stored. `upgrades[0]` turns format 1 into format 2, and so on, as it is loaded."""

    upgrades: ClassVar[tuple[Upgrade, ...]] = ()
    format: int = 1

    @classmethod
    def newest_format(cls) -> int:
        return len(cls.upgrades) + 1

    @classmethod
    def upgraded(cls, data: dict[str, Any], stored_format: int) -> dict[str, Any]:
        """Brings data that was written in `stored_format` up to the newest."""
        for upgrade in cls.upgrades[stored_format - 1 :]:
            data = upgrade(data)
        return data

    @model_validator(mode="before")
    @classmethod
    def _upgrade(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        newest = cls.newest_format()
        stored = data.get("format", newest)
        if not isinstance(stored, int) or not 1 <= stored <= newest:
            raise ValueError(f"format {stored!r} is unknown to this Umpire, which reads up to {newest}")
        return {**cls.upgraded(data, stored), "format": newest}
