"""Volleys and bombs, at the range and cover that players state."""

from collections.abc import Iterator, Sequence
from functools import partial

from rules.dice.throws import Dice
from rules.events import Event
from rules.refusal import Refusal
from rules.sidney import burning
from rules.sidney.events import AimedAt, BombDropped, Reminder, TableRule
from rules.sidney.firing import Cover, Shot, Weapon, to_hit
from rules.sidney.forces import Class, Side
from rules.sidney.morale import Markers
from rules.sidney.state import Figure
from rules.sidney.tabletop.actions import Aimed, Fire, FreeShot, Throw
from rules.sidney.tabletop.state import FreeShots, Tabletop, WhereHeFell, WhoIsInside
from rules.sidney.volleys import able, armed_with, check_may_target, choose_firers, first_to_fall, volley
from rules.text.spans import Command


def _shot(table: Tabletop, stated: Aimed, firer: Figure, target: Figure | None) -> Shot:
    unit = table.unit(firer.id)
    shot = Shot(
        weapon=Weapon.BOMB if isinstance(stated, Throw) else firer.weapon,
        range=stated.range,
        cover=table.shelter(target, stated.cover) if target else stated.cover or Cover.NONE,
        from_hard_cover=(stated.own_cover or table.cover_of(unit)).hard,
        suppressed=unit.markers >= Markers.SUPPRESSED,
    )
    to_hit(shot, table.tables)
    return shot


def aim(table: Tabletop, stated: Aimed, firer: Figure, targets: Sequence[Figure]) -> tuple[Figure, Shot]:
    def check(target: Figure) -> None:
        if not isinstance(stated, FreeShot):
            check_may_target(table, table.unit(firer.id), table.unit(target.id))
        _shot(table, stated, firer, target)

    ranked = first_to_fall(targets)
    # Nearly always the first will do, and a large unit should not be worked out whole for each firer.
    try:
        check(target := ranked[0])
    except Refusal:
        target = able(ranked, check)[0]
    return target, _shot(table, stated, firer, target)


def firers(table: Tabletop, action: Fire) -> list[Figure]:
    check = partial(aim, table, action, targets=table.on_table(action.target))
    return choose_firers(table, action.who, action.weapon, action.figures, check)


def fire(table: Tabletop, action: Fire, dice: Dice) -> Iterator[Event]:
    shooters, targets = firers(table, action), table.on_table(action.target)
    table.state_cover(shooters, action.own_cover)
    table.state_cover(targets, action.cover)
    fired = volley(table, shooters, targets, partial(aim, table, action), table.in_cover, dice)
    yield fired
    police = any(table.unit(figure.id).kind is Class.POLICE for figure in shooters)
    yield Reminder(
        rule=TableRule.NEAREST_ENEMY if police else TableRule.ARC,
        ids=tuple(shot.firer for shot in fired.shots),
        who=fired.firers,
    )


def plan_throw(table: Tabletop, action: Throw) -> FreeShots:
    thrower = able(first_to_fall(table.on_table(action.who))[::-1], partial(burning.check_may_throw, table))[0]
    if action.target:
        target, shot = aim(table, action, thrower, table.on_table(action.target))
        return FreeShots(thrower=thrower.id, target=target.id, building=action.building or target.building, shot=shot)
    check_may_target(table, table.unit(thrower.id), None)
    shot = _shot(table, action, thrower, None)
    return FreeShots(thrower=thrower.id, target=None, building=action.building, shot=shot)


def light_bomb(table: Tabletop, action: Throw, dice: Dice) -> Iterator[Event]:
    bomb = plan_throw(table, action)
    thrower = table.figure(bomb.thrower)
    table.state_cover([thrower], action.own_cover)
    table.state_cover([table.figure(bomb.target)] if bomb.target else [], action.cover)
    yield burning.light(table, thrower, _aimed_at(bomb))
    table.ask(bomb)
    if not free_shooters(table, bomb):
        yield from throw_bomb(table, bomb, dice)


def _aimed_at(bomb: FreeShots) -> AimedAt:
    return AimedAt(figure=bomb.target, building=bomb.building)


def free_shooters(table: Tabletop, bomb: FreeShots) -> list[Figure]:
    """Even police who moved and troops retiring, but not routers."""
    if len(bomb.taken_by) >= burning.FREE_SHOTS:
        return []
    enemies = table.standing(table.side.enemy)
    return [f for f in enemies if not table.unit(f.id).routing and f.id not in bomb.taken_by]


def free_firers(table: Tabletop, bomb: FreeShots, action: FreeShot) -> list[Figure]:
    may = {figure.id for figure in free_shooters(table, bomb)}
    named = [figure for figure in table.on_table(action.who) if figure.id in may]
    if not named:
        raise Refusal(
            "A figure has one free shot, and routers have none. Pick another, or pass with ", Command("done"), "."
        )
    thrower = [table.figure(bomb.thrower)]
    with_a_shot = able(armed_with(named, action.weapon), lambda firer: aim(table, action, firer, thrower))
    return with_a_shot[: burning.FREE_SHOTS - len(bomb.taken_by)]


def free_shot(table: Tabletop, bomb: FreeShots, action: FreeShot, dice: Dice) -> Iterator[Event]:
    shooters, thrower = free_firers(table, bomb, action), table.figure(bomb.thrower)
    table.state_cover(shooters, action.own_cover)
    table.state_cover([thrower], action.cover)
    name = table.called([thrower])
    yield volley(table, shooters, [thrower], partial(aim, table, action), table.in_cover, dice, free=True)
    bomb.taken_by += [figure.id for figure in shooters]
    if not thrower.standing:
        yield BombDropped(thrower=name, thrower_id=thrower.id)
        table.ask(WhereHeFell(thrower=thrower.id, aimed_at=bomb.building))
        if thrower.building:
            yield from burst(table, thrower.building)
    elif not free_shooters(table, bomb):
        yield from throw_bomb(table, bomb, dice)


def throw_bomb(table: Tabletop, bomb: FreeShots, dice: Dice) -> Iterator[Event]:
    thrown = burning.throw(table, table.figure(bomb.thrower), _aimed_at(bomb), bomb.shot, table.in_cover, dice)
    yield thrown
    yield from burst(table, bomb.building if thrown.fired.roll.succeeded else None)


def burst(table: Tabletop, building: str | None) -> Iterator[Event]:
    """Closes the question of the bomb, and asks who is inside anything that it set alight."""
    table.question = None
    for started in burning.set_alight(table, building):
        yield started
        assert building
        table.ask(WhoIsInside(building=building, sides=[side for side in Side if table.standing(side)]))
