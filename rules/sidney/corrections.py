"""What a referee may set right in either mode."""

from collections.abc import Iterator

from rules.events import Corrected, Event
from rules.protocol import Correct
from rules.sidney.morale import Markers
from rules.sidney.state import FULL_SMOKE, Battle, Fate, Figure, Fire, Unit, ids_of
from rules.sidney.volleys import first_to_fall
from rules.text.names import match
from rules.text.numbers import whole, yes_or_no

FIELDS = ("figures", "markers", "fate", "moved", "fired", "bomb", "smoke", "move")
_TYPED_FATES = {
    "standing": Fate.STANDING,
    "still to arrive": Fate.DUE,
    "casualty": Fate.CASUALTY,
    "captured": Fate.CAPTURED,
    "escaped": Fate.ESCAPED,
    "fled": Fate.FLED,
}


def correct(battle: Battle, action: Correct) -> Iterator[Event]:
    """For `smoke`, `action.who` is already the building's proper name."""
    who, value = action.who, action.value
    figures: list[Figure] = []
    if action.field == "move":
        who = "the game"
        _set_move(battle, whole(value, "The move", 1, battle.move_limit))
    elif action.field == "smoke":
        _set_smoke(battle, who, whole(value, "Smoke", 0, FULL_SMOKE))
    else:
        figures = battle.figures(battle.pick(who))
        who = ", ".join(
            unit.name if len(part) == len(unit.figures) else ",".join(figure.id for figure in part)
            for unit, part in battle.by_unit(figures)
        )
        for unit, part in battle.by_unit(figures):
            _set(unit, part, action.field, value)
    yield Corrected(who=who, field=action.field, value=value, ids=ids_of(figures))


def _set(unit: Unit, figures: list[Figure], field: str, value: str) -> None:
    if field == "markers":
        unit.markers = Markers(whole(value, "Markers", 0, Markers.ROUTING))
    elif field == "figures":
        _set_strength(unit, value)
    else:
        setting = match(value, _TYPED_FATES, "fate") if field == "fate" else yes_or_no(value)
        for figure in figures:
            setattr(figure, field, setting)


def _set_strength(unit: Unit, value: str) -> None:
    fallen = [figure for figure in unit.figures if figure.fate is Fate.CASUALTY]
    alive = Fate.DUE if any(figure.fate is Fate.DUE for figure in unit.figures) else Fate.STANDING
    standing = first_to_fall(figure for figure in unit.figures if figure.fate is alive)
    change = whole(value, f"The figures of {unit.name}", 0, len(standing) + len(fallen)) - len(standing)
    for figure in fallen[:change] if change > 0 else standing[:-change]:
        figure.fate = alive if change > 0 else Fate.CASUALTY


def _set_move(battle: Battle, move: int) -> None:
    """Each fire keeps its age."""
    for fire in battle.fires:
        fire.started += move - battle.round
    battle.round = move


def _set_smoke(battle: Battle, building: str, smoke: int) -> None:
    battle.fires = [fire for fire in battle.fires if fire.building != building]
    if smoke:
        battle.fires.append(Fire(building=building, started=battle.round - smoke + 1, smoke=smoke))
