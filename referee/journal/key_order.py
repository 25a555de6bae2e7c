"""The order of a scenario's tables, which the journal would lose by sorting their keys. Deployment can depend on it."""

from collections.abc import Mapping
from typing import Any


def order_of(scenario: Mapping[str, Any]) -> dict[str, list[int]]:
    """Gives, for each table whose keys are not sorted, the rank of each key in turn."""
    orders = {}
    for name, table in scenario.items():
        if isinstance(table, dict) and list(table) != (keys := sorted(table)):
            ranks = {key: rank for rank, key in enumerate(keys)}
            orders[name] = [ranks[key] for key in table]
    return orders


def in_order(scenario: Mapping[str, Any], orders: Mapping[str, list[int]]) -> dict[str, Any]:
    """Puts a recorded scenario's keys back as they were."""
    restored = dict(scenario)
    for name, ranks in orders.items():
        keys = sorted(scenario[name])
        if len(keys) == len(ranks):
            restored[name] = {keys[rank]: scenario[name][keys[rank]] for rank in ranks}
    return restored
