"""What a referee may set right in either mode."""

from rules.events import Corrected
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


def correct(battle: Battle, action: Correct) -> Corrected:
    """Sets one of `FIELDS`. For `smoke`, `action.who` must already be the building's proper name."""
    field, value = action.field, action.value
    if field == "move":
        _set_move(battle, whole(value, "The move", 1, battle.move_limit))
        return Corrected(who="the game", field=field, value=value, ids=())
    if field == "smoke":
        _set_smoke(battle, action.who, whole(value, "Smoke", 0, FULL_SMOKE))
        return Corrected(who=action.who, field=field, value=value, ids=())
    figures = battle.figures(battle.pick(action.who))
    names = []
    for unit, part in battle.by_unit(figures):
        _set(unit, part, field, value)
        names.append(unit.name if len(part) == len(unit.figures) else ",".join(figure.label for figure in part))
    return Corrected(who=", ".join(names), field=field, value=value, ids=ids_of(figures))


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
    """Removes figures, or brings casualties back, until the unit has that many."""
    still_to_arrive = any(figure.fate is Fate.DUE for figure in unit.figures)
    fate_of_the_living = Fate.DUE if still_to_arrive else Fate.STANDING
    living = first_to_fall(figure for figure in unit.figures if figure.fate is fate_of_the_living)
    fallen = [figure for figure in unit.figures if figure.fate is Fate.CASUALTY]
    wanted = whole(value, f"The figures of {unit.name}", 0, len(living) + len(fallen))
    if wanted > len(living):
        for figure in fallen[: wanted - len(living)]:
            figure.fate = fate_of_the_living
    else:
        for figure in living[: len(living) - wanted]:
            figure.fate = Fate.CASUALTY


def _set_move(battle: Battle, move: int) -> None:
    """Sets the number of the move. Each fire keeps its age."""
    for fire in battle.fires:
        fire.started += move - battle.round
    battle.round = move


def _set_smoke(battle: Battle, building: str, smoke: int) -> None:
    """Replaces the building's fire with one of the age that makes that much smoke. No smoke puts it out."""
    battle.fires = [fire for fire in battle.fires if fire.building != building]
    if smoke:
        battle.fires.append(Fire(building=building, started=battle.round - smoke + 1, smoke=smoke))
