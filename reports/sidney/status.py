"""Sidney Street's forces, before and during a game."""

from collections import Counter
from collections.abc import Iterator

from reports.card import Code, Line, Strong
from reports.sidney.wording import COVERS
from reports.wording.dispatch import Strike
from rules.events import Event
from rules.sidney.board.state import Board
from rules.sidney.board.street import spot_name
from rules.sidney.events import BombThrown, Volley
from rules.sidney.firing import Weapon
from rules.sidney.forces import Scenario, Side
from rules.sidney.state import FULL_SMOKE, Battle, Fate, Unit
from rules.sidney.tabletop.state import View
from rules.text.english import counted
from rules.text.names import runs


def roster(scenario: Scenario, seat: str) -> Iterator[Line]:
    for number, unit in enumerate(scenario.units, 1):
        if unit.kind.side == seat:
            yield Code(str(number)), f" {unit.name}: {unit.summary}"


def situation(battle: Battle) -> Iterator[Line]:
    yield f"Move {battle.round} of {battle.move_limit}."
    if escaped := battle.count(Side.ANARCHISTS, Fate.ESCAPED):
        yield f"{counted(escaped, 'anarchist')} escaped."
    for fire in battle.fires:
        yield f"🔥 {fire.building}: smoke {fire.smoke} of {FULL_SMOKE}."


def forces(battle: Battle, seat: str) -> Iterator[Line]:
    for unit in battle.units:
        if unit.side == seat:
            markers = (", ", Strong(unit.markers.word)) if unit.markers and unit.standing else ()
            yield Code(unit.id), f" {unit.name}: {len(unit.standing)} of {len(unit.figures)}", *markers
            yield "\u2003" + " · ".join(_details(battle, unit))


def _details(battle: Battle, unit: Unit) -> Iterator[str]:
    standing = unit.standing
    armed = [figure for figure in unit.figures if figure.fate in (Fate.STANDING, Fate.DUE)]
    for weapon in Weapon:
        if ids := runs(f.id for f in armed if f.weapon is weapon or (weapon is Weapon.BOMB and f.bomb)):
            yield f"{weapon.noun} {ids}"
    if isinstance(battle, View) and standing:
        yield COVERS[battle.cover_of(unit)]
    for building, floor in dict.fromkeys((f.building, f.floor) for f in standing if f.building or f.floor > 1):
        there = runs(f.id for f in standing if (f.building, f.floor) == (building, floor))
        yield f"{there} in {building or 'a building'}" + (f", floor {floor}" if floor > 1 else "")
    if isinstance(battle, Board) and standing:
        yield ", ".join(f"{f.id} {spot_name(battle.spots[f.id])} {battle.facings[f.id]}" for f in standing)
    for done in ("moved", "fired") if unit.side is battle.side else ():
        if ids := runs(figure.id for figure in standing if getattr(figure, done)):
            yield f"{ids} {done}"
    for fate, count in Counter(figure.fate for figure in unit.figures if not figure.standing).items():
        if fate is Fate.DUE:
            yield f"arrives in move {unit.arrives}"
        else:
            yield counted(count, "casualty", "casualties") if fate is Fate.CASUALTY else f"{count} {fate}"


def strikes(event: Event) -> Iterator[Strike]:
    for fired in event.shots if isinstance(event, Volley) else [event.fired] if isinstance(event, BombThrown) else ():
        if fired.target:
            yield Strike(fired.firer, fired.target, fired.roll.succeeded, fired.roll.succeeded)
