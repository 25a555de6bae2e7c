"""Sniper!'s squads, before and during a game."""

from collections.abc import Iterator

from reports.card import Code, Line, Strong
from reports.sniper.plots import plots_in_words, watching
from reports.wording.dispatch import Strike
from rules.events import Event
from rules.grids.cells import name
from rules.grids.hexes import FACING_WORDS
from rules.sniper.board.state import View as BoardView
from rules.sniper.events import BlowStruck, Harmed, ShotFired
from rules.sniper.forces import Scenario
from rules.sniper.harm import Harm
from rules.sniper.men import Condition, Man
from rules.sniper.partisans import left_to_share
from rules.sniper.state import Skirmish
from rules.sniper.tables import Kind
from rules.sniper.tabletop.state import View
from rules.text.english import listed
from rules.text.names import with_name

_KINDS = {Kind.REGULAR: "regulars", Kind.PARTISAN: "partisans", Kind.CREW: "crew"}


def roster(scenario: Scenario, seat: str) -> Iterator[Line]:
    """Lists a side's squads before the game."""
    for number, squad in enumerate(scenario.squads, 1):
        if squad.side == seat:
            yield Code(str(number)), f" {squad.name}: {squad.summary}"
            if squad.names:
                named = zip(squad.man_ids(number), squad.names, strict=False)
                yield "\u2003" + ", ".join(with_name(who, called) for who, called in named if called)


def situation(skirmish: Skirmish) -> Iterator[Line]:
    """Gives the turn, and on the board how the game is won."""
    setting_up = isinstance(skirmish, BoardView) and skirmish.setting_up
    yield f"{'Setting up for turn' if setting_up else 'Turn'} {skirmish.round} of {skirmish.turn_limit}."
    if isinstance(skirmish, BoardView):
        yield skirmish.scenario.about


def forces(view: View | BoardView, seat: str) -> Iterator[Line]:
    """Lists a side's squads and men, with what the viewer knows of each."""
    for squad in view.squads_of(seat):
        heading = Code(squad.id), f" {squad.name}, {_KINDS[squad.kind]}"
        yield (*heading, ", ", Strong("broken")) if squad.broken else heading
        for man in squad.men:
            known = list(_on_the_tabletop(view, man) if isinstance(view, View) else _on_the_board(view, man))
            if man.name:
                known.insert(0, man.name)
            yield "\u2003", Code(man.id), " " + " · ".join(known)


def _on_the_tabletop(view: View, man: Man) -> Iterator[str]:
    yield from _details(man)
    if man.watching:
        yield "watching"
    for hit in (*view.hits, *view.blows):
        if hit.target == man.id and hit.harm is not Harm.NONE:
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
    if man.watching:
        yield f"{where}, {watching(view.facings[man.id], view.limits.get(man.id))}"
    else:
        yield f"{where}, facing {FACING_WORDS[view.facings[man.id]]}" if man.able else where
    yield from _details(man)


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
    carried: list[str] = [*man.stowed]
    if man.spare:
        carried.insert(0, man.spare.weapon.noun)
    if carried:
        yield f"carries {', '.join(carried)}"


def _in_hand(man: Man) -> str:
    if man.gun is None:
        return f"{man.holding} in hand" if man.holding else "unarmed"
    text = man.gun.weapon.noun
    if man.gun.bayonet:
        text += " with bayonet fixed"
    if man.gun.reloading:
        text += ", needs reloading"
    return text


def secrets(view: BoardView) -> Iterator[Line]:
    """Gives what only the viewer's side knows: its kit to share, its sightings, the guns underfoot and its plot."""
    assert view.side
    if left := left_to_share(view, view.side):
        yield Strong("To share out"), f": {left}."
    for title, men in (("In sight", view.visible_enemies(view.side)), ("Last seen", view.men(view.last_seen))):
        if men:
            yield (
                Strong(title),
                ": " + ", ".join(f"{with_name(man.id, man.name)} at {name(view.hexes[man.id])}" for man in men),
            )
    for dropped in view.dropped:
        yield f"On the ground at {name(dropped.at)}: {dropped.gun.weapon.noun}."
    if not view.sharing and not view.result:
        if view.setting_up:
            yield Strong("Your set-up"), f", within {listed(view.scenario.zones[view.side])}"
        else:
            yield Strong("Your plot")
        for men_ids, words in plots_in_words(view, view.side).items():
            yield "\u2003", Code(men_ids), f" {words}"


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
