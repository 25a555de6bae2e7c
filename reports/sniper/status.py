"""Sniper!'s squads, before and during a game."""

from collections.abc import Iterator

from reports.card import Code, Line, Strong
from rules.sniper.forces import Scenario
from rules.sniper.men import Condition, Man
from rules.sniper.skirmish import Skirmish
from rules.sniper.tabletop.state import View


def roster(scenario: Scenario, seat: str) -> Iterator[Line]:
    for number, squad in enumerate(scenario.squads, 1):
        if squad.side == seat:
            yield Code(str(number)), f" {squad.name}: {squad.summary}"


def situation(skirmish: Skirmish) -> Iterator[Line]:
    yield f"Turn {skirmish.round} of {skirmish.turn_limit}."


def forces(view: View, seat: str) -> Iterator[Line]:
    for squad in view.squads:
        if squad.side == seat:
            yield Code(squad.id), f" {squad.name}, {squad.kind}", *((", ", Strong("broken")) if squad.broken else ())
            for man in squad.men:
                coming = [f"hit: will be {hit.harm}" for hit in (*view.hits, *view.blows) if hit.target == man.id]
                yield "\u2003", Code(man.id), " " + " · ".join([*details(man), *coming])


def details(man: Man) -> Iterator[str]:
    if not man.able:
        yield man.condition
        return
    if gun := man.gun:
        yield gun.weapon + (" with bayonet fixed" if gun.bayonet else "") + (", empty" if gun.reloading else "")
    else:
        yield f"{man.holding} in hand" if man.holding else "unarmed"
    if man.condition is not Condition.FIT:
        yield man.condition
    yield from (state for state in ("prone", "stunned", "watching") if getattr(man, state))
    if carried := [*([man.spare.weapon] if man.spare else []), *man.stowed]:
        yield f"carries {', '.join(carried)}"
