"""Sniper!'s squads, before and during a game."""

from collections.abc import Iterator

from reports.card import Code, Line, Strong
from reports.wording.dispatch import Strike
from rules.events import Event
from rules.grids.cells import name
from rules.sniper.board.plotting import orders_for
from rules.sniper.board.state import View as BoardView
from rules.sniper.events import BlowStruck, Harmed, ShotFired
from rules.sniper.forces import Scenario
from rules.sniper.men import Condition, Man
from rules.sniper.partisans import left_to_share
from rules.sniper.state import Skirmish
from rules.sniper.tables import Harm
from rules.sniper.tabletop.state import View


def roster(scenario: Scenario, seat: str) -> Iterator[Line]:
    for number, squad in enumerate(scenario.squads, 1):
        if squad.side == seat:
            yield Code(str(number)), f" {squad.name}: {squad.summary}"


def situation(skirmish: Skirmish) -> Iterator[Line]:
    yield f"Turn {skirmish.round} of {skirmish.turn_limit}."
    if isinstance(skirmish, BoardView):
        yield skirmish.scenario.about


def forces(view: View | BoardView, seat: str) -> Iterator[Line]:
    for squad in view.squads:
        if squad.side == seat:
            yield Code(squad.id), f" {squad.name}, {squad.kind}", *((", ", Strong("broken")) if squad.broken else ())
            for man in squad.men:
                yield "\u2003", Code(man.id), " " + " · ".join(filter(None, [man.name, *_known_of(view, man)]))


def _known_of(view: View | BoardView, man: Man) -> list[str]:
    if isinstance(view, View):
        return [
            *details(man),
            *(f"hit: will be {hit.harm}" for hit in (*view.hits, *view.blows) if hit.target == man.id),
        ]
    if man.id not in view.hexes:
        return ["wounded"] * man.wounded + ["unseen"]
    where = name(view.hexes[man.id])
    if man.id in view.last_seen:
        return [f"last seen at {where}, " + (f"turn {turn}" if (turn := view.last_seen[man.id]) else "at the start")]
    return [f"{where} {view.facings[man.id]}" if man.able else where, *details(man)]


def secrets(view: BoardView) -> Iterator[Line]:
    assert view.side
    if left := left_to_share(view, view.side):
        yield Strong("To share out"), f": {left}."
    for title, men in (("In sight", view.visible_enemies(view.side)), ("Last seen", view.men(view.last_seen))):
        if men:
            yield Strong(title), ": " + ", ".join(f"{man.id} {name(view.hexes[man.id])}" for man in men)
    for dropped in view.dropped:
        yield f"On the ground at {name(dropped.at)}: {dropped.gun.weapon}."
    own = {man.id for man in view.men_of(view.side)}
    lines = [str(order) for who, plot in view.plots.items() if who in own for order in orders_for(who, plot)]
    yield Strong("Your plot"), ": ", Code("; ".join(lines)) if lines else "nothing yet."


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


def strikes(event: Event) -> Iterator[Strike]:
    if isinstance(event, Harmed) and event.condition is Condition.INCAPACITATED:
        yield Strike("", event.who, hit=True, downed=True)
    if isinstance(event, ShotFired | BlowStruck):
        by, harm = (
            (event.firer, event.fired.harm) if isinstance(event, ShotFired) else (event.attacker, event.struck.harm)
        )
        yield Strike(by, event.target, harm is not Harm.NONE, harm in (Harm.INCAPACITATED, Harm.KILLED))
