"""A unit's fire, figure by figure, and the casualties and morale tests that follow."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from rules.dice.throws import Dice
from rules.refusal import Refusal
from rules.sidney.events import Fired, Losses, Tested, Volley
from rules.sidney.firing import Shot, Weapon, band_name, range_band, to_hit
from rules.sidney.morale import Markers, to_pass
from rules.sidney.state import Battle, Fate, Figure, Unit
from rules.text.english import counted, listed
from rules.text.names import runs

Aim = Callable[[Figure, Sequence[Figure]], tuple[Figure, Shot]]
"""Picks a firer's target from those still standing. Refuses if he has no legal shot at any."""

InCover = Callable[[Unit], bool]


def check_may_fire(battle: Battle, figure: Figure) -> None:
    unit = battle.unit(figure.id)
    if unit.routing:
        raise Refusal(f"{unit.name} is routing, and does not fire.")
    if figure.fired:
        raise Refusal(f"{figure.id} has fired this turn. Each figure fires once a turn.")
    if figure.moved and not unit.kind.moves_and_fires:
        raise Refusal(f"{figure.id} has moved this turn, and police move or fire, not both.")


def check_may_move(battle: Battle, figure: Figure) -> None:
    unit = battle.unit(figure.id)
    if figure.moved:
        raise Refusal(f"{figure.id} has moved this turn. Each figure moves once a turn.")
    if figure.fired and not unit.kind.moves_and_fires:
        raise Refusal(f"{figure.id} has fired this turn, and police move or fire, not both.")


def check_may_target(battle: Battle, unit: Unit, target: Unit | None) -> None:
    if target and target.side is unit.side:
        raise Refusal(f"{target.name} is on your own side. Pick an enemy as the target.")
    if unit.markers >= Markers.RETIRING and not (target and target.id in unit.shot_at_by):
        shooters = listed(battle.unit(shooter).name for shooter in unit.shot_at_by) or "nobody"
        raise Refusal(f"{unit.name} is retiring, and may fire only at a unit that shot at it last turn: {shooters}.")


def able(figures: Sequence[Figure], check: Callable[[Figure], object]) -> list[Figure]:
    """Those who pass `check`. If nobody does, the first one's refusal is the answer."""
    passed, refusals = [], []
    for figure in figures:
        try:
            check(figure)
            passed.append(figure)
        except Refusal as refusal:
            refusals.append(refusal)
    if not passed:
        raise refusals[0]
    return passed


def first_to_fall(targets: Iterable[Figure]) -> list[Figure]:
    """Plain figures before snipers and bombers."""
    return sorted(targets, key=lambda figure: figure.specialist)


def armed_with(figures: list[Figure], weapon: Weapon | None) -> list[Figure]:
    """A soldier's rifle answers to `rifle` too."""
    rows = {weapon, Weapon.MARKSMAN} if weapon is Weapon.RIFLE else {weapon}
    if armed := [figure for figure in figures if weapon is None or figure.weapon in rows]:
        return armed
    carried = " and ".join(dict.fromkeys(f"{figure.weapon.noun}s" for figure in figures))
    raise Refusal(f"Nobody in {runs(figure.id for figure in figures)} has that weapon. They have {carried}.")


def choose_firers(
    battle: Battle, who: Iterable[str], weapon: Weapon | None, most: int | None, check_shot: Callable[[Figure], object]
) -> list[Figure]:
    """Those who will try to fire. Refuses unless someone has a shot."""
    ready = able(armed_with(battle.on_table(who), weapon), partial(check_may_fire, battle))
    with_a_shot = able(ready, check_shot)
    if most is None:
        return ready
    if most > len(with_a_shot):
        raise Refusal(f"Only {counted(len(with_a_shot), 'figure')} can take that shot, not {most}.")
    return first_to_fall(with_a_shot)[:most]


def shoot(battle: Battle, firer: Figure, target: Figure | None, shot: Shot, dice: Dice) -> Fired:
    unit = battle.unit(firer.id)
    roll = to_hit(shot, battle.tables).roll(dice, unit.side)
    if unit.side not in battle.have_fired:
        battle.have_fired.append(unit.side)
    if target and unit.side is battle.side and unit.id not in battle.unit(target.id).shot_at_by:
        battle.unit(target.id).shot_at_by.append(unit.id)
    band = band_name(shot, battle.tables)
    return Fired(
        firer=firer.id,
        target=target.id if target else None,
        shot=shot,
        band=band,
        roll=roll,
        range_band=range_band(shot, battle.tables),
    )


def volley(
    battle: Battle,
    firers: Sequence[Figure],
    targets: Sequence[Figure],
    aim: Aim,
    in_cover: InCover,
    dice: Dice,
    *,
    free: bool = False,
) -> Volley:
    """Each firer shoots in turn. Those whose targets have all fallen keep their shot."""
    shots: list[Fired] = []
    hit: list[Figure] = []
    no_shot: list[str] = []
    for firer in firers:
        if not (left := [target for target in targets if not any(target is down for down in hit)]):
            break
        try:
            target, shot = aim(firer, left)
        except Refusal:
            no_shot.append(firer.id)
            continue
        shots.append(shoot(battle, firer, target, shot, dice))
        firer.fired = firer.fired or not free
        if shots[-1].roll.succeeded:
            hit.append(target)
    aimed_at = battle.by_unit(battle.figures(fired.target for fired in shots if fired.target))
    return Volley(
        firers=battle.called(battle.figures(fired.firer for fired in shots)),
        targets=battle.called(targets) if len(targets) == 1 else listed(unit.name for unit, _ in aimed_at),
        shots=tuple(shots),
        no_shot=runs(no_shot),
        free=free,
        whole_unit=_whole_unit(battle, battle.figures(fired.firer for fired in shots)),
        losses=suffer(battle, hit, in_cover, dice),
    )


def _whole_unit(battle: Battle, figures: list[Figure]) -> str:
    """Gives the name of the unit whose survivors are just `figures`, or an empty string."""
    match list(battle.by_unit(figures)):
        case [(unit, part)] if len(part) == len(unit.standing):
            return unit.name
    return ""


def suffer(battle: Battle, fallen: Iterable[Figure], in_cover: InCover, dice: Dice) -> tuple[Losses, ...]:
    """Removes casualties. Their unit tests for each, at the strength that this loss left it."""
    losses = []
    for unit, figures in battle.by_unit(fallen):
        markers, wiped_out = unit.markers, len(figures) == len(unit.standing)
        tests = []
        for figure in figures:
            figure.fate = Fate.CASUALTY
            if not wiped_out:
                tests.append(take_test(battle, unit, in_cover(unit), dice))
        ids = tuple(figure.id for figure in figures)
        losses.append(
            Losses(unit=unit.name, figures=ids, tests=tuple(tests), markers_before=markers, wiped_out=wiped_out)
        )
    return tuple(losses)


def take_test(battle: Battle, unit: Unit, in_cover: bool, dice: Dice) -> Tested:
    test = battle.morale_test(unit, in_cover)
    roll = to_pass(test).roll(dice, unit.side)
    if not roll.succeeded:
        unit.markers = unit.markers.one_more()
    return Tested(test=test, roll=roll, markers=unit.markers)
