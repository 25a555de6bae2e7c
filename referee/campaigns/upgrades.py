"""Reading the campaign records that earlier releases stored."""

from typing import Any

from rules.campaigns.forces import Force, Trooper
from rules.campaigns.leagues import own_force
from rules.campaigns.plan import Plan

_FIRST_NAMES = ("Abbot", "Brandt", "Costa", "Dunne", "Eriksen", "Farrow")
"""Of every patrol's men. They were stored only once it had fought."""


def to_format_2(old: dict[str, Any]) -> dict[str, Any]:
    """Gives a league its plan, numbers its battles, and makes each player's kept men a force."""
    record = dict(old)
    plan = Plan(game=record.pop("game"), turns=record.pop("turns"))
    forces: list[Force] = []
    entrants = {entrant["person"]["id"]: _with_a_force(entrant, plan, forces) for entrant in record.get("entrants", [])}
    battles = []
    for number, battle in enumerate(record.get("battles", []), 1):
        fighting = [entrants[player] for player in battle["players"]]
        contingents = [
            {"force": force, "side": side, "names": [man.name for man in forces[force].men]}
            for side, entrant in enumerate(fighting)
            for force in entrant["forces"]
        ]
        players = [[entrant["person"]] for entrant in fighting]
        battles.append(
            {**battle, "number": number, "turn": old["turn"], "players": players, "contingents": contingents}
        )
    return record | {
        "plan": plan.model_dump(mode="json"),
        "old_scoring": True,
        "is_abandoned": old.get("over", False) and not all(battle.get("scored") for battle in battles),
        "entrants": list(entrants.values()),
        "forces": [force.model_dump(mode="json") for force in forces],
        "battles": battles,
    }


def _with_a_force(entrant: dict[str, Any], plan: Plan, forces: list[Force]) -> dict[str, Any]:
    force = own_force(plan, entrant["person"]["name"], forces)
    if force is None:
        return {**entrant, "forces": []}
    if men := entrant.get("kept", {}).get("men"):
        force.men = [Trooper(weapon=man["weapon"], **man["veteran"]) for man in men]
    else:
        for man, name in zip(force.men, _FIRST_NAMES, strict=False):
            man.name = name
    return {**entrant, "forces": [len(forces) - 1], "kept": {}}
