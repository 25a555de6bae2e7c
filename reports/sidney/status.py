"""Sidney Street's forces, before and during a game."""

from collections import Counter
from collections.abc import Iterator, Sequence

from reports.card import Code, Line, Strong
from reports.sidney.marches import storey
from reports.sidney.wording import COVERS, GAME_ENDS_FIRST
from reports.wording.dispatch import Strike
from rules.events import Event
from rules.sidney.board.state import Board
from rules.sidney.board.street import COMPASS_WORDS
from rules.sidney.events import BombThrown, Volley, shots_in
from rules.sidney.firing import Cover, Weapon
from rules.sidney.forces import Scenario, Side
from rules.sidney.state import FULL_SMOKE, Battle, Fate, Figure, Fire, Unit, ids_of
from rules.sidney.tabletop.state import Tabletop
from rules.text.english import counted
from rules.text.names import runs, with_name

_NAMES_TO_A_LINE = 10
_FATES = {Fate.CASUALTY: " fell", Fate.CAPTURED: " surrendered", Fate.ESCAPED: " escaped", Fate.FLED: " fled"}


def roster(scenario: Scenario, seat: str) -> Iterator[Line]:
    """Lists a side's units before the game."""
    for number, unit in enumerate(scenario.units, 1):
        if unit.kind.side == seat:
            yield Code(str(number)), f" {unit.name}: {unit.summary}"
            _, _, figures = unit.listing(number)
            yield from _in_lines([with_name(figure, name) for figure, name in figures if name])


def _in_lines(names: Sequence[str]) -> Iterator[Line]:
    for start in range(0, len(names), _NAMES_TO_A_LINE):
        yield "\u2003" + ", ".join(names[start : start + _NAMES_TO_A_LINE])


def situation(battle: Battle) -> Iterator[Line]:
    """Gives the move, the escapes so far, and each fire."""
    yield f"Move {battle.round} of {battle.move_limit}."
    if escaped := battle.count(Side.ANARCHISTS, Fate.ESCAPED):
        yield f"{counted(escaped, 'anarchist')} escaped."
    for fire in battle.fires:
        smoke = f"🔥 {fire.building}: smoke {fire.smoke} of {FULL_SMOKE}."
        yield smoke if battle.result else f"{smoke} {_deadline(battle, fire)}"


def _deadline(battle: Battle, fire: Fire) -> str:
    leave_by = battle.last_move_in(fire)
    if leave_by > battle.move_limit:
        return GAME_ENDS_FIRST
    if leave_by == battle.round:
        return "Everyone must get out in this move."
    return f"Everyone must get out by move {leave_by}."


def forces(battle: Battle, seat: str) -> Iterator[Line]:
    """Gives each of a side's units: its strength and markers, then the details, and then any figures' names."""
    for unit in battle.units:
        if unit.side != seat:
            continue
        strength = (Code(unit.id), f" {unit.name}: {_strength(unit)}")
        if unit.markers and unit.standing:
            yield *strength, ", ", Strong(unit.markers.word)
        else:
            yield strength
        yield "\u2003" + " · ".join(_details(battle, unit))
        yield from _in_lines([figure.label + _FATES.get(figure.fate, "") for figure in unit.figures if figure.name])


def _strength(unit: Unit) -> str:
    due = sum(figure.fate is Fate.DUE for figure in unit.figures)
    if due and not unit.standing:
        return f"{due} to come"
    return f"{len(unit.standing)} of {len(unit.figures)}"


def _details(battle: Battle, unit: Unit) -> Iterator[str]:
    yield from _weapons(unit)
    if unit.standing:
        yield from _whereabouts(battle, unit)
    if unit.side is battle.side:
        if moved := runs(figure.id for figure in unit.standing if figure.moved):
            yield f"{moved} moved"
        if fired := runs(figure.id for figure in unit.standing if figure.fired):
            yield f"{fired} fired"
    yield from _absent(unit)


def _carries(figure: Figure, weapon: Weapon) -> bool:
    return figure.bomb if weapon is Weapon.BOMB else figure.weapon is weapon


def _weapons(unit: Unit) -> Iterator[str]:
    in_play = [figure for figure in unit.figures if figure.fate in (Fate.STANDING, Fate.DUE)]
    for weapon in Weapon:
        if ids := [figure.id for figure in in_play if _carries(figure, weapon)]:
            yield f"{weapon.noun}{'s' if len(ids) > 1 else ''} {runs(ids)}"


def _covers(table: Tabletop, unit: Unit) -> Iterator[str]:
    """Gives the unit's cover, or if its figures differ, who is in which."""
    if common := table.common_cover(unit.standing):
        yield COVERS[common]
        return
    for cover in Cover:
        if ids := runs(figure.id for figure in unit.standing if table.cover_of(figure) is cover):
            yield f"{ids} {COVERS[cover]}"


def _whereabouts(battle: Battle, unit: Unit) -> Iterator[str]:
    if isinstance(battle, Tabletop):
        yield from _covers(battle, unit)
    indoors: dict[tuple[str | None, int], list[Figure]] = {}
    for figure in unit.standing:
        if figure.building or figure.floor > 1:
            indoors.setdefault((figure.building, figure.floor), []).append(figure)
    for (building, floor), figures in indoors.items():
        upstairs = f" {storey(floor)}" if floor > 1 else ""
        yield f"{runs(ids_of(figures))}{upstairs} in {building or 'a building'}"
    if isinstance(battle, Board):
        if outside := runs(figure.id for figure in unit.standing if not figure.building):
            yield f"{outside} outside"
        yield _facings(battle, unit)


def _facings(board: Board, unit: Unit) -> str:
    """Says which way the unit faces, or if its figures differ, who faces which."""
    by_facing: dict[str, list[str]] = {}
    for who in ids_of(unit.standing):
        by_facing.setdefault(COMPASS_WORDS[board.facings[who]], []).append(who)
    if len(by_facing) == 1:
        return f"facing {next(iter(by_facing))}"
    return "facing " + ", ".join(f"{facing} ({runs(ids)})" for facing, ids in by_facing.items())


def _absent(unit: Unit) -> Iterator[str]:
    """Accounts for the figures who are not on the table."""
    fates = Counter(figure.fate for figure in unit.figures if not figure.standing)
    for fate, count in fates.items():
        if fate is Fate.DUE:
            yield f"arriving in move {unit.arrives}"
        elif fate is Fate.CASUALTY:
            yield counted(count, "casualty", "casualties")
        else:
            yield f"{count} {fate}"


def own_names(battle: Battle) -> dict[str, str]:
    return {figure.id: figure.name for unit in battle.units for figure in unit.figures if figure.name}


def strikes(event: Event) -> Iterator[Strike]:
    """Gives the event's attacks on figures, for the battle report. Every hit removes its man."""
    if not isinstance(event, Volley | BombThrown):
        return
    for fired in shots_in(event):
        if fired.target:
            yield Strike(fired.firer, fired.target, hit=fired.roll.succeeded, downed=fired.roll.succeeded)
