"""The order of a scenario's tables, which the journal would lose by sorting their keys.

Deployment can depend on it, and so can which of a playsheet's conditions is tried first.
"""

from collections.abc import Iterator, Mapping
from typing import Any


def order_of(scenario: Mapping[str, Any]) -> dict[str, list[int]]:
    """Gives, for each table whose keys are not sorted, the rank of each key in turn.

    A table inside another is known by its ranks, as in `tests/2/0`, so that no user's words are repeated here.
    """
    return dict(found for name, part in scenario.items() for found in _unsorted(part, name))


def _unsorted(part: object, path: str) -> Iterator[tuple[str, list[int]]]:
    if isinstance(part, dict):
        keys = sorted(part)
        if list(part) != keys:
            ranks = {key: rank for rank, key in enumerate(keys)}
            yield path, [ranks[key] for key in part]
        part = [part[key] for key in keys]
    if isinstance(part, list):
        for rank, inner in enumerate(part):
            yield from _unsorted(inner, f"{path}/{rank}")


def in_order(scenario: Mapping[str, Any], orders: Mapping[str, list[int]]) -> dict[str, Any]:
    """Puts a recorded scenario's keys back as they were."""
    return {name: _restored(part, name, orders) for name, part in scenario.items()}


def _restored(part: object, path: str, orders: Mapping[str, list[int]]) -> object:
    if isinstance(part, list):
        return [_restored(inner, f"{path}/{rank}", orders) for rank, inner in enumerate(part)]
    if not isinstance(part, dict):
        return part
    keys = sorted(part)
    ranks = orders[path] if len(orders.get(path, ())) == len(keys) > 0 else range(len(keys))
    return {keys[rank]: _restored(part[keys[rank]], f"{path}/{rank}", orders) for rank in ranks}
