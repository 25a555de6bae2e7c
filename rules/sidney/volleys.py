"""A unit's fire, figure by figure, and the casualties and morale tests that follow."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import partial

from rules.dice.throws import Dice
from rules.refusal import Refusal
from rules.rulings import Ruling
from rules.sidney.events import Fired, Losses, MoraleCalled, Tested, Volley
from rules.sidney.firing import Shot, Weapon, band_name, range_band, to_hit
from rules.sidney.morale import Markers, MoraleTest, to_pass, to_pass_when_called
from rules.sidney.state import Battle, Fate, Figure, Unit, ids_of, named_in, spelt
from rules.text.english import counted, listed
from rules.text.names import runs

Aim = Callable[[Figure, Sequence[Figure]], tuple[Figure, Shot] | None]
"""Picks a firer's target from those still standing, or gives None if he has no legal shot at any."""

InCover = Callable[[Unit], bool]
"""Says whether a unit counts as in cover for morale, which each mode judges in its own way."""


def check_may_fire(battle: Battle, figure: Figure) -> None:
    """Refuses if the figure is routing, or has no shot left this turn."""
    unit = battle.unit(figure.id)
    if unit.routing:
        raise Refusal(f"{unit.name} cannot fire while routing.")
    if figure.fired:
        raise Refusal(f"{figure.label} has fired this turn. Each figure fires once a turn.")
    if figure.moved and not unit.kind.moves_and_fires:
        raise Refusal(f"{figure.label} has moved this turn, and police move or fire, not both.")


def check_may_move(battle: Battle, figure: Figure) -> None:
    """Refuses if the figure has no move left this turn."""
    unit = battle.unit(figure.id)
    if figure.moved:
        raise Refusal(f"{figure.label} has moved this turn. Each figure moves once a turn.")
    if figure.fired and not unit.kind.moves_and_fires:
        raise Refusal(f"{figure.label} has fired this turn, and police move or fire, not both.")


def check_may_target(battle: Battle, unit: Unit, target: Unit | None) -> None:
    """Refuses fire at a friend, and any but return fire from a retiring unit. A building as the target is None."""
    if target and target.side is unit.side:
        raise Refusal(f"You cannot fire at {target.name}, on your own side. Pick an enemy as the target.")
    returns_fire = target is not None and target.id in unit.shot_at_by
    if unit.markers >= Markers.RETIRING and not returns_fire:
        shooters = listed(battle.unit(shooter).name for shooter in unit.shot_at_by) or "nobody"
        raise Refusal(f"While retiring, {unit.name} may fire only at whoever shot at them last turn: {shooters}.")


def able(figures: Sequence[Figure], check: Callable[[Figure], object]) -> list[Figure]:
    """Gives those who pass `check`. If nobody does, it raises the first one's refusal."""
    passed = []
    refusals = []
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
    """Sorts plain figures before snipers and bombers."""
    return sorted(targets, key=lambda figure: figure.specialist)


def armed_with(figures: list[Figure], weapon: Weapon | None) -> list[Figure]:
    """Gives those who carry `weapon`, or all if it is None. A soldier's rifle answers to `rifle` too."""
    if weapon is None:
        return figures
    wanted = {Weapon.RIFLE, Weapon.MARKSMAN} if weapon is Weapon.RIFLE else {weapon}
    if armed := [figure for figure in figures if figure.weapon in wanted]:
        return armed
    carried = " and ".join(dict.fromkeys(f"{figure.weapon.noun}s" for figure in figures))
    raise Refusal(f"Nobody in {spelt(figures)} has that weapon. They have {carried}.")


def choose_firers(
    battle: Battle,
    who: Iterable[str],
    weapon: Weapon | None,
    most: int | None,
    has_a_shot: Callable[[Figure], object],
    check_shot: Callable[[Figure], object],
) -> list[Figure]:
    """Gives those who will try to fire, or just `most` of them.

    If nobody has a shot, `check_shot` refuses for the first. Finding a reason is slow, so it is done only then.
    """
    ready = able(armed_with(battle.on_table(who), weapon), partial(check_may_fire, battle))
    if not any(map(has_a_shot, ready)):
        check_shot(ready[0])
    if most is None:
        return ready
    with_a_shot = list(filter(has_a_shot, ready))
    if most > len(with_a_shot):
        raise Refusal(f"Only {counted(len(with_a_shot), 'figure')} can take that shot, not {most}.")
    return first_to_fall(with_a_shot)[:most]


def chance_of_any_hit(chances: Iterable[Fraction]) -> Fraction:
    all_miss = Fraction(1)
    for chance in chances:
        all_miss *= 1 - chance
    return 1 - all_miss


def shoot(battle: Battle, firer: Figure, target: Figure | None, shot: Shot, dice: Dice) -> Fired:
    """Rolls for one shot, and notes who has fired on whom and any kill. It removes nobody."""
    unit = battle.unit(firer.id)
    roll = to_hit(shot, battle.tables).roll(dice, unit.side)
    if target and roll.succeeded:
        firer.kills += 1
    if unit.side not in battle.have_fired:
        battle.have_fired.append(unit.side)
    if target and unit.side is battle.side:  # a free shot invites no return fire
        shot_at_by = battle.unit(target.id).shot_at_by
        if unit.id not in shot_at_by:
            shot_at_by.append(unit.id)
    return Fired(
        firer=firer.id,
        target=target.id if target else None,
        shot=shot,
        band=band_name(shot, battle.tables),
        range_band=range_band(shot, battle.tables),
        roll=roll,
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
    """Has each firer shoot in turn, and then removes those hit.

    A firer keeps his shot if he has no legal one, if the targets have all fallen, or if the volley is `free`.
    """
    shots: list[Fired] = []
    hit: list[Figure] = []
    no_shot: list[str] = []
    left = list(targets)
    for firer in firers:
        if not left:
            break
        aimed = aim(firer, left)
        if aimed is None:
            no_shot.append(firer.id)
            continue
        target, shot = aimed
        fired = shoot(battle, firer, target, shot, dice)
        shots.append(fired)
        if not free:
            firer.fired = True
        if fired.roll.succeeded:
            hit.append(target)
            left = [other for other in left if other is not target]
    shooters = battle.figures(fired.firer for fired in shots)
    targets_called = _targets_called(battle, targets, shots)  # while they all still stand
    losses = suffer(battle, hit, in_cover, dice)
    shot_at = dict.fromkeys(fired.target for fired in shots if fired.target)
    return Volley(
        firers=battle.called(shooters),
        targets=targets_called,
        shots=tuple(shots),
        no_shot=runs(no_shot),
        free=free,
        losses=losses,
        named=named_in([*shooters, *battle.figures([*no_shot, *shot_at])]),
    )


def _targets_called(battle: Battle, targets: Sequence[Figure], shots: Sequence[Fired]) -> str:
    """Names a lone target, or else the units that were shot at."""
    if len(targets) == 1:
        return battle.called(targets)
    shot_at = battle.figures(fired.target for fired in shots if fired.target)
    return listed(unit.name for unit, _ in battle.by_unit(shot_at))


def suffer(battle: Battle, fallen: Iterable[Figure], in_cover: InCover, dice: Dice) -> tuple[Losses, ...]:
    """Removes casualties. Their unit tests for each, at the strength that this loss left it."""
    return tuple(_lose(battle, unit, figures, in_cover, dice) for unit, figures in battle.by_unit(fallen))


def _lose(battle: Battle, unit: Unit, fallen: list[Figure], in_cover: InCover, dice: Dice) -> Losses:
    markers_before = unit.markers
    wiped_out = len(fallen) == len(unit.standing)
    tests = []
    for figure in fallen:
        figure.fate = Fate.CASUALTY
        if not wiped_out:
            tests.append(_take_test(unit, battle.morale_test(unit, in_cover(unit)), dice))
    return Losses(
        unit=unit.name,
        figures=ids_of(fallen),
        tests=tuple(tests),
        markers_before=markers_before,
        wiped_out=wiped_out,
        named=named_in(fallen),
    )


def call_test(battle: Battle, unit: Unit, in_cover: InCover, stated: Ruling | None, dice: Dice) -> MoraleCalled:
    """Takes a morale test that was asked for. Refuses if nobody is there, or if it cannot be passed."""
    battle.on_table(ids_of(unit.figures))
    test = battle.morale_test(unit, in_cover(unit), stated)
    to_pass_when_called(test)
    return MoraleCalled(unit=unit.name, tested=_take_test(unit, test, dice))


def _take_test(unit: Unit, test: MoraleTest, dice: Dice) -> Tested:
    """Rolls a morale test, and gives the unit a marker if it fails."""
    roll = to_pass(test).roll(dice, unit.side)
    if not roll.succeeded:
        unit.markers = unit.markers.one_more()
    return Tested(test=test, roll=roll, markers=unit.markers)
