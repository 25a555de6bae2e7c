"""Sniper!'s squads, before and during a game."""

from collections.abc import Iterator

from reports.card import Code, Line, Strong
from reports.wording.dispatch import Strike
from rules.events import Event
from rules.grids.cells import name
from rules.sniper.board.spelling import orders_for
from rules.sniper.board.state import View as BoardView
from rules.sniper.events import BlowStruck, Harmed, ShotFired
from rules.sniper.forces import Scenario
from rules.sniper.men import Condition, Man
from rules.sniper.partisans import left_to_share
from rules.sniper.state import Skirmish
from rules.sniper.tables import Harm
from rules.sniper.tabletop.state import View
from rules.text.english import counted


def roster(scenario: Scenario, seat: str) -> Iterator[Line]:
    """Lists a side's squads before the game."""
    for number, squad in enumerate(scenario.squads, 1):
        if squad.side == seat:
            yield Code(str(number)), f" {squad.name}: {squad.summary}"


def situation(skirmish: Skirmish) -> Iterator[Line]:
    """Gives the turn, and on the board how the game is won."""
    yield f"Turn {skirmish.round} of {skirmish.turn_limit}."
    if isinstance(skirmish, BoardView):
        yield skirmish.scenario.about


def forces(view: View | BoardView, seat: str) -> Iterator[Line]:
    """Lists a side's squads and men, with what the viewer knows of each."""
    for squad in view.squads_of(seat):
        heading = Code(squad.id), f" {squad.name}, {squad.kind}"
        yield (*heading, ", ", Strong("broken")) if squad.broken else heading
        for man in squad.men:
            known = list(_on_the_tabletop(view, man) if isinstance(view, View) else _on_the_board(view, man))
            if man.name:
                known.insert(0, man.name)
            yield "\u2003", Code(man.id), " " + " · ".join(known)


def _on_the_tabletop(view: View, man: Man) -> Iterator[str]:
    yield from _details(man)
    for hit in (*view.hits, *view.blows):
        if hit.target == man.id:
            yield f"hit: will be {hit.harm}"


def _on_the_board(view: BoardView, man: Man) -> Iterator[str]:
    if man.id not in view.hexes:
        if man.wounded:
            yield "wounded"
        yield "unseen"
        return
    where = name(view.hexes[man.id])
    if man.id in view.last_seen:
        turn = view.last_seen[man.id]
        when = f"turn {turn}" if turn else "at the start"
        yield f"last seen at {where}, {when}"
        return
    yield f"{where} {view.facings[man.id]}" if man.able else where
    yield from _details(man)
    if man.watching and man.id in view.limits:
        yield f"fires within {counted(view.limits[man.id], 'hex', 'hexes')}"


def _details(man: Man) -> Iterator[str]:
    """Gives what a man holds, the state that he is in, and what else he carries."""
    if not man.able:
        yield man.condition
        return
    yield _in_hand(man)
    if man.wounded:
        yield "wounded"
    if man.prone:
        yield "prone"
    if man.stunned:
        yield "stunned"
    if man.watching:
        yield "watching"
    carried: list[str] = [*man.stowed]
    if man.spare:
        carried.insert(0, man.spare.weapon)
    if carried:
        yield f"carries {', '.join(carried)}"


def _in_hand(man: Man) -> str:
    if man.gun is None:
        return f"{man.holding} in hand" if man.holding else "unarmed"
    text = man.gun.weapon.value
    if man.gun.bayonet:
        text += " with bayonet fixed"
    if man.gun.reloading:
        text += ", empty"
    return text


def secrets(view: BoardView) -> Iterator[Line]:
    """Gives what only the viewer's side knows: its kit to share, its sightings, the guns underfoot and its plot."""
    assert view.side
    if left := left_to_share(view, view.side):
        yield Strong("To share out"), f": {left}."
    for title, men in (("In sight", view.visible_enemies(view.side)), ("Last seen", view.men(view.last_seen))):
        if men:
            yield Strong(title), ": " + ", ".join(f"{man.id} {name(view.hexes[man.id])}" for man in men)
    for dropped in view.dropped:
        yield f"On the ground at {name(dropped.at)}: {dropped.gun.weapon}."
    own_plots = {who: plot for who, plot in view.plots.items() if view.squad(who).side is view.side}
    lines = [str(order) for order in orders_for(own_plots)]
    yield Strong("Your plot"), ": ", Code("; ".join(lines)) if lines else "nothing yet."


def strikes(event: Event) -> Iterator[Strike]:
    """Gives the attacks and falls in an event, for the battle report."""
    match event:
        case Harmed(condition=Condition.INCAPACITATED):
            yield Strike("", event.who, hit=True, downed=True)
        case ShotFired():
            yield _strike(event.firer, event.target, event.fired.harm)
        case BlowStruck():
            yield _strike(event.attacker, event.target, event.struck.harm)


def _strike(by: str, target: str, harm: Harm) -> Strike:
    return Strike(by, target, hit=harm is not Harm.NONE, downed=harm in (Harm.INCAPACITATED, Harm.KILLED))
