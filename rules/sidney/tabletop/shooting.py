"""Volleys and bombs, at the range and cover that players state."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial

from rules.dice.throws import Dice
from rules.events import Event
from rules.refusal import Refusal
from rules.sidney import burning
from rules.sidney.events import AimedAt, BombDropped, BombPutOut, Reminder, TableRule
from rules.sidney.firing import Cover, Shot, Weapon, to_hit
from rules.sidney.forces import Class, Side
from rules.sidney.state import Figure, ids_of, spelt
from rules.sidney.tabletop.actions import Aimed, Fire, FreeShot, Throw
from rules.sidney.tabletop.state import FreeShots, Tabletop, WhereHeFell, WhoIsInside
from rules.sidney.volleys import Aim, able, armed_with, check_may_target, choose_firers, first_to_fall, volley
from rules.text.names import unit_of
from rules.text.spans import Command


def _shot(table: Tabletop, stated: Aimed, firer: Figure, target: Figure | None) -> Shot:
    """Works out a shot at a figure, or with None at a building. Refuses one that is not allowed or cannot hit."""
    unit = table.unit(firer.id)
    if not isinstance(stated, FreeShot):
        check_may_target(table, unit, table.unit(target.id) if target else None)
    cover = stated.cover or Cover.NONE
    if target:
        cover = table.shelter(target, stated.cover)
    own_cover = stated.own_cover or table.cover_of(firer)
    shot = Shot(
        weapon=Weapon.BOMB if isinstance(stated, Throw) else firer.weapon,
        range=stated.range,
        cover=cover,
        from_hard_cover=own_cover.hard,
        suppressed=unit.suppressed,
        rulings=table.rulings_on_shot(firer, target, stated.ruling),
    )
    to_hit(shot, table.tables)
    return shot


def aim(table: Tabletop, stated: Aimed, firer: Figure, targets: Sequence[Figure]) -> tuple[Figure, Shot]:
    """Picks the first target to fall that the firer has a legal shot at. Refuses if there is none."""
    refusals = []
    for target in _one_of_each(table, first_to_fall(targets)):
        try:
            return target, _shot(table, stated, firer, target)
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _one_of_each(table: Tabletop, targets: Iterable[Figure]) -> Iterator[Figure]:
    """Leaves out each target who is no easier to hit than one before him, having his unit, cover and markers."""
    seen = set()
    for target in targets:
        likeness = unit_of(target.id), table.shelter(target, None), table.rulings_on_shot(None, target)
        if likeness not in seen:
            seen.add(likeness)
            yield target


def _aimer(table: Tabletop, stated: Aimed) -> Aim:
    """Gives the `Aim` for one order. It works once for all firers who are alike, until a target falls."""
    aimed: dict[object, tuple[Figure, Shot] | None] = {}

    def aim_once(firer: Figure, left: Sequence[Figure]) -> tuple[Figure, Shot] | None:
        markers = table.rulings_on_shot(firer, None)
        likeness = unit_of(firer.id), firer.weapon, table.cover_of(firer), markers, len(left)
        if likeness not in aimed:
            try:
                aimed[likeness] = aim(table, stated, firer, left)
            except Refusal:
                aimed[likeness] = None
        return aimed[likeness]

    return aim_once


def firers(table: Tabletop, action: Fire) -> list[Figure]:
    """Gives those who will try to fire. Refuses unless someone has a shot."""
    targets = table.on_table(action.target)
    aim_at = _aimer(table, action)
    return choose_firers(
        table,
        action.who,
        action.weapon,
        action.figures,
        has_a_shot=lambda firer: aim_at(firer, targets),
        check_shot=lambda firer: aim(table, action, firer, targets),
    )


def shots(table: Tabletop, action: Fire) -> list[Shot]:
    """Gives the shot of each firer who has one, as it is before anyone falls."""
    shooters = firers(table, action)
    targets = table.on_table(action.target)
    aim_at = _aimer(table, action)
    aimed = filter(None, (aim_at(firer, targets) for firer in shooters))
    return [shot for _, shot in aimed]


def chances(table: Tabletop, action: Fire) -> list[Fraction]:
    """Gives the chance to hit of each firer who has a shot."""
    return [to_hit(shot, table.tables).chance for shot in shots(table, action)]


def fire(table: Tabletop, action: Fire, dice: Dice) -> Iterator[Event]:
    """Fires a volley, and reminds the players of what only they can check."""
    shooters = firers(table, action)
    targets = table.on_table(action.target)
    table.note_cover(shooters, action.own_cover)
    table.note_cover(targets, action.cover)
    event = volley(table, shooters, targets, _aimer(table, action), table.in_cover, dice)
    yield event
    any_police = any(table.unit(figure.id).kind is Class.POLICE for figure in shooters)
    rule = TableRule.NEAREST_ENEMY if any_police else TableRule.ARC
    yield Reminder(rule=rule, who=event.firers, ids=tuple(fired.firer for fired in event.shots))


def plan_throw(table: Tabletop, action: Throw) -> FreeShots:
    """Picks the thrower and his target, and changes nothing. Refuses if nobody can throw."""
    last_to_fall = first_to_fall(table.on_table(action.who))[::-1]
    thrower = able(last_to_fall, partial(burning.check_may_throw, table))[0]
    if action.target:
        target, shot = aim(table, action, thrower, table.on_table(action.target))
        return FreeShots(thrower=thrower.id, target=target.id, building=action.building or target.building, shot=shot)
    shot = _shot(table, action, thrower, None)
    return FreeShots(thrower=thrower.id, target=None, building=action.building, shot=shot)


def light_bomb(table: Tabletop, action: Throw, dice: Dice) -> Iterator[Event]:
    """Lights a bomb and asks for the enemy's free shots. If nobody can take one, it is thrown at once."""
    bomb = plan_throw(table, action)
    thrower = table.figure(bomb.thrower)
    table.note_cover([thrower], action.own_cover)
    if bomb.target:
        table.note_cover([table.figure(bomb.target)], action.cover)
    yield burning.light(table, thrower, _aimed_at(bomb))
    table.ask(bomb)
    if not with_a_free_shot(table, bomb):
        yield from throw_bomb(table, bomb, dice)


def _aimed_at(bomb: FreeShots) -> AimedAt:
    return AimedAt(figure=bomb.target, building=bomb.building)


def with_a_free_shot(table: Tabletop, bomb: FreeShots) -> list[Figure]:
    """Gives the enemies who may still shoot the bomber: even police who moved and troops retiring, but no routers."""
    if bomb.shots_left <= 0:
        return []
    enemies = table.standing(table.side.enemy)
    return [enemy for enemy in enemies if not table.unit(enemy.id).routing and enemy.id not in bomb.taken_by]


def free_firers(table: Tabletop, bomb: FreeShots, action: FreeShot) -> list[Figure]:
    """Gives those of the figures ordered who will take a free shot. Refuses if none can."""
    entitled = set(ids_of(with_a_free_shot(table, bomb)))
    named = [figure for figure in table.on_table(action.who) if figure.id in entitled]
    if not named:
        raise Refusal(
            "A figure has one free shot, and routers have none. Pick another, or pass with ", Command("done"), "."
        )
    thrower = table.figure(bomb.thrower)
    with_a_shot = able(armed_with(named, action.weapon), lambda firer: aim(table, action, firer, [thrower]))
    return with_a_shot[: bomb.shots_left]


def free_shots(table: Tabletop, bomb: FreeShots, action: FreeShot) -> list[Shot]:
    """Gives the shots at the bomber that the order would take."""
    thrower = table.figure(bomb.thrower)
    return [_shot(table, action, firer, thrower) for firer in free_firers(table, bomb, action)]


def free_shot(table: Tabletop, bomb: FreeShots, action: FreeShot, dice: Dice) -> Iterator[Event]:
    """Fires at the bomber. He drops the bomb if he is hit, and throws it once no free shot is left."""
    shooters = free_firers(table, bomb, action)
    thrower = table.figure(bomb.thrower)
    table.note_cover(shooters, action.own_cover)
    table.note_cover([thrower], action.cover)
    name = table.called([thrower])
    yield volley(table, shooters, [thrower], _aimer(table, action), table.in_cover, dice, free=True)
    bomb.taken_by.extend(ids_of(shooters))
    if not thrower.standing:
        yield from _drop(table, bomb, name)
    elif not with_a_free_shot(table, bomb):
        yield from throw_bomb(table, bomb, dice)


def _drop(table: Tabletop, bomb: FreeShots, name: str) -> Iterator[Event]:
    """Sets the bomb off where its thrower fell, and asks where that was unless it is known."""
    thrower = table.figure(bomb.thrower)
    yield BombDropped(thrower=name, thrower_id=thrower.id)
    table.ask(WhereHeFell(thrower=thrower.id, aimed_at=bomb.building))
    if thrower.building:
        yield from burst(table, thrower.building)


def after_a_ruling(table: Tabletop) -> Iterator[Event]:
    """Settles a lit bomb if its thrower or its target has been ruled dead."""
    bomb = table.question
    if not isinstance(bomb, FreeShots):
        return
    thrower = table.figure(bomb.thrower)
    name = spelt([thrower], table.unit(thrower.id).name)
    if not thrower.standing:
        yield from _drop(table, bomb, name)
    elif bomb.target and not table.figure(bomb.target).standing:
        table.question = None
        thrower.bomb = True
        thrower.moved = thrower.fired = False
        yield BombPutOut(thrower=name, thrower_id=thrower.id)


def throw_bomb(table: Tabletop, bomb: FreeShots, dice: Dice) -> Iterator[Event]:
    """Throws a bomb whose free shots are over."""
    thrown = burning.throw(table, table.figure(bomb.thrower), _aimed_at(bomb), bomb.shot, table.in_cover, dice)
    yield thrown
    yield from burst(table, bomb.building if thrown.fired.roll.succeeded else None)


def burst(table: Tabletop, building: str | None) -> Iterator[Event]:
    """Closes the question of the bomb, and asks who is inside anything that it set alight."""
    table.question = None
    if building is None:
        return
    if started := burning.set_alight(table, building):
        yield started
        table.ask(WhoIsInside(building=building, sides=[side for side in Side if table.standing(side)]))
