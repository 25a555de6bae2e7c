"""The kinds of data that the rules are written in."""

from collections.abc import Callable
from functools import cache
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, model_validator


class Mutable(BaseModel):
    """A part of a state. It changes only on the copy that `Ruleset.apply` makes."""

    model_config = ConfigDict(extra="forbid", validate_by_name=True, defer_build=True)

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        """Every order copies a state, and `copy.deepcopy` takes several times as long over the same data."""
        clone, state = self.__new__(type(self)), self.__getstate__()
        state["__dict__"] = _copied(state["__dict__"])
        state["__pydantic_fields_set__"] = set(state["__pydantic_fields_set__"])
        clone.__setstate__(state)
        return clone


@cache
def _changes(kind: Any) -> bool:
    """A state is a tree of lists, dicts and mutable models. All else in it can be shared."""
    return kind in (list, dict) or (issubclass(kind, Mutable) and not issubclass(kind, Frozen))


def _copied(value: Any) -> Any:
    if type(value) is list:
        return [_copied(item) if _changes(item.__class__) else item for item in value]
    if type(value) is dict:
        return {key: _copied(item) if _changes(item.__class__) else item for key, item in value.items()}
    return value.__deepcopy__()


class Frozen(Mutable):
    """A value that never changes, so copies of a state share it."""

    model_config = ConfigDict(frozen=True)

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        return self

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


Upgrade = Callable[[dict[str, Any]], dict[str, Any]]


class Versioned(Mutable):
    """Something stored. `upgrades[0]` turns format 1 into format 2, and so on, as it is loaded."""

    upgrades: ClassVar[tuple[Upgrade, ...]] = ()
    format: int = 1

    @model_validator(mode="before")
    @classmethod
    def _upgrade(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        newest = len(cls.upgrades) + 1
        stored = data.get("format", newest)
        if not isinstance(stored, int) or not 1 <= stored <= newest:
            raise ValueError(f"format {stored!r} is unknown to this Umpire, which reads up to {newest}")
        for upgrade in cls.upgrades[stored - 1 :]:
            data = upgrade(data)
        return {**data, "format": newest}
